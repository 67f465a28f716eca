#include "scenario/rule_set.h"

#include "base/embedded.h"

#include <errno.h>
#include <string.h>

// Text from a pipe, or from Notepad's "duel.lua.txt", needs a name that a result can be read by.
static const RuleSet *read_rules(Loader *loader, const char *path, const Source *source) {
    const char *base = strcmp(path, "-") == 0 ? "stdin" : base_name(path);
    SCOPED_TEXT name = text_format("%s%s", base, is_rules_file_name(base) ? "" : ".lua");
    return rules_file_read(&loader->scenarios->rules_files, name.bytes, source, loader->faults);
}

void load_rules_file(Loader *loader, const Source *source, const Link *link) {
    const char *path = link->path ? link->path : link->name;
    const RuleSet *rules = read_rules(loader, path, source);
    if (!rules)
        return;
    Scenario scenario = scenario_new(rules);
    name_after_link(&scenario, link);
    scenario.rules_path = is_rules_file_name(path) ? link->path : NULL;
    scenarios_add(loader->scenarios, scenario);
}

static const RuleSet *read_held(Loader *loader, const Link *link, HeldRules *held,
                                const cJSON *node) {
    if (node == held->last_text)
        return held->last_rules;
    SCOPED_TEXT text = {0};
    SCOPED_TEXT label =
        text_format("%s (in %s)", node->string, link->path ? link->path : link->name);
    SCOPED(arena_free) Arena scratch = {0};
    held->last_text = node;
    held->last_rules = NULL;
    if (join_scalars(held->document, node, node->string, "the text of a rules file", "\n", &text,
                     loader->faults))
        held->last_rules = read_rules(loader, node->string,
                                      source_from_bytes(&scratch, label.bytes, text_string(&text),
                                                        text.length, loader->faults));
    return held->last_rules;
}

static const RuleSet *read_named_file(Loader *loader, const char *path, Place named_at) {
    if (stat(path, &(struct stat){0}) != 0 && errno == ENOENT) {
        Guess guess = {0};
        offer_neighbours(&guess, path);
        Text message = text_format(
            "there is no rules file %s. Its path is taken from the scenario's own folder.",
            quoted(path).text);
        text_add_guess(&message, &guess);
        fault_from(loader->faults, named_at, &message);
        return NULL;
    }
    SCOPED(arena_free) Arena scratch = {0};
    scenarios_note_file(loader->scenarios, path);
    return read_rules(loader, path,
                      source_read(&scratch, path, "a rules file", MOST_RULES_MEGABYTES, named_at,
                                  loader->faults));
}

static void refuse_rule_set(Loader *loader, const Link *link, const char *name, Place named_at) {
    Text message = {0};
    if (name)
        text_addf(&message, "ruleset is %s, but must be ", quoted(name).text);
    else
        text_add(&message, "the scenario needs \"extends\" or a \"ruleset\": ");
    Guess guess = {.typed = name ? name : ""};
    for (const RuleSet *const *rules = builtin_rule_sets(); *rules; rules++) {
        text_addf(&message, "%s, ", (*rules)->name);
        guess_offer(&guess, (*rules)->name);
    }
    text_add(&message, "or the path of a .lua file.");
    SCOPED_TEXT path = path_from(link, guess.typed);
    text_add(&path, ".lua");
    if (name && stat(path.bytes, &(struct stat){0}) == 0)
        guess.nearest = shortf("%s.lua", name);
    if (name && find_embedded(embedded_scenarios, name))
        text_add(&message, " That is a scenario: write \"extends\" in place of \"ruleset\".");
    else
        text_add_guess(&message, &guess);
    fault_from(loader->faults, named_at, &message);
}

bool start_from_rule_set(Loader *loader, const Link *link, HeldRules *held, const char *name,
                         Place named_at, Scenario *scenario) {
    Arena *memory = &loader->scenarios->memory;
    const RuleSet *rules = NULL;
    const char *rules_path = NULL;
    if (!name || !is_rules_file_name(name)) {
        rules = name ? find_builtin_rule_set(tidied(memory, name)) : NULL;
        if (!rules)
            refuse_rule_set(loader, link, name, named_at);
    } else if (cJSON_GetObjectItemCaseSensitive(held->texts, name)) {
        rules = read_held(loader, link, held, cJSON_GetObjectItemCaseSensitive(held->texts, name));
    } else {
        SCOPED_TEXT path = path_from(link, name);
        rules_path = arena_text(memory, path.bytes, path.length);
        rules = read_named_file(loader, rules_path, named_at);
    }
    if (rules) {
        *scenario = scenario_new(rules);
        scenario->rules_path = rules_path;
    }
    return rules != NULL;
}
