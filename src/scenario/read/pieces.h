// Cuts a large result file into pieces that can be parsed one at a time: each of its "results", and
// last of all the rest. What came of the games is left out, since playing again does not need it.
#pragma once

#include "base/read/source.h"

typedef enum { PIECE_RESULT, PIECE_REST, PIECE_DAMAGED } PieceKind;

// Start with `input` and `limit` alone.
typedef struct {
    Input *input;
    size_t limit;      // of a piece, in bytes
    Text result, rest; // in the file's own encoding

    size_t position;
    int depth, dropping_from;
    bool in_results, in_string, escaped, after_key;
    char word[16]; // the start of the latest string
    size_t word_length;
} Pieces;

// Whether the bytes that have been read are the start of a result file, in strict JSON.
bool starts_like_results(const Input *input);

// A piece is damaged if the file ends within it, or it is past the limit of size or of nesting.
PieceKind pieces_next(Pieces *pieces);

// After a result: all that came before the results, as a whole object. The caller frees it.
Text pieces_head(const Pieces *pieces);
void pieces_free(Pieces *pieces);
