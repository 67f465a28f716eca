// Lua text cut into words and symbols, exactly as Lua cuts it. Its lines must end with LF alone.
// Text that Lua would refuse is cut as well as may be.
#pragma once

#include "base/memory.h"
#include "base/text.h"

typedef enum {
    TOKEN_END,
    TOKEN_NAME,
    TOKEN_KEYWORD,
    TOKEN_NUMBER,
    TOKEN_STRING,
    TOKEN_SYMBOL
} TokenType;

typedef struct {
    TokenType type;
    const char *text; // within the whole
    int length, line;
    int name;     // its place among the script's names, if it has a use
    unsigned use; // see script.h
} Token;

extern const char *const lua_keywords[]; // ends with NULL

// The tokens, with a TOKEN_END before the first and after the last. Two more lie beyond each of
// those, uncounted, so that any token's neighbours may be looked at.
Token *cut_into_tokens(Arena *memory, const char *text, int *count);

Token token_at(const char *at); // which is not a space or a comment

bool token_is(const Token *token, const char *word);
bool token_is_any(const Token *token, const char *const *words);
bool is_closed_string(const Token *token);
bool ends_value(const Token *token);
bool starts_value(const Token *token);
bool starts_line(const Token *token);     // not for the first TOKEN_END
ShortText token_text(const Token *token); // cut short if it runs on

// The end of the comment or long string that starts here, or `at` if none does.
const char *past_comment(const char *at);
const char *past_long_string(const char *at);

const char *past_escape(const char *backslash); // far enough to find the end of its string
