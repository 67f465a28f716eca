#include "cli/expect.h"

#include "scenario/condition.h"

#include <math.h>

bool expectations_read(Call *call) {
    const Arguments *given = &call->options.given[OPTION_EXPECT];
    for (size_t i = 0; i < given->count; i++) {
        Condition condition;
        for (size_t scenario = 0; scenario < call->scenarios.count; scenario++)
            if (!condition_read(call->scenarios.items[scenario].settings.rules,
                                given->items[i].text, &condition, given->items[i].place,
                                &call->faults))
                break;
    }
    return call->faults.count == 0;
}

static const char *why_unknown(const Summary *summary, Measure measure) {
    bool is_bound = measure.statistic == STAT_LOW || measure.statistic == STAT_HIGH;
    if (is_bound && !measure.of_outcome && !summary->metrics[measure.index].varies_enough)
        return "unknown: too few games differ to give an interval. Test the mean, .min or .max";
    return "unknown, for want of games";
}

static void note_failure(Call *call, const Result *result, Measure measure, Place place) {
    double figure = measure_of(&result->summary, measure);
    Text message = text_format("not met by %s", result->scenario->name);
    if (result->scenario->vary.count > 0) {
        text_add(&message, " at ");
        text_add_point(&message, &result->scenario->vary, result->point);
    }
    ShortText found = is_rate(measure) ? shortf("%.6g%%", 100 * figure) : shortf("%.6g", figure);
    text_addf(&message, ", where %s is %s.", measure_name(result->settings.rules, measure).text,
              isnan(figure) ? why_unknown(&result->summary, measure) : found.text);
    fault_from(&call->faults, place, &message);
}

bool expectations_met(Call *call, const Result *result) {
    const Arguments *given = &call->options.given[OPTION_EXPECT];
    bool met = true;
    for (size_t i = 0; i < given->count; i++) {
        Place place = given->items[i].place;
        Condition condition;
        condition_read(result->settings.rules, given->items[i].text, &condition, place,
                       &call->faults);
        if (!condition_admits(&condition, measure_of(&result->summary, condition.measure))) {
            note_failure(call, result, condition.measure, place);
            met = false;
        }
    }
    return met;
}
