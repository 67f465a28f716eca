// The text of a rules file, and what can be learnt from it without running it.
#pragma once

#include "base/faults.h"
#include "base/memory.h"
#include "lua/script/tokens.h"

// What Lua's messages call the file, as in "rules:12: ...". A game must not depend on its name.
#define CHUNK_NAME "rules"

// The ways in which a file uses a name.
enum {
    READS_GLOBAL = 1,
    READS_LOCAL = 2,
    READS_FIELD = 4, // as .name or ["name"]
    SETS_GLOBAL = 8,
    SETS_LOCAL = 16,
    SETS_FIELD = 32,
    DECLARES_LOCAL = 64,
    NAMES_FUNCTION = 128, // after the word `function`
    NAMES_ENTRY = 256,    // as in { name = 1 }
    QUOTES = 512,         // as a text, other than for a field

    OPTIONAL = 1024, // see globals.h
    READS = READS_GLOBAL | READS_LOCAL | READS_FIELD
};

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
    bool sets_unnamed_fields; // as in t[key] = 1
    const char *code;         // what is really run: see steps.h
} Script;

// Lists the names and the plain texts among the tokens, as yet without their uses.
NameUse *gather_names(Arena *memory, Script *script, Token *tokens);

unsigned script_uses(const Script *script, const char *name); // 0 if it does not

// Whether the file can reach a global without naming it.
bool script_holds_globals(const Script *script);

// The first token that is on or after that line, or else the last.
const Token *script_line(const Script *script, int line);

// The nearest token to that line which uses the name in one of those ways, or NULL. Any before the
// line's end comes ahead of any after it.
const Token *script_find(const Script *script, const char *name, unsigned uses, int line);

static inline const char *name_of(const Script *script, const Token *token) {
    return script->names[token->name].name;
}

static inline size_t spot_of(const Script *script, const Token *token) {
    return (size_t)(token->text - script->source->text);
}

// The offset of `word` on that line, bare or in quotes, or else of its first word. `word` may be
// NULL.
size_t script_spot(const Script *script, int line, const char *word);
