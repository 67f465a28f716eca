#include "report/tables/results.h"

#include "base/names.h"
#include "scenario/read/spreadsheet.h"

#include <stdlib.h>

static const char *const metric_suffixes[] = {"mean",   "low", "high", "sd", "p5",
                                              "median", "p95", "min",  "max"};

static void add_column(const char ***names, size_t *count, const char *name) {
    for (size_t i = 0; i < *count; i++)
        if (same_name((*names)[i], name))
            return;
    APPEND(*names, *count, name);
}

void layout_add(Layout *layout, const RuleSet *rules, const Grid *varied) {
    layout->has_users_names |= rules->is_users || rules->count_count > 0;
    layout->has_links |= rules->link_count > 0;
    layout->has_counts |= rules->count_count > 0;
    for (int axis = 0; axis < varied->count; axis++)
        add_column(&layout->varied, &layout->varied_count, varied->axes[axis].slot.path);
    FOR_EACH (link, rules->links, rules->link_count)
        add_column(&layout->varied, &layout->varied_count, link->slot.path);
    for (int metric = 0; metric < rules->metric_count; metric++)
        add_column(&layout->metrics, &layout->metric_count, rules->metrics[metric].name);
    FOR_EACH (gauge, rules->gauges, rules->gauge_count)
        add_column(&layout->gauges, &layout->gauge_count, gauge->name);
}

Layout layout_of(const Scenario *scenarios, size_t count) {
    Layout layout = {0};
    for (size_t i = 0; i < count; i++)
        layout_add(&layout, scenarios[i].settings.rules, &scenarios[i].vary);
    return layout;
}

void layout_free(Layout *layout) {
    free(layout->varied);
    free(layout->metrics);
    free(layout->gauges);
    *layout = (Layout){0};
}

int metric_named(const Metric *metrics, int count, const char *name) {
    for (int metric = 0; metric < count; metric++)
        if (same_name(metrics[metric].name, name))
            return metric;
    return -1;
}

typedef struct {
    ShortText *items;
    size_t count;
} Names;

static void add_names(Names *names, const char *const *more) {
    for (; more && *more; more++)
        APPEND(names->items, names->count, shortf("%s", *more));
}

static void add_rate_names(Names *names) {
    for (const char *const *outcome = outcome_names; *outcome; outcome++)
        add_names(names, STRINGS(*outcome, shortf("%s_low", *outcome).text,
                                 shortf("%s_high", *outcome).text));
}

static void add_stage_names(Names *names, const Layout *layout) {
    add_names(names, STRINGS("games", "complete", "stage", "played", "going", "in_doubt"));
    for (const char *const *outcome = outcome_names; *outcome; outcome++)
        add_names(names, STRINGS(shortf("ended_%s", *outcome).text));
    FOR_EACH (gauge, layout->gauges, layout->gauge_count)
        for (const char *const *suffix = STRINGS("mean", "p5", "median", "p95"); *suffix; suffix++)
            add_names(names, STRINGS(shortf("%s_%s", *gauge, *suffix).text));
}

static void add_odds_names(Names *names) {
    add_names(names, STRINGS("games", "complete", "stage", "gauge", "from", "to", "count"));
    add_rate_names(names);
    add_names(names, STRINGS("given"));
}

static void add_summary_names(Names *names, const Layout *layout) {
    add_names(names, STRINGS("games", "complete"));
    add_rate_names(names);
    FOR_EACH (metric, layout->metrics, layout->metric_count)
        for (int i = 0; i < COUNT_OF(metric_suffixes); i++)
            add_names(names, STRINGS(shortf("%s_%s", *metric, metric_suffixes[i]).text));
    add_names(names, context_columns);
}

static void add_game_names(Names *names, const Layout *layout) {
    add_names(names, STRINGS("game", "outcome"));
    size_t fixed = names->count;
    FOR_EACH (metric, layout->metrics, layout->metric_count) {
        bool taken = same_name(*metric, "complete");
        FOR_EACH (name, names->items, fixed)
            taken |= same_name(*metric, name->text);
        add_names(names, STRINGS(shortf("%s%s", taken ? METRIC_PREFIX : "", *metric).text));
    }
    add_names(names, STRINGS("complete"));
}

static bool is_among(const char *name, const Names *names) {
    FOR_EACH (other, names->items, names->count)
        if (same_name(name, other->text))
            return true;
    return false;
}

// A path that starts with the prefix gets another, so that a reader can always take one off.
static bool needs_prefix(const char *path, const Names *others) {
    return is_among(path, others) || path_of_column(path) != path;
}

void table_heading(Csv *csv, const Layout *layout, CsvTable table, const char *const *further) {
    enum { BEFORE_VARIED = 2 };
    Names names = {0};
    add_names(&names, STRINGS("scenario", "ruleset", "changes", "seed"));
    add_names(&names, layout->has_links ? STRINGS("links") : NULL);
    add_names(&names, layout->has_counts ? STRINGS("counts") : NULL);
    if (table == TABLE_SUMMARY)
        add_summary_names(&names, layout);
    else if (table == TABLE_HISTOGRAM)
        add_names(&names,
                  STRINGS("games", "complete", "metric", "value", "count", "share", "at_least"));
    else if (table == TABLE_STAGES)
        add_stage_names(&names, layout);
    else if (table == TABLE_ODDS)
        add_odds_names(&names);
    else
        add_game_names(&names, layout);
    for (; further && *further; further++) // a user's metric may be called comebacks
        add_names(
            &names,
            STRINGS(shortf("%s%s", is_among(*further, &names) ? "tension." : "", *further).text));
    for (size_t i = 0; i < BEFORE_VARIED; i++)
        csv_text(csv, names.items[i].text);
    FOR_EACH (path, layout->varied, layout->varied_count) {
        bool prefixed = layout->has_users_names && needs_prefix(*path, &names);
        SCOPED_TEXT name = text_format("%s%s", prefixed ? PARAM_PREFIX : "", *path);
        csv_text(csv, name.bytes);
    }
    for (size_t i = BEFORE_VARIED; i < names.count; i++)
        csv_text(csv, names.items[i].text);
    csv_end_row(csv);
    free(names.items);
}

