// A parsed file whose every value knows its place. All its scalars are strings: see scan.h.
#pragma once

#include "scenario/read/scan.h"

#include <cJSON.h>

typedef struct {
    const Source *source;
    cJSON *root;
    Spot *spots;
    size_t value_count;
    const char *label; // if set, it stands for every place: the text came from an option
} Document;

bool document_parse(const Source *source, size_t most_values, Document *document, Faults *faults);
void document_free(Document *document);

bool is_bare(const Document *document, const cJSON *node); // typed without quotes
Place key_place(const Document *document, const cJSON *node);
Place value_place(const Document *document, const cJSON *node);

// The text of a single value. A list, an object or null is a fault, told of `name`, and gives NULL.
const char *scalar_of(const Document *document, const cJSON *node, const char *name,
                      const char *allowed, Faults *faults);

// The items of a list of single values, joined by `separator`, or a single value as it is.
bool join_scalars(const Document *document, const cJSON *node, const char *name,
                  const char *allowed, const char *separator, Text *joined, Faults *faults);

// Faults unless the node is an object.
bool expect_object(const Document *document, const cJSON *node, const char *name, Faults *faults);

bool refuse_twice(Faults *faults, const char *name, Place first, Place second);
