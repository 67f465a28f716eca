#include "cli/lifecycle.h"
#include "report/reference/reference.h"

static void write(Page page, const void *subject) {
    const Call *call = subject;
    if (page.style.format == FORMAT_TEXT && option_given(&call->options, OPTION_MARKDOWN))
        write_description_markdown(page.text, call->scenarios.items);
    else
        write_description(page, call->scenarios.items);
}

static Status describe(Call *call) {
    if (!call_load(call) || !call_expect_scenarios(call, 1))
        return STATUS_WRONG_INPUT;
    return call_print(call, write, call);
}

const Command describe_command = {
    .name = "describe",
    .operands = "SCENARIO",
    .summary = "show a rule set's parameters and metrics",
    .about =
        "Shows every parameter with its value, its range and its kind: printed in the source, "
        "a ruling on unclear words, supplied where there are none, or a player's tactic. Then "
        "shows what is measured in each game, and the gauges that it reports after each stage.",
    EXAMPLES("muster describe " OTHER_SAMPLE_GAME, "A rule set, with its defaults.",
             "muster describe mine.json", "The values in force in your own scenario."),
    .options = WRITING_OPTIONS | CHANGING_OPTIONS | WITH(MARKDOWN),
    .fewest = 1,
    .most = 1,
    .perform = describe,
};
