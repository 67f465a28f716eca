// A pattern repeats nothing larger than a byte, so each of its pieces matches one stretch of the
// subject. Backtracking then needs no stack: it changes the last piece that has another choice.
#include "lua/library/matcher.h"

#include <ctype.h>
#include <string.h>

enum { STEPS_TO_TRY = 3 };

static _Noreturn void refuse_pattern(const Matcher *matcher, const char *fault) {
    raise_mistake(matcher->L,
                  "this pattern has %s. To look for one of ( ) [ ] %% . + - * ? ^ $ itself, put %% "
                  "before it.",
                  fault);
}

// Each of these readers returns what follows.
static const char *read_set(const Matcher *matcher, Piece *piece, const char *at, const char *end) {
    piece->text = at;
    at += at < end && *at == '^';
    for (const char *first = at; at < end; at += *at == '%' && at + 1 < end ? 2 : 1)
        if (*at == ']' && at > first) {
            piece->end = at;
            return at + 1;
        }
    refuse_pattern(matcher, "a [ with no ]");
}

static const char *read_escape(const Matcher *matcher, Piece *piece, const char *at,
                               const char *end) {
    if (at == end)
        refuse_pattern(matcher, "a % at its end");
    if (*at == 'b') {
        if (end - at < 3)
            refuse_pattern(matcher, "a %b without two characters after it");
        *piece = (Piece){PIECE_BALANCED, .text = at + 1};
        return at + 3;
    }
    if (*at == 'f') {
        if (at[1] != '[')
            refuse_pattern(matcher, "a %f without a [ after it");
        piece->kind = PIECE_FRONTIER;
        return read_set(matcher, piece, at + 2, end);
    }
    *piece =
        (Piece){isdigit((unsigned char)*at) ? PIECE_REPEATED_CAPTURE : PIECE_CLASS, .text = at};
    int number = *at - '1';
    if (piece->kind == PIECE_REPEATED_CAPTURE &&
        (number < 0 || number >= matcher->capture_count || !matcher->captures[number].closing))
        refuse_pattern(matcher, "a % and a digit that stand for no earlier capture");
    return at + 1;
}

static Capture *open_capture(Matcher *matcher) {
    for (int i = matcher->capture_count - 1; i >= 0; i--)
        if (!matcher->captures[i].closing)
            return &matcher->captures[i];
    return NULL;
}

static const char *read_piece(Matcher *matcher, Piece *piece, const char *at, const char *end) {
    *piece = (Piece){PIECE_BYTE, .text = at};
    char first = *at++;
    if (first == '(') {
        if (matcher->capture_count == MOST_CAPTURES)
            refuse_pattern(matcher, "too many captures");
        piece->kind = PIECE_BRACKET;
        matcher->captures[matcher->capture_count++] = (Capture){piece, NULL};
    } else if (first == ')') {
        Capture *capture = open_capture(matcher);
        if (!capture)
            refuse_pattern(matcher, "a ) with no (");
        piece->kind = PIECE_BRACKET;
        capture->closing = piece;
    } else if (first == '%') {
        at = read_escape(matcher, piece, at, end);
    } else if (first == '[') {
        piece->kind = PIECE_SET;
        at = read_set(matcher, piece, at, end);
    } else if (first == '.') {
        piece->kind = PIECE_ANY;
    } else if (first == '$' && at == end) {
        piece->kind = PIECE_END;
    }
    if (piece->kind <= PIECE_SET && *at && strchr("?*+-", *at))
        piece->repeat = *at++;
    return at;
}

void matcher_start(Matcher *matcher, lua_State *L, int subject, int pattern, bool may_anchor) {
    size_t length = 0;
    matcher->L = L;
    matcher->subject = luaL_checklstring(L, subject, &length);
    matcher->subject_end = matcher->subject + length;
    const char *at = luaL_checklstring(L, pattern, &length), *end = at + length;
    take_steps(L, 2 * STEPS_TO_TRY * ((int64_t)length + 2));
    matcher->anchored = may_anchor && *at == '^';
    matcher->capture_count = 0;
    matcher->pieces = matcher->pieces_end =
        length <= FEW_PIECES ? matcher->few : lua_newuserdatauv(L, length * sizeof(Piece), 0);
    for (at += matcher->anchored; at < end;)
        at = read_piece(matcher, matcher->pieces_end++, at, end);
    if (open_capture(matcher))
        refuse_pattern(matcher, "a ( with no )");
}

static int is_zero(int byte) {
    return byte == 0;
}

