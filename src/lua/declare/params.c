#include "lua/declare/params.h"

#include "base/names.h"
#include "base/read/number.h"
#include "base/read/source.h"
#include "lua/arguments.h"
#include "rules/value.h"

#include <math.h>
#include <string.h>

enum { MOST_PARAMS = 500, MOST_FIELDS = 40, MOST_ROWS = 1000, LARGEST_SETTINGS = 1 << 20 };
enum { USUAL_LIMIT = 1000000, USUAL_ROWS = 50, USUAL_TEXT = 200, USUAL_LINES = 64 };

#define EXAMPLE "{ { name = \"men\", default = 12 } }"

static const char *const value_keys[] = {"name",    "default",  "type",      "min",  "max",
                                         "choices", "meanings", "kind",      "side", "low",
                                         "high",    "relative", "refers_to", "help", "decorative",
                                         "lines",   "required", "advice",    NULL};
static const char *const list_keys[] = {"name", "default", "type", "fields", "min",
                                        "max",  "kind",    "side", "help",   NULL};

// The value on top of the stack, as a scenario would have it. A list of lines or faces is joined.
static const char *top_as_text(const Entry *entry, const char *key, const Param *param) {
    lua_State *L = entry->L;
    Text *text = fresh_scratch(L);
    bool list = lua_istable(L, -1) && (param->lines || param->type == TYPE_FACES);
    lua_Unsigned count = list ? lua_rawlen(L, -1) : 1;
    if (list && !top_is_list(L))
        entry_refuse(entry, key,
                     "in %s, %s has keys of its own. Declare each as a parameter, with a dotted "
                     "name such as \"%s.men\".",
                     entry->what.text, key, entry->name);
    for (lua_Unsigned i = 1; i <= count && text->length <= LARGEST_SETTINGS; i++) {
        if (list)
            lua_rawgeti(L, -1, (lua_Integer)i);
        if (!lua_isstring(L, -1) && !lua_isboolean(L, -1))
            entry_refuse(
                entry, key,
                "in %s, %s is %s, but must be a single value. A list of rows needs `fields`.",
                entry->what.text, key, value_in_words(L, -1).text);
        text_add(text, i == 1 ? "" : param->lines ? "\n" : ",");
        if (lua_type(L, -1) == LUA_TSTRING)
            text_add(text, lua_tostring(L, -1));
        else
            text_add(text, value_in_words(L, -1).text);
        lua_pop(L, list);
    }
    take_steps(L, 100 * (int64_t)text->length);
    return text_string(text);
}

// Reads the key as a scenario's value is read, so that "25%" and "4+" serve here too.
static Value read_value(const Entry *entry, const char *key, const Param *param, const char *path) {
    entry_push(entry, key);
    const char *text = top_as_text(entry, key, param);
    lua_pop(entry->L, 1);
    Slot slot = {.param = param};
    snprintf(slot.path, sizeof slot.path, "%s", path);
    Faults faults = {0};
    Value value;
    if (value_read(entry->memory, &slot, text, &value, NOWHERE, &faults))
        return value;
    faults.text.bytes[faults.text.length - 1] = '\0';
    Mistake mistake = mistake_at(0, faults.text.bytes + strlen(FAULT_PREFIX));
    text_free(&faults.text);
    entry_refuse(entry, key, "%s", mistake.reason);
}

static bool reads_as(const Entry *entry, Type type, const char *text) {
    Param trial = {.type = type, .min = -LARGEST_METRIC, .max = LARGEST_METRIC};
    Faults faults = {0};
    bool good =
        value_read(entry->memory, &(Slot){.param = &trial}, text, &(Value){0}, NOWHERE, &faults);
    text_free(&faults.text);
    return good;
}

static Type type_of_text(const Entry *entry, const char *text) {
    if (strchr(text, '%') && reads_as(entry, TYPE_CHANCE, text))
        return TYPE_CHANCE;
    if (reads_as(entry, TYPE_SCORE, text))
        return strchr(text, '+') ? TYPE_SCORE : TYPE_WHOLE;
    bool has_a_die = strpbrk(text, "dD"); // "1879-80" and "6x4" are notation too, but not so meant
    return has_a_die && reads_as(entry, TYPE_DICE, text) ? TYPE_DICE : TYPE_TEXT;
}

#define SMALLER_UNITS "Count it in smaller units, such as tenths, and divide in play()."

