#include "report/stream.h"

#include "report/text/run.h"
#include "report/timeline/timeline.h"

#include <stdlib.h>

// The view of the result's sweep, or NULL if it is not shown as part of one.
static SweepView *view_of(const Stream *stream, const Result *result) {
    if (!stream->views || !is_sweep(result->scenario))
        return NULL;
    return &stream->views[result->scenario - stream->series->scenarios];
}

Stream stream_begin(Output *output, const Series *series) {
    Stream stream = {
        .output = output, .series = series, .layout = layout_of(series->scenarios, series->count)};
    Text text = {0};
    if (output->style.format == FORMAT_CSV) {
        Csv csv = csv_begin_file(&text, output->style.dialect);
        bool has_tension = series->asked && output->style.table == TABLE_SUMMARY;
        table_heading(&csv, &stream.layout, output->style.table,
                      has_tension ? tension_columns(series->asked->after > 0) : NULL);
    } else if (output->style.format == FORMAT_JSON) {
        stream.json.text = &text;
        json_begin_results(&stream.json, output->style.question, series->confidence);
        stream.json.text = NULL;
    } else {
        stream.views = allocate(series->count, sizeof(SweepView));
        for (size_t i = 0; i < series->count; i++)
            if (is_sweep(&series->scenarios[i]))
                stream.views[i] =
                    sweep_view_new(&series->scenarios[i], series->asked ? &series->asked[i] : NULL);
    }
    sink_send(&output->sink, &text);
    return stream;
}

static bool is_first(const Stream *stream, const Result *result) {
    return result->scenario == stream->series->scenarios && result->point == 0;
}

Text stream_draft(const Stream *stream, const Result *result) {
    Style style = stream->output->style;
    Text text = {0};
    Csv csv = {.text = &text, .dialect = style.dialect};
    if (style.format == FORMAT_JSON) {
        Json json = stream->json;
        json.text = &text;
        json.follows = !is_first(stream, result);
        json_begin_result(&json, result);
        if (result->timeline)
            json_timeline(&json, result);
        json_close(&json);
    } else if (style.format == FORMAT_TEXT) {
        text_add(&text, is_first(stream, result) || result->point > 0 ? "" : "\n\n");
        if (view_of(stream, result))
            sweep_view_draft(view_of(stream, result), (Page){&text, style}, result);
        else if (result->timeline)
            write_timeline_text((Page){&text, style}, result);
        else
            write_result_text((Page){&text, style}, result);
    } else if (style.table == TABLE_SUMMARY) {
        summary_cells(&csv, &stream->layout, result);
        if (result->timeline)
            tension_cells(&csv, result);
        csv_end_row(&csv);
    } else if (style.table == TABLE_HISTOGRAM) {
        histogram_rows(&csv, &stream->layout, result);
    } else if (style.table == TABLE_STAGES) {
        stage_rows(&csv, &stream->layout, result);
    } else if (style.table == TABLE_ODDS) {
        odds_rows(&csv, &stream->layout, result);
    }
    return text;
}

static void end_sweep(Stream *stream, SweepView *view) {
    Text text = {0};
    sweep_view_end(view, (Page){&text, stream->output->style});
    sink_send(&stream->output->sink, &text);
    overview_add_sweep(&stream->overview, view->scenario, view->points);
    view->points = 0;
}

// Like the answers of the other analyses, a lone timeline is found at the top level too.
static void repeat_lone_timeline(Stream *stream, const Result *result) {
    if (!result->timeline || stream->series->count > 1 || grid_size(&result->scenario->vary) > 1)
        return;
    Text text = {0};
    stream->json.text = &text;
    stream->json.follows = true;
    json_close(&stream->json);
    json_timeline(&stream->json, result);
    stream->json.text = NULL;
    sink_send(&stream->output->sink, &text);
}

void stream_add(Stream *stream, const Result *result, const Text *draft) {
    Style style = stream->output->style;
    sink_write(&stream->output->sink, draft);
    SweepView *view = view_of(stream, result);
    if (view)
        sweep_view_note(view, result);
    if (view && view->points == grid_size(&result->scenario->vary))
        end_sweep(stream, view);
    else if (!view && style.format == FORMAT_TEXT)
        overview_add(&stream->overview, (Page){NULL, style}, result);
    if (style.format == FORMAT_JSON)
        repeat_lone_timeline(stream, result);
    stream->written++;
}

bool stream_wants_games(const Stream *stream) {
    return stream->output->style.format == FORMAT_CSV && stream->output->style.table == TABLE_GAMES;
}

void stream_add_games(Stream *stream, const Result *result, uint64_t first, const GameResult *games,
                      size_t count) {
    Text text = {0};
    if (stream_wants_games(stream))
        game_rows(&(Csv){.text = &text, .dialect = stream->output->style.dialect}, &stream->layout,
                  result, first, games, count);
    sink_send(&stream->output->sink, &text);
}

void stream_end(Stream *stream) {
    Style style = stream->output->style;
    for (size_t i = 0; stream->views && i < stream->series->count; i++) {
        if (stream->views[i].points > 0) // it was cut short
            end_sweep(stream, &stream->views[i]);
        sweep_view_free(&stream->views[i]);
    }
    free(stream->views);
    Text text = {0};
    if (style.format == FORMAT_JSON) {
        Json json = stream->json;
        json.text = &text;
        json.follows = stream->written > 0;
        json_end_results(&json, style.question);
    } else if (stream->overview.count > 0 && stream->series->count > 1) {
        text_add(&text, "\n\n");
        overview_write(&stream->overview, (Page){&text, style}, stream->series->count);
    }
    sink_send(&stream->output->sink, &text);
    columns_free(&stream->overview);
    layout_free(&stream->layout);
}
