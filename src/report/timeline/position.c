// The umpire's table: the odds from a position, as text.
#include "report/text/figures.h"
#include "report/text/run.h"
#include "report/timeline/timeline.h"

enum { MOST_ROWS = 25, BAR_WIDTH = 16 };

ShortText given_text(const RuleSet *rules, const Asked *asked, int gauge) {
    const char *name = rules->gauges[gauge].name;
    int32_t low = asked->low[gauge], high = asked->high[gauge];
    if (low == -LARGEST_METRIC)
        return high == LARGEST_METRIC ? (ShortText){""} : shortf("%s<=%d", name, high);
    if (high == LARGEST_METRIC)
        return shortf("%s>=%d", name, low);
    return low == high ? shortf("%s=%d", name, low) : shortf("%s=%d..%d", name, low, high);
}

Text position_in_words(const RuleSet *rules, const Asked *asked) {
    Text words = text_format("after %s %s", rules->stage, with_commas((uint64_t)asked->after).text);
    for (int gauge = 0, said = 0; gauge < rules->gauge_count; gauge++)
        if (*given_text(rules, asked, gauge).text)
            text_addf(&words, " %s %s", said++ ? "and" : "with",
                      given_text(rules, asked, gauge).text);
    return words;
}

static void join(OddsRow *row, const OddsRow *next) {
    row->to = next->to;
    counts_add(&row->outcomes, &next->outcomes);
}

static bool is_thin(const OddsRow *row) {
    return counts_total(&row->outcomes) < FEWEST_FOR_ODDS;
}

static int64_t band_of(int64_t value, int64_t width) {
    return value >= 0 ? value / width : (value + 1) / width - 1;
}

// Joins the rows that share a band of this width, and the thin ones at each end. Returns the count.
static int join_rows(OddsTable table, int64_t width, OddsRow *joined) {
    int count = 0;
    FOR_EACH (row, table.rows, table.count) {
        if (count > 0 && (band_of(row[-1].from, width) == band_of(row->from, width) ||
                          (count == 1 && is_thin(joined))))
            join(&joined[count - 1], row);
        else
            joined[count++] = *row;
    }
    for (; count > 2 && is_thin(&joined[count - 1]) && is_thin(&joined[count - 2]); count--)
        join(&joined[count - 2], &joined[count - 1]);
    if (count > 1 && is_thin(&joined[count - 1])) {
        join(&joined[count - 2], &joined[count - 1]);
        count--;
    }
    return count;
}

static OddsTable readable(OddsTable table, OddsRow *room) {
    int64_t width = 1;
    while (join_rows(table, width, room) > MOST_ROWS)
        width = next_round_step(width);
    return (OddsTable){room, join_rows(table, width, room)};
}

static void add_row(Columns *table, Page page, const Result *result, const OddsRow *row) {
    Summary summary = summarise_outcomes(&row->outcomes, result->confidence);
    bool thin = is_thin(row);
    columns_add(table, span_text(row->from, row->to).text);
    columns_add(table, with_commas(summary.games).text);
    columns_add(table, thin ? "" : rough_rate_text(summary.rates[WIN_A]).text);
    if (thin)
        columns_add(table, "too few games");
    else
        columns_add_bar(table, page, INK_SIDE_A, summary.rates[WIN_A].value, BAR_WIDTH);
    bool shows_b = needs_showing(&result->timeline->asked_outcomes, WIN_B);
    columns_add(table, thin      ? ""
                       : shows_b ? rough_rate_text(summary.rates[WIN_B]).text
                                 : rate_interval_text(summary.rates[WIN_A]).text);
}

static void write_table(Page page, const Result *result) {
    const Timeline *timeline = result->timeline;
    const Settings *settings = &result->settings;
    OddsTable odds = timeline->asked_odds;
    SCOPED(free_pointer) OddsRow *room = allocate((size_t)odds.count, sizeof *room);
    odds = page.style.details ? odds : readable(odds, room);
    if (odds.count < 2)
        return;
    bool shows_b = needs_showing(&timeline->asked_outcomes, WIN_B);
    Columns table = {.align = shows_b ? "rrrlr" : "rrrll"};
    columns_add_all(
        &table,
        STRINGS(fitted(gauge_label(settings, timeline->asked.by).text, 20).text, "games",
                fitted(outcome_label(settings, WIN_A).text, 14).text, "",
                shows_b ? fitted(outcome_label(settings, WIN_B).text, 14).text : "interval"));
    for (int row = odds.count - 1; row >= 0; row--)
        add_row(&table, page, result, &odds.rows[row]);
    page_end_line(page);
    columns_write(&table, page, true);
}

static void say_unreached(Page page, const Result *result, const char *position) {
    const Timeline *timeline = result->timeline;
    const char *stage = result->settings.rules->stage;
    page_say(page, INK_WARNING, 0, "No game went on %s: none of the %s played.", position,
             with_commas(result->summary.games).text);
    int longest = timeline->stage_count ? timeline->stages[timeline->stage_count - 1].stage : 0;
    if (longest > timeline->asked.after)
        page_say(page, INK_PLAIN, 0, "Leave out --given to see the positions that came up.");
    else if (longest > 0)
        page_say(page, INK_PLAIN, 0, "All were over by the end of %s %s.", stage,
                 with_commas((uint64_t)longest).text);
}

void write_position_text(Page page, const Result *result) {
    const Timeline *timeline = result->timeline;
    const Settings *settings = &result->settings;
    Summary summary = summarise_outcomes(&timeline->asked_outcomes, result->confidence);
    SCOPED_TEXT position = position_in_words(settings->rules, &timeline->asked);
    if (summary.games == 0) {
        say_unreached(page, result, position.bytes);
        return;
    }
    if (summary.games < FEWEST_FOR_ODDS)
        page_say(page, INK_WARNING, 0,
                 "Too few games to go by: only %s of %s went on %s. Play more with --games.",
                 with_commas(summary.games).text, with_commas(result->summary.games).text,
                 position.bytes);
    else
        page_say(
            page, INK_BOLD, 0, "Of the %s games that went on %s, %s %s in %s (%s interval: %s).",
            with_commas(summary.games).text, position.bytes, the_side(settings, 0).text,
            settings->rules->triumph, rate_text(summary.rates[WIN_A]).text,
            percent_text(result->confidence).text, rate_interval_text(summary.rates[WIN_A]).text);
    page_end_line(page);
    write_outcomes_text(page, settings, &summary);
    write_table(page, result);
}
