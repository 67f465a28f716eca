// Fighting hand to hand.
#pragma once

#include "games/rorkes-drift-2002/wounds.h"

// D22, D31: the outer walls face outwards, so only a bought barricade helps against Zulus inside.
static inline int cover_against(const Game *game, const Unit *unit) {
    if (!unit->inside)
        return game->params->melee.barricade;
    return has(game->british.barricaded, unit->place) ? game->params->melee.inner_barricade : 0;
}

// What fatigue adds to a defender's side of a melee (D35).
static inline int fatigue_edge(const Game *game, bool defender_tired) {
    int penalty = game->params->fatigue.penalty;
    return value_if(game->attack->zulus_tired, penalty) - value_if(defender_tired, penalty);
}

static inline void cut_down(Game *game, int id, int hits) {
    int fallen = remove_warriors(&game->zulus, id, hits);
    TELL(game, drift_2002_tell_melee, game->zulus.units[id].place, fallen);
}

// D31: so many warriors each fight a defender chosen by chance.
static inline void zulus_fight(Game *game, int id, int warriors) {
    Garrison *british = &game->british;
    const Unit *unit = &game->zulus.units[id];
    int place = unit->place, cover = cover_against(game, unit), room = room_in_redoubt(game, place);
    int redoubt = game->params->redoubt.bonus, fallen = 0;
    int least_edge = (room ? least(cover, redoubt) : cover) + game->tables.skill[HURT] +
                     fatigue_edge(game, game->attack->british_fatigue != ALL_FRESH);
    game->work += warriors * british->group_count;
    for (; warriors > 0 && british->defenders[place] > 0; warriors--) {
        uint64_t draw = rng_next(&game->dice[FOR_ZULU_FIGHTS]);
        int margin = take_below(&draw, DIE_FACES);
        margin -= take_below(&draw, DIE_FACES);
        if (margin + least_edge > 0) { // any defender would win, so it cannot matter who he is
            fallen++;
            continue;
        }
        int number = take_below(&draw, british->defenders[place]);
        Man man = man_at(british, armed_at(british, place), number);
        margin += (number < room ? redoubt : cover) + game->tables.skill[man.grade] +
                  fatigue_edge(game, british->groups[man.group].tired);
        fallen += one_if(margin > 0);
        if (margin < 0)
            wound(game, man, BY_SPEAR);
    }
    cut_down(game, id, fallen);
}

// A fight for each man. Returns the wins and losses packed in one number, which can be summed.
static inline int roll_fights(Game *game, int edge, int men) {
    return pool_roll(&game->dice[FOR_BRITISH_FIGHTS],
                     game->tables.fights[SURE_EDGE + clamp(edge, -SURE_EDGE, SURE_EDGE)], men);
}

static inline int wins_in(int fights) {
    return fights & ((1 << LOSS_SHIFT) - 1);
}

static inline int losses_in(int fights) {
    return fights >> LOSS_SHIFT;
}

// D31: each man of the group fights once, if the unit has a warrior to face him.
static inline void british_fight(Game *game, int id, int target) {
    Garrison *british = &game->british;
    const Group *group = &british->groups[id];
    const Unit *unit = &game->zulus.units[target];
    int cover = cover_against(game, unit), room = room_in_redoubt(game, group->place);
    if (room > 0)
        room = greatest(0, room - men_in(british, armed_at(british, YARD) & mask_of_first(id)));
    int opponents = unit->strength, results[GRADES], fallen = 0;
#pragma GCC unroll 3
    for (Grade grade = FIT; grade < GRADES; grade++) {
        int men = least(group->men[grade], opponents), sheltered = least(men, room);
        int edge = game->tables.skill[grade] + fatigue_edge(game, group->tired);
        results[grade] = roll_fights(game, edge + cover, men - sheltered);
        if (sheltered > 0)
            results[grade] += roll_fights(game, edge + game->params->redoubt.bonus, sheltered);
        opponents -= men;
        room -= sheltered;
        fallen += wins_in(results[grade]);
    }
    cut_down(game, target, fallen);
    if (losses_in(results[FIT] + results[HURT] + results[HERO]) > 0)
        for (Grade grade = FIT; grade < GRADES; grade++)
            for (int losses = losses_in(results[grade]); losses > 0; losses--)
                wound(game, (Man){id, grade}, BY_SPEAR);
}
