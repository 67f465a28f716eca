// The tactics that bring men on: where the British enter, and where their opponents are wanted.
#pragma once

#include "games/simon-1985/view.h"

static inline Point choose_entry(const SimonParams *rules, int number) {
    int width = rules->width * INCH, men = rules->men[BRITISH];
    if (rules->entry == ENTRY_BUNCH)
        return (Point){clamp((width + (2 * number + 1 - men) * INCH) / 2, 0, width), 0};
    // The first man takes the middle of the line.
    return (Point){width * (2 * ((number + men / 2) % men) + 1) / (2 * men), 0};
}

typedef struct {
    Point at;
    int square; // of its distance from the nearest enemy
} Spot;

static inline Spot nearer_spot(Spot best, Point at, Point enemy) {
    int square = square_between(at, enemy);
    return square < best.square ? (Spot){at, square} : best;
}

static inline Spot nearest_open_spot(const View *view, AreaSet open) {
    Spot best = {.square = UNSEEN};
    for (; open; open &= open - 1)
        for (const Figure *enemy = view->enemies->figures;
             enemy < view->enemies->figures + view->enemies->count; enemy++)
            best = nearer_spot(best, nearest_in(view->field->areas[__builtin_ctz(open)], enemy->at),
                               enemy->at);
    return best;
}

static inline Spot nearest_open_cover(const View *view, AreaSet open) {
    const Field *field = view->field;
    Spot best = {.square = UNSEEN};
    for (const Circle *cover = field->cover; cover < field->cover + field->cover_count; cover++) {
        Point enemy = figure_of(view, nearest_enemy(view, cover->centre))->at;
        Point rim = step_towards(cover->centre, enemy, cover->radius - INCH);
        for (AreaSet left = open; left; left &= left - 1) {
            Point at = nearest_in(field->areas[__builtin_ctz(left)], rim);
            if (within(at, cover->centre, cover->radius))
                best = nearer_spot(best, at, enemy);
        }
    }
    return best;
}

static inline Point random_open_spot(const Field *field, AreaSet open, Rng *rng) {
    for (int skipped = rng_below(rng, __builtin_popcount(open)); skipped > 0; skipped--)
        open &= open - 1;
    Box box = field->areas[__builtin_ctz(open)];
    int x = box.first.x + rng_below(rng, box.last.x - box.first.x + 1);
    return (Point){x, box.first.y + rng_below(rng, box.last.y - box.first.y + 1)};
}

// Draws a spot back from an enemy that it touches, within its own area.
static inline Point stand_off(const View *view, Point spot) {
    Sighting enemy = nearest_enemy(view, spot);
    if (!is_within(enemy, TOUCHING))
        return spot;
    const Field *field = view->field;
    return nearest_in(field->areas[area_at(field, spot)],
                      along(figure_of(view, enemy)->at, spot, BESIDE));
}

// Where this turn's arrivals are wanted. There is an open area, and an enemy on the table.
static inline Point choose_spot(const View *view, AreaSet open, Rng *rng) {
    if (view->rules->placement == PLACE_RANDOM)
        return random_open_spot(view->field, open, rng);
    if (view->rules->placement == PLACE_AMBUSH) {
        Spot ambush = nearest_open_cover(view, open);
        int reach = view->rules->ambush_range * INCH;
        if (ambush.square <= reach * reach)
            return stand_off(view, ambush.at);
    }
    return stand_off(view, nearest_open_spot(view, open).at);
}