// { 5, 8, 3 } is more likely three units than faces of a die, and as a set it would lose its order.
static void expect_faces(const Entry *entry) {
    lua_State *L = entry->L;
    int highest = entry_whole(entry, "max", 0, 31, DIE_FACES);
    double before = -1;
    entry_push(entry, "default");
    for (int i = 1; lua_rawgeti(L, -1, i) == LUA_TNUMBER; i++, lua_pop(L, 1)) {
        if (!(lua_tonumber(L, -1) > before && lua_tonumber(L, -1) <= highest))
            entry_refuse(entry, "default",
                         "a default of numbers in braces is a set of a die's faces, rising from 1 "
                         "to %d, but that of %s is not. For a list, give `fields`, and rows such "
                         "as { name = \"Guards\", men = 5 }.",
                         highest, entry->name);
        before = lua_tonumber(L, -1);
    }
    lua_settop(L, entry->table);
}

static Type type_of_default(const Entry *entry, Param *param) {
    lua_State *L = entry->L;
    int type = entry_push(entry, "default");
    double number = lua_tonumber(L, -1);
    bool has_point = type == LUA_TNUMBER && !lua_isinteger(L, -1);
    param->lines |= type == LUA_TTABLE && lua_rawgeti(L, -1, 1) == LUA_TSTRING;
    lua_settop(L, entry->table);
    if (has_point && number != floor(number) && !(number > 0 && number < 1))
        entry_refuse(entry, "default",
                     "the default of %s is %s, but a number must be whole, or a chance from 0 to "
                     "1. " SMALLER_UNITS,
                     entry->name, real_text(number).text);
    if (type == LUA_TTABLE && !param->lines)
        expect_faces(entry);
    if (type == LUA_TSTRING && !param->lines)
        return type_of_text(entry, entry_text(entry, "default", ""));
    if (param->lines)
        return TYPE_TEXT;
    if (type == LUA_TTABLE || type == LUA_TBOOLEAN)
        return type == LUA_TTABLE ? TYPE_FACES : TYPE_SWITCH;
    return has_point && number >= 0 && number <= 1 ? TYPE_CHANCE : TYPE_WHOLE;
}

static void read_type(const Entry *entry, Param *param) {
    bool has_fields = entry_type(entry, "fields") != LUA_TNIL;
    param->lines = entry_switch(entry, "lines");
    param->choices = entry_texts(entry, "choices");
    param->refers_to = entry_text(entry, "refers_to", NULL);
    int implied = has_fields         ? TYPE_LIST
                  : param->choices   ? TYPE_CHOICE
                  : param->refers_to ? TYPE_ROW
                                     : -1;
    int type = entry_choice(entry, "type", type_names, implied);
    param->type = type >= 0 ? (Type)type : type_of_default(entry, param);
    param->lines =
        param->type == TYPE_TEXT && (param->lines || entry_type(entry, "default") == LUA_TTABLE);
    const char *needed = type == TYPE_LIST     ? "fields"
                         : type == TYPE_CHOICE ? "choices"
                         : type == TYPE_ROW    ? "refers_to"
                                               : NULL;
    if (type != implied && needed)
        entry_refuse(entry, "type", "%s is a %s, so it needs `%s`.", entry->what.text,
                     type_names[type], needed);
    if (type != implied && implied >= 0)
        entry_refuse(entry, "type", "%s has the keys of a %s. Leave out its type.",
                     entry->what.text, type_names[implied]);
}

static void read_choices(const Entry *entry, Param *param) {
    int count = name_count(param->choices);
    if (count == 0)
        entry_refuse(entry, "choices",
                     "%s has no choices. Give some, such as { \"hold\", \"charge\" }.",
                     entry->what.text);
    for (int i = 0; i < count; i++) {
        const char *choice = param->choices[i];
        if (name_index(choice, param->choices) != i)
            entry_refuse(entry, "choices", "%s has the choice %s twice.", entry->what.text,
                         quoted(choice).text);
        if (!*choice || strlen(choice) >= NAME_SIZE || strpbrk(choice, ",;\n") ||
            strcmp(tidied(entry->memory, choice), choice) != 0)
            entry_refuse(entry, "choices",
                         "the choice %s must be a few plain words, without a comma.",
                         quoted(choice).text);
    }
    param->meanings = entry_texts(entry, "meanings");
    if (param->meanings && name_count(param->meanings) != count)
        entry_refuse(entry, "meanings", "%s has %d choices, so it needs %d meanings.",
                     entry->what.text, count, count);
}

