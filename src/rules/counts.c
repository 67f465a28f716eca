#include "rules/counts.h"

#include "base/names.h"

static bool clause_holds(const Clause *clause, const GameResult *game) {
    int64_t value =
        clause->metric == THE_OUTCOME ? (int64_t)game->outcome : game->metrics[clause->metric];
    if (clause->other != NO_METRIC)
        value -= game->metrics[clause->other];
    return ((value >= clause->low) & (value <= clause->high)) != clause->negated;
}

void counts_apply(const RuleSet *rules, GameResult *game) {
    int32_t *metric = game->metrics + first_count(rules);
    FOR_EACH (count, rules->counts, rules->count_count) {
        bool met = true;
        FOR_EACH (clause, count->clauses, count->clause_count)
            met &= clause_holds(clause, game);
        *metric++ = met;
    }
}

int count_named(const RuleSet *rules, const char *name) {
    for (int i = 0; i < rules->count_count; i++)
        if (same_name(rules->counts[i].name, name))
            return first_count(rules) + i;
    return -1;
}
