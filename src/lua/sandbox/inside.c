#include "lua/sandbox/inside.h"

#include "base/clock.h"

#include <string.h>

#define SECONDS_BETWEEN_LOOKS 0.1

void sandbox_leave(Sandbox *sandbox) {
    _longjmp(sandbox->way_out, LEFT);
}

void sandbox_stop(Sandbox *sandbox, size_t spot, const char *format, ...) {
    Text reason = {0};
    TEXT_ADD_ARGUMENTS(&reason, format);
    sandbox->mistake = mistake_at(spot, text_string(&reason));
    text_free(&reason);
    _longjmp(sandbox->way_out, STOPPED);
}

int running_line(lua_State *L) {
    lua_Debug frame;
    for (int level = 0; lua_getstack(L, level, &frame); level++)
        if (lua_getinfo(L, "l", &frame) && frame.currentline > 0)
            return frame.currentline;
    return 0;
}

void raise_mistake(lua_State *L, const char *format, ...) {
    Text reason = text_format(CHUNK_NAME ":%d: ", running_line(L));
    TEXT_ADD_ARGUMENTS(&reason, format);
    Mistake mistake = mistake_at(0, reason.bytes);
    text_free(&reason);
    lua_pushlstring(L, mistake.reason, strlen(mistake.reason)); // which has no cache by address
    lua_error(L);
    __builtin_unreachable();
}

size_t spot_of_line(const Sandbox *sandbox, int line) {
    return script_spot(sandbox->script, line ? line : sandbox->recent_line, NULL);
}

uint64_t serial_of(lua_State *L, int index) {
    if (lua_isthread(L, index))
        return heap_serial(lua_getextraspace(lua_tothread(L, index)));
    if (lua_iscfunction(L, index)) {
        if (!lua_getupvalue(L, index, 1))
            return 0;
        lua_pop(L, 1);
    }
    return lua_isuserdata(L, index) ? 0 : heap_serial(lua_topointer(L, index));
}

void push_numbered_function(lua_State *L, lua_CFunction function) {
    lua_pushnil(L);
    lua_pushcclosure(L, function, 1);
}

void stop_for_steps(lua_State *L) {
    Sandbox *sandbox = sandbox_of(L);
    sandbox_stop(
        sandbox, spot_of_line(sandbox, running_line(L)),
        "this was stopped after %s steps, the limit for one game. Is there a loop here that "
        "never ends? Something in it must change what the loop tests. If the game itself can "
        "go on for ever, call end_turn() in each turn, and it will end as unfinished.",
        with_commas(MOST_STEPS).text);
}

// The core's clock is slow to read, so it is read seldom, and never in a game of usual length.
static void check_clock(lua_State *L) {
    Sandbox *sandbox = sandbox_of(L);
    double now = seconds_now();
    if (now < sandbox->next_look_at_clock)
        return;
    bool is_first_look = sandbox->next_look_at_clock == 0 && sandbox->time_limit == 0;
    sandbox->next_look_at_clock = now + SECONDS_BETWEEN_LOOKS;
    if (is_first_look)
        return;
    if (sandbox->time_limit == 0)
        sandbox->time_limit = thread_seconds() + MOST_LUA_SECONDS;
    else if (thread_seconds() > sandbox->time_limit)
        sandbox_stop(
            sandbox, spot_of_line(sandbox, running_line(L)),
            "this was stopped after %g seconds, the limit for one game. Is there a loop here "
            "that never ends, over very long texts or lists?",
            MOST_LUA_SECONDS);
}

void check_limits(lua_State *L, int64_t steps) {
    Sandbox *sandbox = sandbox_of(L);
    if (steps > sandbox->steps_left)
        stop_for_steps(L);
    int64_t left = sandbox->steps_left - steps;
    sandbox->pause_at = left > STEPS_AT_A_TIME ? left - STEPS_AT_A_TIME + 1 : 0;
    check_clock(L);
}

static void clock_hook(lua_State *L, lua_Debug *unused) {
    (void)unused;
    check_clock(L);
}

void watch_clock(lua_State *L) {
    enum { INSTRUCTIONS_BETWEEN_LOOKS = 20 };
    if (!lua_gethook(L))
        lua_sethook(L, clock_hook, LUA_MASKCOUNT, INSTRUCTIONS_BETWEEN_LOOKS);
}
