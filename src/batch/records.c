#include "batch/records.h"

#include "base/cache.h"

typedef struct {
    uint64_t size, checksum;
} Frame;

void text_add_record(Text *bytes, const Text *record) {
    Frame frame = {record->length, hash_bytes(HASH_START, record->bytes, record->length)};
    text_add_bytes(bytes, &frame, sizeof frame);
    text_add_bytes(bytes, text_string(record), record->length);
}

bool read_record(FILE *file, Text *record) {
    Frame frame;
    text_clear(record);
    if (fread(&frame, sizeof frame, 1, file) != 1)
        return false;
    // A piece at a time, since a damaged size may be huge.
    for (char piece[4096]; record->length < frame.size;) {
        size_t wanted = least_u64(frame.size - record->length, sizeof piece);
        if (fread(piece, 1, wanted, file) != wanted)
            return false;
        text_add_bytes(record, piece, wanted);
    }
    return frame.checksum == hash_bytes(HASH_START, record->bytes, record->length);
}
