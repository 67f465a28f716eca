#include "scenario/params.h"

#include "base/names.h"
#include "base/read/source.h"
#include "scenario/links.h"
#include "scenario/path.h"

#include <stdlib.h>
#include <string.h>

// The slots and lists that one object has given so far.
typedef struct {
    Origin *items;
    size_t count;
} Given;

static bool give_once(const Reading *reading, Given *given, size_t offset, const char *name,
                      const cJSON *node) {
    Place place = key_place(reading->document, node);
    for (size_t i = 0; i < given->count; i++)
        if (given->items[i].offset == offset)
            return reading->faults->count < MOST_FAULTS_SHOWN
                       ? refuse_twice(reading->faults, name, given->items[i].place, place)
                       : fault(reading->faults, place, "%s is given twice.", name);
    APPEND(given->items, given->count, (Origin){offset, place, false});
    return true;
}

// Each line is an origin of its own, so that a fault in a map is marked on its very square.
static void note_lines(const Reading *reading, const Slot *slot, const cJSON *lines) {
    size_t offset = slot->offset;
    for (const cJSON *line = lines->child; line; line = line->next) {
        scenario_note_origin(reading->scenario, offset, value_place(reading->document, line));
        offset += strlen(line->valuestring) + 1;
    }
}

void read_value(const Reading *reading, const Slot *slot, const cJSON *node) {
    const Param *param = slot->param;
    SCOPED_TEXT allowed = {0}, text = {0};
    text_add_allowed(&allowed, param);
    Place place = value_place(reading->document, node);
    Value value;
    for (const cJSON *line = param->lines ? node->child : NULL; line; line = line->next)
        if (cJSON_IsString(line))
            trim_end(line->valuestring);
    bool may_be_list = param->type == TYPE_FACES || param->lines;
    if ((may_be_list ||
         scalar_of(reading->document, node, slot->path, allowed.bytes, reading->faults)) &&
        join_scalars(reading->document, node, slot->path, allowed.bytes, param->lines ? "\n" : ",",
                     &text, reading->faults) &&
        value_read(reading->memory, slot, text_string(&text), &value, place, reading->faults)) {
        scenario_store(reading->memory, reading->scenario, slot, value, place);
        if (param->lines)
            note_lines(reading, slot, node);
    } else {
        scenario_note_refusal(reading->scenario, slot);
    }
}

static void read_slot(const Reading *reading, Given *given, const Slot *slot, const cJSON *node) {
    if (give_once(reading, given, slot->offset, slot->path, node))
        read_value(reading, slot, node);
}

static bool key_is(const cJSON *member, const char *name) {
    SCOPED(arena_free) Arena scratch = {0};
    return same_name(tidied(&scratch, member->string), name);
}

static const cJSON *member_named(const cJSON *object, const char *name) {
    const cJSON *member = object->child;
    while (member && !key_is(member, name))
        member = member->next;
    return member;
}

static void refuse_field(const Reading *reading, const Param *list, const char *key,
                         const cJSON *node) {
    Guess guess = {.typed = key};
    Text message =
        text_format("a row of %s has no key %s. Its keys are name", list->name, quoted(key).text);
    for (const Param *field = list->fields; field->name; field++) {
        text_addf(&message, "%s%s", field[1].name ? ", " : " and ", field->name);
        guess_offer(&guess, field->name);
    }
    text_add_char(&message, '.');
    text_add_guess(&message, &guess);
    fault_from(reading->faults, key_place(reading->document, node), &message);
}

// The row's name if it is a fit and new one, or else NULL.
static const char *read_row_name(const Reading *reading, const Param *list, const cJSON *row) {
    const Settings *settings = &reading->scenario->settings;
    const cJSON *node = member_named(row, "name");
    if (!node) {
        fault(reading->faults, value_place(reading->document, row),
              "this row of %s has no \"name\". Each needs one.", list->name);
        return NULL;
    }
    const char *name = scalar_of(reading->document, node, "name", "text", reading->faults);
    if (!name)
        return NULL;
    name = tidied(reading->memory, name);
    Place place = value_place(reading->document, node);
    if (!*name || strlen(name) >= NAME_SIZE || strchr(name, '=')) {
        fault(reading->faults, place, "name is %s, but must be 1 to %d bytes without an = sign.",
              quoted(name).text, NAME_SIZE - 1);
        return NULL;
    }
    if (list_find_row(settings, list, name) < 0)
        return name;
    fault(reading->faults, place, "%s has the name %s twice. Each row needs its own.", list->name,
          quoted(name).text);
    return NULL;
}

