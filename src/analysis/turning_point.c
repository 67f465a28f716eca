#include "analysis/turning_point.h"

#include "batch/worker.h"

Counts games_like(const GameOdds *odds, int stage) {
    const Forecast *forecast = odds->forecast;
    if (stage == 0)
        return forecast->outcomes;
    if (stage < odds->course.stages)
        return forecast->kinds[forecast_kind(forecast, stage, gauges_after(&odds->course, stage))];
    Counts itself = {0};
    itself.games[odds->outcome] = 1;
    return itself;
}

double chance_after(const GameOdds *odds, int stage, Outcome outcome) {
    Counts games = games_like(odds, stage);
    return (double)games.games[outcome] / (double)counts_total(&games);
}

GameOdds game_odds(const Forecast *forecast, const Settings *settings, uint64_t seed,
                   uint64_t game) {
    GameOdds odds = {forecast, {.gauge_count = settings->rules->gauge_count}, UNFINISHED, 0};
    odds.outcome = follow_one_game(settings, seed, game, NULL, &odds.course).outcome;
    double most = 0;
    for (int stage = 1; stage <= odds.course.stages; stage++) {
        double rise =
            chance_after(&odds, stage, odds.outcome) - chance_after(&odds, stage - 1, odds.outcome);
        if (rise > most) {
            most = rise;
            odds.turning_point = stage;
        }
    }
    return odds;
}

void game_odds_free(GameOdds *odds) {
    course_free(&odds->course);
}
