// The sentences that every text report shares.
#pragma once

#include "analysis/result.h"
#include "report/text/page.h"

// How the settings differ from `base`, as "jocks=3, zones (a list of its own)". Values that `vary`
// (which may be NULL) sweeps are left out. Returns how many differences there are.
int text_add_differences(Text *text, const Settings *settings, const Settings *base,
                         const Grid *vary);

// The values of a result's point that differ from `base`, every one of them.
void text_add_reading(Text *text, const Result *result, const Settings *base,
                      const char *separator);

// "zulu_riflemen=5, officers=2": the value of each linked parameter.
void text_add_linked_values(Text *text, const Settings *settings);

// The title, and how the settings differ from the rule set's defaults. Then any links and counts.
void say_heading(Page page, const Scenario *scenario, const Settings *settings, const Grid *vary);

// "The Jocks hold the hill in 84.0% of games (95% interval: 83.8% to 84.2%)."
void say_verdict(Page page, const Result *result);

// "Close run: 2.7% of games (95% interval: 2.6% to 2.8%).", a line for each count.
void say_counts(Page page, const Result *result);

// Whether side A's wins leave this other outcome to be told: they do once some game has no winner.
bool needs_showing(const Counts *outcomes, Outcome outcome);

enum { LABEL_WIDTH = 26 };

// Every game has the casualties and the turns, but a user's need not count them.
bool is_unused(const Result *result, int metric);
ShortText brief_label(const Settings *settings, int metric);
void say_metrics_left_out(Page page, const RuleSet *rules, int count); // of a user's game

// Says so if any game hit a cap.
void say_unfinished(Page page, uint64_t unfinished, uint64_t games);

// `games` ("100,000 games"), the seed, and what an interval does not measure.
void say_method(Page page, const char *games, uint64_t seed);
void say_tension_method(Page page, const char *games, uint64_t seed);

// Where a forecast came from, and its calibration_error() unless that is NAN.
void say_learning(Page page, const RuleSet *rules, uint64_t games, double error);
void say_if_little_learnt(Page page, uint64_t games);
void say_caveats(Page page, const RuleSet *rules);

// "100,000 games", and how they ended if they did not simply run out.
ShortText games_text(const Result *result);
