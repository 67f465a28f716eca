#include "scenario/scenario.h"

#include "base/read/number.h"
#include "rules/derived.h"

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
    APPEND(scenarios->items, scenarios->count, scenario);
}

void scenarios_note_file(Scenarios *scenarios, const char *path) {
    FOR_EACH (file, scenarios->files, scenarios->file_count)
        if (strcmp(*file, path) == 0)
            return;
    APPEND(scenarios->files, scenarios->file_count, path);
}

bool is_first_of_its_rules(const Scenarios *scenarios, const Scenario *scenario) {
    const Scenario *first = scenarios->items;
    while (original_rules(first->settings.rules) != original_rules(scenario->settings.rules))
        first++;
    return first == scenario;
}

void scenarios_free(Scenarios *scenarios) {
    for (size_t i = 0; i < scenarios->count; i++)
        scenario_free(&scenarios->items[i]);
    free(scenarios->items);
    free(scenarios->files);
    rules_files_free(&scenarios->rules_files);
    arena_free(&scenarios->memory);
    *scenarios = (Scenarios){0};
}

void scenario_note_origin(Scenario *scenario, size_t offset, Place place) {
    APPEND(scenario->origins, scenario->origin_count, (Origin){offset, place, false});
}

void scenario_note_refusal(Scenario *scenario, const Slot *slot) {
    scenario_note_origin(scenario, slot->offset, NOWHERE);
    scenario->origins[scenario->origin_count - 1].refused = true;
    scenario->has_refused_list |= slot->param->lines;
}

void scenario_claim(Scenario *scenario, const Slot *slot, Place place) {
    scenario_note_origin(scenario, slot->offset, place);
    int axis = grid_find(&scenario->vary, slot);
    if (axis >= 0)
        grid_remove(&scenario->vary, axis);
}

bool scenario_unlink(Arena *memory, Scenario *scenario, const Slot *slot) {
    const RuleSet *rules = scenario->settings.rules;
    const LinkedParam *gone = link_of(rules, slot);
    if (!gone)
        return false;
    LinkedParam *links = arena_allocate(memory, (size_t)rules->link_count, sizeof *links);
    int count = 0;
    FOR_EACH (link, rules->links, rules->link_count)
        if (link != gone)
            links[count++] = *link;
    scenario->settings.rules = rules_with_links(memory, rules, links, count);
    return true;
}

void scenario_store(Arena *memory, Scenario *scenario, const Slot *slot, Value value, Place place) {
    scenario_unlink(memory, scenario, slot);
    settings_set(&scenario->settings, slot, value);
    scenario_claim(scenario, slot, place);
}
