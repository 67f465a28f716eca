// Runs Lua in a sandbox that has the library, and no game. There, use_up_time() spends its seconds.
#pragma once

#include "lua/sandbox/sandbox.h"

typedef struct {
    Text output; // a line for each call of tell(), and then the mistake if there was one
    bool sound;
    int64_t steps;
} Trial;

// The code may take this many steps, which is enough for any test and soon spent.
enum { TRIAL_STEPS = 3000000 };

Trial try_lua(const char *code, int64_t steps); // the caller frees the output

void assert_lua_tells(const char *code, const char *lines);
void assert_lua_stops(const char *code, const char *words); // which the mistake holds
