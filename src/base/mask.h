// A set of the numbers below 64, such as figures or places: `|` is union, and `&` intersection.
#pragma once

#include "base/common.h"

typedef uint64_t Mask;

enum { MASK_BITS = 64 };

#define BIT(member) ((Mask)1 << (member)) // a set of one

#define FOR_EACH_OF(member, set)                                                                   \
    for (Mask member##_left = (set), member##_more = 1; member##_more; member##_more = 0)          \
        for (int member; member##_left && (member = first_of(member##_left), true);                \
             member##_left = all_but_first(member##_left))

// The numbers below `count`, which is below MASK_BITS.
static inline Mask mask_of_first(int count) {
    return BIT(count) - 1;
}

static inline bool has(Mask set, int member) {
    return set >> member & 1;
}

// The lowest and the highest member, of a set that has one.
static inline int first_of(Mask set) {
    return __builtin_ctzll(set);
}

static inline int last_of(Mask set) {
    return MASK_BITS - 1 - __builtin_clzll(set);
}

static inline Mask only_first(Mask set) {
    return set & -set;
}

static inline Mask all_but_first(Mask set) {
    return set & (set - 1);
}

static inline Mask without(Mask set, Mask others) {
    return set & ~others;
}

static inline bool any_among(Mask set, Mask others) {
    return set & others;
}

// condition ? set : 0
static inline Mask members_if(bool condition, Mask set) {
    return set & -(Mask)condition;
}

static inline void add_to(Mask *set, int member) {
    *set |= BIT(member);
}

static inline void add_if(bool condition, Mask *set, int member) {
    *set |= (Mask)condition << member;
}

static inline void remove_if(bool condition, Mask *set, int member) {
    *set &= ~((Mask)condition << member);
}

// Adds the member if the condition holds, and otherwise removes it.
static inline void keep_if(bool condition, Mask *set, int member) {
    *set = (*set & ~BIT(member)) | (Mask)condition << member;
}

// Removes the `count` lowest members, or all if there are fewer, and returns how many went. The
// set must have a member. The usual count, of none or one, takes no branch.
static inline int mask_remove(Mask *set, int count) {
    int removed = count > 0;
    *set &= *set - (Mask)removed;
    for (; UNLIKELY(removed < count) && *set; removed++)
        *set = all_but_first(*set);
    return removed;
}

// How many members. Written out because a portable build would call a library function for the
// builtin.
static inline int mask_count(Mask set) {
    set -= set >> 1 & UINT64_C(0x5555555555555555);
    set = (set & UINT64_C(0x3333333333333333)) + (set >> 2 & UINT64_C(0x3333333333333333));
    set = (set + (set >> 4)) & UINT64_C(0x0f0f0f0f0f0f0f0f);
    return (int)(set * UINT64_C(0x0101010101010101) >> 56);
}
