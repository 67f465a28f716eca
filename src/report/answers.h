// The reports of tune, compare and audit in each format, and the words that the formats share.
#pragma once

#include "analysis/audit.h"
#include "analysis/compare.h"
#include "analysis/tune.h"
#include "report/text/page.h"

void write_tuning_text(Page page, const Tuning *tuning);
void write_tuning_csv(Page page, const Tuning *tuning);
void write_tuning_json(Page page, const Tuning *tuning);
void write_comparison_text(Page page, const Comparison *comparison);
void write_comparison_csv(Page page, const Comparison *comparison);
void write_comparison_json(Page page, const Comparison *comparison);
void write_audit_text(Page page, const Audit *audit);
void write_audit_csv(Page page, const Audit *audit);
void write_audit_json(Page page, const Audit *audit);

// "even", "win_a=0.6" or "casualties_a=17"
ShortText target_name(const RuleSet *rules, Target target);

// What sets the second apart: another scenario's name, and the values that differ.
Text second_in_words(const Comparison *comparison);

extern const char *const extreme_names[]; // of an audit's two readings
