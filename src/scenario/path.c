#include "scenario/path.h"

#include "base/names.h"
#include "games/list.h"

#include <sys/stat.h>

// Whether another rule set has this parameter, which is likelier than a slip in a mixed batch.
static const RuleSet *owner_of(const char *path) {
    for (const RuleSet *const *rules = rule_sets; *rules; rules++)
        if (find_param((*rules)->params, path))
            return *rules;
    return NULL;
}

static Guess nearest_path(const Settings *settings, const char *path) {
    Guess guess = {.typed = path};
    for (const Param *param = settings->rules->params; param->name; param++)
        guess_offer(&guess, param->name);
    int count = 0;
    SCOPED(free_pointer) Slot *slots = settings_slots(settings, &count);
    for (int i = 0; i < count; i++)
        guess_offer(&guess, slots[i].path);
    return guess;
}

bool path_read(const Settings *settings, const char *path, Slot *slot, Place place,
               Faults *faults) {
    if (settings_find(settings, path, slot))
        return true;
    const RuleSet *rules = settings->rules, *owner = owner_of(path);
    const Param *list = find_param(rules->params, path);
    if (list)
        return fault(faults, place, "%s is a list. Name one value in it, such as %s.%s.%s.",
                     list->name, list->name,
                     list_length(settings, list) ? list_row_name(settings, list, 0) : "NAME",
                     list->fields[0].name);
    Text message = text_format("%s has no parameter %s", rules->name, quoted(path).text);
    if (owner)
        text_addf(&message, " (%s has)", owner->name);
    text_add_char(&message, '.');
    if (faults->count < MOST_FAULTS_SHOWN) {
        Guess guess = nearest_path(settings, path);
        text_add_guess(&message, &guess);
    }
    // Rules from a pipe, or from within a result, have no path of their own.
    const char *described = !rules->is_users                                  ? rules->name
                            : stat(rules->file->name, &(struct stat){0}) == 0 ? rules->file->name
                                                                              : "FILE";
    text_addf(&message, " `muster describe %s` lists them all.", described);
    return fault_from(faults, place, &message);
}
