#include "cli/play.h"

#include "cli/bookmark.h"
#include "cli/expect.h"
#include "report/stream.h"

#include "report/reference/reference.h"
#include <signal.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    Call *call;
    Stream *streams;     // one for each output
    Bookmark *bookmarks; // likewise, but used only by tables of games
    size_t count;
    uint64_t games_reported; // in the results so far
    bool as_expected;
} Reporter;

static void *draft_result(void *owner, const Result *result) {
    const Reporter *reporter = owner;
    Text *drafts = allocate(reporter->count, sizeof *drafts);
    for (size_t i = 0; i < reporter->count; i++)
        drafts[i] = stream_draft(&reporter->streams[i], result);
    return drafts;
}

static bool deliver_result(void *owner, const Result *result, void *draft) {
    Reporter *reporter = owner;
    SCOPED(free_pointer) Text *drafts = draft;
    progress_hide(&reporter->call->progress);
    for (size_t i = 0; i < reporter->count; i++) {
        stream_add(&reporter->streams[i], result, &drafts[i]);
        text_free(&drafts[i]);
    }
    reporter->games_reported += result->summary.games;
    if (result_complete(result))
        reporter->as_expected &= expectations_met(reporter->call, result);
    return outputs_alive(&reporter->call->outputs);
}

static bool deliver_games(void *owner, const Result *result, uint64_t first,
                          const GameResult *games, size_t count) {
    Reporter *reporter = owner;
    if (stream_wants_games(&reporter->streams[0]))
        progress_hide(&reporter->call->progress);
    uint64_t before = reporter->games_reported + first - 1;
    for (size_t i = 0; i < reporter->count; i++) {
        if (!stream_wants_games(&reporter->streams[i]))
            continue;
        // Before these rows, since the last of an interrupted table is marked as such.
        Bookmark *bookmark = &reporter->bookmarks[i];
        bookmark_save(bookmark, before, !result_complete(result));
        size_t held = least_u64(bookmark->found - least_u64(bookmark->found, before), count);
        bookmark->grown |= held < count;
        stream_add_games(&reporter->streams[i], result, first + held, games + held, count - held);
    }
    return outputs_alive(&reporter->call->outputs);
}

// Rows also hold the scenarios' names and changes as typed, which do not decide the games.
static uint64_t rows_key(const Call *call, Dialect dialect) {
    uint64_t key = hash_bytes(call->games_key, &dialect, sizeof dialect);
    FOR_EACH (scenario, call->scenarios.items, call->scenarios.count) {
        SCOPED_TEXT words =
            text_format("%s\n%s\n", scenario->name, scenario->changes ? scenario->changes : "");
        key = hash_bytes(key, words.bytes, words.length);
    }
    return key;
}

static void begin_tables_of_games(Reporter *reporter, Consumer *consumer) {
    Call *call = reporter->call;
    bool resume = option_given(&call->options, OPTION_RESUME) != NULL;
    consumer->games_held = UINT64_MAX;
    for (size_t i = 0; i < reporter->count; i++) {
        if (!stream_wants_games(&reporter->streams[i]))
            continue;
        Output *output = &call->outputs.items[i];
        Bookmark *bookmark = &reporter->bookmarks[i];
        *bookmark = bookmark_open(&output->sink, rows_key(call, output->style.dialect));
        if (resume && bookmark->found == 0 && journal_has_saved(call->journal))
            call_remark(call, "%s holds none of the earlier rows, so their games are played again.",
                        output->sink.name);
        consumer->games = deliver_games;
        consumer->games_held = least_u64(consumer->games_held, bookmark->found);
    }
}

