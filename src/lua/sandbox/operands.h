// Finds which words of a line hold the value that an error is about, by looking each up afresh.
// Nothing is called, and no guard is woken.
#pragma once

#include "lua/sandbox/inside.h"

// A name with its fields, such as p.units[i].men.
typedef struct {
    const Token *first, *key, *last; // `key` is the last name, or what is in the last brackets
} Operand;

// What is known of it. Any but the line and the type may be NULL. The key of list[i] is "?".
typedef struct {
    int line, type;
    const char *key;
    bool (*fits)(Operand operand);
} Sought;

// If there is one, leaves on the stack the table that holds it (or nil), its key and its value.
bool find_operand(lua_State *L, Sought sought, Operand *found);

ShortText operand_text(Operand operand);
