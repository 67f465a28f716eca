// A JSON Schema (draft 7) of scenarios, made from the declarations. It knows each name in its usual
// spelling only, which is what an editor should offer.
#include "base/read/number.h"
#include "lua/rules_file.h"
#include "report/json/writer.h"
#include "report/reference/reference.h"

#include <string.h>

// The pieces of dice notation in any order, since a pattern cannot match brackets.
#define DICE_AS_TEXT "^([-+*/xX×()<>=≤≥!{}, 0-9]|[dD] *([0-9%{]|[aA][vV])|[kK][hHlL]|[rR][oO])+$"
#define SHARE_AS_TEXT "^(0?\\.[0-9]+|[01]|([0-9]{1,2}(\\.[0-9]+)?|100) ?%|[0-9]+/[0-9]+)$"

static void json_types(Json *json, const char *first, const char *second) {
    json_strings(json, "type", STRINGS(first, second), FLAT);
}

static void json_items(Json *json, const char *type) {
    json_open(json, "items", '{', FLAT);
    json_string(json, "type", type);
    json_close(json);
}

static void json_bounds(Json *json, double low, double high) {
    json_real(json, "minimum", low);
    json_real(json, "maximum", high);
}

static void write_type(Json *json, const Param *param) {
    switch (param->type) {
    case TYPE_WHOLE:
        json_string(json, "type", "integer");
        json_bounds(json, param->min, param->max);
        break;
    case TYPE_SCORE:
        json_types(json, "integer", "string");
        json_bounds(json, param->min, param->max);
        json_string(json, "pattern", "^-?[0-9]+\\+$");
        break;
    case TYPE_CHANCE:
        json_types(json, "number", "string");
        json_bounds(json, lowest_allowed(param), highest_allowed(param));
        json_string(json, "pattern", SHARE_AS_TEXT);
        break;
    case TYPE_SWITCH:
        json_string(json, "type", "boolean");
        break;
    case TYPE_CHOICE:
        json_strings(json, "enum", param->choices, FLAT);
        if (param->meanings) // editors show these beside the choices that they offer
            json_strings(json, "enumDescriptions", param->meanings, FLAT);
        break;
    case TYPE_DICE:
        json_types(json, "string", "integer");
        json_bounds(json, param->min, param->max);
        json_string(json, "pattern", DICE_AS_TEXT);
        break;
    case TYPE_FACES:
        json_strings(json, "type", STRINGS("string", "array", "integer"), FLAT);
        json_string(json, "pattern", "^(none|[0-9, -]*)$");
        json_items(json, "integer");
        break;
    default:
        json_string(json, "type", param->lines ? "array" : "string");
        if (param->lines)
            json_items(json, "string");
        else
            json_whole(json, "maxLength", (int64_t)param->size - 1);
    }
}

static void write_value(Json *json, const char *key, const Param *param) {
    SCOPED_TEXT words = text_format("%s (%s; ", param->help, kind_names[param->kind]);
    text_add_allowed(&words, param);
    text_add_char(&words, ')');
    json_open(json, key, '{', FLAT);
    json_string(json, "description", words.bytes);
    write_type(json, param);
    if (!param->required && !param->lines)
        json_value(json, "default", param,
                   (Value){param->initial, param->dice, param->text ? param->text : ""});
    json_close(json);
}

static void write_row(Json *json, const char *key, const Param *list, bool whole) {
    json_open(json, key, '{', SPREAD);
    json_string(json, "type", "object");
    json_bool(json, "additionalProperties", false);
    if (whole) {
        json_open(json, "required", '[', FLAT);
        json_string(json, NULL, "name");
        for (const Param *field = list->fields; field->name; field++)
            if (field->required)
                json_string(json, NULL, field->name);
        json_close(json);
    }
    json_open(json, "properties", '{', SPREAD);
    if (whole) {
        json_open(json, "name", '{', FLAT);
        json_string(json, "type", "string");
        json_close(json);
    }
    for (const Param *field = list->fields; field->name; field++)
        write_value(json, field->name, field);
    json_close_to(json, json->depth - 2);
}

// An array replaces the list; an object changes some values of its rows.
static void write_rows(Json *json, const char *key, const Param *list) {
    json_open(json, key, '{', SPREAD);
    json_string(json, "description", list->help);
    json_types(json, "array", "object");
    json_whole(json, "minItems", list->min);
    json_whole(json, "maxItems", list->max);
    write_row(json, "items", list, true);
    write_row(json, "additionalProperties", list, false);
    json_close(json);
}

