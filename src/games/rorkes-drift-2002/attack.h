// An attack, from the Zulus' map to the lull that follows it.
#pragma once

#include "games/rorkes-drift-2002/activation.h"

#include <string.h>

static inline void begin_game(Game *game) {
    const Garrison *start = &game->tables.garrison;
    memcpy(&game->british, start,
           offsetof(Garrison, groups) + (size_t)start->group_count * sizeof(Group));
    memset(game->metrics, 0, DRIFT_2002_METRICS * sizeof *game->metrics);
    memset(&game->zulus, 0, offsetof(Impi, units));
    game->zulus.indunas = game->params->indunas;
    game->zulus.sniper_count = game->params->snipers.count;
    game->zulus.spending = spending_in_attack(game->params, 0);
    game->work = 0;
}

// D15, D26: every unit is back at full strength, and the snipers take up new places.
static inline void map_attack(Game *game, bool first) {
    const Drift2002Params *params = game->params;
    Impi *zulus = &game->zulus;
    bool confined = first && !(wants_free_first_attack(params) &&
                               zulus_pay(game, params->cost.first_attack, ON_FIRST_ATTACK));
    if (first && !confined)
        TELL(game, drift_2002_tell_purchase, ON_FIRST_ATTACK, NOBODY);
    int drawn = rng_below(&game->dice[FOR_MAP], ZONES);
    *zulus = (Impi){.points = zulus->points,
                    .indunas = zulus->indunas,
                    .sniper_count = zulus->sniper_count,
                    .lanes_used = zulus->lanes_used};
    for (int id = 0; id < params->zulu_units; id++) {
        int lane = mapped_lane(params, first, confined, drawn, id);
        zulus->units[id] = (Unit){.strength = params->unit_size,
                                  .distance = params->lane_length,
                                  .lane = lane,
                                  .place = lane};
        add_to(&zulus->at[lane], id);
        add_to(&zulus->lanes_used, lane);
        count_warriors(zulus, lane, params->unit_size);
    }
    for (int i = 0; i < zulus->sniper_count; i++)
        zulus->snipers[mapped_lane(params, first, confined, drawn, i)]++;
}

static inline void take_posts(Garrison *british, const int *posts) {
    for (int id = 0; id < british->group_count; id++)
        if (is_armed(id))
            place_group(british, id, posts[id]);
}

// D1, D34, D35
static inline void issue_ammunition_and_tire(Game *game) {
    const Table *table = &game->tables.ammunition[game->attack - game->params->attacks];
    const Attack *attack = game->attack;
    for (int id = 0; id < game->british.group_count; id++) {
        Group *group = &game->british.groups[id];
        if (!is_armed(id))
            continue;
        group->ammunition = attack->counts_ammunition
                                ? roll_any(&game->dice[FOR_AMMUNITION], &attack->ammunition, table)
                                : INT32_MAX;
        group->tired = attack->british_fatigue == CHECK_FATIGUE
                           ? d6(game, FOR_FATIGUE) < game->params->fatigue.fresh_on
                           : attack->british_fatigue == ALL_TIRED;
    }
}

// D21
static inline void offer_redeployment(Game *game) {
    const Drift2002Params *params = game->params;
    int posts[MOST_GROUPS] = {0};
    if (!wants_redeployment(params, &game->british, &game->zulus) ||
        !british_pay(game, params->cost.redeploy, ON_REDEPLOYING))
        return;
    plan_posts(params, &game->british, game->zulus.warriors, posts);
    take_posts(&game->british, posts);
    TELL(game, drift_2002_tell_purchase, ON_REDEPLOYING, NOBODY);
}

// D2
static inline void begin_attack(Game *game, int number) {
    const Drift2002Params *params = game->params;
    int posts[MOST_GROUPS] = {0};
    take_fresh_dice(game);
    game->attack = &params->attacks[number];
    game->metrics[ATTACKS]++;
    COUNT_IF(game, FOURTH_ATTACKS, game->attack->needs_roll);
    game->turn = 0;
    game->alarm = params->lane_length <= params->alarm_range;
    game->fourth_ahead = number + 1 < params->attack_count && game->attack[1].needs_roll;
    give_points(game);
    TELL(game, drift_2002_tell_attack, game->attack);
    map_attack(game, number == 0);
    game->zulus.spending = spending_in_attack(params, number);
    make_preparations(game);
    plan_deployment(params, &game->british, number == 0, posts);
    take_posts(&game->british, posts);
    issue_ammunition_and_tire(game);
    offer_redeployment(game);
    TELL(game, drift_2002_tell_positions, &game->british, &game->zulus);
}

