// The report of `compare`, for people.
#include "report/answers.h"
#include "report/text/figures.h"
#include "report/text/words.h"
#include "rules/counts.h"

#include <math.h>
#include <string.h>

enum { METRICS_IN_BRIEF = 6 };

static SideBySide pair_of(const Comparison *comparison, int index) {
    Measure first = measure_at(comparison, index, 0), second = measure_at(comparison, index, 1);
    return side_by_side(estimate_of(&comparison->results[0].summary, first),
                        estimate_of(&comparison->results[1].summary, second),
                        difference_at(comparison, index), is_rate(first));
}

static void say_difference(Page page, const Comparison *comparison) {
    const Result *first = &comparison->results[0], *second = &comparison->results[1];
    Estimate difference = comparison->outcomes[WIN_A];
    SCOPED_TEXT words = second_in_words(comparison);
    bool same_side = strcmp(side_name(&first->settings, 0), side_name(&second->settings, 0)) == 0;
    SideBySide pair = pair_of(comparison, WIN_A);
    page_say(page, INK_BOLD, 0, "With %s, %s %s in %s of games, against %s%s.", words.bytes,
             the_side(&second->settings, 0).text, second->settings.rules->triumph, pair.second.text,
             pair.first.text,
             same_side ? "" : shortf(" for %s", the_side(&first->settings, 0).text).text);
    ShortText confidence = percent_text(first->confidence);
    if (difference.low > 0 || difference.high < 0)
        page_say(page, INK_BOLD, 0, "That is a %s of %s point%s (%s interval: %s).",
                 difference.value > 0 ? "gain" : "loss", pair.size.text,
                 strcmp(pair.size.text, "1") == 0 ? "" : "s", confidence.text,
                 pair.size_interval.text);
    else
        page_say(page, INK_BOLD, 0,
                 "These games show no clear difference (%s interval: %s points).", confidence.text,
                 pair.interval.text);
}

static ShortText label_of(const Settings *settings, Measure measure) {
    return measure.of_outcome
               ? fitted(outcome_label(settings, (Outcome)measure.index).text, LABEL_WIDTH)
               : brief_label(settings, measure.index);
}

// Two versions of a user's game usually do.
static bool share_their_words(const Comparison *comparison) {
    const Settings *first = &comparison->results[0].settings;
    const Settings *second = &comparison->results[1].settings;
    bool same = true;
    for (int i = 0; i < measure_count(comparison); i++)
        same &= strcmp(label_of(first, measure_at(comparison, i, 0)).text,
                       label_of(second, measure_at(comparison, i, 1)).text) == 0;
    return same || original_rules(first->rules) == original_rules(second->rules);
}

// The games are paired metric by metric, in the order of declaration.
static void say_unpaired(Page page, const Comparison *comparison) {
    const RuleSet *first = original_rules(comparison->results[0].settings.rules);
    const RuleSet *second = original_rules(comparison->results[1].settings.rules);
    SCOPED_TEXT names = {0};
    int paired = 0;
    while (paired < comparison->metric_count && comparison->places[paired][0] < first->metric_count)
        paired++;
    for (int i = paired; i < first->metric_count; i++)
        FOR_EACH (other, second->metrics, second->metric_count)
            if (strcmp(first->metrics[i].name, other->name) == 0)
                text_addf(&names, "%s%s", names.length ? ", " : "", other->name);
    if (names.length > 0 && first->is_users && second->is_users)
        page_say(
            page, INK_PLAIN, 0,
            "Not compared: %s. List the metrics that both files have first, in the same order.",
            names.bytes);
}

static void say_unlike_counts(Page page, const Comparison *comparison) {
    for (int variant = 0; variant < 2; variant++) {
        const RuleSet *own = comparison->results[variant].settings.rules;
        const RuleSet *other = comparison->results[!variant].settings.rules;
        FOR_EACH (count, own->counts, own->count_count) {
            int twin = count_named(other, count->name);
            if (twin < 0)
                page_say(page, INK_PLAIN, 0, "Not compared: %s, which %s cannot count.",
                         count->name, other->name);
            else if (variant == 1 &&
                     strcmp(count->text, other->counts[twin - first_count(other)].text) != 0)
                page_say(page, INK_PLAIN, 0, "In the second, %s counts the games with %s.",
                         count->name, count->text);
        }
    }
}

static void add_row(Columns *table, const Comparison *comparison, int index) {
    Measure measure = measure_at(comparison, index, 0);
    const Settings *settings = &comparison->results[0].settings;
    columns_add(table, share_their_words(comparison) ? label_of(settings, measure).text
                                                     : measure_name(settings->rules, measure).text);
    SideBySide pair = pair_of(comparison, index);
    columns_add_all(table, STRINGS(pair.first.text, pair.second.text, pair.difference.text));
    columns_add(table, isnan(difference_at(comparison, index).low) ? "too few games vary"
                                                                   : pair.interval.text);
}

void write_comparison_text(Page page, const void *subject) {
    const Comparison *comparison = subject;
    const Result *first = &comparison->results[0], *second = &comparison->results[1];
    say_heading(page, first->scenario, &first->settings, NULL);
    if (!result_complete(first))
        page_say(page, INK_WARNING, 0, "Incomplete: play was interrupted.");
    say_difference(page, comparison);
    page_end_line(page);

    Columns table = {.align = "lrrrl", .labelled = true};
    columns_add_all(&table, STRINGS("", "first", "second", "change"));
    columns_add(&table, shortf("%s interval", percent_text(first->confidence).text).text);
    int used = 0;
    for (int i = 0; i < measure_count(comparison); i++) {
        Measure measure = measure_at(comparison, i, 0);
        bool wanted = measure.of_count;
        if (measure.of_outcome)
            wanted =
                i < DRAW || first->summary.outcomes.games[i] || second->summary.outcomes.games[i];
        else if (!wanted && (!is_unused(first, measure.index) || !is_unused(second, measure.index)))
            wanted = ++used <= METRICS_IN_BRIEF;
        if (wanted || page.style.details)
            add_row(&table, comparison, i);
    }
    columns_write(&table, page, true);
    if (!page.style.details)
        say_metrics_left_out(page, first->settings.rules, used - METRICS_IN_BRIEF);
    page_end_line(page);
    say_unpaired(page, comparison);
    say_unlike_counts(page, comparison);
    say_method(page, shortf("%s each, on the same dice", games_text(first).text).text,
               first->scenario->seed);
    say_caveats(page, first->settings.rules);
    if (second->settings.rules->caveats != first->settings.rules->caveats)
        say_caveats(page, second->settings.rules);
}
