// Reads a formula such as "max(1, zulus/25)".
#pragma once

#include "rules/settings.h"

// The text is tidied. The formula lasts as long as that and `memory`.
bool formula_read(Arena *memory, const Settings *settings, const char *text, Formula *formula,
                  Place place, Faults *faults);
