#include "analysis/best/tactics.h"

#include "analysis/readings.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { FEWEST_STEPS_OF_A_CHANCE = 10 };

int side_of_tactic(const Slot *slot) {
    return slot->kind == KIND_TACTIC && !slot->param->decorative ? (int)slot->param->side - SIDE_A
                                                                 : -1;
}

Value tactic_value(const Tactic *tactic, int choice) {
    return tactic->listed ? tactic->listed[choice]
                          : (Value){.number = (double)tactic->first + choice};
}

static int by_number(const void *a, const void *b) {
    double first = ((const Value *)a)->number, second = ((const Value *)b)->number;
    return (first > second) - (first < second);
}

static void list_value(Tactic *tactic, Value value) {
    if (value_allowed(tactic->slot.param, value))
        APPEND(tactic->listed, tactic->count, value);
}

// Whole points, or finer steps if the range is narrow.
static void list_chances(Tactic *tactic, double own) {
    double low = lowest_allowed(tactic->slot.param), high = highest_allowed(tactic->slot.param);
    double steps = 100;
    while ((high - low) * steps < FEWEST_STEPS_OF_A_CHANCE)
        steps *= 10;
    double first = floor(low * steps), last = own;
    for (int step = 0; step <= ceil(high * steps) - first; step++) {
        double chance = fmin(fmax((first + step) / steps, low), high);
        if (chance != own && chance != last)
            list_value(tactic, (Value){.number = chance});
        last = chance;
    }
}

// Dice, and the faces of a die larger than the usual, get what an audit would try.
static void take_whole_range(Tactic *tactic, const Settings *settings) {
    const Param *param = tactic->slot.param;
    Value own = settings_get(settings, &tactic->slot);
    if (param->type == TYPE_WHOLE || param->type == TYPE_SCORE) {
        tactic->first = param->min;
        tactic->count = (int)((int64_t)param->max - param->min + 1);
        return;
    }
    list_value(tactic, own);
    if (param->type == TYPE_FACES && param->max - param->min < DIE_FACES) {
        unsigned all = FACES(param->min, param->max);
        for (uint64_t faces = 0; faces <= all; faces += FACE(param->min))
            if ((double)faces != own.number)
                list_value(tactic, (Value){.number = (double)faces});
        return;
    }
    tactic->sampled =
        param->type == TYPE_CHANCE || param->type == TYPE_DICE || param->type == TYPE_FACES;
    if (param->type == TYPE_CHANCE) {
        list_chances(tactic, own.number);
        return;
    }
    int count = 0;
    SCOPED(free_pointer) Value *others = other_values(settings, &tactic->slot, &count);
    FOR_EACH (other, others, count)
        list_value(tactic, *other);
}

static const char *row_of(const Settings *settings, const Slot *slot) {
    for (const Param *list = settings->rules->params; list->name; list++)
        for (const Param *field = list->fields; field && field->name; field++)
            for (int row = 0; field == slot->param && row < list_length(settings, list); row++)
                if (slot->offset == list->offset + (size_t)row * list->row_size + field->offset)
                    return list_row_name(settings, list, row);
    return NULL;
}

static int nearest_choice(const Tactic *tactic, Value value) {
    if (!tactic->listed)
        return (int)fmin(fmax(value.number - tactic->first, 0), tactic->count - 1);
    int nearest = 0;
    for (int i = 0; i < tactic->count; i++)
        if (tactic->ordered ? fabs(tactic->listed[i].number - value.number) <
                                  fabs(tactic->listed[nearest].number - value.number)
                            : same_value(tactic->slot.param, tactic->listed[i], value))
            nearest = i;
    return nearest;
}

