// The commands. Each has a file of its own.
#pragma once

#include "cli/call.h"
#include "games/samples.h"

typedef struct Command {
    const char *name;
    const char *operands; // for the usage line
    const char *summary;  // one line
    const char *about;
    const char *const *examples; // pairs of a command and what it does; ends with NULL
    OptionSet options;
    const char *output_help;    // if -o is not the usual one
    size_t fewest, most;        // operands
    bool reads_results;         // they are files of results, not scenarios
    const char *const *choices; // or one of these
    Status (*perform)(Call *call);
} Command;

#define EXAMPLES(...) .examples = ((const char *const[]){__VA_ARGS__, NULL})
#define WRITING_OPTIONS (WITH(FORMAT) | WITH(OUTPUT) | WITH(CSV) | WITH(QUIET))
#define PLAYING_OPTIONS                                                                            \
    (WRITING_OPTIONS | WITH(SET) | WITH(GAMES) | WITH(PRECISION) | WITH(SEED) | WITH(CONFIDENCE) | \
     WITH(THREADS) | WITH(TABLE) | WITH(EXPECT) | WITH(RESUME))

extern const Command run_command, sweep_command, tune_command, compare_command, audit_command,
    replay_command, list_command, describe_command, new_command, check_command, plot_command,
    report_command, schema_command, completion_command, manual_command;

// In the order of the help; ends with NULL.
extern const Command *const commands[];

ShortText option_usage(const OptionInfo *info); // "-o, --output FILE"
void write_overview_help(Text *text);
void write_command_help(Text *text, const Command *command);

// The whole program. Returns its exit status.
int muster_main(int count, char **words);
