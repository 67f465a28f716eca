#include "base/bytes.h"

enum { MORE = 0x80, BITS = 7 };

void pack_number(Text *bytes, uint64_t number) {
    unsigned char packed[10];
    size_t size = 0;
    for (; number >= MORE; number >>= BITS)
        packed[size++] = (unsigned char)(number | MORE);
    packed[size++] = (unsigned char)number;
    text_add_bytes(bytes, packed, size);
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

Unpacker unpack_block(Unpacker *unpacker) {
    uint64_t size = unpack_number(unpacker);
    unpacker->failed |= size > unpacker_left(unpacker);
    Unpacker block = unpacker_of(unpacker->at, unpacker->failed ? 0 : (size_t)size);
    block.failed = unpacker->failed;
    unpacker->at += unpacker_left(&block);
    return block;
}
