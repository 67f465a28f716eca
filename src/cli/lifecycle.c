#include "cli/lifecycle.h"

#include "base/clock.h"
#include "base/read/number.h"
#include "base/read/source.h"
#include "batch/cluster.h"
#include "cli/bad_game.h"
#include "cli/bookmark.h"
#include "cli/interrupt.h"
#include "cli/resume.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

// A run that is over within this many seconds finishes its other outputs, though one has failed.
#define SHORT_RUN 1.0

static const char **texts_of(Arena *memory, const Arguments *arguments) {
    const char **texts = arena_allocate(memory, arguments->count + 1, sizeof *texts);
    for (size_t i = 0; i < arguments->count; i++)
        texts[i] = arguments->items[i].text;
    return texts;
}

static bool can_be_read_again(const char *path) {
    return strcmp(path, "-") != 0 && strcmp(path, "/dev/stdin") != 0 && !is_stream(path) &&
           strncmp(path, "/proc/self/", strlen("/proc/self/")) != 0;
}

// A random seed is recorded as the number that was drawn, unless only some scenarios have it.
static void record_question(Call *call) {
    Arena *memory = &call->options.memory;
    const Scenarios *scenarios = &call->scenarios;
    size_t random = 0;
    FOR_EACH (scenario, scenarios->items, scenarios->count)
        random += scenario->seed_is_random;
    bool drawn = random > 0 && random == scenarios->count, repeatable = random == 0 || drawn;
    FOR_EACH (file, scenarios->files, scenarios->file_count)
        repeatable &= can_be_read_again(*file);

    AskedOption *options = arena_allocate(memory, OPTION_COUNT + 1, sizeof *options);
    size_t count = 0;
    for (Option option = 0; option < OPTION_COUNT; option++) {
        Arguments given = call->options.given[option];
        Argument seed = {0};
        if (option == OPTION_SEED && drawn) {
            ShortText digits = shortf("%" PRIu64, scenarios->items->seed);
            seed.text = arena_text(memory, digits.text, strlen(digits.text));
            given = (Arguments){&seed, 1};
        }
        if (option_infos[option].asks != ASKS_NOTHING && given.count > 0)
            options[count++] = (AskedOption){option_infos[option].name, texts_of(memory, &given)};
    }
    call->question = (Question){call->command->name, texts_of(memory, &call->options.operands),
                                options, repeatable, scenarios};
}

static void after_round(void *owner, uint64_t games) {
    Call *call = owner;
    progress_tick(&call->progress, games);
    resume_warn_if_unsaved(call);
    if (outputs_failed(&call->outputs) && seconds_now() - call->progress.started > SHORT_RUN)
        stop_play();
}

static void forecast(void *owner, double done) {
    progress_forecast(&((Call *)owner)->progress, done);
}

// A search plays games that are numbered beyond any run's. One that a run meets is more use.
static void look_for_ordinary_game(Call *call, const Settings *settings, const Job *bad) {
    uint64_t games = least_u64(1000 + 20 * (bad->bad_game->game - MOST_GAMES), DEFAULT_GAMES);
    SCOPED(job_free) Job job = job_new(settings, 1, bad->seed, games);
    runner_finish(call->runner, (Job *[]){&job}, 1);
}

static _Noreturn void give_up(void *owner, const Job *job) {
    Call *call = owner;
    const Settings *settings = &job->variants[job->bad_game->variant];
    if (job->bad_game->game > MOST_GAMES)
        look_for_ordinary_game(call, settings, job);
    refuse_bad_game(call, settings, job->seed, job->bad_game);
    FOR_EACH (output, call->outputs.items, call->outputs.count)
        bookmark_discard(&output->sink);
    call->progress.quiet = true;
    resume_close(call, true); // these games can never be finished
    call_exit(call, STATUS_WRONG_INPUT);
}

Status call_start(Call *call) {
    call->question = (Question){.command = call->command->name, .scenarios = &call->scenarios};
    call->outputs = outputs_plan(&call->options, &call->question, call->usual_table, &call->faults);
    if (call->faults.count > 0)
        return STATUS_WRONG_INPUT;
    const atomic_int *stop = catch_interrupts(); // before there is anything to tidy away
    if (!outputs_open(&call->outputs, &call->faults))
        return STATUS_FAILED;
    if (call->command->options & WITH(THREADS)) {
        if (call->command->options & WITH(RESUME) && !resume_open(call))
            return STATUS_WRONG_INPUT;
        call->progress = progress_begin(option_given(&call->options, OPTION_QUIET) != NULL);
        call->runner = runner_new(call->threads, (RunnerHooks){stop, after_round, forecast, call,
                                                               call->journal, give_up});
    }
    record_question(call); // only now, since --resume may bring back a random seed
    return STATUS_DONE;
}

void call_write(Call *call, Writer *write, const void *subject) {
    progress_hide(&call->progress);
    FOR_EACH (output, call->outputs.items, call->outputs.count) {
        Text text = {0};
        write((Page){&text, output->style}, subject);
        sink_send(&output->sink, &text);
    }
}

Status call_print(Call *call, Writer *write, const void *subject) {
    Status status = call_start(call);
    if (status == STATUS_DONE)
        call_write(call, write, subject);
    return status;
}

static void print_faults(Faults *faults) {
    fputs(text_string(&faults->text), stderr);
    if (faults->count > MOST_FAULTS_SHOWN)
        fprintf(stderr, "muster: ... and %d more.\n", faults->count - MOST_FAULTS_SHOWN);
    text_free(&faults->text);
}

void call_exit(Call *call, Status status) {
    progress_hide(&call->progress);
    bool wrote = status != STATUS_WRONG_INPUT && status != STATUS_FAILED && !call->wrote_nothing;
    bool cut_short = call->runner && runner_stopped(call->runner) && !call->played_out;
    if (!outputs_close(&call->outputs, wrote, cut_short, &call->faults))
        status = STATUS_FAILED;
    if (call->runner) {
        progress_end(&call->progress, runner_games(call->runner), runner_threads(call->runner),
                     cluster_ranks());
        runner_free(call->runner);
    }
    int signal_number = interrupting_signal();
    if (signal_number)
        fault(&call->faults, NOWHERE, "interrupted%s.",
              wrote && cut_short ? ": the results are incomplete" : "");
    else if (cut_short)
        fault(&call->faults, NOWHERE,
              "play was stopped there, so any other results are incomplete.");
    print_faults(&call->faults);
    resume_close(call, wrote && !signal_number && status != STATUS_FAILED);
    scenarios_free(&call->scenarios);
    options_free(&call->options);
    cluster_end();
    die_if_interrupted();
    exit((int)status);
}
