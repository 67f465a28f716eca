// The best tactics for one side or for both, measured on fresh games.
#pragma once

#include "analysis/best/equilibrium.h"
#include "analysis/result.h"

typedef struct {
    const Scenario *scenario;
    Tactics tactics[2]; // a side that is to stand as it is has none
    double tolerance, confidence;
} BestQuestion;

// A tactic that some plan of a side's strategy changes.
typedef struct {
    int side, index;
    Estimate
        worth; // what the side's score would lose if it alone were put back; NAN if it cannot be
} Advice;

typedef struct {
    BestQuestion question;
    Equilibrium found;
    Advice *advice; // side by side, the greatest worth first
    int advice_count;

    Scenario likeliest;
    Result before, after; // the scenario as it stands, and with each side's likeliest plan
    Result mixed;         // with the whole strategies; its settings are those of `after`
    Estimate change;      // in side A's score, from `before` to `mixed`
    Estimate gains[2];    // what the last reply found adds to its side's score
    bool exhaustive, met_refusal[2];
    double gain_shown;
    uint64_t games_to_choose, games;
} Best;

#define DEFAULT_BEST_TOLERANCE 0.01
#define LIKELIEST_NOTE                                                                             \
    "The best play is a mixture of tactics, and these are only the likeliest. Played every time, " \
    "they may do worse."

// The words of `likeliest` are kept in `memory`. The caller frees the answer.
Best *find_best(Runner *runner, Arena *memory, const BestQuestion *question);
void best_free(Best *best);

// Whether plans of both sides have been played against each other.
static inline bool has_matrix(const Best *best) {
    return counts_total(&best->found.met[0][0]) > 0 && result_complete(&best->mixed);
}

// Whether enough games were played, before any interrupt, for the odds to be worth saying.
static inline bool has_odds(const Best *best) {
    return result_complete(&best->mixed) || best->mixed.summary.games >= FIRST_GAMES;
}

bool is_mixed(const Strategy strategies[2]);

// Whether the plan gives the tactic another value than the settings have.
bool plan_changes(const Settings *settings, const Tactics *tactics, const Plan *plan, int index);
