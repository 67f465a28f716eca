// What was asked, as a result records it. Nothing is here that cannot change the answer.
#pragma once

#include "scenario/scenario.h"

typedef struct {
    const char *name;
    const char *const *values;
} AskedOption;

// Each list ends with NULL, or with an option that has no name.
typedef struct {
    const char *command;
    const char *const *operands;
    const AskedOption *options;
    bool repeatable; // given the same files, the same words would play the same games
    const Scenarios *scenarios;
} Question;
