#include "base/embedded.h"
#include "scenario/check.h"
#include "scenario/load.h"
#include "scenario/scenario.h"
#include "support/random_settings.h"
#include "support/testing.h"

#include <string.h>

static const Scenarios *built_in_scenarios(void) {
    static Scenarios scenarios;
    if (scenarios.count > 0)
        return &scenarios;
    Faults faults = {0};
    for (const Embedded *builtin = embedded_scenarios; builtin->name; builtin++)
        scenarios_load_text(&scenarios, builtin->name, builtin->text, strlen(builtin->text),
                            &faults);
    for (size_t i = 0; i < scenarios.count; i++)
        scenario_check(&scenarios.items[i], &faults);
    require(faults.count == 0, "%s", text_string(&faults.text));
    return &scenarios;
}

// The settings of the rule set's built-in scenario of this number, counting from 1, or NULL.
static const Settings *built_in(const RuleSet *rules, int number) {
    const Scenarios *scenarios = built_in_scenarios();
    for (size_t i = 0; i < scenarios->count; i++)
        if (scenarios->items[i].settings.rules == rules && --number == 0)
            return &scenarios->items[i].settings;
    return NULL;
}

int starting_point_count(const RuleSet *rules) {
    int count = 1;
    while (built_in(rules, count))
        count++;
    return count;
}

Settings starting_point(const RuleSet *rules, int index) {
    return index == 0 ? settings_new(rules) : settings_copy(built_in(rules, index));
}
