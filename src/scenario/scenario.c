#include "scenario/scenario.h"

#include "base/names.h"
#include "scenario/params.h"
#include "scenario/read/number.h"
#include "scenario/read/source.h"

#include <stdlib.h>
#include <string.h>

Effort effort_of(uint64_t games, double precision) {
    uint64_t fallback = precision > 0 ? MOST_GAMES : DEFAULT_GAMES;
    return (Effort){games ? games : fallback, precision, games > 0 || precision > 0};
}

Scenario scenario_new(const RuleSet *rules) {
    return (Scenario){.name = rules->name,
                      .title = rules->title,
                      .notes = "",
                      .changes = "",
                      .settings = settings_new(rules),
                      .seed = DEFAULT_SEED,
                      .game = 1,
                      .effort = effort_of(0, 0)};
}

Scenario scenario_copy(const Scenario *scenario) {
    Scenario copy = *scenario;
    copy.settings = settings_copy(&scenario->settings);
    copy.vary = (Grid){0};
    copy.origins = NULL;
    copy.origin_count = 0;
    for (size_t i = 0; i < scenario->origin_count; i++)
        scenario_note_origin(&copy, scenario->origins[i].offset, scenario->origins[i].place);
    return copy;
}

void scenario_free(Scenario *scenario) {
    settings_free(&scenario->settings);
    grid_free(&scenario->vary);
    free(scenario->origins);
    *scenario = (Scenario){0};
}

void scenarios_add(Scenarios *scenarios, Scenario scenario) {
    scenarios->items = grow_by_one(scenarios->items, scenarios->count, sizeof scenario);
    scenarios->items[scenarios->count++] = scenario;
}

void scenarios_note_file(Scenarios *scenarios, const char *path) {
    scenarios->files = grow_by_one(scenarios->files, scenarios->file_count, sizeof path);
    scenarios->files[scenarios->file_count++] = path;
}

void scenarios_free(Scenarios *scenarios) {
    for (size_t i = 0; i < scenarios->count; i++)
        scenario_free(&scenarios->items[i]);
    free(scenarios->items);
    free(scenarios->files);
    arena_free(&scenarios->memory);
    *scenarios = (Scenarios){0};
}

void scenario_note_origin(Scenario *scenario, size_t offset, Place place) {
    scenario->origins = grow_by_one(scenario->origins, scenario->origin_count, sizeof(Origin));
    scenario->origins[scenario->origin_count++] = (Origin){offset, place, false};
}

void scenario_note_refusal(Scenario *scenario, const Slot *slot) {
    scenario_note_origin(scenario, slot->offset, NOWHERE);
    scenario->origins[scenario->origin_count - 1].refused = true;
    scenario->mangled |= slot->param->lines;
}

void scenario_store(Scenario *scenario, const Slot *slot, Value value, Place place) {
    settings_set(&scenario->settings, slot, value);
    scenario_note_origin(scenario, slot->offset, place);
    int axis = grid_find(&scenario->vary, slot);
    if (axis >= 0)
        grid_remove(&scenario->vary, axis);
}

static void note_change(Arena *memory, Scenario *scenario, const char *path, const char *value) {
    Text changes = {0};
    for (const char *at = scenario->changes; *at;) { // all but an earlier change of the same value
        const char *end = strstr(at, "; ");
        int length = end ? (int)(end - at) : (int)strlen(at);
        if (strncmp(at, path, strlen(path)) != 0 || at[strlen(path)] != '=')
            text_addf(&changes, "%.*s; ", length, at);
        at = end ? end + 2 : at + length;
    }
    text_addf(&changes, "%s=%s", path, value);
    scenario->changes = arena_text(memory, changes.bytes, changes.length);
    text_free(&changes);
}

static void note_value(Arena *memory, Scenario *scenario, const Slot *slot, Value value) {
    Text written = {0};
    text_add_value(&written, slot->param, value);
    note_change(memory, scenario, slot->path, text_string(&written));
    text_free(&written);
}

