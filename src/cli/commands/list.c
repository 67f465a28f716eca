#include "cli/lifecycle.h"
#include "report/reference/reference.h"
#include "scenario/load.h"

static void write(Page page, const void *scenarios) {
    write_list(page, scenarios);
}

static Status list(Call *call) {
    scenarios_load_builtins(&call->scenarios, &call->faults);
    return call_print(call, write, &call->scenarios);
}

const Command list_command = {
    .name = "list",
    .operands = "",
    .summary = "show the rule sets and the built-in scenarios",
    .about = "Shows each rule set with its source, and the scenarios that are built in. Their "
             "names work from any folder.",
    EXAMPLES("muster list", "What there is to play.", "muster list --format json",
             "The same, for a script."),
    .options = WRITING_OPTIONS,
    .perform = list,
};
