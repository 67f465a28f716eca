#include "scenario/read/spreadsheet.h"

#include "base/names.h"

#include <ctype.h>
#include <string.h>

// In English, German, French, Spanish, Italian and Dutch, where their first letters differ.
static const char months[] =
    " january february march april may june july august september october november december"
    " januar februar märz mrz mai juni juli oktober dezember"
    " janvier février mars avril juin juillet août septembre octobre novembre décembre"
    " enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre"
    " gennaio febbraio aprile maggio giugno luglio settembre ottobre dicembre"
    " januari februari maart mrt mei augustus";

bool looks_like_formula(const char *text) {
    text += strspn(text, " ");
    return *text && strchr("=+-@", *text);
}

static bool is_letter(char c) {
    return isalpha((unsigned char)c) || c == '_' || (c & 0x80);
}

static bool could_be_in_value(const char *start, size_t length) {
    ShortText word = shortf(" %.*s", (int)least_u64(length, 20), start);
    return (length >= 3 && strcasestr(months, word.text)) ||
           name_index(word.text, STRINGS("e", "t", "a", "p", "am", "pm", "€", "£", "¥")) >= 0;
}

bool looks_like_value(const char *text) {
    if (name_index(text, STRINGS("true", "false", "#N/A", "#REF!", "#NAME?", "#NUM!", "#NULL!",
                                 "#VALUE!", "#DIV/0!")) >= 0)
        return true;
    for (const char *at = text; *at;) {
        size_t length = 0;
        while (is_letter(at[length]))
            length++;
        if (length ? !could_be_in_value(at, length) : !strchr("0123456789 .,:/+-%$()'", *at))
            return false;
        at += length ? length : 1;
    }
    return strpbrk(text, "0123456789") != NULL;
}

const char *unguarded(const char *cell) {
    return cell + (*cell == '\'' && (looks_like_formula(cell + 1) || looks_like_value(cell + 1)));
}

const char *path_of_column(const char *heading) {
    size_t length = strlen(PARAM_PREFIX);
    return strncasecmp(heading, PARAM_PREFIX, length) == 0 ? heading + length : heading;
}
