// Reads counts and links, from options or from the keys of a file.
#pragma once

#include "scenario/definition.h"
#include "scenario/params.h"

typedef enum { A_COUNT, A_LINK } Defined;

// Adds "NAME:CONDITIONS" or "PATH=FORMULA", or faults.
void definitions_add(Arena *memory, Definitions *definitions, Defined what, const char *typed,
                     Place place, Faults *faults);

void read_counts(const Reading *reading, const cJSON *counts);

// Either may be NULL. Only a result may give a value to a parameter that it links.
void read_params_and_links(const Reading *reading, const cJSON *params, const cJSON *links,
                           bool of_result);
