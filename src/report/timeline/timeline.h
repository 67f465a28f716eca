// A result's timeline in each format.
#pragma once

#include "report/json/writer.h"
#include "report/tables/results.h"
#include "report/text/words.h"

void write_timeline_text(Page page, const Result *result);
void write_position_text(Page page, const Result *result); // for --after

// "strength_a=25..29", or nothing if that gauge may be anything.
ShortText given_text(const RuleSet *rules, const Asked *asked, int gauge);

// "after assault 3 with strength_a=25..29"
Text position_in_words(const RuleSet *rules, const Asked *asked);

// The members "timeline", "tension" and, if one was asked about, "position".
void json_timeline(Json *json, const Result *result);

// What a timeline adds to a summary's row. The list of columns ends with NULL.
const char *const *tension_columns(bool has_position);
void tension_cells(Csv *csv, const Result *result);

void stage_rows(Csv *csv, const Layout *layout, const Result *result);
void odds_rows(Csv *csv, const Layout *layout, const Result *result);
