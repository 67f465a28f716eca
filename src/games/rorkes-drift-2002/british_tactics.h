// The British player's choices. He deploys without sight of the Zulu map, and never sees the chits
// or the dice to come.
#pragma once

#include "games/rorkes-drift-2002/impi.h"

// Of these places, the one with most warriors to each defender.
static inline int hardest_pressed(const int *warriors, const int *defenders, Mask places) {
    int worst = first_of(places);
    FOR_EACH_OF(place, places & (places - 1)) {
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
    return garrison->strength * 100 < params->fall_back_percent * garrison->mustered &&
           (garrison->barricaded & BIT(YARD));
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
                        : hardest_pressed(expected, defenders, BIT(ZONES) - 1);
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
    Mask gaps = impi->threatened & ~garrison->held & ~BIT(YARD);
    bool needed = impi->threatened & BIT(here);
    if ((needed & !gaps) || params->british_movement != MATCH_THREAT || !impi->threatened)
        return here;
    if (needed ? garrison->defenders[here] == group->size || is_indoors(garrison, id)
               : is_indoors(garrison, id) && !impi->in_contact)
        return here;
    return hardest_pressed(impi->warriors, garrison->defenders, gaps ? gaps : impi->threatened);
}

// The units at which a group would fire: only close ones, if it is sparing its last rounds.
static inline Mask worthy_targets(const Drift2002Params *params, const Impi *impi,
                                  const Group *group) {
    bool sparing = (params->british_fire == NEAREST_UNPINNED) &
                   (group->ammunition <= params->short_ammunition);
    return impi->at[group->place] & (impi->close | (impi->in_sight & -(Mask)!sparing));
}

// The least rank is the best target; its lowest bits name the unit.
static inline int rank_of_target(const Impi *impi, Mask passed_over, int id) {
    return (2 * impi->units[id].distance + (int)(passed_over >> id & 1)) * MASK_BITS + id;
}

// There must be a target. There are seldom more than two, so those are ranked without a loop.
static inline int chosen_target(const Drift2002Params *params, const Impi *impi, Mask targets) {
    Mask passed_over = params->british_fire == NEAREST_UNPINNED ? impi->pinned : 0;
    int first = first_of(targets), last = last_of(targets);
    int best =
        least(rank_of_target(impi, passed_over, first), rank_of_target(impi, passed_over, last));
    FOR_EACH_OF(id, targets & (targets - 1) & ~BIT(last)) {
        best = least(best, rank_of_target(impi, passed_over, id));
    }
    return best & (MASK_BITS - 1);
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
        engaged |= garrison->at[place] & -(Mask)((impi->at[place] & impi->close) != 0);
    int best = NOBODY, most = params->section_size / 2;
    FOR_EACH_OF(id, engaged & ~served & ~UNARMED) {
        const Group *group = &garrison->groups[id];
        int rifles = group->size & -(group->ammunition > 0);
        best = rifles > most ? id : best;
        most = greatest(most, rifles);
    }
    return best;
}

typedef enum { BUY_NOTHING, BUY_REDOUBT, BUY_PATIENT, BUY_BARRICADE, BUY_HERO } Purchase;

// What to buy before an attack, in order, as far as the points go.
static inline const Purchase *shopping_list(const Drift2002Params *params) {
    static const Purchase lists[][5] = {
        [ENGINEER] = {BUY_BARRICADE, BUY_HERO, BUY_REDOUBT, BUY_PATIENT},
        [HEROES_ONLY] = {BUY_HERO},
        [MOBILE] = {BUY_NOTHING},
    };
    return lists[params->british_spending];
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
