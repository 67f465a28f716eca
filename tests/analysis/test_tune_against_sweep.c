// Tuning on random problems, against a sweep of every value. The game's odds are formulas, so the
// sweep is exact: it is what a sweep with endless games would find.
#include "analysis/tune.h"
#include "support/known_odds.h"
#include "support/testing.h"

#include <stdlib.h>

enum { PROBLEMS = 300, ORDINARY = 20 };

typedef enum { RISING, HUMPED, TWO_HUMPS, FLAT, STEPPED, SHAPES } Shape;

// A height from 0 to 1 for each value of `men`.
typedef struct {
    Shape shape;
    bool by_ratio, upside_down;
    double length, centre, other_centre, width;
} Curve;

typedef struct {
    int men;
    Curve wins, losses;
    double floor, ceiling, draws;
    double usual; // the most of casualties_a in an ordinary game, at the curve's top
    double rare;  // the chance, at the curve's top, of a game that has `large` more
    int large;
} Params;

static double bell(double distance) {
    return exp(-distance * distance / 2);
}

static double height(const Curve *curve, int men) {
    double x = curve->by_ratio ? log(1 + men) / log(1 + curve->length) : men / curve->length;
    double from_centre = (x - curve->centre) / curve->width, rising = 1 / (1 + exp(-from_centre));
    double heights[] = {
        [RISING] = rising,
        [HUMPED] = bell(from_centre),
        [TWO_HUMPS] = fmax(bell(from_centre), 0.6 * bell((x - curve->other_centre) / curve->width)),
        [FLAT] = curve->centre,
        [STEPPED] = round(5 * rising) / 5};
    return curve->upside_down ? 1 - heights[curve->shape] : heights[curve->shape];
}

typedef struct {
    double share_of_wins, win, draw;
    double usual, rare; // casualties_a has ORDINARY times a coin of `usual`, and `large` if `rare`
    int large;
} TrueOdds;

static TrueOdds odds_at(const Params *game, int men) {
    double share = game->floor + (game->ceiling - game->floor) * height(&game->wins, men);
    double losses = height(&game->losses, men);
    return (TrueOdds){share,
                      share * (1 - game->draws),
                      game->draws,
                      game->usual * (0.1 + 0.8 * losses),
                      game->rare * (0.3 + 0.7 * losses),
                      game->large};
}

typedef struct {
    Chance win, win_or_draw, usual, rare;
    int large, shift;
} Chances;

static void *prepare(const Settings *settings, PrepareContext context) {
    const Params *game = settings->values;
    TrueOdds odds = odds_at(game, game->men);
    Chances *chances = arena_allocate(context.memory, 1, sizeof *chances);
    *chances = (Chances){chance_from_real(odds.win),
                         chance_from_real(odds.win + odds.draw),
                         chance_from_real(odds.usual),
                         chance_from_real(odds.rare),
                         odds.large,
                         game->men};
    return chances;
}

// Each value has dice of its own, which is the harder case, and the usual one in a real game.
static void play(void *prepared, Rng *shared, const Narrator *narrator, GameResult *result) {
    (void)narrator;
    const Chances *chances = prepared;
    Rng rng = rng_for_game(rng_next(shared), (uint64_t)chances->shift);
    Chance luck = rng_next(&rng) >> 2;
    result->outcome = luck < chances->win ? WIN_A : luck < chances->win_or_draw ? DRAW : WIN_B;
    result->metrics[CASUALTIES_A] = ORDINARY * happens(&rng, chances->usual);
    result->metrics[CASUALTIES_A] += chances->large * happens(&rng, chances->rare);
    result->metrics[CASUALTIES_B] = result->metrics[TURNS] = 0;
}

static void check(const Settings *settings, Conflicts *conflicts) {
    (void)settings, (void)conflicts;
}

static const RuleSet curves = {
    .name = "curves",
    .params =
        (const Param[]){{"men", TYPE_WHOLE, KIND_PRINTED, AT(Params, men), .max = 100000}, {0}},
    .params_size = sizeof(Params),
    .metrics =
        (const Metric[]){{"casualties_a", "", ""}, {"casualties_b", "", ""}, {"turns", "", ""}},
    .metric_count = COMMON_METRICS,
    .check = check,
    .prepare = prepare,
    .play = play};

// A true figure, and how far the dice would move it in a sweep of the default size.
typedef struct {
    double value, luck;
} Truth;

