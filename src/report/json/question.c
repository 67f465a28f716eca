// What lets a result stand alone: its question, and the words of its games.
#include "report/json/writer.h"
#include "report/reference/reference.h"

static void write_question(Json *json, const Question *question) {
    json_open(json, "question", '{', SPREAD);
    json_string(json, "command", question->command);
    json_strings(json, "operands", question->operands, FLAT);
    json_open(json, "options", '{', FLAT);
    for (const AskedOption *option = question->options; option->name; option++)
        json_strings(json, option->name, option->values, FLAT);
    json_close(json);
    json_open(json, "files", '[', FLAT);
    FOR_EACH (file, question->scenarios->files, question->scenarios->file_count)
        json_string(json, NULL, *file);
    json_close(json);
    json_bool(json, "repeatable", question->repeatable);
    json_close(json);
}

static void write_parameter(Json *json, const char *path, const Param *param, Kind kind) {
    json_open(json, path, '{', FLAT);
    json_string(json, "type", type_names[param->type]);
    json_string(json, "kind", kind_names[kind]);
    json_string(json, "help", param->help);
    json_meanings(json, param);
    json_close(json);
}

// A field is given once for all the rows, and again for a row in which it is of another kind.
static void write_fields(Json *json, const Param *list) {
    for (const Param *field = list->fields; field->name; field++)
        write_parameter(json, shortf("%s.*.%s", list->name, field->name).text, field, field->kind);
    for (const RowKind *odd = list->row_kinds; odd && odd->row; odd++)
        write_parameter(json, shortf("%s.%s.%s", list->name, odd->row, odd->field).text,
                        find_param(list->fields, odd->field), odd->kind);
}

void json_rules(Json *json, const char *key, const RuleSet *rules) {
    json_open(json, key, '{', SPREAD);
    json_string(json, "title", rules->title);
    json_string(json, "source", rules->source);
    json_strings(json, "sides", STRINGS(rules->sides[0], rules->sides[1]), FLAT);
    json_string(json, "triumph", rules->triumph);
    json_strings(json, "caveats", rules->caveats, SPREAD);
    json_open(json, "labels", '{', SPREAD);
    for (int outcome = 0; outcome < OUTCOME_COUNT; outcome++)
        json_string(json, outcome_names[outcome], outcome_labels[outcome]);
    FOR_EACH (metric, rules->metrics, rules->metric_count)
        json_string(json, metric->name, metric->label);
    json_close(json);
    json_string(json, "stage", rules->stage);
    json_open(json, "gauges", '{', SPREAD);
    FOR_EACH (gauge, rules->gauges, rules->gauge_count)
        json_string(json, gauge->name, gauge->label);
    json_close(json);
    json_open(json, "parameters", '{', SPREAD);
    for (const Param *param = rules->params; param->name; param++) {
        if (param->type == TYPE_LIST)
            write_fields(json, param);
        else
            write_parameter(json, param->name, param, param->kind);
    }
    json_close(json);
    SCOPED(settings_free) Settings defaults = settings_new(rules);
    json_params(json, "defaults", &defaults);
    json_close(json);
}

void json_lua(Json *json, const Scenarios *scenarios) {
    int depth = json->depth;
    FOR_EACH (scenario, scenarios->items, scenarios->count) {
        const RuleSet *rules = scenario->settings.rules;
        if (!rules->is_users || !is_first_of_its_rules(scenarios, scenario))
            continue;
        if (json->depth == depth)
            json_open(json, "lua", '{', SPREAD);
        json_string(json, rules->name, rules->file->text);
    }
    json_close_to(json, depth);
}

void json_begin_results(Json *json, const Question *question, double confidence) {
    json_begin_file(json, question->command);
    json_real(json, "confidence", confidence);
    json_lua(json, question->scenarios); // ahead of the results, which may be read one at a time
    json_open(json, "results", '[', SPREAD);
}

void json_end_results(Json *json, const Question *question) {
    json_close_to(json, 1);
    write_question(json, question);
    json_open(json, "rules", '{', SPREAD);
    FOR_EACH (scenario, question->scenarios->items, question->scenarios->count)
        if (is_first_of_its_rules(question->scenarios, scenario))
            json_rules(json, scenario->settings.rules->name,
                       original_rules(scenario->settings.rules));
    json_end_file(json);
}
