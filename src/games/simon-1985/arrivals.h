// How the patrol's opponents appear (S10 to S13).
#pragma once

#include "games/simon-1985/story.h"

// A point drawn evenly from a ring lies in any direction alike.
static inline Point random_direction(Rng *rng) {
    enum { RIM = SQUARE_INCH - 1 };
    for (;;) {
        int x = rng_below(rng, 2 * RIM + 1) - RIM;
        Point to = {x, rng_below(rng, 2 * RIM + 1) - RIM};
        if (within(to, (Point){0, 0}, RIM) && !within(to, (Point){0, 0}, RIM / 2))
            return to;
    }
}

static inline Point landing_place(Game *game, Point spot, Mask open) {
    const Field *field = &game->tables.field;
    if (percent_roll(&game->rng, game->params->on_the_spot))
        return spot;
    for (int tries = 0; tries < game->params->scatter_tries; tries++) {
        int distance = roll_any(&game->rng, &game->params->scatter, &game->tables.scatter) * INCH;
        Point off = along((Point){0, 0}, random_direction(&game->rng), distance);
        Point at = {spot.x + off.x, spot.y + off.y};
        if (is_in(field->whole, at) && has(open, area_at(field, at)))
            return at;
    }
    return spot;
}

// The view is that of the side arriving.
static inline void arrive(Game *game) {
    Force *force = &game->forces[NATIVES];
    Mask open = force->waiting ? open_areas(game) : 0;
    if (!open)
        return;
    int coming = least(roll_any(&game->rng, &game->params->arrivals, &game->tables.arrivals),
                       force->waiting);
    Point spot = choose_spot(&game->view, open, &game->rng);
    game->work += game->view.enemies->count *
                  (game->tables.field.area_count + game->tables.field.cover_count);
    if (game->params->contest_range) // each man will look for the runners
        game->work += (force->count + coming) * game->view.enemies->count * mask_count(open);
    for (Man *man = force->men; coming > 0; man++) {
        if (man->arrived)
            continue;
        coming--;
        bring_on(game, man, landing_place(game, spot, open));
        Sighting enemy = nearest_enemy(&game->view, man->at);
        COUNT_IF(game, CLOSE_ARRIVALS, is_within(enemy, game->tables.close_range));
        TELL(game, simon_tell_arrival, man, spot, range_of(&game->tables.field, square_of(enemy)));
    }
}
