// Reads what a rules file hands to muster's functions, and says what is wrong with it.
#pragma once

#include "lua/sandbox/sandbox.h"

// For messages: 3.5, "three", nil, a table.
ShortText value_in_words(lua_State *L, int index);

Text *fresh_scratch(lua_State *L);

// `what` completes "... must be", as in "the number of dice for hits".
_Noreturn void refuse_whole(lua_State *L, int index, const char *what, lua_Integer lowest,
                            lua_Integer highest);

// 6/2 serves as a whole number, and 7/2 does not.
static inline lua_Integer whole_argument(lua_State *L, int index, const char *what,
                                         lua_Integer lowest, lua_Integer highest) {
    int is_whole = false;
    lua_Integer number = lua_tointegerx(L, index, &is_whole);
    if (UNLIKELY(!is_whole || number < lowest || number > highest))
        refuse_whole(L, index, what, lowest, highest);
    return number;
}
