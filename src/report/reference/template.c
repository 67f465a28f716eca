// A scenario as a commented file to edit.
#include "base/read/number.h"
#include "report/json/writer.h"
#include "report/reference/reference.h"

#include <inttypes.h>
#include <string.h>

static void add_comment(Text *text, int indent, const char *words) {
    // Folded as if it stood after the slashes, which then take the place of that much margin.
    SCOPED_TEXT folded = {0};
    text_repeat(&folded, " ", indent + 3);
    text_add_wrapped(&folded, words, indent + 3 + 2 * (int)strspn(words, " "));
    for (char *line = folded.bytes; *line; line = strchr(line, '\n') + 1)
        line[indent] = line[indent + 1] = '/';
    text_add(text, folded.bytes);
}

static void add_help(Text *text, const char *lead, const Param *param) {
    SCOPED_TEXT help = text_format("%s%s (", lead, param->help);
    text_add_allowed(&help, param);
    text_add_char(&help, ')');
    add_comment(text, 4, help.bytes);
    for (int i = 0; param->meanings && param->meanings[i]; i++) {
        SCOPED_TEXT meaning = text_format("  %s: %s", param->choices[i], param->meanings[i]);
        add_comment(text, 4, meaning.bytes);
    }
}

static void add_param(Text *text, const Settings *settings, const Param *param, bool last) {
    add_help(text, "", param);
    for (const Param *field = param->fields; field && field->name; field++)
        add_help(text, shortf("- %s, %s: ", field->name, kind_names[field->kind]).text, field);
    text->length--; // the value starts its own line
    json_param(&(Json){.text = text, .depth = 2}, param->name, settings, param);
    text_add(text, last ? "\n" : ",\n");
}

// The parameters come by kind, and then the lists.
static int group_of(const Param *param) {
    return param->type == TYPE_LIST ? KIND_COUNT : (int)param->kind;
}

// With no defaults, every parameter is wanted but the linked. Equal values, and equal lists, have
// equal bytes.
static bool is_wanted(const Settings *settings, const Settings *defaults, const Param *param) {
    if (param->type != TYPE_LIST && link_of(settings->rules, &(Slot){.offset = param->offset}))
        return false;
    return !defaults || memcmp((const char *)settings->values + param->offset,
                               (const char *)defaults->values + param->offset, param->size) != 0;
}

static void add_params(Text *text, const Settings *settings, const Settings *defaults) {
    int left = 0;
    for (const Param *param = settings->rules->params; param->name; param++)
        left += is_wanted(settings, defaults, param);
    for (int group = 0; group <= KIND_COUNT; group++) {
        bool headed = false;
        for (const Param *param = settings->rules->params; param->name; param++) {
            if (group_of(param) != group || !is_wanted(settings, defaults, param))
                continue;
            if (!headed)
                text_addf(text, "\n    // ---- %s\n\n",
                          group < KIND_COUNT ? kind_meaning(settings->rules, (Kind)group)
                                             : "Lists: add, remove or change their rows");
            headed = true;
            add_param(text, settings, param, --left == 0);
        }
    }
}

static void add_words(Text *text, const char *key, const char *words) {
    text_addf(text, "  \"%s\": ", key);
    text_add_json_string(text, words);
    text_add(text, ",\n");
}

static void add_vary(Text *text, const Grid *vary) {
    Json json = {.text = text, .depth = 1};
    text->length--;
    json_open(&json, "vary", '{', SPREAD);
    FOR_EACH (axis, vary->axes, vary->count) {
        json_open(&json, axis->slot.path, '[', FLAT);
        for (size_t i = 0; i < axis->length; i++)
            json_value(&json, NULL, axis->slot.param, axis_value(axis, i));
        json_close(&json);
    }
    json_close(&json);
    text_add(text, ",\n");
}

static void add_links_and_counts(Text *text, const RuleSet *rules) {
    text->length--;
    json_links_and_counts(&(Json){.text = text, .depth = 1}, rules);
    text_add(text, ",\n");
}

static void add_lua(Text *text, const RuleSet *rules) {
    Json json = {.text = text, .depth = 1};
    text->length--;
    json_open(&json, "lua", '{', SPREAD);
    json_value(&json, rules->name, &(Param){.lines = true}, (Value){.text = rules->file->text});
    json_close(&json);
    text_add(text, ",\n");
}

void write_template(Text *text, const Scenario *scenario, bool only_changes) {
    add_comment(text, 0,
                "A muster scenario. Change what you like, then play it with `muster run FILE`. "
                "Any parameter that you delete goes back to its default.");
    text_addf(text, "{\n  \"format\": %d,\n", FORMAT_VERSION);
    const RuleSet *rules = scenario->settings.rules;
    add_words(text, "ruleset", scenario->rules_path ? scenario->rules_path : rules->name);
    add_words(text, "title", scenario->title);
    add_words(text, "notes", scenario->notes);
    if (scenario->effort.precision > 0)
        text_addf(text, "  \"precision\": %s,\n", exact_number(scenario->effort.precision).text);
    if (scenario->effort.precision == 0 || scenario->effort.games < MOST_GAMES)
        text_addf(text, "  \"games\": %" PRIu64 ",\n", scenario->effort.games);
    text_addf(text, "  \"seed\": \"%" PRIu64 "\",\n", scenario->seed);
    if (scenario->vary.count > 0 && !scenario->from_result)
        add_vary(text, &scenario->vary);
    if (rules->link_count + rules->count_count > 0)
        add_links_and_counts(text, rules);
    if (rules->is_users && !scenario->rules_path)
        add_lua(text, rules);
    text_add(text, "  \"params\": {\n");
    SCOPED(settings_free) Settings defaults = settings_new(rules);
    add_params(text, &scenario->settings, only_changes ? &defaults : NULL);
    text_add(text, "  }\n}\n");
}
