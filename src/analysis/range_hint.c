#include "analysis/range_hint.h"

#include "rules/value.h"
#include <math.h>
#include <stdlib.h>

enum { STRIDES = 9, GAMES_FOR_A_TREND = 8192 };

// The nearest candidate's own value, and then ever longer strides past one end of the axis.
static Axis probes_along(const Axis *axis, Value own, int direction) {
    const Param *param = axis->slot.param;
    bool real = param->type == TYPE_CHANCE;
    double low = INFINITY, high = -INFINITY;
    for (size_t i = 0; i < axis->length; i++) {
        low = fmin(low, axis_value(axis, i).number);
        high = fmax(high, axis_value(axis, i).number);
    }
    double stride = fmax(high - low, real ? 0.1 : 1), at = direction > 0 ? high : low;
    double limit = direction > 0 ? highest_allowed(param) : lowest_allowed(param);
    Axis probes = {.slot = axis->slot};
    axis_add_value(&probes, own);
    for (int i = 0; i < STRIDES && at != limit; i++) {
        // No more than half way to the limit, which often cannot be played.
        double half_way = fabs(limit - at) / 2,
               length = fmin(stride, real ? fmax(half_way, 0.01) : ceil(half_way));
        at = direction > 0 ? fmin(at + length, limit) : fmax(at - length, limit);
        axis_add_value(&probes, (Value){.number = rounded_share(at)});
        stride *= 2;
    }
    return probes;
}

// Whether the furthest playable probe is surely nearer to the target than the first.
static bool trend_is_towards(Race *probe_race) {
    if (probe_race->count < 2)
        return false;
    size_t ends[] = {0, probe_race->count - 1};
    while (ends[1] > 0 && probe_race->candidates[ends[1]].invalid)
        ends[1]--;
    while (ends[1] > 0 && race_advance(probe_race, ends, 2)) {
        Estimate own = race_gap(probe_race, &probe_race->candidates[0]);
        Estimate far = race_gap(probe_race, &probe_race->candidates[ends[1]]);
        if (greatest_distance(far) < least_distance(own))
            return true;
        if (least_distance(far) > greatest_distance(own) ||
            candidate_games(&probe_race->candidates[0]) >= probe_race->cap)
            break;
    }
    return false;
}

// A metric that seems too low needs more games before that is sure.
static bool is_past(Race *race, size_t probe, int side) {
    const Candidate *candidate = &race->candidates[probe];
    while (side > 0 && race_gap(race, candidate).value < 0 &&
           race_gap(race, candidate).high >= UNBOUNDED && race_advance(race, &probe, 1))
        continue;
    return side_of(race_gap(race, candidate)) == -side;
}

static RangeHint look_one_way(Race *race, const Settings *base, const Candidate *nearest, int axis,
                              int direction) {
    Axis probes = probes_along(&race->grid->axes[axis],
                               grid_value(race->grid, nearest->point, axis), direction);
    Race probe_race = {.runner = race->runner,
                       .base = base,
                       .grid = &(Grid){.axes = &probes, .count = 1},
                       .seed = race->seed,
                       .cap = least_u64(race->cap, GAMES_FOR_A_TREND),
                       .target = race->target,
                       .mixture_at = race->mixture_at,
                       .owner = race->owner,
                       .z = 2.5};
    RangeHint range_hint = {.axis = axis};
    int side = side_of(race_gap(race, nearest));
    for (size_t i = 0; i < probes.length && !range_hint.crosses; i++) {
        race_enter(&probe_race, i);
        race_advance(&probe_race, &i, 1);
        range_hint.crosses = i > 0 && is_past(&probe_race, i, side);
        range_hint.value = axis_value(&probes, i).number;
    }
    range_hint.direction = range_hint.crosses || trend_is_towards(&probe_race) ? direction : 0;
    race->games += probe_race.games;
    race_free(&probe_race);
    free(probes.spans);
    return range_hint;
}

RangeHint look_beyond(Race *race, const Candidate *nearest) {
    SCOPED(settings_free) Settings base = settings_copy(race->base);
    grid_apply(race->grid, nearest->point, &base);
    RangeHint best = {0};
    for (int axis = 0; axis < race->grid->count && !best.crosses; axis++) {
        for (int direction = 1; direction >= -1 && !best.crosses; direction -= 2) {
            if (!is_numeric(race->grid->axes[axis].slot.param))
                continue;
            RangeHint range_hint = look_one_way(race, &base, nearest, axis, direction);
            if (range_hint.crosses || (range_hint.direction && !best.direction))
                best = range_hint;
        }
    }
    return best;
}