static bool starts_with(const char *name, const char *prefix, size_t length) {
    return strncmp(name, prefix, length) == 0;
}

static bool is_first_of_group(const Param *params, const Param *param, size_t length) {
    while (!starts_with(params->name, param->name, length))
        params++;
    return params == param;
}

static void write_row_paths(Json *json, const Param *list, const char *name) {
    for (const Param *field = list->fields; field->name; field++)
        write_value(json, shortf("^%s\\..+\\.%s$", name, field->name).text, field);
}

// The parameters whose names start with `length` bytes of `prefix`. A group such as "morale." may
// be written with its dots, or as an object of its own.
static void write_group(Json *json, const char *key, const Param *params, const char *prefix,
                        size_t length) {
    json_open(json, key, '{', SPREAD);
    json_string(json, "type", "object");
    json_bool(json, "additionalProperties", false);
    json_open(json, "properties", '{', SPREAD);
    for (const Param *param = params; param->name; param++) {
        if (!starts_with(param->name, prefix, length))
            continue;
        const char *name = param->name + length, *dot = strchr(name, '.');
        (param->type == TYPE_LIST ? write_rows : write_value)(json, name, param);
        if (dot && is_first_of_group(params, param, (size_t)(dot + 1 - param->name)))
            write_group(json, shortf("%.*s", (int)(dot - name), name).text, params, param->name,
                        (size_t)(dot + 1 - param->name));
    }
    json_close(json);
    json_open(json, "patternProperties", '{', SPREAD);
    for (const Param *param = params; param->name; param++)
        if (param->type == TYPE_LIST && starts_with(param->name, prefix, length))
            write_row_paths(json, param, param->name + length);
    json_close(json);
    json_close(json);
}

// The names of a rule set's scenarios, or of all if `rules` is NULL.
static void json_scenario_names(Json *json, const char *key, const Scenarios *scenarios,
                                const RuleSet *rules) {
    json_open(json, key, '[', FLAT);
    FOR_EACH (scenario, scenarios->items, scenarios->count)
        if (scenario->built_in && (!rules || original_rules(scenario->settings.rules) == rules))
            json_string(json, NULL, scenario->name);
    json_close(json);
}

static void write_paths(Json *json, const char *key, const Param *params) {
    json_open(json, key, '{', SPREAD);
    json_bool(json, "additionalProperties", false);
    for (int lists = 0; lists < 2; lists++) {
        json_open(json, lists ? "patternProperties" : "properties", '{', FLAT);
        for (const Param *param = params; param->name; param++)
            if ((param->type == TYPE_LIST) == lists)
                json_bool(json, shortf(lists ? "^%s\\." : "%s", param->name).text, true);
        json_close(json);
    }
    json_close(json);
}

static void json_file_pattern(Json *json, const char *name) {
    SCOPED_TEXT pattern = text_format("(^|/)");
    for (; *name; name++)
        text_addf(&pattern, "%s%c", strchr("\\^$.|?*+()[]{}", *name) ? "\\" : "", *name);
    text_add_char(&pattern, '$');
    json_string(json, "pattern", pattern.bytes);
}

// "If it names this rule set, or extends one of its scenarios, these are its parameters."
static void write_rule_set(Json *json, const Scenarios *scenarios, const RuleSet *rules) {
    json_open(json, NULL, '{', SPREAD);
    json_open(json, "if", '{', FLAT);
    json_open(json, "anyOf", '[', FLAT);
    for (const char *const *key = rules->is_users ? STRINGS("rules", "ruleset", "extends")
                                                  : STRINGS("ruleset", "extends");
         *key; key++) {
        json_open(json, NULL, '{', FLAT);
        json_strings(json, "required", STRINGS(*key), FLAT);
        json_open(json, "properties", '{', FLAT);
        if (strcmp(*key, "rules") != 0) // house rules may have parameters of their own
            json_bool(json, "rules", false);
        json_open(json, *key, '{', FLAT);
        if (rules->is_users)
            json_file_pattern(json, rules->name);
        else if (strcmp(*key, "extends") == 0)
            json_scenario_names(json, "enum", scenarios, rules);
        else
            json_string(json, "const", rules->name);
        json_close_to(json, json->depth - 3);
    }
    json_close_to(json, json->depth - 2);
    json_open(json, "then", '{', SPREAD);
    json_open(json, "properties", '{', SPREAD);
    write_group(json, "params", rules->params, "", 0);
    write_paths(json, "vary", rules->params);
    write_paths(json, "links", rules->params);
    json_close_to(json, json->depth - 3);
}

