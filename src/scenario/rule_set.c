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

// The game in C that the rules are a form of, or NULL.
static const RuleSet *original_of(const RuleSet *rules) {
    return rules->file ? rules->like : rules;
}

static bool refuse_house_rules(Faults *faults, NamedRules house, const RuleSet *own) {
    const RuleSet *game = original_of(own), *other = original_of(house.rules);
    if (other)
        return fault(faults, house.place, "%s plays %s, but the scenario is of %s.",
                     house.rules->name, other->name, (game ? game : own)->name);
    return fault(faults, house.place,
                 "%s is a game of its own, and cannot play a scenario of %s. `muster new %s --lua` "
                 "gives you rules that can.",
                 house.rules->name, game->name, game->name);
}

bool start_from_rules(Loader *loader, NamedRules named, Scenario *scenario) {
    NamedRules house = loader->scenarios->house_rules;
    if (!named.rules)
        return false;
    if (house.rules && original_of(house.rules) != original_of(named.rules))
        return refuse_house_rules(loader->faults, house, named.rules);
    named = house.rules ? house : named;
    *scenario = scenario_new(named.rules);
    scenario->rules_path = named.path;
    return true;
}

void load_rules_file(Loader *loader, const Source *source, const Link *link) {
    const char *path = link->path ? link->path : link->name;
    NamedRules named = {read_rules(loader, path, source),
                        is_rules_file_name(path) ? link->path : NULL, NOWHERE};
    Scenario scenario;
    if (!start_from_rules(loader, named, &scenario))
        return;
    name_after_link(&scenario, link);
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
        Text message = text_format(
            "there is no rules file %s.%s", quoted(path).text,
            named_at.source ? " Its path is taken from the scenario's own folder." : "");
        text_add_file_guess(&message, &(Guess){0}, path);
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
        text_addf(&message, "the rules are named as %s, but must be ", quoted(name).text);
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
    if (link && name && find_embedded(embedded_scenarios, name))
        text_add(&message, " That is a scenario: write \"extends\" in place of \"ruleset\".");
    else
        text_add_guess(&message, &guess);
    fault_from(loader->faults, named_at, &message);
}

NamedRules find_rules(Loader *loader, const Link *link, HeldRules *held, const char *name,
                      Place named_at) {
    Arena *memory = &loader->scenarios->memory;
    NamedRules named = {.place = named_at};
    if (!name || !(is_rules_file_name(name) || strcasestr(base_name(name), ".lua.txt"))) {
        named.rules = name ? find_builtin_rule_set(tidied(memory, name)) : NULL;
        if (!named.rules)
            refuse_rule_set(loader, link, name, named_at);
    } else if (cJSON_GetObjectItemCaseSensitive(held->texts, name)) {
        named.rules =
            read_held(loader, link, held, cJSON_GetObjectItemCaseSensitive(held->texts, name));
    } else {
        SCOPED_TEXT path = path_from(link, name);
        named.path = arena_text(memory, path.bytes, path.length);
        named.rules = read_named_file(loader, named.path, named_at);
    }
    return named;
}
