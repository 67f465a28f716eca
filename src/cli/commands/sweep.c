#include "cli/play.h"
#include "cli/vary.h"

static Status sweep(Call *call) {
    return call_load(call) && vary_read(call) ? play_and_report(call, NULL) : STATUS_WRONG_INPUT;
}

const Command sweep_command = {
    .name = "sweep",
    .operands = "SCENARIO...",
    .summary = "play a scenario at many values of its parameters",
    .about = "Plays a scenario at each value of a parameter, or at every combination of several. "
             "Each point gives what `muster run` would with those values set. Without --vary or "
             "--points, it uses the scenario's own \"vary\".",
    EXAMPLES("muster sweep " OTHER_SAMPLE_GAME " --vary " SAMPLE_RANGE, "A bar for each value.",
             "muster sweep mine.json --vary " SAMPLE_RANGE " --vary " SAMPLE_LIST,
             "A shaded grid. Add -o curve.csv for a table to plot.",
             "muster sweep mine.json --points design.csv -o answers.csv",
             "The points in a table whose header names the parameters."),
    .options = PLAYING_OPTIONS | WITH(VARY) | WITH(POINTS),
    .fewest = 1,
    .most = SIZE_MAX,
    .perform = sweep,
};
