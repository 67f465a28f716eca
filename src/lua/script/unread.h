// Finds a slip such as `redcots = redcoats - 1`, which Lua would take for a new variable.
#pragma once

#include "lua/script/index.h"

bool check_unread_globals(const Script *script, Faults *faults); // false after a fault
