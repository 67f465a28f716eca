#include "scenario/set.h"

#include "base/read/source.h"
#include "scenario/params.h"

#include "scenario/path.h"
#include <string.h>

static void note_change(Arena *memory, Scenario *scenario, const char *path, const char *value) {
    SCOPED_TEXT changes = {0};
    for (const char *at = scenario->changes; *at;) { // all but an earlier change of the same value
        const char *end = strstr(at, "; ");
        int length = end ? (int)(end - at) : (int)strlen(at);
        if (strncmp(at, path, strlen(path)) != 0 || at[strlen(path)] != '=')
            text_addf(&changes, "%.*s; ", length, at);
        at = end ? end + 2 : at + length;
    }
    text_addf(&changes, "%s=%s", path, value);
    scenario->changes = arena_text(memory, changes.bytes, changes.length);
}

static void note_value(Arena *memory, Scenario *scenario, const Slot *slot, Value value) {
    SCOPED_TEXT written = {0};
    text_add_value(&written, slot->param, value);
    note_change(memory, scenario, slot->path, text_string(&written));
}

void scenario_change(Arena *memory, Scenario *scenario, const Slot *slot, Value value) {
    scenario_store(memory, scenario, slot, value, NOWHERE);
    note_value(memory, scenario, slot, value);
}

static bool set_list(Arena *memory, Scenario *scenario, const Param *list, const char *json,
                     Place place, Faults *faults) {
    int faults_before = faults->count;
    const Source *source = source_from_bytes(memory, place.label, json, strlen(json), faults);
    Document document;
    if (!source || !document_parse(source, MOST_VALUES, &document, faults))
        return false;
    document.label = place.label;
    Reading reading = {memory, &document, scenario, faults};
    Slot slot = plain_slot(list);
    if (list->lines)
        read_value(&reading, &slot, document.root);
    else
        read_list(&reading, list, document.root);
    document_free(&document);
    note_change(memory, scenario, list->name, source->text);
    return faults->count == faults_before;
}

bool scenario_set(Arena *memory, Scenario *scenario, const char *assignment, Place place,
                  Faults *faults) {
    const char *text = NULL;
    const char *path = split_assignment(memory, assignment, &text, "NAME=VALUE", place, faults);
    if (!path)
        return false;
    const Param *list = find_param(scenario->settings.rules->params, path);
    if (list && (list->type == TYPE_LIST || list->lines) && text[strspn(text, " ")] == '[')
        return set_list(memory, scenario, list, text, place, faults);
    Slot slot;
    Value value;
    if (!path_read(&scenario->settings, path, &slot, place, faults))
        return false;
    if (!value_read(memory, &slot, text, &value, place, faults)) {
        scenario_note_refusal(scenario, &slot);
        return false;
    }
    scenario_store(memory, scenario, &slot, value, place);
    note_value(memory, scenario, &slot, value);
    return true;
}

void scenario_settle_point(Arena *memory, Scenario *scenario) {
    if (!scenario->from_result)
        return;
    grid_apply(&scenario->vary, 0, &scenario->settings);
    for (int axis = 0; axis < scenario->vary.count; axis++)
        note_value(memory, scenario, &scenario->vary.axes[axis].slot,
                   grid_value(&scenario->vary, 0, axis));
    grid_free(&scenario->vary);
    scenario->from_result = false;
}
