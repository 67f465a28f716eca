// The three CSV tables of results: summary, histogram and games.
#pragma once

#include "analysis/result.h"
#include "report/tables/csv.h"

// The columns that these scenarios need between them. A row leaves another rule set's blank.
typedef struct {
    const char **varied, **metrics;
    size_t varied_count, metric_count;
} Layout;

void layout_add(Layout *layout, const RuleSet *rules, const Grid *varied);
Layout layout_of(const Scenario *scenarios, size_t count);
void layout_free(Layout *layout);

// The heading and a summary's row are left open, so that a command may add columns of its own.
void table_heading(Csv *csv, const Layout *layout, CsvTable table);
void summary_cells(Csv *csv, const Layout *layout, const Result *result);

// A summary's row without figures, and with only the first `known` of the varied values.
void unplayed_cells(Csv *csv, const Layout *layout, const Scenario *scenario, int known,
                    double confidence);
void histogram_rows(Csv *csv, const Layout *layout, const Result *result);
void game_rows(Csv *csv, const Layout *layout, const Result *result, uint64_t first,
               const GameResult *games, size_t count);
