#include "rules/settings.h"

#include "base/names.h"
#include "dice/written.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char *place_of(const Settings *settings, size_t offset) {
    return (char *)settings->values + offset;
}

// Spare bytes are zeroed, so that equal settings are equal byte for byte.
static void store_text(char *place, size_t size, const char *text) {
    size_t length = strnlen(text, size - 1);
    memmove(place, text, length);
    memset(place + length, 0, size - length);
}

static void store(const Param *param, void *place, Value value) {
    switch (param->type) {
    case TYPE_CHANCE:
        *(double *)place = value.number;
        break;
    case TYPE_SWITCH:
        *(bool *)place = value.number != 0;
        break;
    case TYPE_DICE:
        *(Dice *)place = value.dice;
        break;
    case TYPE_FACES:
        *(unsigned *)place = (unsigned)value.number;
        break;
    case TYPE_TEXT:
    case TYPE_ROW:
        store_text(place, param->size, value.text);
        break;
    default:
        *(int *)place = (int)value.number;
    }
}

static void store_defaults(const Param *params, char *start) {
    for (const Param *param = params; param->name; param++) {
        if (param->type == TYPE_LIST) {
            memcpy(start + param->offset, param->rows, (size_t)param->row_count * param->row_size);
            *(int *)(start + param->count_offset) = param->row_count;
        } else {
            store(param, start + param->offset,
                  (Value){param->initial, param->dice, param->text ? param->text : ""});
        }
    }
}

Settings settings_new(const RuleSet *rules) {
    Settings settings = {rules, allocate(1, rules->params_size)};
    store_defaults(rules->params, settings.values);
    return settings;
}

Settings settings_copy(const Settings *settings) {
    return (Settings){settings->rules, duplicate(settings->values, settings->rules->params_size)};
}

void settings_free(Settings *settings) {
    free(settings->values);
    *settings = (Settings){0};
}

Value settings_get(const Settings *settings, const Slot *slot) {
    const void *place = place_of(settings, slot->offset);
    switch (slot->param->type) {
    case TYPE_CHANCE:
        return (Value){.number = *(const double *)place};
    case TYPE_SWITCH:
        return (Value){.number = *(const bool *)place};
    case TYPE_DICE:
        return (Value){.dice = *(const Dice *)place};
    case TYPE_FACES:
        return (Value){.number = *(const unsigned *)place};
    case TYPE_TEXT:
    case TYPE_ROW:
        return (Value){.text = place};
    default:
        return (Value){.number = *(const int *)place};
    }
}

double lowest_allowed(const Param *param) {
    return param->type == TYPE_CHANCE ? param->least_chance : param->min;
}

double highest_allowed(const Param *param) {
    if (param->type != TYPE_CHANCE)
        return param->max;
    return param->most_chance > 0 ? param->most_chance : 1;
}

const LinkedParam *link_of(const RuleSet *rules, const Slot *slot) {
    FOR_EACH (link, rules->links, rules->link_count)
        if (link->slot.offset == slot->offset)
            return link;
    return NULL;
}

static double linked_value(const Settings *settings, const LinkedParam *link) {
    double value = formula_value(&link->formula, settings->values);
    value = link->slot.param->type == TYPE_CHANCE ? rounded_share(value) : nearest_whole(value);
    return value == 0 ? 0 : value; // never -0
}

static double nearest_allowed(const Param *param, double value) {
    return fmin(fmax(value, lowest_allowed(param)), highest_allowed(param));
}

void settings_follow_links(Settings *settings) {
    FOR_EACH (link, settings->rules->links, settings->rules->link_count)
        if (link->formula.step_count > 0)
            store(link->slot.param, place_of(settings, link->slot.offset),
                  (Value){.number = nearest_allowed(link->slot.param, linked_value(settings, link)),
                          .text = ""});
}

void settings_set(Settings *settings, const Slot *slot, Value value) {
    store(slot->param, place_of(settings, slot->offset), value);
    if (settings->rules) // a rules file sets its default rows before it is a rule set
        settings_follow_links(settings);
}

bool same_value(const Param *param, Value a, Value b) {
    switch (param->type) {
    case TYPE_DICE:
        return memcmp(&a.dice, &b.dice, sizeof a.dice) == 0;
    case TYPE_TEXT:
        return strcmp(a.text, b.text) == 0;
    case TYPE_ROW:
        return same_name(a.text, b.text);
    default:
        return a.number == b.number;
    }
}

int list_length(const Settings *settings, const Param *list) {
    return *(int *)place_of(settings, list->count_offset);
}

static size_t row_offset(const Param *list, int row) {
    return list->offset + (size_t)row * list->row_size;
}

