// Reads counts and links, from options or from the keys of a file.
#pragma once

#include "scenario/definition.h"
#include "scenario/params.h"

typedef enum { A_COUNT, A_LINK } Defined;

// Adds "NAME:CONDITIONS" or "PATH=FORMULA", or faults.
void definitions_add(Arena *memory, Definitions *definitions, Defined what, const char *typed,
                     Place place, Faults *faults);

void read_counts(const Reading *reading, const cJSON *counts);

// The scenario's last `values_given` origins are this file's values, none of which may be linked.
void read_links(const Reading *reading, const cJSON *links, size_t values_given);