static double read_share_key(const Entry *entry, const char *key, double otherwise) {
    if (entry_type(entry, key) == LUA_TNIL)
        return otherwise;
    entry_push(entry, key);
    if (lua_tonumber(entry->L, -1) > 1)
        entry_refuse(entry, key,
                     "%s is a chance, so its %s cannot be over 1. If it is another kind of number, "
                     "it must be whole. " SMALLER_UNITS,
                     entry->name, key);
    lua_pop(entry->L, 1);
    return read_value(entry, key, &(Param){.type = TYPE_CHANCE},
                      shortf("the %s of %s", key, entry->name).text)
        .number;
}

static int read_limit(const Entry *entry, const char *key, Type type, int lowest, int highest,
                      int otherwise) {
    if (entry_type(entry, key) == LUA_TNIL)
        return otherwise;
    Param limit = {.type = type == TYPE_SCORE ? type : TYPE_WHOLE, .min = lowest, .max = highest};
    return (int)read_value(entry, key, &limit, shortf("the %s of %s", key, entry->name).text)
        .number;
}

static void read_limits(const Entry *entry, Param *param, int lowest, int highest, int min,
                        int max) {
    param->min = read_limit(entry, "min", param->type, lowest, highest, min);
    param->max = read_limit(entry, "max", param->type, param->min, highest,
                            param->min > max ? highest : max);
}

// A key that the type has no use for would otherwise seem to be in force.
static void refuse_idle_keys(const Entry *entry, const Param *param) {
    bool has_range = is_numeric(param) || param->type == TYPE_DICE || param->type == TYPE_FACES;
    const struct {
        const char *key;
        bool is_used;
    } keys[] = {{"min", has_range},
                {"max", has_range || param->type == TYPE_TEXT},
                {"meanings", param->type == TYPE_CHOICE}};
    FOR_EACH (key, keys, COUNT_OF(keys))
        if (!key->is_used && entry_type(entry, key->key) != LUA_TNIL)
            entry_refuse(entry, key->key,
                         "%s is of the type %s, which has no %s. Leave that out, or give another "
                         "default or type.",
                         entry->what.text, type_names[param->type], key->key);
}

// What a value may be, and the room that it takes.
static void read_range(const Entry *entry, Param *param) {
    param->size = sizeof(double);
    switch (param->type) {
    case TYPE_CHANCE:
        param->least_chance = read_share_key(entry, "min", 0);
        param->most_chance = read_share_key(entry, "max", 1);
        if (param->least_chance >= param->most_chance)
            entry_refuse(entry, "max", "the min of %s must be below its max.", entry->name);
        break;
    case TYPE_FACES:
        read_limits(entry, param, 0, 31, 1, DIE_FACES);
        break;
    case TYPE_TEXT:
        param->max = entry_whole(entry, "max", 1, param->lines ? 200 : 2000,
                                 param->lines ? USUAL_LINES : USUAL_TEXT);
        param->size =
            param->lines ? (size_t)(param->max * (param->max + 1)) : (size_t)param->max + 1;
        param->max *= param->lines;
        break;
    case TYPE_ROW:
        param->size = NAME_SIZE;
        break;
    case TYPE_CHOICE:
        read_choices(entry, param);
        break;
    case TYPE_SWITCH:
        break;
    default:
        entry_push(entry, "default");
        int limit = fabs(lua_tonumber(entry->L, -1)) > USUAL_LIMIT ? LARGEST_METRIC : USUAL_LIMIT;
        lua_pop(entry->L, 1);
        read_limits(entry, param, -LARGEST_METRIC, LARGEST_METRIC, -limit, limit);
        param->size = param->type == TYPE_DICE ? sizeof(Dice) : param->size;
    }
}

static void read_plausible(const Entry *entry, Param *param) {
    bool has_low = entry_type(entry, "low") != LUA_TNIL,
         has_high = entry_type(entry, "high") != LUA_TNIL;
    if (!has_low && !has_high)
        return;
    const char *given = has_low ? "low" : "high";
    if (!is_numeric(param) && param->type != TYPE_DICE)
        entry_refuse(entry, given, "%s is no number, so it has no low or high.", entry->what.text);
    if (has_low != has_high)
        entry_refuse(entry, given, "%s needs both a low and a high, or neither.", entry->what.text);
    param->relative = entry_switch(entry, "relative") || param->type == TYPE_DICE;
    Param offset = {.type = TYPE_WHOLE, .min = -USUAL_LIMIT, .max = USUAL_LIMIT};
    double *ends[] = {&param->low, &param->high};
    for (int i = 0; i < 2; i++) {
        const char *key = i ? "high" : "low";
        entry_push(entry, key);
        *ends[i] = lua_tonumber(entry->L, -1);
        lua_pop(entry->L, 1);
        if (!param->relative || param->type != TYPE_CHANCE || !(fabs(*ends[i]) <= 1))
            *ends[i] = read_value(entry, key, param->relative ? &offset : param,
                                  shortf("the %s of %s", key, entry->name).text)
                           .number;
    }
    if (param->low >= param->high)
        entry_refuse(entry, "low", "the low of %s must be below its high.", entry->name);
}