const char *list_row_name(const Settings *settings, const Param *list, int row) {
    return place_of(settings, row_offset(list, row));
}

Slot list_slot(const Settings *settings, const Param *list, int row, const Param *field) {
    const char *row_name = list_row_name(settings, list, row);
    Slot slot = {field, row_offset(list, row) + field->offset, field->kind, ""};
    snprintf(slot.path, sizeof slot.path, "%s.%s.%s", list->name, row_name, field->name);
    for (const RowKind *odd = list->row_kinds; odd && odd->row; odd++)
        if (same_name(odd->row, row_name) && same_name(odd->field, field->name))
            slot.kind = odd->kind;
    return slot;
}

void list_clear(Settings *settings, const Param *list) {
    memset(place_of(settings, list->offset), 0, list->size);
    *(int *)place_of(settings, list->count_offset) = 0;
}

int list_add_row(Settings *settings, const Param *list, const char *name) {
    int row = (*(int *)place_of(settings, list->count_offset))++;
    char *start = place_of(settings, row_offset(list, row));
    store_text(start, NAME_SIZE, name);
    store_defaults(list->fields, start);
    return row;
}

Slot plain_slot(const Param *param) {
    Slot slot = {param, param->offset, param->kind, ""};
    store_text(slot.path, sizeof slot.path, param->name);
    return slot;
}

Slot *settings_slots(const Settings *settings, int *count) {
    Slot *slots = NULL;
    *count = 0;
    for (const Param *param = settings->rules->params; param->name; param++) {
        if (param->type != TYPE_LIST) {
            APPEND(slots, *count, plain_slot(param));
            continue;
        }
        for (int row = 0; row < list_length(settings, param); row++)
            for (const Param *field = param->fields; field->name; field++)
                APPEND(slots, *count, list_slot(settings, param, row, field));
    }
    return slots;
}

const Param *find_param(const Param *params, const char *name) {
    for (; params->name; params++)
        if (same_name(params->name, name))
            return params;
    return NULL;
}

int list_find_row(const Settings *settings, const Param *list, const char *name) {
    return find_row(place_of(settings, list->offset), list_length(settings, list), list->row_size,
                    name);
}

// A row's name may hold dots ("Lt. Chard"), so each dot in turn is tried as the end of the list's.
static bool find_in_lists(const Settings *settings, char *path, Slot *slot) {
    char *last_dot = strrchr(path, '.');
    for (char *dot = strchr(path, '.'); dot != last_dot; dot = strchr(dot + 1, '.')) {
        *dot = *last_dot = '\0';
        const Param *list = find_param(settings->rules->params, path);
        if (list && list->type == TYPE_LIST) {
            int row = list_find_row(settings, list, dot + 1);
            const Param *field = find_param(list->fields, last_dot + 1);
            if (row >= 0 && field)
                *slot = list_slot(settings, list, row, field);
            return row >= 0 && field;
        }
        *dot = *last_dot = '.';
    }
    return false;
}

bool settings_find(const Settings *settings, const char *path, Slot *slot) {
    const Param *param = find_param(settings->rules->params, path);
    if (param) {
        *slot = plain_slot(param);
        return param->type != TYPE_LIST;
    }
    char parts[2 * PATH_SIZE];
    store_text(parts, sizeof parts, path);
    return strlen(path) < sizeof parts && find_in_lists(settings, parts, slot);
}

Value *settings_options(const Settings *settings, const Param *param, int *count) {
    const Param *list =
        param->type == TYPE_ROW ? find_param(settings->rules->params, param->refers_to) : NULL;
    *count = list                         ? list_length(settings, list)
             : param->type == TYPE_CHOICE ? name_count(param->choices)
             : param->type == TYPE_SWITCH ? 2
                                          : 0;
    Value *options = allocate((size_t)*count, sizeof *options);
    for (int i = 0; i < *count; i++)
        options[i] = (Value){.number = i, .text = list ? list_row_name(settings, list, i) : NULL};
    return options;
}

double rounded_share(double share) {
    return round(share * 1e12) / 1e12;
}

bool plausible_values(const Settings *settings, const Slot *slot, Value *low, Value *high) {
    const Param *param = slot->param;
    *low = *high = settings_get(settings, slot);
    if (param->type == TYPE_DICE) {
        low->dice = dice_plus(low->dice, (int)param->low);
        high->dice = dice_plus(high->dice, (int)param->high);
    } else {
        low->number = rounded_share(param->low + (param->relative ? low->number : 0));
        high->number = rounded_share(param->high + (param->relative ? high->number : 0));
    }
    return param->low < param->high;
}

