#include "cli/expect.h"
#include "cli/play.h"
#include "cli/vary.h"
#include "report/answers.h"

#include <string.h>

#define ASSUMED (1U << KIND_RULING | 1U << KIND_SUPPLIED | 1U << KIND_TACTIC)

static Writer *const writers[] = {write_audit_text, write_audit_csv, write_audit_json};

// Naming `printed` adds it. Naming any other kind keeps to those named.
static unsigned read_kinds(Call *call) {
    const Arguments *given = &call->options.given[OPTION_KIND];
    unsigned kinds = 0;
    FOR_EACH (one, given->items, given->count) {
        SCOPED(free_pointer) char *list = duplicate_text(one->text);
        for (char *rest = list; rest;) {
            int kind = read_choice(strsep(&rest, ","), option_infos[OPTION_KIND].choices,
                                   one->place, &call->faults);
            kinds |= kind >= 0 ? 1U << kind : 0;
        }
    }
    return kinds & ASSUMED ? kinds : kinds | ASSUMED;
}

static Status audit_scenario(Call *call) {
    if (!call_load(call) || !call_expect_scenarios(call, 1))
        return STATUS_WRONG_INPUT;
    vary_drop(call);
    unsigned kinds = read_kinds(call);
    const Scenario *scenario = call->scenarios.items;
    if (call_check(call) && audit_is_too_large(&scenario->settings, kinds))
        fault(&call->faults, NOWHERE,
              "%s has too many changes to try: the limit is %s. Name one kind with --kind, or "
              "give kind = \"printed\" to the parameters that are not in doubt.",
              scenario->name, with_commas(MOST_CHANGES).text);
    expectations_read(call);
    Status status = call_start(call);
    if (status != STATUS_DONE)
        return status;

    Audit findings;
    audit(call->runner, scenario, kinds, call->confidence, &findings);
    const Result *results[3] = {&findings.base};
    size_t count = 1;
    for (; findings.has_readings && count < 3; count++)
        results[count] = &findings.readings.results[count - 1];
    report_analysis(call, writers, &findings, results, count);
    bool as_expected = expectations_met(call, &findings.base);
    audit_free(&findings);
    return as_expected ? STATUS_DONE : STATUS_NO_ANSWER;
}

const Command audit_command = {
    .name = "audit",
    .operands = "SCENARIO",
    .summary = "show which rulings and guesses move the odds",
    .about = "Changes one thing at a time, on the same dice: each other reading of each ruling, "
             "each other tactic, and a plausible low and high for each number that had to be "
             "supplied. Then finds the worst and the best odds over all the rulings together. Each "
             "change stops as soon as it is clear, unless --games or --precision is given.",
    EXAMPLES("muster audit " SAMPLE_GAME, "How far the odds depend on what was assumed.",
             "muster audit mine.json --kind ruling", "Only the readings of the source.",
             "muster audit mine.json --kind printed",
             "Also a step up and down for each printed number."),
    .options = PLAYING_OPTIONS | WITH(KIND) | WITH(DETAILS),
    .fewest = 1,
    .most = 1,
    .perform = audit_scenario,
};
