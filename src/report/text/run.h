// One result on one screen.
#pragma once

#include "report/text/words.h"

void write_result_text(Page page, const Result *result);
void write_outcomes_text(Page page, const Settings *settings, const Summary *summary);

// The table that closes a batch: a row for each scenario, and more if some games had no winner.
void overview_add(Columns *overview, Page page, const Result *result);
void overview_add_sweep(Columns *overview, const Scenario *scenario, size_t points);
void overview_write(Columns *overview, Page page, size_t scenarios);
