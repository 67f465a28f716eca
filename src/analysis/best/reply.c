#include "analysis/best/reply.h"

#include "analysis/result.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_RACED = 1024, FEW_VALUES = 16, MOST_STEPS = 5, MOST_COMBINED = 4 };
enum { RANDOM_STARTS = 2, PLANS_FOR_A_START = 48 };

#define LIKELY_ENOUGH 1.65 // standard errors
#define ROUGH 0.03         // the tolerance of a climb from afar

// Plans in a race. The first is the one to beat.
typedef struct {
    Search *search;
    const Strategy *strategies;
    int side;
    Plan *plans;
    size_t count;
    Race race;
} Field;

static void field_clear(Field *field) {
    race_free(&field->race);
    free(field->plans);
    field->plans = NULL;
    field->count = 0;
}

static const Tactics *own_tactics(const Field *field) {
    return &field->search->tactics[field->side];
}

static void enter(Field *field, Plan plan) {
    FOR_EACH (entered, field->plans, field->count)
        if (same_plan(entered, &plan))
            return;
    APPEND(field->plans, field->count, plan);
}

// Fewer changes, and then smaller ones.
static double strangeness(const Tactics *tactics, const Plan *plan) {
    double distance = 0;
    for (int i = 0; i < tactics->count; i++)
        distance += tactics->items[i].ordered
                        ? fabs((double)plan->choices[i] - tactics->items[i].start)
                        : 0;
    return changes_in(tactics, plan) + distance / (distance + 1);
}

// Of plans that play alike a race keeps the first, so that should be the plainest.
static void put_plainest_first(Field *field, size_t from) {
    for (size_t i = from + 1; i < field->count; i++) {
        Plan plan = field->plans[i];
        double own = strangeness(own_tactics(field), &plan);
        size_t at = i;
        for (; at > from && strangeness(own_tactics(field), &field->plans[at - 1]) > own; at--)
            field->plans[at] = field->plans[at - 1];
        field->plans[at] = plan;
    }
}

static Mixture mixture_of_plan(const Race *race, uint64_t point) {
    const Field *field = race->owner;
    Strategy strategies[2];
    strategies[field->side] = pure_strategy(&field->plans[point]);
    strategies[!field->side] = field->strategies[!field->side];
    Mixture mixture = {0};
    mixture_add(&mixture, field->search->base, field->search->tactics, strategies);
    return mixture;
}

// Returns the winner. `rounds` is how many finalists' worth of games each round may take.
static size_t race_field(Field *field, double tolerance, double rounds) {
    Search *search = field->search;
    if (field->count == 1 || runner_stopped(search->runner))
        return 0;
    field->race =
        (Race){.runner = search->runner,
               .seed = search->seed,
               .cap = games_to_show(search, tolerance),
               .target = {.score = true, .measure.of_outcome = true, .value = !field->side},
               .games_to_skip = search->games_to_skip,
               .mixture_at = mixture_of_plan,
               .owner = field};
    for (size_t i = 0; i < field->count; i++)
        race_enter(&field->race, i);
    FOR_EACH (candidate, field->race.candidates, field->race.count)
        search->met_refusal[field->side] |= candidate->invalid;
    race_first_round(&field->race, DEFAULT_CONFIDENCE);
    size_t winner = race_by_halving(&field->race, (uint64_t)(rounds * (double)field->race.cap),
                                    2 * FIRST_GAMES + field->race.cap / 64);
    search_spend(search, field->race.games, field->race.cap);
    return runner_stopped(search->runner) ? 0 : winner;
}

// For the side that is choosing, within one standard error.
static Estimate own_score(const Field *field, size_t plan) {
    if (plan >= field->race.count || candidate_games(&field->race.candidates[plan]) == 0)
        return (Estimate){0, 0, 0};
    Estimate score = score_of(&field->race.candidates[plan].outcomes, 1);
    return field->side ? (Estimate){1 - score.value, 1 - score.high, 1 - score.low} : score;
}

static void enter_changed(Field *field, int index, int64_t choice) {
    Plan plan = field->plans[0];
    plan.choices[index] =
        (int)fmin(fmax((double)choice, 0), own_tactics(field)->items[index].count - 1);
    enter(field, plan);
}

// A wide range is tried in steps that double, and then grow faster once they leave what is
// plausible.
static void enter_neighbours(Field *field, int index, bool finely) {
    const Tactic *tactic = &own_tactics(field)->items[index];
    int64_t here = field->plans[0].choices[index], width = greatest(tactic->high - tactic->low, 1);
    enter_changed(field, index, tactic->start);
    if (!tactic->ordered || tactic->count <= FEW_VALUES) {
        for (int choice = 0; choice < tactic->count; choice++)
            enter_changed(field, index, choice);
        return;
    }
    bool guided = width < tactic->count - 1; // otherwise nothing tells how small a step can matter
    int64_t step = guided ? width / (finely ? 24 : 8) : 1;
    for (step = step > 0 ? step : 1; step / 8 < tactic->count; step *= step < 2 * width ? 2 : 8) {
        enter_changed(field, index, here - step);
        enter_changed(field, index, here + step);
    }
    for (int64_t part = 0, parts = guided ? 4 : 12; part <= parts; part++)
        enter_changed(field, index, tactic->low + width * part / parts);
}

typedef struct {
    int index, choice;
    double promise;
} Move;

static int by_promise(const void *a, const void *b) {
    const Move *first = a, *second = b;
    if (first->promise != second->promise)
        return first->promise < second->promise ? 1 : -1;
    return first->index - second->index;
}

