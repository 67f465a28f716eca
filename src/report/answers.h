// The reports of tune, compare and audit, in the page's format.
#pragma once

#include "analysis/audit.h"
#include "analysis/compare.h"
#include "analysis/tune.h"
#include "report/text/page.h"

void write_tuning(Page page, const Tuning *tuning);
void write_tuning_text(Page page, const Tuning *tuning);

// "even", "win_a=0.6" or "casualties_a=17"
ShortText target_name(const RuleSet *rules, Target target);

void write_comparison(Page page, const Comparison *comparison);

void write_audit(Page page, const Audit *audit);
void write_audit_text(Page page, const Audit *audit);
