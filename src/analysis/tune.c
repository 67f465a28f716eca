#include "analysis/tune.h"

#include "analysis/refine.h"
#include "analysis/series.h"

#include "base/read/number.h"
#include <math.h>
#include <stdlib.h>

// Within 0.7 points, unless the user asks for another effort.
enum { MOST_TIES_SHOWN = 4, FINE_STEPS_TO_A_NEIGHBOUR = 20 };

enum { NEAR_MISS = 5, FAR = 10 }; // tolerances

const char *const tune_status_names[] = {"found", "tied", "out_of_range", "incomplete"};
const char *const role_names[] = {"best", "tie", "neighbour", "nearest"};

// A point or a hundredth, or 1% of a larger mean, but never so much that it swamps a small target.
double default_tolerance(Target target) {
    if (target.extreme)
        return 0.01;
    double size =
        is_rate(target.measure) ? fmin(target.value, 1 - target.value) : fabs(target.value);
    return fmax(0.01 * size, size > 0 && size < 0.049 ? size / 5 : 0.01);
}

static bool is_real(const Grid *grid, int axis) {
    return axis >= 0 && grid->axes[axis].slot.param->type == TYPE_CHANCE;
}

static void run_race(Race *race, double confidence, int refined) {
    if (refined >= 0) {
        search_axis(race, refined, confidence);
        return;
    }
    size_t points = points_in(race->grid);
    race_begin(race, confidence, points);
    for (size_t point = 0; point < points; point++)
        race_enter(race, point);
    while (race_step(race))
        continue;
}

static bool is_tie(const Race *race, const Candidate *candidate, double bar) {
    return race_fits(race, candidate) && race_survives(race, candidate, bar);
}

static double doubt(const Race *race, size_t candidate) {
    return greatest_distance(race_gap(race, &race->candidates[candidate]));
}

// Unlike one that survives only for want of games.
static bool seems_as_near(const Race *race, const Candidate *candidate, double bar) {
    Estimate gap = race_gap(race, candidate);
    return race_survives(race, candidate, bar) &&
           (likely_side(gap) == 0 || fabs(gap.value) <= 2 * bar);
}

// Along a real number, survivors side by side are one answer, unless they span the whole range.
static void find_ties_on_lines(Answer *answer, int axis) {
    const Race *race = &answer->race;
    double bar = fmax(race_bar(race), race->tolerance);
    for (size_t start = 0, end = 0; start < race->count; start = end + (end == start)) {
        Line line = line_of_point(race->grid, axis, race->candidates[start].point);
        size_t best = start;
        bool has_answer = false;
        for (end = start;
             end < race->count && seems_as_near(race, &race->candidates[end], bar) &&
             line_of_point(race->grid, axis, race->candidates[end].point).first == line.first;
             end++) {
            best = doubt(race, end) < doubt(race, best) ? end : best;
            has_answer |= race->candidates[end].point == answer->best;
        }
        if (end == start)
            continue;
        size_t first = race->candidates[start].point, last = race->candidates[end - 1].point;
        if (!has_answer && is_tie(race, &race->candidates[best], bar) &&
            doubt(race, best) <= 2 * bar)
            APPEND(answer->ties, answer->tie_count, race->candidates[best].point);
        if (has_answer && last - first == (line.length - 1) * line.stride) {
            if (first != answer->best)
                APPEND(answer->ties, answer->tie_count, first);
            if (last != answer->best)
                APPEND(answer->ties, answer->tie_count, last);
        }
    }
}

// A survivor that looks worse by more than the tolerance, and cannot be better by as much.
static bool is_outclassed(const Race *race, const Candidate *candidate, const Candidate *leader) {
    Estimate gap = race_gap(race, candidate), best = race_gap(race, leader);
    return fabs(gap.value) - fabs(best.value) > race->tolerance &&
           greatest_distance(best) - least_distance(gap) <= race->tolerance;
}

