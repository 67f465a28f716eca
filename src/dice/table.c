#include "dice/table.h"

#include <stdlib.h>
#include <string.h>

// Pads the chances to `size` and makes them add up to exactly CERTAIN.
static Chance *exact_shares(const Odds *odds, int count, int size) {
    Chance *shares = allocate((size_t)size, sizeof *shares), total = 0;
    int likeliest = 0;
    for (int i = 0; i < count; i++) {
        shares[i] = odds[i].chance;
        total += shares[i];
        likeliest = shares[i] > shares[likeliest] ? i : likeliest;
    }
    shares[likeliest] += CERTAIN - total;
    return shares;
}

Table table_build(Arena *memory, const Odds *odds, int count) {
    int bits = 1;
    while (1 << bits < count)
        bits++;
    int size = 1 << bits;
    Chance full = CERTAIN >> bits, *shares = exact_shares(odds, count, size);
    TableColumn *columns = arena_allocate(memory, (size_t)size, sizeof *columns);

    // Columns that fall short are stacked from the front, and the others from the back.
    int *stack = allocate((size_t)size, sizeof *stack), lacking = 0, ample = size;
    for (int i = 0; i < size; i++) {
        stack[shares[i] < full ? lacking++ : --ample] = i;
        columns[i].values[0] = columns[i].values[1] = i < count ? (uint32_t)odds[i].value : 0;
    }
    while (lacking > 0) {
        int taker = stack[--lacking], giver = stack[ample];
        columns[taker].cut = (uint32_t)(shares[taker] >> (30 - bits));
        columns[taker].values[1] = columns[giver].values[0];
        shares[giver] -= full - shares[taker];
        if (shares[giver] < full)
            stack[lacking++] = stack[ample++];
    }
    free(stack);
    free(shares);
    return (Table){columns, 64 - bits};
}

// The bytes at the start of the dice that tell them apart.
static size_t key_size(const Dice *dice) {
    return offsetof(Dice, notation) + strlen(dice->notation);
}

Table table_of_dice(Cache *cache, Dice dice) {
    if (dice_are_plain(dice))
        dice.bonus = 0;
    const void **place = cache_entry(cache, "dice", &dice, key_size(&dice));
    if (!*place) {
        int totals = dice_highest(dice) - dice_lowest(dice) + 1;
        SCOPED(free_pointer) Chance *chances = allocate((size_t)totals, sizeof *chances);
        SCOPED(free_pointer) Odds *odds = allocate((size_t)totals, sizeof *odds);
        dice_chances(dice, chances);
        for (int i = 0; i < totals; i++)
            odds[i] = (Odds){(uint64_t)i, chances[i]};
        Table *table = arena_allocate(&cache->memory, 1, sizeof *table);
        *table = table_build(&cache->memory, odds, totals);
        *place = table;
    }
    return *(const Table *)*place;
}

// The best of n rolls is at most some score when every one of them is.
static const Table *build_best_rolls(Arena *memory, Dice dice, int most) {
    int totals = dice_highest(dice) - dice_lowest(dice) + 1;
    Chance exactly[MOST_DICE * MOST_SIDES], all_at_most[MOST_DICE * MOST_SIDES];
    dice_chances(dice, exactly);
    for (int i = 0; i < totals; i++)
        all_at_most[i] = CERTAIN;

    Table *rows = arena_allocate(memory, (size_t)most + 1, sizeof *rows);
    for (int n = 1; n <= most; n++) {
        Odds best[MOST_DICE * MOST_SIDES];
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

const Table *tables_of_best_rolls(Cache *cache, Dice dice, int most) {
    struct {
        int most;
        Dice dice;
    } key = {most, dice};
    const void **rows = cache_entry(cache, "best rolls", &key, sizeof most + key_size(&dice));
    if (!*rows)
        *rows = build_best_rolls(&cache->memory, dice, most);
    return *rows;
}
