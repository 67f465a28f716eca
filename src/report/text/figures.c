#include "report/text/figures.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_DECIMALS = 12 };

// The last digit shown is the first that the margin leaves in doubt.
static int decimals_for(double margin) {
    if (!(margin > 0))
        return 0;
    return clamp((int)ceil(-log10(margin)), 0, MOST_DECIMALS);
}

// More decimals are added only to keep a share from rounding to 0% or 100%.
static ShortText percent_with(double share, int decimals) {
    if (isnan(share))
        return shortf("none");
    if (share <= 0 || share >= 1)
        return shortf("%s", share <= 0 ? "0%" : "100%");
    for (;; decimals++) {
        ShortText text = shortf("%.*f%%", decimals, 100 * share);
        double shown = strtod(text.text, NULL);
        if ((shown > 0 && shown < 100) || decimals == MOST_DECIMALS)
            return text;
    }
}

// A bound on a thing never or always seen, rounded away from it so that it stays true.
static ShortText outer_bound(Estimate rate) {
    double reach = rate.high - rate.low;
    int decimals = decimals_for(100 * reach);
    double steps = pow(10, decimals + 2), rounded = fmin(ceil(reach * steps), steps - 1) / steps;
    return percent_with(rate.value <= 0 ? rounded : 1 - rounded, decimals);
}

static bool is_extreme(Estimate rate) {
    return (rate.value <= 0 || rate.value >= 1) && rate.high > rate.low;
}

ShortText rate_text(Estimate rate) {
    if (is_extreme(rate))
        return shortf("%s%s", rate.value <= 0 ? "<" : ">", outer_bound(rate).text);
    return percent_with(rate.value, decimals_for(100 * half_width(rate)));
}

ShortText rate_interval_text(Estimate rate) {
    if (isnan(rate.low))
        return shortf("unknown");
    if (is_extreme(rate))
        return shortf(rate.value <= 0 ? "0%% to %s" : "%s to 100%%", outer_bound(rate).text);
    int decimals = decimals_for(100 * half_width(rate));
    return shortf("%s to %s", percent_with(rate.low, decimals).text,
                  percent_with(rate.high, decimals).text);
}

ShortText share_text(uint64_t count, uint64_t out_of) {
    if (count == 0 || count == out_of)
        return shortf("%s", count ? "all" : "none");
    return rough_rate_text((Estimate){.value = (double)count / (double)out_of});
}

ShortText rough_rate_text(Estimate rate) {
    double percent = 100 * rate.value;
    if (is_extreme(rate) && rate.high - rate.low > 0.01)
        return rate_text(rate);
    if (percent < 1 || percent > 99)
        return shortf("%s", percent < 1 ? "<1%" : ">99%");
    return shortf("%.0f%%", percent);
}

ShortText percent_text(double share) {
    return shortf("%.10g%%", 100 * share);
}

// With no interval to go by, there are enough decimals to show that a figure is not whole.
static int decimals_of(Estimate estimate, double scale) {
    double value = scale * estimate.value;
    return decimals_for(isnan(estimate.low) ? fabs(value - round(value))
                                            : scale * half_width(estimate));
}

static ShortText number_with(double number, int decimals, bool signed_) {
    if (isnan(number))
        return shortf("none");
    ShortText text = shortf("%+.*f", decimals, number);
    bool zero = strtod(text.text, NULL) == 0;
    return shortf("%s", text.text + (zero || (!signed_ && number > 0)));
}

static double as_shown(double number, int decimals) {
    return strtod(number_with(number, decimals, true).text, NULL);
}

static ShortText interval_with(double low, double high, int decimals, bool signed_) {
    if (isnan(low))
        return shortf("unknown");
    return shortf("%s to %s", number_with(low, decimals, signed_).text,
                  number_with(high, decimals, signed_).text);
}

ShortText exact_chance_text(double chance, bool certain) {
    if (certain || !(chance >= 1e-300))
        return shortf("%s", certain ? "100%" : "0%");
    if (chance < 1e-9)
        return shortf("1 in %.1e", 1 / chance);
    if (chance < 1e-4)
        return shortf("1 in %s", with_commas((uint64_t)llround(1 / chance)).text);
    // Nudged, so that a chance such as 1/32 rounds up whatever its last bit.
    return chance >= 0.99995 ? shortf(">99.99%%") : shortf("%.2f%%", 100 * chance + 1e-10);
}

ShortText mean_text(Estimate mean) {
    return number_with(mean.value, decimals_of(mean, 1), false);
}

ShortText mean_interval_text(Estimate mean) {
    return interval_with(mean.low, mean.high, decimals_of(mean, 1), false);
}

ShortText difference_text(Estimate difference, double scale) {
    return number_with(scale * difference.value, decimals_of(difference, scale), true);
}

ShortText difference_interval_text(Estimate difference, double scale) {
    return interval_with(scale * difference.low, scale * difference.high,
                         decimals_of(difference, scale), true);
}

// Whether a thing that was seen would be shown as never or always.
static bool is_rounded_away(double number, int decimals, bool percent) {
    double shown = as_shown(number, decimals);
    return (number > 0 && shown == 0) || (percent && number < 100 && shown == 100);
}

// The decimals that the difference supports, or more if those would hide something.
static int decimals_of_pair(double first, double second, Estimate difference, bool rates) {
    int decimals = decimals_of(difference, rates ? 100 : 1);
    if (isnan(difference.low))
        decimals = greatest(decimals_of(without_interval(first), 1),
                            decimals_of(without_interval(second), 1));
    bool clear = difference.low > 0 || difference.high < 0;
    while (decimals < MOST_DECIMALS &&
           (is_rounded_away(first, decimals, rates) || is_rounded_away(second, decimals, rates) ||
            (clear && as_shown(first, decimals) == as_shown(second, decimals))))
        decimals++;
    return decimals;
}

static ShortText figure_with(Estimate figure, int decimals, bool rate) {
    if (!rate)
        return number_with(figure.value, decimals, false);
    return is_extreme(figure) ? rate_text(figure) : percent_with(figure.value, decimals);
}

SideBySide side_by_side(Estimate first, Estimate second, Estimate difference, bool rates) {
    double scale = rates ? 100 : 1, before = scale * first.value, after = scale * second.value;
    int decimals = decimals_of_pair(before, after, difference, rates);
    double shown = as_shown(after, decimals) - as_shown(before, decimals);
    double low = scale * difference.low, high = scale * difference.high;
    low = shown < low ? shown : low; // rounding must not put it outside its own interval
    high = shown > high ? shown : high;
    return (SideBySide){.first = figure_with(first, decimals, rates),
                        .second = figure_with(second, decimals, rates),
                        .difference = number_with(shown, decimals, true),
                        .interval = interval_with(low, high, decimals, true),
                        .size = number_with(fabs(shown), decimals, false),
                        .size_interval = shown < 0 ? interval_with(-high, -low, decimals, false)
                                                   : interval_with(low, high, decimals, false)};
}

ShortText span_text(int low, int high) {
    return low == high ? shortf("%d", low) : shortf("%d to %d", low, high);
}

int64_t next_round_step(int64_t step) {
    int64_t digit = step;
    while (digit >= 10)
        digit /= 10;
    return digit == 2 ? step / 2 * 5 : 2 * step;
}
