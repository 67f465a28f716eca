// The hidden commands through which the pictures and the web page ask for what muster alone knows:
// how a figure is rounded, what a table of games comes to, and the words and values that a file
// lacks.
#pragma once

#include "cli/command.h"

#define REQUESTS_COMMAND "__requests"
#define WRITE_COMMAND "__write"
#define LAYOUT_COMMAND "__layout"
#define FORM_COMMAND "__form"
#define HELP_COMMAND "__help"

// These take a scenario as `check` does, and print as JSON its table, and its declarations.
extern const Command layout_command, form_command;

// The version and each command's summary, as JSON.
void write_help_as_json(Text *text);

// Each line of standard input is a JSON list of a request's name and its arguments. Each gets one
// line of JSON in reply, which is null if there is no answer.
void answer_requests(void);

// Copies `size` bytes of standard input to the file, as safely as a result, or prints why it
// cannot.
bool write_input_to(const char *path, const char *size);
