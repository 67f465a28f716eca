// A Lua state that reaches nothing outside itself, and whose work and memory are limited.
//
// Any call into Lua may jump out of its caller, past every SCOPED. So a function that makes one
// owns no memory: it builds text in the sandbox's scratch, and other things in Lua's own heap.
#pragma once

#include "lua/sandbox/heap.h"
#include "lua/script/script.h"
#include "rules/ruleset.h"

#include <lauxlib.h>
#include <setjmp.h>

// For one game, and likewise for loading. A step is about a word of the file, or two nanoseconds.
enum { MOST_STEPS = 300000000, MOST_LUA_MEGABYTES = 64 };

// Stops what steps cannot measure, such as comparing huge texts for ever. In seconds of a core.
#define MOST_LUA_SECONDS 10.0

typedef struct {
    lua_State *L;
    const Script *script;
    void *owner;
    Text scratch;
    Mistake mistake;

    Heap heap;
    int64_t steps_left;
    double next_look_at_clock, time_limit;
    int recent_line;
    bool refused_memory;
    jmp_buf way_out;
} Sandbox;

// An empty state: no library is open, and nothing has run. The Sandbox must not move.
void sandbox_open(Sandbox *sandbox, const Script *script, void *owner);
void sandbox_close(Sandbox *sandbox);

// Calls the function with a fresh budget. Returns false after a mistake, which is then in
// `mistake`. After that or sandbox_leave(), the state is fit only to be restored or closed.
bool sandbox_run(Sandbox *sandbox, lua_CFunction function);

// Saves the state, once, and puts it back as often as is wanted.
void sandbox_save(Sandbox *sandbox);
void sandbox_restore(Sandbox *sandbox);

// The rest is for the functions that run inside.

static inline Sandbox *sandbox_of(lua_State *L) {
    return *(Sandbox **)lua_getextraspace(L);
}

void run_script(lua_State *L); // the file's own chunk

// Raises an ordinary Lua error, in whole sentences, at the line of the file that is running.
_Noreturn void raise_mistake(lua_State *L, const char *format, ...) PRINTF_LIKE(2);

// These end sandbox_run() at once, whatever pcall or coroutine is in the way: with a mistake at
// that offset in the file, or without one.
_Noreturn void sandbox_stop(Sandbox *sandbox, size_t spot, const char *format, ...) PRINTF_LIKE(3);
_Noreturn void sandbox_leave(Sandbox *sandbox);

int running_line(lua_State *L); // of the file, or 0

_Noreturn void stop_for_steps(lua_State *L);

// Pays for work done in C, before it is done.
static inline void take_steps(lua_State *L, int64_t steps) {
    Sandbox *sandbox = sandbox_of(L);
    if (UNLIKELY(steps > sandbox->steps_left))
        stop_for_steps(L);
    sandbox->steps_left -= steps;
}
