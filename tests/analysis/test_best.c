// The search for the best tactics, on games whose true odds are formulas.
#include "analysis/best/best.h"
#include "analysis/best/matrix_game.h"
#include "support/testing.h"

enum { MOST_CHOICES = 9, HIDING_PLACES = 30, HILLS = 6, MATRICES = 100, LANDSCAPES = 40 };

static double share(Rng *rng) {
    return (double)(rng_next(rng) >> 11) * 0x1p-53;
}

// Side A's score is a cell of a matrix, less the cost of each of its `aims` being off its peak.
typedef struct {
    int row, column, aims[HILLS];
    bool hiding; // then the matrix is not used, and side A does badly if the column is its row
    double cells[MOST_CHOICES][MOST_CHOICES], draws;
    double peaks[HILLS], depths[HILLS], widths[HILLS];
} Params;

static double true_score(const Params *game) {
    if (game->hiding)
        return game->row == game->column ? 0.1 : 0.7;
    double score = game->cells[game->row][game->column];
    for (int i = 0; i < HILLS; i++)
        if (game->depths[i] > 0)
            score -= game->depths[i] *
                     (1 - exp(-pow((game->aims[i] - game->peaks[i]) / game->widths[i], 2)));
    return score;
}

typedef struct {
    Chance win, win_or_draw;
    uint64_t shift;
} Chances;

// Draws take as much from one side as from the other, and so leave the score as it is.
static void *prepare(const Settings *settings, PrepareContext context) {
    const Params *game = settings->values;
    double score = true_score(game), half = game->draws * fmin(score, 1 - score);
    Chances *chances = arena_allocate(context.memory, 1, sizeof *chances);
    *chances = (Chances){chance_from_real(score - half), chance_from_real(score + half),
                         (uint64_t)(score * 1e15)};
    return chances;
}

// Tactics of different odds have dice of their own, which is the harder case.
static void play(void *prepared, Rng *shared, const Narrator *narrator, GameResult *result) {
    (void)narrator;
    const Chances *chances = prepared;
    Chance luck = ((rng_next(shared) ^ chances->shift) * SPLITMIX_GAMMA) >> 2;
    result->outcome = luck < chances->win ? WIN_A : luck < chances->win_or_draw ? DRAW : WIN_B;
    result->metrics[CASUALTIES_A] = result->metrics[CASUALTIES_B] = result->metrics[TURNS] = 0;
}

static void check(const Settings *settings, Conflicts *conflicts) {
    (void)settings, (void)conflicts;
}

#define AIM(i)                                                                                     \
    {                                                                                              \
        "aim" #i, TYPE_WHOLE, KIND_TACTIC, AT(Params, aims[i]),                                    \
            .max = 1000, .initial = 20, .low = 0, .high = 100, .side = SIDE_A                      \
    }

static const RuleSet formulas = {
    .name = "formulas",
    .params = (const Param[]){{"row", TYPE_WHOLE, KIND_TACTIC, AT(Params, row),
                               .max = HIDING_PLACES - 1, .side = SIDE_A},
                              {"column", TYPE_WHOLE, KIND_TACTIC, AT(Params, column),
                               .max = HIDING_PLACES - 1, .side = SIDE_B},
                              AIM(0),
                              AIM(1),
                              AIM(2),
                              AIM(3),
                              AIM(4),
                              AIM(5),
                              {0}},
    .params_size = sizeof(Params),
    .metrics =
        (const Metric[]){{"casualties_a", "", ""}, {"casualties_b", "", ""}, {"turns", "", ""}},
    .metric_count = COMMON_METRICS,
    .check = check,
    .prepare = prepare,
    .play = play};

typedef struct {
    Scenario scenario;
    Arena memory;
    BestQuestion question;
    Best *best;
} Problem;

static void problem_free(Problem *problem) {
    best_free(problem->best);
    tactics_free(&problem->question.tactics[0]);
    tactics_free(&problem->question.tactics[1]);
    scenario_free(&problem->scenario);
    arena_free(&problem->memory);
}

