// Figures for people: no more digits than the interval supports, and never a bare 0% or 100%.
#pragma once

#include "base/text.h"
#include "stats/interval.h"

// "84.0%", or "<0.004%" for a thing never seen and ">99.996%" for one always seen.
ShortText rate_text(Estimate rate);

// "83.8% to 84.2%"
ShortText rate_interval_text(Estimate rate);

// A rough share, for a histogram: "27%", "<1%".
ShortText share_text(uint64_t count, uint64_t out_of);

ShortText rough_rate_text(Estimate rate); // the same, but never "all" or "none"

// A share that the user gave: "95%", "0.1%".
ShortText percent_text(double share);

// A chance that was worked out: "16.67%", "1 in 46,656", and "100%" only if it is `certain`.
ShortText exact_chance_text(double chance, bool certain);

ShortText mean_text(Estimate mean);
ShortText mean_interval_text(Estimate mean);

// A difference with its sign, and its interval. `scale` is 100 for points of a percentage.
ShortText difference_text(Estimate difference, double scale);
ShortText difference_interval_text(Estimate difference, double scale);

// Two figures and the second less the first, rounded alike, so that the difference shown is that of
// the figures shown. For rates it is in points.
typedef struct {
    ShortText first, second;
    ShortText difference, interval; // with signs: "-7.8", "-8.1 to -7.5"
    ShortText size, size_interval;  // without: "7.8", "7.5 to 8.1"
} SideBySide;

SideBySide side_by_side(Estimate first, Estimate second, Estimate difference, bool rates);

// "3 to 7", or "3" if both are the same.
ShortText span_text(int low, int high);

// The next of 1, 2, 5, 10, 20 and so on.
int64_t next_round_step(int64_t step);
