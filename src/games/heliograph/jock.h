// One Jock, and the party as a firing line. Both are plain numbers, which keeps them in registers,
// and nothing here branches on the dice.
#pragma once

#include "games/heliograph/params.h"

#include <limits.h>

// His number (NCO, or a private's from 1 up), plus every Harm that he has suffered.
typedef uint32_t Jock;

enum { NCO = 0 };

typedef enum { HARM_NONE, HARM_WOUND, HARM_OUT, HARM_COUNT } Harm;

enum { ONE_WOUND = 1 << 8, OUT = 1 << 30 }; // in a Jock

_Static_assert(MOST_JOCKS <= UINT8_MAX, "a byte must hold a Jock's number, or a count of Jocks");
_Static_assert((MOST_ROUNDS * MOST_SNIPERS) + MOST_TURNS * MOST_CHARGERS < OUT / ONE_WOUND,
               "wounds must never add up to being out");

// A handicap is what a Jock's wounds take off his rolls. With this one no shot of his can hit.
enum { HOPELESS = 2 * DIE_FACES };

// How many Jocks have each handicap short of HOPELESS: a byte for each, the unhurt lowest.
typedef Uint128 FiringLine;

static inline int number_of(Jock jock) {
    return (int)(jock % ONE_WOUND);
}

// Being out counts as more wounds than anyone standing can have.
static inline int wounds_of(Jock jock) {
    return (int)(jock / ONE_WOUND);
}

static inline int is_out(Jock jock) {
    return (int)(jock / OUT);
}

// The part of the line with this handicap or worse, which becomes its lowest byte.
static inline FiringLine line_from(FiringLine line, int handicap) {
    return line >> CHAR_BIT * handicap;
}

static inline int jocks_with(FiringLine line, int handicap) {
    return (uint8_t)line_from(line, handicap);
}

static inline FiringLine line_of_one(int handicap) {
    return handicap < HOPELESS ? (FiringLine)1 << CHAR_BIT * handicap : 0;
}

// Equal to !harmed ? HARM_NONE : gravely ? HARM_OUT : HARM_WOUND.
static inline Harm harm_if(bool harmed, bool gravely) {
    return (Harm)(harmed + both(harmed, gravely));
}

static inline Jock after_harm(Jock jock, Harm harm) {
    static const Jock marks[] = {[HARM_WOUND] = ONE_WOUND, [HARM_OUT] = OUT};
    return jock + marks[harm];
}
