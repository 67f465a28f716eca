#include "cli/expect.h"
#include "cli/play.h"
#include "cli/vary.h"
#include "report/answers.h"
#include "scenario/counts.h"
#include "scenario/load.h"
#include "scenario/set.h"

static Writer *const writers[] = {write_comparison_text, write_comparison_csv,
                                  write_comparison_json};

// Leaves the call with exactly two scenarios, which share the first one's dice.
static bool make_pair(Call *call) {
    Scenarios *scenarios = &call->scenarios;
    const Arguments *changes = &call->options.given[OPTION_WITH];
    if (scenarios->count == 1 && changes->count == 0)
        return fault(&call->faults, NOWHERE,
                     "compare needs a second scenario, or --with and a change, as in `%s`.",
                     call->command->examples[0]);
    if (scenarios->count == 1)
        scenarios_add(scenarios, scenario_copy(scenarios->items));
    if (!call_expect_scenarios(call, 2))
        return false;
    Scenario *first = &scenarios->items[0], *second = &scenarios->items[1];
    for (size_t i = 0; i < changes->count; i++)
        scenario_set(&scenarios->memory, second, changes->items[i].text, changes->items[i].place,
                     &call->faults);
    scenario_borrow_counts(&scenarios->memory, second, first->settings.rules);
    scenario_borrow_counts(&scenarios->memory, first, second->settings.rules);
    if (second->seed != first->seed || second->effort.games != first->effort.games ||
        second->effort.precision != first->effort.precision)
        call_remark(call, "both are played with the seed and the games of %s.", first->name);
    second->seed = first->seed;
    second->seed_is_random = first->seed_is_random;
    second->effort = first->effort;
    return call->faults.count == 0;
}

static Status compare_scenarios(Call *call) {
    const Options *options = &call->options;
    bool only_rules_differ = options->operands.count == 1 && option_given(options, OPTION_RULES) &&
                             !option_given(options, OPTION_WITH);
    if (only_rules_differ &&
        !scenarios_load(&call->scenarios, options->operands.items->text, &call->faults))
        return STATUS_WRONG_INPUT;
    if (!call_load(call))
        return STATUS_WRONG_INPUT;
    vary_drop(call);
    if (!make_pair(call) || !call_check(call) || !expectations_read(call))
        return STATUS_WRONG_INPUT;
    Status status = call_start(call);
    if (status != STATUS_DONE)
        return status;

    const Scenario *pair = call->scenarios.items;
    Comparison comparison = compare(call->runner, &pair[0], &pair[1], call->confidence);
    const Result *results[] = {&comparison.results[0], &comparison.results[1]};
    report_analysis(call, writers, &comparison, results, 2);
    for (int i = 0; i < 2; i++)
        if (!expectations_met(call, results[i]))
            status = STATUS_NO_ANSWER;
    comparison_free(&comparison);
    return status;
}

const Command compare_command = {
    .name = "compare",
    .operands = "SCENARIO [SECOND]",
    .summary = "measure what a change does to the odds",
    .about = "Plays two variants on the same dice, and reports the second less the first. Sharing "
             "the dice shows a small difference in fewer games. Here --precision applies to the "
             "difference, --set changes both variants, and --with only the second. Given one "
             "scenario and --rules alone, it plays that without and with them.",
    EXAMPLES("muster compare " SAMPLE_GAME " --with " SAMPLE_CHANGE, "What one change does.",
             "muster compare " SAMPLE_GAME " mine.lua", "What your house rule does.",
             "muster compare mine.json yours.json --precision 0.2%",
             "Two scenarios, with their difference known within 0.2 points."),
    .options = PLAYING_OPTIONS | WITH(WITH) | WITH(DETAILS),
    .fewest = 1,
    .most = 2,
    .perform = compare_scenarios,
};
