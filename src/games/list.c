// The one place outside its own folder that knows a rule set's name.
#include "games/list.h"

#include "base/names.h"

// clang-format off
#define EACH_RULE_SET(X) \
    X(heliograph_rules) \
    X(drift_1970_rules) \
    X(simon_1985_rules) \
    X(macduff_junior_rules) \
    X(rorkes_drift_2002_rules) \
    /* one line for each */
// clang-format on

#define DECLARE(rules) extern const RuleSet rules;
#define POINT_TO(rules) &(rules),

EACH_RULE_SET(DECLARE)

const RuleSet *const rule_sets[] = {EACH_RULE_SET(POINT_TO) NULL};

const RuleSet *find_rule_set(const char *name) {
    for (const RuleSet *const *rules = rule_sets; *rules; rules++)
        if (same_name((*rules)->name, name))
            return *rules;
    return NULL;
}
