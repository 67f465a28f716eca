// What every command does before and after its own work: opening and closing its outputs, its
// runner and its saved progress.
#pragma once

#include "cli/call.h"
#include "report/text/page.h"

// Opens the outputs and readies the runner, unless any fault has been found. Any status but
// STATUS_DONE is the command's to return.
Status call_start(Call *call);

// Writes a report that is made all at once to every output, in the style of each.
void call_write(Call *call, Writer *write, const void *subject);

// Both of those, for a command that plays nothing.
Status call_print(Call *call, Writer *write, const void *subject);

// Closes the outputs, prints the faults, frees everything and ends the program.
_Noreturn void call_exit(Call *call, Status status);
