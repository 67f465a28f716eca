// Choices made without a branch, because a processor cannot predict one that the dice decide. Each
// is headed by the plain C that it is equal to, but that every argument is evaluated.
#pragma once

#include "base/common.h"

// condition ? if_so : if_not
static inline int if_else(bool condition, int if_so, int if_not) {
    unsigned difference = (unsigned)if_so - (unsigned)if_not; // may wrap round
    return (int)((unsigned)if_not + condition * difference);
}

// condition ? value : 0
static inline int value_if(bool condition, int value) {
    return value & -condition;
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