static void read_default(const Entry *entry, Param *param, bool is_field) {
    param->required = entry_switch(entry, "required");
    if (entry_type(entry, "default") == LUA_TNIL) {
        param->required |= param->type != TYPE_CHOICE;
        param->dice = D6;
        if (param->required && !is_field)
            entry_refuse(entry, NULL, "%s needs a default, as in { name = \"%s\", default = 6 }.",
                         entry->what.text, entry->name);
        return;
    }
    Value value =
        read_value(entry, "default", param, shortf("the default of %s", entry->name).text);
    param->initial = value.number;
    param->dice = value.dice;
    param->text = value.text;
}

static size_t take_room(const Entry *entry, size_t *used, size_t size) {
    size_t offset = (*used + sizeof(double) - 1) / sizeof(double) * sizeof(double);
    *used = (offset + size + sizeof(double) - 1) / sizeof(double) * sizeof(double);
    if (*used > LARGEST_SETTINGS)
        entry_refuse(entry, NULL,
                     "with %s, the parameters take over 1 MB. Lower the max of a list or a text.",
                     entry->what.text);
    return offset;
}

static void read_default_rows(const Entry *entry, Param *list) {
    const char *keys[MOST_FIELDS + 2] = {"name"};
    for (int i = 0; list->fields[i].name; i++)
        keys[i + 1] = list->fields[i].name;
    // The rows are made where a scenario's would be, in settings that hold this list alone.
    Param alone = *list;
    alone.offset = 0;
    alone.count_offset = list->size;
    Settings settings = {NULL, arena_allocate(entry->memory, 1, list->size + sizeof(int))};
    list->rows = settings.values;
    list->row_count =
        entry_push_list(entry, "default", list->max, "{ { name = \"Guards\", ... } }");
    if (list->row_count < list->min)
        entry_refuse(entry, "default", "%s needs a default of at least %d row%s.", entry->what.text,
                     list->min, plural(list->min));
    for (int i = 1; i <= list->row_count; i++) {
        Entry row = entry_push_item(entry, "default", i, "row", false);
        const char *name = tidied(entry->memory, row.name);
        entry_expect_keys(&row, keys);
        if (!*name || strlen(name) >= NAME_SIZE || strchr(name, '=') ||
            list_find_row(&settings, &alone, name) >= 0)
            entry_refuse(
                &row, "name",
                "each row of %s needs a name of its own, of 1 to %d bytes without an = sign.",
                list->name, NAME_SIZE - 1);
        list_add_row(&settings, &alone, name);
        for (const Param *field = list->fields; field->name; field++) {
            Slot slot = list_slot(&settings, &alone, i - 1, field);
            if (entry_type(&row, field->name) != LUA_TNIL)
                settings_set(&settings, &slot, read_value(&row, field->name, field, slot.path));
            else if (field->required)
                entry_refuse(&row, NULL, "%s has no %s, and that field has no default.",
                             row.what.text, field->name);
        }
        lua_pop(entry->L, 1);
    }
    lua_pop(entry->L, 1);
}

static Param *read_params(const Entry *owner, const Param *list, const Param *inherited,
                          size_t *used);

static void read_list(const Entry *entry, Param *list, size_t *used) {
    if (entry_push_list(entry, "fields", MOST_FIELDS, EXAMPLE) == 0)
        entry_refuse(entry, "fields", "%s needs at least one field, as in fields = " EXAMPLE ".",
                     entry->what.text);
    int rows = entry_push_list(entry, "default", MOST_ROWS, "{ { name = \"Guards\", ... } }");
    lua_pop(entry->L, 2);
    read_limits(entry, list, 0, MOST_ROWS, 0, greatest(rows, USUAL_ROWS));
    list->row_size = NAME_SIZE;
    list->fields = read_params(entry, list, NULL, &list->row_size);
    list->size = list->row_size * (size_t)list->max;
    list->offset = take_room(entry, used, list->size);
    list->count_offset = take_room(entry, used, sizeof(int));
    read_default_rows(entry, list);
}

