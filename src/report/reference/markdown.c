// The tables of the rule sets' pages in the docs.
#include "report/reference/reference.h"

#include <ctype.h>
#include <string.h>

// An underscore within a word is no markup, nor is a lone tilde.
static bool is_markup(const char *start, const char *at) {
    if (*at == '_')
        return at == start || !isalnum((unsigned char)at[-1]) || !isalnum((unsigned char)at[1]);
    if (*at == '~')
        return strchr(start, '~') != strrchr(start, '~');
    return strchr("|<*\\`[$&", *at);
}

static void add_words(Text *text, const char *words) {
    SCOPED_TEXT printable = {0};
    text_add_printable(&printable, words);
    for (const char *start = text_string(&printable), *at = start; *at; at++)
        text_addf(text, "%s%c", is_markup(start, at) ? "\\" : "", *at);
}

static void add_cell(Text *text, const char *words) {
    text_add_char(text, ' ');
    add_words(text, words);
    text_add(text, " |");
}

static void add_range_cell(Text *text, const Param *param) {
    SCOPED_TEXT range = {0};
    if (param->min < param->max && param->type != TYPE_LIST)
        text_addf(&range, "%s%d to %d",
                  param->type == TYPE_DICE    ? "dice, "
                  : param->type == TYPE_FACES ? "faces, "
                                              : "",
                  param->min, param->max);
    else
        text_add_allowed(&range, param);
    add_cell(text, range.bytes);
}

static void add_help_cell(Text *text, const Param *param) {
    text_add_char(text, ' ');
    add_words(text, param->help);
    for (int i = 0; param->meanings && param->meanings[i]; i++) {
        SCOPED_TEXT choice = {0};
        add_words(&choice, param->choices[i]);
        // Code can hold no escapes.
        const char *quote = strchr(text_string(&choice), '\\') ? "" : "`";
        text_addf(text, ". %s%s%s: ", quote, text_string(&choice), quote);
        add_words(text, param->meanings[i]);
    }
    text_add(text, " |");
}

static void add_plain_params(Text *text, const Settings *settings) {
    const char *heading =
        "| parameter | default | kind | allowed | meaning |\n|---|---|---|---|---|\n";
    for (Kind kind = 0; kind < KIND_COUNT; kind++) {
        for (const Param *param = settings->rules->params; param->name; param++) {
            if (param->type == TYPE_LIST || param->kind != kind)
                continue;
            Slot slot = plain_slot(param);
            text_addf(text, "%s| `%s` |", heading, param->name);
            heading = "";
            add_cell(text, value_text(param, settings_get(settings, &slot)).text);
            add_cell(text, kind_names[kind]);
            add_range_cell(text, param);
            add_help_cell(text, param);
            text_add_char(text, '\n');
        }
    }
}

static void add_rows(Text *text, const Settings *settings, const Param *list) {
    text_add(text, "\n| name |");
    int columns = 1;
    for (const Param *field = list->fields; field->name; field++, columns++)
        add_cell(text, field->name);
    text_add(text, "\n|");
    text_repeat(text, "---|", columns);
    for (int row = 0; row < list_length(settings, list); row++) {
        text_add(text, "\n|");
        add_cell(text, list_row_name(settings, list, row));
        for (const Param *field = list->fields; field->name; field++) {
            Slot slot = list_slot(settings, list, row, field);
            ShortText value = value_text(field, settings_get(settings, &slot));
            add_cell(text, slot.kind == field->kind
                               ? value.text
                               : shortf("%s (%s)", value.text, kind_names[slot.kind]).text);
        }
    }
    text_add_char(text, '\n');
}

static void add_list(Text *text, const Settings *settings, const Param *list) {
    text_addf(text, "\nThe list `%s` (%d to %d rows): ", list->name, list->min, list->max);
    add_words(text, list->help);
    text_add(text, ".\n\n| field | kind | allowed | meaning |\n|---|---|---|---|\n");
    for (const Param *field = list->fields; field->name; field++) {
        text_addf(text, "| `%s` |", field->name);
        add_cell(text, kind_names[field->kind]);
        add_range_cell(text, field);
        add_help_cell(text, field);
        text_add_char(text, '\n');
    }
    if (list_length(settings, list) > 0)
        add_rows(text, settings, list);
}

static void add_metrics(Text *text, const Settings *settings, const char *heading,
                        const Metric *metrics, int count) {
    text_add(text, "\n|");
    add_cell(text, heading);
    text_add(text, " meaning |\n|---|---|\n");
    FOR_EACH (metric, metrics, count) {
        text_addf(text, "| `%s` |", metric->name);
        SCOPED_TEXT meaning = metric_meaning(settings, metric);
        add_cell(text, text_string(&meaning));
        text_add_char(text, '\n');
    }
}

void write_description_markdown(Text *text, const Scenario *scenario) {
    const Settings *settings = &scenario->settings;
    const RuleSet *rules = settings->rules;
    add_plain_params(text, settings);
    for (const Param *param = rules->params; param->name; param++)
        if (param->type == TYPE_LIST)
            add_list(text, settings, param);
    add_metrics(text, settings, "metric", rules->metrics, rules->metric_count);
    add_metrics(text, settings, shortf("gauge, after each %s", rules->stage).text, rules->gauges,
                rules->gauge_count);
}
