// Finds the rule set that a scenario names: a built-in game, a text that came with it, or a file.
#pragma once

#include "scenario/loader.h"
#include "scenario/read/document.h"

// The key "lua" of a file: the texts of rules files, by their names. A zeroed HeldRules has none.
typedef struct {
    const Document *document;
    const cJSON *texts;
    const cJSON *last_text; // the many results of a sweep all name the same
    const RuleSet *last_rules;
} HeldRules;

// Gives none after a fault. `name` is NULL if it was left out, and `link` if it came from an
// option.
NamedRules find_rules(Loader *loader, const Link *link, HeldRules *held, const char *name,
                      Place named_at);

// Starts a scenario with the defaults of these rules, or of any house rules that replace them.
bool start_from_rules(Loader *loader, NamedRules named, Scenario *scenario);

// Adds the scenario that a rules file is when it is played alone.
void load_rules_file(Loader *loader, const Source *source, const Link *link);
