// The Zulus come on and over the walls, and the garrison moves to meet them.
#pragma once

#include "games/rorkes-drift-2002/command.h"

// A unit at an empty wall crosses it, and one inside makes for the yard or else a zone's rear.
static inline void press_inside(Game *game, int id) {
    Unit *unit = &game->zulus.units[id];
    if (!unit->inside) {
        unit->inside = true;
        game->metrics[BREACHES]++;
        TELL(game, drift_2002_tell_breach, unit);
    }
    place_unit(&game->zulus, id,
               has(game->british.held, YARD) ? YARD : zone_to_storm(&game->british));
}

static inline void sight_unit(Game *game, int id) {
    Impi *zulus = &game->zulus;
    int distance = zulus->units[id].distance;
    zulus->in_sight |= members_if(distance <= game->sight, BIT(id));
    zulus->close |= members_if(distance <= game->close_range, BIT(id));
}

// D28: a move towards the wall, or none if the unit does not `go`.
static inline void advance(Game *game, int id, bool go) {
    Impi *zulus = &game->zulus;
    int distance = greatest(0, zulus->units[id].distance - value_if(go, game->params->zulu_move));
    zulus->units[id].distance = distance;
    add_if(distance == 0, &zulus->in_contact, id);
    sight_unit(game, id);
    game->alarm |= distance <= game->params->alarm_range;
}

// D28: a unit that has reached the wall may go along it or over it. Returns whether it moved.
static inline bool move_at_wall(Game *game, int id) {
    Impi *zulus = &game->zulus;
    Unit *unit = &zulus->units[id];
    int lane = unit->inside ? unit->lane : chosen_lane(game->params, zulus, &game->british, unit);
    if (lane != unit->lane) {
        unit->lane = lane;
        unit->has_shifted = true;
        add_to(&zulus->lanes_used, lane);
        place_unit(zulus, id, lane);
    } else if (!has(game->british.held, unit->place)) {
        press_inside(game, id);
    } else {
        return false;
    }
    return true;
}

static inline void march(Game *game, int id, int place) {
    place_group(&game->british, id, place);
    TELL(game, drift_2002_tell_march, id, place);
}

// D23. Returns whether the section moved.
static inline bool move_early(Game *game, int id) {
    int place = chosen_place(game->params, &game->british, &game->zulus, id);
    if (place == game->british.groups[id].place || !wants_early_move(game->params) ||
        !british_pay(game, game->params->cost.early_move, ON_EARLY_MOVES))
        return false;
    march(game, id, place);
    return true;
}

static inline bool move_group(Game *game, int id) {
    int place = chosen_place(game->params, &game->british, &game->zulus, id);
    if (place == game->british.groups[id].place)
        return false;
    if (id >= FIRST_SECTION && !game->alarm)
        return game->params->spend_timing == ANY_TIME && move_early(game, id);
    march(game, id, place);
    return true;
}
