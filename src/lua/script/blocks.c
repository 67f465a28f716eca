#include "lua/script/blocks.h"

enum { TAB_WIDTH = 4, DEEPEST = 256 }; // Lua allows 200 levels

typedef struct {
    const Token *opener, *header, *else_if;
    int indent;
} Open;

int indent_of(const Script *script, const Token *token) {
    const char *at = token->text;
    while (at > script->source->text && at[-1] != '\n')
        at--;
    int indent = 0;
    for (; *at == ' ' || *at == '\t'; at++)
        indent += *at == ' ' ? 1 : TAB_WIDTH - indent % TAB_WIDTH;
    return indent;
}

const char *closer_of(const Token *opener) {
    return token_is(opener, "(")        ? ")"
           : token_is(opener, "[")      ? "]"
           : token_is(opener, "{")      ? "}"
           : token_is(opener, "repeat") ? "until"
                                        : "end";
}

static bool is_closer(const Token *token) {
    return token_is_any(token, STRINGS("end", "until", ")", "]", "}"));
}

static bool continues_block(const Token *token) {
    return is_closer(token) || token_is_any(token, STRINGS("else", "elseif", "then", "do"));
}

// Notes a word that goes on with a block, or ends it, and is out of line with its start.
static void check_alignment(Nesting *nesting, const Open *open, const Token *token, int indent) {
    bool is_block = open->opener->type == TOKEN_KEYWORD;
    const Token **cut_short = is_block ? &nesting->block_cut_short : &nesting->bracket_cut_short;
    if (starts_line(token) && indent < open->indent && !*cut_short) {
        *cut_short = open->opener;
        nesting->else_if = is_block ? open->else_if : nesting->else_if;
    }
    if (token_is(token, "end") && (starts_line(token) || token_is(token - 1, "end")) &&
        indent > open->indent && !nesting->early_end) {
        nesting->early_end = token;
        nesting->early_ended = open->opener;
    }
    if (token_is(token, "}") && starts_line(open->opener + 1) && indent > open->indent &&
        !nesting->early_brace) {
        nesting->early_brace = token;
        nesting->early_braced = open->opener;
    }
}

// Returns the innermost that is open after the token.
static Open *pass(Open *open, const Token *token, int indent) {
    if (token_is_any(token, STRINGS("then", "do")) && open->header) {
        open->header = NULL;
    } else if (token_is(token, "elseif")) {
        open->header = token;
    } else if (token_is(token, "else") && token_is(token + 1, "if") && !starts_line(token + 1)) {
        open->else_if = token;
    } else if (token_is_any(token, STRINGS("if", "while", "for"))) {
        *++open = (Open){token, token, NULL, indent};
    } else if (token_is_any(token, STRINGS("function", "do", "repeat", "(", "[", "{"))) {
        *++open = (Open){token, NULL, NULL, indent};
    } else if (is_closer(token) && open->opener) {
        open--;
    }
    return open;
}

Nesting nesting_at(const Script *script, const Token *token) {
    Nesting nesting = {0};
    Open stack[DEEPEST + 1] = {0}, *open = stack;
    int indent = 0;
    for (const Token *at = script->tokens + 1; at <= token && open < stack + DEEPEST; at++) {
        indent = starts_line(at) ? indent_of(script, at) : indent;
        if (open->opener && continues_block(at) && (open->header || !token_is(at, "do")))
            check_alignment(&nesting, open, at, indent);
        open = at < token ? pass(open, at, indent) : open;
    }
    nesting.innermost = open->opener;
    nesting.else_if = nesting.block_cut_short ? nesting.else_if : open->else_if;
    const Open *block = open;
    while (block->opener && block->opener->type == TOKEN_SYMBOL)
        block--;
    nesting.header = block->header;
    while (open->opener && open->opener->type != TOKEN_SYMBOL)
        open--;
    nesting.bracket = open->opener;
    return nesting;
}

const Token *first_outside(const Script *script, const Token *opener, const Token *last) {
    int indent = indent_of(script, opener);
    for (const Token *token = opener + 1; token <= last && token->type != TOKEN_END; token++)
        if (starts_line(token) && indent_of(script, token) + continues_block(token) <= indent)
            return token;
    return NULL;
}

int unclosed_count(const Script *script, const Token *bracket) {
    const char *closer = closer_of(bracket);
    int count = 0;
    FOR_EACH (token, script->tokens, script->token_count)
        if (token->type == TOKEN_SYMBOL)
            count += (*token->text == *bracket->text) - (*token->text == *closer);
    return count;
}
