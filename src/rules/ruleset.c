#include "rules/ruleset.h"

#include "base/names.h"
#include "base/utf8.h"

#include <stdio.h>
#include <string.h>

const char *const outcome_names[] = {"win_a", "win_b", "draw", "unfinished", NULL};
const char *const outcome_labels[] = {"{a} win", "{b} win", "Draw", "Unfinished"};
const char *const kind_names[] = {"printed", "ruling", "supplied", "tactic", NULL};
const char *const type_names[] = {"whole", "score", "chance", "switch", "choice", "dice",
                                  "faces", "text",  "row",    "list",   NULL};

Mistake mistake_at(size_t spot, const char *reason) {
    Mistake mistake = {.spot = spot};
    size_t length = strnlen(reason, sizeof mistake.reason - sizeof "...");
    while (length > 0 && utf8_continues(reason[length]))
        length--;
    snprintf(mistake.reason, sizeof mistake.reason, "%.*s%s", (int)length, reason,
             reason[length] ? "..." : "");
    return mistake;
}

Conflict *add_conflict(Conflicts *conflicts, const char *path, const char *other_path,
                       const char *format, ...) {
    conflicts->count = least(conflicts->count + 1, MOST_CONFLICTS); // the last is overwritten
    Conflict *conflict = &conflicts->items[conflicts->count - 1];
    conflict->spot = 0;
    snprintf(conflict->path, sizeof conflict->path, "%s", path);
    snprintf(conflict->other_path, sizeof conflict->other_path, "%s", other_path ? other_path : "");
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(conflict->reason, sizeof conflict->reason, format, arguments);
    va_end(arguments);
    return conflict;
}

void check_order(Conflicts *conflicts, const char *lower, int low, const char *higher, int high,
                 const char *why) {
    if (low > high)
        add_conflict(conflicts, lower, higher, "%s is %d, above %s, which is %d. %s", lower, low,
                     higher, high, why);
}

int find_row(const void *rows, int count, size_t row_size, const char *name) {
    for (int i = 0; i < count; i++)
        if (same_name((const char *)rows + (size_t)i * row_size, name))
            return i;
    return -1;
}

PlayGame *batch_play_of(const RuleSet *rules) {
    PlayGame *play = rules->batch_play[cpu_path()];
    return play ? play : rules->play;
}
