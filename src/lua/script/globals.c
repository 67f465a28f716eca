#include "lua/script/globals.h"

#include "base/names.h"

#include <ctype.h>
#include <string.h>

enum { FURTHEST = 20, SHORTEST_NAME = 4, LONGEST_NAME = 40 };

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

// A variable on the same line, to which something is added or from which something is taken.
static const Token *meant_by(const Script *script, const Token *slip) {
    for (const Token *token = slip + 1;
         token->type != TOKEN_END && token->line == slip->line && token < slip + FURTHEST; token++)
        if ((token->use & (READS_LOCAL | READS_GLOBAL)) &&
            token_is_any(token + 1, STRINGS("+", "-")) &&
            is_slip(name_of(script, slip), name_of(script, token)))
            return token;
    return NULL;
}

static bool is_unread(const Script *script, const Token *token) {
    return (token->use & (SETS_GLOBAL | NAMES_FUNCTION)) == SETS_GLOBAL &&
           !(script->names[token->name].uses & READS_GLOBAL) && token->length <= LONGEST_NAME;
}

bool check_unread_globals(const Script *script, Faults *faults) {
    if (script_holds_globals(script))
        return true;
    FOR_EACH (token, script->tokens, script->token_count) {
        const Token *meant = is_unread(script, token) ? meant_by(script, token) : NULL;
        if (meant)
            return fault(faults, (Place){script->source, spot_of(script, token), NULL},
                         "\"%s\" is given a value that nothing reads. Did you mean \"%s\"? If not, "
                         "put \"local\" before it.",
                         name_of(script, token), name_of(script, meant));
    }
    return true;
}

// Whether the file asks if it has a value. In `a and b or c`, b is taken to have one.
static bool is_tested(const Token *token) {
    if (token_is_any(token + 1, STRINGS("==", "~=")))
        return token_is(token + 2, "nil");
    if (token_is(token - 1, "("))
        return token_is(token - 2, "type") || token_is_any(token + 1, STRINGS("and", "or")) ||
               (token_is(token + 1, ")") && token_is_any(token - 2, STRINGS("if", "not")));
    return token_is_any(token - 1,
                        STRINGS("if", "elseif", "while", "not", "and", "or", "=", ",", "return")) &&
           token_is_any(token + 1,
                        STRINGS("then", "do", "and", token_is(token - 1, "and") ? NULL : "or"));
}

// A quoted name may be that of a parameter.
static bool resembles_another(const Script *script, const NameUse *name) {
    Guess guess = {.typed = name->name};
    guess_offer_all(&guess, STRINGS("true", "false", "nil", "yes", "no"));
    FOR_EACH (other, script->names, script->name_count)
        if (other != name && (other->uses & (DECLARES_LOCAL | SETS_GLOBAL | QUOTES)))
            guess_offer(&guess, other->name);
    return guess.nearest.text[0] && guess.distance <= 2;
}

void note_optional_globals(const Script *script, NameUse *names) {
    enum { MOST_COMPARISONS = 200000 };
    int comparisons = 0;
    FOR_EACH (token, script->tokens, script->token_count) {
        NameUse *name = &names[token->name];
        if (token->use != READS_GLOBAL || name->uses != READS_GLOBAL || !is_tested(token))
            continue;
        comparisons += comparisons < MOST_COMPARISONS ? script->name_count : 0;
        if (comparisons >= MOST_COMPARISONS || !resembles_another(script, name))
            name->uses |= OPTIONAL;
    }
}
