// The advice of `best`, for people.
#include "report/answers.h"
#include "report/text/advice.h"
#include "report/text/figures.h"
#include "report/text/words.h"
#include "rules/counts.h"

#include <math.h>
#include <string.h>

static const Tactic *tactic_in(const Best *best, const Advice *advice) {
    return &best->question.tactics[advice->side].items[advice->index];
}

static ShortText worth_text(const Advice *advice) {
    return isnan(advice->worth.value)
               ? shortf("%s", "")
               : shortf(": %s points", difference_text(advice->worth, 100).text);
}

static ShortText worth_interval(const Best *best, const Advice *advice) {
    if (isnan(advice->worth.value))
        return shortf("%s", "");
    return shortf("; %s interval: %s", percent_text(best->question.confidence).text,
                  difference_interval_text(advice->worth, 100).text);
}

static void say_change(Page page, const Best *best, const Advice *advice, const Plan *plan,
                       bool alone) {
    const Tactic *tactic = tactic_in(best, advice);
    const Settings *base = &best->before.settings;
    if (!plan_changes(base, &best->question.tactics[advice->side], plan, advice->index))
        return;
    int choice = plan->choices[advice->index], indent = alone ? 2 : 4;
    SCOPED_TEXT order = advice_text(tactic, choice);
    page_say(page, INK_PLAIN, indent + 2, "%*s%s%s", indent, "", order.bytes,
             alone ? worth_text(advice).text : "");
    page_say(page, INK_FAINT, indent + 4, "%*s%s=%s, not %s%s", indent + 2, "", tactic->slot.path,
             value_text(tactic->slot.param, tactic_value(tactic, choice)).text,
             value_text(tactic->slot.param, settings_get(base, &tactic->slot)).text,
             alone ? worth_interval(best, advice).text : "");
}

static void say_plan(Page page, const Best *best, int side, const Plan *plan, bool alone) {
    SCOPED_TEXT changes =
        plan_text(&best->before.settings, &best->question.tactics[side], plan, "");
    if (changes.length == 0)
        page_say(page, INK_PLAIN, 4, "%sPlay as the scenario has it.", alone ? "  " : "    ");
    FOR_EACH (advice, best->advice, best->advice_count)
        if (advice->side == side)
            say_change(page, best, advice, plan, alone);
}

// Against the other side's mixture, all the plans of one's own do alike. So a change that only
// parts them is worth nothing by that measure, though the mixture cannot do without it.
static bool has_worth_to_say(const Best *best, const Advice *advice) {
    return best->found.strategies[advice->side].count > 1 ? advice->worth.low > 0
                                                          : !isnan(advice->worth.value);
}

static void say_strategy(Page page, const Best *best, int side) {
    const Strategy *strategy = &best->found.strategies[side];
    page_end_line(page);
    page_say(page, INK_BOLD, 0, "For %s%s:", the_side(&best->before.settings, side).text,
             strategy->count > 1 ? ", choose by lot before each game, in secret" : "");
    for (int i = 0; i < strategy->count; i++) {
        if (strategy->count > 1)
            page_say(page, INK_PLAIN, 0,
                     "  In %.0f%% of games:", fmax(100 * strategy->shares[i], 1));
        say_plan(page, best, side, &strategy->plans[i], strategy->count == 1);
    }
    FOR_EACH (advice, best->advice, best->advice_count)
        if (strategy->count > 1 && advice->side == side && has_worth_to_say(best, advice))
            page_say(page, INK_FAINT, 4, "  What changing %s is worth%s%s",
                     tactic_in(best, advice)->slot.path, worth_text(advice).text,
                     worth_interval(best, advice).text);
}

static void add_rates(Columns *table, Page page, const char *label, Ink ink, Estimate before,
                      Estimate at_best) {
    columns_add(table, label);
    columns_add(table, rate_text(before).text);
    columns_add(table, rate_text(at_best).text);
    columns_add_bar(table, page, ink, at_best.value, 12);
    columns_add(table, rate_interval_text(at_best).text);
}

