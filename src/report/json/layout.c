// The table of a scenario, for the pictures.
#include "rules/layout.h"
#include "report/json/writer.h"

static void write_ground(Json *json, const TableLayout *layout) {
    json_open(json, "terrains", '[', SPREAD);
    FOR_EACH (terrain, layout->terrains, layout->terrain_count) {
        json_open(json, NULL, '{', FLAT);
        json_string(json, "name", terrain->name.text);
        json_string(json, "effects", terrain->effects.text);
        json_whole(json, "roughness", terrain->roughness);
        json_bool(json, "blocks_sight", terrain->blocks_sight);
        json_bool(json, "objective", terrain->objective);
        json_close(json);
    }
    json_close(json);
    json_open(json, "squares", '[', SPREAD);
    for (int row = 0; row < layout->rows; row++) {
        json_open(json, NULL, '[', FLAT);
        for (int column = 0; column < layout->columns; column++)
            json_whole(json, NULL, layout->squares[row * layout->columns + column]);
        json_close(json);
    }
    json_close(json);
}

static void write_counter(Json *json, const Counter *counter) {
    static const char *const shapes[] = {[FOOT_COUNTER] = "foot",
                                         [HORSE_COUNTER] = "horse",
                                         [MOUNTED_FOOT_COUNTER] = "mounted foot",
                                         [GUN_COUNTER] = "gun"};
    json_open(json, NULL, '{', FLAT);
    json_whole(json, "side", counter->side);
    json_whole(json, "column", counter->column);
    json_whole(json, "row", counter->row);
    json_string(json, "shape", shapes[counter->shape]);
    json_string(json, "tag", counter->tag.text);
    json_string(json, "name", counter->name.text);
    json_string(json, "type", counter->type.text);
    json_whole(json, "figures", counter->figures);
    json_whole(json, "full_strength", counter->full_strength);
    json_string(json, "state", counter->state.text);
    json_string(json, "arrival", counter->arrival.text);
    json_close(json);
}

void json_layout(Json *json, const Scenario *scenario, const Settings *settings) {
    const RuleSet *game = settings->rules->like ? settings->rules->like : settings->rules;
    if (!game->lay_out) {
        json_null(json, NULL);
        return;
    }
    SCOPED(cache_clear) Cache cache = {0};
    TableLayout layout = game->lay_out(
        game->prepare(settings, (PrepareContext){&cache.memory, &cache, &cache, 1}), &cache.memory);
    SCOPED_TEXT point = {0};
    text_add_point(&point, &scenario->vary, 0);
    json_open(json, NULL, '{', SPREAD);
    json_string(json, "scenario", scenario->name);
    json_string(json, "title", scenario->title);
    json_string(json, "changes", scenario->changes);
    json_links_and_counts(json, settings->rules);
    json_string(json, "point", text_string(&point));
    json_string(json, "ruleset", settings->rules->name);
    json_strings(json, "sides", STRINGS(side_name(settings, 0), side_name(settings, 1)), FLAT);
    json_strings(json, "homes", STRINGS(layout.homes[0], layout.homes[1]), FLAT);
    json_string(json, "note", layout.note);
    write_ground(json, &layout);
    json_open(json, "counters", '[', SPREAD);
    FOR_EACH (counter, layout.counters, layout.counter_count)
        write_counter(json, counter);
    json_close(json);
    json_close(json);
}