static bool set_list(Arena *memory, Scenario *scenario, const Param *list, const char *json,
                     Place place, Faults *faults) {
    int faults_before = faults->count;
    const Source *source = source_from_bytes(memory, place.label, json, strlen(json), faults);
    Document document;
    if (!source || !document_parse(source, &document, faults))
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
    scenario_store(scenario, &slot, value, place);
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

static size_t offset_of(const Settings *settings, const char *path) {
    Slot slot;
    if (settings_find(settings, path, &slot))
        return slot.offset;
    const Param *list = find_param(settings->rules->params, path);
    return list ? list->count_offset : SIZE_MAX - 1;
}

// The line that holds a spot in text of several lines and, if it was typed plainly, the spot
// itself.
static Place place_within_lines(const Scenario *scenario, size_t origin, size_t spot) {
    const Origin *line = &scenario->origins[origin],
                 *end = scenario->origins + scenario->origin_count;
    size_t wanted = line->offset + spot;
    while (line + 1 < end && line[1].offset > line->offset && line[1].offset <= wanted)
        line++;
    Place place = line->place;
    size_t column = wanted - line->offset;
    if (place.source &&
        strncmp(place.source->text + place.offset + 1,
                (const char *)scenario->settings.values + line->offset, column) == 0)
        place.offset += 1 + column;
    return place;
}

// Of the values at odds, the one that the user gave last.
static Place place_of_conflict(const Scenario *scenario, const Conflict *conflict) {
    size_t one = offset_of(&scenario->settings, conflict->path);
    size_t other = offset_of(&scenario->settings, conflict->other_path);
    for (int axis = 0; axis < scenario->vary.count; axis++)
        if (scenario->vary.axes[axis].slot.offset == one ||
            scenario->vary.axes[axis].slot.offset == other)
            return scenario->vary.axes[axis].place;
    const Param *param = find_param(scenario->settings.rules->params, conflict->path);
    for (size_t i = scenario->origin_count; i-- > 0;) {
        if (scenario->origins[i].offset == one && param && param->lines)
            return place_within_lines(scenario, i, conflict->spot);
        if (scenario->origins[i].offset == one || scenario->origins[i].offset == other)
            return scenario->origins[i].place;
    }
    return scenario->place;
}

static bool was_refused(const Scenario *scenario, const char *path) {
    size_t offset = offset_of(&scenario->settings, path);
    for (size_t i = 0; i < scenario->origin_count; i++)
        if (scenario->origins[i].offset == offset && scenario->origins[i].refused)
            return true;
    return false;
}

static void report_conflicts(const Scenario *scenario, size_t point, const Conflicts *conflicts,
                             Faults *faults) {
    for (int i = 0; i < conflicts->count; i++) {
        if (was_refused(scenario, conflicts->items[i].path) ||
            was_refused(scenario, conflicts->items[i].other_path))
            continue;
        Place place = place_of_conflict(scenario, &conflicts->items[i]);
        Text message = {0};
        if (!place.source)
            text_addf(&message, "in %s, ", scenario->name);
        if (scenario->vary.count > 0) {
            text_add(&message, "at the point ");
            text_add_point(&message, &scenario->vary, point);
            text_add(&message, ": ");
        }
        text_add(&message, conflicts->items[i].reason);
        fault_from(faults, place, &message);
    }
}

bool scenario_check(Scenario *scenario, Faults *faults) {
    const Grid *grid = &scenario->vary;
    size_t points = grid_size(grid);
    if (scenario->mangled)
        return false;
    if (points > MOST_POINTS)
        return fault(faults, grid->axes[grid->count - 1].place,
                     "with %s the grid has too many points: the limit is %s.",
                     grid->axes[grid->count - 1].slot.path, with_commas(MOST_POINTS).text);
    settings_respell_rows(&scenario->settings);
    Settings trial = settings_copy(&scenario->settings);
    Conflicts conflicts;
    bool sound = true;
    for (size_t point = 0; sound && point < points; point++) {
        grid_apply(grid, point, &trial);
        sound = settings_check(&trial, &conflicts);
        report_conflicts(scenario, point, &conflicts, faults);
    }
    settings_free(&trial);
    return sound;
}