// The nearest first.
static void find_ties(Answer *answer, const Candidate *leader) {
    const Race *race = &answer->race;
    double bar = race_bar(race);
    size_t *order = allocate(race->count, sizeof *order), count = 0;
    for (size_t i = 0; i < race->count; i++)
        if (race->candidates[i].point != answer->best && is_tie(race, &race->candidates[i], bar) &&
            !is_outclassed(race, &race->candidates[i], leader))
            order[count++] = i;
    race_rank(race, order, count);
    for (size_t i = 0; i < count; i++)
        APPEND(answer->ties, answer->tie_count, race->candidates[order[i]].point);
    free(order);
}

// The conditions that are failed by the nearest of those that reach or pass the target.
static Mask failures_at_target(const Race *race, int side) {
    const Candidate *nearest = NULL;
    FOR_EACH (other, race->candidates, race->count) {
        double gap = race_gap(race, other).value;
        if (race_failures(race, other) & ANY_CONDITION && isfinite(gap) &&
            side * gap <= race->tolerance &&
            (!nearest || fabs(gap) < fabs(race_gap(race, nearest).value)))
            nearest = other;
    }
    return nearest ? race_failures(race, nearest) & ANY_CONDITION : 0;
}

// The conditions that all the candidates fail or, if there are none, every way in which any does.
static Mask failures_of_all(const Race *race) {
    Mask all = ~(Mask)0, any = 0;
    FOR_EACH (candidate, race->candidates, race->count) {
        Mask failures = race_failures(race, candidate);
        for (int i = 0; i < race->where_count; i++)
            failures |= failures & FAILS_CONDITION(i) ? FAILS_CONDITION(i) : 0;
        all &= candidate->invalid ? all : failures;
        any |= failures;
    }
    return all ? all & any : any;
}

static bool are_neighbours(const Grid *grid, size_t a, size_t b) {
    size_t steps = 0;
    for (int axis = greatest(grid->joined - 1, 0); axis < grid->count; axis++) {
        size_t one = grid_index(grid, a, axis), other = grid_index(grid, b, axis);
        bool ordered = axis >= grid->joined && is_numeric(grid->axes[axis].slot.param);
        steps += !ordered ? one != other : one > other ? one - other : other - one;
    }
    return steps == 1;
}

static bool is_crossed(const Race *race, int side) {
    FOR_EACH (other, race->candidates, race->count) {
        Estimate gap = race_gap(race, other);
        if (!race_failures(race, other) &&
            (likely_side(gap) == -side || (side * gap.value <= 0 && race_fits(race, other) &&
                                           half_width(gap) <= FAR * race->tolerance)))
            return true;
    }
    return false;
}

// With conditions, the nearest that fits may be far from any crossing, or just beside one whose
// other side fails them.
static bool reaches_target(const Race *race, const Candidate *leader) {
    Estimate gap = race_gap(race, leader);
    if (race->target.extreme || side_of(gap) == 0 || fabs(gap.value) <= race->tolerance)
        return true;
    if (is_crossed(race, side_of(gap)) &&
        (!failures_at_target(race, side_of(gap)) || fabs(gap.value) <= NEAR_MISS * race->tolerance))
        return true;
    FOR_EACH (other, race->candidates, race->count)
        if (!other->invalid && race_gap(race, other).value * gap.value < 0 &&
            race->where_count > 0 && are_neighbours(race->grid, other->point, leader->point))
            return true;
    return false;
}

static void judge(Answer *answer, const Candidate *leader, int refined) {
    Race *race = &answer->race;
    int side = leader ? side_of(race_gap(race, leader)) : 0;
    answer->status = TUNE_OUT_OF_RANGE;
    if (!leader) {
        answer->miss = NONE_FIT;
        answer->failures = failures_of_all(race);
    } else if (!reaches_target(race, leader)) {
        answer->failures = failures_at_target(race, side);
        answer->miss = answer->failures ? CROSSING_UNFIT : side > 0 ? ALL_ABOVE : ALL_BELOW;
        if (answer->miss != CROSSING_UNFIT)
            answer->range_hint = look_beyond(race, leader);
    } else {
        if (is_real(race->grid, refined))
            find_ties_on_lines(answer, refined);
        else
            find_ties(answer, leader);
        answer->status = answer->tie_count ? TUNE_TIED : TUNE_FOUND;
    }
}