// A field takes the kind and the side of its list, unless it has its own.
static Param read_param(const Entry *entry, const Param *list, size_t *used) {
    Param param = {.name = entry->name};
    bool is_list = !list && entry_type(entry, "fields") != LUA_TNIL;
    entry_expect_keys(entry, is_list ? list_keys : value_keys);
    param.help = entry_text(entry, "help", entry_name_in_words(entry));
    param.side = (Owner)(SIDE_A + entry_choice(entry, "side", STRINGS("a", "b"),
                                               (int)(list ? list->side : NO_SIDE) - SIDE_A));
    Kind implied = param.side != NO_SIDE ? KIND_TACTIC : list ? list->kind : KIND_SUPPLIED;
    param.kind = (Kind)entry_choice(entry, "kind", kind_names, (int)implied);
    param.decorative = entry_switch(entry, "decorative");
    read_type(entry, &param);
    if (is_list) {
        read_list(entry, &param, used);
        return param;
    }
    refuse_idle_keys(entry, &param);
    param.advice = entry_texts(entry, "advice");
    if (param.advice && name_count(param.advice) != 1 + (param.type == TYPE_SWITCH))
        entry_refuse(entry, "advice", "the advice of %s must be %s.", entry->name,
                     param.type == TYPE_SWITCH ? "two texts: for false, and for true"
                                               : "one text, with {} for its value");
    read_range(entry, &param);
    read_default(entry, &param, list != NULL);
    read_plausible(entry, &param);
    param.offset = take_room(entry, used, param.size);
    return param;
}

static bool is_group_of(const char *group, const char *name) {
    return strncasecmp(group, name, strlen(group)) == 0 && name[strlen(group)] == '.';
}

static void refuse_clash(const Entry *entry, const Param *earlier, bool is_field) {
    if (is_field && same_name(entry->name, "name"))
        entry_refuse(entry, "name", "every row has a name already, so leave this field out.");
    if (find_param(earlier, entry->name))
        entry_refuse(entry, "name",
                     "%s is declared twice. Keep one, or give each a name of its own.",
                     entry->what.text);
    for (; earlier->name; earlier++)
        if (is_group_of(earlier->name, entry->name) || is_group_of(entry->name, earlier->name))
            entry_refuse(entry, "name",
                         "%s and %s cannot both be parameters: a name is either one value or a "
                         "group of them.",
                         earlier->name, entry->name);
}

static void change_default(const Entry *entry, Param *param) {
    if (param->type == TYPE_LIST)
        entry_refuse(entry, "name",
                     "the game has the list %s already. Change its rows in a scenario.",
                     param->name);
    Entry again = *entry;
    again.what = shortf("%s, which the game has already,", param->name);
    entry_expect_keys(&again, STRINGS("name", "default"));
    read_default(entry, param, false);
}

// The parameters of the file, or the fields of `list`.
static Param *read_params(const Entry *owner, const Param *list, const Param *inherited,
                          size_t *used) {
    const char *key = list ? "fields" : "params";
    int own = entry_push_list(owner, key, MOST_PARAMS, EXAMPLE), count = 0;
    while (inherited && inherited[count].name)
        count++;
    Param *params = arena_allocate(owner->memory, (size_t)(count + own) + 1, sizeof *params);
    for (int i = 0; i < count; i++)
        params[i] = inherited[i];
    for (int i = 1; i <= own; i++) {
        Entry entry = entry_push_item(owner, key, i, list ? "field" : "parameter", false);
        const Param *known = inherited ? find_param(inherited, entry.name) : NULL;
        if (known) {
            change_default(&entry, &params[known - inherited]);
        } else {
            entry_expect_plain_name(&entry, !list);
            refuse_clash(&entry, params, list != NULL);
            params[count++] = read_param(&entry, list, used);
        }
        lua_settop(owner->L, entry.table - 1);
    }
    lua_pop(owner->L, 1);
    return params;
}

static void check_reference(const Entry *top, const Param *params, const Param *param) {
    const Param *list = param->type == TYPE_ROW ? find_param(params, param->refers_to) : NULL;
    if (param->type == TYPE_ROW && (!list || list->type != TYPE_LIST))
        entry_refuse(top, "params", "%s refers to %s, but no list has that name.", param->name,
                     quoted(param->refers_to).text);
}

void declare_params(const Entry *top, RuleSet *rules) {
    rules->params_size = rules->like ? rules->like->params_size : 0;
    rules->params =
        read_params(top, NULL, rules->like ? rules->like->params : NULL, &rules->params_size);
    for (const Param *param = rules->params; param->name; param++) {
        check_reference(top, rules->params, param);
        for (const Param *field = param->fields; field && field->name; field++)
            check_reference(top, rules->params, field);
    }
}
