#include "dice/spelling.h"

#include "base/utf8.h"

#include <string.h>

static bool is_space(uint32_t code) {
    return code == ' ' || (code >= '\t' && code <= '\r') || code == 0xA0 ||
           (code >= 0x2000 && code <= 0x200B) || code == 0x202F || code == 0x3000 || code == 0xFEFF;
}

// Never longer than the character's own bytes.
static const char *plain_spelling(uint32_t code, char single[2]) {
    if (code == 0x2264 || code == 0x2265)
        return code == 0x2264 ? "<=" : ">=";
    if (code == 0xD7 || code == 0xF7)
        return code == 0xD7 ? "*" : "/";
    if (code == 0x2212 || (code >= 0x2010 && code <= 0x2014))
        return "-";
    if (code >= 0xFF01 && code <= 0xFF5E) // full-width
        code -= 0xFEE0;
    if (code >= 'A' && code <= 'Z')
        code += 'a' - 'A';
    single[0] = (char)(code < 0x80 ? code : '?');
    return single;
}

// A space stays only between digits, so that "d6 1" is not taken for d61.
void spell_plainly(const char *typed, char *plain, uint16_t *origins) {
    size_t length = 0;
    bool after_space = false;
    for (const char *at = typed; *at;) {
        uint16_t origin = (uint16_t)(at - typed);
        uint32_t code = utf8_next(&at);
        char single[2] = {0};
        const char *spelling = is_space(code) ? "" : plain_spelling(code, single);
        if (after_space && is_digit(*spelling) && length && is_digit(plain[length - 1])) {
            origins[length] = origin;
            plain[length++] = ' ';
        }
        after_space = !*spelling;
        for (; *spelling; spelling++) {
            origins[length] = origin;
            plain[length++] = *spelling;
        }
    }
    plain[length] = '\0';
}

bool could_be_digit_dice(int64_t sides) {
    bool alike = true, has_six = false;
    for (int64_t rest = sides; rest > 0; rest /= 10) {
        if (!strchr("3468", '0' + (int)(rest % 10)))
            return false;
        alike &= rest % 10 == sides % 10;
        has_six |= rest % 10 == 6;
    }
    return sides > 9 && (alike || has_six);
}

ShortText digit_dice_spelt_out(int sides) {
    if (sides < 10)
        return shortf("d%d", sides);
    int place = 10;
    while (sides / place >= 10)
        place *= 10;
    return shortf("%d*d%d+%s", place, sides / place, digit_dice_spelt_out(sides % place).text);
}
