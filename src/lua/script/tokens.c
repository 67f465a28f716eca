#include "lua/script/tokens.h"

#include "base/utf8.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

const char *const lua_keywords[] = {"and",   "break", "do",       "else",  "elseif", "end",
                                    "false", "for",   "function", "goto",  "if",     "in",
                                    "local", "nil",   "not",      "or",    "repeat", "return",
                                    "then",  "true",  "until",    "while", NULL};

bool token_is(const Token *token, const char *word) {
    return *token->text == *word && strncmp(token->text, word, (size_t)token->length) == 0 &&
           !word[token->length];
}

bool token_is_any(const Token *token, const char *const *words) {
    while (*words && !token_is(token, *words))
        words++;
    return *words != NULL;
}

bool ends_value(const Token *token) {
    return token->type == TOKEN_NAME || token->type == TOKEN_NUMBER ||
           token->type == TOKEN_STRING ||
           token_is_any(token, STRINGS(")", "]", "}", "...", "true", "false", "nil"));
}

bool starts_value(const Token *token) {
    return token->type == TOKEN_NAME || token->type == TOKEN_NUMBER ||
           token->type == TOKEN_STRING || token_is_any(token, STRINGS("{", "true", "false", "nil"));
}

bool starts_line(const Token *token) {
    return token[-1].type == TOKEN_END || token[-1].line < token->line;
}

ShortText token_text(const Token *token) {
    enum { LONGEST = 40 };
    int length = least(token->length, LONGEST);
    while (length > 0 && length < token->length && utf8_continues(token->text[length]))
        length--;
    return shortf("%.*s%s", length, token->text, length < token->length ? "..." : "");
}

const char *past_long_string(const char *at) {
    size_t level = *at == '[' ? strspn(at + 1, "=") : 0;
    if (*at != '[' || at[1 + level] != '[')
        return at;
    for (at += level + 2; *at; at++)
        if (*at == ']' && strspn(at + 1, "=") == level && at[1 + level] == ']')
            return at + level + 2;
    return at;
}

const char *past_comment(const char *at) {
    if (at[0] != '-' || at[1] != '-')
        return at;
    const char *end = past_long_string(at + 2);
    return end > at + 2 ? end : at + strcspn(at, "\n");
}

static const char *past_spaces(const char *at) {
    while (isspace((unsigned char)*at))
        at++;
    return at;
}

const char *past_escape(const char *backslash) {
    return backslash[1] == 'z' ? past_spaces(backslash + 2) : backslash + 1 + (backslash[1] != 0);
}

// The closing mark, or the end of a line that has none.
static const char *end_of_string(const char *at) {
    char quote = *at++;
    while (*at && *at != quote && *at != '\n')
        at = *at == '\\' ? past_escape(at) : at + 1;
    return at;
}

bool is_closed_string(const Token *token) {
    return token->type == TOKEN_STRING &&
           (*token->text == '[' || *end_of_string(token->text) == *token->text);
}

static bool is_in_name(char c) {
    return isalnum((unsigned char)c) || c == '_';
}

static const char *past_number(const char *at) {
    const char *digits = at + (*at == '.');
    int exponent = digits[0] == '0' && tolower((unsigned char)digits[1]) == 'x' ? 'p' : 'e';
    while (is_in_name(*at) || *at == '.')
        at += tolower((unsigned char)at[0]) == exponent && (at[1] == '+' || at[1] == '-') ? 2 : 1;
    return at;
}

static const char *past_symbol(const char *at) {
    static const char *const long_ones[] = {
        "...", "..", "==", "~=", "<=", ">=", "<<", ">>", "//", "::"};
    FOR_EACH (symbol, long_ones, COUNT_OF(long_ones))
        if (*at == **symbol && strncmp(at, *symbol, strlen(*symbol)) == 0)
            return at + strlen(*symbol);
    utf8_next(&at);
    return at;
}

Token token_at(const char *at) {
    const char *end = past_long_string(at);
    TokenType type = TOKEN_STRING;
    if (*at == '"' || *at == '\'') {
        end = end_of_string(at);
        end += *end == *at;
    } else if (isdigit((unsigned char)at[*at == '.'])) {
        type = TOKEN_NUMBER;
        end = past_number(at);
    } else if (is_in_name(*at)) {
        type = TOKEN_NAME;
        while (is_in_name(*end))
            end++;
    } else if (end == at) {
        type = *at ? TOKEN_SYMBOL : TOKEN_END;
        end = *at ? past_symbol(at) : at;
    }
    Token token = {.type = type, .text = at, .length = (int)(end - at)};
    if (type == TOKEN_NAME && token_is_any(&token, lua_keywords))
        token.type = TOKEN_KEYWORD;
    return token;
}

Token *cut_into_tokens(Arena *memory, const char *text, int *count) {
    enum { MARGIN = 2 };
    Token *tokens = NULL, token = {.type = TOKEN_END, .text = text, .line = 1};
    *count = 0;
    for (int i = 0; i <= MARGIN; i++)
        APPEND(tokens, *count, token);
    do {
        const char *at = past_spaces(token.text + token.length);
        while (past_comment(at) > at)
            at = past_spaces(past_comment(at));
        int line = token.line;
        for (const char *passed = token.text; passed < at; passed++)
            line += *passed == '\n';
        token = token_at(at);
        token.line = line;
        APPEND(tokens, *count, token);
    } while (token.type != TOKEN_END);
    for (int i = 0; i < MARGIN; i++)
        APPEND(tokens, *count, token);
    *count -= 2 * MARGIN;
    arena_adopt(memory, tokens, free);
    return tokens + MARGIN;
}
