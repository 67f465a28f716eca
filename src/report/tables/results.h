// The CSV tables of results. The rows of a timeline's own are in timeline/.
#pragma once

#include "analysis/result.h"
#include "report/tables/csv.h"

// The columns that these scenarios need between them. A row leaves another rule set's blank.
typedef struct {
    const char **varied, **metrics, **gauges;
    size_t varied_count, metric_count, gauge_count;
    bool has_users_names, has_links, has_counts;
} Layout;

// The linked parameters come after these varied ones.
void layout_add(Layout *layout, const RuleSet *rules, const Grid *varied);
Layout layout_of(const Scenario *scenarios, size_t count);
void layout_free(Layout *layout);

int metric_named(const Metric *metrics, int count, const char *name); // or -1

// A user's name never heads two columns. `further` names a command's own columns, or is NULL; a
// summary's row is left open for their cells.
void table_heading(Csv *csv, const Layout *layout, CsvTable table, const char *const *further);
void identity_cells(Csv *csv, const Layout *layout, const Result *result); // that begin each row
void summary_cells(Csv *csv, const Layout *layout, const Result *result);

// A summary's row without figures, and with only the first `known` of the varied values.
void unplayed_cells(Csv *csv, const Layout *layout, const Scenario *scenario, int known,
                    double confidence);
void histogram_rows(Csv *csv, const Layout *layout, const Result *result);
void game_rows(Csv *csv, const Layout *layout, const Result *result, uint64_t first,
               const GameResult *games, size_t count);
