// The one place outside its own folder that knows a rule set's name.
#include "games/list.h"

#include "base/names.h"

extern const RuleSet heliograph_rules, drift_1970_rules, simon_1985_rules, macduff_junior_rules,
    rorkes_drift_2002_rules;

const RuleSet *const rule_sets[] = {&heliograph_rules,        &drift_1970_rules,
                                    &simon_1985_rules,        &macduff_junior_rules,
                                    &rorkes_drift_2002_rules, NULL};

const char *const rules_file_games[] = {"dice-battle", NULL};

_Static_assert(COUNT_OF(rule_sets) + COUNT_OF(rules_file_games) <= MOST_RULE_SETS,
               "too many games");

const RuleSet *find_rule_set(const char *name) {
    for (const RuleSet *const *rules = rule_sets; *rules; rules++)
        if (same_name((*rules)->name, name))
            return *rules;
    return NULL;
}
