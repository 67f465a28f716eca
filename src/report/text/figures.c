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

static ShortText number_with(double number, Estimate estimate, double scale, bool signed_) {
    if (isnan(number))
        return shortf("none");
    ShortText text = shortf("%+.*f", decimals_for(scale * half_width(estimate)), scale * number);
    bool zero = strtod(text.text, NULL) == 0;
    return shortf("%s", text.text + (zero || (!signed_ && number > 0)));
}

static ShortText interval_with(Estimate estimate, double scale, bool signed_) {
    if (isnan(estimate.low))
        return shortf("unknown");
    return shortf("%s to %s", number_with(estimate.low, estimate, scale, signed_).text,
                  number_with(estimate.high, estimate, scale, signed_).text);
}

ShortText mean_text(Estimate mean) {
    return number_with(mean.value, mean, 1, false);
}

ShortText mean_interval_text(Estimate mean) {
    return interval_with(mean, 1, false);
}

ShortText difference_text(Estimate difference, double scale) {
    return number_with(difference.value, difference, scale, true);
}

ShortText difference_interval_text(Estimate difference, double scale) {
    return interval_with(difference, scale, true);
}

ShortText span_text(int low, int high) {
    return low == high ? shortf("%d", low) : shortf("%d to %d", low, high);
}
