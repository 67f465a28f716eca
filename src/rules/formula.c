#include "rules/formula.h"

#include <math.h>

// More than the error of binary arithmetic, by which 50 * 0.29 falls short of 14.5.
#define SLACK 1e-9

double nearest_whole(double number) {
    return floor(number + 0.5 + SLACK);
}

static double combined(Operation operation, double left, double right) {
    switch (operation) {
    case DO_ADD:
        return left + right;
    case DO_SUBTRACT:
        return left - right;
    case DO_MULTIPLY:
        return left * right;
    case DO_DIVIDE:
        return left / right;
    case DO_MIN:
        return fmin(left, right);
    default:
        return fmax(left, right);
    }
}

double formula_value(const Formula *formula, const void *values) {
    double stack[MOST_FORMULA_STEPS] = {0};
    int top = -1;
    FOR_EACH (step, formula->steps, formula->step_count) {
        const void *place = (const char *)values + step->offset;
        if (step->operation == PUSH_NUMBER) {
            stack[++top] = step->number;
        } else if (step->operation == PUSH_WHOLE) {
            stack[++top] = *(const int *)place;
        } else if (step->operation == PUSH_CHANCE) {
            stack[++top] = *(const double *)place;
        } else if (step->operation == DO_FLOOR) {
            stack[top] = floor(stack[top] + SLACK);
        } else if (step->operation == DO_CEIL) {
            stack[top] = ceil(stack[top] - SLACK);
        } else if (step->operation == DO_ROUND) {
            stack[top] = nearest_whole(stack[top]);
        } else if (step->operation == DO_DIVIDE && stack[top] == 0) {
            return NAN;
        } else {
            top--;
            stack[top] = combined(step->operation, stack[top], stack[top + 1]);
        }
        if (!isfinite(stack[top]))
            return INFINITY;
    }
    return stack[0];
}

bool formula_uses(const Formula *formula, size_t offset) {
    FOR_EACH (step, formula->steps, formula->step_count)
        if ((step->operation == PUSH_WHOLE || step->operation == PUSH_CHANCE) &&
            step->offset == offset)
            return true;
    return false;
}
