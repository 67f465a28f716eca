// Rifle fire, sniping and melee.
#pragma once

#include "games/rorkes-drift-2002/wounds.h"

// D35
static inline int range_of_sight(const Game *game) {
    const Drift2002Params *params = game->params;
    int range = game->charts.longest_range;
    if (!game->attack->night)
        return range;
    bool lit = game->british.blaze[HOSPITAL_PARTY] > 0 || game->british.blaze[STORE_PARTY] > 0;
    return least(range, lit ? params->fire.firelit_range : params->fire.night_range);
}

// A die for each man, the fit first, against the roll that his grade needs.
static inline int roll_hits(Game *game, const Group *group, const Handful *to_hit) {
    int hits = 0, fired = 0;
    do {
        Handful dice = roll_handful(&game->rng, game->charts.halves);
        Handful fit = first_dice(group->men[FIT] - fired), all = first_dice(group->size - fired);
        Handful ordinary = first_dice(group->size - group->men[HERO] - fired);
        Handful lift = (to_hit[FIT] & fit) | (to_hit[HURT] & (ordinary ^ fit)) |
                       (to_hit[HERO] & (all ^ ordinary));
        hits += count_successes(dice, lift);
        fired += HANDFUL;
    } while (UNLIKELY(fired < group->size));
    return hits;
}

// D28, D29, D34. Only a section that stands still in its own turn fires a volley.
static inline void fire(Game *game, int id, int target, bool steady) {
    const Drift2002Params *params = game->params;
    Group *group = &game->british.groups[id];
    Impi *zulus = &game->zulus;
    News *news = &game->news[group->place];
    bool volley = steady & (id >= FIRST_SECTION);
    int hits = roll_hits(game, group, game->charts.to_hit[zulus->units[target].distance][volley]);
    int fallen = remove_warriors(zulus, target, hits);
    bool pins = (hits >= params->pin.hits) & !((zulus->in_contact | zulus->pinned) & BIT(target));
    zulus->pinned |= (Mask)pins << target;
    game->metrics[PINS] += pins;
    game->metrics[ZULUS_SHOT] += fallen;
    TELL(game, (void)(news->shot += fallen, news->pins += pins));
    if (--group->ammunition == 0) {
        game->metrics[OUT_OF_AMMUNITION]++;
        news->ran_dry |= BIT(id);
    }
}

// The yard's armed men fill the redoubt in the order of their groups.
static inline int room_in_redoubt(const Game *game, int place) {
    return place == YARD && game->british.redoubt == BUILT ? game->params->redoubt.holds : 0;
}

// D30: the bullet finds anyone out of doors in the sniper's zone or the yard.
static inline void sniper_hit(Game *game, int lane) {
    const Garrison *british = &game->british;
    Mask others = british->at[lane] | UNARMED;
    int in_yard = british->defenders[YARD];
    int exposed = in_yard + british->defenders[lane] + unarmed_men(british);
    for (int id = 0; id < BUILDINGS; id++) {
        bool in_lane = lane == zone_of_building(id), sheltered = in_lane & is_indoors(british, id);
        others &= ~((Mask)sheltered << id);
        exposed -= british->groups[id].size & -sheltered;
    }
    game->work += british->group_count;
    if (exposed == 0)
        return;
    uint64_t luck = rng_next(&game->rng);
    int score = 1 + take_below(&luck, DIE), rank = take_below(&luck, exposed);
    bool obscured = game->attack->night || rank < least(in_yard, room_in_redoubt(game, YARD));
    if (score <
        (obscured ? game->params->snipers.obscured_wounds_on : game->params->snipers.wounds_on))
        return;
    wound(game,
          rank < in_yard ? man_at(british, british->at[YARD] & ~UNARMED, rank)
                         : man_at(british, others, rank - in_yard),
          BY_SNIPER);
}

static inline void snipe(Game *game) {
    game->work += game->zulus.sniper_count;
    int count = game->zulus.sniper_count;
    Handful lift = lift_for(game->params->snipers.hits_on);
    for (int fired = 0; fired < count; fired += HANDFUL) {
        Handful dice = roll_handful(&game->rng, game->charts.halves);
        FOR_EACH_OF(bit, successes(dice, lift & first_dice(count - fired))) {
            sniper_hit(game, lane_of_sniper(&game->zulus, fired + bit / DIE_BITS));
        }
    }
}

