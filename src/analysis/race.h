// Finds which points of a grid come nearest to a target, spending few games on hopeless ones.
// Nothing is assumed of the curve: it may be flat, rise and fall, or never cross.
#pragma once

#include "analysis/evidence.h"
#include "batch/runner.h"
#include "scenario/grid.h"

enum { FIRST_GAMES = 256, MOST_CONDITIONS = 8 };

typedef struct {
    bool even;       // win_a equal to win_b; then `measure` and `value` are win_a and a half
    Measure measure; // a rate or a mean
    double value;
} Target;

typedef struct {
    size_t point;
    bool invalid; // its settings contradict each other
    Counts outcomes;
    Evidence evidence, *conditions;
} Candidate;

// Set the first group of members, and call race_begin().
typedef struct {
    Runner *runner;
    const Settings *base;
    const Grid *grid;
    uint64_t seed, cap; // the most games for one candidate
    Target target;
    double tolerance; // a difference too small to be worth more games
    const Condition *where;
    int where_count;

    double z;
    Candidate *candidates;
    size_t count;
    uint64_t games;
} Race;

// The intervals are widened so that all of them, at every look, hold together with this confidence.
void race_begin(Race *race, double confidence, size_t candidates);
void race_free(Race *race);
size_t race_enter(Race *race, size_t point);

// Doubles the games of each of these candidates. Returns false if it was interrupted.
bool race_advance(Race *race, const size_t *entrants, size_t count);

// How far the candidate lies above the target. For an even game it is half of win_a less win_b.
Estimate race_gap(const Race *race, const Candidate *candidate);
Fit race_fit(const Race *race, const Candidate *candidate);

static inline uint64_t candidate_games(const Candidate *candidate) {
    return candidate->evidence.games;
}

// The least and the greatest distance from the target that a gap allows.
double least_distance(Estimate gap);
double greatest_distance(Estimate gap);

// 1 if the gap is surely above the target, -1 if surely below, and 0 if it may be on it.
int side_of(Estimate gap);

// Whether the candidate could yet be the nearest of those that fit, given race_bar().
bool race_survives(const Race *race, const Candidate *candidate, double bar);
double race_bar(const Race *race);

// The survivor that is nearest on the games so far, or NULL if none fits.
const Candidate *race_leader(const Race *race);

// Puts these candidates in order, the nearest on the games so far first.
void race_rank(const Race *race, size_t *entrants, size_t count);

// The side on which all that may fit surely lie, or 0.
int race_side(const Race *race);

// Plays on to one survivor, the tolerance or the cap, or until the target is clearly out of reach.
// Returns false if it was interrupted.
bool race_run(Race *race);
