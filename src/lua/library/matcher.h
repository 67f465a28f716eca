// Matches Lua's patterns, and pays for every try, so that a runaway pattern is stopped by a count.
#pragma once

#include "lua/sandbox/inside.h"

enum { MOST_CAPTURES = 32, FEW_PIECES = 24 };

typedef enum {
    PIECE_BYTE,
    PIECE_ANY,
    PIECE_CLASS,
    PIECE_SET,
    PIECE_BALANCED,
    PIECE_FRONTIER,
    PIECE_REPEATED_CAPTURE,
    PIECE_BRACKET,
    PIECE_END
} PieceKind;

typedef struct {
    PieceKind kind;
    char repeat;            // one of ?*+-, or 0
    const char *text, *end; // in the pattern, without a % or square brackets
    const char *from, *to;  // what it has matched
} Piece;

typedef struct {
    const Piece *opening, *closing;
} Capture;

typedef struct {
    lua_State *L;
    const char *subject, *subject_end;
    bool anchored;
    Piece *pieces, *pieces_end;
    int capture_count;
    Capture captures[MOST_CAPTURES];
    Piece few[FEW_PIECES];
} Matcher;

// Reads the subject and the pattern at those indices. A long pattern leaves a value on the stack.
void matcher_start(Matcher *matcher, lua_State *L, int subject, int pattern, bool may_anchor);

// The end of the match that begins at `start`, or NULL.
const char *match_at(Matcher *matcher, const char *start);

void push_capture(const Matcher *matcher, int number); // from 0, after a match
