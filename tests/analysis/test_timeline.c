// Timelines of a random walk, whose every figure can be worked out exactly.
#include "dice/dice.h"
#include "support/games.h"
#include "support/testing.h"
#include "support/timelines.h"

#include <string.h>

// Side A wins at `top` and side B at 0. After `turns` it is a draw.
typedef struct {
    int start, top, up_in_100, turns;
} Walk;

enum { MOST_TOP = 24, MOST_TURNS = 400, NOBODY = 2 };

static const char walk_in_lua[] =
    "rules { params = { { name = 'start', default = 3 }, { name = 'top', default = 7 },\n"
    "  { name = 'up', default = 55 }, { name = 'last', default = 30 } } }\n"
    "function play(p)\n"
    "  local place = p.start\n"
    "  for _ = 1, p.last do\n"
    "    place = place + (d(100) <= p.up and 1 or -1)\n"
    "    end_turn(place, p.top - place)\n"
    "    if place == p.top then return 'win_a' elseif place == 0 then return 'win_b' end\n"
    "  end\n"
    "  return 'draw'\n"
    "end\n";

static const Walk walk_of_lua = {3, 7, 55, 30};

// The same in C, for the tests that need many games.
static void *prepare_walk(const Settings *settings, PrepareContext context) {
    (void)context;
    return settings->values;
}

static void play_walk(void *prepared, Rng *rng, const Narrator *narrator, GameResult *result) {
    (void)narrator;
    const Walk *walk = prepared;
    int place = walk->start;
    for (int turn = 0; turn < walk->turns && place > 0 && place < walk->top; turn++) {
        place += rng_below(rng, 100) < walk->up_in_100 ? 1 : -1;
        int32_t *gauges = course_add_stage(result->course);
        gauges[STRENGTH_A] = place;
        gauges[STRENGTH_B] = walk->top - place;
    }
    result->outcome = place == walk->top ? WIN_A : place == 0 ? WIN_B : DRAW;
}

static const RuleSet walk_rules = {.params_size = sizeof(Walk),
                                   .metric_count = COMMON_METRICS,
                                   .gauge_count = COMMON_GAUGES,
                                   .prepare = prepare_walk,
                                   .play = play_walk};

typedef struct {
    double chance[MOST_TURNS + 1][MOST_TOP + 1][2]; // each side's, after a stage at a place
    double at[MOST_TURNS + 1][MOST_TOP + 1];        // of playing that stage, and ending it there
    double tension[TENSION_FIGURES];
} Exact;

static bool goes_on(Walk walk, int stage, int place) {
    return stage < walk.turns && place > 0 && place < walk.top;
}

static void work_out_chances(Walk walk, Exact *exact) {
    double up = walk.up_in_100 / 100.0;
    for (int stage = walk.turns; stage >= 0; stage--)
        for (int place = 0; place <= walk.top; place++)
            for (int side = 0; side < 2; side++)
                exact->chance[stage][place][side] =
                    !goes_on(walk, stage, place)
                        ? place == (side ? 0 : walk.top)
                        : up * exact->chance[stage + 1][place + 1][side] +
                              (1 - up) * exact->chance[stage + 1][place - 1][side];
}

// The chance of each place, with who led last and a bit for each side that has been behind.
typedef double States[MOST_TOP + 1][NOBODY + 1][4];

typedef struct {
    double stages, in_doubt, lead_changes, won, comebacks;
} Sums;

static void arrive(Walk walk, Exact *exact, int stage, int place, int leader, int behind,
                   double share, States next, Sums *sums) {
    const double *chance = exact->chance[stage][place];
    exact->at[stage][place] += share;
    if (!goes_on(walk, stage, place)) {
        sums->won += share * (chance[0] + chance[1]);
        sums->comebacks += share * (chance[0] * (behind & 1) + chance[1] * (behind >> 1));
        return;
    }
    int now = fabs(chance[0] - chance[1]) < 1e-12 ? leader : chance[1] > chance[0];
    sums->stages += share;
    sums->in_doubt += share * (chance[0] <= 0.8 && chance[1] <= 0.8);
    sums->lead_changes += share * (leader != NOBODY && now != leader);
    next[place][now][behind | (chance[0] < 0.25) | (chance[1] < 0.25) << 1] += share;
}

static Exact *work_out(Walk walk) {
    Exact *exact = allocate(1, sizeof *exact);
    work_out_chances(walk, exact);
    States states = {0};
    states[walk.start][NOBODY][0] = 1;
    Sums sums = {0};
    for (int stage = 1; stage <= walk.turns; stage++) {
        States next = {0};
        for (int place = 1; place < walk.top; place++)
            for (int past = 0; past < 4 * (NOBODY + 1); past++)
                for (int step = -1; step <= 1; step += 2)
                    arrive(walk, exact, stage, place + step, past / 4, past % 4,
                           states[place][past / 4][past % 4] *
                               (step > 0 ? walk.up_in_100 : 100 - walk.up_in_100) / 100,
                           next, &sums);
        memcpy(states, next, sizeof states);
    }
    exact->tension[IN_DOUBT] = sums.in_doubt / sums.stages;
    exact->tension[LEAD_CHANGES] = sums.lead_changes;
    exact->tension[COMEBACKS] = sums.comebacks / sums.won;
    return exact;
}

static void assert_share(uint64_t count, uint64_t games, double chance) {
    assert_near((double)count / (double)games, chance,
                4.5 * sqrt(fabs(chance * (1 - chance)) / (double)games) + 1e-9);
}

