// The report of `audit`, for people.
#include "report/answers.h"
#include "report/text/figures.h"
#include "report/text/words.h"

#include <math.h>
#include <string.h>

enum { CHANGE_WIDTH = 36, BAR_WIDTH = 6, MOST_ROWS_IN_BRIEF = 24 };

static ShortText change_text(const Change *change) {
    return shortf("%s=%s", change->slot.path, value_text(change->slot.param, change->value).text);
}

// A number means little without the one that it replaces.
static ShortText with_old_value(const Audit *audit, const Change *change) {
    const Slot *slot = &change->slot;
    ShortText both =
        shortf("%s (from %s)", change_text(change).text,
               value_text(slot->param, settings_get(&audit->base.settings, slot)).text);
    return is_numeric(slot->param) && strlen(both.text) <= CHANGE_WIDTH
               ? both
               : fitted(change_text(change).text, CHANGE_WIDTH);
}

static int count_with(const Audit *audit, Verdict verdict) {
    int count = 0;
    for (int i = 0; i < audit->count; i++)
        count += audit->changes[i].verdict == verdict;
    return count;
}

// A rate that keeps its bound in a sentence.
static ShortText rate_of(const Result *result) {
    return rate_text(result->summary.rates[WIN_A]);
}

static void say_range(Page page, const Readings *readings) {
    if (readings->exhaustive)
        page_say(page, INK_BOLD, 0, "However the %d ruling%s read, that lies between %s and %s.",
                 readings->rulings, readings->rulings == 1 ? " is" : "s are",
                 rate_of(&readings->results[0]).text, rate_of(&readings->results[1]).text);
    else
        page_say(page, INK_BOLD, 0,
                 "Other readings of the %d rulings give from %s to %s: the range is at least this "
                 "wide.",
                 readings->rulings, rate_of(&readings->results[0]).text,
                 rate_of(&readings->results[1]).text);
}

static void write_changes(Page page, const Audit *audit, Verdict verdict, const char *heading) {
    int count = count_with(audit, verdict), shown = 0;
    if (count == 0)
        return;
    page_end_line(page);
    page_say(page, INK_BOLD, 0, "%s (%d)", heading, count);
    double largest = fmax(fabs(audit->changes[0].difference.value), A_POINT);
    Columns table = {.align = "llrlr"};
    columns_add_all(&table, STRINGS("change", "kind", "points", "", "interval"));
    FOR_EACH (change, audit->changes, audit->count) {
        if (change->verdict != verdict || (shown++ >= MOST_ROWS_IN_BRIEF && !page.style.details))
            continue;
        Estimate difference = change->difference;
        columns_add(&table, with_old_value(audit, change).text);
        columns_add(&table, kind_names[change->slot.kind]);
        columns_add(&table, change->games ? difference_text(difference, 100).text : "?");
        columns_add_bar(&table, page, difference.value > 0 ? INK_SIDE_A : INK_SIDE_B,
                        fabs(difference.value) / largest, verdict == MATTERS ? BAR_WIDTH : 0);
        columns_add(&table,
                    change->games ? difference_interval_text(difference, 100).text : "not played");
    }
    int unshown = count - (columns_rows(&table) - 1);
    columns_write(&table, page, true);
    if (unshown > 0)
        page_say(page, INK_FAINT, 2, "  and %d smaller: --details shows them", unshown);
}

static void write_skipped(Page page, const Audit *audit) {
    if (count_with(audit, SKIPPED) == 0)
        return;
    page_end_line(page);
    page_say(page, INK_BOLD, 0, "Skipped, since they cannot be played (%d)",
             count_with(audit, SKIPPED));
    FOR_EACH (change, audit->changes, audit->count)
        if (change->verdict == SKIPPED)
            page_say(page, INK_PLAIN, 4, "  %s: %s", change_text(change).text, change->reason);
}

static void write_extremes(Page page, const Audit *audit) {
    page_end_line(page);
    for (int end = 0; end < 2; end++) {
        const Result *result = &audit->readings.results[end];
        SCOPED_TEXT reading = {0};
        text_add_reading(&reading, result, &audit->base.settings, ", ");
        page_say(page, INK_PLAIN, 2, "%s reading for the %s (interval %s): %s.",
                 end ? "Best" : "Worst", side_name(&result->settings, 0),
                 rate_interval_text(result->summary.rates[WIN_A]).text,
                 reading.length ? reading.bytes : "the one in force");
    }
}

void write_audit_text(Page page, const void *subject) {
    const Audit *audit = subject;
    const Result *base = &audit->base;
    say_heading(page, base->scenario, &base->settings, NULL);
    if (!audit->complete)
        page_say(page, INK_WARNING, 0, "Incomplete: play was interrupted.");
    say_verdict(page, base);
    if (audit->has_readings)
        say_range(page, &audit->readings);
    page_say(page, INK_PLAIN, 0, "Below, each change adds so many points to the chance of the %s.",
             side_name(&base->settings, 0));
    write_changes(page, audit, MATTERS, "Matters: moves the odds by more than a point");
    write_changes(page, audit, UNRESOLVED, "Unresolved: may be more or less than a point");
    int negligible = count_with(audit, NEGLIGIBLE);
    if (page.style.details) {
        write_changes(page, audit, NEGLIGIBLE, "Negligible: within a point");
    } else if (negligible > 0) {
        page_end_line(page);
        page_say(page, INK_PLAIN, 0,
                 "Negligible, within a point: %d change%s (--details shows all).", negligible,
                 plural(negligible));
    }
    write_skipped(page, audit);
    if (audit->has_readings)
        write_extremes(page, audit);
    page_end_line(page);
    say_unfinished(page, base->summary.outcomes.games[UNFINISHED], base->summary.games);
    page_say(page, INK_PLAIN, 0, "The changes' intervals all hold together with %s confidence.",
             percent_text(base->confidence).text);
    say_method(page, shortf("%s a change, on the same dice", games_text(base).text).text,
               base->scenario->seed);
    say_caveats(page, base->settings.rules);
}