// The points to measure, kept in the grid's order.
typedef struct {
    size_t points[MOST_SHOWN], count;
    Role roles[MOST_SHOWN];
} Shortlist;

static void shortlist_add(Shortlist *list, const Race *race, size_t point, Role role) {
    for (size_t i = 0; i < list->count; i++)
        if (list->points[i] == point)
            return;
    SCOPED(settings_free) Settings settings = settings_copy(race->base);
    grid_apply(race->grid, point, &settings);
    Conflicts conflicts;
    bool sound = settings_check(&settings, &conflicts);
    if (!sound || list->count == MOST_SHOWN)
        return;
    size_t at = list->count++;
    for (; at > 0 && list->points[at - 1] > point; at--) {
        list->points[at] = list->points[at - 1];
        list->roles[at] = list->roles[at - 1];
    }
    list->points[at] = point;
    list->roles[at] = role;
}

static Shortlist shortlist_of(const Answer *answer, int refined) {
    const Race *race = &answer->race;
    Shortlist list = {0};
    shortlist_add(&list, race, answer->best, answer_found(answer) ? ROLE_BEST : ROLE_NEAREST);
    for (size_t i = 0; i < least_u64(answer->tie_count, MOST_TIES_SHOWN); i++)
        shortlist_add(&list, race, answer->ties[i], ROLE_TIE);
    for (int axis = 0; answer_found(answer) && axis < race->grid->count; axis++) {
        Line line = line_of_point(race->grid, axis, answer->best);
        size_t at = grid_index(race->grid, answer->best, axis);
        size_t steps =
            axis == refined && is_real(race->grid, axis)
                ? (line.length + FINE_STEPS_TO_A_NEIGHBOUR / 2) / FINE_STEPS_TO_A_NEIGHBOUR
                : 1;
        if (at >= steps)
            shortlist_add(&list, race, answer->best - steps * line.stride, ROLE_NEIGHBOUR);
        if (at + steps < line.length)
            shortlist_add(&list, race, answer->best + steps * line.stride, ROLE_NEIGHBOUR);
    }
    return list;
}

static void measure_best_play(Runner *runner, const Tuning *tuning, Answer *answer, size_t count) {
    answer->results = allocate(count, sizeof(Result));
    for (size_t i = 0; i < count && (i == 0 || !runner_stopped(runner)); i++)
        answer->results[answer->result_count++] =
            measure_at_best(tuning->best_play, &answer->measured, i, tuning->question.confidence,
                            &answer->played_by[i]);
}

// The notes go with a saved answer, so they speak of it and not of its neighbours.
static void note_best_play(Answer *answer) {
    const Result *result = answer_result(answer);
    answer->measured.notes =
        result && is_mixed(answer->played_by[result - answer->results]->strategies)
            ? LIKELIEST_NOTE
            : "Both sides play the best tactics that were found.";
}

static void measure(Runner *runner, const Tuning *tuning, size_t which, const Shortlist *list) {
    Answer *answer = &tuning->answers[which];
    Scenario *measured = &answer->measured;
    const Grid *cases = tuning->question.cases;
    for (int axis = 0; axis < cases->count + tuning->grid.count; axis++) {
        const Grid *grid = axis < cases->count ? cases : &tuning->grid;
        int own = axis < cases->count ? axis : axis - cases->count;
        Axis *column = grid_add_slot(&measured->vary, &grid->axes[own].slot, NOWHERE);
        for (size_t i = 0; i < list->count; i++)
            axis_add_value(column, grid_value(grid, grid == cases ? which : list->points[i], own));
    }
    measured->vary.joined = measured->vary.count;
    if (!measured->effort.chosen)
        measured->effort.games = GAMES_TO_MEASURE;
    if (tuning->best_play)
        measure_best_play(runner, tuning, answer, list->count);
    else
        answer->results =
            series_collect(runner, measured, tuning->question.confidence, &answer->result_count);
    for (size_t i = 0; i < answer->result_count; i++)
        answer->roles[i] = list->roles[i];
}

