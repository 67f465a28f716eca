#include "games/heliograph/prepare.h"

static Handful handful(Cache *cache, Dice dice) {
    return (Handful){table_of_dice(cache, dice), dice_lowest(dice)};
}

static Fire fire_needing(Cache *cache, int score) {
    Fire fire = {0};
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

// The best of n rolls is at most some score when every one of them is.
static const Table *build_best_rolls(Arena *memory, Dice dice, int most) {
    int totals = dice_highest(dice) - dice_lowest(dice) + 1;
    Chance exactly[MOST_MELEE_SCORE + 1], all_at_most[MOST_MELEE_SCORE + 1];
    dice_chances(dice, exactly);
    for (int i = 0; i < totals; i++)
        all_at_most[i] = CERTAIN;

    Table *rows = arena_allocate(memory, (size_t)most + 1, sizeof *rows);
    for (int n = 1; n <= most; n++) {
        Odds best[MOST_MELEE_SCORE + 1];
        Chance one_at_most = 0, all_below = 0;
        for (int i = 0; i < totals; i++) {
            one_at_most += exactly[i];
            all_at_most[i] = chance_of_both(all_at_most[i], one_at_most);
            best[i] = (Odds){(uint64_t)(dice_lowest(dice) + i), all_at_most[i] - all_below};
            all_below = all_at_most[i];
        }
        rows[n] = table_build(memory, best, totals);
    }
    return rows;
}

static const Table *best_rolls(Cache *cache, Dice dice, int most) {
    int key[] = {dice.count, dice.sides, dice.bonus, most};
    const void **rows = cache_entry(cache, "heliograph melee", key, sizeof key);
    if (!*rows)
        *rows = build_best_rolls(&cache->memory, dice, most);
    return *rows;
}

void *heliograph_prepare(const Settings *settings, PrepareContext context) {
    const HeliographParams *rules = settings->values;
    Cache *cache = context.cache;
    Chance hit = chance_to_reach(D6, rules->sniper_hit);
    Chance save = chance_to_reach(D6, rules->shield_save);
    Chance harm = chance_to_reach(D6, least_harmful(rules->when_shot));

    Heliograph *prepared = arena_allocate(context.memory, 1, sizeof *prepared);
    *prepared = (Heliograph){
        .rules = *rules,
        .events = heliograph_event_tables(rules, cache),
        .snipers = handful(cache, rules->snipers),
        .chargers = handful(cache, rules->chargers),
        .dashes = handful(cache, rules->dashes),
        .dash_dice = handful(cache, rules->dash_dice == DASH_ON_2D6 ? TWO_D6 : D6),
        .nerve_dice = handful(cache, rules->nerve_dice),
        .melee_dice = handful(cache, rules->melee_dice),
        .at_rush = fire_needing(cache, rules->hit_rush),
        .at_snipers = fire_needing(cache, rules->hit_sniper),
        .sniper_shots = table_of_shots(cache, hit, harm),
        .out_if_harmed = harm ? chance_of(chance_to_reach(D6, rules->when_shot.out_on), harm) : 0,
        .parting_shots = pool_of_shots(cache, hit, harm),
        .best_melee_roll = best_rolls(cache, rules->melee_dice, dice_highest(rules->chargers)),
        .saved = {chance_of_both(chance_from_real(rules->shield_chance), save), save},
    };
    for (int handicap = 0; handicap <= HOPELESS; handicap++)
        prepared->one_jock_with[handicap] = line_of_one(handicap);
    return prepared;
}
