// Writes CSV cells in any dialect.
#pragma once

#include "report/output.h"
#include "scenario/scenario.h"
#include "stats/interval.h"

typedef struct {
    Text *text;
    Dialect dialect;
    bool follows; // the next cell needs a separator
} Csv;

Csv csv_begin_file(Text *text, Dialect dialect);
void csv_end_row(Csv *csv);

// Text stays text: it is quoted where need be, and a spreadsheet cannot take it for a formula, nor
// in Excel's dialects for a number or a date.
void csv_text(Csv *csv, const char *text);
void csv_texts(Csv *csv, const char *const *texts); // a cell for each; ends with NULL
void csv_blanks(Csv *csv, int count);
void csv_whole(Csv *csv, int64_t number);
void csv_seed(Csv *csv, uint64_t seed);
void csv_real(Csv *csv, double number); // blank if it is not finite
void csv_bool(Csv *csv, bool truth);
void csv_value(Csv *csv, const Param *param, Value value);
void csv_estimate(Csv *csv, Estimate estimate); // three cells

// The columns that end a table with what a reader needs to make sense of it.
extern const char *const context_columns[];
void csv_context(Csv *csv, const Scenario *scenario, const Settings *settings, double confidence);

// One cell each, as the options take them: "a:win_a,turns<9; b:draw".
void csv_links(Csv *csv, const RuleSet *rules);
void csv_counts(Csv *csv, const RuleSet *rules);

// In a table of one scenario, these end the heading and each row, with any links and counts.
void csv_end_heading_of(Csv *csv, const RuleSet *rules);
void csv_end_row_of(Csv *csv, const RuleSet *rules);
