// Whole numbers packed into bytes, seven bits to each, and read back without trust.
#pragma once

#include "base/text.h"

void pack_number(Text *bytes, uint64_t number);
void pack_block(Text *bytes, const void *block, size_t size); // after its size

// Once a read has failed, every later one gives 0 or nothing.
typedef struct {
    const unsigned char *at, *end;
    bool failed;
} Unpacker;

Unpacker unpacker_of(const void *bytes, size_t size);
uint64_t unpack_number(Unpacker *unpacker);
Unpacker unpack_block(Unpacker *unpacker);

static inline size_t unpacker_left(const Unpacker *unpacker) {
    return (size_t)(unpacker->end - unpacker->at);
}
