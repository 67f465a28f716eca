// Changes one assumption at a time, on shared dice, to see which of them the odds depend on.
#pragma once

#include "analysis/readings.h"

#define A_POINT 0.01

typedef enum {
    MATTERS,    // surely moves win_a by more than a point
    UNRESOLVED, // the games cannot tell which
    NEGLIGIBLE, // surely within a point
    SKIPPED,    // cannot be played
} Verdict;

extern const char *const verdict_names[];

typedef struct {
    Slot slot;
    Value value;
    Verdict verdict;
    char *reason; // why it was skipped
    uint64_t games;
    Estimate rate, difference; // of win_a; the difference's interval is corrected
    int order;                 // as declared
} Change;

typedef struct {
    Result base;
    Change *changes; // greatest effect first, and the skipped last
    int count;
    bool has_readings, complete;
    Readings readings;
    uint64_t games;
} Audit;

// Each change holds a copy of the settings, and a rules file can declare millions.
enum { MOST_CHANGES = 2000 };
bool audit_is_too_large(const Settings *settings, unsigned kinds);

// `kinds` has a bit for each Kind to try. Fills `audit`, which must stay where it is.
void audit(Runner *runner, const Scenario *scenario, unsigned kinds, double confidence,
           Audit *audit);
void audit_free(Audit *audit);

// The line of help for the change's value, or NULL if it is not a choice.
const char *change_meaning(const Change *change);
