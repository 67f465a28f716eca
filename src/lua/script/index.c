#include "lua/script/index.h"

#include <stdlib.h>
#include <string.h>

static bool is_plain_string(const Token *token) {
    return token->type == TOKEN_STRING && *token->text != '[' &&
           !memchr(token->text, '\\', (size_t)token->length);
}

static int by_spelling(const void *a, const void *b) {
    const Token *x = *(Token *const *)a, *y = *(Token *const *)b;
    int x_mark = x->type == TOKEN_STRING, y_mark = y->type == TOKEN_STRING;
    int x_length = x->length - 2 * x_mark, y_length = y->length - 2 * y_mark;
    int order = memcmp(x->text + x_mark, y->text + y_mark, (size_t)least(x_length, y_length));
    return order ? order : x_length - y_length;
}

NameUse *gather_names(Arena *memory, Script *script, Token *tokens) {
    SCOPED(free_pointer) Token **words = allocate((size_t)script->token_count, sizeof(Token *));
    size_t count = 0;
    FOR_EACH (token, tokens, script->token_count)
        if (token->type == TOKEN_NAME || is_plain_string(token))
            words[count++] = token;
    qsort(words, count, sizeof(Token *), by_spelling);
    NameUse *names = arena_allocate(memory, count, sizeof *names);
    char *spelling = arena_allocate(memory, script->source->length + count, 1);
    FOR_EACH (word, words, count) {
        int mark = (*word)->type == TOKEN_STRING;
        size_t length = (size_t)((*word)->length - 2 * mark);
        if (word == words || by_spelling(word, word - 1) != 0) {
            names[script->name_count++].name = memcpy(spelling, (*word)->text + mark, length);
            spelling += length + 1;
        }
        (*word)->name = script->name_count - 1;
        (*word)->use = mark ? QUOTES : 0;
    }
    script->names = names;
    return names;
}

static int compare_name(const void *name, const void *use) {
    return strcmp(name, ((const NameUse *)use)->name);
}

static const NameUse *entry_for(const Script *script, const char *name) {
    return bsearch(name, script->names, (size_t)script->name_count, sizeof(NameUse), compare_name);
}

unsigned script_uses(const Script *script, const char *name) {
    const NameUse *entry = entry_for(script, name);
    return entry ? entry->uses : 0;
}

bool script_holds_globals(const Script *script) {
    return (script_uses(script, "_G") | script_uses(script, "_ENV")) & ~(unsigned)QUOTES;
}

const Token *script_line(const Script *script, int line) {
    const Token *first = script->tokens + 1;
    while (first->type != TOKEN_END && first[1].type != TOKEN_END && first->line < line)
        first++;
    return first;
}

const Token *script_find(const Script *script, const char *name, unsigned uses, int line) {
    const NameUse *entry = entry_for(script, name);
    const Token *found = NULL;
    FOR_EACH (token, script->tokens, script->token_count)
        if (entry && (token->use & uses) && token->name == entry - script->names &&
            (!found || (token->line <= line && token->line > found->line)))
            found = token;
    return found;
}

size_t script_spot(const Script *script, int line, const char *word) {
    const Token *first = script_line(script, line);
    for (const Token *token = first; word && token->type != TOKEN_END && token->line == line;
         token++)
        if (token_is(token, word) || (token->use && strcmp(name_of(script, token), word) == 0))
            return spot_of(script, token);
    return spot_of(script, first);
}
