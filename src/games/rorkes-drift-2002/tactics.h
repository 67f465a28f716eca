// What the players decide: first the British, then the Zulus. Each deploys without sight of the
// other, and neither sees the chits or the dice to come.
#pragma once

#include "games/rorkes-drift-2002/forces.h"

// Of these places, the one with most warriors to each defender.
static inline int hardest_pressed(const int *warriors, const int *defenders, Mask places) {
    int worst = first_of(places);
    FOR_EACH_OF (place, all_but_first(places)) {
        bool worse = (int64_t)warriors[place] * (2 * defenders[worst] + 1) >
                     (int64_t)warriors[worst] * (2 * defenders[place] + 1);
        worst = worse ? place : worst;
    }
    return worst;
}

// A garrison too weak for the outer walls gives them up, if the yard can be held instead.
static inline bool holds_yard_only(const Drift2002Params *params, const Garrison *garrison) {
    if (params->british_movement != MATCH_THREAT)
        return params->british_movement == INNER_YARD;
    return garrison->strength * 100 < params->fall_back_percent * garrison->first_strength &&
           has(garrison->barricaded, YARD);
}

// Shares the groups out among the zones, sections first, by the warriors expected at each.
static inline void plan_posts(const Drift2002Params *params, const Garrison *garrison,
                              const int *expected, int *posts) {
    int defenders[PLACES] = {0};
    bool withdrawn = holds_yard_only(params, garrison);
    for (int id = 0; id < BUILDINGS; id++) {
        posts[id] = withdrawn ? YARD : zone_of_building(id);
        defenders[posts[id]] += garrison->groups[id].size;
    }
    for (int id = garrison->group_count; id-- > BUILDINGS;) {
        posts[id] = withdrawn || !is_armed(id)
                        ? YARD
                        : hardest_pressed(expected, defenders, mask_of_first(ZONES));
        defenders[posts[id]] += garrison->groups[id].size;
    }
}

static inline void plan_deployment(const Drift2002Params *params, const Garrison *garrison,
                                   bool first_attack, int *posts) {
    int expected[PLACES] = {0};
    for (int zone = 0; zone < ZONES; zone++)
        expected[zone] = zone < BACK_ZONES || !(first_attack && params->stack_the_back);
    plan_posts(params, garrison, expected, posts);
}

// Worth its price when some zone faces Zulus with nobody in it, or is manned against nobody.
static inline bool wants_redeployment(const Drift2002Params *params, const Garrison *garrison,
                                      const Impi *impi) {
    return params->british_spending == MOBILE && !holds_yard_only(params, garrison) &&
           garrison->held != impi->threatened;
}

// Where a group goes on its chit; its own place if it stays.
static inline int chosen_place(const Drift2002Params *params, const Garrison *garrison,
                               const Impi *impi, int id) {
    const Group *group = &garrison->groups[id];
    int here = group->place;
    if (holds_yard_only(params, garrison))
        return YARD;
    Mask gaps = without(without(impi->threatened, garrison->held), BIT(YARD));
    bool needed = has(impi->threatened, here);
    if (both(needed, !gaps) || params->british_movement != MATCH_THREAT || !impi->threatened)
        return here;
    if (needed ? garrison->defenders[here] == group->size || is_indoors(garrison, id)
               : is_indoors(garrison, id) && !impi->in_contact)
        return here;
    return hardest_pressed(impi->warriors, garrison->defenders, gaps ? gaps : impi->threatened);
}

// The units at which a group would fire: only close ones, if it is sparing its last rounds.
static inline Mask worthy_targets(const Drift2002Params *params, const Impi *impi,
                                  const Group *group) {
    bool sparing =
        both(params->british_fire != FIRE_ALWAYS, group->ammunition <= params->short_ammunition);
    return impi->at[group->place] & (impi->close | members_if(!sparing, impi->in_sight));
}

// target_rank(), by distance and whether the unit is pinned.
typedef struct {
    int at[LONGEST_LANE + 1][2];
} TargetRanks;

// Lower for a better target. `band_edge` is the far edge of its range band.
static inline int target_rank(const Drift2002Params *params, int distance, int band_edge,
                              bool pinned) {
    int as_near_as = params->british_fire == UNPINNED_IN_BAND ? band_edge : distance;
    bool passed_over = pinned && params->british_fire != FIRE_ALWAYS;
    return (2 * as_near_as + passed_over) * (LONGEST_LANE + 1) + distance;
}

// Sorts targets by their rank, and then by number (key % MASK_BITS).
static inline int target_key(const TargetRanks *ranks, const Impi *impi, int id) {
    return ranks->at[impi->units[id].distance][has(impi->pinned, id)] * MASK_BITS + id;
}

// There must be a target. There are seldom more than two, so those are ranked without a loop.
static inline int chosen_target(const TargetRanks *ranks, const Impi *impi, Mask targets) {
    int first = first_of(targets), last = last_of(targets);
    int best = least(target_key(ranks, impi, first), target_key(ranks, impi, last));
    FOR_EACH_OF (id, without(all_but_first(targets), BIT(last)))
        best = least(best, target_key(ranks, impi, id));
    return (int)((unsigned)best % MASK_BITS);
}

static inline bool wants_early_move(const Drift2002Params *params) {
    return params->british_spending == MOBILE;
}

