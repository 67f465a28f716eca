// Lua seeds its hashes from addresses and the clock, and has no call to choose the seed. Where keys
// fall decides when a table is rebuilt, and so the length of a list with gaps in it.
#pragma once

#include <lua.h>

// As lua_newstate(), but with the same seed every time.
lua_State *new_state_with_fixed_seed(lua_Alloc allocator, void *owner);

// Makes Lua blind to __mode, which a file could otherwise add to a metatable at any time.
void disable_weak_tables(lua_State *L);
