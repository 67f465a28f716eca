#include "scenario/check.h"

#include <string.h>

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

static bool is_within(const Param *param, size_t offset) {
    return param && param->type == TYPE_LIST && offset - param->offset < param->size;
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
    // A list is at fault, and only single values in it were given.
    FOR_EACH (axis, scenario->vary.axes, scenario->vary.count)
        if (is_within(param, axis->slot.offset))
            return axis->place;
    for (size_t i = scenario->origin_count; i-- > 0;)
        if (is_within(param, scenario->origins[i].offset))
            return scenario->origins[i].place;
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
    if (scenario->has_refused_list)
        return false;
    if (points > MOST_POINTS)
        return fault(faults, grid->axes[grid->count - 1].place,
                     "with %s the grid has too many points: the limit is %s.",
                     grid->axes[grid->count - 1].slot.path, with_commas(MOST_POINTS).text);
    settings_respell_rows(&scenario->settings);
    SCOPED(settings_free) Settings trial = settings_copy(&scenario->settings);
    Conflicts conflicts;
    bool sound = true;
    for (size_t point = 0; sound && point < points; point++) {
        grid_apply(grid, point, &trial);
        sound = settings_check(&trial, &conflicts);
        report_conflicts(scenario, point, &conflicts, faults);
    }
    return sound;
}