Mask conditions_failed(const Tuning *tuning, const Result *result) {
    Mask failed = 0;
    for (int i = 0; i < tuning->question.where_count; i++) {
        const Condition *condition = &tuning->question.where[i];
        if (!condition_admits(condition, measure_of(&result->summary, condition->measure)))
            failed |= FAILS_CONDITION(i);
    }
    if (tuning->question.target.even && result->summary.rates[UNFINISHED].value > 0.5)
        failed |= BIT(MOSTLY_UNFINISHED);
    return failed;
}

Estimate measured_gap(const Tuning *tuning, const Result *result) {
    Race fresh = {.target = tuning->question.target, .z = normal_critical(result->confidence)};
    Candidate measured = {.outcomes = result->summary.outcomes,
                          .evidence = evidence_of(&result->summary, fresh.target.measure)};
    measured.evidence.as_seen = fresh.target.extreme != 0;
    return race_gap(&fresh, &measured);
}

static bool is_surely_further(Estimate gap, Estimate other, double tolerance) {
    return least_distance(gap) - greatest_distance(other) > tolerance / 2;
}

// The fresh games have the last word where they plainly contradict the race.
static void overrule_best(const Tuning *tuning, Answer *answer, const Shortlist *list) {
    for (size_t i = 0; i < answer->result_count; i++) {
        const Result *best = answer_result(answer), *other = &answer->results[i];
        if (conditions_failed(tuning, other) ||
            !is_surely_further(measured_gap(tuning, best), measured_gap(tuning, other),
                               tuning->question.tolerance))
            continue;
        answer->roles[best - answer->results] = ROLE_NEIGHBOUR;
        answer->roles[i] = ROLE_BEST;
        answer->best = list->points[i];
    }
}

// Such as a mean over a handful of games. It is not ruled out, but nothing speaks for it either.
static bool is_too_vague(Estimate gap, Estimate best, double tolerance) {
    return half_width(gap) > FAR * tolerance && half_width(gap) > 2 * half_width(best);
}

// A tie that was not measured is judged by its games in the race, at the same confidence.
static void drop_false_ties(const Tuning *tuning, Answer *answer, const Shortlist *list) {
    Estimate best = measured_gap(tuning, answer_result(answer));
    Race race = answer->race;
    race.z = normal_critical(tuning->question.confidence);
    SCOPED(free_pointer) bool *dropped = allocate(points_in(&tuning->grid), sizeof *dropped);
    FOR_EACH (candidate, race.candidates, race.count)
        dropped[candidate->point] =
            is_surely_further(race_gap(&race, candidate), best, race.tolerance);
    for (size_t i = 0; i < answer->result_count; i++) {
        const Result *result = &answer->results[i];
        dropped[list->points[i]] =
            answer->roles[i] != ROLE_TIE || conditions_failed(tuning, result) ||
            is_surely_further(measured_gap(tuning, result), best, race.tolerance) ||
            is_too_vague(measured_gap(tuning, result), best, race.tolerance);
        if (answer->roles[i] == ROLE_TIE && dropped[list->points[i]])
            answer->roles[i] = ROLE_NEIGHBOUR;
    }
    size_t kept = 0;
    FOR_EACH (tie, answer->ties, answer->tie_count)
        if (!dropped[*tie])
            answer->ties[kept++] = *tie;
    answer->tie_count = kept;
    answer->status = kept ? TUNE_TIED : TUNE_FOUND;
}

static bool is_far(const Tuning *tuning, const Result *result) {
    Estimate gap = measured_gap(tuning, result);
    double far = FAR * fmax(tuning->question.tolerance, default_tolerance(tuning->question.target));
    return !tuning->question.target.extreme && fabs(gap.value) > far &&
           least_distance(gap) > far / 2;
}

