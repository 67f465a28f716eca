// Follows the grammar of sound Lua, to note how each name is used and to make the code count its
// work.
//
// Each pass of a loop and each call of a function takes a step for every word in it. That costs far
// less than Lua's own count hook, and comes to the same on every release of Lua. The code is a
// chunk that takes a function and returns the file's own chunk. Whenever its steps run out, it
// calls that function with what is left (below zero), and is given more.
#pragma once

#include "lua/script/index.h"

// Notes the use of each of the script's tokens, whose names are known. Returns the steps to be
// taken after each, which the caller frees.
int *count_steps(Script *script, Token *tokens);

// The quick form needs a local variable, and Lua allows a function only 200.
Text code_with_steps(const Script *script, const int *steps, bool quick);
