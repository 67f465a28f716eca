#include "scenario/questions.h"

#include "base/read/source.h"
#include "scenario/counts.h"
#include "scenario/links.h"

#include <stdlib.h>
#include <string.h>

static const struct {
    const char *key, *noun, *form, *allowed;
    char mark;
} sorts[] = {
    [A_COUNT] = {"counts", "count", "NAME:CONDITIONS, such as 'quick_win:win_a,turns<=10'",
                 "conditions such as \"win_a, turns<=10\"", ':'},
    [A_LINK] = {"links", "link", "PATH=FORMULA, such as 'zulu_riflemen=zulus/25'",
                "a formula such as \"zulus/25\"", '='},
};

void definitions_add(Arena *memory, Definitions *definitions, Defined what, const char *typed,
                     Place place, Faults *faults) {
    const char *mark = strchr(typed, sorts[what].mark);
    if (!mark) {
        fault(faults, place, "a %s is written as %s, in quotes.", sorts[what].noun,
              sorts[what].form);
        return;
    }
    Definition definition = {tidied(memory, arena_text(memory, typed, (size_t)(mark - typed))),
                             tidied(memory, mark + 1), place, place};
    APPEND(definitions->items, definitions->count, definition);
}

static void add_member(const Reading *reading, Definitions *definitions, Defined what,
                       const cJSON *node) {
    const Document *document = reading->document;
    const char *name = tidied(reading->memory, node->string), *allowed = sorts[what].allowed;
    SCOPED_TEXT text = {0};
    if ((what == A_COUNT || scalar_of(document, node, name, allowed, reading->faults)) &&
        join_scalars(document, node, name, allowed, ",", &text, reading->faults))
        APPEND(definitions->items, definitions->count,
               (Definition){name, tidied(reading->memory, text_string(&text)),
                            key_place(document, node), value_place(document, node)});
}

// An object; or else one text, or a list of them, as the option takes it.
static Definitions definitions_in(const Reading *reading, Defined what, const cJSON *whole) {
    Definitions definitions = {0};
    bool single = !cJSON_IsObject(whole) && !cJSON_IsArray(whole);
    for (const cJSON *node = single ? whole : whole->child;
         node && reading->faults->count <= MOST_FAULTS_SHOWN; node = single ? NULL : node->next) {
        if (cJSON_IsObject(whole)) {
            add_member(reading, &definitions, what, node);
            continue;
        }
        const char *text = scalar_of(
            reading->document, node, sorts[what].key,
            shortf("an object that gives each name %s", sorts[what].allowed).text, reading->faults);
        if (text)
            definitions_add(reading->memory, &definitions, what, text,
                            value_place(reading->document, node), reading->faults);
    }
    return definitions;
}

void read_counts(const Reading *reading, const cJSON *counts) {
    Definitions given = definitions_in(reading, A_COUNT, counts);
    scenario_add_counts(reading->memory, reading->scenario, given, reading->faults);
    free(given.items);
}

// A row's value in a whole list is passed over, since the list may need it there.
static const Origin *value_among(const Origin *origins, size_t count, const RuleSet *rules,
                                 const Slot *slot) {
    const Param *list = rules->params;
    while (list->name && (list->type != TYPE_LIST || slot->offset - list->offset >= list->size))
        list++;
    FOR_EACH (origin, origins, count) {
        if (list->name && origin->offset == list->count_offset)
            return NULL;
        if (origin->offset == slot->offset)
            return origin;
    }
    return NULL;
}

// The scenario's origins from `first` on are this file's values.
static void refuse_linked_values(const Reading *reading, size_t first, size_t values_given) {
    const Scenario *scenario = reading->scenario;
    const RuleSet *rules = scenario->settings.rules;
    for (int i = 0; i < rules->link_count; i++) {
        const Slot *slot = &rules->links[i].slot;
        const Origin *value = value_among(scenario->origins + first, values_given, rules, slot);
        if (value)
            fault(reading->faults, value->place,
                  "%s cannot be both given a value and linked. Take it out of \"params\", or out "
                  "of \"links\".",
                  slot->path);
    }
}

void read_params_and_links(const Reading *reading, const cJSON *params, const cJSON *links,
                           bool of_result) {
    Scenario *scenario = reading->scenario;
    Definitions given = links ? definitions_in(reading, A_LINK, links) : (Definitions){0};
    scenarios_undo_links(reading->memory, scenario, 1, &given);
    size_t inherited = scenario->origin_count;
    if (params)
        read_params(reading, params);
    size_t values_given = scenario->origin_count - inherited;
    scenario_add_links(reading->memory, scenario, given, reading->faults);
    if (given.count > 0 && values_given > 0 && !of_result)
        refuse_linked_values(reading, inherited, values_given);
    free(given.items);
}
