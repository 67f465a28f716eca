#include "cli/python.h"

static Status plot(Call *call) {
    return run_figures(call, "python3-matplotlib");
}

const Command plot_command = {
    .name = "plot",
    .operands = "FILE",
    .summary = "draw a picture of a result",
    .about = "Takes any CSV or JSON result that muster wrote, and draws the picture that suits it. "
             "It needs Python with matplotlib.",
    EXAMPLES("muster plot curve.csv -o curve.png",
             "A sweep's curve, with its interval and the even line.",
             "muster plot curve.csv --y casualties_a -o losses.svg", "Another outcome or metric."),
    .options = WITH(Y) | WITH(OUTPUT) | WITH(QUIET),
    .output_help = "the picture to write, as .png, .svg or .pdf; may repeat",
    .reads_results = true,
    .fewest = 1,
    .most = 1,
    .perform = plot,
};