// Leaves the key's object open, for more to be said of it.
static void open_key(Json *json, int depth, const char *key, const char *description,
                     const char *type, const char *other_type) {
    json_close_to(json, depth);
    json_open(json, key, '{', FLAT);
    json_string(json, "description", description);
    json_types(json, type, other_type);
}

static void write_top_keys(Json *json, const Scenarios *scenarios) {
    json_open(json, "properties", '{', SPREAD);
    int depth = json->depth;
    open_key(json, depth, "ruleset",
             "The game: a built-in name, or the path of a .lua file from this file", "string",
             NULL);
    json_open(json, "if", '{', FLAT);
    json_string(json, "pattern", "\\.lua$");
    json_close(json);
    json_open(json, "else", '{', FLAT);
    json_open(json, "enum", '[', FLAT);
    for (const RuleSet *const *rules = builtin_rule_sets(); *rules; rules++)
        json_string(json, NULL, (*rules)->name);
    open_key(json, depth, "rules", "A .lua file to play by, in place of the game's own rules",
             "string", NULL);
    open_key(json, depth, "lua", "The texts of rules files, by their names", "object", NULL);
    open_key(json, depth, "extends",
             "A scenario to start from: a built-in name, or a path from this file", "string", NULL);
    json_scenario_names(json, "examples", scenarios, NULL);
    open_key(json, depth, "params", "The parameters to change", "object", NULL);
    open_key(json, depth, "title", "The heading of the report", "string", NULL);
    open_key(json, depth, "notes", "Your own words, kept in the results", "string", "array");
    open_key(json, depth, "games", "How many games to play", "integer", "string");
    json_bounds(json, 1, (double)MOST_GAMES);
    json_string(json, "pattern", "^[0-9.]+(e[0-9]+|[kMG])?$");
    open_key(json, depth, "precision",
             "Play until side A's chance is known this closely, such as \"0.1%\"", "number",
             "string");
    open_key(json, depth, "seed", "Which dice to use: a number, or \"random\"", "integer",
             "string");
    json_real(json, "minimum", 0);
    json_string(json, "pattern", "^([0-9]+|0x[0-9a-fA-F]+|random)$");
    open_key(json, depth, "vary",
             "A saved sweep: each parameter's range, such as \"0..12\", or list of values",
             "object", "array");
    open_key(json, depth, "links",
             "Parameters that follow others: each one's formula, such as \"zulus/25\"", "object",
             "array");
    json_open(json, "additionalProperties", '{', FLAT);
    json_types(json, "string", "number");
    open_key(json, depth, "counts",
             "Games to count: each name's conditions, such as \"win_a, turns<=10\"", "object",
             "array");
    json_open(json, "additionalProperties", '{', FLAT);
    json_types(json, "string", "array");
    open_key(json, depth, "format", "The version of this format", "integer", NULL);
    json_bounds(json, 1, FORMAT_VERSION);
    open_key(json, depth, "$schema", "Where an editor finds this schema", "string", NULL);
    json_close_to(json, depth - 1);
}

void write_schema(Text *text, const Scenarios *scenarios) {
    Json json = {.text = text};
    json_open(&json, NULL, '{', SPREAD);
    json_string(&json, "$schema", "http://json-schema.org/draft-07/schema#");
    json_string(&json, "title", "A scenario for muster " MUSTER_VERSION);
    json_bool(&json, "allowComments", true);
    json_bool(&json, "allowTrailingCommas", true);
    json_string(&json, "type", "object");
    json_bool(&json, "additionalProperties", false);
    write_top_keys(&json, scenarios);
    json_open(&json, "oneOf", '[', FLAT);
    for (const char *const *key = STRINGS("ruleset", "extends", "rules"); *key; key++) {
        json_open(&json, NULL, '{', FLAT);
        json_strings(&json, "required", STRINGS(*key), FLAT);
        if (key[1])
            json_close(&json);
    }
    json_open(&json, "properties", '{', FLAT); // "rules" may stand alone, or beside either
    json_bool(&json, "ruleset", false);
    json_bool(&json, "extends", false);
    json_close_to(&json, 1);
    json_open(&json, "allOf", '[', SPREAD);
    for (const RuleSet *const *rules = builtin_rule_sets(); *rules; rules++)
        write_rule_set(&json, scenarios, *rules);
    FOR_EACH (scenario, scenarios->items, scenarios->count)
        if (scenario->settings.rules->is_users && is_first_of_its_rules(scenarios, scenario))
            write_rule_set(&json, scenarios, scenario->settings.rules);
    json_end_file(&json);
}
