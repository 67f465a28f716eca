// The odds of one game, for its replay.
#pragma once

#include "analysis/turning_point.h"
#include "report/json/writer.h"
#include "report/tables/csv.h"
#include "report/text/words.h"

void say_odds_after(Page page, const Settings *settings, const GameOdds *odds, int stage);
void say_turning_point(Page page, const Settings *settings, const GameOdds *odds);

// The members "odds" and "turning_point".
void json_game_odds(Json *json, const RuleSet *rules, const GameOdds *odds);
void write_game_odds_csv(Csv *csv, const RuleSet *rules, const GameOdds *odds);
