// How the patrol's opponents appear (S10 to S13).
#pragma once

#include "games/simon-1985/story.h"

// So far from the spot, in any direction alike.
static inline Point stray_from(const Compass *compass, Point spot, int distance, DiceStream *luck) {
    Direction way = compass->ways[stream_below(luck, compass->count)];
    return (Point){spot.x + way.x * distance / way.length, spot.y + way.y * distance / way.length};
}

static inline Point landing_place(const Game *game, Point spot, Mask open, DiceStream *luck) {
    const Field *field = &game->tables.field;
    if (percent_roll(luck, game->params->on_the_spot))
        return spot;
    for (int tries = 0; tries < game->params->scatter_tries; tries++) {
        int distance = stream_roll_any(luck, &game->params->scatter, &game->tables.scatter) * INCH;
        Point at = stray_from(game->tables.compass, spot, distance, luck);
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
    int coming = least(
        stream_roll_any(&game->arrivals_luck, &game->params->arrivals, &game->tables.arrivals),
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
        bring_on(game, man, landing_place(game, spot, open, &man->luck[TO_COME_ON]));
        Sighting enemy = nearest_enemy(&game->view, man->at);
        COUNT_IF(game, CLOSE_ARRIVALS, is_within(enemy, game->tables.close_range));
        TELL(game, simon_tell_arrival, man, spot, range_of(&game->tables.field, square_of(enemy)));
    }
}
