#include "base/utf8.h"

#include <string.h>

static bool within(uint32_t code, uint32_t first, uint32_t last) {
    return code >= first && code <= last;
}

uint32_t utf8_next(const char **at) {
    static const uint32_t smallest[] = {0, 0x80, 0x800, 0x10000};
    const char *bytes = (*at)++;
    uint32_t lead = (unsigned char)bytes[0];
    if (lead < 0x80)
        return lead;
    if (!within(lead, 0xC2, 0xF4))
        return UTF8_INVALID;
    int more = 1 + (lead >= 0xE0) + (lead >= 0xF0);
    uint32_t code = lead & (0x3FU >> more);
    for (int i = 1; i <= more; i++) {
        if (!utf8_continues(bytes[i]))
            return UTF8_INVALID;
        code = code << 6 | ((unsigned char)bytes[i] & 0x3FU);
    }
    if (!within(code, smallest[more], 0x10FFFF) || within(code, 0xD800, 0xDFFF))
        return UTF8_INVALID;
    *at += more;
    return code;
}

bool utf8_is_valid(const char *string) {
    while (*string)
        if (utf8_next(&string) == UTF8_INVALID)
            return false;
    return true;
}

bool utf8_is_control(uint32_t code) {
    return code < 0x20 || within(code, 0x7F, 0x9F) || within(code, 0x2028, 0x202E) ||
           within(code, 0x2066, 0x2069);
}

static int width_of(uint32_t code) {
    if (within(code, 0x300, 0x36F) || within(code, 0x200B, 0x200F) || within(code, 0xFE00, 0xFE0F))
        return 0;
    bool wide = within(code, 0x1100, 0x115F) || within(code, 0x2E80, 0xA4CF) ||
                within(code, 0xAC00, 0xD7A3) || within(code, 0xF900, 0xFAFF) ||
                within(code, 0xFF00, 0xFF60) || within(code, 0x1F300, 0x1FAFF) ||
                within(code, 0x20000, 0x3FFFD);
    return wide ? 2 : 1;
}

int utf8_columns(const char *bytes, size_t length) {
    int columns = 0;
    bool in_colour = false;
    for (const char *end = bytes + length; bytes < end;) {
        uint32_t code = utf8_next(&bytes);
        if (in_colour || code == '\033')
            in_colour = code != 'm';
        else
            columns += width_of(code);
    }
    return columns;
}

int utf8_width(const char *string) {
    return utf8_columns(string, strlen(string));
}
