#include "cli/command.h"
#include "report/catalogue.h"
#include "scenario/builtin.h"

#include <string.h>

static void write(Page page, const void *scenarios) {
    write_list(page, scenarios);
}

static Status list(Call *call) {
    for (const Builtin *builtin = builtins; builtin->name; builtin++)
        scenarios_load_text(&call->scenarios, builtin->name, builtin->text, strlen(builtin->text),
                            &call->faults);
    Status status = call_start(call);
    if (status == STATUS_DONE)
        call_write(call, write, &call->scenarios);
    return status;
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
