// Units that come onto the table during the game.
#pragma once

#include "games/macduff-junior/movement.h"
#include "games/macduff-junior/tactics.h"

// The nearest free square to its entry that is not next to an enemy, or 0. An entry on an edge
// keeps it to that edge.
static inline int square_of_arrival(const Field *field, const Unit *unit) {
    const Map *map = &field->map;
    const Square entry = unit->square;
    const int spread = field->params->arrival_spread;
    int worst = greatest((int)worst_going(unit->row->type), entry.going), best = 0;
    Rank best_rank = NOBODY;
    for (int row = greatest(entry.row - spread, 1); row <= least(entry.row + spread, map->rows);
         row++)
        for (int column = greatest(entry.column - spread, 1);
             column <= least(entry.column + spread, map->columns); column++) {
            int at = square_at(map, column, row);
            Square square = map->squares[at];
            add_work(field, 1);
            if (field->occupants[at] || square.going > worst ||
                (entry.edges && !(entry.edges & square.edges)) ||
                least_gap(&field->armies[!unit->side].positions, square) <= 1)
                continue;
            int aside = least(abs(row - entry.row), abs(column - entry.column));
            Rank rank = rank_of(-bands_apart(entry, square) * LONGEST_SIDE - aside,
                                place_in_view(field->armies[unit->side].view, square), 0);
            if (rank > best_rank)
                best = at, best_rank = rank;
        }
    return best;
}

// Returns whether there was room.
static inline bool come_on(Game *game, Unit *unit) {
    Field *field = &game->field;
    int entry = unit->at, at = square_of_arrival(field, unit);
    if (at) {
        add_unit(field, unit, at);
        set_formation(unit, starts_marching(field, unit));
    }
    TELL(game, macduff_tell_arrival, unit, entry);
    return at;
}

// The units of a row share one roll, and need no other once it is passed.
static inline bool is_due(Game *game, Army *army, const Unit *first) {
    const UnitRow *row = first->row;
    _Static_assert(MOST_ROWS <= 32, "each row needs a bit");
    uint32_t flag = 1U << (row - army->force->rows);
    if (game->field.turn < first_turn_of(row))
        return false;
    if (row->arrival_roll && !(army->rows_due & flag)) {
        int roll = d6(game);
        TELL(game, macduff_tell_arrival_roll, first, roll);
        if (roll < row->arrival_roll)
            return false;
    }
    army->rows_due |= flag;
    return true;
}

// Once one unit of a row finds no room, the rest wait behind it.
NOINLINE static void bring_on_late_units(Game *game, Army *army) {
    for (Unit *first = army->units + army->starters; first < army->units + army->count;
         first += first->row->count) {
        bool comes = is_due(game, army, first);
        for (Unit *unit = first; comes && unit < first + first->row->count; unit++)
            comes = !unit->waiting || come_on(game, unit);
    }
}
