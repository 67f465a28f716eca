#include "cli/lifecycle.h"
#include "report/reference/reference.h"

static void write(Page page, const void *scenario) {
    write_template(page.text, scenario);
}

static Status new_scenario(Call *call) {
    if (!call_load(call) || !call_expect_scenarios(call, 1) || !call_check(call))
        return STATUS_WRONG_INPUT;
    return call_print(call, write, call->scenarios.items);
}

const Command new_command = {
    .name = "new",
    .operands = "SCENARIO",
    .summary = "write a commented scenario to edit",
    .about = "Prints a scenario with every parameter spelt out and explained, starting from a rule "
             "set or from any other scenario. Send it to a file, and edit that.",
    EXAMPLES("muster new " SAMPLE_GAME " > mine.json", "A file of your own to edit.",
             "muster new " SAMPLE_GAME " --set " SAMPLE_CHANGE " > mine.json",
             "The same, with a change already made."),
    .options = WITH(SET) | WITH(GAMES) | WITH(PRECISION) | WITH(SEED) | WITH(QUIET),
    .fewest = 1,
    .most = 1,
    .perform = new_scenario,
};
