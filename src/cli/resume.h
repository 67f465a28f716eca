// Where a call's progress is saved, and whether what is found there may be used.
#pragma once

#include "cli/call.h"

// Sets the call's journal, unless its progress cannot be saved. Faults if --resume finds progress
// that belongs to something else.
bool resume_open(Call *call);

// Removes the saved progress if the task is `done`, or else says how to go on from it.
void resume_close(Call *call, bool done);