static void assert_stage(const Stage *stage, const Exact *exact, Walk walk, uint64_t games) {
    const double *at = exact->at[stage->stage];
    double played = 0, going = 0, sum = 0, ended[2] = {0};
    for (int place = 0; place <= walk.top; place++) {
        played += at[place];
        going += goes_on(walk, stage->stage, place) ? at[place] : 0;
        sum += place * at[place];
    }
    for (int earlier = 1; earlier <= stage->stage; earlier++) {
        ended[WIN_A] += exact->at[earlier][walk.top];
        ended[WIN_B] += exact->at[earlier][0];
    }
    assert_share(stage->played, games, played);
    assert_share(stage->going, games, going);
    assert_share(stage->ended.games[WIN_A], games, ended[WIN_A]);
    assert_share(stage->ended.games[WIN_B], games, ended[WIN_B]);
    assert_near(stage->gauges[STRENGTH_A].mean, sum / played, 10 / sqrt((double)stage->played));
    assert_near(stage->gauges[STRENGTH_A].mean + stage->gauges[STRENGTH_B].mean, walk.top, 1e-9);
    FOR_EACH (row, stage->odds.rows, stage->odds.count) {
        uint64_t count = counts_total(&row->outcomes);
        assert_share(count, games, at[row->from]);
        if (count >= FEWEST_FOR_ODDS)
            assert_share(row->outcomes.games[WIN_A], count,
                         exact->chance[stage->stage][row->from][WIN_A]);
    }
}

TEST(a_walk_in_a_rules_file_has_its_exact_timeline_and_odds_and_tension) {
    enum { GAMES = 40000 };
    SCOPED(settings_free) Settings settings = settings_new(rules_of_lua("walk", walk_in_lua));
    SCOPED(free_pointer) Exact *exact = work_out(walk_of_lua);
    Asked asked = asked_nothing();
    asked.after = 4;
    asked.low[STRENGTH_B] = asked.high[STRENGTH_B] = 2;
    Timeline *timeline = follow_games(&settings, GAMES, 1, asked).timeline;

    assert_int_equal(timeline->stage_count, walk_of_lua.turns);
    FOR_EACH (stage, timeline->stages, timeline->stage_count)
        assert_stage(stage, exact, walk_of_lua, GAMES);
    GaugeSummary second = timeline->stages[1].gauges[STRENGTH_A]; // 1, 3 or 5
    assert_true(second.p5 == 1 && second.median == 3 && second.p95 == 5);
    uint64_t asked_games = counts_total(&timeline->asked_outcomes);
    assert_share(asked_games, GAMES, exact->at[4][5]);
    assert_share(timeline->asked_outcomes.games[WIN_A], asked_games, exact->chance[4][5][WIN_A]);
    for (int i = 0; i < TENSION_FIGURES; i++) {
        Estimate figure = timeline->tension.figures[i];
        assert_true(figure.low <= exact->tension[i] && exact->tension[i] <= figure.high);
        assert_true(half_width(figure) < 0.08);
    }
    timeline_free(timeline);
}

// The second has positions that are exactly even, and others within a hair of 80%.
static const Walk walks[] = {{3, 7, 55, 30}, {5, 10, 50, 200}, {4, 9, 50, 12}, {3, 12, 60, 60}};

TEST(the_intervals_of_the_tension_hold_the_exact_figures) {
    enum { SEEDS = 40 };
    FOR_EACH (walk, walks, COUNT_OF(walks)) {
        SCOPED(free_pointer) Exact *exact = work_out(*walk);
        int held[TENSION_FIGURES] = {0};
        for (uint64_t seed = 1; seed <= SEEDS; seed++) {
            Timeline *timeline = follow_games(&(Settings){&walk_rules, (void *)walk},
                                              2 * FEWEST_TO_LEARN, seed, asked_nothing())
                                     .timeline;
            for (int i = 0; i < TENSION_FIGURES; i++) {
                Estimate figure = timeline->tension.figures[i];
                held[i] += figure.low <= exact->tension[i] && exact->tension[i] <= figure.high;
            }
            timeline_free(timeline);
        }
        for (int i = 0; i < TENSION_FIGURES; i++)
            require(held[i] >= SEEDS - 4, "%s of walk %d: %d of %d", tension_names[i],
                    (int)(walk - walks), held[i], SEEDS);
    }
}

TEST(an_even_position_changes_no_lead_and_late_stages_are_learnt_too) {
    Walk walk = {11, 22, 50, MOST_TURNS};
    SCOPED(free_pointer) Exact *exact = work_out(walk);
    Timeline *timeline =
        follow_games(&(Settings){&walk_rules, &walk}, DEFAULT_GAMES, 1, asked_nothing()).timeline;
    const Estimate *figures = timeline->tension.figures;
    assert_near(figures[IN_DOUBT].value, exact->tension[IN_DOUBT], 0.02);
    assert_near(figures[LEAD_CHANGES].value / exact->tension[LEAD_CHANGES], 1, 0.1);
    assert_near(figures[COMEBACKS].value, exact->tension[COMEBACKS], 0.03);
    assert_true(figures[IN_DOUBT].high - figures[IN_DOUBT].low < 0.1);
    timeline_free(timeline);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_walk_in_a_rules_file_has_its_exact_timeline_and_odds_and_tension),
        cmocka_unit_test(the_intervals_of_the_tension_hold_the_exact_figures),
        cmocka_unit_test(an_even_position_changes_no_lead_and_late_stages_are_learnt_too),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
