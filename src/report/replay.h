// One game, told turn by turn, and then the figures that a batch records for it.
#pragma once

#include "report/output.h"
#include "scenario/scenario.h"
#include "stats/course/forecast.h"

// `why` follows the game's number in the text, to say how it was chosen. If the game meets a
// mistake, the story ends there and that is returned. With a forecast, the odds are told too.
const Mistake *write_replay(Output *output, const Scenario *scenario, uint64_t game,
                            const char *why, const Forecast *forecast);

// The table as it is set up, for a rule set that draws one.
void write_sketch(Output *output, const Settings *settings);
