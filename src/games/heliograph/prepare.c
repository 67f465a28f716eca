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

static const MixedPool *pool_of_shots(Cache *cache, Chance hit, Chance harm) {
    Chance harms = chance_of_both(hit, harm);
    return mixed_pool(cache, harms, harms < CERTAIN ? chance_of(hit - harms, CERTAIN - harms) : 0);
}

// They must roll less than their number or, by another ruling, no more than it.
static const Chance *chances_of_nerve(Cache *cache, const HeliographParams *params, Dice dice) {
    const void **place = cache_entry(cache, "heliograph nerve", &dice, sizeof dice);
    if (!*place) {
        Chance exactly[MOST_CHARGERS + 1]; // as high as these dice may go
        Chance *below = arena_allocate(&cache->memory, MOST_CHARGERS + 2, sizeof *below);
        dice_chances(dice, exactly);
        for (int roll = dice_lowest(dice); roll <= MOST_CHARGERS; roll++)
            below[roll + 1] = roll < dice_highest(dice)
                                  ? below[roll] + exactly[roll - dice_lowest(dice)]
                                  : CERTAIN;
        *place = below;
    }
    return (const Chance *)*place + (params->nerve == NERVE_AT_MOST);
}

void *heliograph_prepare(const Settings *settings, PrepareContext context) {
    const HeliographParams *params = settings->values;
    Cache *cache = context.cache;
    Chance hit = chance_to_reach(D6, params->sniper_hit);
    Chance save = chance_to_reach(D6, params->shield_save);
    Chance harm = chance_to_reach(D6, least_harmful(params->when_shot));
    PreparedDice one = prepare_dice(cache, (Dice){0, DIE_FACES, 1, ""});

    Tables *tables = arena_allocate(context.memory, 1, sizeof *tables);
    *tables = (Tables){
        .params = *params,
        .events = heliograph_event_tables(params, cache),
        .pathans = {[EVENT_SHOT_HARMS - IS_FIGHT] = one,
                    [EVENT_LONE_SNIPER - IS_FIGHT] = one,
                    [EVENT_HEAVY_SNIPING - IS_FIGHT] = prepare_dice(cache, params->snipers),
                    [EVENT_RUSH - IS_FIGHT] = prepare_dice(cache, params->chargers)},
        .dashes = prepare_dice(cache, params->dashes),
        .nerve_to_dash =
            chances_of_nerve(cache, params, params->dash_dice == DASH_ON_2D6 ? TWO_D6 : D6),
        .nerve_to_stay = chances_of_nerve(cache, params, params->nerve_dice),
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
    for (int wounds = 0; wounds <= HOPELESS; wounds++) {
        FiringLine before = line_of_one(wounds * params->wound_penalty);
        FiringLine wounded = line_of_one((wounds + 1) * params->wound_penalty);
        tables->change_in_line[wounds][HARM_WOUND] = wounded - before;
        tables->change_in_line[wounds][HARM_OUT] = -before;
    }
    return tables;
}
