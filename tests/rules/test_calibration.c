// Of the positions that a forecast rates at 30%, 30% are won: checked on games that it never saw.
#include "analysis/learning.h"
#include "support/each_rule_set.h"

enum { LEARNT = 8000, CHECKED = 6000, BANDS = 5 };

typedef struct {
    double positions, rated, won;
    double games; // that had such a position
} Band;

static void rate_game(const Forecast *forecast, const Course *course, Outcome outcome,
                      Outcome rated, Band *bands) {
    bool met[BANDS] = {0};
    for (int stage = 1; stage < course->stages; stage++) {
        const Counts *kind =
            &forecast->kinds[forecast_kind(forecast, stage, gauges_after(course, stage))];
        double chance = (double)kind->games[rated] / (double)counts_total(kind);
        int band = least((int)(chance * BANDS), BANDS - 1);
        bands[band].positions++;
        bands[band].rated += chance;
        bands[band].won += outcome == rated;
        bands[band].games += !met[band];
        met[band] = true;
    }
}

RULES_TEST(positions_are_won_as_often_as_they_are_rated) {
    SCOPED(settings_free) Settings settings = settings_new(rules);
    Runner *runner = runner_new(1, (RunnerHooks){0});
    SCOPED(forecast_free) Forecast forecast = learn_forecast(runner, &settings, 1, LEARNT, 0, 1);
    runner_free(runner);
    SCOPED(course_free) Course course = {.gauge_count = rules->gauge_count};
    Board board;
    board_set_up(&board, &settings);
    Band bands[2][BANDS] = {0};
    for (int game = 1; game <= CHECKED; game++) {
        Outcome outcome = board_follow(&board, game, NULL, &course).outcome;
        for (Outcome side = WIN_A; side <= WIN_B; side++)
            rate_game(&forecast, &course, outcome, side, bands[side]);
    }
    board_put_away(&board);
    for (int side = 0; side < 2; side++) {
        int well_met = 0; // a forecast that rated everything alike would be calibrated too
        FOR_EACH (band, bands[side], BANDS) {
            if (band->games < 100)
                continue;
            well_met++;
            double rated = band->rated / band->positions, won = band->won / band->positions;
            double error = sqrt(rated * (1 - rated) * 2 / band->games); // of both sets of games
            require(fabs(won - rated) < 3.5 * error, "rated %.3f, but won %.3f", rated, won);
        }
        assert_true(well_met >= 3);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(positions_are_won_as_often_as_they_are_rated),
    };
    return run_on_each_rule_set(tests, COUNT_OF(tests));
}
