// UTF-8, read without regard to the locale, so that the locale cannot change any output.
#pragma once

#include "base/common.h"

#define UTF8_INVALID UINT32_MAX

// Returns the character at `*at` and steps past it; for a bad byte, UTF8_INVALID and one step.
uint32_t utf8_next(const char **at);
bool utf8_is_valid(const char *string);

// Codes that a terminal obeys instead of showing, those that reverse the writing among them.
bool utf8_is_control(uint32_t code);

// The columns that these bytes fill on a terminal. Colour sequences fill none.
int utf8_columns(const char *bytes, size_t length);
int utf8_width(const char *string);

static inline bool utf8_continues(char byte) {
    return ((unsigned char)byte & 0xC0) == 0x80;
}
