// Reads one table of a file's `rules { ... }`, and points at its line when something is wrong.
#pragma once

#include "lua/sandbox/sandbox.h"

typedef struct {
    lua_State *L;
    Arena *memory;      // for all that is read
    int table;          // its place on the stack
    const Token *brace; // where it opens, or as near as can be told
    const char *name;   // of what it declares
    ShortText what;     // for messages: "the parameter hit_on"
} Entry;

// The table on top of the stack, as the whole of `rules`.
Entry entry_of_rules(lua_State *L, Arena *memory);

// Pushes the list that is `key`, and returns its length. A missing one is empty.
int entry_push_list(const Entry *entry, const char *key, int longest, const char *example);

// Pushes an item of the list on top of the stack, from 1. It must be a table with a name, or just a
// name if `may_be_bare`. `noun` is such as "parameter".
Entry entry_push_item(const Entry *parent, const char *key, int item, const char *noun,
                      bool may_be_bare);

// Refuses any other key.
void entry_expect_keys(const Entry *entry, const char *const *keys);

int entry_push(const Entry *entry, const char *key); // returns its Lua type
int entry_type(const Entry *entry, const char *key);

// These refuse a value of another type, and give `otherwise` for a missing one.
const char *entry_text(const Entry *entry, const char *key, const char *otherwise);
int entry_whole(const Entry *entry, const char *key, int lowest, int highest, int otherwise);
int entry_choice(const Entry *entry, const char *key, const char *const *choices, int otherwise);
bool entry_switch(const Entry *entry, const char *key);
const char *const *entry_texts(const Entry *entry, const char *key); // one text, or a list; or NULL

// The name with spaces and a capital, for a label or help that was left out.
const char *entry_name_in_words(const Entry *entry);

// Refuses a name that a file could not write after "p.", or a user on the command line.
void entry_expect_plain_name(const Entry *entry, bool may_have_dots);

size_t entry_spot(const Entry *entry, const char *key); // `key` may be NULL
_Noreturn void entry_refuse(const Entry *entry, const char *key, const char *format, ...)
    PRINTF_LIKE(3);

bool top_is_list(lua_State *L); // the table on top of the stack has no keys but 1 to n
