// Rule sets that are written in Lua: users' files, and those built in.
#pragma once

#include "rules/ruleset.h"

enum { MOST_RULES_MEGABYTES = 1, MOST_RULES_FILES = 200 };

// The files that have been read. A zeroed RulesFiles is empty.
typedef struct {
    const RuleSet **items;
    size_t count, tried; // even a faulty file keeps its memory
    Arena memory;
} RulesFiles;

// The same text under the same name gives the same rule set, which lasts as long as `files`. It is
// named `base`, with a number added if another has that. Returns NULL after a fault, or without a
// source.
const RuleSet *rules_file_read(RulesFiles *files, const char *base, const Source *source,
                               Faults *faults);
void rules_files_free(RulesFiles *files);

bool is_rules_file_name(const char *name);    // it ends in .lua
bool looks_like_rules_file(const char *text); // and not like JSON

// The games in C, and then the built-in rules files. The list ends with NULL.
const RuleSet *const *builtin_rule_sets(void);
const RuleSet *find_builtin_rule_set(const char *name); // or NULL

// The Lua that plays by these rules, or NULL if there is none.
const char *lua_text_of(const RuleSet *rules);

const char *starter_lua_text(void); // a short game for a newcomer to edit