static void answer_case(Runner *runner, Tuning *tuning, size_t which, int refined) {
    const TuneQuestion *question = &tuning->question;
    Answer *answer = &tuning->answers[which];
    answer->measured = scenario_copy(question->scenario);
    grid_apply(question->cases, which, &answer->measured.settings);
    answer->race = (Race){.runner = runner,
                          .base = &answer->measured.settings,
                          .grid = &tuning->grid,
                          .seed = question->scenario->seed,
                          .cap = question->scenario->effort.games,
                          .target = question->target,
                          .tolerance = question->tolerance,
                          .where = question->where,
                          .where_count = question->where_count,
                          .mixture_at = tuning->best_play ? mixture_at_best : NULL,
                          .owner = tuning->best_play};
    if (question->scenario->effort.precision > 0) // a condition on an extreme would never settle
        answer->race.cap =
            least_u64(answer->race.cap, games_for_precision(question->scenario->effort, 4));
    run_race(&answer->race, question->confidence, refined);
    answer->sampled =
        answer->race.count < points_in(&tuning->grid) || is_real(&tuning->grid, refined);
    const Candidate *leader = race_leader(&answer->race);
    answer->best = leader ? leader->point : 0;
    answer->status = TUNE_INCOMPLETE;
    if (!runner_stopped(runner))
        judge(answer, leader, refined);
    if (leader) {
        Shortlist list = shortlist_of(answer, refined);
        measure(runner, tuning, which, &list);
        if (answer_found(answer) && !runner_stopped(runner)) {
            overrule_best(tuning, answer, &list);
            drop_false_ties(tuning, answer, &list);
            answer->far = is_far(tuning, answer_result(answer));
        }
        if (tuning->best_play)
            note_best_play(answer);
    }
    if (runner_stopped(runner))
        answer->status = TUNE_INCOMPLETE;
    if (tuning->best_play) {
        answer->race.games += tuning->best_play->search.games;
        tuning->best_play->search.games = 0;
    }
    tuning->games += answer->race.games;
    for (size_t i = 0; i < answer->result_count; i++)
        tuning->games += answer->results[i].summary.games;
}

static BestPlay *best_play_for(Runner *runner, const TuneQuestion *question) {
    BestPlay *play = allocate(1, sizeof *play);
    play->search = search_of(runner, question->scenario, question->tactics);
    play->search.games_to_skip = MOST_GAMES / 4; // those of the candidates' own race
    play->tolerance = question->target.measure.of_outcome
                          ? fmax(question->tolerance, DEFAULT_BEST_TOLERANCE)
                          : DEFAULT_BEST_TOLERANCE;
    play->target = question->target.even ? 0.5 : NAN;
    return play;
}

void tune(Runner *runner, const TuneQuestion *question, Tuning *tuning) {
    size_t cases = grid_size(question->cases);
    *tuning = (Tuning){.question = *question, .answers = allocate(cases, sizeof(Answer))};
    tuning->best_play = question->tactics ? best_play_for(runner, question) : NULL;
    grid_append(&tuning->grid, &question->scenario->vary);
    for (int axis = tuning->grid.joined; axis < tuning->grid.count; axis++)
        axis_sort(&tuning->grid.axes[axis]);
    int refined = axis_to_refine(&tuning->grid);
    if (is_real(&tuning->grid, refined))
        axis_make_fine(&tuning->grid.axes[refined]);
    do {
        answer_case(runner, tuning, tuning->count++, refined);
        runner_forecast(runner, (double)tuning->count / (double)cases);
    } while (tuning->count < cases && tuning->answers[tuning->count - 1].status != TUNE_INCOMPLETE);
}

void tuning_free(Tuning *tuning) {
    FOR_EACH (answer, tuning->answers, tuning->count) {
        results_free(answer->results, answer->result_count);
        scenario_free(&answer->measured);
        race_free(&answer->race);
        free(answer->ties);
    }
    free(tuning->answers);
    if (tuning->best_play)
        best_play_free(tuning->best_play);
    free(tuning->best_play);
    grid_free(&tuning->grid);
}

const Result *answer_result(const Answer *answer) {
    for (size_t i = 0; i < answer->result_count; i++)
        if (answer->roles[i] == ROLE_BEST || answer->roles[i] == ROLE_NEAREST)
            return &answer->results[i];
    return NULL;
}

bool answer_found(const Answer *answer) {
    return answer->status == TUNE_FOUND || answer->status == TUNE_TIED;
}