static Truth truth_of(const Params *game, int men, Measure measure, bool even) {
    TrueOdds odds = odds_at(game, men);
    double rate = even ? odds.share_of_wins : odds.win, errors = 2.5 / sqrt(DEFAULT_GAMES);
    if (measure.of_outcome)
        return (Truth){rate, errors * sqrt(rate * (1 - rate))};
    double large = odds.large, usual = ORDINARY * ORDINARY * odds.usual * (1 - odds.usual);
    double sd = sqrt(usual + large * large * odds.rare * (1 - odds.rare));
    if (measure.statistic == STAT_SD)
        return (Truth){sd, errors * sqrt(ORDINARY * ORDINARY * usual + pow(large, 4) * odds.rare) /
                               (2 * sd)};
    return (Truth){ORDINARY * odds.usual + large * odds.rare, errors * sd};
}

static double uniform(Rng *rng, double low, double high) {
    return low + (high - low) * rng_below(rng, 1 << 30) / (1 << 30);
}

static double by_ratio(Rng *rng, double low, double high) {
    return exp(uniform(rng, log(low), log(high)));
}

static Curve random_curve(Rng *rng, Shape shape, int length) {
    Curve curve = {.shape = shape, .length = length};
    curve.by_ratio = rng_below(rng, 2);
    curve.upside_down = rng_below(rng, 2);
    curve.centre = uniform(rng, 0.1, 0.95);
    curve.other_centre = uniform(rng, 0.1, 0.95);
    curve.width = by_ratio(rng, 0.01, 0.3);
    return curve;
}

typedef struct {
    Params game;
    int length;
    Target target;
    double tolerance;
    Condition where;
    int where_count;
} Problem;

static const Measure wins = {.of_outcome = true, .index = WIN_A}, losses = {.index = CASUALTIES_A};

// A value of the range, chosen as often by ratio as evenly.
static int random_value(Rng *rng, int length) {
    return (int)(rng_below(rng, 2) ? uniform(rng, 0, length) : by_ratio(rng, 1, length));
}

// Most often a figure that the curve reaches, and otherwise one a little beyond it.
static double figure_somewhere(Rng *rng, const Problem *problem, Measure measure) {
    double lowest = INFINITY, highest = 0;
    for (int i = 0; i < 500; i++) {
        double figure =
            truth_of(&problem->game, random_value(rng, problem->length), measure, false).value;
        lowest = fmin(lowest, figure);
        highest = fmax(highest, figure);
    }
    return fmax(lowest + (highest - lowest) * uniform(rng, -0.1, 1.1), lowest / 2);
}

static Problem random_problem(int number) {
    Rng rng = rng_for_game(7, (uint64_t)number);
    Problem problem = {.length = number % 4 ? (int)by_ratio(&rng, 10, 100000) : 100000};
    Params *game = &problem.game;
    game->wins = random_curve(&rng, (Shape)(number % SHAPES), problem.length);
    game->losses = random_curve(&rng, (Shape)rng_below(&rng, SHAPES), problem.length);
    game->floor = uniform(&rng, 0, 0.45);
    game->ceiling = uniform(&rng, 0.45, 1);
    game->draws = rng_below(&rng, 3) ? 0 : uniform(&rng, 0, 0.6);
    int metric = rng_below(&rng, 3); // ordinary, rare, or ordinary with a long tail
    game->usual = metric != 1;
    game->rare = metric == 0 ? 0 : by_ratio(&rng, 0.003, 0.05);
    game->large = (int)by_ratio(&rng, 20, 1000);

    int aim = number % 3;
    problem.target = (Target){.even = aim == 0, .measure = aim == 2 ? losses : wins, .value = 0.5};
    if (aim > 0)
        problem.target.value = figure_somewhere(&rng, &problem, problem.target.measure);
    problem.tolerance = default_tolerance(problem.target);
    for (int i = 0; aim == 2 && i < 50; i++) // no finer than the sweep itself could tell
        problem.tolerance =
            fmax(problem.tolerance,
                 truth_of(game, random_value(&rng, problem.length), losses, false).luck);

    Condition *where = &problem.where;
    int kind = rng_below(&rng, 4); // none, a narrow band, a least, a most
    problem.where_count = kind > 0;
    where->measure = aim == 2 ? wins : losses;
    where->measure.statistic = aim < 2 && rng_below(&rng, 3) == 0 ? STAT_SD : STAT_MEAN;
    double bound = figure_somewhere(&rng, &problem, where->measure);
    where->low = kind == 3 ? -INFINITY : bound;
    where->high = kind == 2 ? INFINITY : kind == 3 ? bound : aim == 2 ? bound + 0.04 : 1.1 * bound;
    return problem;
}