static void write_outcomes(Page page, const Best *best) {
    const Settings *settings = &best->before.settings;
    const Summary *before = &best->before.summary, *mixed = &best->mixed.summary;
    Columns table = {.align = "lrrll", .labelled = settings->rules->count_count > 0};
    columns_add_all(
        &table, STRINGS("", "as it stands", "at best", "",
                        shortf("%s interval", percent_text(best->question.confidence).text).text));
    for (Outcome outcome = 0; outcome < OUTCOME_COUNT; outcome++) {
        if (outcome >= DRAW && !before->outcomes.games[outcome] && !mixed->outcomes.games[outcome])
            continue;
        add_rates(&table, page, fitted(outcome_label(settings, outcome).text, 20).text,
                  outcome_ink(outcome), before->rates[outcome], mixed->rates[outcome]);
    }
    for (int i = first_count(settings->rules); i < mixed->metric_count; i++)
        add_rates(&table, page, metric_label(settings, i).text, INK_PLAIN, before->metrics[i].mean,
                  mixed->metrics[i].mean);
    page_end_line(page);
    columns_write(&table, page, true);
}

// For --details: every plan that was found, against every other.
static void write_matrix(Page page, const Best *best) {
    const Equilibrium *found = &best->found;
    SCOPED_TEXT align = text_format("l");
    text_repeat(&align, "r", found->plan_counts[1]);
    Columns table = {.align = align.bytes};
    for (int row = -1; row < found->plan_counts[0]; row++) {
        columns_add(&table, row < 0 ? "" : shortf("A%d", row + 1).text);
        for (int column = 0; column < found->plan_counts[1]; column++)
            columns_add(&table,
                        (row < 0
                             ? shortf("B%d", column + 1)
                             : shortf("%.0f", 100 * score_of(&found->met[row][column], 0).value))
                            .text);
    }
    page_end_line(page);
    page_say(page, INK_PLAIN, 0,
             "The score of %s with each pair of plans, in the games that chose them:",
             the_side(&best->before.settings, 0).text);
    columns_write(&table, page, true);
    for (int side = 0; side < 2; side++) {
        for (int i = 0; i < found->plan_counts[side]; i++) {
            SCOPED_TEXT plan = plan_text(&best->before.settings, &best->question.tactics[side],
                                         &found->plans[side][i], ", ");
            page_say(page, INK_FAINT, 6, "  %c%d: %s", 'A' + side, i + 1,
                     plan.length ? plan.bytes : "as the scenario has it");
        }
    }
}

void write_best_text(Page page, const void *subject) {
    const Best *best = subject;
    const Scenario *scenario = best->question.scenario;
    say_heading(page, scenario, &scenario->settings, NULL);
    if (!result_complete(&best->mixed))
        page_say(page, INK_WARNING, 0, "Incomplete: play was interrupted.");
    SCOPED_TEXT headline = best_headline(best), remarks = best_remarks(best);
    page_say(page, INK_BOLD, 0, "%s", headline.bytes);
    for (int side = 0; side < 2 && best->advice_count > 0; side++)
        if (best->question.tactics[side].count > 0)
            say_strategy(page, best, side);
    if (has_odds(best))
        write_outcomes(page, best);
    if (page.style.details && has_matrix(best))
        write_matrix(page, best);
    page_end_line(page);
    const Counts *outcomes = &best->mixed.summary.outcomes;
    int worths = 0;
    FOR_EACH (advice, best->advice, best->advice_count)
        worths += has_worth_to_say(best, advice);
    if (is_mixed(best->found.strategies))
        page_say(page, INK_PLAIN, 0,
                 "Drawing lots keeps the other side from knowing which plan to prepare for.");
    if (worths > 1)
        page_say(page, INK_PLAIN, 0,
                 "A change is worth what would be lost without it alone, so they need not add up.");
    if (worths > 0 && outcomes->games[DRAW] + outcomes->games[UNFINISHED] > 0)
        page_say(page, INK_PLAIN, 0,
                 "In those points, a game that neither side wins counts as half a win.");
    for (char *rest = remarks.bytes; rest && *rest;)
        page_say(page, INK_PLAIN, 0, "%s", strsep(&rest, "\n"));
    say_unfinished(page, outcomes->games[UNFINISHED], best->mixed.summary.games);
    say_method(page,
               shortf("%s games to choose and %s fresh ones to measure",
                      with_commas(best->games_to_choose).text,
                      with_commas(best->games - best->games_to_choose).text)
                   .text,
               scenario->seed);
    say_caveats(page, scenario->settings.rules);
}
