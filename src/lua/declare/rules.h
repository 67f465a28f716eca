// Reads a file's `rules { ... }`.
#pragma once

#include "lua/sandbox/sandbox.h"

// A rule set that was made from a file.
typedef struct {
    RuleSet rules; // first, so that each of the two leads to the other
    const Script *script;
    int max_turns;
    bool calls_end_stage;        // or else its stages end with its turns
    const Param *side_params[2]; // the texts that name the sides, or NULL
    struct Game *checker;        // if the file has a `check`
} RulesFile;

static inline const RulesFile *file_of(const RuleSet *rules) {
    return (const RulesFile *)rules;
}

// From the table on top of the stack. The file has only its name and script so far.
void declare_rules(lua_State *L, Arena *memory, RulesFile *file);
