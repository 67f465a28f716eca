// The path of a parameter, as a user types it.
#pragma once

#include "base/faults.h"
#include "rules/settings.h"

// Finds the slot that a path names, or says what is wrong with the path and what was likely meant.
bool path_read(const Settings *settings, const char *path, Slot *slot, Place place, Faults *faults);
