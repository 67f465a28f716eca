// The text of a rules file, and what can be learnt from it without running it.
#pragma once

#include "base/faults.h"
#include "base/memory.h"
#include "lua/script/tokens.h"

// What Lua's messages call the file, as in "rules:12: ...". A game must not depend on its name.
#define CHUNK_NAME "rules"

// The ways in which a file uses a name.
enum { READS_GLOBAL = 1, SETS_GLOBAL = 2, READS_FIELD = 4, SETS_FIELD = 8, DECLARES_LOCAL = 16 };

typedef struct {
    const char *name;
    unsigned uses;
} NameUse;

typedef struct {
    const Source *source; // tidied, if Lua could not read it as it came
    const Token *tokens;  // the first and the last are TOKEN_END
    int token_count;
    const NameUse *names; // in order
    int name_count;
    const char *code; // what is really run: see steps.h
} Script;

// The script lasts as long as `memory`. Returns NULL after a fault.
const Script *script_read(Arena *memory, const Source *source, Faults *faults);

unsigned script_uses(const Script *script, const char *name); // 0 if it does not

// The offset of the token `word` on that line, or else of the line's first word. `word` may be
// NULL.
size_t script_spot(const Script *script, int line, const char *word);
