#include "report/text/marked.h"

#include "report/json/writer.h"

#include <stdlib.h>
#include <string.h>

bool is_for_web_page(void) {
    return getenv("MUSTER_WEB_PAGE") != NULL;
}

static Json begin_mark(Text *text) {
    text_add(text, MARK);
    Json json = {.text = text};
    json_open(&json, NULL, '{', FLAT);
    return json;
}

void mark_paragraph(Text *text, const char *ink, const char *words) {
    SCOPED_TEXT printable = {0};
    text_add_printable(&printable, words);
    Json json = begin_mark(text);
    json_string(&json, "ink", ink);
    json_string(&json, "paragraph", text_string(&printable));
    json_end_file(&json);
}

void mark_table(Text *text, const char *align, char *const *cells, size_t rows, bool headed,
                const char *const *notes) {
    size_t across = strlen(align);
    Json json = begin_mark(text);
    json_string(&json, "align", align);
    json_bool(&json, "headed", headed);
    json_open(&json, "table", '[', FLAT);
    for (size_t row = 0; row < rows; row++) {
        json_open(&json, NULL, '{', FLAT);
        if (notes && notes[row])
            json_string(&json, "note", notes[row]);
        json_open(&json, "cells", '[', FLAT);
        FOR_EACH (cell, cells + row * across, across)
            json_string(&json, NULL, *cell);
        json_close(&json);
        json_close(&json);
    }
    json_end_file(&json);
}

Text marked_bar(const char *ink, double share) {
    return text_format(MARK "%s %.3f", ink, share);
}

Text marked_progress(double done, const char *words) {
    Text text = {0};
    Json json = begin_mark(&text);
    json_real(&json, "done", done);
    json_string(&json, "progress", words);
    json_end_file(&json);
    return text;
}