static void read_row(const Reading *reading, const Param *list, const cJSON *node) {
    Settings *settings = &reading->scenario->settings;
    if (!expect_object(reading->document, node, shortf("a row of %s", list->name).text,
                       reading->faults))
        return;
    const char *name = read_row_name(reading, list, node);
    if (!name)
        return;
    int row = list_add_row(settings, list, name);
    Given given = {0};
    for (const cJSON *member = node->child; member; member = member->next) {
        SCOPED(arena_free) Arena scratch = {0};
        const char *key = tidied(&scratch, member->string);
        const Param *field = find_param(list->fields, key);
        if (field) {
            Slot slot = list_slot(settings, list, row, field);
            read_slot(reading, &given, &slot, member);
        } else if (same_name(key, "name")) {
            give_once(reading, &given, SIZE_MAX, "name", member);
        } else {
            refuse_field(reading, list, key, member);
        }
    }
    for (const Param *field = list->fields; field->name; field++)
        if (field->required && !member_named(node, field->name))
            fault(reading->faults, value_place(reading->document, node),
                  "%s.%s has no \"%s\". Each row of %s needs it.", list->name, name, field->name,
                  list->name);
    free(given.items);
}

// A saved sweep of a value in the old rows would land on some other row of the new.
static void forget_rows(Scenario *scenario, const Param *list) {
    for (int axis = scenario->vary.count - 1; axis >= 0; axis--)
        if (scenario->vary.axes[axis].slot.offset - list->offset < list->size)
            grid_remove(&scenario->vary, axis);
    for (size_t i = scenario->origin_count; i-- > 0;)
        if (scenario->origins[i].offset - list->offset < list->size)
            scenario->origins[i].offset = SIZE_MAX;
    list_clear(&scenario->settings, list);
}

void read_list(const Reading *reading, const Param *list, const cJSON *rows) {
    Place place = value_place(reading->document, rows);
    int count = cJSON_GetArraySize(rows);
    if (!cJSON_IsArray(rows) || count < list->min || count > list->max) {
        Text message = {0};
        if (cJSON_IsArray(rows))
            text_addf(&message, "%s has %d row%s, but must be ", list->name, count, plural(count));
        else
            text_addf(&message, "%s is not in brackets [ ], but must be ", list->name);
        text_add_allowed(&message, list);
        text_add_char(&message, '.');
        fault_from(reading->faults, place, &message);
        reading->scenario->has_refused_list = true;
        return;
    }
    int faults_before = reading->faults->count;
    Settings *settings = &reading->scenario->settings;
    const RuleSet *linked = settings->rules;
    settings->rules = original_rules(linked); // the links would land on other rows
    forget_rows(reading->scenario, list);
    scenario_note_origin(reading->scenario, list->count_offset, place);
    for (const cJSON *row = rows->child; row; row = row->next)
        read_row(reading, list, row);
    settings->rules = linked;
    scenario_relink(reading->memory, reading->scenario, list);
    reading->scenario->has_refused_list |= reading->faults->count > faults_before;
}

static void read_member(const Reading *reading, Given *given, const char *path, const cJSON *node) {
    const Settings *settings = &reading->scenario->settings;
    Place place = key_place(reading->document, node);
    Slot slot;
    if (name_index(path, scenario_keys) >= 0 && !settings_find(settings, path, &slot))
        fault(reading->faults, place,
              "%s is not a parameter: it belongs outside \"params\", at the top of the scenario.",
              quoted(path).text);
    else if (path_read(settings, path, &slot, place, reading->faults))
        read_slot(reading, given, &slot, node);
}

typedef enum { LISTS, VALUES } Pass;

