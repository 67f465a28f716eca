// What may come next on a command line, for the shells' completion.
#pragma once

#include "base/text.h"

#define SUGGEST_COMMAND "__complete"
#define FILES_TOO ":files"
#define NO_SPACE ":nospace"

// A line for each way to finish the last word, and the line FILES_TOO if a file's name would do.
// No space should follow a word that ends with =, or any word if there is a line NO_SPACE.
void write_suggestions(Text *text, int count, char *const *words);
