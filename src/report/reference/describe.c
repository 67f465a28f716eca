// A rule set's parameters, metrics and gauges.
#include "base/names.h"
#include "report/json/writer.h"
#include "report/reference/reference.h"
#include "report/tables/csv.h"

#include <stdlib.h>
#include <string.h>

const char *kind_meaning(const RuleSet *rules, Kind kind) {
    static const char *const meanings[] = {
        "Printed: the source states these, so a change is a house rule",
        "Rulings: the source can be read in more than one way",
        "Supplied: the source lacks these, so the values are ours",
        "Tactics: the choices that the players make",
    };
    // A rules file need have no source, and its values are not ours.
    return rules->file && kind == KIND_SUPPLIED ? "Supplied: the values chosen for this game"
                                                : meanings[kind];
}

Text metric_meaning(const Settings *settings, const Metric *metric) {
    bool only_its_name = settings->rules->file && same_name(metric->help, metric->name);
    return text_format("%s", only_its_name ? with_sides_named(settings, metric->label).text
                                           : metric->help);
}

// "a whole number from 1 to 200; plausibly 3 to 6"
static void add_range(Text *text, const Settings *settings, const Slot *slot) {
    text_add_allowed(text, slot->param);
    Value low, high;
    if (plausible_values(settings, slot, &low, &high))
        text_addf(text, "; plausibly %s to %s", value_text(slot->param, low).text,
                  value_text(slot->param, high).text);
}

static void add_meanings(Text *text, const Param *param) {
    for (int i = 0; param->meanings && param->meanings[i]; i++)
        text_addf(text, "%s%s: %s", i ? " | " : "", param->choices[i], param->meanings[i]);
}

static void describe_choices(Page page, const Param *param) {
    for (int i = 0; param->meanings && param->meanings[i]; i++)
        page_say(page, INK_FAINT, 10, "        %s: %s", param->choices[i], param->meanings[i]);
}

static void describe_slot(Page page, const Settings *settings, const Slot *slot) {
    SCOPED_TEXT range = {0};
    add_range(&range, settings, slot);
    page_say(page, INK_PLAIN, 6, "  %s = %s", slot->path,
             value_text(slot->param, settings_get(settings, slot)).text);
    page_say(page, INK_FAINT, 6, "      %s (%s)", slot->param->help, range.bytes);
    describe_choices(page, slot->param);
}

static void describe_rows(Page page, const Settings *settings, const Param *list) {
    for (int row = 0; row < list_length(settings, list); row++) {
        SCOPED_TEXT line = {0};
        for (const Param *field = list->fields; field->name; field++) {
            Slot slot = list_slot(settings, list, row, field);
            text_addf(&line, "%s%s=%s", line.length ? ", " : "", field->name,
                      value_text(field, settings_get(settings, &slot)).text);
            if (slot.kind != field->kind)
                text_addf(&line, " (%s)", kind_names[slot.kind]);
        }
        page_say(page, INK_PLAIN, 6, "  %s: %s", list_row_name(settings, list, row), line.bytes);
    }
}

static void describe_list(Page page, const Settings *settings, const Param *list) {
    page_end_line(page);
    page_say(page, INK_BOLD, 0, "The list %s: %s (%d to %d rows)", list->name, list->help,
             list->min, list->max);
    describe_rows(page, settings, list);
    for (const Param *field = list->fields; field->name; field++) {
        SCOPED_TEXT allowed = {0};
        text_add_allowed(&allowed, field);
        page_say(page, INK_PLAIN, 6, "  %s.NAME.%s (%s)", list->name, field->name,
                 kind_names[field->kind]);
        page_say(page, INK_FAINT, 6, "      %s (%s)", field->help, allowed.bytes);
        describe_choices(page, field);
    }
}

static void describe_metrics(Page page, const Settings *settings, const char *heading,
                             const Metric *metrics, int count) {
    page_end_line(page);
    page_say(page, INK_BOLD, 0, "%s", heading);
    FOR_EACH (metric, metrics, count) {
        SCOPED_TEXT meaning = metric_meaning(settings, metric);
        page_say(page, INK_PLAIN, 25, "  %-22s %s", metric->name, text_string(&meaning));
    }
}

static void describe_links(Page page, const RuleSet *rules) {
    if (rules->link_count == 0)
        return;
    page_end_line(page);
    page_say(page, INK_BOLD, 0, "Links");
    FOR_EACH (link, rules->links, rules->link_count)
        page_say(page, INK_PLAIN, 6, "  %s = %s", link->slot.path, link->formula.text);
}

