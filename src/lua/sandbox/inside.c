#include "lua/sandbox/inside.h"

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
    lua_pushstring(L, mistake.reason);
    lua_error(L);
    __builtin_unreachable();
}

size_t spot_of_line(const Sandbox *sandbox, int line) {
    return script_spot(sandbox->script, line ? line : sandbox->recent_line, NULL);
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
