#include "rules/heliograph/prepare.h"

static Handful handful(Shelf *shelf, Dice dice) {
    return (Handful){table_of_dice(shelf, dice), dice_lowest(dice)};
}

static Fire fire_needing(Shelf *shelf, const HeliographParams *rules, int score) {
    Fire fire = {.handicaps = greatest(dice_highest(TWO_D6) + 1 - score, 0)};
    int most_shots = rules->jocks * greatest(rules->rapid_shots, 1);
    for (int handicap = 0; handicap < fire.handicaps; handicap++)
        fire.hits[handicap] =
            pool_of_chance(shelf, chance_to_reach(TWO_D6, score + handicap), most_shots);
    return fire;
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
    int least_harmful = least(rules->when_shot.wound_on, rules->when_shot.out_on);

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
        .at_rush = fire_needing(shelf, rules, rules->hit_rush),
        .at_snipers = fire_needing(shelf, rules, rules->hit_sniper),
        .sniper_hits = mask_table(shelf, hit),
        .hit_harms = mask_table(shelf, chance_to_reach(D6, least_harmful)),
        .least_harmful = least_harmful,
        .parting_shots = pool_of_chance(shelf, hit, dice_highest(rules->chargers)),
        .best_melee_roll = best_rolls(shelf, rules->melee_dice, dice_highest(rules->chargers)),
        .saved = {chance_of_both(chance_from_real(rules->shield_chance), save), save},
    };
    return prepared;
}
