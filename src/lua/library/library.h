// The part of Lua's standard library that a rules file may use. It pays for its work in steps, and
// nothing in it depends on an address, a hash seed or the clock.
#pragma once

#include "lua/sandbox/sandbox.h"

// All but `print` and `math.random`, which belong to the game.
void open_library(lua_State *L);

// Does to the arguments of `tell` all that a game could notice, such as calling __tostring. A game
// must be the same whether or not its story is told.
void prepare_story_line(lua_State *L);

// After that, the line itself, in the sandbox's scratch. It takes no steps and none of Lua's
// memory.
const char *story_line(lua_State *L);
