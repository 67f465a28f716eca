// What people write from other languages, from spreadsheets and from rule books, and what to tell
// them.
#pragma once

#include "lua/script/blocks.h"

// Looks for a known habit near the token at which Lua stopped. If there is one, adds the advice and
// returns the token to mark. Otherwise returns NULL.
const Token *find_habit(const Token *stop, const Nesting *nesting, Text *advice);

// The same for the plainer slips, to be tried once blocks and brackets are found to be in order.
const Token *find_slip(const Token *stop, const Nesting *nesting, Text *advice);
