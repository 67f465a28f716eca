#include "lua/script/tidy.h"

#include "base/read/quotes.h"
#include "base/read/source.h"
#include "base/utf8.h"
#include "lua/script/tokens.h"

#include <string.h>

static uint32_t code_at(const char *at) {
    return utf8_next(&at);
}

// The straight mark that this one stands for, or 0.
static char straight_mark(const char *at) {
    uint32_t code = code_at(at);
    bool single = code == '\'' || (code >= 0x2018 && code <= 0x201B);
    return (char)(!quote_length(at) ? 0 : single ? '\'' : '"');
}

// Whether code, rather than more words, follows the mark: so it is no apostrophe and no inch sign.
static bool could_close(const char *mark) {
    const char *next = mark + quote_length(mark);
    while (*next != '\n' && space_length(next))
        next += space_length(next);
    size_t word = strspn(next, "abcdefghijklmnopqrstuvwxyz");
    Token token = {.text = next, .length = (int)word};
    return word > 0 ? token_is_any(&token, lua_keywords)
                    : strchr("\n,;)}]=~<>:", *next) || !strncmp(next, "..", 2) ||
                          !strncmp(next, "--", 2);
}

// The mark that ends the string, or NULL if its line has none. A string may hold a “quotation”.
static const char *closing_mark(const char *opening) {
    char family = straight_mark(opening);
    const char *last = NULL;
    bool quoting = false;
    for (const char *at = opening + quote_length(opening); *at && *at != '\n'; utf8_next(&at)) {
        if (*at == '\\' && at[1]) {
            at++;
        } else if (straight_mark(at) == family) {
            bool left = code_at(at) == 0x201C || code_at(at) == 0x2018;
            if ((*at == family && *opening == family) || (!quoting && could_close(at)))
                return at;
            quoting = left;
            last = at;
        }
    }
    return last;
}

// Copies up to `end`, with plain spaces, and with a backslash before each bare `quote`.
static const char *copy(Text *tidy, const char *at, const char *end, char quote) {
    while (at < end) {
        const char *start = at;
        uint32_t code = utf8_next(&at);
        if (quote && code == '\\' && at < end)
            utf8_next(&at);
        else if (quote && code == (uint32_t)quote)
            text_add_char(tidy, '\\');
        if (code < 0x80 || !space_length(start))
            text_add_bytes(tidy, start, (size_t)(at - start));
        else if (!is_invisible(code))
            text_add_char(tidy, ' ');
    }
    return at;
}

Text tidied_lua(const char *text) {
    Text tidy = {0};
    while (*text) {
        const char *end = *text == '-' ? past_comment(text) : past_long_string(text);
        char quote = straight_mark(text);
        if (quote) {
            const char *closing = closing_mark(text), *words = text + quote_length(text);
            text_add_char(&tidy, quote);
            text = copy(&tidy, words, closing ? closing : words + strcspn(words, "\n"), quote);
            text_add_bytes(&tidy, &quote, closing != NULL);
            text += quote_length(text);
            continue;
        }
        if (end == text)
            utf8_next(&end);
        text = copy(&tidy, text, end, 0);
    }
    return tidy;
}
