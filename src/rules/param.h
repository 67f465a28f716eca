// How a rule set declares a parameter. Loading, checking, --set, describe, new and the docs' tables
// all work from these declarations.
#pragma once

#include "dice/dice.h"

typedef enum {
    KIND_PRINTED,  // the source states it; changing it is a house rule
    KIND_RULING,   // the source can be read in several ways
    KIND_SUPPLIED, // the source lacks it, and the value is ours
    KIND_TACTIC,   // a choice that a player makes
    KIND_COUNT
} Kind;

extern const char *const kind_names[];

// Each type, and the member that holds it in the rule set's struct of parameters.
typedef enum {
    TYPE_WHOLE,  // int, from `min` to `max`
    TYPE_SCORE,  // the same, for a roll to be reached; it may be written "9+"
    TYPE_CHANCE, // double, from 0 to 1; it may be written "25%"
    TYPE_SWITCH, // bool
    TYPE_CHOICE, // int or enum: a place in `choices`
    TYPE_DICE,   // Dice, whose totals lie from `min` to `max`
    TYPE_FACES,  // unsigned: a set of FACE()s from `min` to `max` (at most 31), written "1-4, 6"
    TYPE_TEXT,   // char[]: a line of the user's words
    TYPE_ROW,    // char[NAME_SIZE]: the name of a row of the list `refers_to`
    TYPE_LIST,   // an array of `min` to `max` structs, each starting with char name[NAME_SIZE]
} Type;

extern const char *const type_names[];

typedef enum { NO_SIDE, SIDE_A, SIDE_B } Owner;

enum { NAME_SIZE = 48, PATH_SIZE = 128 };

#define FACE(face) (1U << (face))
#define FACES(first, last) (FACE(last) - FACE(first) + FACE(last))

// One value in a list's default rows whose kind is not that of its column.
typedef struct {
    const char *row, *field;
    Kind kind;
} RowKind;

typedef struct Param {
    const char *name; // dots may group related parameters: "morale.retire_on"
    Type type;
    Kind kind;
    size_t offset, size; // use AT()
    const char *help;    // one line, without a full stop

    int min, max;
    double least_chance, most_chance; // narrow a chance, unless they are 0
    double initial;                   // the default of a number, switch, choice or set of faces
    Dice dice;                        // the default of dice
    const char *text;                 // the default of text or of a row's name
    const char *const *choices;       // ends with NULL
    const char *const *meanings;      // a line of help for each of those, without a full stop
    const char *refers_to;

    // The plausible values of a supplied number or a numeric tactic. If `relative`, they are added
    // to the value in force; for dice they always are.
    double low, high;
    bool relative;
    bool unused_at_zero; // 0 leaves a rule out of the scenario, and so is no guess to be audited

    Owner side; // whose tactic it is

    // Optional: the tactic as an order to a player, in which {} stands for its value. A switch has
    // two, for false and then true. A choice needs none, since it has `meanings`.
    const char *const *advice;

    bool pair;       // text of two numbers with a comma between them, such as a square
    bool lines;      // text such as a map, up to `max` by `max`: in a file, a list of lines
    bool required;   // a field that every row of its list must give
    bool decorative; // words for people, which cannot change a game

    // A list. The offsets of its fields are within one row.
    const struct Param *fields; // ends with a zeroed entry, and leaves out `name`
    size_t row_size, count_offset;
    const void *rows;
    int row_count;
    const RowKind *row_kinds; // ends with a zeroed entry; may be NULL
} Param;

#define AT(Struct, member) .offset = offsetof(Struct, member), .size = sizeof(((Struct *)0)->member)

// A params.c defines PARAMS as its struct. Most parameters have the name of their member.
#define IN(member) AT(PARAMS, member)
#define NAMED(member, type, kind) #member, type, kind, IN(member)
#define WHOLE(member, kind, from, to) NAMED(member, TYPE_WHOLE, kind), .min = (from), .max = (to)
#define RULING(member) NAMED(member, TYPE_CHOICE, KIND_RULING)

// The params.c also says what range its scores have.
#define SCORE(member, kind)                                                                        \
    NAMED(member, TYPE_SCORE, kind), .min = LOWEST_SCORE, .max = HIGHEST_SCORE

// For a list: its array, the int that counts its rows, and a constant array of default rows.
#define LIST_AT(Struct, array, count, default_rows)                                                \
    AT(Struct, array), .count_offset = offsetof(Struct, count),                                    \
                       .row_size = sizeof(((Struct *)0)->array[0]), .rows = (default_rows),        \
                       .row_count = COUNT_OF(default_rows)

#define CHOICES(...) .choices = STRINGS(__VA_ARGS__)
#define ADVICE(...) .advice = STRINGS(__VA_ARGS__)
#define MEANINGS(...) .meanings = STRINGS(__VA_ARGS__)

// The row with this name among `count` rows of `row_size` bytes, or -1.
int find_row(const void *rows, int count, size_t row_size, const char *name);