// For each tactic, its change that did best in a race of neighbours. Few games count against one.
static int list_moves(const Field *field, size_t winner, Move *moves) {
    const Plan *here = &field->plans[0];
    int count = 0;
    for (int index = 0; index < own_tactics(field)->count; index++) {
        Move best = {index, -1, own_score(field, 0).low};
        for (size_t i = 1; i < field->count; i++) {
            double promise = i == winner ? INFINITY : own_score(field, i).low;
            if (field->plans[i].choices[index] != here->choices[index] && promise > best.promise &&
                field->race.candidates[i].trace != field->race.candidates->trace)
                best = (Move){index, field->plans[i].choices[index], promise};
        }
        if (best.choice >= 0)
            moves[count++] = best;
    }
    qsort(moves, (size_t)count, sizeof *moves, by_promise);
    return count;
}

// Races every single change, and then on fresh games the best few, alone and together. Returns the
// gain.
static double take_step(Field *field, Plan *here, double tolerance) {
    enter(field, *here);
    for (int index = 0; index < own_tactics(field)->count; index++)
        enter_neighbours(field, index, tolerance < ROUGH);
    put_plainest_first(field, 1);
    size_t winner = race_field(field, tolerance, 2);
    Move moves[MOST_TACTICS];
    int count = winner ? list_moves(field, winner, moves) : 0;
    field_clear(field);

    Plan together = *here;
    enter(field, *here);
    for (int i = 0; i < count; i++) {
        together.choices[moves[i].index] = moves[i].choice;
        if (i < MOST_COMBINED || i == count - 1)
            enter(field, together);
        if (i == 1)
            enter_changed(field, moves[i].index, moves[i].choice);
    }
    winner = race_field(field, tolerance, 2);
    double gain = own_score(field, winner).value - own_score(field, 0).value;
    *here = field->plans[winner];
    field_clear(field);
    return gain;
}

static Plan climb(Field *field, Plan here, double tolerance) {
    for (int step = 0; step < MOST_STEPS && take_step(field, &here, tolerance) > tolerance / 2;
         step++)
        continue;
    return here;
}

// The best of some plausible plans at random, for gains that need several changes at once.
static Plan random_start(Field *field, double tolerance) {
    Rng rng = rng_for_game(~field->search->seed, field->search->games_to_skip);
    for (int i = 0; i < PLANS_FOR_A_START; i++) {
        Plan plan = {0};
        for (int index = 0; index < own_tactics(field)->count; index++) {
            const Tactic *tactic = &own_tactics(field)->items[index];
            plan.choices[index] = tactic->low + rng_below(&rng, tactic->high - tactic->low + 1);
        }
        enter(field, plan);
    }
    size_t winner = race_field(field, 2 * tolerance, 4);
    Plan start = field->plans[winner];
    field_clear(field);
    return start;
}

// A summit far from home must be clearly the higher, since it brings many changes with it.
static Plan climb_from_several(Field *field, Plan home, double tolerance) {
    double rough = fmax(tolerance, ROUGH);
    Plan summits[1 + RANDOM_STARTS] = {climb(field, home, rough)};
    for (int i = 1; i <= RANDOM_STARTS; i++)
        summits[i] = climb(field, random_start(field, rough), rough);
    FOR_EACH (summit, summits, COUNT_OF(summits))
        enter(field, *summit);
    size_t winner = race_field(field, tolerance, 2);
    Plan best = own_score(field, winner).value - own_score(field, 0).value > tolerance
                    ? field->plans[winner]
                    : summits[0];
    field_clear(field);
    return best;
}

bool can_try_all(const Tactics *tactics) {
    return combinations_of(tactics) <= MOST_RACED;
}

static Plan race_all(Field *field, double tolerance) {
    const Tactics *tactics = own_tactics(field);
    int count = (int)combinations_of(tactics);
    field->plans = allocate((size_t)count, sizeof(Plan));
    for (int number = 0; number < count; number++) {
        Plan plan = {0};
        for (int i = 0, rest = number; i < tactics->count; rest /= tactics->items[i++].count)
            plan.choices[i] = rest % tactics->items[i].count;
        field->plans[field->count++] = plan;
    }
    put_plainest_first(field, 0);
    size_t winner = race_field(field, tolerance / M_SQRT2, 2);
    return field->plans[winner];
}

Plan find_reply(Search *search, const Strategy strategies[2], int side, double tolerance,
                bool widely) {
    SCOPED(field_clear) Field field = {.search = search, .strategies = strategies, .side = side};
    if (can_try_all(own_tactics(&field)))
        return race_all(&field, tolerance);
    Plan here = strategies[side].plans[0];
    if (widely)
        here = climb_from_several(&field, here, tolerance);
    return widely && tolerance >= ROUGH ? here : climb(&field, here, tolerance);
}

// One at a time, since either of two changes may make the other needless.
Plan without_idle_changes(Search *search, const Strategy strategies[2], int side, Plan plan,
                          double tolerance) {
    const Tactics *tactics = &search->tactics[side];
    Strategy kept[] = {strategies[0], strategies[1]};
    double trifle = tolerance / 5;
    for (int i = 0; i < tactics->count; i++) {
        Plan plainer = plan;
        plainer.choices[i] = tactics->items[i].start;
        if (same_plan(&plainer, &plan))
            continue;
        kept[side] = pure_strategy(&plan);
        Estimate gain = try_plan(search, kept, side, &plainer, -trifle,
                                 games_to_show(search, tolerance / M_SQRT2));
        if (gain.value > -trifle || gain.value + LIKELY_ENOUGH * half_width(gain) > 0)
            plan = plainer;
    }
    return plan;
}