static Tactic tactic_of(const Settings *settings, const Slot *slot, const Axis *axis) {
    Tactic tactic = {.slot = *slot,
                     .ordered = is_numeric(slot->param),
                     .named = axis != NULL,
                     .row = row_of(settings, slot)};
    for (size_t i = 0; axis && i < axis->length; i++)
        list_value(&tactic, axis_value(axis, i));
    if (!axis)
        take_whole_range(&tactic, settings);
    if (tactic.ordered && tactic.listed)
        qsort(tactic.listed, (size_t)tactic.count, sizeof(Value), by_number);
    tactic.start = nearest_choice(&tactic, settings_get(settings, slot));
    Value low, high;
    bool has_plausible = tactic.ordered && !axis && plausible_values(settings, slot, &low, &high);
    tactic.low = has_plausible ? least(nearest_choice(&tactic, low), tactic.start) : 0;
    tactic.high =
        has_plausible ? greatest(nearest_choice(&tactic, high), tactic.start) : tactic.count - 1;
    return tactic;
}

Tactics tactics_of(const Settings *settings, int side, const Grid *vary) {
    Tactics tactics = {0};
    int count = 0;
    SCOPED(free_pointer) Slot *slots = settings_slots(settings, &count);
    FOR_EACH (slot, slots, count) {
        int axis = grid_find(vary, slot);
        if (side_of_tactic(slot) != side || link_of(settings->rules, slot) ||
            (vary->count > 0 && axis < 0))
            continue;
        Tactic tactic = tactic_of(settings, slot, axis < 0 ? NULL : &vary->axes[axis]);
        if (tactic.count > 1 || axis >= 0)
            APPEND(tactics.items, tactics.count, tactic);
        else
            free(tactic.listed);
    }
    return tactics;
}

void tactics_leave_out(Tactics *tactics, const Grid *grid) {
    int kept = 0;
    FOR_EACH (tactic, tactics->items, tactics->count) {
        if (grid_find(grid, &tactic->slot) < 0)
            tactics->items[kept++] = *tactic;
        else
            free(tactic->listed);
    }
    tactics->count = kept;
}

void tactics_free(Tactics *tactics) {
    FOR_EACH (tactic, tactics->items, tactics->count)
        free(tactic->listed);
    free(tactics->items);
    *tactics = (Tactics){0};
}

double combinations_of(const Tactics *tactics) {
    double combinations = 1;
    FOR_EACH (tactic, tactics->items, tactics->count)
        combinations *= tactic->count;
    return combinations;
}

bool any_sampled(const Tactics *tactics) {
    FOR_EACH (tactic, tactics->items, tactics->count)
        if (tactic->sampled)
            return true;
    return false;
}

Plan standing_plan(const Tactics *tactics) {
    Plan plan = {0};
    for (int i = 0; i < tactics->count; i++)
        plan.choices[i] = tactics->items[i].start;
    return plan;
}

bool same_plan(const Plan *a, const Plan *b) {
    return memcmp(a, b, sizeof *a) == 0;
}

int changes_in(const Tactics *tactics, const Plan *plan) {
    int changes = 0;
    for (int i = 0; i < tactics->count; i++)
        changes += plan->choices[i] != tactics->items[i].start;
    return changes;
}

void plan_apply(const Tactics *tactics, const Plan *plan, Settings *settings) {
    for (int i = 0; i < tactics->count; i++)
        settings_set(settings, &tactics->items[i].slot,
                     tactic_value(&tactics->items[i], plan->choices[i]));
}

Strategy pure_strategy(const Plan *plan) {
    return (Strategy){.plans = {*plan}, .shares = {1}, .count = 1};
}

Strategy strategy_playing(const Strategy *strategy, const Plan *plan) {
    Strategy same = *strategy;
    for (int i = 0; i < same.count; i++)
        same.plans[i] = *plan;
    return same;
}

void mixture_add(Mixture *mixture, const Settings *base, const Tactics tactics[2],
                 const Strategy strategies[2]) {
    bool first = mixture->count == 0;
    for (int a = 0; a < strategies[0].count; a++) {
        for (int b = 0; b < strategies[1].count; b++) {
            Settings settings = settings_copy(base);
            plan_apply(&tactics[0], &strategies[0].plans[a], &settings);
            plan_apply(&tactics[1], &strategies[1].plans[b], &settings);
            APPEND(mixture->settings, mixture->settings_count, settings);
            if (first)
                APPEND(mixture->shares, mixture->count,
                       strategies[0].shares[a] * strategies[1].shares[b]);
        }
    }
}
