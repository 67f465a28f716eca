#include "report/json/writer.h"

#include "base/utf8.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

void text_add_json_string(Text *text, const char *string) {
    text_add_char(text, '"');
    const char *plain = string;
    while (*string) {
        const char *start = string;
        uint32_t code = utf8_next(&string);
        if (code != '"' && code != '\\' && code != UTF8_INVALID && !utf8_is_control(code))
            continue;
        text_add_bytes(text, plain, (size_t)(start - plain));
        plain = string;
        if (code == '"' || code == '\\' || code == '\n')
            text_addf(text, "\\%c", code == '\n' ? 'n' : *start);
        else
            text_addf(text, "\\u%04x", code == UTF8_INVALID ? 0xFFFD : code);
    }
    text_add(text, plain);
    text_add_char(text, '"');
}

static void new_line(Json *json) {
    text_add_char(json->text, '\n');
    text_repeat(json->text, "  ", json->depth);
}

static void begin_value(Json *json, const char *key) {
    if (json->follows)
        text_add(json->text, json->flat_from ? ", " : ",");
    if (!json->flat_from && json->depth > 0)
        new_line(json);
    if (key) {
        text_add_json_string(json->text, key);
        text_add(json->text, ": ");
    }
    json->follows = true;
}

void json_open(Json *json, const char *key, char bracket, JsonLayout layout) {
    begin_value(json, key);
    text_add_char(json->text, bracket);
    json->closers[json->depth++] = bracket == '{' ? '}' : ']';
    json->follows = false;
    if (layout == FLAT && !json->flat_from)
        json->flat_from = json->depth;
}

void json_close(Json *json) {
    json->depth--;
    if (!json->flat_from && json->follows)
        new_line(json);
    if (json->flat_from > json->depth)
        json->flat_from = 0;
    text_add_char(json->text, json->closers[json->depth]);
    json->follows = true;
}

void json_close_to(Json *json, int depth) {
    while (json->depth > depth)
        json_close(json);
}

static void json_raw(Json *json, const char *key, const char *raw) {
    begin_value(json, key);
    text_add(json->text, raw);
}

void json_string(Json *json, const char *key, const char *string) {
    begin_value(json, key);
    text_add_json_string(json->text, string);
}

void json_strings(Json *json, const char *key, const char *const *strings, JsonLayout layout) {
    json_open(json, key, '[', layout);
    for (; strings && *strings; strings++)
        json_string(json, NULL, *strings);
    json_close(json);
}

void json_whole(Json *json, const char *key, int64_t number) {
    begin_value(json, key);
    text_add_whole(json->text, number);
}

void json_real(Json *json, const char *key, double number) {
    json_raw(json, key, isfinite(number) ? real_text(number).text : "null");
}

void json_bool(Json *json, const char *key, bool truth) {
    json_raw(json, key, truth ? "true" : "false");
}

void json_null(Json *json, const char *key) {
    json_raw(json, key, "null");
}

// As text, since many readers of JSON round whole numbers above 2^53.
void json_seed(Json *json, uint64_t seed) {
    json_string(json, "seed", shortf("%" PRIu64, seed).text);
}

void json_estimate(Json *json, const char *key, Estimate estimate) {
    json_real(json, key, estimate.value);
    json_real(json, "low", estimate.low);
    json_real(json, "high", estimate.high);
}

static void json_lines(Json *json, const char *key, const char *lines) {
    SCOPED(free_pointer) char *copy = duplicate_text(lines);
    json_open(json, key, '[', SPREAD);
    for (char *rest = *copy ? copy : NULL; rest;)
        json_string(json, NULL, strsep(&rest, "\n"));
    json_close(json);
}

void json_value(Json *json, const char *key, const Param *param, Value value) {
    if (param->lines) {
        json_lines(json, key, value.text);
        return;
    }
    SCOPED_TEXT text = {0};
    text_add_value(&text, param, value);
    if (is_numeric(param) || param->type == TYPE_SWITCH)
        json_raw(json, key, text_string(&text));
    else
        json_string(json, key, text_string(&text));
}

void json_meanings(Json *json, const Param *param) {
    if (!param->meanings)
        return;
    json_open(json, "meanings", '{', FLAT);
    for (int i = 0; param->meanings[i]; i++)
        json_string(json, param->choices[i], param->meanings[i]);
    json_close(json);
}

void json_row(Json *json, const Settings *settings, const Param *list, int row) {
    json_open(json, NULL, '{', FLAT);
    json_string(json, "name", list_row_name(settings, list, row));
    for (const Param *field = list->fields; field->name; field++) {
        Slot slot = list_slot(settings, list, row, field);
        json_value(json, field->name, field, settings_get(settings, &slot));
    }
    json_close(json);
}

void json_param(Json *json, const char *key, const Settings *settings, const Param *param) {
    if (param->type != TYPE_LIST) {
        Slot slot = plain_slot(param);
        json_value(json, key, param, settings_get(settings, &slot));
        return;
    }
    json_open(json, key, '[', SPREAD);
    for (int row = 0; row < list_length(settings, param); row++)
        json_row(json, settings, param, row);
    json_close(json);
}

void json_params(Json *json, const char *key, const Settings *settings) {
    json_open(json, key, '{', SPREAD);
    for (const Param *param = settings->rules->params; param->name; param++)
        json_param(json, param->name, settings, param);
    json_close(json);
}

void json_point(Json *json, const char *key, const Grid *grid, size_t point) {
    json_open(json, key, '{', FLAT);
    for (int axis = 0; axis < grid->count; axis++) {
        const Slot *slot = &grid->axes[axis].slot;
        json_value(json, slot->path, slot->param, grid_value(grid, point, axis));
    }
    json_close(json);
}

void json_begin_file(Json *json, const char *command) {
    json_open(json, NULL, '{', SPREAD);
    json_whole(json, "format", FORMAT_VERSION);
    json_string(json, "version", MUSTER_VERSION);
    json_string(json, "command", command);
}

void json_end_file(Json *json) {
    json_close_to(json, 0);
    text_add_char(json->text, '\n');
}
