// One game's odds after every stage, and the stage that did most to decide it.
#pragma once

#include "rules/settings.h"
#include "stats/course/forecast.h"

typedef struct {
    const Forecast *forecast;
    Course course;
    Outcome outcome;
    int turning_point; // the stage in which the chance of that outcome rose most, or 0 if none did
} GameOdds;

// If the game meets a mistake, its stages end there.
GameOdds game_odds(const Forecast *forecast, const Settings *settings, uint64_t seed,
                   uint64_t game);
void game_odds_free(GameOdds *odds);

// The learnt games that the chances after a stage rest on. Stage 0 is the start; after the last
// there is only the game itself.
Counts games_like(const GameOdds *odds, int stage);
double chance_after(const GameOdds *odds, int stage, Outcome outcome); // NAN without any games
