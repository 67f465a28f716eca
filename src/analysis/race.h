// Plays candidates in growing rounds, with intervals that hold at every look, so that each can stop
// as soon as it is clear. tune, audit and best all decide so.
//
// It also finds which points of a grid come nearest to a target, spending few games on hopeless
// ones. Nothing is assumed of the curve: it may be flat, rise and fall, or never cross.
#pragma once

#include "analysis/evidence.h"
#include "base/mask.h"
#include "batch/runner.h"
#include "scenario/grid.h"

enum { FIRST_GAMES = 256, MOST_CONDITIONS = 8 };

typedef struct {
    bool even;       // win_a equal to win_b; then `measure` and `value` are win_a and a half
    Measure measure; // a rate or a mean
    double value;
    int extreme; // 1 for the highest and -1 for the lowest; `value` then lies beyond every figure
    bool score;  // the figure is side A's score: see score_of()
} Target;

typedef struct {
    uint64_t point;
    size_t line;  // in a search of a wide range, the first point of its line
    bool invalid; // its settings contradict each other
    Counts outcomes;
    Counts rivals_outcomes, agreed; // in the same games, if the race has a rival
    uint64_t trace; // a hash of its tallies so far, which candidates that play alike share
    Evidence evidence, *conditions;
} Candidate;

// Set the first group of members, and call race_begin().
typedef struct Race {
    Runner *runner;
    const Settings *base;
    const Grid *grid;
    uint64_t seed, cap; // the most games for one candidate
    Target target;
    double tolerance; // a difference too small to be worth more games
    const Condition *where;
    int where_count;
    uint64_t games_to_skip; // those that earlier races used
    bool on_games_of_run;   // and not on those that are kept for searches
    uint64_t first_look;    // FIRST_GAMES unless given
    bool looks_often;       // twice in each doubling

    // Optional: plays beside the candidates, on the same dice and with the same shares. Those that
    // advance together must then have played equally many games.
    const Mixture *rival;

    // Optional: what plays for a point, in place of the settings that the grid gives it.
    Mixture (*mixture_at)(const struct Race *race, uint64_t point);
    void *owner;

    double z;
    Candidate *candidates;
    size_t count;
    uint64_t games;
} Race;

// A win is 1, a loss 0, and any other game a half. So it rises with win_a less win_b.
Estimate score_of(const Counts *outcomes, double z);

Settings race_settings(const Race *race, uint64_t point);

// The intervals are widened so that all of them, at every look, hold together with this confidence.
void race_begin(Race *race, double confidence, size_t candidates);
void race_free(Race *race);
size_t race_enter(Race *race, uint64_t point);

// Plays each of these candidates up to its next look. Returns false if it was interrupted.
bool race_advance(Race *race, const size_t *entrants, size_t count);

// The candidate's rate less the rival's. It has played.
Estimate race_difference(const Candidate *candidate, Outcome outcome, double z);

// How far the candidate lies above the target. For an even game it is side A's share of the games
// that were won, less a half.
Estimate race_gap(const Race *race, const Candidate *candidate);

// Whether it has too few games to have shown a rare one, and may still play more.
bool race_too_few(const Race *race, const Candidate *candidate);

// The ways in which a candidate surely fails: a bit of the Mask for each. NO_FIGURE is for an
// outcome that the target needs and that never came.
enum { CONTRADICTORY = 2 * MOST_CONDITIONS, NO_FIGURE, MOSTLY_UNFINISHED };
#define TOO_LOW_FOR(condition) BIT(2 * (condition))
#define TOO_HIGH_FOR(condition) BIT(2 * (condition) + 1)
#define FAILS_CONDITION(condition) (TOO_LOW_FOR(condition) | TOO_HIGH_FOR(condition))
#define ANY_CONDITION (BIT(CONTRADICTORY) - 1)

Mask race_failures(const Race *race, const Candidate *candidate);
bool race_fits(const Race *race, const Candidate *candidate); // surely

static inline uint64_t candidate_games(const Candidate *candidate) {
    return candidate->evidence.games;
}

// The least and the greatest distance from the target that a gap allows.
double least_distance(Estimate gap);
double greatest_distance(Estimate gap);

// 1 if the gap is surely above the target, -1 if surely below, and 0 if it may be on it.
int side_of(Estimate gap);
int likely_side(Estimate gap); // the same, by half the margin

// Whether the candidate could yet be the nearest of those that fit, given race_bar().
bool race_survives(const Race *race, const Candidate *candidate, double bar);
double race_bar(const Race *race);

// The survivor that is nearest on the games so far, or NULL if none fits.
const Candidate *race_leader(const Race *race);

// Puts these candidates in order, the nearest on the games so far first.
void race_rank(const Race *race, size_t *entrants, size_t count);

// Returns the candidate that ends nearest, when each doubling of the games also halves the field,
// as long as a round would take more than `round_games`. The first candidate is kept while it
// survives. Of those that have played alike for `twin_games`, unless that is 0, only the first goes
// on. Each has had its first games.
size_t race_by_halving(Race *race, uint64_t round_games, uint64_t twin_games);
void race_first_round(Race *race, double confidence); // begins it too

// The side on which all that may fit surely lie, or 0.
int race_side(const Race *race);

// Doubles the games of those that most need them. Returns false once the race is over: at one
// survivor, the tolerance or the cap, with the target clearly out of reach, or on an interrupt.
bool race_step(Race *race);
