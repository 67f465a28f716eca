// Finds the values of parameters that bring a scenario nearest to a target.
#pragma once

#include "analysis/best/best_play.h"
#include "analysis/range_hint.h"
#include "analysis/result.h"

typedef struct {
    const Scenario *scenario; // its `vary` holds the candidates
    const Grid *cases;        // one answer is found for each of these points
    Target target;
    double tolerance, confidence;
    const Condition *where;
    int where_count;
    const Tactics *tactics; // of both sides, if they are to play their best at each candidate
} TuneQuestion;

enum { GAMES_TO_MEASURE = 20000 }; // unless the user chooses

typedef enum { TUNE_FOUND, TUNE_TIED, TUNE_OUT_OF_RANGE, TUNE_INCOMPLETE } TuneStatus;
typedef enum { ROLE_BEST, ROLE_TIE, ROLE_NEIGHBOUR, ROLE_NEAREST } Role;

extern const char *const tune_status_names[];
extern const char *const role_names[];

// Why there is no answer.
typedef enum { ALL_BELOW, ALL_ABOVE, CROSSING_UNFIT, NONE_FIT } Miss;

enum { MOST_SHOWN = 9, MOST_CASES = 1000 };

typedef struct {
    TuneStatus status;
    Miss miss;
    Mask failures; // why, as from race_failures(), if the miss is for want of a fit
    bool sampled;  // not every candidate was tried
    bool far;      // the best is far from the target
    RangeHint range_hint;
    Race race;
    size_t best; // or the nearest: a point of the Tuning's grid
    size_t *ties, tie_count;

    // The best and its neighbours, in the grid's order, measured on fresh games.
    Scenario measured;
    Result *results;
    Role roles[MOST_SHOWN];
    const Solved *played_by[MOST_SHOWN]; // with best play
    size_t result_count;
} Answer;

typedef struct {
    TuneQuestion question;
    Grid grid; // the candidates, with a real number's range cut fine
    Answer *answers;
    size_t count;
    uint64_t games;
    BestPlay *best_play; // or NULL
} Tuning;

double default_tolerance(Target target);

// Fills `tuning`, which must stay where it is. After an interrupt the last answer is incomplete.
void tune(Runner *runner, const TuneQuestion *question, Tuning *tuning);
void tuning_free(Tuning *tuning);

// The measured result of the best or nearest candidate, or NULL if none fits.
const Result *answer_result(const Answer *answer);
bool answer_found(const Answer *answer);

// What the fresh games say of a measured candidate, as race_failures() and race_gap() do.
Mask conditions_failed(const Tuning *tuning, const Result *result);
Estimate measured_gap(const Tuning *tuning, const Result *result);
