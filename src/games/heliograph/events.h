// What each turn brings. Fighting never changes that, so the turns are rolled ahead, several to a
// draw, and play goes straight from one fight to the next.
#pragma once

#include "dice/mask.h"
#include "games/heliograph/params.h"

enum { MESSAGE_BIT = 4, FIGHT_BIT = 8 };

typedef enum {
    EVENT_NOTHING,
    EVENT_SHOT_WASTED, // a miss or a scratch
    EVENT_MESSAGE = MESSAGE_BIT,
    EVENT_GARBLED_MESSAGE,
    EVENT_SHOT_HARMS = FIGHT_BIT,
    EVENT_LONE_SNIPER, // one who stays
    EVENT_HEAVY_SNIPING,
    EVENT_RUSH,
    EVENT_CODES
} Event;

// The events of a run of turns, the first in the lowest bits.
typedef uint64_t Log;

enum { EVENT_BITS = 4, TURNS_IN_A_LOG = 16, TURNS_IN_A_DRAW = 4 };

#define IN_EVERY_TURN(bit) (UINT64_C(0x1111111111111111) * (bit))

typedef struct {
    Table turns[2]; // the Log of one draw, by whether a garbled message came just before
} EventTables;

// The three dice of a message.
typedef struct {
    int subject, situation, place;
} Message;

bool heliograph_makes_sense(const HeliographParams *rules, Message message);
EventTables heliograph_event_tables(const HeliographParams *rules, Cache *cache);

static inline Event event_in(Log log, int turn) {
    return (Event)(log >> turn * EVENT_BITS & mask_of_first(EVENT_BITS));
}

// The first `turns` of a log: at least one.
static inline Log log_up_to(Log log, int turns) {
    return log & UINT64_MAX >> (TURNS_IN_A_LOG - turns) * EVENT_BITS;
}

// Both tables are read each time, so that no draw has to wait for the one before it.
static inline Log roll_log(Rng *rng, const EventTables *tables, Event last) {
    Log log = 0;
    for (int turn = 0; turn < TURNS_IN_A_LOG; turn += TURNS_IN_A_DRAW) {
        uint64_t word = rng_next(rng);
        Log either[] = {table_look_up(tables->turns[false], word),
                        table_look_up(tables->turns[true], word)};
        Log drawn = either[last == EVENT_GARBLED_MESSAGE];
        log |= drawn << turn * EVENT_BITS;
        last = event_in(drawn, TURNS_IN_A_DRAW - 1);
    }
    return log;
}
