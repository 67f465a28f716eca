// The report of `audit`, for people.
#include "report/answers.h"
#include "report/text/figures.h"
#include "report/text/words.h"

#include <math.h>
#include <string.h>

enum { CHANGE_WIDTH = 36, BAR_WIDTH = 6, MOST_ROWS_IN_BRIEF = 24, MOST_NAMED = 6 };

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

static void say_range(Page page, const Readings *readings) {
    Estimate low = readings->results[0].summary.rates[WIN_A];
    Estimate high = readings->results[1].summary.rates[WIN_A];
    double gap = high.value - low.value, margin = fmax(half_width(low), half_width(high));
    SideBySide ends = side_by_side(low, high, (Estimate){gap, gap - margin, gap + margin}, true);
    if (readings->exhaustive)
        page_say(page, INK_BOLD, 0, "However the %d ruling%s read, that lies between %s and %s.",
                 readings->rulings, readings->rulings == 1 ? " is" : "s are", ends.first.text,
                 ends.second.text);
    else
        page_say(page, INK_BOLD, 0,
                 "Other readings of the %d rulings give from %s to %s: the range is at least this "
                 "wide.",
                 readings->rulings, ends.first.text, ends.second.text);
}

static bool is_ruling(const Change *change) {
    return change->slot.kind == KIND_RULING && change->verdict != SKIPPED;
}

// Of the rulings that surely matter, the one with the greatest effect; or NULL.
static const Change *chief_ruling(const Audit *audit) {
    FOR_EACH (change, audit->changes, audit->count)
        if (is_ruling(change) && change->verdict == MATTERS)
            return change;
    return NULL;
}

// Whether the intervals leave no room for another ruling to matter more.
static bool is_surely_chief(const Audit *audit, const Change *chief) {
    double least_effect = fmin(fabs(chief->difference.low), fabs(chief->difference.high));
    FOR_EACH (change, audit->changes, audit->count)
        if (is_ruling(change) && strcmp(change->slot.path, chief->slot.path) != 0 &&
            fmax(-change->difference.low, change->difference.high) > least_effect)
            return false;
    return true;
}

// With a precision, the scenario's rate in a change's own games may not be that of the heading.
static SideBySide before_and_after(const Audit *audit, const Change *change) {
    Estimate before = audit->base.summary.rates[WIN_A];
    if (audit->base.scenario->effort.precision > 0 && change->games != audit->base.summary.games)
        before = wilson((uint64_t)llround((change->rate.value - change->difference.value) *
                                          (double)change->games),
                        change->games, normal_critical(audit->base.confidence));
    return side_by_side(before, change->rate, change->difference, true);
}

static void say_no_ruling_matters(Page page, const Audit *audit) {
    int rulings = 0, negligible = 0;
    FOR_EACH (change, audit->changes, audit->count) {
        rulings += is_ruling(change);
        negligible += is_ruling(change) && change->verdict == NEGLIGIBLE;
    }
    if (negligible < rulings)
        page_say(page, INK_BOLD, 0, "These games are too few to show which ruling matters most.");
    else if (rulings > 0)
        page_say(page, INK_BOLD, 0, "No one ruling moves the odds by more than a point.");
}

static void say_chief_ruling(Page page, const Audit *audit) {
    const Change *chief = chief_ruling(audit);
    if (!chief) {
        say_no_ruling_matters(page, audit);
        return;
    }
    page_say(page, INK_BOLD, 2, "The ruling that %s most: %s.",
             is_surely_chief(audit, chief) ? "matters" : "seems to matter",
             chief->slot.param->help);
    SCOPED_TEXT reading = text_format("%s", change_text(chief).text);
    if (change_meaning(chief))
        text_addf(&reading, " (\"%s\")", change_meaning(chief));
    SideBySide pair = before_and_after(audit, chief);
    page_say(page, INK_PLAIN, 2, "  With %s, it is %s against %s: a %s of %s points.",
             reading.bytes, pair.second.text, pair.first.text,
             chief->difference.value > 0 ? "gain" : "loss", pair.size.text);
}

static void add_change(Columns *table, Page page, const Audit *audit, const Change *change) {
    double largest = fmax(fabs(audit->changes[0].difference.value), A_POINT);
    Estimate difference = change->difference;
    ShortText points = difference_text(difference, 100);
    ShortText interval = difference_interval_text(difference, 100);
    if (change == chief_ruling(audit)) { // as the verdict has it
        SideBySide pair = before_and_after(audit, change);
        points = pair.difference;
        interval = pair.interval;
    }
    columns_add(table, with_old_value(audit, change).text);
    columns_add(table, kind_names[change->slot.kind]);
    columns_add(table, change->games ? points.text : "?");
    columns_add_bar(table, page, difference.value > 0 ? INK_SIDE_A : INK_SIDE_B,
                    fabs(difference.value) / largest, change->verdict == MATTERS ? BAR_WIDTH : 0);
    columns_add(table, change->games ? interval.text : "not played");
}

static void write_changes(Page page, const Audit *audit, Verdict verdict, const char *heading) {
    int count = count_with(audit, verdict), shown = 0;
    if (count == 0)
        return;
    page_end_line(page);
    page_say(page, INK_BOLD, 0, "%s (%d)", heading, count);
    Columns table = {.align = "llrlr"};
    columns_add_all(&table, STRINGS("change", "kind", "points", "", "interval"));
    SCOPED(free_pointer) const char **meanings = allocate(1 + (size_t)count, sizeof *meanings);
    FOR_EACH (change, audit->changes, audit->count) {
        if (change->verdict == verdict && (shown < MOST_ROWS_IN_BRIEF || page.style.details)) {
            add_change(&table, page, audit, change);
            meanings[++shown] = change_meaning(change);
        }
    }
    columns_write_noted(&table, page, true, meanings);
    if (count > shown)
        page_say(page, INK_FAINT, 2, "  and %d smaller: --details shows them", count - shown);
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
        page_say(page, INK_PLAIN, 2, "%s reading for %s (interval %s): %s.", end ? "Best" : "Worst",
                 the_side(&result->settings, 0).text,
                 rate_interval_text(result->summary.rates[WIN_A]).text,
                 reading.length ? reading.bytes : "the one in force");
    }
}

