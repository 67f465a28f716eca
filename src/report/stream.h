// Writes the results of a series to one output as they come.
#pragma once

#include "analysis/series.h"
#include "report/json/writer.h"
#include "report/tables/results.h"
#include "report/text/sweep.h"

typedef struct {
    Output *output;
    const Series *series;
    Layout layout;
    Json json;
    Columns overview;
    SweepView *views; // for text: one for each scenario, used if it is a sweep
    size_t written;
} Stream;

Stream stream_begin(Output *output, const Series *series);

// Formats a result. It changes nothing, so any thread may do it.
Text stream_draft(const Stream *stream, const Result *result);
void stream_add(Stream *stream, const Result *result, const Text *draft);

bool stream_wants_games(const Stream *stream);
void stream_add_games(Stream *stream, const Result *result, uint64_t first, const GameResult *games,
                      size_t count);
void stream_end(Stream *stream);
