#include "scenario/read/scan.h"

#include "base/names.h"
#include "base/read/quotes.h"
#include "base/read/source.h"
#include "base/utf8.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const Source *source;
    const char *at;
    size_t most_values;
    Scan *result;
    Faults *faults;
} Scanner;

static bool scan_value(Scanner *scanner, const char *key, int depth);

static Place place_at(const Scanner *scanner, const char *at) {
    return (Place){.source = scanner->source, .offset = (size_t)(at - scanner->source->text)};
}

#define REFUSE(scanner, at, ...) fault((scanner)->faults, place_at(scanner, at), __VA_ARGS__)

static bool starts_comment(const char *at) {
    return at[0] == '/' && (at[1] == '/' || at[1] == '*');
}

// Word processors have line ends of their own, which the source keeps in case they stand in a
// title.
static const char *end_of_line(const char *at) {
    for (const char *next = at;; at = next) {
        uint32_t code = utf8_next(&next);
        if (code == 0 || code == '\n' || code == 0x85 || code == 0x2028 || code == 0x2029)
            return at;
    }
}

static bool skip_blank(Scanner *scanner) {
    for (;;) {
        const char *at = scanner->at;
        if (space_length(at)) {
            scanner->at += space_length(at);
        } else if (!starts_comment(at)) {
            return true;
        } else if (at[1] == '/') {
            scanner->at = end_of_line(at);
        } else {
            const char *end = strstr(at + 2, "*/");
            if (!end)
                return REFUSE(scanner, at, "this comment never ends: its */ is missing.");
            scanner->at = end + 2;
        }
    }
}

// Skips blanks, and the marks that forums and chat programs put around code.
static bool skip_fence(Scanner *scanner) {
    if (!skip_blank(scanner))
        return false;
    const char *at = scanner->at;
    if (strspn(at, "`") >= 3 || strspn(at, "~") >= 3) {
        at += strspn(at, "`~");
        at += strspn(at, " ");
        while (isalnum((unsigned char)*at))
            at++;
    } else if ((strncasecmp(at, "[code", 5) == 0 || strncasecmp(at, "[/code", 6) == 0) &&
               strchr(at, ']')) {
        at = strchr(at, ']') + 1;
    }
    scanner->at = at;
    return skip_blank(scanner);
}

static long escaped_code(const char *at) {
    char digits[5] = "";
    if (at[0] != '\\' || at[1] != 'u' || strnlen(at + 2, 4) < 4)
        return -1;
    memcpy(digits, at + 2, 4);
    return strspn(digits, "0123456789abcdefABCDEF") == 4 ? strtol(digits, NULL, 16) : -1;
}

// The length of the escape at `at`, or 0 for one that cJSON would refuse or cut the text at.
static size_t escape_length(const char *at) {
    if (at[1] && strchr("\"\\/bfnrt", at[1]))
        return 2;
    long code = escaped_code(at);
    if (code >= 0xD800 && code <= 0xDBFF)
        return escaped_code(at + 6) >= 0xDC00 && escaped_code(at + 6) <= 0xDFFF ? 12 : 0;
    return code > 0 && (code < 0xDC00 || code > 0xDFFF) ? 6 : 0;
}

static bool scan_string(Scanner *scanner, QuoteRole role) {
    const char *opening = scanner->at, *closing = closing_quote(opening, role);
    if (!closing)
        return REFUSE(scanner, opening,
                      "the text that starts here has no closing quote (\") on its line.");
    Text *json = &scanner->result->json;
    text_add_char(json, '"');
    for (const char *at = opening + quote_length(opening); at < closing;) {
        size_t length = *at == '\\' ? escape_length(at) : 1;
        if (length == 0)
            return REFUSE(scanner, at,
                          "this backslash starts no escape that muster can read. For a backslash "
                          "itself write \\\\, or use / in a path.");
        if (*at == '"' || (unsigned char)*at < ' ')
            text_addf(json, "\\u%04x", (unsigned)*at);
        else
            text_add_bytes(json, at, length);
        at += length;
    }
    text_add_char(json, '"');
    scanner->at = closing + quote_length(closing);

    const char *next = scanner->at;
    if (isalnum((unsigned char)*next))
        return REFUSE(scanner, opening,
                      "the text that starts here runs into other words: %s is missing, or a quote "
                      "within it should be \\\".",
                      role == AS_KEY ? "a colon or a closing quote" : "a closing quote");
    return true;
}

