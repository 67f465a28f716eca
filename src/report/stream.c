#include "report/stream.h"

#include "report/run_text.h"

static void send(Stream *stream, Text *text) {
    sink_write(&stream->output->sink, text);
    text_free(text);
}

Stream stream_begin(Output *output, const Series *series, const char *command) {
    Stream stream = {
        .output = output, .series = series, .layout = layout_of(series->scenarios, series->count)};
    Text text = {0};
    if (output->style.format == FORMAT_CSV) {
        Csv csv = csv_begin_file(&text, output->style.dialect);
        table_heading(&csv, &stream.layout, output->style.table);
        csv_end_row(&csv);
    } else if (output->style.format == FORMAT_JSON) {
        stream.json.text = &text;
        json_begin_file(&stream.json, command);
        json_real(&stream.json, "confidence", series->confidence);
        json_open(&stream.json, "results", '[', SPREAD);
        stream.json.text = NULL;
    }
    send(&stream, &text);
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
        json_result(&json, result);
    } else if (style.format == FORMAT_TEXT) {
        text_add(&text, is_first(stream, result) ? "" : "\n\n");
        write_result_text((Page){&text, style}, result);
    } else if (style.table == TABLE_SUMMARY) {
        summary_cells(&csv, &stream->layout, result);
        csv_end_row(&csv);
    } else if (style.table == TABLE_HISTOGRAM) {
        histogram_rows(&csv, &stream->layout, result);
    }
    return text;
}

void stream_add(Stream *stream, const Result *result, const Text *draft) {
    Style style = stream->output->style;
    sink_write(&stream->output->sink, draft);
    if (style.format == FORMAT_TEXT)
        overview_add(&stream->overview, (Page){NULL, style}, result);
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
    send(stream, &text);
}

void stream_end(Stream *stream) {
    Style style = stream->output->style;
    Text text = {0};
    if (style.format == FORMAT_JSON) {
        Json json = stream->json;
        json.text = &text;
        json.follows = stream->written > 0;
        json_end_file(&json);
    } else if (stream->overview.count > 0 && stream->series->count > 1) {
        text_add(&text, "\n\n");
        overview_write(&stream->overview, (Page){&text, style}, stream->series->count);
    }
    send(stream, &text);
    columns_free(&stream->overview);
    layout_free(&stream->layout);
}
