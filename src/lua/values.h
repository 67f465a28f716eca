// Settings as the table `p` that a rules file reads.
#pragma once

#include "rules/ruleset.h"

#include <lua.h>

void push_settings(lua_State *L, const Settings *settings);
