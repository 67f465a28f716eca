#include "lua/sandbox/errors.h"

#include "lua/sandbox/sandbox.h"

#include <stdlib.h>
#include <string.h>

int stop_for_error(lua_State *L) {
    Sandbox *sandbox = sandbox_of(L);
    const char *words = lua_isstring(L, 1) ? lua_tostring(L, 1) : "error() was called.";
    int line = running_line(L);
    while (strncmp(words, CHUNK_NAME ":", strlen(CHUNK_NAME ":")) == 0) {
        char *rest = NULL;
        line = (int)strtol(words + strlen(CHUNK_NAME ":"), &rest, 10);
        words = rest + strspn(rest, ": ");
    }
    sandbox_stop(sandbox, script_spot(sandbox->script, line, NULL), "%s", words);
}

void guard_globals(lua_State *L) {
    (void)L;
}

void guard_fields(lua_State *L, const char *name) {
    (void)L, (void)name;
}
