// Lua text cut into words and symbols, exactly as Lua cuts it. Text that Lua would refuse is cut as
// well as may be.
#pragma once

#include "base/common.h"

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
} Token;

extern const char *const lua_keywords[]; // ends with NULL

// The tokens, with a TOKEN_END before the first and after the last. The caller frees the array.
Token *cut_into_tokens(const char *text, int *count);

bool token_is(const Token *token, const char *word);
bool token_is_any(const Token *token, const char *const *words);

// The end of the comment or long string that starts here, or `at` if none does.
const char *past_comment(const char *at);
const char *past_long_string(const char *at);
