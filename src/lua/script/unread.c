#include "lua/script/unread.h"

#include "base/names.h"

#include <ctype.h>
#include <string.h>

enum { MOST_SUSPECTS = 20, SHORTEST_NAME = 4, LONGEST_NAME = 40 };

// Whether the letter or digit tells one of a family from the rest: loss_a, lossA, range2.
static bool is_tag(const char *name, const char *at) {
    bool starts = at == name || at[-1] == '_' ||
                  (isupper((unsigned char)*at) && islower((unsigned char)at[-1]));
    return isdigit((unsigned char)*at) || (*at && starts && (!at[1] || at[1] == '_'));
}

// Stricter than a guess, since a file is refused for it. One changed letter makes another short
// word too often: lost, cost, last.
static bool is_slip(const char *typed, const char *known) {
    size_t length = strlen(known), same = 0;
    if (length < SHORTEST_NAME || length > LONGEST_NAME)
        return false;
    while (typed[same] && typed[same] == known[same])
        same++;
    Guess guess = {.typed = typed};
    guess_offer(&guess, known);
    bool changed = length == strlen(typed) && !strcmp(typed + same + 1, known + same + 1);
    return guess.nearest.text[0] && !is_tag(typed, typed + same) && !is_tag(known, known + same) &&
           guess.distance <= (changed && length <= SHORTEST_NAME + 1 ? 0 : 1);
}

// A variable that the file reads, and has made by then. Outside a function, where a file may keep
// constants that it does not use, it must be on the same line.
static const Token *meant_by(const Script *script, const Token *slip) {
    SCOPED(free_pointer) bool *tried = allocate((size_t)script->name_count, sizeof(bool));
    bool within = slip->use & WITHIN_FUNCTION;
    unsigned sought = within ? DECLARES_LOCAL | SETS_GLOBAL : READS_LOCAL | READS_GLOBAL;
    const Token *token = within ? script->tokens : script_line(script, slip->line);
    for (; token[1].type != TOKEN_END && token->line <= slip->line; token++) {
        if (!(token->use & sought) || token->name == slip->name || tried[token->name])
            continue;
        tried[token->name] = true;
        unsigned uses = script->names[token->name].uses;
        if ((uses & (READS_GLOBAL | READS_LOCAL)) && (uses & (DECLARES_LOCAL | SETS_GLOBAL)) &&
            !(uses & NAMES_FUNCTION) && is_slip(name_of(script, slip), name_of(script, token)))
            return token;
    }
    return NULL;
}

static bool is_unread(const Script *script, const Token *token) {
    return (token->use & (SETS_GLOBAL | NAMES_FUNCTION)) == SETS_GLOBAL &&
           !(script->names[token->name].uses & READS_GLOBAL) && token->length <= LONGEST_NAME &&
           !token_is(token, "play");
}

bool check_unread_globals(const Script *script, Faults *faults) {
    int suspects = script_holds_globals(script) ? MOST_SUSPECTS : 0;
    FOR_EACH (token, script->tokens, script->token_count) {
        const Token *meant =
            is_unread(script, token) && suspects++ < MOST_SUSPECTS ? meant_by(script, token) : NULL;
        if (meant)
            return fault(faults, (Place){script->source, spot_of(script, token), NULL},
                         "\"%s\" is given a value that nothing reads. Did you mean \"%s\"? If not, "
                         "put \"local\" before it.",
                         name_of(script, token), name_of(script, meant));
    }
    return true;
}
