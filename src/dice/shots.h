// Like shots rolled side by side, where it matters who hits: one bit for each firer.
#pragma once

#include "base/mask.h"
#include "dice/dice_stream.h"

enum { DICE_PER_DRAW = 6 };

// Shots that hit, and those among them that also do harm.
typedef struct {
    Mask hits, harms;
} Shots;

// The table that roll_shots() needs. `harm` is the chance that a hit does harm.
Table table_of_shots(Cache *cache, Chance hit, Chance harm);

// The shots of `firing` alone.
static inline Shots shots_of(Shots shots, Mask firing) {
    return (Shots){shots.hits & firing, shots.harms & firing};
}

// Rolls a shot for each bit of `firing`.
static inline Shots roll_shots(DiceStream *stream, Table table, Mask firing) {
    const Mask one_draw = mask_of_first(DICE_PER_DRAW);
    Mask drawn = stream_draw(stream, table);
    Shots shots = {drawn & one_draw, drawn >> DICE_PER_DRAW};
    for (int at = DICE_PER_DRAW; UNLIKELY(at < MASK_BITS && firing >> at); at += DICE_PER_DRAW) {
        drawn = stream_draw(stream, table);
        shots.hits |= (drawn & one_draw) << at;
        shots.harms |= drawn >> DICE_PER_DRAW << at;
    }
    return shots_of(shots, firing);
}
