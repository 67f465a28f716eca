// Arithmetic on parameters, as a stack machine works it out.
#pragma once

#include "rules/param.h"

typedef enum {
    PUSH_NUMBER,
    PUSH_WHOLE, // a parameter's value
    PUSH_CHANCE,
    DO_FLOOR,
    DO_CEIL,
    DO_ROUND,
    DO_ADD, // this and the rest take two numbers
    DO_SUBTRACT,
    DO_MULTIPLY,
    DO_DIVIDE,
    DO_MIN,
    DO_MAX,
} Operation;

typedef struct {
    Operation operation;
    double number;
    size_t offset; // of the parameter
} FormulaStep;

enum { MOST_FORMULA_STEPS = 200 };

typedef struct {
    const char *text;
    const FormulaStep *steps;
    int step_count; // 0 if it names a row that has since gone
} Formula;

// NAN if it divides by zero. `values` are those of some Settings.
double formula_value(const Formula *formula, const void *values);
bool formula_uses(const Formula *formula, size_t offset);

// The nearest whole number. A half goes up.
double nearest_whole(double number);
