// Collects what is wrong with the user's input, each fault with its place. A zeroed Faults has
// none.
#pragma once

#include "base/text.h"

// A file's text, in UTF-8 with LF line ends.
typedef struct {
    char *name;
    char *text;
    size_t length;
} Source;

// A spot in a file, or else a label such as an option as it was typed. Zeroed, it is nowhere.
typedef struct {
    const Source *source;
    size_t offset;
    const char *label;
} Place;

#define NOWHERE ((Place){0})

static inline Place labelled(const char *label) {
    return (Place){.label = label};
}

typedef struct {
    Text text;
    int count;
} Faults;

enum { MOST_FAULTS_SHOWN = 40 };

#define FAULT_PREFIX "muster: "

// Adds a message of whole sentences and, for a spot in a file, the line with the spot marked.
// Returns false, so that a reader may `return fault(...)`.
bool fault(Faults *faults, Place place, const char *format, ...) PRINTF_LIKE(3);

// The same for a message that was built up in `message`, which is freed.
bool fault_from(Faults *faults, Place place, Text *message);

int line_of(Place place);

// The user's words in quotation marks, cut short if they run on.
ShortText quoted(const char *words);
