#include "cli/play.h"

static Status run(Call *call) {
    return call_load(call) ? play_and_report(call, NULL) : STATUS_WRONG_INPUT;
}

const Command run_command = {
    .name = "run",
    .operands = "SCENARIO...",
    .summary = "play scenarios, and report the odds and the casualties",
    .about = "Plays each scenario many times, and reports who wins and at what cost. A scenario is "
             "a file, a folder of files, a built-in name (see `muster list`), a result file, or - "
             "for standard input.",
    EXAMPLES("muster run " SAMPLE_GAME, "The odds, with the rules as they stand.",
             "muster run " SAMPLE_GAME " --set " SAMPLE_CHANGE " --precision 0.1%",
             "Change a number, and play until the odds are known within 0.1 points.",
             "muster run scenarios/ -o summary.csv", "Play a whole folder, and keep a table.",
             "muster run mine.json -o histogram:losses.csv --csv excel",
             "The spread of every metric, ready for a spreadsheet.",
             "muster run mine.json --expect 'win_a=45%..55%'",
             "Exit with status 3 unless the game is about even."),
    .options = PLAYING_OPTIONS | WITH(DETAILS),
    .fewest = 1,
    .most = SIZE_MAX,
    .perform = run,
};
