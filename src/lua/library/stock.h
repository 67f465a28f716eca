// Borrows Lua's own functions, and makes them pay for their work.
#pragma once

#include "lua/sandbox/inside.h"

// What things cost in steps, roughly as they take time.
enum { STEPS_TO_CALL = 10, STEPS_FOR_ENTRY = 6, STEPS_TO_WRITE_NUMBER = 100, BYTES_COMPARED = 16 };

// Sets the functions in the table on top of the stack. `open` is one of Lua's luaopen_ functions.
// An entry with no function gets Lua's own of that name, and any other may reach it by call_stock.
void offer(lua_State *L, lua_CFunction open, const luaL_Reg *functions);

static inline int call_stock(lua_State *L) {
    return lua_tocfunction(L, lua_upvalueindex(1))(L);
}

// Entries for Lua's own functions, by what their work grows with.
int pay_for_values(lua_State *L); // taken and given
int pay_for_text(lua_State *L);   // the first argument

int refuse_function(lua_State *L);

static inline size_t text_length(lua_State *L, int index) { // or 0, if it is no string
    return lua_type(L, index) == LUA_TSTRING ? (size_t)lua_rawlen(L, index) : 0;
}