Status play_and_report(Call *call, const Asked *asked) {
    if (!call_check(call) || !expectations_read(call))
        return STATUS_WRONG_INPUT;
    Status status = call_start(call);
    if (status != STATUS_DONE)
        return status;

    Series series = {.scenarios = call->scenarios.items,
                     .count = call->scenarios.count,
                     .confidence = call->confidence,
                     .asked = asked};
    size_t count = call->outputs.count;
    SCOPED(free_pointer) Stream *streams = allocate(count, sizeof *streams);
    SCOPED(free_pointer) Bookmark *bookmarks = allocate(count, sizeof *bookmarks);
    Reporter reporter = {call, streams, bookmarks, count, .as_expected = true};
    Consumer consumer = {.draft = draft_result, .deliver = deliver_result, .owner = &reporter};
    for (size_t i = 0; i < count; i++)
        streams[i] = stream_begin(&call->outputs.items[i], &series);
    begin_tables_of_games(&reporter, &consumer);
    bool whole = call->played_out = series_play(call->runner, &series, &consumer);
    progress_hide(&call->progress);
    for (size_t i = 0; i < count; i++) {
        stream_end(&streams[i]);
        bookmark_close(&bookmarks[i], whole);
    }
    if (!whole && !runner_stopped(call->runner)) // nobody was left to read the rest
        return (Status)(STATUS_SIGNAL + SIGPIPE);
    return reporter.as_expected ? STATUS_DONE : STATUS_NO_ANSWER;
}

typedef struct {
    Output *output;
    const Layout *layout;
} GamesTable;

static bool write_games(void *owner, const Result *result, uint64_t first, const GameResult *games,
                        size_t count) {
    const GamesTable *table = owner;
    Text text = {0};
    game_rows(&(Csv){.text = &text, .dialect = table->output->style.dialect}, table->layout, result,
              first, games, count);
    sink_send(&table->output->sink, &text);
    return !table->output->sink.error;
}

static void write_table(Runner *runner, Output *output, const Result *const *results,
                        size_t count) {
    SCOPED(layout_free) Layout layout = {0};
    for (size_t i = 0; i < count; i++)
        layout_add(&layout, results[i]->settings.rules, &results[i]->scenario->vary);
    Text text = {0};
    Csv csv = csv_begin_file(&text, output->style.dialect);
    table_heading(&csv, &layout, output->style.table, NULL);
    for (size_t i = 0; output->style.table == TABLE_HISTOGRAM && i < count; i++)
        histogram_rows(&csv, &layout, results[i]);
    sink_send(&output->sink, &text);
    // The games behind a result were not kept, so they are played once more.
    Consumer consumer = {.games = write_games, .owner = &(GamesTable){output, &layout}};
    for (size_t i = 0; output->style.table == TABLE_GAMES && i < count; i++)
        series_replay(runner, results[i], 0, results[i]->summary.games, &consumer);
}

void report_analysis(Call *call, Writer *const *writers, const void *subject,
                     const Result *const *results, size_t count) {
    progress_hide(&call->progress);
    FOR_EACH (output, call->outputs.items, call->outputs.count) {
        Text text = {0};
        if (output->saves_answer)
            continue;
        if (output->style.format == FORMAT_CSV && output->style.table != TABLE_SUMMARY)
            write_table(call->runner, output, results, count);
        else
            writers[output->style.format]((Page){&text, output->style}, subject);
        sink_send(&output->sink, &text);
    }
}

void save_answer(Call *call, const Result *answer) {
    Output *output = &call->outputs.items[call->outputs.count - 1];
    if (!output->saves_answer)
        return;
    if (!answer || runner_stopped(call->runner)) {
        output->sink.withheld = true;
        text_addf(&output->sink.remark, "%s was not written, since there is no answer to save.",
                  output->sink.name);
        return;
    }
    Scenario scenario = *answer->scenario;
    scenario.settings = answer->settings;
    scenario.vary = (Grid){0};
    scenario.effort = call->scenarios.items->effort;
    if (scenario.notes == call->scenarios.items->notes) // they may no longer be true
        scenario.notes = "";
    if (strchr(output->sink.name,
               '/')) // a path from here would not hold there, so the text goes in
        scenario.rules_path = NULL;
    Text text = {0};
    write_template(&text, &scenario, true);
    sink_send(&output->sink, &text);
}
