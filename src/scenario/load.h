// Finds the files, folders and built-in scenarios that names stand for.
#pragma once

#include "scenario/scenario.h"

// Loads a scenario or a rules file, each such file of a folder, a built-in scenario or, for
// "-", standard input. A result file gives a scenario for each result. Nothing is yet checked
// against the rule set: see scenario_check().
bool scenarios_load(Scenarios *scenarios, const char *argument, Faults *faults);
bool scenarios_load_text(Scenarios *scenarios, const char *name, const char *text, size_t length,
                         Faults *faults);

// Has whatever is loaded from now on played by this rules file.
bool scenarios_use_rules(Scenarios *scenarios, const char *path, Place named_at, Faults *faults);

void scenarios_load_builtins(Scenarios *scenarios, Faults *faults);