static void solve(Problem *problem, const char *const *vary) {
    SCOPED(grid_free) Grid grid = {0};
    for (; *vary; vary++)
        assert_true(grid_read(&problem->memory, &grid, &problem->scenario.settings, *vary, NOWHERE,
                              &(Faults){0}));
    problem->question = (BestQuestion){&problem->scenario,
                                       {tactics_of(&problem->scenario.settings, 0, &grid),
                                        tactics_of(&problem->scenario.settings, 1, &grid)},
                                       DEFAULT_BEST_TOLERANCE,
                                       DEFAULT_CONFIDENCE};
    Runner *runner = runner_new(1, (RunnerHooks){0});
    problem->best = find_best(runner, &problem->memory, &problem->question);
    runner_free(runner);
}

// The worst that can come of a side's shares, whatever the other does: for side A, the least score.
static double guarantee(const MatrixGame *game, int side, const double *shares) {
    double worst = side ? 0 : 1;
    for (int other = 0; other < game->counts[!side]; other++) {
        double score = 0;
        for (int own = 0; own < game->counts[side]; own++)
            score += shares[own] * game->scores[side ? other : own][side ? own : other];
        worst = side ? fmax(worst, score) : fmin(worst, score);
    }
    return worst;
}

static MatrixGame random_matrix(Rng *rng, int most, double spread, bool with_ties) {
    MatrixGame game = {.counts[0] = 1 + rng_below(rng, most)};
    game.counts[1] = 1 + rng_below(rng, most);
    for (int row = 0; row < game.counts[0]; row++)
        for (int column = 0; column < game.counts[1]; column++)
            game.scores[row][column] =
                0.5 + spread * ((with_ties ? rng_below(rng, 3) / 2.0 : share(rng)) - 0.5);
    return game;
}

// If each side's shares make sure of the same score, that is the value, and both are the best.
TEST(a_matrix_game_is_solved_exactly) {
    for (uint64_t number = 0; number < 2000; number++) {
        Rng rng = rng_for_game(1, number);
        MatrixGame game = random_matrix(&rng, MOST_PLANS, 1, number % 2);
        double shares[2][MOST_PLANS], value = solve_matrix_game(&game, (uint64_t[]){0, 0}, shares);
        for (int side = 0; side < 2; side++) {
            double total = 0;
            FOR_EACH (one, shares[side], game.counts[side])
                total += *one;
            assert_near(total, 1, 1e-9);
            assert_near(guarantee(&game, side, shares[side]), value, 1e-9);
        }
    }
}

static int fewer_if_sanitized(int count) {
    return getenv("SANITIZED") ? 2 : count;
}

TEST(both_sides_come_within_a_point_of_the_equilibrium) {
    int count = fewer_if_sanitized(MATRICES), near = 0, safe = 0, mixed = 0;
    for (int number = 0; number < count; number++) {
        Rng rng = rng_for_game(2, (uint64_t)number);
        MatrixGame game = random_matrix(&rng, MOST_CHOICES, number % 3 ? 0.8 : 0.15, false);
        SCOPED(problem_free) Problem problem = {.scenario = scenario_new(&formulas)};
        Params *params = problem.scenario.settings.values;
        for (int cell = 0; cell < MOST_CHOICES * MOST_CHOICES; cell++)
            params->cells[cell / MOST_CHOICES][cell % MOST_CHOICES] =
                game.scores[cell / MOST_CHOICES][cell % MOST_CHOICES];
        params->draws = number % 4 ? 0 : 0.5;
        problem.scenario.seed = (uint64_t)number;
        solve(&problem, STRINGS(shortf("row=0..%d", game.counts[0] - 1).text,
                                shortf("column=0..%d", game.counts[1] - 1).text));

        double shares[2][MOST_PLANS], value = solve_matrix_game(&game, (uint64_t[]){0, 0}, shares),
                                      worst_loss = 0;
        for (int side = 0; side < 2; side++) {
            const Strategy *strategy = &problem.best->found.strategies[side];
            double found[MOST_PLANS] = {0};
            for (int i = 0; i < strategy->count; i++)
                found[strategy->plans[i].choices[0]] += strategy->shares[i];
            worst_loss = fmax(worst_loss, fabs(guarantee(&game, side, found) - value));
        }
        near += fabs(score_of(&problem.best->mixed.summary.outcomes, 0).value - value) <= 0.01;
        safe += worst_loss <= 0.01;
        mixed += is_mixed(problem.best->found.strategies);
        assert_true(problem.best->exhaustive && problem.best->found.settled);
    }
    print_message("Of %d, %d mixed; %d with odds within a point, and %d that give away no more\n",
                  count, mixed, near, safe);
    assert_true(near >= 0.95 * count && safe >= 0.95 * count);
    assert_true(count < MATRICES || (mixed > count / 4 && mixed < count));
}

