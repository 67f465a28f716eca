#include "lua/sandbox/sandbox.h"

#include "lua/sandbox/errors.h"
#include "lua/sandbox/seed.h"

#include <string.h>

enum { STEPS_TO_ALLOCATE = 10, BYTES_IN_A_STEP = 8, BYTES_COLLECTED_IN_A_STEP = 4 };
enum {
    MOST_LIVE = MOST_LUA_MEGABYTES << 20,
    MOST_OVERDRAWN = 2 * MOST_LIVE,
    MOST_RESERVED = 3 * MOST_LIVE
};

// In bytes. Beyond these, one comparison of texts or one `...` may take longer than many steps.
enum { LONG_TEXT = 16 << 10, LONG_STACK = 1 << 20 };

// Garbage may grow to ten times what is in use. Most games end before that, and never collect.
enum { COLLECTOR_PAUSE = 1000 };

// Small functions fill the memory before they fill Lua's stack.
static _Noreturn void stop_for_memory(Sandbox *sandbox, int line) {
    enum { DEEP = 100000 };
    sandbox_stop(sandbox, spot_of_line(sandbox, line),
                 "this was stopped at %d MB of memory, the limit for one game. %s",
                 MOST_LUA_MEGABYTES,
                 lua_getstack(sandbox->L, DEEP, &(lua_Debug){0})
                     ? "Functions are calling each other, or themselves, too deeply. Is there a "
                       "call here that never stops?"
                     : "Is there a list or a text here that grows without end, or a function that "
                       "keeps calling itself?");
}

static int more_steps(lua_State *L) {
    Sandbox *sandbox = sandbox_of(L);
    take_steps(L, STEPS_AT_A_TIME - lua_tointeger(L, 1));
    sandbox->recent_line = running_line(L);
    lua_pushinteger(L, STEPS_AT_A_TIME);
    return 1;
}

// Lua answers the refusal of a new object by collecting its garbage and asking again. It does not
// for a library's buffer, so all else may overdraw. No refusal becomes an error that pcall could
// catch. While Lua resizes a block, which may be its stack, it cannot be asked for the line.
static void *allocate_within_limit(void *owner, void *old, size_t old_size, size_t size) {
    Sandbox *sandbox = owner;
    const HeapCounts *heap = &sandbox->heap.now;
    size_t held = old ? old_size : 0;
    if (size > held) {
        size_t wanted = size > MOST_OVERDRAWN ? size : heap->live + size - held;
        if (UNLIKELY(wanted > MOST_LIVE || heap->reserved > MOST_RESERVED)) {
            bool is_object = !old && old_size != 0;
            if (is_object && !sandbox->refused_memory) {
                sandbox->refused_memory = true;
                sandbox->steps_left -= (int64_t)heap->live / BYTES_COLLECTED_IN_A_STEP;
                return NULL;
            }
            if (is_object || size > MOST_LIVE || wanted > MOST_OVERDRAWN ||
                heap->reserved > MOST_RESERVED)
                stop_for_memory(sandbox, old ? 0 : running_line(sandbox->L));
        }
        sandbox->refused_memory = false;
        if (UNLIKELY(size > LONG_TEXT) && !old && (old_size == LUA_TSTRING || size > LONG_STACK))
            watch_clock(sandbox->L);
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
    disable_weak_tables(sandbox->L);
    lua_gc(sandbox->L, LUA_GCINC, COLLECTOR_PAUSE, 0, 0);
}

void sandbox_close(Sandbox *sandbox) {
    heap_free(&sandbox->heap);
    text_free(&sandbox->scratch);
    sandbox->L = NULL;
}

// Gives a serial number to each bare C function in the table on top of the stack, and in the tables
// that it holds. The keys are all texts, so their order is fixed.
static void enclose_functions(lua_State *L, bool goes_deeper) {
    for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) {
        if (goes_deeper && lua_istable(L, -1)) {
            enclose_functions(L, false);
        } else if (lua_iscfunction(L, -1) && serial_of(L, -1) == 0) {
            lua_pushvalue(L, -2);
            push_numbered_function(L, lua_tocfunction(L, -2));
            lua_rawset(L, -5);
        }
    }
}

void run_script(lua_State *L) {
    lua_pushglobaltable(L);
    enclose_functions(L, true);
    lua_pop(L, 1);
    const char *code = sandbox_of(L)->script->code;
    if (luaL_loadbufferx(L, code, strlen(code), "=" CHUNK_NAME, "t") != LUA_OK)
        lua_error(L);
    lua_pushcfunction(L, more_steps);
    lua_call(L, 1, 1);
    lua_call(L, 0, 0);
}

bool sandbox_run(Sandbox *sandbox, lua_CFunction function) {
    sandbox->steps_left = MOST_STEPS;
    sandbox->pause_at = MOST_STEPS - 2 * STEPS_AT_A_TIME;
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

// Even this allocates, and so may meet a limit.
static int collect_garbage(lua_State *L) {
    lua_gc(L, LUA_GCCOLLECT);
    return 0;
}

bool sandbox_save(Sandbox *sandbox) {
    if (!sandbox_run(sandbox, collect_garbage))
        return false;
    heap_save(&sandbox->heap);
    return true;
}

void sandbox_restore(Sandbox *sandbox) {
    heap_restore(&sandbox->heap);
}
