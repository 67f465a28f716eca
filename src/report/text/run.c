#include "report/text/run.h"

#include "report/text/figures.h"
#include "rules/counts.h"

#include <string.h>

#define OVERVIEW_COLUMNS "llrl"

enum { OUTCOME_BAR = 24, HISTOGRAM_ROWS = 6, WIDEST_HISTOGRAM_BAR = 20, NARROWEST_BAR = 6 };

static void add_rate(Columns *table, Page page, const char *label, Ink ink, Estimate rate) {
    columns_add(table, label);
    columns_add(table, rate_text(rate).text);
    columns_add_bar(table, page, ink, rate.value, OUTCOME_BAR);
    columns_add(table, rate_interval_text(rate).text);
}

void write_outcomes_text(Page page, const Settings *settings, const Summary *summary) {
    Columns table = {.align = "lrll", .labelled = settings->rules->count_count > 0};
    for (Outcome outcome = 0; outcome < OUTCOME_COUNT; outcome++) {
        if (outcome >= DRAW && summary->outcomes.games[outcome] == 0)
            continue;
        add_rate(&table, page, fitted(outcome_label(settings, outcome).text, 22).text,
                 outcome_ink(outcome), summary->rates[outcome]);
    }
    for (int i = first_count(settings->rules); i < summary->metric_count; i++)
        add_rate(&table, page, metric_label(settings, i).text, INK_PLAIN, summary->metrics[i].mean);
    columns_write(&table, page, false);
}

// The metrics before the counts, which are shown as rates.
static int own_metrics(const Result *result) {
    return first_count(result->settings.rules);
}

static Columns brief_metrics(const Result *result) {
    Columns table = {.align = "lrr", .labelled = true};
    columns_add_all(&table, STRINGS("", "mean", "range"));
    for (int i = 0; i < own_metrics(result) && columns_rows(&table) <= HISTOGRAM_ROWS; i++) {
        const MetricSummary *metric = &result->summary.metrics[i];
        if (is_unused(result, i))
            continue;
        columns_add(&table, brief_label(&result->settings, i).text);
        columns_add(&table, mean_text(metric->mean).text);
        columns_add(&table, span_text(metric->min, metric->max).text);
    }
    return table;
}

// Side A's losses or, if a rules file keeps none, the first metric that varies; or -1.
static int charted_metric(const Result *result) {
    if (!is_unused(result, CASUALTIES_A))
        return CASUALTIES_A;
    for (int i = 0; i < own_metrics(result); i++)
        if (result->summary.metrics[i].min < result->summary.metrics[i].max)
            return i;
    return -1;
}

typedef struct {
    int low, high;
    uint64_t games;
} Band;

// Bands of one width, but for the last, which also takes any long thin tail.
static int band_metric(const MetricSummary *metric, uint64_t games, Band *bands) {
    int64_t common = (int64_t)value_at_rank(metric, games - games / 200) - metric->min + 1;
    int width = (int)((common + HISTOGRAM_ROWS - 1) / HISTOGRAM_ROWS);
    int count = least((metric->max - metric->min) / width + 1, HISTOGRAM_ROWS);
    for (int i = 0; i < count; i++) {
        int low = metric->min + i * width;
        bands[i] = (Band){low, i == count - 1 ? metric->max : low + width - 1, 0};
    }
    FOR_EACH (bin, metric->bins, metric->bin_count)
        bands[least((bin->value - metric->min) / width, count - 1)].games +=
            counts_total(&bin->counts);
    return count;
}

static Columns histogram_table(Page page, const Result *result, int bar_width) {
    Band bands[HISTOGRAM_ROWS] = {0};
    uint64_t games = result->summary.games, tallest = 1;
    int metric = charted_metric(result);
    int count = band_metric(&result->summary.metrics[metric], games, bands);
    for (int i = 0; i < count; i++)
        tallest = bands[i].games > tallest ? bands[i].games : tallest;
    Columns table = {.align = "rrl"};
    FOR_EACH (band, bands, count) {
        if (band->low == band->high)
            columns_add(&table, shortf("%d", band->low).text);
        else
            columns_add(&table,
                        shortf(bands->low < 0 ? "%d to %d" : "%d-%d", band->low, band->high).text);
        columns_add(&table, share_text(band->games, games).text);
        columns_add_bar(&table, page, INK_SIDE_A, (double)band->games / (double)tallest, bar_width);
    }
    return table;
}

static void write_histogram_heading(Page page, const Result *result, int width) {
    ShortText label = metric_label(&result->settings, charted_metric(result));
    text_add(page.text, "  ");
    text_add_printable(page.text, fitted(label.text, width - 2).text);
}

static void write_histogram_alone(Page page, const Result *result) {
    Columns histogram = histogram_table(page, result, WIDEST_HISTOGRAM_BAR);
    page_say(page, INK_FAINT, 2, "  %s",
             metric_label(&result->settings, charted_metric(result)).text);
    columns_write(&histogram, page, false);
}

