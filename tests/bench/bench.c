// Measures every rule set in one run: through the batch runner against its plain version, on two
// threads against one, and as a whole program for start-up time and memory.
#include "base/clock.h"
#include "batch/runner.h"
#include "stats/summary.h"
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

#define YARDSTICK "rorkes-drift-1970"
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
    double turns;          // of the mean game
    double times[REPEATS]; // nanoseconds a game, by the clock on the wall
} Entrant;

static double seconds_to_play(Entrant *entrant) {
    Job job = job_new(&entrant->settings, 1, 1, entrant->games);
    double start = seconds_now();
    runner_finish(entrant->runner, (Job *[]){&job}, 1);
    double seconds = seconds_now() - start;
    Summary summary = summarise(job.tallies, 0.5);
    entrant->turns = summary.metrics[TURNS].mean.value;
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

static double nanoseconds_a_game(Entrant *entrant) {
    double seconds = runner_team(entrant->runner) > 1 ? seconds_to_play(entrant)
                                                      : seconds_on_average_core(entrant);
    return seconds * 1e9 / (double)entrant->games;
}

static Entrant enter(Settings settings, int threads) {
    Entrant entrant = {settings, runner_new(threads, (Watch){0}), .games = 16};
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

static void take_turns(Entrant *entrants, int count) {
    for (int repeat = 0; repeat < REPEATS; repeat++)
        for (Entrant *entrant = entrants; entrant < entrants + count; entrant++)
            entrant->times[repeat] = nanoseconds_a_game(entrant);
    for (int i = 0; i < count; i++) {
        runner_free(entrants[i].runner);
        settings_free(&entrants[i].settings);
    }
}

static void measure_against_plain(const RuleSet *rules, const Kit *kit) {
    RuleSet plain = plain_version(rules, kit);
    Entrant entrants[] = {enter(settings_new(&plain), 1), enter(settings_new(rules), 1),
                          enter(settings_new(rules), 2)};
    take_turns(entrants, COUNT_OF(entrants));
    const Entrant *baseline = &entrants[0], *one = &entrants[1], *two = &entrants[2];
    printf("%-20s %9.0f %11.0f %11.2f %12.2f\n", rules->name, median(baseline, NULL),
           median(one, NULL), median(baseline, one), median(one, two));
}

// A game without a plain version is measured in plain games of the yardstick.
static void measure_table_game(const RuleSet *rules, const Kit *kit) {
    const RuleSet *yardstick = find_rule_set(YARDSTICK);
    RuleSet plain = plain_version(yardstick, kit_for(yardstick));
    Settings large = settings_new(rules);
    kit->tenfold(&large);
    Objections objections;
    if (!settings_check(&large, &objections)) {
        fprintf(stderr, "bench: %s tenfold: %s\n", rules->name, objections.items[0].reason);
        exit(EXIT_FAILURE);
    }
    Entrant entrants[] = {enter(settings_new(&plain), 1), enter(settings_new(rules), 1),
                          enter(settings_new(rules), 2), enter(large, 1)};
    take_turns(entrants, COUNT_OF(entrants));
    const Entrant *baseline = &entrants[0], *one = &entrants[1], *two = &entrants[2],
                  *tenfold = &entrants[3];
    printf("%-20s %9.0f %11.2f %12.2f %22.1f\n", rules->name, median(one, NULL),
           median(one, baseline), median(one, two),
           median(tenfold, one) * one->turns / tenfold->turns);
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

    printf("\n%-20s %9s %11s %11s %12s\n", "Against plain C", "plain, ns", "muster, ns",
           "times plain", "two threads");
    for (const RuleSet *const *rules = rule_sets; *rules; rules++)
        if (kit_for(*rules)->plain_play)
            measure_against_plain(*rules, kit_for(*rules));

    printf("\n%-20s %9s %11s %12s %22s\n", "Table games", "ns a game", "plain games", "two threads",
           "a turn, figures x 10");
    for (const RuleSet *const *rules = rule_sets; *rules; rules++)
        if (kit_for(*rules)->tenfold)
            measure_table_game(*rules, kit_for(*rules));
    printf("\nPlain games are those of " YARDSTICK ".");
    printf("\nEach figure is the median of %d turns. Two threads need two idle cores.\n", REPEATS);
    return 0;
}
