// The functions that library.c gathers, where they differ from Lua's own.
#pragma once

#include <lua.h>

// keys.c. Sets `pairs`, `ipairs` and `next` in the table on top of the stack.
void offer_traversals(lua_State *L);

// catching.c
int base_pcall(lua_State *L);
int base_xpcall(lua_State *L);
int coroutine_create(lua_State *L); // or wrap
int coroutine_resume(lua_State *L);

// tables.c
int table_concat(lua_State *L);
int table_insert(lua_State *L);
int table_move(lua_State *L);
int table_remove(lua_State *L);
int table_sort(lua_State *L);
int table_unpack(lua_State *L);

// patterns.c
int string_find(lua_State *L);
int string_gmatch(lua_State *L);
int string_gsub(lua_State *L);
int string_match(lua_State *L);

// format.c
int base_tostring(lua_State *L);
int string_format(lua_State *L);
void turn_into_text(lua_State *L, int index); // in place, as by tostring
