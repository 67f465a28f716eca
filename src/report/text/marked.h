// Text for the web page, which lays it out itself. Each paragraph, each table and each report of
// progress is a line of JSON after MARK. Any other line is shown as it is. A user's words cannot
// forge a mark, since their control codes are replaced.
#pragma once

#include "base/text.h"

#define MARK "\036"

// Whether standard output and standard error go to the page.
bool is_for_web_page(void);

void mark_paragraph(Text *text, const char *ink, const char *words);
void mark_table(Text *text, const char *align, char *const *cells, size_t rows, bool headed,
                const char *const *notes);
Text marked_bar(const char *ink, double share); // a cell of such a table
Text marked_progress(double done, const char *words);
