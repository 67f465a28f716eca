// Command points: getting them, and what they buy outside a unit's turn.
#pragma once

#include "games/rorkes-drift-2002/story.h"
#include "games/rorkes-drift-2002/tactics.h"

// Pays if the side can, and counts the points under their use.
static inline bool pay(Game *game, int *points, int cost, int use) {
    if (*points < cost)
        return false;
    *points -= cost;
    game->metrics[use] += cost;
    return true;
}

static inline bool zulus_pay(Game *game, int cost, int use) {
    return pay(game, &game->zulus.points, cost, use);
}

static inline bool british_pay(Game *game, int cost, int use) {
    return pay(game, &game->british.points, cost, use);
}

static inline int roll_points(Game *game, Purpose purpose, const Dice *dice, const Table *table,
                              int commanders, int metric) {
    int points = 0;
    for (int i = 0; i < commanders; i++)
        points += roll_any(&game->dice[purpose], dice, table);
    game->metrics[metric] += points;
    return points;
}

// D3 to D5. The points that earned a fourth attack are kept under either ruling (D16).
static inline void give_points(Game *game) {
    const Drift2002Params *params = game->params;
    if (params->points_carry == POINTS_LAPSE) {
        game->british.points = 0;
        if (!game->attack->needs_roll)
            game->zulus.points = 0;
    }
    int officers = men_in(&game->british, BIT(CHARD) | BIT(BROMHEAD));
    if (params->british_points == DIE_SHARED)
        officers = least(officers, 1);
    game->zulus.points +=
        roll_points(game, FOR_ZULU_POINTS, &params->induna_dice, &game->tables.induna_dice,
                    game->zulus.indunas, ZULU_POINTS_ROLLED);
    game->british.points +=
        roll_points(game, FOR_BRITISH_POINTS, &params->officer_dice, &game->tables.officer_dice,
                    officers, BRITISH_POINTS_ROLLED);
}

// D12 to D14: a Zulu d6 that must reach `score`, with up to `offered` points to raise it.
static inline bool zulu_roll(Game *game, int die, int score, int offered, int use) {
    const Drift2002Params *params = game->params;
    int shortfall = score - die;
    if (offered == 0)
        return shortfall <= 0;
    int affordable = offered / params->cost.modifier, raise = 0;
    if (params->modifier_timing == AFTER_ROLL)
        raise = shortfall <= affordable ? greatest(shortfall, 0) : 0;
    else if (score - affordable <= DIE_FACES)
        raise = clamp(score - params->declare_down_to, 0, affordable);
    zulus_pay(game, raise * params->cost.modifier, use);
    return shortfall <= raise;
}

// D16: the points are shown, not spent.
static inline void roll_for_fourth(Game *game) {
    int score =
        roll_any(&game->dice[FOR_FOURTH], &game->params->fourth_dice, &game->tables.fourth_dice);
    int points = game->zulus.points;
    game->fourth_ahead = false;
    game->fourth_earned = score <= points;
    TELL(game, drift_2002_tell_fourth_roll, points, score);
}

// D18
static inline void buy_sniper(Game *game) {
    Impi *zulus = &game->zulus;
    int lane = lane_for_sniper(zulus, &game->british);
    if (lane == NOBODY || zulus->sniper_count >= game->params->snipers.most ||
        !zulus_pay(game, game->params->cost.sniper, ON_SNIPERS))
        return;
    zulus->snipers[lane]++;
    zulus->sniper_count++;
    TELL(game, drift_2002_tell_purchase, ON_SNIPERS, lane);
}

// D19
static inline void move_patient(Game *game) {
    if (game->british.patient != IN_HOSPITAL ||
        !british_pay(game, game->params->cost.patient, ON_PATIENT))
        return;
    game->british.patient = CARRIED_OUT;
    TELL(game, drift_2002_tell_purchase, ON_PATIENT, NOBODY);
}

// D20. The last man who can fight is never set to work.
static inline void start_redoubt(Game *game) {
    Garrison *british = &game->british;
    if (british->redoubt != NO_REDOUBT || british->strength <= 1)
        return;
    int from = group_with_most(british, FIT);
    if (from == NOBODY || !british_pay(game, game->params->cost.redoubt, ON_REDOUBT))
        return;
    add_men(british, from, FIT, -1);
    add_men(british, BUILDER, FIT, 1);
    british->builder_from = from;
    british->redoubt = RISING;
    TELL(game, drift_2002_tell_redoubt, RISING);
}

// The builder goes back to his group in whatever state the snipers have left him.
static inline void finish_redoubt(Game *game) {
    Garrison *british = &game->british;
    if (british->redoubt != RISING)
        return;
    Group *builder = &british->groups[BUILDER];
    for (Grade grade = FIT; grade < GRADES; grade++) {
        add_men(british, british->builder_from, grade, builder->men[grade]);
        british->groups[british->builder_from].down[grade] += builder->down[grade];
    }
    *builder = (Group){.place = YARD};
    british->redoubt = BUILT;
    TELL(game, drift_2002_tell_redoubt, BUILT);
}

// D22
static inline void add_barricade(Game *game, int place) {
    if (has(game->british.barricaded, place) ||
        !british_pay(game, game->params->cost.barricade, ON_BARRICADES))
        return;
    add_to(&game->british.barricaded, place);
    TELL(game, drift_2002_tell_purchase, ON_BARRICADES, place);
}

// D25
static inline void make_heroes(Game *game) {
    Garrison *british = &game->british;
    while (british->heroes < game->params->hero.most) {
        Man man = chosen_hero(british);
        if (man.group == NOBODY || !british_pay(game, game->params->cost.hero, ON_HEROES))
            return;
        add_men(british, man.group, man.grade, -1);
        add_men(british, man.group, HERO, 1);
        british->heroes++;
        TELL(game, drift_2002_tell_hero, man.group);
    }
}

static inline void make_preparations(Game *game) {
    for (const Purchase *item = purchases(game->params); *item != BUY_NOTHING; item++) {
        if (*item == BUY_REDOUBT && wants_redoubt(game->params, game->attack))
            start_redoubt(game);
        else if (*item == BUY_PATIENT && wants_patient_moved(&game->british))
            move_patient(game);
        else if (*item == BUY_BARRICADE)
            add_barricade(game, YARD);
        else if (*item == BUY_HERO)
            make_heroes(game);
    }
}
