#include "cli/python.h"

#include <string.h>

static Status plot(Call *call) {
    const Arguments *figures = &call->options.given[OPTION_Y];
    FOR_EACH (figure, figures->items, figures->count)
        if (strcmp(figure->text, figures->items[0].text) != 0) {
            fault(&call->faults, figure->place,
                  "a picture shows one figure, so give --y once, and plot again for another.");
            return STATUS_WRONG_INPUT;
        }
    return run_figures(call, "python3-matplotlib");
}

const Command plot_command = {
    .name = "plot",
    .operands = "FILE|SCENARIO",
    .summary = "draw a picture of a result, or of a scenario's table",
    .about = "Takes any CSV or JSON result that muster wrote, and draws the picture that suits it. "
             "For a scenario of MacDuff Junior, it draws the table and the armies as they are set "
             "up. It needs Python with matplotlib.",
    EXAMPLES("muster plot curve.csv -o curve.png",
             "A sweep's curve, with its interval and the even line.",
             "muster plot curve.csv --y casualties_a -o losses.svg",
             "Another outcome, metric or gauge.", "muster plot timeline.json -o course.png",
             "Each side's strength by stage, with the endings beneath.",
             "muster plot macduff-junior-relief -o table.png",
             "The ground, the units, and when the late ones arrive."),
    .options = WITH(Y) | WITH(RULES) | WITH(SET) | WITH(LINK) | WITH(OUTPUT) | WITH(QUIET),
    .output_help = "the picture to write, as .png, .svg or .pdf; may repeat",
    .reads_results = true,
    .draws_tables = true,
    .fewest = 1,
    .most = 1,
    .perform = plot,
};
