#include "cli/lifecycle.h"
#include "report/reference/reference.h"
#include "scenario/load.h"

static void write(Page page, const void *scenarios) {
    write_schema(page.text, scenarios);
}

static Status schema(Call *call) {
    if (!call_load(call))
        return STATUS_WRONG_INPUT;
    scenarios_load_builtins(&call->scenarios, &call->faults);
    return call_print(call, write, &call->scenarios);
}

const Command schema_command = {
    .name = "schema",
    .operands = "[FILE.lua...]",
    .summary = "write a JSON Schema, so that an editor can check scenarios",
    .about = "Prints a JSON Schema of every rule set's parameters. Name it in a scenario's "
             "\"$schema\", and an editor such as VS Code completes and checks as you type. It also "
             "covers any rules files that you name.",
    EXAMPLES("muster schema > muster.schema.json",
             "Then put \"$schema\": \"muster.schema.json\" in your scenario.",
             "muster schema mine.lua > muster.schema.json", "The same, with your own game too."),
    .most = SIZE_MAX,
    .perform = schema,
};
