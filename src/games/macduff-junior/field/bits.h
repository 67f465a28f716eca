// Bit tricks, each with the plain C that it is equal to. Most avoid a branch on something that no
// processor could predict, such as a die.
#pragma once

#include "dice/mask.h"

// For a busy loop, which would be short of registers inside its caller.
#define NOINLINE __attribute__((noinline, unused))

// condition ? if_so : if_not
static inline int pick(bool condition, int if_so, int if_not) {
    return if_not ^ ((if_so ^ if_not) & -(int)condition);
}

// condition ? 1 : 0
static inline int one_if(bool condition) {
    return condition;
}

// condition ? value / 2 : value, for a value that is not negative
static inline int halved_if(bool condition, int value) {
    return value >> condition;
}

// a && b
static inline bool both(bool a, bool b) {
    return a & b;
}

// a || b
static inline bool either(bool a, bool b) {
    return a | b;
}

// Whether a set of small numbers, such as faces or edges, has this one.
static inline bool includes(unsigned set, int member) {
    return set >> member & 1;
}

// The rest are for sets of a unit's figures. A figure on its own is a set of one.
static inline Mask figure_numbered(int number) {
    return (Mask)1 << number;
}

static inline int first_number(Mask figures) {
    return __builtin_ctzll(figures);
}

static inline Mask first_of(Mask figures) {
    return figures & -figures;
}

static inline Mask after_first(Mask figures) {
    return figures & (figures - 1);
}

static inline Mask without(Mask figures, Mask others) {
    return figures & ~others;
}

static inline bool any_among(Mask figures, Mask others) {
    return figures & others;
}

// condition ? figures : nobody
static inline Mask only_if(bool condition, Mask figures) {
    return figures & -(Mask)condition;
}
