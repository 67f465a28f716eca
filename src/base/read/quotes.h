// Finds where quoted text ends, whether its marks are straight, curly, or one of each.
#pragma once

#include "base/common.h"

// The length in bytes of the quotation mark at `at`, or 0.
size_t quote_length(const char *at);

// What the text stands as, which decides what may follow it.
typedef enum { AS_KEY, AS_MEMBER, AS_ITEM } QuoteRole;

// The mark that closes the text opened at `opening`, or NULL if its line has none.
const char *closing_quote(const char *opening, QuoteRole role);
