// What was probably meant by a name that has no value. Each adds whole sentences, each after a
// space, to the sandbox's scratch.
#pragma once

#include "lua/sandbox/inside.h"

// Standard Lua has it, and a rules file does not.
bool is_withheld(const char *name);

void advise_on_global(lua_State *L, const Token *token);
bool advise_on_spelling(lua_State *L, const char *name); // if another variable is very like it
void advise_on_field(lua_State *L, int table, const char *key);

// Notes that messages are to call the table on top of the stack by this name.
void name_table(lua_State *L, const char *name);
const char *table_name(lua_State *L, int table); // or NULL

// Pushes a global without waking its guard, and returns its type.
int push_global(lua_State *L, const char *name);