// The true mixture has more plans than a strategy can hold.
TEST(a_search_that_gives_up_says_what_a_reply_would_gain) {
    SCOPED(problem_free) Problem problem = {.scenario = scenario_new(&formulas)};
    ((Params *)problem.scenario.settings.values)->hiding = true;
    if (getenv("SANITIZED"))
        problem.scenario.effort = effort_of(300, 0);
    solve(&problem, STRINGS("row=0..29", "column=0..29"));
    const Best *best = problem.best;
    double score = score_of(&best->mixed.summary.outcomes, 0).value;
    assert_false(best->found.settled);
    assert_near(score - best->gains[1].value, 0.7 - 0.6 * best->found.strategies[0].shares[0],
                getenv("SANITIZED") ? 0.15 : 0.02);
}

// Half of the aims do nothing.
static void climb_landscape(Problem *problem, int number) {
    Rng rng = rng_for_game(3, (uint64_t)number);
    problem->scenario = scenario_new(&formulas);
    problem->scenario.seed = (uint64_t)number;
    Params *params = problem->scenario.settings.values;
    params->cells[0][0] = 0.7;
    for (int i = 0; i < HILLS; i += 2) {
        params->peaks[i] = rng_below(&rng, 110);
        params->depths[i] = 0.01 + 0.09 * share(&rng);
        params->widths[i] = 10 + rng_below(&rng, 40);
    }
    solve(problem, STRINGS("aim0=0..1000", "aim1=0..1000", "aim2=0..1000", "aim3=0..1000",
                           "aim4=0..1000", "aim5=0..1000"));
}

TEST(a_climb_comes_within_a_point_and_its_odds_do_not_flatter_it) {
    int count = fewer_if_sanitized(LANDSCAPES), near = 0, covered = 0;
    double flattery = 0;
    for (int number = 0; number < count; number++) {
        SCOPED(problem_free) Problem problem = {0};
        climb_landscape(&problem, number);
        const Best *best = problem.best;
        double truth = true_score(best->after.settings.values);
        Estimate reported = best->mixed.summary.rates[WIN_A];
        near += truth >= 0.7 - 0.01;
        covered += reported.low <= truth && truth <= reported.high;
        flattery += (reported.value - truth) / (half_width(reported) / 1.96) / sqrt(count);
        assert_false(best->exhaustive);
        FOR_EACH (advice, best->advice, best->advice_count)
            assert_true(advice->index % 2 == 0);
    }
    print_message(
        "Of %d, %d within a point; %d intervals hold the truth; flattery %.1f standard errors\n",
        count, near, covered, flattery);
    assert_true(near >= 0.95 * count);
    assert_true(covered >= 0.85 * count && fabs(flattery) < 3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_matrix_game_is_solved_exactly),
        cmocka_unit_test(both_sides_come_within_a_point_of_the_equilibrium),
        cmocka_unit_test(a_search_that_gives_up_says_what_a_reply_would_gain),
        cmocka_unit_test(a_climb_comes_within_a_point_and_its_odds_do_not_flatter_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
