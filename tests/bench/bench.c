// Measures every rule set in one run: through the batch runner against its plain version, on two
// threads against one, and as a whole program for start-up time and memory.
#include "base/clock.h"
#include "batch/runner.h"
#include "support/games.h"

#include <fcntl.h>
#include <inttypes.h>
#include <math.h>
#include <sched.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

// The things compared take turns in many short runs, and a ratio is the median over those turns.
enum { REPEATS = 25, QUICK_GAMES = 1000, SMALL_GAMES = 10000 };

#define RUN_SECONDS 0.06
#define LARGE_RUN_SECONDS 0.3

typedef struct {
    double seconds, megabytes;
} Cost;

static Cost run_muster(char *muster, const RuleSet *rules, uint64_t games) {
    Short name = shortf("%s", rules->name), count = shortf("%" PRIu64, games);
    char *arguments[] = {muster, "run", name.text, "-q", "--games", count.text, NULL};
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    double start = seconds_now();
    pid_t child = 0;
    int status = 0;
    struct rusage usage;
    if (posix_spawn(&child, muster, &actions, NULL, arguments, environ) != 0 ||
        wait4(child, &status, 0, &usage) != child || status != 0) {
        fprintf(stderr, "bench: %s run %s failed\n", muster, rules->name);
        exit(EXIT_FAILURE);
    }
    posix_spawn_file_actions_destroy(&actions);
    return (Cost){seconds_now() - start, (double)usage.ru_maxrss * 1024 / 1e6};
}

static void measure_program(char *muster, const RuleSet *rules) {
    double quickest = INFINITY;
    for (int repeat = 0; repeat < REPEATS; repeat++)
        quickest = fmin(quickest, run_muster(muster, rules, QUICK_GAMES).seconds);
    Cost small = run_muster(muster, rules, SMALL_GAMES), large;
    uint64_t games = SMALL_GAMES;
    do {
        games *= 10;
        large = run_muster(muster, rules, games);
    } while (large.seconds < LARGE_RUN_SECONDS);
    printf("%-20s %9.1f ms %13.1f MB %9.1f MB for %s games\n", rules->name, quickest * 1e3,
           small.megabytes, large.megabytes, with_commas(games).text);
}

typedef struct {
    Settings settings;
    Runner *runner;
    uint64_t games;
    double times[REPEATS]; // nanoseconds a game, by the clock on the wall
} Entrant;

static double seconds_to_play(Entrant *entrant) {
    Job job = job_new(&entrant->settings, 1, 1, entrant->games);
    double start = seconds_now();
    runner_finish(entrant->runner, (Job *[]){&job}, 1);
    double seconds = seconds_now() - start;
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

static double nanoseconds_a_game(Entrant *entrant) {
    double seconds = runner_team(entrant->runner) > 1 ? seconds_to_play(entrant)
                                                      : seconds_on_average_core(entrant);
    return seconds * 1e9 / (double)entrant->games;
}

static Entrant enter(const RuleSet *rules, int threads) {
    Entrant entrant = {settings_new(rules), runner_new(threads, (Watch){0}), QUICK_GAMES, {0}};
    seconds_to_play(&entrant); // builds the tables
    while (seconds_to_play(&entrant) < RUN_SECONDS / 4)
        entrant.games *= 2;
    entrant.games = (uint64_t)((double)entrant.games * RUN_SECONDS / seconds_to_play(&entrant)) + 1;
    return entrant;
}

static int by_size(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

// The median of the entrant's times, each divided by the other's of that turn if there is another.
static double median(const Entrant *entrant, const Entrant *other) {
    double values[REPEATS];
    for (int i = 0; i < REPEATS; i++)
        values[i] = entrant->times[i] / (other ? other->times[i] : 1);
    qsort(values, REPEATS, sizeof *values, by_size);
    return values[REPEATS / 2];
}

static void measure_games(const RuleSet *rules) {
    enum { ONE, TWO, PLAIN };
    Entrant entrants[] = {enter(rules, 1), enter(rules, 2), {.games = 0}};
    const Kit *kit = kit_for(rules);
    RuleSet plain;
    int count = PLAIN;
    if (kit && kit->plain_play) {
        plain = plain_version(rules, kit);
        entrants[count++] = enter(&plain, 1);
    }
    for (int repeat = 0; repeat < REPEATS; repeat++)
        for (Entrant *entrant = entrants; entrant < entrants + count; entrant++)
            entrant->times[repeat] = nanoseconds_a_game(entrant);

    const Entrant *one = &entrants[ONE], *two = &entrants[TWO], *baseline = &entrants[PLAIN];
    printf("%-20s %9s %11.0f %11s %12.0f %10.2f\n", rules->name,
           count > PLAIN ? shortf("%.0f", median(baseline, NULL)).text : "-", median(one, NULL),
           count > PLAIN ? shortf("%.2f", median(baseline, one)).text : "-", median(two, NULL),
           median(one, two));
    for (int i = 0; i < count; i++) {
        runner_free(entrants[i].runner);
        settings_free(&entrants[i].settings);
    }
}

int main(int argc, char **argv) {
    if (argc != 2) {
        fputs("usage: bench PATH-OF-MUSTER\n", stderr);
        return 2;
    }
    setvbuf(stdout, NULL, _IOLBF, 0);

    // This comes first because a child's peak memory is never reported as less than its parent's.
    printf("%-20s %12s %16s %12s\n", "Whole program", "1,000 games", "10,000 games", "a long run");
    for (const RuleSet *const *rules = rule_sets; *rules; rules++)
        measure_program(argv[1], *rules);

    printf("\n%-20s %9s %11s %11s %12s %10s\n", "Nanoseconds a game", "plain C", "one thread",
           "times plain", "two threads", "times one");
    for (const RuleSet *const *rules = rule_sets; *rules; rules++)
        measure_games(*rules);
    printf("\nEach figure is the median of %d turns. Two threads need two idle cores.\n", REPEATS);
    return 0;
}
