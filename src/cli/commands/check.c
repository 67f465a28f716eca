#include "cli/lifecycle.h"
#include "report/replay.h"
#include "report/text/words.h"

static void write(Page page, const void *subject) {
    const Scenario *scenario = subject;
    size_t points = grid_size(&scenario->vary);
    page_say(page, INK_PLAIN, 2, "%s: OK%s", scenario->name,
             points > 1 ? shortf(", at all %s points of its sweep", with_commas(points).text).text
                        : "");
    say_heading(page, scenario, &scenario->settings, NULL);
}

static Status check(Call *call) {
    if (!call_load(call) || !call_check(call))
        return STATUS_WRONG_INPUT;
    Status status = call_start(call);
    for (size_t i = 0; status == STATUS_DONE && i < call->scenarios.count; i++) {
        const Scenario *scenario = &call->scenarios.items[i];
        if (i > 0)
            sink_write(&call->outputs.items[0].sink, &(Text){.bytes = (char[]){"\n"}, .length = 1});
        call_write(call, write, scenario);
        SCOPED(result_free) Result first = result_new(scenario, 0, call->confidence);
        write_sketch(&call->outputs.items[0], &first.settings);
    }
    return status;
}

const Command check_command = {
    .name = "check",
    .operands = "SCENARIO...",
    .summary = "look for mistakes in scenarios, without playing them",
    .about = "Reads scenarios as `muster run` would, and reports every mistake with its line. For "
             "a sound one it shows what differs from the rule set's defaults, and draws the table "
             "if the game has one.",
    EXAMPLES("muster check mine.json", "Is this file ready to play?", "muster check scenarios/",
             "The same for a whole folder."),
    .options = WITH(SET) | WITH(QUIET),
    .fewest = 1,
    .most = SIZE_MAX,
    .perform = check,
};
