#include "cli/play.h"

#include "cli/command.h"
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
    Text *drafts = draft;
    progress_hide(&reporter->call->progress);
    for (size_t i = 0; i < reporter->count; i++) {
        stream_add(&reporter->streams[i], result, &drafts[i]);
        text_free(&drafts[i]);
    }
    free(drafts);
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
    Audience audience = {.draft = draft_result, .deliver = deliver_result, .owner = &reporter};
    for (size_t i = 0; i < reporter.count; i++) {
        reporter.streams[i] = stream_begin(&call->outputs.items[i], &series, call->command->name);
        if (stream_wants_games(&reporter.streams[i]))
            audience.games = deliver_games;
    }
    bool whole = series_play(call->runner, &series, &audience);
    progress_hide(&call->progress);
    for (size_t i = 0; i < reporter.count; i++)
        stream_end(&reporter.streams[i]);
    free(reporter.streams);
    if (!whole && !runner_stopped(call->runner)) // nobody was left to read the rest
        return (Status)(STATUS_SIGNAL + SIGPIPE);
    return reporter.as_expected ? STATUS_DONE : STATUS_NO_ANSWER;
}
