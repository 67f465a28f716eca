// How a command declares itself. Each has a file of its own in commands/.
#pragma once

#include "cli/options.h"
#include "games/samples.h"

typedef enum {
    STATUS_DONE,
    STATUS_FAILED,      // while running or writing
    STATUS_WRONG_INPUT, // a wrong command or scenario
    STATUS_NO_ANSWER,   // or a failed --expect
    STATUS_SIGNAL = 128
} Status;

typedef struct Call Call;

typedef struct {
    const char *name;
    const char *operands; // for the usage line
    const char *summary;  // one line
    const char *about;
    const char *const *examples; // pairs of a command and what it does; ends with NULL
    OptionSet options;
    const char *output_help;    // if -o is not the usual one
    size_t fewest, most;        // operands
    bool reads_results;         // they are files of results, not scenarios
    bool draws_tables;          // or else scenarios that have a table
    const char *const *choices; // or one of these
    Status (*perform)(Call *call);
} Command;

#define EXAMPLES(...) .examples = STRINGS(__VA_ARGS__)
#define WRITING_OPTIONS (WITH(FORMAT) | WITH(OUTPUT) | WITH(CSV) | WITH(QUIET))
#define CHANGING_OPTIONS (WITH(RULES) | WITH(SET) | WITH(LINK) | WITH(COUNTED))
#define PLAYING_OPTIONS                                                                            \
    (WRITING_OPTIONS | CHANGING_OPTIONS | WITH(GAMES) | WITH(PRECISION) | WITH(SEED) |             \
     WITH(CONFIDENCE) | WITH(THREADS) | WITH(TABLE) | WITH(EXPECT) | WITH(RESUME))
