// Numbers as people write them. Every reader takes tidied() text, and on failure may leave a hint:
// a sentence on what went wrong, or "".
#pragma once

#include "base/faults.h"

#define MOST_GAMES UINT64_C(1000000000000)
#define LAST_GAME (2 * MOST_GAMES) // a search plays those after any that a run can reach

// 6, 6.0, .5, 2e3: finite, in decimal, with a point and without separators.
bool read_real(const char *text, double *number, const char **hint);
bool read_whole(const char *text, double *number, const char **hint);

// 0.25, 25% or 1/4.
bool read_share(const char *text, double *share, const char **hint);

// "NAME is TEXT, but must be ALLOWED. HINT". Returns false.
bool refuse_value(Faults *faults, Place place, const char *name, const char *text,
                  const char *allowed, const char *hint);

// These report their own faults. A count may be written 2M or 50k, and runs from 1 to `most`.
bool read_count(const char *name, const char *text, uint64_t most, uint64_t *count, Place place,
                Faults *faults);
bool read_seed(const char *text, uint64_t *seed, Place place, Faults *faults);
bool read_precision(const char *text, double *precision, Place place, Faults *faults);
bool read_confidence(const char *text, double *confidence, Place place, Faults *faults);
