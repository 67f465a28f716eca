// Measures every rule set in one run: against plain C and Python, on two threads against one, as a
// whole program, and against an earlier build if one is given.
#include "base/simd/cpu.h"
#include "bench/contest.h"
#include "games/list.h"
#include "support/games.h"

#include "analysis/best/tactics.h"
#include "lua/rules_file.h"
#include <stdio.h>
#include <stdlib.h>

#define YARDSTICK "rorkes-drift-1970"
#define RUN "run heliograph --format csv --games "
#define RUN_LUA "run examples/volley-duel.lua --format csv --games "
#define SWEEP "sweep heliograph --format csv --games 2000 --vary shield_chance="

enum { FEW_TURNS = 7, QUICK_GAMES = 1000, GAMES_AGAINST_EARLIER = 10000 };

static void measure_start(const char *muster, const RuleSet *rules) {
    Entrant quick =
        enter_program(muster, shortf("run %s --games %d", rules->name, QUICK_GAMES).text, 1, 2);
    take_turns(&quick, 1, FEW_TURNS);
    printf("%-20s %8.1f ms %7.1f MB\n", rules->name, median(&quick, NULL) / 1e6, quick.megabytes);
}

static void print_tenfold(const char *what, const Entrant *small, const Entrant *large) {
    printf("%-54s %5.2f times the time; %.1f MB, then %.1f MB\n", what, 10 * median(large, small),
           small->megabytes, large->megabytes);
}

static void measure_scaling(const char *muster) {
    Entrant entrants[] = {enter_program(muster, RUN "2M", 2000000, 2),
                          enter_program(muster, SWEEP "0..0.999:0.001", 2000000, 2),
                          enter_program(muster, SWEEP "0..0.999:0.001", 2000000, 1),
                          enter_program(muster, RUN "2M", 2000000, 1)};
    take_turns(entrants, COUNT_OF(entrants), 2 * FEW_TURNS + 1);
    const Entrant *run = &entrants[0], *sweep = &entrants[1];
    printf("%-54s %5.2f times as fast\n", "a run of 2 million, two threads against one",
           median(&entrants[3], run));
    printf("%-54s %5.2f times as fast\n", "1,000 points of 2,000, two threads against one",
           median(&entrants[2], sweep));
    printf("%-54s %5.2f times the time\n", "1,000 points of 2,000, against a run of 2 million",
           median(sweep, run));

    Entrant sizes[] = {enter_program(muster, RUN "2M", 2000000, 2),
                       enter_program(muster, RUN "20M", 20000000, 2),
                       enter_program(muster, SWEEP "0..0.999:0.001", 2000000, 2),
                       enter_program(muster, SWEEP "0..0.9999:0.0001", 20000000, 2),
                       enter_program(muster, SWEEP "0..0.9999:0.0001", 20000000, 1)};
    take_turns(sizes, COUNT_OF(sizes), 3);
    printf("%-54s %5.2f times as fast\n", "10,000 points of 2,000, two threads against one",
           median(&sizes[4], &sizes[3]));
    print_tenfold("ten times the games", &sizes[0], &sizes[1]);
    print_tenfold("ten times the points", &sizes[2], &sizes[3]);
}

// Returns the nanoseconds of one of muster's games.
static double measure_against_plain(const RuleSet *rules, const GameTestHooks *hooks) {
    RuleSet plain = plain_version(rules, hooks);
    Entrant entrants[] = {enter_games(settings_new(&plain), 1), enter_games(settings_new(rules), 1),
                          enter_games(settings_new(rules), 2)};
    take_turns(entrants, COUNT_OF(entrants), MOST_TURNS);
    const Entrant *baseline = &entrants[0], *one = &entrants[1], *two = &entrants[2];
    printf("%-20s %9.0f %11.0f %11.2f %12.2f\n", rules->name, median(baseline, NULL),
           median(one, NULL), median(baseline, one), median(one, two));
    return median(one, NULL);
}

static void measure_python(double muster_nanoseconds) {
    // NOLINTNEXTLINE(cert-env33-c): a fixed command
    FILE *python = popen("python3 -B tests/bench/heliograph.py 20000", "r");
    char line[100] = "";
    if (!python || !fgets(line, sizeof line, python) || pclose(python) != 0) {
        fputs("bench: the Python game failed\n", stderr);
        exit(EXIT_FAILURE);
    }
    printf("%-20s %9.0f %11.0f %11.0f\n", "  in CPython", strtod(line, NULL), muster_nanoseconds,
           strtod(line, NULL) / muster_nanoseconds);
}

