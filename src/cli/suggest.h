// What may come next on a command line, for the shells' completion.
#pragma once

#include "base/text.h"

#define SUGGEST_COMMAND "__complete"
#define FILES_TOO ":files"

// A line for each way to finish the last word, and the line FILES_TOO if a file's name would do.
void write_suggestions(Text *text, int count, char *const *words);
