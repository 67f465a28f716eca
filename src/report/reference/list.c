// The rule sets and the built-in scenarios.
#include "lua/rules_file.h"
#include "report/json/writer.h"
#include "report/reference/reference.h"
#include "report/tables/csv.h"

static void list_as_text(Page page, const Scenarios *scenarios) {
    for (const RuleSet *const *rules = builtin_rule_sets(); *rules; rules++) {
        page_say(page, INK_BOLD, 2, "%s", (*rules)->title);
        page_say(page, INK_FAINT, 2, "%s", (*rules)->source);
        FOR_EACH (scenario, scenarios->items, scenarios->count)
            if (original_rules(scenario->settings.rules) == *rules)
                page_say(page, INK_PLAIN, 37, "  %-34s %s", scenario->name, scenario->title);
        page_end_line(page);
    }
    page_say(page, INK_PLAIN, 0,
             "Play one with `muster run NAME`; see its rules with `muster describe NAME`.");
}

static void list_as_json(Text *text, const Scenarios *scenarios) {
    Json json = {.text = text};
    json_begin_file(&json, "list");
    json_open(&json, "rulesets", '[', SPREAD);
    for (const RuleSet *const *rules = builtin_rule_sets(); *rules; rules++) {
        json_open(&json, NULL, '{', FLAT);
        json_string(&json, "name", (*rules)->name);
        json_string(&json, "title", (*rules)->title);
        json_string(&json, "source", (*rules)->source);
        json_close(&json);
    }
    json_close(&json);
    json_open(&json, "scenarios", '[', SPREAD);
    for (size_t i = 0; i < scenarios->count; i++) {
        json_open(&json, NULL, '{', FLAT);
        json_string(&json, "name", scenarios->items[i].name);
        json_string(&json, "ruleset", scenarios->items[i].settings.rules->name);
        json_string(&json, "title", scenarios->items[i].title);
        json_close(&json);
    }
    json_end_file(&json);
}

static void list_as_csv(Page page, const Scenarios *scenarios) {
    Csv csv = csv_begin_file(page.text, page.style.dialect);
    csv_texts(&csv, STRINGS("scenario", "ruleset", "title"));
    csv_end_row(&csv);
    FOR_EACH (scenario, scenarios->items, scenarios->count) {
        csv_texts(&csv, STRINGS(scenario->name, scenario->settings.rules->name, scenario->title));
        csv_end_row(&csv);
    }
}

void write_list(Page page, const Scenarios *scenarios) {
    if (page.style.format == FORMAT_TEXT)
        list_as_text(page, scenarios);
    else if (page.style.format == FORMAT_JSON)
        list_as_json(page.text, scenarios);
    else
        list_as_csv(page, scenarios);
}
