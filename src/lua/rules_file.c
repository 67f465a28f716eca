#include "lua/rules_file.h"

#include "base/embedded.h"
#include "base/read/source.h"
#include "games/list.h"
#include "lua/play.h"

#include <stdlib.h>
#include <string.h>

#define EXTENSION ".lua"

bool is_rules_file_name(const char *name) {
    size_t length = strlen(name);
    return length > strlen(EXTENSION) &&
           strcasecmp(name + length - strlen(EXTENSION), EXTENSION) == 0;
}

bool looks_like_rules_file(const char *text) {
    text += strspn(text, " \t\n");
    return !strchr("{[/\"", *text) && strstr(text, "function") && strstr(text, "play");
}

static const RuleSet *find_named(const RulesFiles *files, const char *name) {
    FOR_EACH (rules, files->items, files->count)
        if (strcmp((*rules)->name, name) == 0)
            return *rules;
    return NULL;
}

const RuleSet *rules_file_read(RulesFiles *files, const char *base, const Source *source,
                               Faults *faults) {
    if (!source)
        return NULL;
    FOR_EACH (rules, files->items, files->count)
        if ((strcmp((*rules)->file->name, source->name) == 0 ||
             strcmp((*rules)->name, base) == 0) &&
            strcmp((*rules)->file->text, source->text) == 0)
            return *rules;
    if (source->length > (size_t)MOST_RULES_MEGABYTES * MEGABYTE) {
        fault(faults, labelled(source->name), "too large: the limit for a rules file is %d MB.",
              MOST_RULES_MEGABYTES);
        return NULL;
    }
    if (files->tried++ >= MOST_RULES_FILES) {
        fault(faults, labelled(source->name),
              "too many rules files: the limit for one command is %d.", MOST_RULES_FILES);
        return NULL;
    }
    const Script *script = script_read(&files->memory, source, faults);
    if (!script)
        return NULL;

    SCOPED_TEXT name = text_format("%s", base);
    int stem = (int)(name.length - (is_rules_file_name(base) ? strlen(EXTENSION) : 0));
    for (int number = 2; find_named(files, text_string(&name)); number++) {
        const RuleSet *namesake = find_named(files, text_string(&name));
        if (strcmp(namesake->file->text, script->source->text) == 0)
            return namesake;
        text_clear(&name);
        text_addf(&name, "%.*s-%d%s", stem, base, number, base + stem);
    }
    RulesFile *file = arena_allocate(&files->memory, 1, sizeof *file);
    file->script = script;
    file->rules.name = arena_text(&files->memory, text_string(&name), name.length);
    file->rules.is_users = is_rules_file_name(base);
    if (!load_rules(&files->memory, file, faults))
        return NULL;
    APPEND(files->items, files->count, &file->rules);
    return &file->rules;
}

void rules_files_free(RulesFiles *files) {
    free(files->items);
    arena_free(&files->memory);
    *files = (RulesFiles){0};
}

const RuleSet *const *builtin_rule_sets(void) {
    static RulesFiles files;
    static const RuleSet *all[MOST_RULE_SETS + 1];
    if (all[0])
        return all;
    int count = 0;
    for (; rule_sets[count]; count++)
        all[count] = rule_sets[count];
    for (const char *const *name = rules_file_games; *name; name++) {
        const char *text = find_embedded(embedded_lua, *name)->text;
        Faults faults = {0};
        all[count++] = rules_file_read(
            &files, *name, source_from_bytes(&files.memory, *name, text, strlen(text), &faults),
            &faults);
        if (faults.count > 0) { // only a broken build gets here
            fputs(faults.text.bytes, stderr);
            exit(EXIT_FAILURE);
        }
    }
    return all;
}

// Lua is left alone unless it is wanted.
const RuleSet *find_builtin_rule_set(const char *name) {
    const RuleSet *found = find_rule_set(name);
    if (found || name_index(name, rules_file_games) < 0)
        return found;
    const RuleSet *const *rules = builtin_rule_sets();
    while (*rules && !same_name((*rules)->name, name))
        rules++;
    return *rules;
}

const char *lua_text_of(const RuleSet *rules) {
    const Embedded *twin = find_embedded(embedded_lua, rules->name);
    return rules->file ? rules->file->text : twin ? twin->text : NULL;
}

const char *starter_lua_text(void) {
    return find_embedded(embedded_lua, "starter")->text;
}
