#include "cli/python.h"

static Status report(Call *call) {
    const Arguments *pages = &call->options.given[OPTION_OUTPUT];
    if (pages->count <= 1)
        return run_figures(call, "python3-matplotlib python3-jinja2");
    fault(&call->faults, pages->items[1].place, "report writes one page, so give -o once.");
    return STATUS_WRONG_INPUT;
}

const Command report_command = {
    .name = "report",
    .operands = "FILE...",
    .summary = "make a web page of results, to share or print",
    .about = "Makes one page that works offline, on a phone and on paper: the verdict, the "
             "pictures, the tables, what was assumed, and the command that plays it again. A "
             "timeline has the umpire's table, on one sheet. JSON "
             "results give the fullest page. It needs Python with matplotlib and Jinja2.",
    EXAMPLES("muster report odds.json curve.json -o report.html", "One page for the club."),
    .options = WITH(OUTPUT) | WITH(QUIET),
    .output_help = "the page to write, as .html",
    .reads_results = true,
    .fewest = 1,
    .most = SIZE_MAX,
    .perform = report,
};
