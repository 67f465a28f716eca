// A Lua state that reaches nothing outside itself, and whose work and memory are limited.
//
// Any call into Lua may jump out of its caller, past every SCOPED. So a function that makes one
// owns no memory: it builds text in the sandbox's scratch, and other things in Lua's own heap.
#pragma once

#include "lua/sandbox/inside.h"

// An empty state: no library is open, and nothing has run. The Sandbox must not move.
void sandbox_open(Sandbox *sandbox, const Script *script, void *owner);
void sandbox_close(Sandbox *sandbox);

// Calls the function with a fresh budget. Returns false after a mistake, which is then in
// `mistake`. After that or sandbox_leave(), the state is fit only to be restored or closed.
bool sandbox_run(Sandbox *sandbox, lua_CFunction function);

// Saves the state, once, and puts it back as often as is wanted.
bool sandbox_save(Sandbox *sandbox);
void sandbox_restore(Sandbox *sandbox);

void run_script(lua_State *L); // the file's own chunk, from inside
