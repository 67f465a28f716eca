#include "bench/contest.h"

#include "base/clock.h"
#include "rules/settings.h"
#include "stats/summary.h"

#include <fcntl.h>
#include <sched.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#define RUN_SECONDS 0.06

enum { MOST_WORDS = 24 };

static double seconds_of_program(Entrant *entrant) {
    char *copy = duplicate_text(entrant->command), *rest = copy,
         *words[MOST_WORDS + 1] = {strsep(&rest, "\n")};
    for (int i = 1; rest && i < MOST_WORDS; i++)
        words[i] = strsep(&rest, " ");
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    double start = seconds_now();
    pid_t child = 0;
    int status = 0;
    struct rusage usage;
    if (posix_spawn(&child, copy, &actions, NULL, words, environ) != 0 ||
        wait4(child, &status, 0, &usage) != child || status != 0) {
        fprintf(stderr, "bench: this failed: %s\n", entrant->command);
        exit(EXIT_FAILURE);
    }
    double seconds = seconds_now() - start;
    entrant->megabytes = (double)usage.ru_maxrss * 1024 / 1e6;
    posix_spawn_file_actions_destroy(&actions);
    free(copy);
    return seconds;
}

static double seconds_to_play(Entrant *entrant) {
    if (entrant->command)
        return seconds_of_program(entrant);
    Job job = job_new(&entrant->settings, 1, 1, entrant->games);
    double start = seconds_now();
    runner_finish(entrant->runner, (Job *[]){&job}, 1);
    double seconds = seconds_now() - start;
    Summary summary = summarise(job.tallies, 0.5);
    entrant->game_turns = summary.metrics[TURNS].mean.value;
    summary_free(&summary);
    job_free(&job);
    return seconds;
}

// A machine's cores are often unequal, above all when it is shared. So one thread is timed on each
// of two cores in turn, and given their mean speed.
static double seconds_on_average_core(Entrant *entrant) {
#ifdef __linux__
    cpu_set_t allowed, one;
    sched_getaffinity(0, sizeof allowed, &allowed);
    double speed = 0;
    int cores = 0;
    for (size_t core = 0; core < CPU_SETSIZE && cores < 2; core++) {
        if (!CPU_ISSET(core, &allowed))
            continue;
        CPU_ZERO(&one);
        CPU_SET(core, &one);
        sched_setaffinity(0, sizeof one, &one);
        speed += 1 / seconds_to_play(entrant);
        cores++;
    }
    sched_setaffinity(0, sizeof allowed, &allowed);
    return cores / speed;
#else
    return seconds_to_play(entrant);
#endif
}

Entrant enter_games(Settings settings, int threads) {
    Entrant entrant = {settings, runner_new(threads, (RunnerHooks){0}), .threads = threads,
                       .games = 16};
    seconds_to_play(&entrant); // builds the tables
    while (seconds_to_play(&entrant) < RUN_SECONDS / 4)
        entrant.games *= 2;
    entrant.games = (uint64_t)((double)entrant.games * RUN_SECONDS / seconds_to_play(&entrant)) + 1;
    return entrant;
}

Entrant enter_program(const char *program, const char *words, uint64_t games, int threads) {
    Text command = {0};
    text_addf(&command, "%s\n%s -q --threads %d", program, words, threads);
    return (Entrant){.command = text_release(&command), .threads = threads, .games = games};
}

void take_turns(Entrant *entrants, int count, int turns) {
    for (int turn = 0; turn < turns; turn++) {
        FOR_EACH (entrant, entrants, count) {
            double seconds =
                (entrant->threads > 1 ? seconds_to_play : seconds_on_average_core)(entrant);
            entrant->times[entrant->turns++] = seconds * 1e9 / (double)entrant->games;
        }
    }
    FOR_EACH (entrant, entrants, count) {
        if (entrant->runner)
            runner_free(entrant->runner);
        settings_free(&entrant->settings);
        free(entrant->command);
    }
}

static int by_size(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

double median(const Entrant *entrant, const Entrant *other) {
    double values[MOST_TURNS] = {0};
    for (int i = 0; i < entrant->turns; i++)
        values[i] = entrant->times[i] / (other ? other->times[i] : 1);
    qsort(values, (size_t)entrant->turns, sizeof *values, by_size);
    return values[entrant->turns / 2];
}