// Objects within objects spell out dotted paths.
static void read_members(const Reading *reading, Given *given, Pass pass, const char *prefix,
                         const cJSON *object) {
    const Settings *settings = &reading->scenario->settings;
    for (const cJSON *node = object->child; node; node = node->next) {
        SCOPED(arena_free) Arena scratch = {0};
        SCOPED_TEXT path = text_format("%.*s%s%s", 2 * PATH_SIZE, prefix, *prefix ? "." : "",
                                       tidied(&scratch, node->string));
        const Param *param = find_param(settings->rules->params, path.bytes);
        bool list = param && param->type == TYPE_LIST;
        Slot slot;
        if (cJSON_IsObject(node) && node->child && !settings_find(settings, path.bytes, &slot))
            read_members(reading, given, pass, path.bytes, node);
        else if (!list && pass == VALUES)
            read_member(reading, given, path.bytes, node);
        else if (list && pass == LISTS &&
                 give_once(reading, given, param->count_offset, param->name, node))
            read_list(reading, param, node);
    }
}

void read_params(const Reading *reading, const cJSON *params) {
    if (!expect_object(reading->document, params, "params", reading->faults))
        return;
    // Lists come first, so that a dotted path finds its row wherever in the file it stands.
    Given given = {0};
    read_members(reading, &given, LISTS, "", params);
    read_members(reading, &given, VALUES, "", params);
    free(given.items);
}

static void read_axis(const Reading *reading, const cJSON *node) {
    static const char allowed[] = "a range such as \"0..12\", or a list of values";
    const Document *document = reading->document;
    Scenario *scenario = reading->scenario;
    Axis *axis =
        grid_add_axis(&scenario->vary, &scenario->settings, tidied(reading->memory, node->string),
                      key_place(document, node), reading->faults);
    if (!axis)
        return;
    bool list = cJSON_IsArray(node);
    if (list && !node->child)
        fault(reading->faults, value_place(document, node), "the values of %s are empty. Give %s.",
              axis->slot.path, allowed);
    for (const cJSON *item = list ? node->child : node; item; item = list ? item->next : NULL) {
        const char *text = scalar_of(document, item, axis->slot.path, allowed, reading->faults);
        if (!text || !(list || scenario->from_result || is_bare(document, item)
                           ? axis_read_item
                           : axis_read_items)(reading->memory, axis, &scenario->settings, text,
                                              value_place(document, item), reading->faults))
            return;
    }
}

static size_t count_items(const cJSON *node) {
    size_t count = cJSON_IsString(node) ? 1 : (size_t)cJSON_GetArraySize(node);
    for (const char *at = node->valuestring; at && *at; at++)
        count += *at == ',' || *at == ';';
    return count;
}

// The grid is measured once it is read, but very long lists would by then have taken much memory.
static bool refuse_if_far_too_large(const Reading *reading, const cJSON *vary) {
    enum { LONG_LISTS = 100000 };
    double points = 1;
    size_t items = 0;
    for (const cJSON *node = vary->child ? vary->child : vary; node;
         node = node == vary ? NULL : node->next) {
        size_t count = count_items(node);
        items += count;
        points *= (double)count;
        if (items > LONG_LISTS && points > MOST_POINTS)
            return fault(reading->faults, key_place(reading->document, node),
                         "with these values the grid has too many points: the limit is %s.",
                         with_commas(MOST_POINTS).text);
    }
    return true;
}

void read_vary(const Reading *reading, const cJSON *vary) {
    Scenario *scenario = reading->scenario;
    grid_free(&scenario->vary);
    if (!refuse_if_far_too_large(reading, vary))
        return;
    bool single = cJSON_IsString(vary);
    for (const cJSON *node = single ? vary : vary->child;
         node && reading->faults->count <= MOST_FAULTS_SHOWN; node = single ? NULL : node->next) {
        if (cJSON_IsObject(vary)) {
            read_axis(reading, node);
            continue;
        }
        const char *text = scalar_of(reading->document, node, "vary",
                                     "an object such as { \"NAME\": \"0..12\" }", reading->faults);
        if (text)
            grid_read(reading->memory, &scenario->vary, &scenario->settings, text,
                      value_place(reading->document, node), reading->faults);
    }
}
