// Puts Lua's objection to a file's text into words for someone who has never programmed.
#pragma once

#include "lua/script/index.h"

typedef struct {
    ShortText words;   // empty if there is none
    size_t bytes_read; // by then, or 0 if the text that Lua read was not the file's own
} Objection;

// The script need have only its source and its tokens. Returns false.
bool explain_syntax(const Script *script, const Objection *objection, Faults *faults);
