// A count: a metric of the user's own, which is 1 in each game that meets all its conditions.
#pragma once

#include "rules/ruleset.h"

// What a clause may name in place of a metric.
enum { THE_OUTCOME = -1, NO_METRIC = -2 };

// It holds if `metric` less `other` lies from `low` to `high` or, when negated, if it does not.
typedef struct {
    int metric, other;
    int low, high;
    int negated; // no bool, since a clause is sent to other ranks as plain bytes
} Clause;

typedef struct GameCount {
    const char *name, *text; // "close_run", "win_a,defenders_left<=10"
    const Clause *clauses;
    int clause_count;
} GameCount;

// Sets the last metrics of a game that has been played. A count may use those before it.
void counts_apply(const RuleSet *rules, GameResult *game);

static inline int first_count(const RuleSet *rules) {
    return rules->metric_count - rules->count_count;
}

static inline bool is_count(const RuleSet *rules, int metric) {
    return metric >= first_count(rules);
}

// The metric that is the count of this name, or -1.
int count_named(const RuleSet *rules, const char *name);
