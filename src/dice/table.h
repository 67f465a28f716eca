// Any table of outcomes, drawn in one step by Walker's alias method. Chances hold to 2^-32.
#pragma once

#include "base/cache.h"
#include "dice/dice.h"

typedef struct {
    uint64_t value; // below 2^32; wide only so that a list of these has no padding
    Chance chance;
} Odds;

typedef struct {
    uint32_t cut; // the first value is drawn below this, the second from it up
    uint32_t values[2];
} TableColumn;

typedef struct {
    const TableColumn *columns; // a power of two of them, picked by a word's highest bits
    int shift;
} Table;

// The chances add up to CERTAIN but for rounding, which the likeliest value absorbs.
Table table_build(Arena *memory, const Odds *odds, int count);

// The total of the dice, less dice_lowest().
Table table_of_dice(Cache *cache, Dice dice);

// For each n from 1 to `most`, the best total of n rolls of the dice, whose totals lie from 0 to
// 1,999.
const Table *tables_of_best_rolls(Cache *cache, Dice dice, int most);

static inline uint32_t table_look_up(Table table, uint64_t random_word) {
    const TableColumn *column = &table.columns[random_word >> table.shift];
    return column->values[(uint32_t)random_word >= column->cut];
}

static inline uint32_t table_draw(Rng *rng, Table table) {
    return table_look_up(table, rng_next(rng));
}

// Dice prepared so that any number of them take one draw.
typedef struct {
    Table totals;
    int lowest;
} PreparedDice;

static inline PreparedDice prepare_dice(Cache *cache, Dice dice) {
    return (PreparedDice){table_of_dice(cache, dice), dice_lowest(dice)};
}

// Has the odds of roll().
static inline int roll_prepared(Rng *rng, PreparedDice dice) {
    return dice.lowest + (int)table_draw(rng, dice.totals);
}

// For a game that rolls plain dice one by one, and so needs a table only for other dice.
static inline Table table_unless_plain(Cache *cache, Dice dice) {
    return dice_are_plain(dice) ? (Table){0} : table_of_dice(cache, dice);
}

static inline int roll_any(Rng *rng, const Dice *dice, const Table *unless_plain) {
    if (UNLIKELY(unless_plain->columns))
        return dice_lowest(*dice) + (int)table_draw(rng, *unless_plain);
    return roll(rng, *dice);
}
