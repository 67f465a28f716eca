#include "base/read/source.h"

#include "base/utf8.h"

#include <errno.h>
#include <iconv.h>
#include <stdio.h>
#include <string.h>

char *arena_text(Arena *memory, const char *bytes, size_t length) {
    return memcpy(arena_allocate(memory, length + 1, 1), bytes, length);
}

static bool starts_with(const char *bytes, size_t length, const char *prefix, size_t size) {
    return length >= size && memcmp(bytes, prefix, size) == 0;
}

#define STARTS_WITH(bytes, length, literal) starts_with(bytes, length, literal, sizeof(literal) - 1)

static const char *foreign_format(const char *bytes, size_t length) {
    if (STARTS_WITH(bytes, length, "{\\rtf"))
        return "rich text (RTF)";
    if (STARTS_WITH(bytes, length, "PK\3\4") || STARTS_WITH(bytes, length, "\xD0\xCF\x11\xE0"))
        return "a Word or other office document";
    return STARTS_WITH(bytes, length, "%PDF-") ? "a PDF" : NULL;
}

// One stray byte must not turn all the accents of a UTF-8 file into nonsense.
static bool is_mostly_utf8(const char *bytes) {
    size_t good = 0, bad = 0;
    while (*bytes) {
        uint32_t code = utf8_next(&bytes);
        bad += code == UTF8_INVALID;
        good += code != UTF8_INVALID && code >= 0x80;
    }
    return bad == 0 || good > bad;
}

// Without a byte order mark, UTF-16 shows by the zero half of its first character.
static const char *encoding_of(const char *bytes, size_t length) {
    if (STARTS_WITH(bytes, length, "\xFF\xFE\0\0"))
        return "UTF-32LE";
    if (STARTS_WITH(bytes, length, "\xFF\xFE") || (length >= 2 && bytes[0] && !bytes[1]))
        return "UTF-16LE";
    if (STARTS_WITH(bytes, length, "\xFE\xFF") || (length >= 2 && !bytes[0] && bytes[1]))
        return "UTF-16BE";
    return STARTS_WITH(bytes, length, "\xEF\xBB\xBF") || is_mostly_utf8(bytes) ? "UTF-8"
                                                                               : "WINDOWS-1252";
}

// Converts as far as it can, and returns whether that was to the end.
static bool convert(const char *encoding, char *bytes, size_t length, Text *text) {
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1)
        return false;
    bool stuck = false;
    while (length > 0 && !stuck) {
        char buffer[16384], *out = buffer;
        size_t room = sizeof buffer;
        stuck = iconv(converter, &bytes, &length, &out, &room) == (size_t)-1 && errno != E2BIG;
        text_add_bytes(text, buffer, (size_t)(out - buffer));
    }
    iconv_close(converter);
    return !stuck;
}

static Source *with_plain_line_ends(Arena *memory, const char *name, const Text *text) {
    Source *source = arena_allocate(memory, 1, sizeof *source);
    source->name = arena_text(memory, name, strlen(name));
    source->text = arena_allocate(memory, text->length + 1, 1);
    const char *at = text_string(text), *end = at + text->length;
    if (STARTS_WITH(at, text->length, "\xEF\xBB\xBF"))
        at += 3;
    for (; at < end; at++) {
        if (at[0] != '\r')
            source->text[source->length++] = *at;
        else if (at[1] != '\n')
            source->text[source->length++] = '\n';
    }
    return source;
}

static const Source *decode(Arena *memory, const char *name, const Text *raw, Faults *faults) {
    const char *encoding = encoding_of(text_string(raw), raw->length);
    const char *foreign = foreign_format(text_string(raw), raw->length);
    SCOPED_TEXT text = {0};
    bool whole = convert(encoding, raw->bytes, raw->length, &text);
    const Source *source = with_plain_line_ends(memory, name, &text);

    size_t readable = strlen(source->text);
    if (foreign)
        fault(faults, (Place){.source = source},
              "this is %s, not plain text. Save it again as plain text (in TextEdit: Format, Make "
              "Plain Text).",
              foreign);
    else if (readable < source->length)
        fault(faults, (Place){.source = source, .offset = readable},
              "this is not a text file: it holds a zero byte.");
    else if (!whole)
        fault(faults, (Place){.source = source, .offset = readable},
              "the text cannot be read as %s from here on. Save it again as UTF-8.", encoding);
    else
        return source;
    return NULL;
}

