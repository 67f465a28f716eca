// Reads a rules file, and makes it ready to run.
#pragma once

#include "lua/script/index.h"

// The script lasts as long as `memory`. Returns NULL after a fault.
const Script *script_read(Arena *memory, const Source *original, Faults *faults);