void settings_respell_rows(Settings *settings) {
    int count = 0;
    SCOPED(free_pointer) Slot *slots = settings_slots(settings, &count);
    FOR_EACH (slot, slots, count) {
        if (slot->param->type != TYPE_ROW)
            continue;
        const Param *list = find_param(settings->rules->params, slot->param->refers_to);
        int row = list_find_row(settings, list, settings_get(settings, slot).text);
        if (row >= 0)
            settings_set(settings, slot, (Value){.text = list_row_name(settings, list, row)});
    }
}

static void object_to_row_name(const Settings *settings, const Slot *slot, const Param *list,
                               Conflicts *conflicts) {
    Guess guess = {.typed = settings_get(settings, slot).text};
    SCOPED_TEXT allowed = {0};
    for (int row = 0, count = list_length(settings, list); row < count; row++) {
        guess_offer(&guess, list_row_name(settings, list, row));
        text_add_separator(&allowed, row, count, "and");
        text_add(&allowed, list_row_name(settings, list, row));
    }
    text_add(&allowed, allowed.length ? "." : "none.");
    text_add_guess(&allowed, &guess);
    add_conflict(conflicts, slot->path, list->name,
                 "%s is \"%s\", but %s has no row of that name. It has %s", slot->path, guess.typed,
                 list->name, text_string(&allowed));
}

// Checks the names that `param` holds: its own value, or one in each row if it is a field of
// `list`.
static void check_row_names(const Settings *settings, const Param *list, const Param *param,
                            Conflicts *conflicts) {
    if (param->type != TYPE_ROW)
        return;
    const Param *target = find_param(settings->rules->params, param->refers_to);
    for (int row = 0; row < (list ? list_length(settings, list) : 1); row++) {
        const char *name = place_of(settings, (list ? row_offset(list, row) : 0) + param->offset);
        if (list_find_row(settings, target, name) < 0) {
            Slot slot = list ? list_slot(settings, list, row, param) : plain_slot(param);
            object_to_row_name(settings, &slot, target, conflicts);
        }
    }
}

// Only the first fault is told, since the later links may follow that one.
static void check_links(const Settings *settings, Conflicts *conflicts) {
    FOR_EACH (link, settings->rules->links, settings->rules->link_count) {
        const Slot *slot = &link->slot;
        double value = linked_value(settings, link);
        bool lost = link->formula.step_count == 0;
        if (!lost && value == nearest_allowed(slot->param, value))
            continue;
        ShortText cause = lost ? shortf("names a row that a later list has left out")
                          : isnan(value)
                              ? shortf("divides by zero")
                              : shortf("comes to %.12g, but it must be from %.12g to %.12g", value,
                                       lowest_allowed(slot->param), highest_allowed(slot->param));
        add_conflict(conflicts, slot->path, NULL, "%s is linked to %s, which %s.", slot->path,
                     quoted(link->formula.text).text, cause.text);
        return;
    }
}

bool settings_check(const Settings *settings, Conflicts *conflicts) {
    conflicts->count = 0;
    check_links(settings, conflicts);
    for (const Param *param = settings->rules->params; param->name; param++) {
        check_row_names(settings, NULL, param, conflicts);
        for (const Param *field = param->fields; field && field->name; field++)
            check_row_names(settings, param, field, conflicts);
    }
    if (conflicts->count == 0)
        settings->rules->check(settings, conflicts);
    return conflicts->count == 0;
}

const char *side_name(const Settings *settings, int side) {
    const RuleSet *rules = settings->rules;
    return rules->side_name ? rules->side_name(settings, side) : rules->sides[side];
}

ShortText the_side(const Settings *settings, int side) {
    const char *name = side_name(settings, side);
    if (strncmp(name, "Side ", strlen("Side ")) == 0)
        return shortf("s%s", name + 1);
    return shortf("the %s",
                  name + (strncasecmp(name, "the ", strlen("the ")) ? 0 : strlen("the ")));
}

ShortText with_sides_named(const Settings *settings, const char *label) {
    SCOPED_TEXT text = {0};
    while (*label) {
        bool side = label[0] == '{' && (label[1] == 'a' || label[1] == 'b') && label[2] == '}';
        if (side)
            text_add(&text, side_name(settings, label[1] == 'b'));
        else
            text_add_char(&text, *label);
        label += side ? strlen("{a}") : 1;
    }
    return shortf("%s", text_string(&text));
}

ShortText metric_label(const Settings *settings, int metric) {
    return with_sides_named(settings, settings->rules->metrics[metric].label);
}

ShortText gauge_label(const Settings *settings, int gauge) {
    return with_sides_named(settings, settings->rules->gauges[gauge].label);
}

ShortText outcome_label(const Settings *settings, Outcome outcome) {
    return with_sides_named(settings, outcome_labels[outcome]);
}