const Source *source_from_bytes(Arena *memory, const char *name, const char *bytes, size_t length,
                                Faults *faults) {
    SCOPED_TEXT raw = {0};
    text_add_bytes(&raw, bytes, length);
    return decode(memory, name, &raw, faults);
}

Input input_open(const char *path) {
    if (strcmp(path, "-") == 0)
        return (Input){.name = "standard input", .file = stdin};
    FILE *file = fopen(path, "rb");
    return (Input){.name = path, .file = file, .error = file ? 0 : errno};
}

void input_read_past(Input *input, size_t length) {
    char buffer[65536];
    while (!input->error && !feof(input->file) && input->start.length <= length) {
        size_t got = fread(buffer, 1, sizeof buffer, input->file);
        input->error = ferror(input->file) ? errno : 0;
        text_add_bytes(&input->start, buffer, got);
    }
}

void input_close(Input *input) {
    if (input->file && input->file != stdin)
        fclose(input->file);
    text_free(&input->start);
    input->file = NULL;
}

const Source *source_from_input(Arena *memory, Input *input, const char *what, int most_megabytes,
                                Place named_at, Faults *faults) {
    size_t limit = (size_t)most_megabytes * MEGABYTE;
    input_read_past(input, limit);
    if (input->error)
        fault(faults, named_at, "cannot read %s: %s.", input->name, strerror(input->error));
    else if (input->start.length > limit)
        fault(faults, named_at, "%s is too large: the limit for %s is %d MB.", input->name, what,
              most_megabytes);
    else
        return decode(memory, input->name, &input->start, faults);
    return NULL;
}

const Source *source_read(Arena *memory, const char *path, const char *what, int most_megabytes,
                          Place named_at, Faults *faults) {
    SCOPED(input_close) Input input = input_open(path);
    return source_from_input(memory, &input, what, most_megabytes, named_at, faults);
}

bool is_invisible(uint32_t code) {
    return (code >= 0x200B && code <= 0x200F) || code == 0x2060 || code == 0xFEFF || code == 0xAD;
}

static bool is_space(uint32_t code) {
    return code == ' ' || (code >= '\t' && code <= '\r') || code == 0x85 || code == 0xA0 ||
           (code >= 0x2000 && code <= 0x200A) || code == 0x2028 || code == 0x2029 ||
           code == 0x202F || code == 0x3000 || is_invisible(code);
}

size_t space_length(const char *at) {
    const char *next = at;
    return is_space(utf8_next(&next)) ? (size_t)(next - at) : 0;
}

void trim_end(char *text) {
    char *end = text;
    for (char *at = text; *at;) {
        size_t space = space_length(at);
        at += space ? space : 1;
        end = space ? end : at;
    }
    *end = '\0';
}

char *tidied(Arena *memory, const char *text) {
    char *tidy = arena_allocate(memory, strlen(text) + 1, 1), *end = tidy;
    while (*text) {
        const char *start = text;
        uint32_t code = utf8_next(&text);
        if (is_invisible(code) || (is_space(code) && end == tidy))
            continue;
        if (is_space(code))
            *end++ = ' ';
        else if ((code >= 0x2010 && code <= 0x2014) || code == 0x2212)
            *end++ = '-';
        else if (code == 0x2026) // an editor's ellipsis, in a range
            end = stpcpy(end, "..");
        else
            while (start < text)
                *end++ = *start++;
    }
    while (end > tidy && end[-1] == ' ')
        *--end = '\0';
    return tidy;
}
