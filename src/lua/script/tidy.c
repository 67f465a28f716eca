#include "lua/script/tidy.h"

#include "base/read/quotes.h"
#include "base/read/source.h"
#include "base/utf8.h"
#include "lua/script/tokens.h"

#include <string.h>
#include <strings.h>

static uint32_t code_at(const char *at) {
    return utf8_next(&at);
}

// The straight mark that this one stands for, or 0.
static char straight_mark(const char *at) {
    uint32_t code = code_at(at);
    bool single = code == '\'' || (code >= 0x2018 && code <= 0x201B);
    return (char)(!quote_length(at) ? 0 : single ? '\'' : '"');
}

static const char *past_blanks(const char *at) {
    while (*at != '\n' && space_length(at))
        at += space_length(at);
    return at;
}

// Whether code, rather than more words, follows the mark: so it is no apostrophe and no inch sign.
// In code no two values stand side by side, unless the second begins a statement.
static bool could_close(const char *mark) {
    Token last = {.type = TOKEN_STRING, .text = mark};
    const char *at = past_blanks(mark + quote_length(mark));
    while (*at && *at != '\n' && past_comment(at) == at) {
        if (quote_length(at))
            return token_is_any(&last, STRINGS("(", "[", "{", ",", ";", "=", "==", "~=", "<", ">",
                                               "<=", ">=", "..", "and", "or", "return"));
        Token token = token_at(at);
        at = past_blanks(at + token.length);
        if (ends_value(&last) && starts_value(&token) && *token.text != '{' && *at != '=' &&
            *at != '(')
            return false;
        last = token;
    }
    return true;
}

// The mark that ends the string, or NULL if its line has none. A string may hold a “quotation”.
static const char *closing_mark(const char *opening) {
    enum { MOST_MARKS_WITHIN = 40 };
    char family = straight_mark(opening);
    const char *at = opening + quote_length(opening), *first = NULL;
    bool quoting = false;
    for (int marks = 0; *at && *at != '\n' && (!first || marks < MOST_MARKS_WITHIN);) {
        if (straight_mark(at) == family) {
            if ((*at == family && *opening == family) || (!quoting && could_close(at)))
                return at;
            bool left = code_at(at) == 0x201C || code_at(at) == 0x2018;
            first = first || quoting || left ? first : at;
            quoting = left;
            marks++;
        }
        if (*at == '\\')
            at = past_escape(at);
        else
            utf8_next(&at);
    }
    return first;
}

// Past the marks that a forum or a chat program puts round code, or a first line for the shell.
static const char *past_fence(const char *at, bool first) {
    size_t ticks = strspn(at, "`");
    if (ticks >= 3)
        return at + ticks + (strncasecmp(at + ticks, "lua", 3) == 0 ? 3 : 0);
    if (first && strncmp(at, "#!", 2) == 0)
        return at + strcspn(at, "\n");
    if (first && strncasecmp(at, "[code=lua]", strlen("[code=lua]")) == 0)
        return at + strlen("[code=lua]");
    const char *tag = first ? "[code]" : "[/code]";
    return strncasecmp(at, tag, strlen(tag)) == 0 ? at + strlen(tag) : at;
}

// Copies up to `end`, with plain spaces, and with a backslash before each bare `quote`.
static const char *copy(Text *tidy, const char *at, const char *end, char quote) {
    while (at < end) {
        const char *start = at;
        uint32_t code = utf8_next(&at);
        if (quote && code == '\\' && at < end && straight_mark(at)) {
            text_addf(tidy, "\\%c", straight_mark(at));
            at += quote_length(at);
            continue;
        }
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
    for (const char *start = text + strspn(text, " \n"); *text;) {
        const char *fence_end = past_fence(text, text == start);
        if (fence_end > text) {
            text = fence_end;
            continue;
        }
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