static const char *end_of_word(const char *at, bool in_list) {
    for (const char *start = at;; at++) {
        // Outside a list, 1,000 and 0,5 are kept whole so that they are refused for what they are.
        if (*at == ',' && !in_list && at > start && isdigit((unsigned char)at[-1]) &&
            isdigit((unsigned char)at[1]))
            continue;
        if ((unsigned char)*at < ' ' || strchr(",:=;{}[]\\", *at) || space_length(at) ||
            quote_length(at) || starts_comment(at))
            return at;
    }
}

static bool needs_no_quotes(const char *word) {
    static const char *const words[] = {"true", "false", "yes", "no",       "on", "off",
                                        "null", "nan",   "inf", "infinity", NULL};
    return strchr("0123456789+-.", *word) || strncmp(word, "\xE2\x88\x92", 3) == 0 ||
           name_index(word, words) >= 0;
}

static bool refuse_stray(Scanner *scanner, const char *wanted) {
    const char *at = scanner->at, *next = at;
    utf8_next(&next);
    if (*at == '#')
        return REFUSE(scanner, at, "a comment starts with //, not with #.");
    return REFUSE(scanner, at, "found %.*s where there should be %s.", (int)(next - at), at,
                  wanted);
}

static bool refuse_unquoted(Scanner *scanner, const char *end) {
    ShortText word = shortf("%.*s", (int)least_u64((uint64_t)(end - scanner->at), 60), scanner->at);
    return REFUSE(scanner, scanner->at, "%s: write \"%s\".",
                  quote_length(end) ? "an opening quote is missing" : "words need quotes",
                  word.text);
}

static bool scan_word(Scanner *scanner, bool in_list) {
    const char *start = scanner->at, *end = end_of_word(start, in_list);
    if (end == start || *start == '#')
        return refuse_stray(scanner, "a value");
    bool unopened = quote_length(end) && !closing_quote(end, AS_KEY);
    if (unopened ||
        !needs_no_quotes(shortf("%.*s", (int)least_u64((uint64_t)(end - start), 60), start).text))
        return refuse_unquoted(scanner, end);
    text_add_char(&scanner->result->json, '"');
    text_add_bytes(&scanner->result->json, start, (size_t)(end - start));
    text_add_char(&scanner->result->json, '"');
    scanner->at = end;
    return true;
}

static bool scan_member(Scanner *scanner, int depth) {
    const char *key = scanner->at;
    if (!quote_length(key)) {
        const char *end = end_of_word(key, true);
        return end > key && *key != '#' ? refuse_unquoted(scanner, end)
                                        : refuse_stray(scanner, "a key in quotes, or a closing }");
    }
    if (!scan_string(scanner, AS_KEY))
        return false;
    const char *key_end = scanner->at;
    if (!skip_blank(scanner))
        return false;
    if (*scanner->at != ':')
        return REFUSE(scanner, key_end, "a colon (:) is missing after this key.");
    scanner->at++;
    text_add_char(&scanner->result->json, ':');
    if (!skip_blank(scanner))
        return false;
    if (!*scanner->at || strchr(",}", *scanner->at))
        return REFUSE(scanner, key, "this key has no value.");
    return scan_value(scanner, key, depth);
}

static bool refuse_unclosed(Scanner *scanner, const char *opening) {
    const char *what = *opening == '{' ? "brace }" : "bracket ]";
    if (*scanner->at != ']' && *scanner->at != '}')
        return REFUSE(scanner, opening,
                      "the file ends before this %c is closed: a closing %s is missing.", *opening,
                      what);
    return REFUSE(scanner, scanner->at, "a closing %s is missing, for the %c on line %d.", what,
                  *opening, line_of(place_at(scanner, opening)));
}

