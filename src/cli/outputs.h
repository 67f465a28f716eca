// Where a command's results go: standard output, and each -o file.
#pragma once

#include "cli/options.h"
#include "report/output.h"
#include "scenario/scenario.h"

typedef struct {
    Output *items; // standard output comes first
    size_t count;
} Outputs;

Outputs outputs_of_stdout(void);

// Works out each output's style, and refuses one that would overwrite an input or another output.
Outputs outputs_plan(const Options *options, const Question *question, CsvTable usual_table,
                     Faults *faults);

// Tries every file, so that no games are played for nothing.
bool outputs_open(Outputs *outputs, Faults *faults);

// Whether anything is still being written to.
bool outputs_alive(const Outputs *outputs);

// Whether a write has failed, so that play should stop.
bool outputs_failed(Outputs *outputs);

// Puts the files in their places if `keep` is set, and reports each failure. A pipe that its
// reader closed, or left stalled after an interrupt, is no failure. If play was `cut_short`,
// earlier files are kept beside the new ones.
bool outputs_close(Outputs *outputs, bool keep, bool cut_short, Faults *faults);
