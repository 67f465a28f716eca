#include "lua/sandbox/sandbox.h"

#include "base/clock.h"
#include "lua/sandbox/errors.h"
#include "lua/sandbox/seed.h"

#include <string.h>

enum { STEPS_AT_A_TIME = 10000, STEPS_TO_ALLOCATE = 10, BYTES_IN_A_STEP = 8 };
enum { MOST_LIVE = MOST_LUA_MEGABYTES << 20, MOST_RESERVED = 3 * MOST_LIVE };

// Garbage may grow to ten times what is in use. Most games end before that, and never collect.
enum { COLLECTOR_PAUSE = 1000 };

#define SECONDS_BETWEEN_LOOKS 0.1

static _Noreturn void stop_for_memory(Sandbox *sandbox, int line) {
    sandbox_stop(
        sandbox, spot_of_line(sandbox, line),
        "this was stopped at %d MB of memory, the limit for one game. Is there a list or a "
        "text here that grows without end?",
        MOST_LUA_MEGABYTES);
}

// The core's clock is slow to read, so a game that is soon over never reads it.
static void look_at_clock(lua_State *L, Sandbox *sandbox) {
    double now = seconds_now();
    if (now < sandbox->next_look_at_clock)
        return;
    if (sandbox->time_limit > 0 && thread_seconds() > sandbox->time_limit)
        sandbox_stop(
            sandbox, spot_of_line(sandbox, running_line(L)),
            "this was stopped after %g seconds, the limit for one game. Is there a loop here "
            "that never ends, over very long texts or lists?",
            MOST_LUA_SECONDS);
    if (sandbox->time_limit == 0 && sandbox->next_look_at_clock > 0)
        sandbox->time_limit = thread_seconds() + MOST_LUA_SECONDS;
    sandbox->next_look_at_clock = now + SECONDS_BETWEEN_LOOKS;
}

static int more_steps(lua_State *L) {
    Sandbox *sandbox = sandbox_of(L);
    take_steps(L, STEPS_AT_A_TIME - lua_tointeger(L, 1));
    sandbox->recent_line = running_line(L);
    look_at_clock(L, sandbox);
    lua_pushinteger(L, STEPS_AT_A_TIME);
    return 1;
}

// Lua answers a first refusal by collecting its garbage and asking again. While it resizes a block,
// which may be its stack, it cannot be asked for the line.
static void *allocate_within_limit(void *owner, void *old, size_t old_size, size_t size) {
    Sandbox *sandbox = owner;
    const HeapCounts *heap = &sandbox->heap.now;
    size_t held = old ? old_size : 0;
    if (size > held) {
        if (UNLIKELY(size > MOST_LIVE || heap->live + size - held > MOST_LIVE ||
                     heap->reserved > MOST_RESERVED)) {
            if (sandbox->refused_memory)
                stop_for_memory(sandbox, old ? 0 : running_line(sandbox->L));
            sandbox->refused_memory = true;
            sandbox->steps_left -= (int64_t)heap->live;
            return NULL;
        }
        sandbox->refused_memory = false;
        sandbox->steps_left -= STEPS_TO_ALLOCATE + (int64_t)size / BYTES_IN_A_STEP;
        if (UNLIKELY(sandbox->steps_left < 0 && size > LARGEST_SMALL && !old))
            stop_for_steps(sandbox->L);
    }
    return heap_resize(&sandbox->heap, old, old_size, size);
}

void sandbox_open(Sandbox *sandbox, const Script *script, void *owner) {
    *sandbox = (Sandbox){.script = script, .owner = owner, .steps_left = MOST_STEPS};
    sandbox->L = new_state_with_fixed_seed(allocate_within_limit, sandbox);
    *(Sandbox **)lua_getextraspace(sandbox->L) = sandbox;
    lua_gc(sandbox->L, LUA_GCINC, COLLECTOR_PAUSE, 0, 0);
}

void sandbox_close(Sandbox *sandbox) {
    heap_free(&sandbox->heap);
    text_free(&sandbox->scratch);
    sandbox->L = NULL;
}

void run_script(lua_State *L) {
    const char *code = sandbox_of(L)->script->code;
    if (luaL_loadbufferx(L, code, strlen(code), "=" CHUNK_NAME, "t") != LUA_OK)
        lua_error(L);
    lua_pushcfunction(L, more_steps);
    lua_call(L, 1, 1);
    lua_call(L, 0, 0);
}

bool sandbox_run(Sandbox *sandbox, lua_CFunction function) {
    sandbox->steps_left = MOST_STEPS;
    sandbox->next_look_at_clock = sandbox->time_limit = 0;
    sandbox->recent_line = 1;
    sandbox->refused_memory = false;
    switch (_setjmp(sandbox->way_out)) {
    case LEFT:
        return true;
    case STOPPED:
        return false;
    default:
        lua_pushcfunction(sandbox->L, stop_for_error);
        lua_pushcfunction(sandbox->L, function);
        if (lua_pcall(sandbox->L, 0, 0, 1) != LUA_OK) // no other error gets past the handler
            stop_for_memory(sandbox, 0);
        lua_settop(sandbox->L, 0);
        return true;
    }
}

void sandbox_save(Sandbox *sandbox) {
    sandbox->steps_left = MOST_STEPS;
    lua_gc(sandbox->L, LUA_GCCOLLECT);
    heap_save(&sandbox->heap);
}

void sandbox_restore(Sandbox *sandbox) {
    heap_restore(&sandbox->heap);
}
