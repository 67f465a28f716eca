#include "scenario/condition.h"

#include "base/names.h"
#include "base/read/number.h"
#include "base/read/source.h"
#include "rules/counts.h"

#include <math.h>
#include <string.h>

const char *const statistic_names[] = {"mean", "low",    "high", "sd",  "min",
                                       "p5",   "median", "p95",  "max", NULL};
const char *const rate_statistic_names[] = {"rate", "low", "high", NULL};

const char *const given_names[] = {"given_win_a", "given_win_b", "given_draw", "given_unfinished",
                                   NULL};

Measure measure_of_metric(const RuleSet *rules, int metric) {
    return (Measure){.of_count = is_count(rules, metric), .index = metric};
}

static bool find_subject(const RuleSet *rules, const char *name, Measure *measure) {
    *measure = (Measure){.of_outcome = true, .index = name_index(name, outcome_names)};
    for (int metric = 0; metric < rules->metric_count; metric++)
        if (same_name(name, rules->metrics[metric].name))
            *measure = measure_of_metric(rules, metric);
    return measure->index >= 0;
}

static bool refuse_subject(const RuleSet *rules, const char *name, Place place, Faults *faults) {
    Guess guess = {.typed = name};
    guess_offer_all(&guess, outcome_names);
    for (int metric = 0; metric < rules->metric_count; metric++)
        guess_offer(&guess, rules->metrics[metric].name);
    Text message = text_format("%s has no outcome or metric %s.", rules->name, quoted(name).text);
    text_add_guess(&message, &guess);
    text_add(&message, " It has win_a, win_b, draw, unfinished");
    for (int metric = 0; metric < rules->metric_count; metric++)
        text_addf(&message, ", %s", rules->metrics[metric].name);
    text_add_char(&message, '.');
    return fault_from(faults, place, &message);
}

bool measure_read(const RuleSet *rules, const char *text, Measure *measure, Place place,
                  Faults *faults) {
    if (find_subject(rules, text, measure))
        return true;
    // turns.p95, or turns_p95 as the CSV column is called
    const char *joint = strchr(text, '.') ? strrchr(text, '.') : strrchr(text, '_');
    ShortText subject = shortf("%.*s", joint ? (int)(joint - text) : 0, text);
    if (!joint || !find_subject(rules, subject.text, measure))
        return refuse_subject(rules, joint && *joint == '.' ? subject.text : text, place, faults);
    int given = name_index(joint + 1, given_names);
    if (given >= 0 && !measure->of_outcome) {
        measure->conditional = true;
        measure->given = (Outcome)given;
        return true;
    }
    const char *const *names = measure->of_outcome ? rate_statistic_names : statistic_names;
    int statistic = name_index(joint + 1, names);
    if (measure->of_count && statistic < 0)
        statistic = name_index(joint + 1, rate_statistic_names);
    measure->statistic = (Statistic)greatest(statistic, 0);
    if (statistic >= 0)
        return true;
    Guess guess = {.typed = joint + 1};
    guess_offer_all(&guess, names);
    Text message =
        text_format("%s has no figure %s. It has ", subject.text, quoted(joint + 1).text);
    text_add_names(&message, names, "and");
    text_add(&message, measure->of_outcome ? "." : ", and means such as given_win_a.");
    text_add_guess(&message, &guess);
    return fault_from(faults, place, &message);
}

ShortText measure_name(const RuleSet *rules, Measure measure) {
    const char *subject =
        measure.of_outcome ? outcome_names[measure.index] : rules->metrics[measure.index].name;
    if (measure.conditional)
        return shortf("%s.%s", subject, given_names[measure.given]);
    if (measure.statistic == STAT_MEAN)
        return shortf("%s", subject);
    return shortf("%s.%s", subject, statistic_names[measure.statistic]);
}

Estimate estimate_of(const Summary *summary, Measure measure) {
    if (measure.conditional)
        return mean_under(summary, measure.index, measure.given);
    return measure.of_outcome ? summary->rates[measure.index]
                              : summary->metrics[measure.index].mean;
}

double measure_of(const Summary *summary, Measure measure) {
    Estimate estimate = estimate_of(summary, measure);
    const MetricSummary *metric = &summary->metrics[measure.of_outcome ? 0 : measure.index];
    double figures[] = {estimate.value, estimate.low,   estimate.high, metric->sd, metric->min,
                        metric->p5,     metric->median, metric->p95,   metric->max};
    return figures[measure.statistic];
}

bool measure_read_number(Measure measure, const char *text, double *number, Place place,
                         Faults *faults) {
    SCOPED(arena_free) Arena scratch = {0};
    const char *tidy = tidied(&scratch, text), *hint = "";
    bool good = is_rate(measure) ? read_share(tidy, number, &hint) && *number >= 0 && *number <= 1
                                 : read_real(tidy, number, &hint);
    if (!good)
        refuse_value(faults, place, "the figure", tidy,
                     is_rate(measure) ? "a share of the games, such as 45% or 0.45" : "a number",
                     hint);
    return good;
}

static bool read_bounds(char *relation, Condition *condition, Place place, Faults *faults) {
    Measure measure = condition->measure;
    char *number = relation + 1 + (relation[1] == '='), *dots = strstr(number, "..");
    if (*relation != '=') {
        condition->strict = relation[1] != '=';
        return measure_read_number(
            measure, number, *relation == '<' ? &condition->high : &condition->low, place, faults);
    }
    if (dots)
        *dots = '\0';
    if (!measure_read_number(measure, number, &condition->low, place, faults) ||
        !measure_read_number(measure, dots ? dots + 2 : number, &condition->high, place, faults))
        return false;
    return condition->low <= condition->high ||
           fault(faults, place, "this range is empty. Put the lower number first.");
}

// Returns the name, and points `relation` at what follows it; or faults and returns NULL.
static const char *split_condition(Arena *memory, const char *text, const char *examples,
                                   char **relation, Place place, Faults *faults) {
    char *tidy = tidied(memory, text);
    *relation = strpbrk(tidy, "<>=");
    if (*relation && !strchr(tidy, '!'))
        return tidied(memory, arena_text(memory, tidy, (size_t)(*relation - tidy)));
    fault(faults, place, "a condition is written as %s, in quotes.", examples);
    return NULL;
}

bool condition_read(const RuleSet *rules, const char *text, Condition *condition, Place place,
                    Faults *faults) {
    *condition = (Condition){.text = text, .low = -INFINITY, .high = INFINITY};
    SCOPED(arena_free) Arena scratch = {0};
    char *relation = NULL;
    const char *name = split_condition(&scratch, text, "'win_a=45%..55%' or 'turns.p95<=30'",
                                       &relation, place, faults);
    return name && measure_read(rules, name, &condition->measure, place, faults) &&
           read_bounds(relation, condition, place, faults);
}

const char *condition_read_plain(Arena *memory, const char *text, const char *examples,
                                 Condition *condition, Place place, Faults *faults) {
    *condition = (Condition){.text = text, .low = -INFINITY, .high = INFINITY};
    char *relation = NULL;
    const char *name = split_condition(memory, text, examples, &relation, place, faults);
    return name && read_bounds(relation, condition, place, faults) ? name : NULL;
}

double least_whole(const Condition *condition) {
    return condition->strict ? floor(condition->low) + 1 : ceil(condition->low);
}

double greatest_whole(const Condition *condition) {
    return condition->strict ? ceil(condition->high) - 1 : floor(condition->high);
}

bool condition_admits(const Condition *condition, double figure) {
    if (condition->strict)
        return figure > condition->low && figure < condition->high;
    return figure >= condition->low && figure <= condition->high;
}
