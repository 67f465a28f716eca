// Puts an error of a running file into words for someone who has never programmed.
#pragma once

#include <lua.h>

// The handler of every error that no pcall catches. It does not return.
int stop_for_error(lua_State *L);

// Makes a misspelt variable a mistake, where Lua would give nil.
void guard_globals(lua_State *L);

// The same for the fields of the table on top of the stack, which messages call `name`. The name of
// a list's row ends with its number, as in p.units[2].
void guard_fields(lua_State *L, const char *name);
