// Puts Lua's objection to a file's text into words for someone who has never programmed.
#pragma once

#include "lua/script/script.h"

// The script has only its source and its tokens.
void explain_syntax(const Script *script, const char *objection, Faults *faults);
