// Reading and changing the typed values of any rule set, through its declarations.
#pragma once

#include "rules/formula.h"
#include "rules/ruleset.h"

// A value of any type but a list. Its text belongs to whoever made the Value.
typedef struct {
    double number; // also a switch, a choice or a set of faces
    Dice dice;
    const char *text;
} Value;

// The place of one value: a parameter, or one field of one row of a list.
typedef struct {
    const Param *param;
    size_t offset;
    Kind kind;
    char path[PATH_SIZE];
} Slot;

// A parameter that follows others.
typedef struct LinkedParam {
    Slot slot;
    Formula formula;
    Place place;
} LinkedParam;

const LinkedParam *link_of(const RuleSet *rules, const Slot *slot); // or NULL

// Gives each linked parameter its value. One that can have none gets its nearest, and
// settings_check() says why.
void settings_follow_links(Settings *settings);

Settings settings_new(const RuleSet *rules); // the defaults
Settings settings_copy(const Settings *settings);
void settings_free(Settings *settings);

// Every slot, in the order declared. The caller frees the array.
Slot *settings_slots(const Settings *settings, int *count);
Slot plain_slot(const Param *param); // of a parameter outside any list
bool settings_find(const Settings *settings, const char *path, Slot *slot);
const Param *find_param(const Param *params, const char *name);

Value settings_get(const Settings *settings, const Slot *slot);
void settings_set(Settings *settings, const Slot *slot, Value value); // and the links follow
bool same_value(const Param *param, Value a, Value b);

int list_length(const Settings *settings, const Param *list);
const char *list_row_name(const Settings *settings, const Param *list, int row);
Slot list_slot(const Settings *settings, const Param *list, int row, const Param *field);
int list_find_row(const Settings *settings, const Param *list, const char *name); // or -1
void list_clear(Settings *settings, const Param *list);
int list_add_row(Settings *settings, const Param *list, const char *name); // with default fields

// Every value of a switch, a choice or a row's name, or none for the other types. The caller frees
// the array; its text lasts as long as the settings.
Value *settings_options(const Settings *settings, const Param *param, int *count);

double lowest_allowed(const Param *param); // of a number
double highest_allowed(const Param *param);

// A sum of decimals without the rounding error of binary arithmetic: 0.35, not 0.35000000000000003.
double rounded_share(double share);

// The ends of the declared plausible range, if there is one. They may lie outside the allowed
// range.
bool plausible_values(const Settings *settings, const Slot *slot, Value *low, Value *high);

// Spells each name of a row as the row itself does.
void settings_respell_rows(Settings *settings);

// Whether these settings can be played; if not, `conflicts` says why.
bool settings_check(const Settings *settings, Conflicts *conflicts);

const char *side_name(const Settings *settings, int side);
ShortText the_side(const Settings *settings, int side); // in a sentence: "the Jocks", "side A"
ShortText with_sides_named(const Settings *settings, const char *label); // for {a} and {b}
ShortText metric_label(const Settings *settings, int metric);
ShortText gauge_label(const Settings *settings, int gauge);
ShortText outcome_label(const Settings *settings, Outcome outcome); // "Jocks win"
