// The Zulu player's choices. He maps his attack without sight of the garrison, and never sees the
// chits or the dice to come.
#pragma once

#include "games/rorkes-drift-2002/impi.h"

static inline bool wants_free_first_attack(const Drift2002Params *params) {
    return params->pay_for_first_attack && params->zulu_mapping != THE_BACK;
}

// The lane of the unit or sniper with this number. `whim` is a zone picked by chance.
static inline int mapped_lane(const Drift2002Params *params, bool first_attack, bool confined,
                              int whim, int number) {
    if (params->zulu_mapping != ONE_LANE)
        return confined || params->zulu_mapping == THE_BACK ? (whim + number) % BACK_ZONES
                                                            : (whim + number) % ZONES;
    if (confined)
        return whim % BACK_ZONES;
    return first_attack ? BACK_ZONES + whim % (ZONES - BACK_ZONES) : whim;
}

// The lane beside it to which a unit at the walls shifts, or its own. It turns aside for an
// open wall only once, since the defenders could lead it to and fro for ever.
static inline int chosen_lane(const Drift2002Params *params, const Impi *impi,
                              const Garrison *garrison, const Unit *unit) {
    int lane = unit->lane;
    if (params->zulu_movement == STRAIGHT || !(garrison->held & BIT(lane)))
        return lane;
    int left = lane == 0 ? ZONES - 1 : lane - 1, right = lane == ZONES - 1 ? 0 : lane + 1;
    Mask gaps = (BIT(left) | BIT(right)) & ~garrison->held;
    bool crowded_out = impi->frontage[lane] == 0;
    if (gaps && (crowded_out || !unit->has_shifted))
        return first_of(gaps);
    if (!crowded_out)
        return lane;
    int emptier = impi->warriors[left] <= impi->warriors[right] ? left : right;
    return impi->warriors[emptier] + unit->strength <= impi->warriors[lane] ? emptier : lane;
}

// The zone to take from behind: one without an inner barricade if there is any, and the weakest.
static inline int zone_to_storm(const Garrison *garrison) {
    Mask open = garrison->held & ~garrison->barricaded, zones = open ? open : garrison->held;
    int weakest = first_of(zones);
    FOR_EACH_OF(zone, zones) {
        if (garrison->defenders[zone] < garrison->defenders[weakest])
            weakest = zone;
    }
    return weakest;
}

// Whether points ever go on a unit's roll to act, or on an extra turn for it.
static inline bool spends_on_units(const Drift2002Params *params) {
    return params->zulu_spending == SPEND_AT_ONCE;
}

// Only for a unit that is within a move of the wall.
static inline int points_for_activation(const Drift2002Params *params, const Impi *impi,
                                        const Unit *unit) {
    return spends_on_units(params) && unit->distance <= params->zulu_move ? impi->points : 0;
}

static inline int points_for_resolve(const Drift2002Params *params, const Impi *impi,
                                     bool fourth_ahead) {
    if (params->zulu_spending != HOLD_RESOLVE)
        return 0;
    return greatest(0, impi->points - (fourth_ahead ? params->keep_for_fourth : 0));
}

static inline bool wants_zulu_turn(const Drift2002Params *params, const Impi *impi, int id) {
    return spends_on_units(params) && (impi->in_contact & BIT(id)) &&
           impi->units[id].strength >= params->melee.frontage;
}

// The lane for a new sniper, or NOBODY: one a turn, where he has most men to shoot at.
static inline int lane_for_sniper(const Drift2002Params *params, const Impi *impi,
                                  const Garrison *garrison) {
    if (params->zulu_spending != SPEND_AT_ONCE)
        return NOBODY;
    int best = first_of(impi->trodden);
    FOR_EACH_OF(lane, impi->trodden) {
        if (garrison->defenders[lane] > garrison->defenders[best])
            best = lane;
    }
    return best;
}