// A game without a plain version is measured in plain games of the yardstick.
static void measure_table_game(const RuleSet *rules, const GameTestHooks *hooks) {
    const RuleSet *yardstick = find_rule_set(YARDSTICK);
    RuleSet plain = plain_version(yardstick, hooks_for(yardstick));
    Settings large = settings_new(rules);
    hooks->tenfold(&large);
    Conflicts conflicts;
    if (!settings_check(&large, &conflicts)) {
        fprintf(stderr, "bench: %s tenfold: %s\n", rules->name, conflicts.items[0].reason);
        exit(EXIT_FAILURE);
    }
    Entrant entrants[] = {enter_games(settings_new(&plain), 1), enter_games(settings_new(rules), 1),
                          enter_games(settings_new(rules), 2), enter_games(large, 1)};
    take_turns(entrants, COUNT_OF(entrants), MOST_TURNS);
    const Entrant *baseline = &entrants[0], *one = &entrants[1], *two = &entrants[2],
                  *tenfold = &entrants[3];
    printf("%-20s %9.0f %11.2f %12.2f %22.1f\n", rules->name, median(one, NULL),
           median(one, baseline), median(one, two),
           median(tenfold, one) * one->game_turns / tenfold->game_turns);
}

static void measure_against_earlier(const char *muster, const char *earlier, const RuleSet *rules) {
    int games = GAMES_AGAINST_EARLIER * (hooks_for(rules)->plain_play ? 10 : 1);
    ShortText words = shortf("run %s --games %d", rules->name, games);
    Entrant entrants[] = {enter_program(muster, words.text, 1, 1),
                          enter_program(earlier, words.text, 1, 1)};
    take_turns(entrants, COUNT_OF(entrants), FEW_TURNS);
    printf("%-20s %5.2f of the time\n", rules->name, median(&entrants[0], &entrants[1]));
}

static void measure_games(void) {
    printf("\n%-20s %9s %11s %11s %12s\n", "Against plain code", "plain, ns", "muster, ns",
           "times plain", "two threads");
    for (const RuleSet *const *rules = rule_sets; *rules; rules++) {
        double nanoseconds =
            hooks_for(*rules)->plain_play ? measure_against_plain(*rules, hooks_for(*rules)) : 0;
        if (*rules == find_rule_set("heliograph"))
            measure_python(nanoseconds);
    }
    printf("\n%-20s %9s %11s %12s %22s\n", "Table games", "ns a game", "plain games", "two threads",
           "a turn, figures x 10");
    for (const RuleSet *const *rules = rule_sets; *rules; rules++)
        if (hooks_for(*rules)->tenfold)
            measure_table_game(*rules, hooks_for(*rules));
    printf("Plain games are those of " YARDSTICK ".\n");
}

static Settings settings_of_lua(const char *text) {
    return settings_new(rules_of_lua("bench", text));
}

// Each way of rolling, against the same roll made die by die in Lua.
static void measure_lua_dice(void) {
    enum { ROLLS = 200 };
    static const char *const ways[][2] = {
        {"hits(6, 4)", "for _ = 1, 6 do if d6() >= 4 then n = n + 1 end end"},
        {"hits(60, 4)", "for _ = 1, 60 do if d6() >= 4 then n = n + 1 end end"},
        {"roll('2d6')", "for _ = 1, 2 do n = n + d6() end"},
        {"roll('20d6')", "for _ = 1, 20 do n = n + d6() end"},
    };
    static const char game[] =
        "function play() local n = 0 for _ = 1, %d do %s%s end return 'draw' end";
    printf("\n%-20s %9s %22s\n", "Dice in a rules file", "ns a call", "times die by die");
    for (int i = 0; i < COUNT_OF(ways); i++) {
        Entrant entrants[] = {
            enter_games(settings_of_lua(shortf(game, ROLLS, "n = n + ", ways[i][0]).text), 1),
            enter_games(settings_of_lua(shortf(game, ROLLS, "", ways[i][1]).text), 1)};
        take_turns(entrants, COUNT_OF(entrants), FEW_TURNS);
        printf("%-20s %9.0f %22.1f\n", ways[i][0], median(entrants, NULL) / ROLLS,
               median(&entrants[1], entrants));
    }
}

static void measure_lua_games(void) {
    printf("\n%-20s %9s %14s %12s %14s\n", "The games in Lua", "ns a game", "games a second",
           "times the C", "times plain C");
    for (const RuleSet *const *rules = rule_sets; *rules; rules++) {
        const GameTestHooks *hooks = hooks_for(*rules);
        RuleSet plain = plain_version(*rules, hooks);
        Entrant entrants[] = {enter_games(settings_of_lua(lua_text_of(*rules)), 1),
                              enter_games(settings_new(*rules), 1),
                              enter_games(settings_new(hooks->plain_play ? &plain : *rules), 1)};
        take_turns(entrants, COUNT_OF(entrants), MOST_TURNS);
        printf("%-20s %9.0f %14.0f %12.1f", (*rules)->name, median(entrants, NULL),
               1e9 / median(entrants, NULL), median(entrants, &entrants[1]));
        printf(hooks->plain_play ? " %14.1f\n" : "\n", median(entrants, &entrants[2]));
    }
}

