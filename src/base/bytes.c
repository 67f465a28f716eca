#include "base/bytes.h"

#include <string.h>

#define LARGEST_COUNT (UINT64_C(1) << 50)

enum { MORE = 0x80, BITS = 7 };

void pack_number(Text *bytes, uint64_t number) {
    unsigned char packed[10];
    size_t size = 0;
    for (; number >= MORE; number >>= BITS)
        packed[size++] = (unsigned char)(number | MORE);
    packed[size++] = (unsigned char)number;
    text_add_bytes(bytes, packed, size);
}

void pack_wide_number(Text *bytes, Uint128 number) {
    pack_number(bytes, (uint64_t)(number >> 64));
    pack_number(bytes, (uint64_t)number);
}

void pack_block(Text *bytes, const void *block, size_t size) {
    pack_number(bytes, size);
    text_add_bytes(bytes, size ? block : "", size);
}

Unpacker unpacker_of(const void *bytes, size_t size) {
    const unsigned char *start = size ? bytes : (const void *)"";
    return (Unpacker){start, start + size, false};
}

uint64_t unpack_number(Unpacker *unpacker) {
    uint64_t number = 0;
    for (int shift = 0; !unpacker->failed && shift < 64 && unpacker->at < unpacker->end;
         shift += BITS) {
        unsigned byte = *unpacker->at++;
        number |= (uint64_t)(byte % MORE) << shift;
        if (byte < MORE)
            return number;
    }
    unpacker->failed = true;
    return 0;
}

Uint128 unpack_wide_number(Unpacker *unpacker) {
    Uint128 high = unpack_number(unpacker);
    return high << 64 | unpack_number(unpacker);
}

uint64_t unpack_count(Unpacker *unpacker) {
    uint64_t count = unpack_number(unpacker);
    unpacker->failed |= count > LARGEST_COUNT;
    return count;
}

Unpacker unpack_block(Unpacker *unpacker) {
    uint64_t size = unpack_number(unpacker);
    unpacker->failed |= size > unpacker_left(unpacker);
    Unpacker block = unpacker_of(unpacker->at, unpacker->failed ? 0 : (size_t)size);
    block.failed = unpacker->failed;
    unpacker->at += unpacker_left(&block);
    return block;
}

void *unpack_copy(Unpacker *unpacker, Arena *memory) {
    Unpacker block = unpack_block(unpacker);
    size_t size = unpacker_left(&block);
    return memcpy(arena_allocate(memory, size, 1), block.at, size);
}
