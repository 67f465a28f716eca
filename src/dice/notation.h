// Dice notation, such as 4d6kh3+1, read into a tree. docs/dice.md says what it all means.
#pragma once

#include "base/memory.h"
#include "base/text.h"

enum {
    LONGEST_NOTATION = 500, // bytes
    LARGEST_HANDFUL = 1000000,
    LARGEST_FACE = 1000000000,
};

// No part of a notation may come to more than this, either way, so a double holds every total.
#define LARGEST_TOTAL INT64_C(1000000000000000)

typedef struct {
    int64_t lowest, highest;
} Bounds;

typedef struct {
    int sides;
    const int *faces;     // in rising order; NULL for 1 to `sides`
    int64_t reroll_up_to; // a first roll of this or less is made again, once
    int most_rolls;       // 1, unless it explodes: then so many that more has a chance below 2^-80
    Bounds bounds;
} Die;

typedef enum {
    TERM_NUMBER,
    TERM_DICE, // `left` is how many, and less than none is none
    TERM_TEST, // 1 if `left` passes, or else 0
    TERM_ADD,
    TERM_SUBTRACT,
    TERM_MULTIPLY,
    TERM_DIVIDE,
} TermKind;

typedef struct Term {
    TermKind kind;
    Bounds bounds; // no total lies outside them
    const struct Term *left, *right;
    Die die;
    int keep; // at most so many dice count
    bool keeps_lowest;
    bool tested; // a die counts 1 if it passes, and not its face
    Bounds passing;
} Term;

typedef struct {
    const Term *root;
    const char *text;    // in lower-case ASCII, without spaces
    const char *caution; // NULL, or sentences on a part that the writer may have meant otherwise
    bool explodes;
} Notation;

// If the text is no notation, `reason` gets whole sentences on what is wrong, and where.
bool notation_read(Arena *memory, const char *text, size_t length, Notation *notation,
                   Text *reason);

static inline bool in_bounds(int64_t value, Bounds bounds) {
    return value >= bounds.lowest && value <= bounds.highest;
}

static inline int die_face(const Die *die, int index) {
    return die->faces ? die->faces[index] : index + 1;
}

static inline int die_top_face(const Die *die) {
    return die_face(die, die->sides - 1);
}

int die_top_faces(const Die *die); // how many sides show it

static inline int dice_to_roll(int64_t count) {
    return count < 0 ? 0 : (int)count;
}

// Whether some of the dice may be left out of the total.
static inline bool term_drops_dice(const Term *dice) {
    return dice->keep < dice->left->bounds.highest;
}

// What a die that is kept adds to the total.
static inline int64_t term_worth(const Term *term, int64_t shown) {
    return term->tested ? in_bounds(shown, term->passing) : shown;
}

// The four operations. Division rounds down.
static inline int64_t term_apply(TermKind kind, int64_t a, int64_t b) {
    if (kind == TERM_DIVIDE) // NOLINTNEXTLINE(*DivideZero): notation_read() refuses that
        return a / b - (a % b != 0 && (a < 0) != (b < 0));
    return kind == TERM_ADD ? a + b : kind == TERM_SUBTRACT ? a - b : a * b;
}