// The searches are long, so each is timed once.
static void measure_best(const char *muster, const RuleSet *rules) {
    Entrant run = enter_program(muster, shortf("run %s", rules->name).text, 1, 2);
    take_turns(&run, 1, 3);
    printf("%-20s", rules->name);
    SCOPED(settings_free) Settings defaults = settings_new(rules);
    for (int side = 0; side <= 2; side++) {
        SCOPED(tactics_free) Tactics tactics = tactics_of(&defaults, side % 2, &(Grid){0});
        Entrant best = enter_program(
            muster,
            shortf("best %s%s", rules->name, STRINGS(" --side a", " --side b", "")[side]).text, 1,
            2);
        take_turns(&best, 1, tactics.count > 0);
        printf(tactics.count > 0 ? " %10.1f" : "          -",
               tactics.count > 0 ? median(&best, NULL) / median(&run, NULL) : 0);
    }
    printf("\n");
}

static void measure_audit(const char *muster, const RuleSet *rules) {
    Entrant run = enter_program(muster, shortf("run %s", rules->name).text, 1, 2);
    Entrant audit = enter_program(muster, shortf("audit %s", rules->name).text, 1, 2);
    take_turns(&run, 1, 3);
    take_turns(&audit, 1, 1);
    printf("%-20s %10.1f\n", rules->name, median(&audit, NULL) / median(&run, NULL));
}

static void measure_timeline(const char *muster, const char *game, const char *options) {
    Entrant entrants[] = {enter_program(muster, shortf("timeline %s%s", game, options).text, 1, 2),
                          enter_program(muster, shortf("run %s%s", game, options).text, 1, 2)};
    take_turns(entrants, COUNT_OF(entrants), 3);
    printf("%-36s %6.2f %9.1f MB\n", shortf("%s%s", game, options).text,
           median(entrants, &entrants[1]), entrants->megabytes);
}

static void measure_timelines(const char *muster) {
    printf("\nA timeline, in runs\n");
    for (const RuleSet *const *rules = rule_sets; *rules; rules++)
        measure_timeline(muster, (*rules)->name, "");
    measure_timeline(muster, "heliograph", " --games 10M");
    measure_timeline(muster, "examples/volley-duel.lua", "");
    measure_timeline(muster, "tests/bench/siege.lua", " --games 1000");
}

static void measure_lua_program(const char *muster) {
    Entrant entrants[] = {enter_program(muster, RUN_LUA "200k", 200000, 1),
                          enter_program(muster, RUN_LUA "200k", 200000, 2)};
    take_turns(entrants, COUNT_OF(entrants), 2 * FEW_TURNS + 1);
    printf("%-54s %5.0f ns\n", "a game on one thread", median(entrants, NULL));
    printf("%-54s %5.2f times as fast\n", "a run of 200,000, two threads against one",
           median(&entrants[0], &entrants[1]));
    Entrant sizes[] = {enter_program(muster, RUN_LUA "200k", 200000, 2),
                       enter_program(muster, RUN_LUA "2M", 2000000, 2)};
    take_turns(sizes, COUNT_OF(sizes), 3);
    print_tenfold("ten times the games", &sizes[0], &sizes[1]);
}

int main(int argc, char **argv) {
    if (argc < 2 || argc > 3) {
        fputs("usage: bench MUSTER [EARLIER-MUSTER]\n", stderr);
        return 2;
    }
    setvbuf(stdout, NULL, _IOLBF, 0);
    printf("Vectors: %s. Each figure is a median. Two threads need two idle cores.\n",
           cpu_path_names[cpu_path()]);

    // Programs come first, because a child's peak memory is never reported as less than its
    // parent's.
    printf("\nThe whole program, for 1,000 games\n");
    for (const RuleSet *const *rules = rule_sets; *rules; rules++)
        measure_start(argv[1], *rules);
    printf("\nThe whole program, on heliograph\n");
    measure_scaling(argv[1]);
    printf("\nThe whole program, on examples/volley-duel.lua\n");
    measure_lua_program(argv[1]);
    measure_timelines(argv[1]);
    measure_lua_dice();
    measure_games();
    measure_lua_games();
    if (argc == 3)
        printf("\nAgainst %s\n", argv[2]);
    for (const RuleSet *const *rules = rule_sets; argc == 3 && *rules; rules++)
        measure_against_earlier(argv[1], argv[2], *rules);
    // These take many minutes, so they come last.
    printf("\naudit, in runs\n");
    for (const RuleSet *const *rules = rule_sets; *rules; rules++)
        measure_audit(argv[1], *rules);
    printf("\n%-20s %10s %10s %10s\n", "best, in runs", "side A", "side B", "both");
    for (const RuleSet *const *rules = rule_sets; *rules; rules++)
        measure_best(argv[1], *rules);
    return 0;
}
