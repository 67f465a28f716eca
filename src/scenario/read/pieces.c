#include "scenario/read/pieces.h"

#include "base/names.h"
#include "scenario/read/scan.h"

#include <errno.h>
#include <string.h>

enum { IN_FILE = 1, IN_LIST, IN_RESULT }; // depths

// A byte of UTF-8, or two of UTF-16, as PowerShell saves what it redirects.
typedef struct {
    char bytes[2];
    size_t size;
    char ascii; // or '?'
} Unit;

static int next_byte(Pieces *pieces) {
    Input *input = pieces->input;
    if (pieces->position < input->start.length)
        return (unsigned char)input->start.bytes[pieces->position++];
    int byte = input->file ? getc_unlocked(input->file) : EOF;
    if (byte == EOF && input->file && ferror(input->file))
        input->error = errno;
    return byte;
}

static bool is_wide(const Pieces *pieces) {
    return pieces->input->start.bytes[0] == '\xFF';
}

static bool next_unit(Pieces *pieces, Unit *unit) {
    bool wide = is_wide(pieces);
    int low = next_byte(pieces), high = wide ? next_byte(pieces) : 0;
    *unit = (Unit){{(char)low, (char)high}, wide ? 2 : 1, (char)(high || low > 127 ? '?' : low)};
    return low != EOF && high != EOF;
}

static void follow_string(Pieces *pieces, char c) {
    pieces->in_string = pieces->escaped || c != '"';
    pieces->escaped = !pieces->escaped && c == '\\';
    if (pieces->in_string && pieces->word_length + 1 < sizeof pieces->word)
        pieces->word[pieces->word_length++] = c;
    pieces->word[pieces->word_length] = '\0';
}

static void open_collection(Pieces *pieces, char c) {
    bool top = pieces->depth == IN_FILE, result = pieces->depth == IN_RESULT && pieces->in_results;
    pieces->depth++;
    if (!pieces->after_key || pieces->dropping_from || !(top || result))
        return;
    if (top && c == '[' && strcmp(pieces->word, "results") == 0)
        pieces->in_results = true;
    if (name_index(pieces->word,
                   STRINGS("metrics", "tune", "audit", "question", "timeline", "position")) >= 0)
        pieces->dropping_from = pieces->depth;
}

// Returns the piece that the character belongs to, or NULL if it is left out.
static Text *follow(Pieces *pieces, char c) {
    int before = pieces->depth;
    bool was_in_string = pieces->in_string;
    if (pieces->in_string) {
        follow_string(pieces, c);
    } else if (c == '"') {
        pieces->in_string = true;
        pieces->word_length = 0;
    } else if (c == '{' || c == '[') {
        open_collection(pieces, c);
    } else if (c == '}' || c == ']') {
        pieces->depth--;
        pieces->in_results &= pieces->depth > IN_FILE;
        if (pieces->depth < pieces->dropping_from)
            pieces->dropping_from = 0;
    }
    if (c > ' ')
        pieces->after_key = c == ':' && !was_in_string;
    if (pieces->dropping_from && before >= pieces->dropping_from)
        return NULL;
    if (pieces->in_results && greatest(before, pieces->depth) > IN_LIST)
        return &pieces->result;
    bool between_results = pieces->in_results && before == IN_LIST && (c == ',' || c <= ' ');
    return between_results ? NULL : &pieces->rest;
}

bool starts_like_results(const Input *input) {
    Pieces pieces = {.input = &(Input){.start = input->start}};
    for (Unit unit; !pieces.in_results && next_unit(&pieces, &unit);) {
        follow(&pieces, unit.ascii);
        if (!pieces.in_string && unit.ascii == '/')
            return false; // a comment, which may hold anything
    }
    return pieces.in_results;
}

PieceKind pieces_next(Pieces *pieces) {
    text_clear(&pieces->result);
    for (Unit unit; next_unit(pieces, &unit);) {
        Text *piece = follow(pieces, unit.ascii);
        if (pieces->depth > DEEPEST_NESTING || pieces->depth < 0)
            return PIECE_DAMAGED;
        if (!piece)
            continue;
        text_add_bytes(piece, unit.bytes, unit.size);
        if (piece->length > pieces->limit)
            return PIECE_DAMAGED;
        if (piece == &pieces->result && pieces->depth == IN_LIST)
            return PIECE_RESULT;
    }
    return pieces->depth == 0 ? PIECE_REST : PIECE_DAMAGED;
}

Text pieces_head(const Pieces *pieces) {
    Text head = {0};
    text_add_bytes(&head, text_string(&pieces->rest), pieces->rest.length);
    text_add_bytes(&head, is_wide(pieces) ? "]\0}\0" : "]}", is_wide(pieces) ? 4 : 2);
    return head;
}

void pieces_free(Pieces *pieces) {
    text_free(&pieces->result);
    text_free(&pieces->rest);
}
