// Pairs the blocks and brackets of a text that Lua has refused. Lua notices a missing `end` only
// when it runs out of them; the indentation shows which block it was meant for.
#pragma once

#include "lua/script/index.h"

// How things stand at a token, before which Lua found nothing wrong. Any of these may be NULL.
typedef struct {
    const Token *innermost; // the keyword or bracket that is open
    const Token *bracket;   // the innermost bracket that is open, even outside a function
    const Token *header;    // the if, elseif, while or for that still lacks its `then` or `do`
    const Token *block_cut_short, *bracket_cut_short; // the first that took an outer one's closer
    const Token *else_if;                 // the last `else if` whose outer `if` is short of an end
    const Token *early_end, *early_ended; // the first end that lies deeper than its block, and that
    const Token *early_brace, *early_braced; // likewise, of a brace that ends its line
} Nesting;

Nesting nesting_at(const Script *script, const Token *token);

int indent_of(const Script *script, const Token *token); // of its line

// The first token, up to `last`, that by its indentation lies outside what `opener` opens.
const Token *first_outside(const Script *script, const Token *opener, const Token *last);

int unclosed_count(const Script *script, const Token *bracket); // of its kind, in the whole text
const char *closer_of(const Token *opener);
