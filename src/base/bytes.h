// Whole numbers packed into bytes, seven bits to each, and read back without trust.
#pragma once

#include "base/memory.h"
#include "base/text.h"

void pack_number(Text *bytes, uint64_t number);
void pack_wide_number(Text *bytes, Uint128 number);
void pack_block(Text *bytes, const void *block, size_t size); // after its size

// Once a read has failed, every later one gives 0 or nothing.
typedef struct {
    const unsigned char *at, *end;
    bool failed;
} Unpacker;

Unpacker unpacker_of(const void *bytes, size_t size);
uint64_t unpack_number(Unpacker *unpacker);
Uint128 unpack_wide_number(Unpacker *unpacker);
uint64_t unpack_count(Unpacker *unpacker); // a number that is small enough to add up safely
Unpacker unpack_block(Unpacker *unpacker);
void *unpack_copy(Unpacker *unpacker, Arena *memory); // of a block

static inline size_t unpacker_left(const Unpacker *unpacker) {
    return (size_t)(unpacker->end - unpacker->at);
}
