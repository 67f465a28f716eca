// An attack, from the Zulus' map to the lull that follows it.
#pragma once

#include "games/rorkes-drift-2002/turn.h"

#include <string.h>

static inline void begin_game(Game *game) {
    const Garrison *muster = &game->charts.muster;
    memcpy(&game->british, muster,
           offsetof(Garrison, groups) + (size_t)muster->group_count * sizeof(Group));
    memset(game->metrics, 0, DRIFT_2002_METRICS * sizeof *game->metrics);
    memset(game->news, 0, sizeof game->news);
    TELL(game, (void)(game->cast = (Cast){0}));
    memset(&game->zulus, 0, offsetof(Impi, units));
    game->zulus.indunas = game->params->indunas;
    game->zulus.sniper_count = game->params->snipers.count;
    game->work = 0;
}

// D15, D26: every unit is back at full strength, and the snipers take up new places.
static inline void map_attack(Game *game, bool first) {
    const Drift2002Params *params = game->params;
    Impi *zulus = &game->zulus;
    bool confined = first && !(wants_free_first_attack(params) &&
                               zulus_pay(game, params->cost.first_attack, ON_FIRST_ATTACK));
    if (first && !confined)
        SAY(game, "The indunas pay to lead the first rush round the buildings.");
    int whim = rng_below(&game->rng, ZONES);
    *zulus = (Impi){.points = zulus->points,
                    .indunas = zulus->indunas,
                    .sniper_count = zulus->sniper_count,
                    .trodden = zulus->trodden};
    for (int id = 0; id < params->zulu_units; id++) {
        int lane = mapped_lane(params, first, confined, whim, id);
        zulus->units[id] = (Unit){.strength = params->unit_size,
                                  .distance = params->lane_length,
                                  .lane = lane,
                                  .place = lane};
        zulus->at[lane] |= BIT(id);
        zulus->trodden |= BIT(lane);
        count_warriors(zulus, lane, params->unit_size);
    }
    for (int i = 0; i < zulus->sniper_count; i++)
        zulus->snipers[mapped_lane(params, first, confined, whim, i)]++;
}

static inline void take_posts(Garrison *british, const int *posts) {
    for (int id = 0; id < british->group_count; id++)
        if (is_armed(id))
            place_group(british, id, posts[id]);
}

// D1, D34, D35
static inline void issue_ammunition_and_tire(Game *game) {
    const Attack *attack = game->attack;
    for (int id = 0; id < game->british.group_count; id++) {
        Group *group = &game->british.groups[id];
        if (!is_armed(id))
            continue;
        group->ammunition =
            attack->counts_ammunition ? roll(&game->rng, attack->ammunition) : INT32_MAX;
        group->tired = attack->british_fatigue == CHECK_FATIGUE
                           ? d6(game) < game->params->fatigue.fresh_on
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
    SAY(game, "Seeing where the Zulus stand, the garrison deploys afresh.");
}

// D2
static inline void begin_attack(Game *game, int number) {
    const Drift2002Params *params = game->params;
    int posts[MOST_GROUPS] = {0};
    game->attack = &params->attacks[number];
    game->metrics[ATTACKS]++;
    game->metrics[FOURTH_ATTACKS] += game->attack->needs_roll;
    game->turn = 0;
    game->alarm = params->lane_length <= params->alarm_range;
    game->fourth_ahead = number + 1 < params->attack_count && game->attack[1].needs_roll;
    give_points(game);
    TELL(game, drift_2002_tell_attack(game));
    map_attack(game, number == 0);
    make_preparations(game);
    plan_deployment(params, &game->british, number == 0, posts);
    take_posts(&game->british, posts);
    issue_ammunition_and_tire(game);
    offer_redeployment(game);
    TELL(game, drift_2002_tell_positions(game));
}

// D11, D17, D20, D26
static inline void lull(Game *game) {
    TELL(game, narrate(game->narrator, LINE_HEADING, "The Zulus draw off, having lost %d",
                       game->zulus.lost));
    finish_redoubt(game);
    if (game->params->surgery == TREAT_EVERYONE)
        treat_wounded(game);
    let_buildings_burn(game);
    for (int left = game->zulus.indunas; left > 0; left--) {
        if (d6(game) <= game->params->induna_lost_on) {
            game->zulus.indunas--;
            SAY(game, "An induna is among the fallen.");
        }
    }
    if (game->fourth_ahead)
        roll_for_fourth(game);
}

// D10. WIN_A here means that this attack is beaten off.
static inline Outcome play_attack(Game *game, int number) {
    begin_attack(game, number);
    bool goes_on = true;
    while (goes_on && game->turn < game->params->max_turns && game->work < WORK_BUDGET)
        goes_on = play_turn(game);
    game->metrics[CASUALTIES_B] += game->zulus.lost;
    game->metrics[CAPPED_ATTACKS] += goes_on;
    if (goes_on)
        return UNFINISHED;
    if (game->british.strength == 0)
        return WIN_B;
    lull(game);
    return WIN_A;
}
