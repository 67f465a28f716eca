// Dice for one purpose, such as one fight. Variants of a game that differ in one fight still share
// the dice of the next. It is wyrand (Wang Yi), written from the published algorithm: its state is
// one word, so that a new stream costs no more than a draw.
#pragma once

#include "dice/table.h"

typedef struct {
    uint64_t state;
} DiceStream;

#define WYRAND_STEP UINT64_C(0xa0761d6478bd642f)

static inline uint64_t stream_next(DiceStream *stream) {
    uint64_t state = stream->state += WYRAND_STEP;
    Uint128 product = (Uint128)state * (state ^ UINT64_C(0xe7037ed1a0b428db));
    return (uint64_t)product ^ (uint64_t)(product >> 64);
}

// One of the random words of a `key`, itself a random word: for one draw, or to start a stream.
static inline uint64_t word_for(uint64_t key, int purpose) {
    return stream_next(&(DiceStream){key + (uint64_t)purpose * WYRAND_STEP});
}

// table_look_up(), but sooner: both values are fetched before one is chosen.
static inline uint32_t table_pick(Table table, uint64_t word) {
    const TableColumn *column = &table.columns[word >> table.shift];
    uint32_t first = column->values[0], second = column->values[1];
    return (uint32_t)word >= column->cut ? second : first;
}

// These have the odds of rng_below(), happens(), table_draw(), roll_prepared() and roll_any().
static inline int stream_below(DiceStream *stream, int n) {
    return (int)((Uint128)stream_next(stream) * (uint32_t)n >> 64);
}

static inline bool stream_happens(DiceStream *stream, Chance chance) {
    return stream_next(stream) >> 2 < chance;
}

static inline uint32_t stream_draw(DiceStream *stream, Table table) {
    return table_pick(table, stream_next(stream));
}

static inline int stream_roll(DiceStream *stream, PreparedDice dice) {
    return dice.lowest + (int)stream_draw(stream, dice.totals);
}

static inline int stream_roll_any(DiceStream *stream, const Dice *dice, const Table *unless_plain) {
    int total = dice_lowest(*dice);
    if (UNLIKELY(unless_plain->columns))
        return total + (int)stream_draw(stream, *unless_plain);
    for (int i = 0; i < dice->count; i++)
        total += stream_below(stream, dice->sides);
    return total;
}

// Has the odds of stream_below(n) and then stream_happens(chance), but from one word.
static inline int stream_pick_and_try(DiceStream *stream, int n, Chance chance, bool *happened) {
    uint64_t word = stream_next(stream);
    *happened = word * (uint32_t)n >> 2 < chance;
    return (int)((Uint128)word * (uint32_t)n >> 64);
}
