#include "rules/narrator.h"

#include <ctype.h>
#include <string.h>

void narrate(const Narrator *narrator, LineStyle style, const char *format, ...) {
    SCOPED_TEXT line = {0};
    TEXT_ADD_ARGUMENTS(&line, format);
    narrator->receive(narrator->listener, style, text_string(&line));
}

void narrate_text(const Narrator *narrator, Text *text) {
    if (text->length > 0)
        narrator->receive(narrator->listener, LINE_EVENT, text_string(text));
    text_free(text);
}

ShortText capital(ShortText words) {
    words.text[0] = (char)toupper((unsigned char)words.text[0]);
    return words;
}

ShortText with_spaces(ShortText name) {
    for (char *gap = name.text; (gap = strchr(gap, '_'));)
        *gap = ' ';
    return name;
}

ShortText list_amounts(const Amount *amounts, int count) {
    int kinds = 0, told = 0;
    FOR_EACH (amount, amounts, count)
        kinds += amount->count > 0;
    SCOPED_TEXT text = {0};
    FOR_EACH (amount, amounts, count)
        if (amount->count > 0) {
            text_add_separator(&text, told++, kinds, "and");
            text_addf(&text, "%d %s", amount->count, amount->what);
        }
    ShortText list = shortf("%s", text_string(&text));
    return list;
}
