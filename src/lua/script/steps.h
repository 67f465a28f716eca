// Walks the blocks of sound Lua, to note how each name is used and to make the code count its work.
//
// Each pass of a loop and each call of a function takes a step for every word in it. That costs far
// less than Lua's own count hook, and comes to the same on every release of Lua. The code is a
// chunk that takes a function and returns the file's own chunk. Whenever its steps run out, it
// calls that function with what is left (below zero), and is given more.
#pragma once

#include "lua/script/script.h"

// Fills in the script's names and code from its tokens.
void add_steps(Arena *memory, Script *script);