// D9, D33. Returns whether the attack goes on.
static inline bool check_resolve(Game *game) {
    const Drift2002Params *params = game->params;
    Impi *zulus = &game->zulus;
    if (!zulus->threatened) // D39: no unit is left
        return false;
    while ((zulus->checks_passed + 1) * params->resolve.every <= zulus->lost) {
        int score = params->resolve.holds_on + zulus->checks_passed * params->resolve.step;
        int before = zulus->points;
        bool holds = zulu_roll(game, d6(game, FOR_RESOLVE), score,
                               points_for_resolve(params, zulus, game->fourth_ahead), ON_RESOLVE);
        TELL(game, drift_2002_tell_resolve, score, before - zulus->points, holds);
        if (!holds)
            return false;
        zulus->checks_passed++;
    }
    return true;
}

// D35: the light changes only between turns.
static inline void sight_units(Game *game) {
    game->sight = range_of_sight(game);
    game->close_range = least(game->sight, game->params->ranges[0].up_to);
    game->zulus.in_sight = game->zulus.close = 0;
    for (int id = 0; id < game->params->zulu_units; id++)
        sight_unit(game, id);
}

static inline void begin_turn(Game *game) {
    game->turn++;
    game->metrics[TURNS]++;
    if (game->turn == 1 || game->sight != range_of_sight(game))
        sight_units(game);
    game->acts_on =
        game->params->acts_on + value_if(game->attack->zulus_tired, game->params->fatigue.penalty);
    roll_for_units(game);
    game->zulu_extras = game->british_extras = 0;
    for (int zone = 0; zone < ZONES; zone++)
        game->zulus.frontage[zone] = game->params->melee.frontage;
}

// D6, D9, D10. Returns whether the attack goes on.
static inline bool play_turn(Game *game) {
    Bag bag;
    begin_turn(game);
    TELL(game, drift_2002_tell_turn, game->turn);
    fill_bag(game, &bag);
    shuffle_bag(&game->dice[FOR_BAG], &bag);
    game->work += bag.count + game->params->zulu_units;
    for (int i = 0; i < bag.count && game->british.strength > 0; i++)
        activate(game, bag.chits[i]);
    TELL(game, drift_2002_tell_turn_over, game);
    if (game->british.strength == 0)
        return false;
    check_buildings(game);
    bool goes_on = check_resolve(game);
    if (game->params->fourth_roll == AFTER_TURN && game->fourth_ahead &&
        game->turn == game->params->fourth_turn)
        roll_for_fourth(game);
    return goes_on;
}

// D11, D17, D20, D26, D37
static inline void lull(Game *game) {
    TELL(game, drift_2002_tell_lull, game->zulus.lost);
    finish_redoubt(game);
    carry_wounded_to_station(&game->british);
    if (game->params->surgery == TREAT_EVERYONE)
        treat_wounded(game);
    let_buildings_burn(game);
    int indunas = game->zulus.indunas;
    for (int i = 0; i < indunas; i++)
        if (d6(game, FOR_INDUNAS) <= game->params->induna_lost_on)
            game->zulus.indunas--;
    TELL(game, drift_2002_tell_indunas_lost, indunas - game->zulus.indunas);
    if (game->fourth_ahead)
        roll_for_fourth(game);
}

// D10, D39. WIN_A here means that this attack is beaten off.
static inline Outcome play_attack(Game *game, int number) {
    begin_attack(game, number);
    bool goes_on = true;
    while (goes_on && game->turn < game->params->max_turns && game->work < WORK_BUDGET)
        goes_on = play_turn(game);
    game->metrics[CASUALTIES_B] += game->zulus.lost;
    COUNT_IF(game, CAPPED_ATTACKS, goes_on);
    if (goes_on)
        return UNFINISHED;
    if (game->british.strength == 0)
        return WIN_B;
    lull(game);
    return WIN_A;
}
