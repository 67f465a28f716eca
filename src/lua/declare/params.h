// A rules file's `params`, as the declarations that a game in C would have.
#pragma once

#include "lua/declare/entry.h"

// Sets `params` and `params_size`, which begin with those of `like`.
void declare_params(const Entry *top, RuleSet *rules);