// An extra turn goes to the largest group with rounds to fire and a target at close range, if it is
// over half a section strong; otherwise to NOBODY. Those in `served` have had theirs.
static inline int group_for_extra_turn(const Drift2002Params *params, const Garrison *garrison,
                                       const Impi *impi, Mask served) {
    if (params->british_spending == SPEND_NONE)
        return NOBODY;
    Mask engaged = 0;
    for (int place = 0; place < PLACES; place++)
        engaged |= members_if(impi->at[place] & impi->close, garrison->at[place]);
    int best = NOBODY, most = params->section_size / 2;
    FOR_EACH_OF (id, without(engaged, served | UNARMED)) {
        const Group *group = &garrison->groups[id];
        int rifles = value_if(group->ammunition > 0, group->size);
        best = rifles > most ? id : best;
        most = greatest(most, rifles);
    }
    return best;
}

typedef enum { BUY_NOTHING, BUY_REDOUBT, BUY_PATIENT, BUY_BARRICADE, BUY_HERO } Purchase;

// What to buy before an attack, in order, as far as the points go.
static inline const Purchase *purchases(const Drift2002Params *params) {
    static const Purchase lists[][5] = {
        [ENGINEER] = {BUY_BARRICADE, BUY_HERO, BUY_REDOUBT, BUY_PATIENT},
        [HEROES_ONLY] = {BUY_HERO},
        [MOBILE] = {BUY_NOTHING},
    };
    return lists[params->british_spending];
}

// A redoubt that is begun in the last attack could never be used.
static inline bool wants_redoubt(const Drift2002Params *params, const Attack *attack) {
    return attack != &params->attacks[params->attack_count - 1];
}

// The points are wasted on the patient unless the roof over him is alight.
static inline bool wants_patient_moved(const Garrison *garrison) {
    return garrison->blaze[HOSPITAL_PARTY] > 0;
}

// The enlisted group with most men of this grade, or NOBODY.
static inline int group_with_most(const Garrison *garrison, Grade grade) {
    int best = NOBODY, most = 0;
    for (int id = 0; id < garrison->group_count; id++) {
        if ((id < BUILDINGS || id >= FIRST_SECTION) && garrison->groups[id].men[grade] > most) {
            most = garrison->groups[id].men[grade];
            best = id;
        }
    }
    return best;
}

// A wounded man gains most, since a hero ignores his wound.
static inline Man chosen_hero(const Garrison *garrison) {
    int id = group_with_most(garrison, HURT);
    return id != NOBODY ? (Man){id, HURT} : (Man){group_with_most(garrison, FIT), FIT};
}

static inline bool wants_free_first_attack(const Drift2002Params *params) {
    return params->pay_for_first_attack && params->zulu_mapping != THE_BACK;
}

// The lane of the unit or sniper with this number. `drawn` is a zone picked by chance.
static inline int mapped_lane(const Drift2002Params *params, bool first_attack, bool confined,
                              int drawn, int number) {
    if (params->zulu_mapping != ONE_LANE)
        return confined || params->zulu_mapping == THE_BACK ? (drawn + number) % BACK_ZONES
                                                            : (drawn + number) % ZONES;
    if (confined)
        return drawn % BACK_ZONES;
    return first_attack ? BACK_ZONES + drawn % (ZONES - BACK_ZONES) : drawn;
}

// The lane beside it to which a unit at the walls shifts, or its own. It turns aside for an
// open wall only once, since the defenders could lead it to and fro for ever.
static inline int chosen_lane(const Drift2002Params *params, const Impi *impi,
                              const Garrison *garrison, const Unit *unit) {
    int lane = unit->lane;
    if (params->zulu_movement == STRAIGHT || !has(garrison->held, lane))
        return lane;
    int left = lane == 0 ? ZONES - 1 : lane - 1, right = lane == ZONES - 1 ? 0 : lane + 1;
    Mask gaps = without(BIT(left) | BIT(right), garrison->held);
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
    Mask open = without(garrison->held, garrison->barricaded), zones = open ? open : garrison->held;
    int weakest = first_of(zones);
    FOR_EACH_OF (zone, zones)
        if (garrison->defenders[zone] < garrison->defenders[weakest])
            weakest = zone;
    return weakest;
}

// The indunas are likeliest to win by putting all their points behind one attack.
static inline ZuluSpending spending_in_attack(const Drift2002Params *params, int attacks_made) {
    return attacks_made + 1 < params->spend_from_attack ? HOARD : params->zulu_spending;
}

// Whether points ever go on a unit's roll to act, or on an extra turn for it.
static inline bool spends_on_units(const Drift2002Params *params) {
    return params->zulu_spending == SPEND_AT_ONCE;
}

// Only for a unit that is within a move of the wall.
static inline int points_for_activation(const Drift2002Params *params, const Impi *impi,
                                        const Unit *unit) {
    return impi->spending == SPEND_AT_ONCE && unit->distance <= params->zulu_move ? impi->points
                                                                                  : 0;
}

static inline int points_for_resolve(const Drift2002Params *params, const Impi *impi,
                                     bool fourth_ahead) {
    if (impi->spending != HOLD_RESOLVE)
        return 0;
    return greatest(0, impi->points - (fourth_ahead ? params->keep_for_fourth : 0));
}

static inline bool wants_zulu_turn(const Drift2002Params *params, const Impi *impi, int id) {
    return impi->spending == SPEND_AT_ONCE && has(impi->in_contact, id) &&
           impi->units[id].strength >= params->melee.frontage;
}

// The lane for a new sniper, or NOBODY: one a turn, where he has most men to shoot at.
static inline int lane_for_sniper(const Impi *impi, const Garrison *garrison) {
    if (impi->spending != SPEND_AT_ONCE)
        return NOBODY;
    int best = first_of(impi->lanes_used);
    FOR_EACH_OF (lane, impi->lanes_used)
        if (garrison->defenders[lane] > garrison->defenders[best])
            best = lane;
    return best;
}