static bool is_end(const char *at) {
    return !*at || strchr("}]`~", *at) || strncasecmp(at, "[/code]", 7) == 0;
}

// Steps over the comma after an entry, if there is one; only the last entry may do without.
static bool scan_separator(Scanner *scanner, const char *opening) {
    const char *entry_end = scanner->at;
    if (!skip_blank(scanner))
        return false;
    if (*scanner->at == ',') {
        scanner->at++;
        return skip_blank(scanner);
    }
    if (is_end(scanner->at))
        return true;
    if (*scanner->at == ':' && *opening == '[')
        return REFUSE(scanner, scanner->at,
                      "a list holds no keys: a { is missing, or the closing bracket ] for the [ "
                      "on line %d.",
                      line_of(place_at(scanner, opening)));
    if (strchr(":;=#", *scanner->at))
        return refuse_stray(scanner, "a comma");
    bool split = *opening == '{' && (isdigit((unsigned char)*scanner->at) || *scanner->at == '%');
    return REFUSE(scanner, entry_end, "%s",
                  split ? "a number may not have a space in it." : "a comma is missing here.");
}

static bool scan_collection(Scanner *scanner, int depth) {
    const char *opening = scanner->at++;
    char closer = *opening == '{' ? '}' : ']';
    if (depth > DEEPEST_NESTING)
        return REFUSE(scanner, opening, "this is nested too deep: the limit is %d levels.",
                      DEEPEST_NESTING);
    Text *json = &scanner->result->json;
    text_add_char(json, *opening);
    if (!skip_blank(scanner))
        return false;
    for (int count = 0; !is_end(scanner->at); count++) {
        if (count == LONGEST_LIST)
            return REFUSE(scanner, opening, "this has too many entries: the limit is %s.",
                          with_commas(LONGEST_LIST).text);
        if (count > 0)
            text_add_char(json, ',');
        bool read = closer == '}' ? scan_member(scanner, depth) : scan_value(scanner, NULL, depth);
        if (!read || !scan_separator(scanner, opening))
            return false;
    }
    if (*scanner->at != closer)
        return refuse_unclosed(scanner, opening);
    text_add_char(json, *scanner->at++);
    return true;
}

static bool scan_value(Scanner *scanner, const char *key, int depth) {
    const char *at = scanner->at;
    bool collection = *at == '{' || *at == '[', string = quote_length(at) > 0;
    Scan *result = scanner->result;
    if (result->spot_count >= scanner->most_values)
        return REFUSE(scanner, at,
                      "there are too many values: the limit is %s for a scenario and all that it "
                      "extends, and %s points for a sweep.",
                      with_commas(MOST_VALUES).text, with_commas(LONGEST_LIST).text);
    APPEND(result->spots, result->spot_count,
           (Spot){(uint32_t)place_at(scanner, key ? key : at).offset,
                  (uint32_t)place_at(scanner, at).offset, !collection && !string});
    if (collection)
        return scan_collection(scanner, depth + 1);
    return string ? scan_string(scanner, key ? AS_MEMBER : AS_ITEM) : scan_word(scanner, !key);
}

bool scan(const Source *source, size_t most_values, Scan *result, Faults *faults) {
    Scanner scanner = {source, source->text, most_values, result, faults};
    *result = (Scan){0};
    if (!skip_fence(&scanner))
        return false;
    if (!*scanner.at)
        return REFUSE(&scanner, source->text,
                      "the file is empty. `muster new` writes a scenario to start from.");
    if (*scanner.at != '{' && *scanner.at != '[')
        return refuse_stray(&scanner, "the opening brace { of a scenario");
    if (!scan_value(&scanner, NULL, 0))
        return false;
    const char *last = scanner.at - 1;
    if (!skip_fence(&scanner))
        return false;
    if (*scanner.at)
        return REFUSE(&scanner, scanner.at,
                      "there is text after the end of the scenario, which the %c on line %d "
                      "closed. Remove the text, or a closing brace too many.",
                      *last, line_of(place_at(&scanner, last)));
    return true;
}

void scan_free(Scan *scan) {
    text_free(&scan->json);
    free(scan->spots);
    *scan = (Scan){0};
}
