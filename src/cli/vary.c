#include "cli/vary.h"

#include "base/read/source.h"
#include "scenario/points.h"
#include "scenario/set.h"

enum { MOST_MEGABYTES_OF_POINTS = 64 };

static bool refuse_if_also_set(Call *call, const Settings *settings, const Grid *grid) {
    const Arguments *sets = &call->options.given[OPTION_SET];
    FOR_EACH (set, sets->items, sets->count) {
        const char *value = NULL;
        const char *path = split_assignment(&call->scenarios.memory, set->text, &value, "",
                                            set->place, &call->faults);
        Slot slot;
        if (path && settings_find(settings, path, &slot) && grid_find(grid, &slot) >= 0)
            return fault(&call->faults, set->place,
                         "%s is named twice: it cannot be both set and varied.", slot.path);
    }
    return true;
}

bool vary_read_axes(Call *call, Option option, const Settings *settings, Grid *grid) {
    const Arguments *given = &call->options.given[option];
    for (size_t i = 0; i < given->count; i++)
        grid_read(&call->scenarios.memory, grid, settings, given->items[i].text,
                  given->items[i].place, &call->faults);
    return call->faults.count == 0 && refuse_if_also_set(call, settings, grid);
}

static const Source *read_points_file(Call *call) {
    const Argument *points = option_given(&call->options, OPTION_POINTS);
    if (!points)
        return NULL;
    if (call->options.given[OPTION_POINTS].count > 1)
        fault(&call->faults, points->place, "only one table of points can be played at a time.");
    scenarios_note_file(&call->scenarios, points->text);
    return source_read(&call->scenarios.memory, points->text, "a table of points",
                       MOST_MEGABYTES_OF_POINTS, points->place, &call->faults);
}

bool vary_read(Call *call) {
    const Source *points = read_points_file(call);
    bool given = points || option_given(&call->options, OPTION_VARY);
    for (size_t i = 0; i < call->scenarios.count && call->faults.count == 0; i++) {
        Scenario *scenario = &call->scenarios.items[i];
        scenario_settle_point(&call->scenarios.memory, scenario);
        if (given)
            grid_free(&scenario->vary);
        if (points)
            points_read(&call->scenarios.memory, points, &scenario->settings, &scenario->vary,
                        &call->faults);
        if (given)
            vary_read_axes(call, OPTION_VARY, &scenario->settings, &scenario->vary);
        else if (scenario->vary.count == 0)
            fault(&call->faults, NOWHERE,
                  "%s needs something to vary, and %s has no \"vary\" that is not set. For "
                  "example: `%s`.",
                  call->command->name, scenario->name, call->command->examples[0]);
    }
    return call->faults.count == 0;
}

void vary_drop(Call *call) {
    FOR_EACH (scenario, call->scenarios.items, call->scenarios.count) {
        scenario_settle_point(&call->scenarios.memory, scenario);
        if (scenario->vary.count > 0)
            call_remark(call, "%s leaves the \"vary\" of %s aside, and plays its own values.",
                        call->command->name, scenario->name);
        grid_free(&scenario->vary);
    }
}

bool vary_read_tactics(Call *call, const Settings *settings, const Grid *vary, int only,
                       Tactics tactics[2]) {
    const RuleSet *rules = settings->rules;
    for (int side = 0; side < 2; side++) {
        tactics[side] = only == !side ? (Tactics){0} : tactics_of(settings, side, vary);
        if (tactics[side].count > MOST_TACTICS)
            return fault(&call->faults, NOWHERE,
                         "there are %d tactics for %s, and the limit is %d. Name some with `muster "
                         "best --vary`.",
                         tactics[side].count, the_side(settings, side).text, MOST_TACTICS);
    }
    if (tactics[0].count + tactics[1].count > 0)
        return true;
    return fault(&call->faults, NOWHERE, "%s has no tactics for %s to choose among.%s", rules->name,
                 only < 0 ? "either side" : the_side(settings, only).text,
                 rules->is_users ? " A parameter becomes one with side = \"a\" or side = \"b\"."
                                 : "");
}
