#include "scenario/counts.h"

#include "base/names.h"
#include "base/read/source.h"
#include "rules/derived.h"
#include "scenario/condition.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

#define EXAMPLES "'win_a', 'turns<=10' or 'casualties_a>casualties_b'"

enum { LONGEST_NAME = 31, MOST_CLAUSES = 32 };

// An outcome or a metric of one game.
static bool read_subject(const RuleSet *rules, const char *name, Measure *measure, Place place,
                         Faults *faults) {
    if (!measure_read(rules, name, measure, place, faults))
        return false;
    return same_name(name, measure_name(rules, (Measure){.of_outcome = measure->of_outcome,
                                                         .index = measure->index})
                               .text) ||
           fault(faults, place,
                 "%s is a figure of many games, but a count looks at one game at a time.", name);
}

// "win_a", or the name of an earlier count.
static bool read_bare_clause(const RuleSet *rules, const char *name, Clause *clause, Place place,
                             Faults *faults) {
    Measure measure;
    if (!read_subject(rules, name, &measure, place, faults))
        return false;
    clause->metric = measure.of_outcome ? THE_OUTCOME : measure.index;
    clause->low = clause->high = measure.of_outcome ? measure.index : 1;
    return measure.of_outcome || measure.of_count ||
           fault(faults, place, "%s needs a number to compare it with, as in '%s>0'.", name, name);
}

static bool read_metric(const RuleSet *rules, const char *name, int *metric, Place place,
                        Faults *faults) {
    Measure measure;
    if (!read_subject(rules, name, &measure, place, faults))
        return false;
    *metric = measure.index;
    return !measure.of_outcome ||
           fault(faults, place, "in a count, an outcome stands alone: write '%s' or 'not %s'.",
                 name, name);
}

// No metric, nor any difference of two, lies beyond an int.
static int whole_bound(double bound) {
    return (int)fmin(fmax(bound, INT32_MIN), INT32_MAX);
}

// A second metric is taken from the first, and the difference compared with 0.
static bool read_comparison(const RuleSet *rules, char *text, Clause *clause, Place place,
                            Faults *faults) {
    char *right = text + strcspn(text, "<>=");
    if (!isalpha((unsigned char)*text) && *text != '_')
        return fault(faults, place, "%s must start with a metric, as in 'turns<=10'.",
                     quoted(text).text);
    right += 1 + (right[1] == '=');
    right += strspn(right, " ");
    if (isalpha((unsigned char)*right) || *right == '_') {
        if (!read_metric(rules, right, &clause->other, place, faults))
            return false;
        memcpy(right, "0", sizeof "0");
    }
    SCOPED(arena_free) Arena scratch = {0};
    Condition bounds;
    const char *name = condition_read_plain(&scratch, text, EXAMPLES, &bounds, place, faults);
    if (!name || !read_metric(rules, name, &clause->metric, place, faults))
        return false;
    clause->low = whole_bound(least_whole(&bounds));
    clause->high = whole_bound(greatest_whole(&bounds));
    return clause->low <= clause->high ||
           fault(faults, place, "in one game %s is a whole number, and none meets %s.", name,
                 quoted(text).text);
}

static size_t negation_length(const char *text) {
    return *text == '!' ? 1 : strncasecmp(text, "not ", strlen("not ")) == 0 ? strlen("not ") : 0;
}

// A name of the game's own may hold such a word, as killed_and_wounded does.
static bool is_joined_by(const RuleSet *rules, const char *text, const char *word) {
    FOR_EACH (metric, rules->metrics, rules->metric_count)
        if (strcasestr(metric->name, shortf("_%s_", word).text))
            return false;
    return strcasestr(text, shortf(" %s ", word).text);
}

static bool read_clause(const RuleSet *rules, char *text, Clause *clause, Place place,
                        Faults *faults) {
    if (strpbrk(text, "&;|") || is_joined_by(rules, text, "and") || is_joined_by(rules, text, "or"))
        return fault(faults, place,
                     "put commas between the conditions in %s. A game must meet them all.",
                     quoted(text).text);
    size_t negation = negation_length(text);
    *clause = (Clause){.other = NO_METRIC, .negated = negation > 0};
    text += negation + strspn(text + negation, " ");
    char *unequal = strstr(text, "!=");
    if (unequal) {
        *unequal = ' ';
        clause->negated = !clause->negated;
    }
    if (!*text)
        return fault(faults, place,
                     "a condition is missing. Put commas between conditions such as " EXAMPLES ".");
    return strpbrk(text, "<>=") ? read_comparison(rules, text, clause, place, faults)
                                : read_bare_clause(rules, text, clause, place, faults);
}

static bool asks_for_two_outcomes(const Clause *clauses, int count) {
    unsigned outcomes = 0;
    FOR_EACH (clause, clauses, count)
        if (clause->metric == THE_OUTCOME && !clause->negated)
            outcomes |= 1U << clause->low;
    return __builtin_popcount(outcomes) > 1;
}

// `rules` has only the metrics that come before this count.
static bool read_clauses(Arena *memory, const RuleSet *rules, GameCount *count, Place place,
                         Faults *faults) {
    SCOPED(arena_free) Arena scratch = {0};
    Clause clauses[MOST_CLAUSES] = {0};
    int found = 0;
    for (char *rest = tidied(&scratch, count->text); rest; found++) {
        if (found == MOST_CLAUSES)
            return fault(faults, place, "too many conditions: the limit for a count is %d.",
                         MOST_CLAUSES);
        if (!read_clause(rules, tidied(&scratch, strsep(&rest, ",")), &clauses[found], place,
                         faults))
            return false;
    }
    if (asks_for_two_outcomes(clauses, found))
        return fault(faults, place,
                     "a game must meet all the conditions, and none has two outcomes. Rule out the "
                     "others instead, as in 'not win_b'.");
    size_t size = (size_t)found * sizeof *clauses;
    count->clauses = memcpy(arena_allocate(memory, 1, size), clauses, size);
    count->clause_count = found;
    return true;
}

