// A tally of how games went, turned into shares, percentiles and tables of odds.
#pragma once

#include "stats/course/course_tally.h"

enum { FEWEST_FOR_ODDS = 100 }; // games, which tell a chance within ten points

enum { FEWEST_TO_LEARN = 5000 }; // games; with fewer, the tension's intervals cannot be trusted

typedef struct {
    double mean;
    int32_t min, p5, median, p95, max;
    int32_t width; // the percentiles are exact if this is 1, and otherwise within it
} GaugeSummary;

// The games that went on with a gauge from one value to another.
typedef struct {
    int32_t from, to;
    Counts outcomes;
} OddsRow;

// In rising order, leaving out the values that never came up.
typedef struct {
    OddsRow *rows;
    int count;
} OddsTable;

typedef struct {
    int stage;
    uint64_t played, going, in_doubt;
    Counts ended;         // so far
    GaugeSummary *gauges; // unless no game played it
    OddsTable odds;       // empty at some late stages
} Stage;

// The positions at which side A's chance was rated within one tenth.
typedef struct {
    uint64_t positions;
    double rated, won;
} Rating;

enum { RATINGS = 10 };

typedef struct {
    Stage *stages;
    int stage_count;
    uint64_t without_stages, played_on; // games

    Asked asked;
    Counts asked_outcomes;
    OddsTable asked_odds;

    Tension tension;
    uint64_t learnt_from; // games
    Rating calibration[RATINGS];
    Arena memory;
} Timeline;

// `outcomes` are those of the tally's games, of which there is at least one.
Timeline *timeline_new(const CourseTally *tally, const Counts *outcomes, double confidence);
void timeline_free(Timeline *timeline); // which may be NULL

bool gauge_is_unused(const Timeline *timeline, int gauge); // it was always 0

// The first stage by which so many of the games were over. The timeline has stages.
const Stage *stage_by_which_over(const Timeline *timeline, double share);

// By how much the ratings missed, on average.
double calibration_error(const Timeline *timeline);
