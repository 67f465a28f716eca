// Rifle fire and sniping.
#pragma once

#include "games/rorkes-drift-2002/wounds.h"

// D35
static inline int range_of_sight(const Game *game) {
    const Drift2002Params *params = game->params;
    int range = game->tables.longest_range;
    if (!game->attack->night)
        return range;
    bool lit = game->british.blaze[HOSPITAL_PARTY] > 0 || game->british.blaze[STORE_PARTY] > 0;
    return least(range, lit ? params->fire.firelit_range : params->fire.night_range);
}

// A die for each man, the fit first, against the roll that his grade needs.
static inline int roll_hits(Game *game, int id, const PackedDice *to_hit) {
    const Group *group = &game->british.groups[id];
    int hits = 0, fired = 0;
    do {
        PackedDice dice = roll_packed(&game->dice[FOR_FIRE + id], game->tables.halves);
        int fit = group->men[FIT] - fired, all = group->size - fired;
        hits += count_successes(dice, scores_in_turn(to_hit, fit, all - group->men[HERO], all));
        fired += PACKED_DICE;
    } while (UNLIKELY(fired < group->size));
    return hits;
}

static inline bool can_be_pinned(const Impi *zulus, int id) {
    return both(zulus->units[id].strength > 0, !has(zulus->in_contact | zulus->pinned, id));
}

// D28, D29, D34. Only a section that stands still in its own turn fires a volley.
static inline void fire(Game *game, int id, int target, bool steady) {
    const Drift2002Params *params = game->params;
    Group *group = &game->british.groups[id];
    Impi *zulus = &game->zulus;
    bool volley = both(steady, id >= FIRST_SECTION);
    int hits = roll_hits(game, id, game->tables.to_hit[zulus->units[target].distance][volley]);
    int fallen = remove_warriors(zulus, target, hits);
    bool pins = both(hits >= params->pin.hits, can_be_pinned(zulus, target));
    add_if(pins, &zulus->pinned, target);
    COUNT_IF(game, PINS, pins);
    game->metrics[ZULUS_SHOT] += fallen;
    if (--group->ammunition == 0)
        game->metrics[OUT_OF_AMMUNITION]++;
    TELL(game, drift_2002_tell_fire, id, fallen, pins);
}

// D30: the bullet finds anyone out of doors in the sniper's zone or the yard.
static inline void sniper_hit(Game *game, int lane) {
    const Drift2002Params *params = game->params;
    const Garrison *british = &game->british;
    Mask others = british->at[lane] | UNARMED;
    int in_yard = british->defenders[YARD];
    int exposed = in_yard + british->defenders[lane] + unarmed_men(british);
    for (int id = 0; id < BUILDINGS; id++) {
        bool sheltered = both(lane == zone_of_building(id), is_indoors(british, id));
        remove_if(sheltered, &others, id);
        exposed -= value_if(sheltered, british->groups[id].size);
    }
    game->work += british->group_count;
    if (exposed == 0)
        return;
    uint64_t draw = rng_next(&game->dice[FOR_SNIPERS_HITS]);
    int score = 1 + take_below(&draw, DIE_FACES), number = take_below(&draw, exposed);
    bool obscured = game->attack->night || number < least(in_yard, room_in_redoubt(game, YARD));
    if (score < (obscured ? params->snipers.obscured_wounds_on : params->snipers.wounds_on))
        return;
    Man man = number < in_yard ? man_at(british, armed_at(british, YARD), number)
                               : man_at(british, others, number - in_yard);
    wound(game, man, BY_SNIPER);
}

static inline void snipe(Game *game) {
    game->work += game->zulus.sniper_count;
    int count = game->zulus.sniper_count, score = game->params->snipers.hits_on;
    for (int fired = 0; fired < count; fired += PACKED_DICE) {
        PackedDice dice = roll_packed(&game->dice[FOR_SNIPERS], game->tables.halves);
        FOR_EACH_OF (hit, dice_reaching(dice, count - fired, score))
            sniper_hit(game, lane_of_sniper(&game->zulus, fired + die_number(hit)));
    }
}
