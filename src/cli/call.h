// One call of the program: what every command does before and after its own work.
#pragma once

#include "batch/runner.h"
#include "cli/outputs.h"
#include "cli/progress.h"
#include "report/text/page.h"

typedef enum {
    STATUS_DONE,
    STATUS_FAILED,      // while running or writing
    STATUS_WRONG_INPUT, // a wrong command or scenario
    STATUS_NO_ANSWER,   // or a failed --expect
    STATUS_SIGNAL = 128
} Status;

typedef struct {
    const struct Command *command;
    const char *called_as; // the program's name on the command line
    Options options;
    Faults faults;
    Scenarios scenarios;
    Outputs outputs;
    double confidence;
    int threads;
    Runner *runner;
    Journal *journal;
    Progress progress;
    bool wrote_nothing; // so that an earlier file is left as it was
} Call;

// Loads the operands, and lays the options over them.
bool call_load(Call *call);

// Refuses all but exactly this many scenarios: a folder or a result file may hold several.
bool call_expect_scenarios(Call *call, size_t count);

// Tells the user something on standard error that is no fault.
void call_remark(Call *call, const char *format, ...) PRINTF_LIKE(2);

// Refuses contradictions in any scenario.
bool call_check(Call *call);

// Opens the outputs and readies the runner, unless any fault has been found. Any status but
// STATUS_DONE is the command's to return.
Status call_start(Call *call);

// Writes a report that is made all at once to every output, in the style of each.
void call_write(Call *call, void (*write)(Page page, const void *subject), const void *subject);

// Both of those, for a command that plays nothing.
Status call_print(Call *call, void (*write)(Page page, const void *subject), const void *subject);

// Closes the outputs, prints the faults, frees everything and returns the exit status.
int call_end(Call *call, Status status);
