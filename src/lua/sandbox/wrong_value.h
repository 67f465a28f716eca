// The message for a value that is missing or of the wrong type, and what other messages share with
// it.
#pragma once

#include "lua/sandbox/operands.h"

enum { MOST_PARTS = 4 };

typedef struct {
    lua_State *L;
    const Script *script;
    int line;
    ShortText parts[MOST_PARTS]; // of Lua's words
} Error;

// Begins or continues the message, which is in the sandbox's scratch.
#define SAY(error, ...) text_addf(&sandbox_of((error)->L)->scratch, __VA_ARGS__)

const char *type_words(int type);
const Token *on_line(const Error *error, const char *const *words); // the first of them, or NULL

// Stops the game with what has been said, marking the token or, for NULL, the line.
_Noreturn void stop_at(const Error *error, const Token *token);

// Says "X is TYPE, CONSEQUENCE. ADVICE", and marks X if it is found.
_Noreturn void stop_for_value(const Error *error, Sought sought, const char *consequence,
                              const Token *otherwise);
