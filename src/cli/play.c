#include "cli/play.h"

#include "cli/expect.h"
#include "report/stream.h"

#include <signal.h>
#include <stdlib.h>

typedef struct {
    Call *call;
    Stream *streams; // one for each output
    size_t count;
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
    if (result_complete(result))
        reporter->as_expected &= expectations_met(reporter->call, result);
    return outputs_alive(&reporter->call->outputs);
}

static bool deliver_games(void *owner, const Result *result, uint64_t first,
                          const GameResult *games, size_t count) {
    Reporter *reporter = owner;
    if (stream_wants_games(&reporter->streams[0]))
        progress_hide(&reporter->call->progress);
    for (size_t i = 0; i < reporter->count; i++)
        stream_add_games(&reporter->streams[i], result, first, games, count);
    return outputs_alive(&reporter->call->outputs);
}

Status play_and_report(Call *call) {
    if (!call_check(call) || !expectations_read(call))
        return STATUS_WRONG_INPUT;
    Status status = call_start(call);
    if (status != STATUS_DONE)
        return status;

    Series series = {.scenarios = call->scenarios.items,
                     .count = call->scenarios.count,
                     .confidence = call->confidence};
    Reporter reporter = {call, allocate(call->outputs.count, sizeof(Stream)), call->outputs.count,
                         true};
    Consumer consumer = {.draft = draft_result, .deliver = deliver_result, .owner = &reporter};
    for (size_t i = 0; i < reporter.count; i++) {
        reporter.streams[i] = stream_begin(&call->outputs.items[i], &series);
        if (stream_wants_games(&reporter.streams[i]))
            consumer.games = deliver_games;
    }
    bool whole = series_play(call->runner, &series, &consumer);
    progress_hide(&call->progress);
    for (size_t i = 0; i < reporter.count; i++)
        stream_end(&reporter.streams[i]);
    free(reporter.streams);
    if (!whole && !runner_stopped(call->runner)) // nobody was left to read the rest
        return (Status)(STATUS_SIGNAL + SIGPIPE);
    return reporter.as_expected ? STATUS_DONE : STATUS_NO_ANSWER;
}

// The games behind a result were not kept, so they are played once more.
static void write_games_again(Runner *runner, Output *output, const Layout *layout,
                              const Result *result) {
    enum { STRETCH = 4096 };
    SCOPED(job_free) Job job = job_new(&result->settings, 1, result->scenario->seed, 0);
    job.log = allocate(STRETCH, sizeof(GameResult));
    Result so_far = *result;
    while (job.played < result->summary.games && !output->sink.error) {
        job.log_start = job.played + 1;
        job.goal = least_u64(job.played + STRETCH, result->summary.games);
        runner_round(runner, (Job *[]){&job}, 1);
        so_far.stopped_by = runner_stopped(runner) ? STOPPED_BY_INTERRUPT : STOPPED_BY_GAMES;
        Text text = {0};
        game_rows(&(Csv){.text = &text, .dialect = output->style.dialect}, layout, &so_far,
                  job.log_start, job.log, job.played + 1 - job.log_start);
        sink_send(&output->sink, &text);
        if (!result_complete(&so_far))
            break;
    }
    free(job.log);
}

static void write_table(Runner *runner, Output *output, const Result *const *results,
                        size_t count) {
    SCOPED(layout_free) Layout layout = {0};
    for (size_t i = 0; i < count; i++)
        layout_add(&layout, results[i]->settings.rules, &results[i]->scenario->vary);
    Text text = {0};
    Csv csv = csv_begin_file(&text, output->style.dialect);
    table_heading(&csv, &layout, output->style.table);
    csv_end_row(&csv);
    for (size_t i = 0; output->style.table == TABLE_HISTOGRAM && i < count; i++)
        histogram_rows(&csv, &layout, results[i]);
    sink_send(&output->sink, &text);
    for (size_t i = 0; output->style.table == TABLE_GAMES && i < count; i++)
        write_games_again(runner, output, &layout, results[i]);
}

void report_analysis(Call *call, Writer *const *writers, const void *subject,
                     const Result *const *results, size_t count) {
    progress_hide(&call->progress);
    FOR_EACH (output, call->outputs.items, call->outputs.count) {
        Text text = {0};
        if (output->style.format == FORMAT_CSV && output->style.table != TABLE_SUMMARY)
            write_table(call->runner, output, results, count);
        else
            writers[output->style.format]((Page){&text, output->style}, subject);
        sink_send(&output->sink, &text);
    }
}
