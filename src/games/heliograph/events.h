// What each turn brings. Fighting never changes that, so the turns are rolled ahead, several to a
// draw, and play goes straight from one fight to the next.
#pragma once

#include "base/mask.h"
#include "dice/dice_stream.h"
#include "games/heliograph/params.h"

enum { IS_MESSAGE = 4, IS_FIGHT = 8 }; // bits of an Event

typedef enum {
    EVENT_NOTHING,
    EVENT_SHOT_WASTED, // a miss or a scratch
    EVENT_MESSAGE = IS_MESSAGE,
    EVENT_GARBLED_MESSAGE,
    EVENT_SHOT_HARMS = IS_FIGHT,
    EVENT_LONE_SNIPER, // one who stays
    EVENT_HEAVY_SNIPING,
    EVENT_RUSH,
    EVENT_CODES
} Event;

enum { FIGHT_KINDS = EVENT_CODES - IS_FIGHT };

// The events of a run of turns, rolled ahead: the first is in the lowest bits.
typedef uint64_t Schedule;

enum { EVENT_BITS = 4, TURNS_IN_A_SCHEDULE = 16, TURNS_IN_A_DRAW = 4 };

typedef struct {
    Table turns[2]; // the Schedule of one draw, by whether a garbled message came just before
} EventTables;

// The three dice of a message.
typedef struct {
    int subject, situation, place;
} Message;

bool heliograph_makes_sense(const HeliographParams *params, Message message);
EventTables heliograph_event_tables(const HeliographParams *params, Cache *cache);

static inline Event event_in(Schedule schedule, int turn) {
    return (Event)(schedule >> turn * EVENT_BITS & mask_of_first(EVENT_BITS));
}

// The set of those among the first `turns` (at least one) whose event has this bit.
static inline Mask turns_with(unsigned bit, Schedule schedule, int turns) {
    Mask in_every_turn = UINT64_C(0x1111111111111111) * bit;
    return schedule & UINT64_MAX >> (TURNS_IN_A_SCHEDULE - turns) * EVENT_BITS & in_every_turn;
}

// The last turn, if there are none. gcc also makes a quicker game of this than of first_of() alone.
static inline int earliest_turn(Mask turns) {
    return first_of(turns | BIT(MASK_BITS - 1)) / EVENT_BITS;
}

// Rolls the turns that follow the `last` event. Both tables are read each time, so that no draw has
// to wait for the one before it.
static inline Schedule roll_schedule(DiceStream *dice, const EventTables *tables, Event last) {
    Schedule schedule = 0;
    for (int turn = 0; turn < TURNS_IN_A_SCHEDULE; turn += TURNS_IN_A_DRAW) {
        uint64_t word = stream_next(dice);
        Schedule usual = table_look_up(tables->turns[false], word);
        Schedule after_garbled = table_look_up(tables->turns[true], word);
        Schedule drawn = usual ^ members_if(last == EVENT_GARBLED_MESSAGE, usual ^ after_garbled);
        schedule |= drawn << turn * EVENT_BITS;
        last = event_in(drawn, TURNS_IN_A_DRAW - 1);
    }
    return schedule;
}
