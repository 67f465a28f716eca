// A scenario's declarations and values, from which the web page makes its forms.
#include "base/names.h"
#include "report/json/writer.h"
#include "report/reference/reference.h"

#include <ctype.h>
#include <string.h>

enum { LEADING_IN_A_FILE = 6 };

// A rules file names none, so its lists and its first few lead: after those of the game that it is
// like.
static bool is_leading(const RuleSet *rules, const Param *param) {
    const RuleSet *game = rules->like ? rules->like : rules;
    if (game->leading && find_param(game->params, param->name))
        return name_index(param->name, game->leading) >= 0;
    int earlier = 0;
    for (const Param *other = rules->params; other < param; other++)
        earlier += !other->decorative && !(game->leading && find_param(game->params, other->name));
    return param->type == TYPE_LIST || (!param->decorative && earlier < LEADING_IN_A_FILE);
}

static void write_text_of(Json *json, const char *key, const Param *param, Value value) {
    SCOPED_TEXT text = {0};
    if (param->lines)
        text_add(&text, value.text);
    else
        text_add_value(&text, param, value);
    json_string(json, key, text_string(&text));
}

// "when_shot.out_on" is "When shot: out on", and a group "a" or "b" takes its side's name.
static Text label_of(const Settings *settings, const char *name) {
    Text label = {0};
    for (const char *dot; (dot = strchr(name, '.')); name = dot + 1) {
        ShortText group = with_spaces(shortf("%.*s", (int)(dot - name), name));
        int side = name_index(group.text, STRINGS("a", "b"));
        text_addf(&label, "%s: ", side < 0 ? group.text : side_name(settings, side));
    }
    text_add(&label, with_spaces(shortf("%s", name)).text);
    label.bytes[0] = (char)toupper((unsigned char)label.bytes[0]);
    return label;
}

// Leaves it open.
static void begin_declaration(Json *json, const Settings *settings, const Param *param) {
    SCOPED_TEXT label = label_of(settings, param->name);
    json_open(json, NULL, '{', FLAT);
    json_string(json, "name", param->name);
    json_string(json, "label", text_string(&label));
    json_string(json, "type", param->lines ? "lines" : type_names[param->type]);
    json_string(json, "kind", kind_names[param->kind]);
    json_string(json, "help", param->help);
    if (param->type == TYPE_LIST || is_numeric(param)) {
        json_real(json, "min", lowest_allowed(param));
        json_real(json, "max", highest_allowed(param));
    }
    if (param->type == TYPE_LIST)
        return;
    SCOPED_TEXT allowed = {0};
    text_add_allowed(&allowed, param);
    json_string(json, "allowed", text_string(&allowed));
    if (param->type == TYPE_CHOICE)
        json_strings(json, "choices", param->choices, FLAT);
    json_meanings(json, param);
}

static void write_parameter(Json *json, const Settings *settings, const Param *param) {
    Slot slot = plain_slot(param);
    begin_declaration(json, settings, param);
    json_bool(json, "leading", is_leading(settings->rules, param));
    write_text_of(json, "value", param, settings_get(settings, &slot));
    Value low, high;
    if (is_numeric(param) && plausible_values(settings, &slot, &low, &high)) {
        json_real(json, "low", low.number);
        json_real(json, "high", high.number);
    }
    json_close(json);
}

static void write_row(Json *json, const Settings *settings, const Param *list, int row) {
    json_open(json, NULL, '{', FLAT);
    json_string(json, "name", list_row_name(settings, list, row));
    for (const Param *field = list->fields; field->name; field++) {
        Slot slot = list_slot(settings, list, row, field);
        write_text_of(json, field->name, field, settings_get(settings, &slot));
    }
    json_close(json);
}

static void write_list_parameter(Json *json, const Settings *settings, const Param *list) {
    begin_declaration(json, settings, list);
    json_bool(json, "leading", is_leading(settings->rules, list));
    json_open(json, "fields", '[', FLAT);
    for (const Param *field = list->fields; field->name; field++) {
        begin_declaration(json, settings, field);
        json_close(json);
    }
    json_close(json);
    json_open(json, "rows", '[', FLAT);
    for (int row = 0; row < list_length(settings, list); row++)
        write_row(json, settings, list, row);
    json_close(json);
    json_close(json);
}

static void write_labels(Json *json, const char *key, const Settings *settings,
                         const Metric *metrics, int count) {
    json_open(json, key, '{', FLAT);
    FOR_EACH (metric, metrics, count)
        json_string(json, metric->name, with_sides_named(settings, metric->label).text);
    json_close(json);
}

void write_form(Text *text, const Scenario *scenario) {
    const Settings *settings = &scenario->settings;
    const RuleSet *rules = settings->rules;
    Json *json = &(Json){.text = text};
    json_open(json, NULL, '{', SPREAD);
    json_string(json, "title", scenario->title);
    json_string(json, "notes", scenario->notes);
    json_string(json, "ruleset", rules->name);
    json_string(json, "source", rules->source);
    json_string(json, "stage", rules->stage);
    json_whole(json, "games", (int64_t)scenario->effort.games);
    json_seed(json, scenario->seed);
    json_strings(json, "sides", STRINGS(side_name(settings, 0), side_name(settings, 1)), FLAT);
    json_open(json, "outcomes", '{', FLAT);
    for (Outcome outcome = 0; outcome < OUTCOME_COUNT; outcome++)
        json_string(json, outcome_names[outcome], outcome_label(settings, outcome).text);
    json_close(json);
    write_labels(json, "metrics", settings, rules->metrics, rules->metric_count);
    write_labels(json, "gauges", settings, rules->gauges, rules->gauge_count);
    json_links_and_counts(json, rules);
    json_open(json, "kinds", '{', FLAT);
    for (Kind kind = 0; kind < KIND_COUNT; kind++)
        json_string(json, kind_names[kind], kind_meaning(rules, kind));
    json_close(json);
    json_open(json, "params", '[', SPREAD);
    for (const Param *param = rules->params; param->name; param++)
        (param->type == TYPE_LIST ? write_list_parameter : write_parameter)(json, settings, param);
    json_end_file(json);
}
