// To Lua any misspelt name is a new global variable. This tells such slips from what is meant.
#pragma once

#include "lua/script/index.h"

// Finds a slip such as `redcots = redcoats - 1`. Returns false after a fault.
bool check_unread_globals(const Script *script, Faults *faults);

// Marks as OPTIONAL each global that is only a switch left unset, as in `if VERBOSE then`.
void note_optional_globals(const Script *script, NameUse *names);
