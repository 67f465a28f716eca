// A sandbox as the functions that run in it see it: how they pay for work, and how they stop.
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

enum { STEPS_AT_A_TIME = 10000 }; // between looks at the clock

enum { RAN, LEFT, STOPPED }; // what a jump to `way_out` says

typedef struct {
    lua_State *L;
    const Script *script;
    void *owner;
    Text scratch;
    Mistake mistake;

    Heap heap;
    int64_t steps_left, pause_at;
    double next_look_at_clock, time_limit;
    int recent_line;
    bool refused_memory;
    jmp_buf way_out;
} Sandbox;

static inline Sandbox *sandbox_of(lua_State *L) {
    return *(Sandbox **)lua_getextraspace(L);
}

// Raises an ordinary Lua error, in whole sentences, at the line of the file that is running.
_Noreturn void raise_mistake(lua_State *L, const char *format, ...) PRINTF_LIKE(2);

// These end sandbox_run() at once, whatever pcall or coroutine is in the way: with a mistake at
// that offset in the file, or without one.
_Noreturn void sandbox_stop(Sandbox *sandbox, size_t spot, const char *format, ...) PRINTF_LIKE(3);
_Noreturn void sandbox_leave(Sandbox *sandbox);

int running_line(lua_State *L);                        // of the file, or 0
size_t spot_of_line(const Sandbox *sandbox, int line); // for 0, of one that ran lately

// The place of a table, function or coroutine in the order of making. A C function has one only if
// it has upvalues, and is otherwise 0.
uint64_t serial_of(lua_State *L, int index);
void push_numbered_function(lua_State *L, lua_CFunction function);

_Noreturn void stop_for_steps(lua_State *L);
void check_limits(lua_State *L, int64_t steps); // for take_steps

// From now on this coroutine looks at the clock every few instructions, which slows it.
void watch_clock(lua_State *L);

// Pays for work done in C, before it is done.
static inline void take_steps(lua_State *L, int64_t steps) {
    Sandbox *sandbox = sandbox_of(L);
    if (UNLIKELY(steps > sandbox->steps_left - sandbox->pause_at))
        check_limits(L, steps);
    sandbox->steps_left -= steps;
}
