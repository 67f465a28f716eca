// A parameter's value as text, both ways. Files, --set, --vary and --points all read through here.
#pragma once

#include "base/faults.h"
#include "rules/settings.h"

// Text in the value lives as long as `memory`.
bool value_read(Arena *memory, const Slot *slot, const char *text, Value *value, Place place,
                Faults *faults);

// Whether the value lies within the parameter's range.
bool value_allowed(const Param *param, Value value);

// The value as value_read() takes it.
void text_add_value(Text *text, const Param *param, Value value);
ShortText value_text(const Param *param, Value value); // for people, so perhaps cut short

// "a whole number from 1 to 200"
void text_add_allowed(Text *text, const Param *param);

bool is_numeric(const Param *param);
