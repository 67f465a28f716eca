#include "rules/ruleset.h"

#include "base/names.h"

#include <stdio.h>

const char *const outcome_names[] = {"win_a", "win_b", "draw", "unfinished", NULL};
const char *const kind_names[] = {"printed", "ruling", "supplied", "tactic", NULL};

Objection *object(Objections *objections, const char *path, const char *other_path,
                  const char *format, ...) {
    objections->count = least(objections->count + 1, MOST_OBJECTIONS); // the last is overwritten
    Objection *objection = &objections->items[objections->count - 1];
    objection->spot = 0;
    snprintf(objection->path, sizeof objection->path, "%s", path);
    snprintf(objection->other_path, sizeof objection->other_path, "%s",
             other_path ? other_path : "");
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(objection->reason, sizeof objection->reason, format, arguments);
    va_end(arguments);
    return objection;
}

int find_row(const void *rows, int count, size_t row_size, const char *name) {
    for (int i = 0; i < count; i++)
        if (same_name((const char *)rows + (size_t)i * row_size, name))
            return i;
    return -1;
}

const RuleSet *find_rule_set(const char *name) {
    for (const RuleSet *const *rules = rule_sets; *rules; rules++)
        if (same_name((*rules)->name, name))
            return *rules;
    return NULL;
}
