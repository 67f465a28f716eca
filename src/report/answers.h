// The reports of tune, compare, audit, best and dice in each format, and the words that the formats
// share.
#pragma once

#include "analysis/audit.h"
#include "analysis/best/best.h"
#include "analysis/compare.h"
#include "analysis/dice_odds.h"
#include "analysis/tune.h"
#include "report/text/page.h"

Writer write_tuning_text, write_tuning_csv, write_tuning_json;             // of a Tuning
Writer write_comparison_text, write_comparison_csv, write_comparison_json; // of a Comparison
Writer write_audit_text, write_audit_csv, write_audit_json;                // of an Audit
Writer write_best_text, write_best_csv, write_best_json;                   // of a Best
Writer write_dice_text, write_dice_csv, write_dice_json;                   // of a DiceOdds

// "even", "win_a=0.6", "max:win_a" or "casualties_a=17"
ShortText target_name(const RuleSet *rules, Target target);

// What sets the second apart: another scenario's name, and the values that differ.
Text second_in_words(const Comparison *comparison);

extern const char *const extreme_names[]; // of an audit's two readings
