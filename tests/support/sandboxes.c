#include "support/sandboxes.h"

#include "lua/library/library.h"
#include "lua/sandbox/errors.h"
#include "support/testing.h"

#include <string.h>

static int tell(lua_State *L) {
    Sandbox *sandbox = sandbox_of(L);
    Trial *trial = sandbox->owner;
    prepare_story_line(L);
    int64_t steps_left = sandbox->steps_left; // which any use of Lua's memory would change
    const char *line = story_line(L);
    text_addf(&trial->output, "%s%s", trial->output.length ? "\n" : "", line);
    assert_int_equal(sandbox->steps_left, steps_left);
    return 0;
}

static int use_up_time(lua_State *L) {
    Sandbox *sandbox = sandbox_of(L);
    sandbox->time_limit = -1;
    sandbox->next_look_at_clock = 0;
    return 0;
}

static int run_trial(lua_State *L) {
    Sandbox *sandbox = sandbox_of(L);
    open_library(L);
    lua_register(L, "tell", tell);
    if (script_uses(sandbox->script, "use_up_time"))
        lua_register(L, "use_up_time", use_up_time);
    guard_globals(L);
    take_steps(L, sandbox->steps_left - ((Trial *)sandbox->owner)->steps);
    run_script(L);
    return 0;
}

Trial try_lua(const char *code, int64_t steps) {
    SCOPED(arena_free) Arena memory = {0};
    Faults faults = {0};
    const Script *script =
        script_read(&memory, &(Source){"test.lua", (char *)code, strlen(code)}, &faults);
    require(script, "%s", text_string(&faults.text));
    Trial trial = {.steps = steps};
    Sandbox sandbox;
    sandbox_open(&sandbox, script, &trial);
    trial.sound = sandbox_run(&sandbox, run_trial);
    trial.steps -= sandbox.steps_left;
    if (!trial.sound)
        text_addf(&trial.output, "\n%s", sandbox.mistake.reason);
    sandbox_close(&sandbox);
    return trial;
}

void assert_lua_tells(const char *code, const char *lines) {
    SCOPED_TEXT output = try_lua(code, MOST_STEPS / 2).output;
    require(strcmp(text_string(&output), lines) == 0, "%s\ntells\n%s\nand not\n%s", code,
            text_string(&output), lines);
}

void assert_lua_stops(const char *code, const char *words) {
    Trial trial = try_lua(code, strstr(words, "steps") ? TRIAL_STEPS : MOST_STEPS / 2);
    SCOPED_TEXT output = trial.output;
    require(!trial.sound && strstr(text_string(&output), words), "%s\ngives\n%s\nand not: %s", code,
            text_string(&output), words);
}