static double true_gap(const Problem *problem, int men) {
    Target target = problem->target;
    return truth_of(&problem->game, men, target.measure, target.even).value - target.value;
}

// With a `margin` of 1, by more than the sweep's luck; with -1, within that luck.
static bool fits(const Problem *problem, int men, int margin) {
    Truth figure = truth_of(&problem->game, men, problem->where.measure, false);
    return problem->where_count == 0 ||
           (figure.value - margin * figure.luck >= problem->where.low &&
            figure.value + margin * figure.luck <= problem->where.high);
}

static double sweep_for_least_distance(const Problem *problem) {
    double best = INFINITY;
    for (int men = 0; men <= problem->length; men++)
        if (fabs(true_gap(problem, men)) < best && fits(problem, men, 1))
            best = fabs(true_gap(problem, men));
    return best;
}

static const char *error_in(const Problem *problem, const Answer *answer) {
    double best = sweep_for_least_distance(problem);
    if (!answer_result(answer))
        return isinf(best) ? NULL : "it found no value that meets the condition";
    if (!fits(problem, (int)answer->best, -1))
        return "its value fails the condition";
    if (fabs(true_gap(problem, (int)answer->best)) > best + problem->tolerance)
        return "the sweep's value is nearer";
    return !answer_found(answer) && best < problem->tolerance / 2 ? "it gave up on the target"
                                                                  : NULL;
}

// Whatever it missed, what it says of the values that it tried must be true.
static const char *false_claim_in(const Problem *problem, const Answer *answer) {
    const Race *race = &answer->race;
    if (!answer->sampled && race->count <= (size_t)problem->length)
        return "it speaks of every value, but tried a sample";
    bool missed = answer->status == TUNE_OUT_OF_RANGE;
    FOR_EACH (candidate, race->candidates, race->count) {
        int men = (int)candidate->point;
        double gap = true_gap(problem, men);
        if (!missed || !fits(problem, men, 1))
            continue;
        if (answer->miss == NONE_FIT)
            return "a value that it tried meets the condition";
        if ((answer->miss == ALL_BELOW && gap > 0) || (answer->miss == ALL_ABOVE && gap < 0))
            return "a value that it tried is past the target";
    }
    if (answer->far && fabs(true_gap(problem, (int)answer->best)) < 8 * problem->tolerance)
        return "it calls a near value far";
    return NULL;
}

TEST(the_answer_is_that_of_a_full_sweep_for_a_small_part_of_its_games) {
    int wrong = 0, found = 0, problems = PROBLEMS;
    double shares = 0, largest_share = 0;
    for (int number = 0; number < problems; number++) {
        Problem problem = random_problem(number);
        Scenario scenario = known_scenario(&curves, "", shortf("men=0..%d", problem.length).text);
        *(Params *)scenario.settings.values = problem.game;
        scenario.seed = (uint64_t)number;
        Tuning tuning;
        Runner *runner = runner_new(1, (RunnerHooks){0});
        tune(runner,
             &(TuneQuestion){&scenario, &(Grid){0}, problem.target, problem.tolerance, 0.95,
                             &problem.where, problem.where_count, NULL},
             &tuning);
        const char *error = error_in(&problem, tuning.answers),
                   *claim = false_claim_in(&problem, tuning.answers);
        if (error)
            print_message("problem %d: %s\n", number, error);
        require(!claim, "problem %d: %s", number, claim);
        wrong += error != NULL;
        found += answer_found(tuning.answers);
        double share = (double)tuning.games / ((problem.length + 1.0) * DEFAULT_GAMES);
        shares += share;
        largest_share = fmax(largest_share, problem.length >= 1000 ? share : 0);
        runner_free(runner);
        tuning_free(&tuning);
        scenario_free(&scenario);
    }
    print_message(
        "%d of %d wrong, %d found; on average %.1f%% of a sweep's games, and at most %.1f%% "
        "over 1,000 values or more\n",
        wrong, problems, found, 100 * shares / problems, 100 * largest_share);
    assert_true(wrong <= problems / 20);
    assert_in_range(found, problems / 3, problems - problems / 10);
    assert_true(shares / problems < 0.1 && largest_share < 0.2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_answer_is_that_of_a_full_sweep_for_a_small_part_of_its_games),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
