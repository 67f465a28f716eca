#include "base/read/quotes.h"

#include "base/read/source.h"
#include "base/utf8.h"

#include <string.h>

typedef enum { NO_QUOTE, DOUBLE, SINGLE } Family;

static Family family_at(const char *at) {
    uint32_t code = utf8_next(&at);
    if (code == '"' || (code >= 0x201C && code <= 0x201F) || code == 0xAB || code == 0xBB)
        return DOUBLE;
    return code == '\'' || (code >= 0x2018 && code <= 0x201B) ? SINGLE : NO_QUOTE;
}

size_t quote_length(const char *at) {
    const char *next = at;
    utf8_next(&next);
    return family_at(at) == NO_QUOTE ? 0 : (size_t)(next - at);
}

static bool is_left_mark(const char *at) {
    uint32_t code = utf8_next(&at);
    return code == 0x201C || code == 0x2018 || code == 0xAB;
}

static const char *past_spaces(const char *at) {
    while (*at != '\n' && space_length(at))
        at += space_length(at);
    return at;
}

static const char *next_mark(const char *at, Family family) {
    for (; *at && *at != '\n'; at++) {
        if (*at == '\\' && at[1] && at[1] != '\n')
            at++;
        else if (family_at(at) == family)
            return at;
    }
    return NULL;
}

static bool nothing_follows(const char *at) {
    return !*at || strchr("\n}]", *at) || (at[0] == '/' && (at[1] == '/' || at[1] == '*'));
}

static bool is_key(const char *at) {
    const char *end = quote_length(at) ? next_mark(at + quote_length(at), family_at(at)) : NULL;
    return end && *past_spaces(end + quote_length(end)) == ':';
}

static const char *after_mark(const char *mark) {
    return past_spaces(mark + quote_length(mark));
}

// As they do after an apostrophe, inches, or an inner “quotation”.
static bool words_follow(const char *mark) {
    const char *next = after_mark(mark);
    if (*next == ',')
        next = past_spaces(next + 1);
    return *next && !strchr("\n}]{[", *next) && !quote_length(next);
}

// Whether the file would go on as it should if the text ended at this mark.
static bool could_close(const char *mark, QuoteRole role) {
    const char *next = after_mark(mark);
    if (role == AS_KEY)
        return *next == ':';
    if (*next != ',')
        return nothing_follows(next);
    next = past_spaces(next + 1);
    return role == AS_ITEM || nothing_follows(next) || is_key(next);
}

const char *closing_quote(const char *opening, QuoteRole role) {
    Family family = family_at(opening);
    const char *first = next_mark(opening + quote_length(opening), family), *straight = NULL;
    // Sound JSON is always read as JSON, whatever curly quotes its text holds.
    if (*opening == '"') {
        straight = first;
        while (straight && *straight != '"')
            straight = next_mark(straight + quote_length(straight), family);
        const char *next = straight ? past_spaces(straight + 1) : NULL;
        if (next && (nothing_follows(next) || *next == (role == AS_KEY ? ':' : ',')))
            return straight;
    }
    bool quoting = false;
    for (const char *mark = first; mark && mark != straight;
         mark = next_mark(mark + quote_length(mark), family)) {
        bool ends_inner = quoting && !is_left_mark(mark) && *mark != '"';
        if (could_close(mark, role) && !(ends_inner && words_follow(mark)))
            return mark;
        // Going on past a key would swallow it, and so hide a missing comma or quote.
        if (*after_mark(mark) == ':')
            return straight;
        if (!ends_inner && !is_left_mark(mark) && !words_follow(mark))
            return straight ? straight : mark;
        quoting = is_left_mark(mark);
    }
    return straight ? straight : first && !is_left_mark(first) ? first : NULL;
}
