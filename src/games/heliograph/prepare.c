#include "games/heliograph/prepare.h"

static VolleyTables fire_needing(Cache *cache, int score) {
    VolleyTables fire = {0};
    do {
        Chance better = chance_to_reach(TWO_D6, score), worse = chance_to_reach(TWO_D6, score + 1);
        fire.hits[fire.pairs++] = mixed_pool(cache, better, worse);
        score += 2;
    } while (score <= dice_highest(TWO_D6));
    return fire;
}

static Pool pool_of_shots(Cache *cache, Chance hit, Chance harm) {
    enum { IN_ONE_DRAW = 12 };
    Chance harms = chance_of_both(hit, harm);
    Odds shot[] = {{0, CERTAIN - hit}, {1, harms}, {ONE_SCRATCH, hit - harms}};
    return pool_of_trials(cache, shot, COUNT_OF(shot), IN_ONE_DRAW);
}

void *heliograph_prepare(const Settings *settings, PrepareContext context) {
    const HeliographParams *params = settings->values;
    Cache *cache = context.cache;
    Chance hit = chance_to_reach(D6, params->sniper_hit);
    Chance save = chance_to_reach(D6, params->shield_save);
    Chance harm = chance_to_reach(D6, least_harmful(params->when_shot));

    Tables *tables = arena_allocate(context.memory, 1, sizeof *tables);
    *tables = (Tables){
        .params = *params,
        .events = heliograph_event_tables(params, cache),
        .snipers = prepare_dice(cache, params->snipers),
        .chargers = prepare_dice(cache, params->chargers),
        .dashes = prepare_dice(cache, params->dashes),
        .dash_dice = prepare_dice(cache, params->dash_dice == DASH_ON_2D6 ? TWO_D6 : D6),
        .nerve_dice = prepare_dice(cache, params->nerve_dice),
        .melee_dice = prepare_dice(cache, params->melee_dice),
        .at_rush = fire_needing(cache, params->hit_rush),
        .at_snipers = fire_needing(cache, params->hit_sniper),
        .sniper_shots = table_of_shots(cache, hit, harm),
        .out_if_harmed = harm ? chance_of(chance_to_reach(D6, params->when_shot.out_on), harm) : 0,
        .parting_shots = pool_of_shots(cache, hit, harm),
        .best_melee_roll =
            tables_of_best_rolls(cache, params->melee_dice, dice_highest(params->chargers)),
        .saved = {chance_of_both(chance_from_real(params->shield_chance), save), save},
    };
    for (int handicap = 0; handicap <= HOPELESS; handicap++)
        tables->one_jock_with[handicap] = line_of_one(handicap);
    return tables;
}