static void describe_as_text(Page page, const Scenario *scenario) {
    const Settings *settings = &scenario->settings;
    const RuleSet *rules = settings->rules;
    if (*scenario->title && strcmp(scenario->title, rules->name) != 0)
        page_say(page, INK_BOLD, 2, "%s (%s)", scenario->title, rules->name);
    else
        page_say(page, INK_BOLD, 2, "%s", rules->name);
    if (*rules->source)
        page_say(page, INK_PLAIN, 0, "%s", rules->source);
    if (strcmp(the_side(settings, 0).text, "side A") != 0)
        page_say(page, INK_PLAIN, 0, "Side A is %s (win_a), and side B %s (win_b).",
                 the_side(settings, 0).text, the_side(settings, 1).text);
    if (*scenario->notes)
        page_say(page, INK_PLAIN, 0, "%s", scenario->notes);
    if (!rules->params->name)
        page_say(page, INK_PLAIN, 0, "It has no parameters.");
    for (Kind kind = 0; kind < KIND_COUNT; kind++) {
        int count = 0;
        for (const Param *param = rules->params; param->name; param++) {
            if (param->type == TYPE_LIST || param->kind != kind)
                continue;
            if (count++ == 0) {
                page_end_line(page);
                page_say(page, INK_BOLD, 0, "%s", kind_meaning(rules, kind));
            }
            Slot slot = plain_slot(param);
            describe_slot(page, settings, &slot);
        }
    }
    for (const Param *param = rules->params; param->name; param++)
        if (param->type == TYPE_LIST)
            describe_list(page, settings, param);
    describe_links(page, rules);
    describe_metrics(page, settings, "Metrics", rules->metrics, rules->metric_count);
    describe_metrics(page, settings, shortf("Gauges, after each %s", rules->stage).text,
                     rules->gauges, rules->gauge_count);
}

static void slot_as_json(Json *json, const Settings *settings, const Slot *slot) {
    const Param *param = slot->param;
    json_open(json, NULL, '{', FLAT);
    json_string(json, "path", slot->path);
    json_string(json, "type", type_names[param->type]);
    json_string(json, "kind", kind_names[slot->kind]);
    if (param->side != NO_SIDE)
        json_string(json, "side", param->side == SIDE_A ? "a" : "b");
    json_value(json, "value", param, settings_get(settings, slot));
    if (param->min < param->max || param->type == TYPE_CHANCE) {
        json_real(json, "min", lowest_allowed(param));
        json_real(json, "max", highest_allowed(param));
    }
    int count = 0;
    Value *options = settings_options(settings, param, &count), low, high;
    if (count > 0) {
        json_open(json, "choices", '[', FLAT);
        for (int i = 0; i < count; i++)
            json_value(json, NULL, param, options[i]);
        json_close(json);
    }
    free(options);
    if (plausible_values(settings, slot, &low, &high)) {
        json_value(json, "low", param, low);
        json_value(json, "high", param, high);
    }
    json_string(json, "help", param->help);
    json_meanings(json, param);
    json_close(json);
}

static void metrics_as_json(Json *json, const Settings *settings, const char *key,
                            const Metric *metrics, int count) {
    json_open(json, key, '[', SPREAD);
    FOR_EACH (metric, metrics, count) {
        json_open(json, NULL, '{', FLAT);
        json_string(json, "name", metric->name);
        json_string(json, "label", with_sides_named(settings, metric->label).text);
        json_string(json, "help", metric->help);
        json_close(json);
    }
    json_close(json);
}

static void describe_as_json(Text *text, const Settings *settings, const Slot *slots, int count) {
    const RuleSet *rules = settings->rules;
    Json json = {.text = text};
    json_begin_file(&json, "describe");
    json_string(&json, "ruleset", rules->name);
    json_string(&json, "title", rules->title);
    json_string(&json, "source", rules->source);
    json_strings(&json, "sides", STRINGS(side_name(settings, 0), side_name(settings, 1)), FLAT);
    json_string(&json, "triumph", rules->triumph);
    json_strings(&json, "caveats", rules->caveats, SPREAD);
    json_open(&json, "parameters", '[', SPREAD);
    for (int i = 0; i < count; i++)
        slot_as_json(&json, settings, &slots[i]);
    json_close(&json);
    metrics_as_json(&json, settings, "metrics", rules->metrics, rules->metric_count);
    json_string(&json, "stage", rules->stage);
    metrics_as_json(&json, settings, "gauges", rules->gauges, rules->gauge_count);
    json_end_file(&json);
}

static void describe_as_csv(Page page, const Settings *settings, const Slot *slots, int count) {
    Csv csv = csv_begin_file(page.text, page.style.dialect);
    csv_texts(&csv, STRINGS("path", "type", "kind", "value", "allowed", "help", "meanings"));
    csv_end_row(&csv);
    FOR_EACH (slot, slots, count) {
        SCOPED_TEXT range = {0};
        SCOPED_TEXT meanings = {0};
        add_range(&range, settings, slot);
        add_meanings(&meanings, slot->param);
        csv_texts(&csv, STRINGS(slot->path, type_names[slot->param->type], kind_names[slot->kind]));
        csv_value(&csv, slot->param, settings_get(settings, slot));
        csv_texts(&csv, STRINGS(range.bytes, slot->param->help, text_string(&meanings)));
        csv_end_row(&csv);
    }
}

void write_description(Page page, const Scenario *scenario) {
    int count = 0;
    SCOPED(free_pointer) Slot *slots = settings_slots(&scenario->settings, &count);
    if (page.style.format == FORMAT_TEXT)
        describe_as_text(page, scenario);
    else if (page.style.format == FORMAT_JSON)
        describe_as_json(page.text, &scenario->settings, slots, count);
    else
        describe_as_csv(page, &scenario->settings, slots, count);
}
