// Comparing names as people type them, and suggesting the one that they meant.
#pragma once

#include "base/text.h"

// Equal but for letter case, spaces at the ends, and spaces or hyphens in place of underscores.
bool same_name(const char *a, const char *b);

// The spelling that all such names share.
void text_add_folded_name(Text *text, const char *name);

// The place of `name` in a list that ends with NULL, or -1.
int name_index(const char *name, const char *const *names);
int name_count(const char *const *names);
void text_add_names(Text *text, const char *const *names, const char *last); // "a, b or c"

// Finds the nearest of the names offered to it. Start with `.typed` alone.
typedef struct {
    const char *typed;
    ShortText nearest;
    int distance;
} Guess;

void guess_offer(Guess *guess, const char *name);
void guess_offer_all(Guess *guess, const char *const *names);

// Adds ` Did you mean "x"?` and returns true, unless no name came close.
bool text_add_guess(Text *text, const Guess *guess);
