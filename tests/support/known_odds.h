// A game for tests alone, whose true odds are a formula.
//
// Its position is men / span + allies / 100 + share. The shape turns that into a height, which
// carries side A's chance from `floor` to `ceiling`. Each ruling that is on moves it by `weight`,
// the even ones up and the odd ones down, and r1 with r3 adds `pact`. A share of `draws` comes
// first. casualties_a is any number from 0 to twice the men, casualties_b is 3 if side A wins, and
// turns is any number from 1 to men + 1.
#pragma once

#include "batch/runner.h"
#include "scenario/scenario.h"

enum { FEW_RULINGS = 6, MANY_RULINGS = 14 };

extern const RuleSet known_odds_rules;       // with rulings r0 to r5
extern const RuleSet known_odds_vague_rules; // and on to r13

double true_rate(const Settings *settings); // of win_a

// Both take assignments between spaces: "shape=hump men=3", and "men=0..20 allies=1,2".
Scenario known_scenario(const RuleSet *rules, const char *set, const char *vary);
Grid known_grid(const Settings *settings, const char *vary);
