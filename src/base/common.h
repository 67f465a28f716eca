// The few definitions that every file needs.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define MUSTER_VERSION "0.1.0"

// A checksum of the source, made by the Makefile. Builds between releases share a version but not
// their games, and tallies from two of them must never be added up.
extern const char source_fingerprint[];

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))
// A list of strings that ends with NULL.
#define STRINGS(...) ((const char *const[]){__VA_ARGS__, NULL})
// Points `item` at each of `count` items in turn. With none, `items` may be NULL.
// NOLINTBEGIN(bugprone-macro-parentheses): `item` is being declared
#define FOR_EACH(item, items, count)                                                               \
    for (__typeof__((items)[0]) *item = (items); (count) > 0 && item < (items) + (count); item++)
// NOLINTEND(bugprone-macro-parentheses)

// Before a local variable: `release` is given its address at the end of its block.
#define SCOPED(release) __attribute__((cleanup(release)))

// For a busy loop, which would be short of registers inside its caller.
#define NOINLINE __attribute__((noinline, unused))
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define LIKELY(condition) __builtin_expect(!!(condition), 1)
#define PRINTF_LIKE(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))

__extension__ typedef unsigned __int128 Uint128;
__extension__ typedef __int128 Int128;

static inline int least(int a, int b) {
    return a < b ? a : b;
}

static inline int greatest(int a, int b) {
    return a > b ? a : b;
}

static inline int clamp(int value, int low, int high) {
    return least(greatest(value, low), high);
}

static inline uint64_t least_u64(uint64_t a, uint64_t b) {
    return a < b ? a : b;
}