// D22, D31: the outer walls face outwards, so only a bought barricade helps against Zulus inside.
static inline int cover_against(const Game *game, const Unit *unit) {
    if (!unit->inside)
        return game->params->melee.barricade;
    return game->british.barricaded & BIT(unit->place) ? game->params->melee.inner_barricade : 0;
}

// What fatigue adds to a defender's side of a melee (D35).
static inline int fatigue_edge(const Game *game, bool defender_tired) {
    return (game->attack->zulus_tired - defender_tired) * game->params->fatigue.penalty;
}

static inline void cut_down(Game *game, int id, int hits) {
    game->news[game->zulus.units[id].place].cut_down += remove_warriors(&game->zulus, id, hits);
}

// D31: so many warriors each fight a defender chosen by chance.
static inline void zulus_fight(Game *game, int id, int warriors) {
    Garrison *british = &game->british;
    const Unit *unit = &game->zulus.units[id];
    int place = unit->place, cover = cover_against(game, unit), room = room_in_redoubt(game, place);
    int redoubt = game->params->redoubt.bonus, fallen = 0;
    int least_edge = (room ? least(cover, redoubt) : cover) + game->charts.skill[HURT] +
                     fatigue_edge(game, game->attack->british_fatigue != ALL_FRESH);
    game->work += warriors * british->group_count;
    for (; warriors > 0 && british->defenders[place] > 0; warriors--) {
        uint64_t luck = rng_next(&game->rng);
        int margin = take_below(&luck, DIE);
        margin -= take_below(&luck, DIE);
        if (margin + least_edge > 0) { // any defender would win, so it cannot matter who he is
            fallen++;
            continue;
        }
        int rank = take_below(&luck, british->defenders[place]);
        Man man = man_at(british, british->at[place] & ~UNARMED, rank);
        margin += (rank < room ? redoubt : cover) + game->charts.skill[man.grade] +
                  fatigue_edge(game, british->groups[man.group].tired);
        fallen += margin > 0;
        if (margin < 0)
            wound(game, man, BY_SPEAR);
    }
    cut_down(game, id, fallen);
}

static inline int roll_fights(Game *game, int edge, int men) {
    return pool_roll(&game->rng,
                     game->charts.fights[SURE_EDGE + clamp(edge, -SURE_EDGE, SURE_EDGE)], men);
}

// D31: each man of the group fights once, if the unit has a warrior to face him.
static inline void british_fight(Game *game, int id, int target) {
    Garrison *british = &game->british;
    const Group *group = &british->groups[id];
    const Unit *unit = &game->zulus.units[target];
    int cover = cover_against(game, unit), room = room_in_redoubt(game, group->place);
    if (room > 0)
        room = greatest(0, room - men_in(british, british->at[YARD] & ~UNARMED & (BIT(id) - 1)));
    int opponents = unit->strength, results[GRADES], fallen = 0;
#pragma GCC unroll 3
    for (Grade grade = FIT; grade < GRADES; grade++) {
        int men = least(group->men[grade], opponents), sheltered = least(men, room);
        int edge = game->charts.skill[grade] + fatigue_edge(game, group->tired);
        results[grade] = roll_fights(game, edge + cover, men - sheltered);
        if (sheltered > 0)
            results[grade] += roll_fights(game, edge + game->params->redoubt.bonus, sheltered);
        opponents -= men;
        room -= sheltered;
        fallen += results[grade] & ((1 << LOSS_SHIFT) - 1);
    }
    cut_down(game, target, fallen);
    if ((results[FIT] | results[HURT] | results[HERO]) >> LOSS_SHIFT)
        for (Grade grade = FIT; grade < GRADES; grade++)
            for (int losses = results[grade] >> LOSS_SHIFT; losses > 0; losses--)
                wound(game, (Man){id, grade}, BY_SPEAR);
}
