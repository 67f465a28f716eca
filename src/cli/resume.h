// Where a call's progress is saved, and whether what is found there may be used.
#pragma once

#include "cli/call.h"

// Sets the call's journal. Progress that belongs to something else is set aside, or with --resume
// is a fault.
bool resume_open(Call *call);

// Says once, as soon as it is so, that progress cannot be saved.
void resume_warn_if_unsaved(Call *call);

// Removes the saved progress if the task is `done`, or else says how to go on from it.
void resume_close(Call *call, bool done);