static bool in_class(unsigned char letter, unsigned char byte) {
    static const char letters[] = "acdglpsuwxz";
    static int (*const tests[])(int) = {isalpha, iscntrl, isdigit, isgraph,  islower, ispunct,
                                        isspace, isupper, isalnum, isxdigit, is_zero};
    const char *known = memchr(letters, tolower(letter), sizeof letters - 1);
    if (!known)
        return letter == byte;
    return (byte < 0x80 && tests[known - letters](byte)) != (letter < 'a');
}

static bool in_set(const Matcher *matcher, const Piece *set, unsigned char byte) {
    take_steps(matcher->L, 2 * (set->end - set->text));
    const unsigned char *at = (const unsigned char *)set->text;
    const unsigned char *end = (const unsigned char *)set->end;
    bool inverted = *at == '^', found = false;
    for (at += inverted; at < end && !found;) {
        int size = *at == '%' ? 2 : at[1] == '-' && at + 2 < end ? 3 : 1;
        found = size == 2 ? in_class(at[1], byte) : *at <= byte && byte <= at[size - 1];
        at += size;
    }
    return found != inverted;
}

// Takes one more byte, if it fits.
static bool stretch(const Matcher *matcher, Piece *piece) {
    take_steps(matcher->L, STEPS_TO_TRY);
    if (piece->to == matcher->subject_end)
        return false;
    unsigned char byte = (unsigned char)*piece->to, wanted = (unsigned char)*piece->text;
    bool fits = piece->kind == PIECE_BYTE    ? byte == wanted
                : piece->kind == PIECE_CLASS ? in_class(wanted, byte)
                : piece->kind == PIECE_SET   ? in_set(matcher, piece, byte)
                                             : true;
    piece->to += fits;
    return fits;
}

static bool match_balanced(const Matcher *matcher, Piece *piece) {
    if (piece->to == matcher->subject_end || *piece->to++ != piece->text[0])
        return false;
    size_t depth = 1;
    while (depth > 0 && piece->to < matcher->subject_end) {
        take_steps(matcher->L, 1);
        char byte = *piece->to++;
        depth = byte == piece->text[1] ? depth - 1 : depth + (byte == piece->text[0]);
    }
    return depth == 0;
}

static bool is_position(Capture capture) {
    return capture.closing == capture.opening + 1;
}

static bool match_again(const Matcher *matcher, Piece *piece) {
    Capture capture = matcher->captures[*piece->text - '1'];
    ptrdiff_t length = capture.closing->from - capture.opening->from;
    if (is_position(capture) || length > matcher->subject_end - piece->from)
        return false;
    take_steps(matcher->L, length / 8);
    piece->to += length;
    return memcmp(capture.opening->from, piece->from, (size_t)length) == 0;
}

static bool first_choice(const Matcher *matcher, Piece *piece, const char *at) {
    take_steps(matcher->L, STEPS_TO_TRY);
    piece->from = piece->to = at;
    switch (piece->kind) {
    case PIECE_BRACKET:
        return true;
    case PIECE_END:
        return at == matcher->subject_end;
    case PIECE_BALANCED:
        return match_balanced(matcher, piece);
    case PIECE_REPEATED_CAPTURE:
        return match_again(matcher, piece);
    case PIECE_FRONTIER: // Lua ends every string with a zero
        return !in_set(matcher, piece, at > matcher->subject ? (unsigned char)at[-1] : 0) &&
               in_set(matcher, piece, (unsigned char)*at);
    default:
        if (piece->repeat == '-')
            return true;
        while (stretch(matcher, piece) && (piece->repeat == '*' || piece->repeat == '+'))
            continue;
        return piece->to > at || piece->repeat == '*' || piece->repeat == '?';
    }
}

static bool next_choice(const Matcher *matcher, Piece *piece) {
    if (piece->repeat == '-')
        return stretch(matcher, piece);
    if (!piece->repeat || piece->to - piece->from == (piece->repeat == '+'))
        return false;
    piece->to--;
    return true;
}

const char *match_at(Matcher *matcher, const char *start) {
    const char *at = start;
    for (Piece *piece = matcher->pieces; piece < matcher->pieces_end; at = piece++->to) {
        if (first_choice(matcher, piece, at))
            continue;
        do {
            if (piece == matcher->pieces)
                return NULL;
        } while (!next_choice(matcher, --piece));
    }
    return at;
}

void push_capture(const Matcher *matcher, int number) {
    Capture capture = matcher->captures[number];
    const char *from = capture.opening->from;
    if (is_position(capture))
        lua_pushinteger(matcher->L, from - matcher->subject + 1);
    else
        lua_pushlstring(matcher->L, from, (size_t)(capture.closing->from - from));
}
