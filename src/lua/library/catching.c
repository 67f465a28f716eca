// pcall and coroutines, which catch any error but a limit. Steps and memory jump straight out of
// the sandbox; a full stack is an ordinary error to Lua, and is looked for here.
#include "lua/library/parts.h"
#include "lua/library/stock.h"
#include "lua/sandbox/errors.h"

#include <string.h>

enum { STEPS_TO_CATCH = 100, STEPS_TO_RESUME = 50, LONGEST_OVERFLOW = 100 };

static void stop_if_overflow(lua_State *L, int error) {
    size_t length = text_length(L, error);
    if (length > 0 && length < LONGEST_OVERFLOW &&
        strstr(lua_tostring(L, error), "stack overflow")) {
        lua_copy(L, error, 1);
        lua_settop(L, 1);
        stop_for_error(L);
    }
}

// It sees the error before the file's own handler or a __close can put another in its place.
static int handle_error(lua_State *L) {
    take_steps(L, STEPS_TO_CATCH);
    stop_if_overflow(L, 1);
    if (!lua_isnone(L, lua_upvalueindex(1))) {
        lua_pushvalue(L, lua_upvalueindex(1));
        lua_insert(L, 1);
        lua_call(L, 1, 1);
    }
    return 1;
}

// The stack holds the handler, the function and its arguments.
static int call_handled(lua_State *L, lua_KFunction finish) {
    take_steps(L, STEPS_TO_CALL + lua_gettop(L));
    return finish(L, lua_pcallk(L, lua_gettop(L) - 2, LUA_MULTRET, 1, 0, finish), 0);
}

static bool went_well(int status) {
    return status == LUA_OK || status == LUA_YIELD;
}

static int give_verdict(lua_State *L, int status, lua_KContext unused) {
    (void)unused;
    luaL_checkstack(L, 1, NULL);
    lua_pushboolean(L, went_well(status));
    lua_replace(L, 1);
    return lua_gettop(L);
}

int base_pcall(lua_State *L) {
    luaL_checkany(L, 1);
    lua_pushcfunction(L, handle_error);
    lua_insert(L, 1);
    return call_handled(L, give_verdict);
}

int base_xpcall(lua_State *L) {
    luaL_checktype(L, 2, LUA_TFUNCTION);
    lua_pushvalue(L, 2);
    lua_pushcclosure(L, handle_error, 1);
    lua_copy(L, 1, 2);
    lua_replace(L, 1);
    return call_handled(L, give_verdict);
}

static int pass_on(lua_State *L, int status, lua_KContext unused) {
    (void)unused;
    return went_well(status) ? lua_gettop(L) - 1 : lua_error(L);
}

static int run_coroutine(lua_State *L) {
    watch_clock(L); // the allocator, which sees a long text made, knows only the main thread
    lua_pushcfunction(L, handle_error);
    lua_pushvalue(L, lua_upvalueindex(1));
    lua_rotate(L, 1, 2);
    return call_handled(L, pass_on);
}

int coroutine_create(lua_State *L) {
    luaL_checktype(L, 1, LUA_TFUNCTION);
    lua_settop(L, 1);
    lua_pushcclosure(L, run_coroutine, 1);
    return call_stock(L);
}

int coroutine_resume(lua_State *L) {
    take_steps(L, STEPS_TO_RESUME + lua_gettop(L));
    int results = call_stock(L);
    if (!lua_toboolean(L, -results))
        stop_if_overflow(L, -1);
    return results;
}