static void point_cells(Csv *csv, const Layout *layout, const Scenario *scenario,
                        const Settings *settings) {
    csv_text(csv, scenario->name);
    csv_text(csv, settings->rules->name);
    for (size_t i = 0; i < layout->varied_count; i++) {
        Slot slot;
        if (settings_find(settings, layout->varied[i], &slot))
            csv_value(csv, slot.param, settings_get(settings, &slot));
        else
            csv_blanks(csv, 1);
    }
}

static void question_cells(Csv *csv, const Layout *layout, const Scenario *scenario) {
    csv_text(csv, scenario->changes);
    csv_seed(csv, scenario->seed);
    if (layout->has_links)
        csv_links(csv, scenario->settings.rules);
    if (layout->has_counts)
        csv_counts(csv, scenario->settings.rules);
}

void identity_cells(Csv *csv, const Layout *layout, const Result *result) {
    point_cells(csv, layout, result->scenario, &result->settings);
    question_cells(csv, layout, result->scenario);
}

static void metric_cells(Csv *csv, const MetricSummary *metric) {
    csv_estimate(csv, metric->mean);
    csv_real(csv, metric->sd);
    int32_t ranks[] = {metric->p5, metric->median, metric->p95, metric->min, metric->max};
    for (int i = 0; i < COUNT_OF(ranks); i++)
        csv_whole(csv, ranks[i]);
}

void summary_cells(Csv *csv, const Layout *layout, const Result *result) {
    identity_cells(csv, layout, result);
    csv_whole(csv, (int64_t)result->summary.games);
    csv_bool(csv, result_complete(result));
    for (int outcome = 0; outcome < OUTCOME_COUNT; outcome++)
        csv_estimate(csv, result->summary.rates[outcome]);
    for (size_t column = 0; column < layout->metric_count; column++) {
        int metric = metric_named(result->settings.rules->metrics,
                                  result->settings.rules->metric_count, layout->metrics[column]);
        if (metric >= 0)
            metric_cells(csv, &result->summary.metrics[metric]);
        else
            csv_blanks(csv, COUNT_OF(metric_suffixes));
    }
    csv_context(csv, result->scenario, &result->settings, result->confidence);
}

void unplayed_cells(Csv *csv, const Layout *layout, const Scenario *scenario, int known,
                    double confidence) {
    Layout start = {.varied = layout->varied, .varied_count = (size_t)known};
    point_cells(csv, &start, scenario, &scenario->settings);
    csv_blanks(csv, (int)layout->varied_count - known);
    question_cells(csv, layout, scenario);
    csv_blanks(csv, 2 + 3 * OUTCOME_COUNT + (int)layout->metric_count * COUNT_OF(metric_suffixes));
    csv_context(csv, scenario, &scenario->settings, confidence);
}

static Text identity_text(const Csv *csv, const Layout *layout, const Result *result) {
    Text identity = {0};
    identity_cells(&(Csv){.text = &identity, .dialect = csv->dialect}, layout, result);
    return identity;
}

static void begin_row_with(Csv *csv, const Text *cells) {
    text_add_bytes(csv->text, cells->bytes, cells->length);
    csv->follows = true;
}

void histogram_rows(Csv *csv, const Layout *layout, const Result *result) {
    SCOPED_TEXT identity = identity_text(csv, layout, result);
    const Summary *summary = &result->summary;
    for (int i = 0; i < summary->metric_count; i++) {
        const MetricSummary *metric = &summary->metrics[i];
        uint64_t at_least = summary->games;
        FOR_EACH (bin, metric->bins, metric->bin_count) {
            uint64_t count = counts_total(&bin->counts);
            begin_row_with(csv, &identity);
            csv_whole(csv, (int64_t)summary->games);
            csv_bool(csv, result_complete(result));
            csv_text(csv, result->settings.rules->metrics[i].name);
            csv_whole(csv, bin->value);
            csv_whole(csv, (int64_t)count);
            csv_real(csv, (double)count / (double)summary->games);
            csv_real(csv, (double)at_least / (double)summary->games);
            csv_end_row(csv);
            at_least -= count;
        }
    }
}

void game_rows(Csv *csv, const Layout *layout, const Result *result, uint64_t first,
               const GameResult *games, size_t count) {
    SCOPED_TEXT identity = identity_text(csv, layout, result);
    SCOPED(free_pointer) int *metrics = allocate(layout->metric_count, sizeof *metrics);
    for (size_t column = 0; column < layout->metric_count; column++)
        metrics[column] =
            metric_named(result->settings.rules->metrics, result->settings.rules->metric_count,
                         layout->metrics[column]);
    for (size_t i = 0; i < count; i++) {
        begin_row_with(csv, &identity);
        csv_whole(csv, (int64_t)(first + i));
        csv_blanks(csv, 1);
        text_add(csv->text, outcome_names[games[i].outcome]);
        for (size_t column = 0; column < layout->metric_count; column++) {
            if (metrics[column] >= 0)
                csv_whole(csv, games[i].metrics[metrics[column]]);
            else
                csv_blanks(csv, 1);
        }
        csv_bool(csv, result_complete(result) || i + 1 < count);
        csv_end_row(csv);
    }
}
