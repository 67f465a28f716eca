#include "analysis/readings.h"

#include "analysis/race.h"
#include "analysis/series.h"
#include "dice/written.h"

#include <stdlib.h>

enum { MOST_COMBINATIONS_RACED = 4096, GAMES_FOR_A_STEP = 16384, STEPS_FOR_A_RULING = 2 };

// The games of one round of a race: with --games or --precision, and by default.
enum { FULL_ROUND = 1 << 17, QUICK_ROUND = 1 << 14 };

// By default, the most games for a reading in the race, and those that measure each extreme.
enum { QUICK_CAP = 1 << 14, QUICK_MEASURE = 40000, FEWEST_FIRST_GAMES = 16 };

#define STEP_OF_A_CHANCE 0.05
#define MOST_COMBINATIONS 1e18

// One less and one more; for a set of faces, without its highest and with its lowest missing one.
static void step_either_way(const Param *param, Value *down, Value *up) {
    if (param->type == TYPE_DICE) {
        down->dice = dice_plus(down->dice, -1);
        up->dice = dice_plus(up->dice, 1);
    } else if (param->type == TYPE_FACES) {
        unsigned faces = (unsigned)down->number, missing = FACES(param->min, param->max) & ~faces;
        down->number = faces ? faces - FACE(31 - __builtin_clz(faces)) : 0;
        up->number = faces | (missing & (0 - missing));
    } else if (param->type == TYPE_CHANCE) {
        down->number = rounded_share(down->number - STEP_OF_A_CHANCE);
        up->number = rounded_share(up->number + STEP_OF_A_CHANCE);
    } else if (is_numeric(param)) {
        down->number--;
        up->number++;
    }
}

Value *other_values(const Settings *settings, const Slot *slot, int *count) {
    int options = 0;
    Value *values = settings_options(settings, slot->param, &options);
    Value own = settings_get(settings, slot);
    if (options == 0) {
        options = 2;
        values = reallocate(values, 2, sizeof *values);
        if (!plausible_values(settings, slot, values, values + 1) || slot->kind == KIND_PRINTED) {
            values[0] = values[1] = own;
            step_either_way(slot->param, values, values + 1);
        }
    }
    *count = 0;
    bool is_idle = slot->param->decorative || link_of(settings->rules, slot) ||
                   (slot->param->unused_at_zero && own.number == 0);
    for (int i = 0; i < options && !is_idle; i++)
        if (!same_value(slot->param, values[i], own))
            values[(*count)++] = values[i];
    return values;
}

// An axis for each ruling, its present value first. Returns whether all of them fitted.
static bool grid_of_rulings(const Settings *settings, Grid *grid, Readings *readings) {
    int slot_count = 0;
    SCOPED(free_pointer) Slot *slots = settings_slots(settings, &slot_count);
    readings->combinations = 1;
    FOR_EACH (slot, slots, slot_count) {
        int count = 0;
        SCOPED(free_pointer)
        Value *others = slot->kind == KIND_RULING ? other_values(settings, slot, &count) : NULL;
        int allowed = 0;
        for (int i = 0; i < count; i++)
            if (value_allowed(slot->param, others[i]))
                others[allowed++] = others[i];
        readings->rulings += allowed > 0;
        readings->combinations *= allowed + 1;
        if (allowed > 0 && readings->combinations <= MOST_COMBINATIONS) {
            Axis *axis = grid_add_slot(grid, slot, NOWHERE);
            axis_add_value(axis, settings_get(settings, slot));
            for (int i = 0; i < allowed; i++)
                axis_add_value(axis, others[i]);
        }
    }
    return grid->count == readings->rulings;
}

static uint64_t leading_point(Race race, uint64_t round_games, double target) {
    // A copy of the first round, since only candidates with the very same games can be ranked.
    race.candidates = duplicate(race.candidates, race.count * sizeof(Candidate));
    race.target.value = target;
    uint64_t point = race.candidates[race_by_halving(&race, round_games, 0)].point;
    race_free(&race);
    return point;
}

// From the scenario's own reading, keeps making whichever single change helps most.
static uint64_t climb(Race race, uint64_t round_games, double confidence, double target) {
    const Grid *grid = race.grid;
    race.cap = least_u64(race.cap, GAMES_FOR_A_STEP);
    uint64_t here = 0, before = 1;
    for (int step = 0; step < STEPS_FOR_A_RULING * grid->count && here != before; step++) {
        race_enter(&race, here);
        for (int axis = 0; axis < grid->count; axis++) {
            uint64_t own = grid_index(grid, here, axis), stride = grid_stride(grid, axis);
            for (uint64_t index = 0; index < grid->axes[axis].length; index++)
                if (index != own)
                    race_enter(&race, here + (index - own) * stride);
        }
        race_first_round(&race, confidence);
        before = here;
        here = leading_point(race, round_games, target);
        race_free(&race);
    }
    return here;
}

void find_readings(Runner *runner, const Scenario *scenario, double confidence,
                   Readings *readings) {
    *readings = (Readings){.extremes = scenario_copy(scenario)};
    Grid grid = {0};
    readings->exhaustive = grid_of_rulings(&scenario->settings, &grid, readings) &&
                           readings->combinations <= MOST_COMBINATIONS_RACED;
    Race race = {.runner = runner,
                 .base = &scenario->settings,
                 .grid = &grid,
                 .seed = scenario->seed,
                 .cap = least_u64(scenario->effort.games, DEFAULT_GAMES),
                 .target.measure = {.of_outcome = true, .index = WIN_A}};
    uint64_t round_games = scenario->effort.chosen ? FULL_ROUND : QUICK_ROUND;
    if (!scenario->effort.chosen) {
        race.cap = least_u64(race.cap, QUICK_CAP);
        race.first_look = FIRST_GAMES;
        while (readings->exhaustive && race.first_look > FEWEST_FIRST_GAMES &&
               race.first_look * grid_size(&grid) > 2 * round_games)
            race.first_look /= 2;
        readings->extremes.effort.games = least_u64(scenario->effort.games, QUICK_MEASURE);
    }
    if (readings->exhaustive && grid.count > 0) {
        for (size_t point = 0; point < grid_size(&grid); point++)
            race_enter(&race, point);
        race_first_round(&race, confidence);
    }
    uint64_t ends[2] = {0};
    for (int end = 0; end < 2 && grid.count > 0; end++)
        ends[end] = readings->exhaustive ? leading_point(race, round_games, end)
                                         : climb(race, round_games, confidence, end);
    race_free(&race);

    Grid *vary = &readings->extremes.vary;
    for (int axis = 0; axis < grid.count; axis++) {
        Axis *column = grid_add_slot(vary, &grid.axes[axis].slot, NOWHERE);
        axis_add_value(column, grid_value(&grid, ends[0], axis));
        axis_add_value(column, grid_value(&grid, ends[1], axis));
    }
    vary->joined = vary->count;
    if (grid.count > 0 && !runner_stopped(runner))
        readings->results =
            series_collect(runner, &readings->extremes, confidence, &readings->result_count);
    grid_free(&grid);
}

void readings_free(Readings *readings) {
    results_free(readings->results, readings->result_count);
    scenario_free(&readings->extremes);
}
