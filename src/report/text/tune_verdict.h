// What an answer of `tune` comes to, in sentences that the text and the JSON share.
#pragma once

#include "analysis/tune.h"

Text tune_headline(const Tuning *tuning, const Answer *answer); // empty if there is nothing to say
bool tune_has_warning(const Tuning *tuning, const Answer *answer); // in its headline

// The remarks on how far the search went, for an answer that was measured.
Text tune_reach(const Tuning *tuning, const Answer *answer);

// A line for each remark. Unless `all_ties`, only the first few ties are named.
Text tune_remarks(const Tuning *tuning, const Answer *answer, bool all_ties);

Text tune_aim(const Tuning *tuning);               // "an even game with turns.p95<=30"
ShortText tune_figure_label(const Tuning *tuning); // "Jocks win", or a metric's label

// The conditions among these failures, as they were typed.
Text conditions_text(const Tuning *tuning, Mask failures, const char *separator);