// The first metrics, and beside them the histogram if there is room.
static void write_figures(Page page, const Result *result) {
    enum { GAP = 3 };
    Columns metrics = brief_metrics(result);
    if (charted_metric(result) < 0 || page.style.marked) { // the page draws its own
        columns_write(&metrics, page, true);
        return;
    }
    Columns histogram = histogram_table(page, result, 1);
    int room = SCREEN_WIDTH - 1 - GAP - columns_width(&metrics);
    int bar_width = least(room - columns_width(&histogram) + 1, WIDEST_HISTOGRAM_BAR);
    columns_free(&histogram);
    if (bar_width < NARROWEST_BAR) {
        columns_write(&metrics, page, true);
        write_histogram_alone(page, result);
        return;
    }
    histogram = histogram_table(page, result, bar_width);
    for (int row = 0; row < greatest(columns_rows(&metrics), 1 + columns_rows(&histogram)); row++) {
        if (row == 0)
            page_ink(page, INK_FAINT);
        columns_write_row(&metrics, page, row);
        text_repeat(page.text, " ", GAP);
        if (row == 0) {
            write_histogram_heading(page, result, room);
            page_ink(page, INK_PLAIN);
        } else {
            columns_write_row(&histogram, page, row - 1);
        }
        page_end_line(page);
    }
    columns_free(&metrics);
    columns_free(&histogram);
}

static void write_all_figures(Page page, const Result *result) {
    Columns table = {.align = "lrrrr", .labelled = true};
    columns_add_all(&table, STRINGS("", "mean", "median", "9 games in 10", "range"));
    for (int i = 0; i < own_metrics(result); i++) {
        const MetricSummary *metric = &result->summary.metrics[i];
        columns_add(&table, metric_label(&result->settings, i).text);
        columns_add(&table, mean_text(metric->mean).text);
        columns_add(&table, shortf("%d", metric->median).text);
        columns_add(&table, span_text(metric->p5, metric->p95).text);
        columns_add(&table, span_text(metric->min, metric->max).text);
    }
    columns_write(&table, page, true);
    if (charted_metric(result) < 0)
        return;
    page_end_line(page);
    write_histogram_alone(page, result);
}

void write_result_text(Page page, const Result *result) {
    const Summary *summary = &result->summary;
    say_heading(page, result->scenario, &result->settings, NULL);
    if (!result_complete(result))
        page_say(page, INK_WARNING, 0, "Incomplete: play was interrupted.");
    say_verdict(page, result);
    say_unfinished(page, summary->outcomes.games[UNFINISHED], summary->games);
    page_end_line(page);
    write_outcomes_text(page, &result->settings, summary);
    page_end_line(page);
    int used = 0;
    for (int i = 0; i < own_metrics(result); i++)
        used += !is_unused(result, i);
    if (page.style.details) {
        write_all_figures(page, result);
    } else if (used > 0) {
        write_figures(page, result);
        say_metrics_left_out(page, result->settings.rules, used - HISTOGRAM_ROWS);
    }
    if (page.style.details || used > 0)
        page_end_line(page);
    say_method(page, games_text(result).text, result->scenario->seed);
    say_caveats(page, result->settings.rules);
}

static bool is_of_position(const Result *result) {
    return result->timeline && result->timeline->asked.after > 0;
}

// The games that the result's own page tells of.
static const Counts *outcomes_told(const Result *result) {
    return is_of_position(result) ? &result->timeline->asked_outcomes : &result->summary.outcomes;
}

static void overview_add_outcome(Columns *overview, Page page, const Result *result,
                                 const char *name, Outcome outcome) {
    Summary summary = summarise_outcomes(outcomes_told(result), result->confidence);
    Estimate rate = summary.rates[outcome];
    bool too_few = is_of_position(result) && summary.games < FEWEST_FOR_ODDS;
    columns_add(overview, fitted(name, 34).text);
    columns_add(overview, fitted(outcome_label(&result->settings, outcome).text, 16).text);
    columns_add(overview, too_few ? "" : rate_text(rate).text);
    if (too_few)
        columns_add(overview, "too few games");
    else if (result_complete(result))
        columns_add_bar(overview, page, outcome_ink(outcome), rate.value, 12);
    else
        columns_add(overview, "incomplete");
}

void overview_add(Columns *overview, Page page, const Result *result) {
    overview->align = OVERVIEW_COLUMNS;
    SCOPED_TEXT name = {0};
    if (result->scenario->vary.count > 0) // one point of a sweep, played again
        text_add_point(&name, &result->scenario->vary, result->point);
    overview_add_outcome(overview, page, result, name.length ? name.bytes : result->scenario->name,
                         WIN_A);
    for (Outcome outcome = WIN_B; outcome < OUTCOME_COUNT; outcome++)
        if (needs_showing(outcomes_told(result), outcome))
            overview_add_outcome(overview, page, result, "", outcome);
}

void overview_add_sweep(Columns *overview, const Scenario *scenario, size_t points) {
    overview->align = OVERVIEW_COLUMNS;
    columns_add(overview, fitted(scenario->name, 34).text);
    columns_add(overview,
                shortf("%s point%s", with_commas(points).text, plural((int64_t)points)).text);
    columns_add(overview, "");
    columns_add(overview, "see above");
}

void overview_write(Columns *overview, Page page, size_t scenarios) {
    size_t reached = 0; // a scenario is named in its first row alone
    for (size_t cell = 0; cell < overview->count; cell += strlen(OVERVIEW_COLUMNS))
        reached += *overview->cells[cell] != '\0';
    if (reached == scenarios)
        page_say(page, INK_BOLD, 0, "All %zu scenarios", scenarios);
    else
        page_say(page, INK_WARNING, 0, "Only %zu of %zu scenarios were reached", reached,
                 scenarios);
    columns_write(overview, page, false);
}
