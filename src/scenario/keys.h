// Reads the keys at the top of a scenario or a result file.
#pragma once

#include "scenario/loader.h"

// Adds the scenarios that the source holds, or faults.
void load_source(Loader *loader, const Source *source, const Link *link);

// The same for a result file of any size, which is read one result at a time.
void load_results(Loader *loader, Input *input, const Link *link);
