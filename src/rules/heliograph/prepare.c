#include "rules/heliograph/prepare.h"

static Handful handful(Shelf *shelf, Dice dice) {
    return (Handful){table_of_dice(shelf, dice), dice_lowest(dice)};
}

static Fire fire_needing(Shelf *shelf, int score) {
    Fire fire = {0};
    do {
        Chance better = chance_to_reach(TWO_D6, score), worse = chance_to_reach(TWO_D6, score + 1);
        fire.hits[fire.pairs++] = mixed_pool(shelf, better, worse);
        score += 2;
    } while (score <= dice_highest(TWO_D6));
    return fire;
}

static Pool pool_of_shots(Shelf *shelf, Chance hit, Chance harm) {
    enum { IN_ONE_DRAW = 12 };
    Chance harms = chance_of_both(hit, harm);
    Odds shot[] = {{0, CERTAIN - hit}, {1, harms}, {ONE_SCRATCH, hit - harms}};
    return pool_of_trials(shelf, shot, COUNT_OF(shot), IN_ONE_DRAW);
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

static const Table *best_rolls(Shelf *shelf, Dice dice, int most) {
    int key[] = {dice.count, dice.sides, dice.bonus, most};
    const void **rows = shelf_place(shelf, "heliograph melee", key, sizeof key);
    if (!*rows)
        *rows = build_best_rolls(&shelf->memory, dice, most);
    return *rows;
}

void *heliograph_prepare(const Settings *settings, Workshop workshop) {
    const HeliographParams *rules = settings->values;
    Shelf *shelf = workshop.shelf;
    Chance hit = chance_to_reach(D6, rules->sniper_hit);
    Chance save = chance_to_reach(D6, rules->shield_save);
    Chance harm = chance_to_reach(D6, least_harmful(rules->when_shot));

    Heliograph *prepared = arena_allocate(workshop.memory, 1, sizeof *prepared);
    *prepared = (Heliograph){
        .rules = *rules,
        .events = heliograph_event_tables(rules, shelf),
        .snipers = handful(shelf, rules->snipers),
        .chargers = handful(shelf, rules->chargers),
        .dashes = handful(shelf, rules->dashes),
        .dash_dice = handful(shelf, rules->dash_dice == DASH_ON_2D6 ? TWO_D6 : D6),
        .nerve_dice = handful(shelf, rules->nerve_dice),
        .melee_dice = handful(shelf, rules->melee_dice),
        .at_rush = fire_needing(shelf, rules->hit_rush),
        .at_snipers = fire_needing(shelf, rules->hit_sniper),
        .sniper_shots = table_of_shots(shelf, hit, harm),
        .out_if_harmed = harm ? chance_of(chance_to_reach(D6, rules->when_shot.out_on), harm) : 0,
        .parting_shots = pool_of_shots(shelf, hit, harm),
        .best_melee_roll = best_rolls(shelf, rules->melee_dice, dice_highest(rules->chargers)),
        .saved = {chance_of_both(chance_from_real(rules->shield_chance), save), save},
    };
    for (int handicap = 0; handicap <= HOPELESS; handicap++)
        prepared->one_jock_with[handicap] = line_of_one(handicap);
    return prepared;
}
