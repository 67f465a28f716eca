// A figure of a result, such as win_a or turns.p95, and a condition upon one.
#pragma once

#include "base/faults.h"
#include "stats/summary.h"

typedef enum {
    STAT_MEAN, // for an outcome, its rate
    STAT_LOW,
    STAT_HIGH,
    STAT_SD,
    STAT_MIN,
    STAT_P5,
    STAT_MEDIAN,
    STAT_P95,
    STAT_MAX,
} Statistic;

// What may follow a metric's name and a dot; an outcome's; and a metric's, for some games only.
extern const char *const statistic_names[], *const rate_statistic_names[], *const given_names[];

typedef struct {
    bool of_outcome;
    bool of_count; // which is a metric too
    int index;     // the outcome or the metric
    Statistic statistic;
    bool conditional; // a metric's mean over only the games that ended as `given`
    Outcome given;
} Measure;

typedef struct {
    const char *text; // as typed
    Measure measure;
    double low, high;
    bool strict; // the finite bound itself does not count
} Condition;

// Whether the figure is a share of games.
static inline bool is_rate(Measure measure) {
    return measure.of_outcome || (measure.of_count && measure.statistic <= STAT_HIGH);
}

Measure measure_of_metric(const RuleSet *rules, int metric);

bool measure_read(const RuleSet *rules, const char *text, Measure *measure, Place place,
                  Faults *faults);
ShortText measure_name(const RuleSet *rules, Measure measure);
double measure_of(const Summary *summary, Measure measure);

// The rate or mean of the measure's outcome or metric, with its interval.
Estimate estimate_of(const Summary *summary, Measure measure);

// A number that the measure could equal: a share for a rate.
bool measure_read_number(Measure measure, const char *text, double *number, Place place,
                         Faults *faults);

// "win_a=45%..55%", "turns.p95<=30"
bool condition_read(const RuleSet *rules, const char *text, Condition *condition, Place place,
                    Faults *faults);

// The same on a plain number, such as "strength_a=25..29". Returns the name, for the caller to look
// up, and leaves `measure` zeroed; or faults, with the examples, and returns NULL.
const char *condition_read_plain(Arena *memory, const char *text, const char *examples,
                                 Condition *condition, Place place, Faults *faults);

// The ends of the whole numbers that it admits. Either may be infinite.
double least_whole(const Condition *condition);
double greatest_whole(const Condition *condition);

bool condition_admits(const Condition *condition, double figure);
