// One call of the program: its command, its options, and the scenarios that they name.
#pragma once

#include "batch/runner.h"
#include "cli/command.h"
#include "cli/outputs.h"
#include "cli/progress.h"

struct Call {
    const Command *command;
    const char *called_as; // the program's name on the command line
    Options options;
    Faults faults;
    Scenarios scenarios;
    Question question;
    Outputs outputs;
    CsvTable usual_table;
    double confidence;
    int threads;
    Runner *runner;
    Journal *journal;
    uint64_t
        games_key; // a hash of all that decides the games, with any random seed as it was drawn
    bool warned_unsaved;
    Progress progress;
    bool played_out;    // the results are whole, even if a stop came at the very end
    bool wrote_nothing; // so that an earlier file is left as it was
};

// Loads the operands, and lays the options over them.
bool call_load(Call *call);

// Refuses all but exactly this many scenarios: a folder or a result file may hold several.
bool call_expect_scenarios(Call *call, size_t count);

// Tells the user something on standard error that is no fault.
void call_remark(Call *call, const char *format, ...) PRINTF_LIKE(2);

// Refuses contradictions in any scenario.
bool call_check(Call *call);