// With underscores for its spaces and hyphens; or NULL if it is no plain name.
static const char *plain_name(Arena *memory, const char *typed) {
    char *name = arena_text(memory, typed, strlen(typed));
    for (char *at = name; *at; at++) {
        if (*at == ' ' || *at == '-')
            *at = '_';
        if (!isalnum((unsigned char)*at) && *at != '_')
            return NULL;
    }
    return isalpha((unsigned char)*name) && strlen(name) <= LONGEST_NAME ? name : NULL;
}

static bool check_name(const RuleSet *rules, const char *name, Place place, Faults *faults) {
    Faults ignored = {0};
    Measure measure;
    bool is_figure = measure_read(rules, name, &measure, place, &ignored);
    text_free(&ignored.text);
    if (!is_figure && !find_param(rules->params, name))
        return true;
    return fault(faults, place, "%s is already %s of %s. Give the count another name.", name,
                 !is_figure                       ? "a parameter"
                 : measure.of_outcome             ? "an outcome"
                 : measure.statistic == STAT_MEAN ? "a metric"
                                                  : "a figure",
                 rules->name);
}

static bool add_count(Arena *memory, Scenario *scenario, const Definition *given, Faults *faults) {
    const RuleSet *rules = scenario->settings.rules;
    GameCount count = {.name = plain_name(memory, given->name), .text = given->text};
    if (!count.name)
        return fault(faults, given->name_place,
                     "the count %s needs a plainer name: up to %d of the letters a to z, digits "
                     "and _, starting with a letter, as in close_run.",
                     quoted(given->name).text, LONGEST_NAME);
    if (rules->metric_count == MOST_METRICS)
        return fault(faults, given->name_place,
                     "%s is one count too many: a game has room for %d metrics, and %s has %d of "
                     "its own.",
                     count.name, MOST_METRICS, rules->name, first_count(rules));
    if (!check_name(rules, count.name, given->name_place, faults) ||
        !read_clauses(memory, rules, &count, given->place, faults))
        return false;
    int total = rules->count_count + 1;
    GameCount *counts = arena_allocate(memory, (size_t)total, sizeof *counts);
    for (int i = 0; i < total; i++)
        counts[i] = i < rules->count_count ? rules->counts[i] : count;
    scenario->settings.rules = rules_with_counts(memory, rules, counts, total);
    return true;
}

static bool uses(const Definition *count, const char *name) {
    SCOPED(free_pointer) char *text = duplicate_text(count->text);
    for (char *rest = text; rest;) {
        const char *word = strsep(&rest, ",<>=!");
        word += strspn(word, " ");
        if (same_name(word + negation_length(word), name))
            return true;
    }
    return false;
}

static bool uses_another(const Definition *count, const Definition *counts, int total) {
    FOR_EACH (other, counts, total)
        if (other != count && uses(count, other->name))
            return true;
    return false;
}

// Each is added after those that it uses, since an editor may sort the keys of a file.
static bool add_in_order(Arena *memory, Scenario *scenario, Definition *waiting, int left,
                         Faults *faults) {
    while (left > 0) {
        int next = 0;
        while (next < left && uses_another(&waiting[next], waiting, left))
            next++;
        if (next == left)
            return fault(faults, waiting->place,
                         "the counts that %s needs use each other in a circle.", waiting->name);
        if (!add_count(memory, scenario, &waiting[next], faults))
            return false; // those that use it would fail too
        left--;
        memmove(waiting + next, waiting + next + 1, (size_t)(left - next) * sizeof *waiting);
    }
    return true;
}

// All are read afresh, since an earlier count may use one that is now replaced.
bool scenario_add_counts(Arena *memory, Scenario *scenario, Definitions counts, Faults *faults) {
    if (counts.count == 0)
        return true;
    const RuleSet *rules = scenario->settings.rules;
    Definition all[2 * MOST_METRICS]; // more than there is room for, so the rest need not be read
    int total = 0;
    FOR_EACH (count, rules->counts, rules->count_count)
        all[total++] =
            (Definition){count->name, count->text, counts.items->name_place, counts.items->place};
    FOR_EACH (given, counts.items, least(counts.count, MOST_METRICS)) {
        FOR_EACH (twin, counts.items, given - counts.items)
            if (same_name(twin->name, given->name))
                return fault(faults, given->name_place,
                             "there are two counts called %s. Give each its own name.", twin->name);
        int earlier = count_named(rules, given->name);
        all[earlier < 0 ? total++ : earlier - first_count(rules)] = *given;
    }
    scenario->settings.rules = rules_with_counts(memory, rules, NULL, 0);
    return add_in_order(memory, scenario, all, total, faults);
}

void scenario_borrow_counts(Arena *memory, Scenario *scenario, const RuleSet *lender) {
    Faults ignored = {0};
    FOR_EACH (count, lender->counts, lender->count_count)
        if (count_named(scenario->settings.rules, count->name) < 0)
            add_count(memory, scenario, &(Definition){.name = count->name, .text = count->text},
                      &ignored);
    text_free(&ignored.text);
}