// A file's author can widen the audit, and a built-in game's user cannot.
static void say_what_was_not_declared(Page page, const Audit *audit) {
    SCOPED_TEXT stepped = {0};
    const Param *last = NULL;
    int slot_count = 0, count = 0;
    SCOPED(free_pointer) Slot *slots = settings_slots(&audit->base.settings, &slot_count);
    bool has_ruling = false;
    FOR_EACH (slot, slots, slot_count) {
        has_ruling |= slot->kind == KIND_RULING;
        bool tried = false;
        FOR_EACH (change, audit->changes, audit->count)
            tried |= change->slot.param == slot->param;
        if (!tried || !is_numeric(slot->param) || slot->kind == KIND_PRINTED ||
            slot->param == last ||
            plausible_values(&audit->base.settings, slot, &(Value){0}, &(Value){0}))
            continue;
        last = slot->param;
        if (count++ < MOST_NAMED)
            text_addf(&stepped, "%s%s", count > 1 ? ", " : "", slot->path);
    }
    if (count > 0)
        page_say(page, INK_PLAIN, 0,
                 "Tried only one step each way, for want of a low and a high in the file: %s%s.",
                 stepped.bytes, count > MOST_NAMED ? " and others" : "");
    if (!has_ruling)
        page_say(page, INK_PLAIN, 0,
                 "The file has no rulings. For a rule that can be read in two ways, declare a "
                 "parameter with choices and kind = \"ruling\".");
}

static void say_nothing_to_change(Page page, const Audit *audit) {
    const Result *base = &audit->base;
    page_say(
        page, INK_PLAIN, 0, "There is nothing to change: %s",
        base->settings.rules->params->name
            ? "no number, choice or switch is of the kinds that were asked for. --kind printed "
              "adds the printed ones, and `muster describe` shows the kind of each."
            : "the game has no parameters. Declare its doubtful numbers in rules { params = "
              "{ ... } }, each with a low and a high.");
    page_end_line(page);
    say_unfinished(page, base->summary.outcomes.games[UNFINISHED], base->summary.games);
    say_method(page, games_text(base).text, base->scenario->seed);
    say_caveats(page, base->settings.rules);
}

static void say_games_of_changes(Page page, const Audit *audit) {
    const Result *base = &audit->base;
    uint64_t fewest = UINT64_MAX, most = 0;
    bool stopped_short = false;
    FOR_EACH (change, audit->changes, audit->count) {
        if (change->verdict == SKIPPED)
            continue;
        fewest = least_u64(fewest, change->games);
        most = change->games > most ? change->games : most;
        stopped_short |= change->verdict == UNRESOLVED && change->games < base->summary.games;
    }
    bool is_raced = !base->scenario->effort.chosen;
    if (is_raced && most == 0) { // only the scenario has played
        say_method(page, games_text(base).text, base->scenario->seed);
        return;
    }
    ShortText ran_out = shortf(", or reached %s games", with_commas(most).text);
    if (is_raced && audit->complete)
        page_say(page, INK_PLAIN, 0,
                 "Each was played until it was clear%s%s. --games plays that many for every one.",
                 stopped_short ? ", or plainly under two points" : "",
                 most == base->summary.games ? ran_out.text : "");
    ShortText games = !is_raced        ? games_text(base)
                      : fewest == most ? shortf("%s games", with_commas(most).text)
                                       : shortf("%s to %s games", with_commas(fewest).text,
                                                with_commas(most).text);
    say_method(page, shortf("%s a change, on the same dice", games.text).text,
               base->scenario->seed);
}

void write_audit_text(Page page, const void *subject) {
    const Audit *audit = subject;
    const Result *base = &audit->base;
    say_heading(page, base->scenario, &base->settings, NULL);
    if (!audit->complete)
        page_say(page, INK_WARNING, 0, "Incomplete: play was interrupted.");
    say_verdict(page, base);
    if (audit->count == 0) {
        say_counts(page, base);
        say_nothing_to_change(page, audit);
        return;
    }
    if (audit->has_readings)
        say_range(page, &audit->readings);
    say_chief_ruling(page, audit);
    page_say(page, INK_PLAIN, 0, "Below, each change adds so many points to the chance of %s.",
             the_side(&base->settings, 0).text);
    if (needs_showing(&base->summary.outcomes, WIN_B))
        page_say(page, INK_PLAIN, 0,
                 "Only the wins of %s are counted, so a draw or an unfinished game is the same as "
                 "a loss.",
                 the_side(&base->settings, 0).text);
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
    if (base->settings.rules->count_count > 0) {
        page_say(page, INK_PLAIN, 0, "As the scenario stands:");
        say_counts(page, base);
        page_end_line(page);
    }
    if (base->settings.rules->is_users)
        say_what_was_not_declared(page, audit);
    say_unfinished(page, base->summary.outcomes.games[UNFINISHED], base->summary.games);
    page_say(page, INK_PLAIN, 0, "The changes' intervals all hold together with %s confidence.",
             percent_text(base->confidence).text);
    say_games_of_changes(page, audit);
    say_caveats(page, base->settings.rules);
}
