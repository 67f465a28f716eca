#include "scenario/read/document.h"

#include "base/names.h"

#include <stdlib.h>

// No node is a number, so `valueint` is free to hold its place among the spots.
static void number_nodes(cJSON *node, int *next) {
    node->valueint = (*next)++;
    for (cJSON *child = node->child; child; child = child->next)
        number_nodes(child, next);
}

bool document_parse(const Source *source, size_t most_values, Document *document, Faults *faults) {
    *document = (Document){.source = source};
    Scan scanned;
    if (scan(source, most_values, &scanned, faults)) {
        document->root =
            cJSON_ParseWithLengthOpts(scanned.json.bytes, scanned.json.length + 1, NULL, true);
        if (!document->root)
            fault(faults, labelled(source->name), "there is not enough memory to read this file.");
    }
    if (document->root) {
        number_nodes(document->root, &(int){0});
        document->spots = scanned.spots;
        document->value_count = scanned.spot_count;
        scanned.spots = NULL;
    }
    scan_free(&scanned);
    return document->root != NULL;
}

void document_free(Document *document) {
    cJSON_Delete(document->root);
    free(document->spots);
    *document = (Document){0};
}

static Place place_at(const Document *document, size_t offset) {
    return document->label ? labelled(document->label)
                           : (Place){.source = document->source, .offset = offset};
}

bool is_bare(const Document *document, const cJSON *node) {
    return document->spots[node->valueint].bare;
}

Place key_place(const Document *document, const cJSON *node) {
    return place_at(document, document->spots[node->valueint].key);
}

Place value_place(const Document *document, const cJSON *node) {
    return place_at(document, document->spots[node->valueint].value);
}

const char *scalar_of(const Document *document, const cJSON *node, const char *name,
                      const char *allowed, Faults *faults) {
    bool scalar = cJSON_IsString(node);
    if (scalar && !(is_bare(document, node) && same_name(node->valuestring, "null")))
        return node->valuestring;
    const char *found = scalar ? "null" : cJSON_IsArray(node) ? "a list" : "an object";
    fault(faults, value_place(document, node), "%s is %s, but must be %s.", name, found, allowed);
    return NULL;
}

bool join_scalars(const Document *document, const cJSON *node, const char *name,
                  const char *allowed, const char *separator, Text *joined, Faults *faults) {
    bool list = cJSON_IsArray(node);
    for (const cJSON *item = list ? node->child : node; item; item = list ? item->next : NULL) {
        const char *text = scalar_of(document, item, name, allowed, faults);
        if (!text)
            return false;
        text_add(joined, text);
        text_add(joined, list && item->next ? separator : "");
    }
    return true;
}

bool expect_object(const Document *document, const cJSON *node, const char *name, Faults *faults) {
    return cJSON_IsObject(node) ||
           fault(faults, value_place(document, node),
                 "%s is %s, but must be an object: keys and values in braces { }.", name,
                 cJSON_IsArray(node) ? "a list" : quoted(node->valuestring).text);
}

bool refuse_twice(Faults *faults, const char *name, Place first, Place second) {
    if (!first.source)
        return fault(faults, second, "%s is given twice. Keep one.", name);
    return fault(faults, second, "%s is given twice, here and on line %d. Keep one.", name,
                 line_of(first));
}
