// "An assault" in docs/rules/rorkes-drift-1970.md. The labels are those of its rules.
#include "games/rorkes-drift-1970/melee.h"
#include "games/rorkes-drift-1970/morale.h"
#include "games/rorkes-drift-1970/regroup.h"

// A1. Zulus and riflemen are shared evenly among the zones attacked, with odd men in the earliest.
static inline void form_up(Game *game) {
    const Tables *tables = game->tables;
    take_fresh_dice(game);
    Mask targets = choose_targets(game);
    game->reserve = choose_reserve(game);
    int on_walls = game->riflemen - game->reserve, waves_placed = 0;
    for (int g = 0; g < game->group_count; g++) {
        ZoneSet attacked = zones_among(targets, g);
        PerZone wave = waves_placed + i32x4_sums_before(i32x4_put(attacked, 1)); // its number
        ZoneSet odd_zulu = wave < tables->large_waves, odd_man = wave < on_walls % tables->waves;
        waves_placed += i32x4_sum(i32x4_put(attacked, 1));
        game->groups[g] = (ZoneGroup){
            .zulus = i32x4_only(attacked, tables->wave_size + i32x4_put(odd_zulu, 1)),
            .ready = i32x4_only(attacked, on_walls / tables->waves + i32x4_put(odd_man, 1)),
            .test_at =
                i32x4_choose(odd_zulu, i32x4_of(tables->large_test_at), i32x4_of(tables->test_at)),
            .morale_roll = roll_2d6(game, g), // a wave tests once at most
        };
    }
    roll_for_zulu_rifles(game);
    game->assaults++;
    game->turn = 0;
}

static inline void begin_turn(Game *game) {
    game->turn++;
    game->turns++;
    game->work += game->group_count * I32_LANES;
    roll_for_fire(game);
}

// A2. A volley is a turn, and the Zulu riflemen reply to it.
static inline void play_volley(Game *game) {
    begin_turn(game);
    post_officers(game);
    for (int g = 0; g < game->group_count; g++)
        fire_volley(game, g);
    fire_zulu_rifles(game);
}

// A3. A turn at the walls.
static inline void play_turn(Game *game) {
    begin_turn(game);
    regroup(game);
    for (int g = 0; g < game->group_count; g++)
        fight(game, g);
    if (game->params->zulu_rifles_fire == RIFLES_EVERY_TURN)
        fire_zulu_rifles(game);
    for (int g = 0; g < game->group_count; g++)
        check_morale(game, g);
    revive_riflemen(game);
}

// Returns whether the assault was fought to its end.
static inline bool play_assault(Game *game) {
    while (game->turn < game->params->volleys) {
        if (UNLIKELY(game->work > WORK_BUDGET))
            return false;
        play_volley(game);
    }
    for (int g = 0; g < game->group_count; g++)
        check_morale(game, g);
    TELL(game, drift_1970_tell_volleys, game);

    while (under_attack(game) && defenders_alive(game) > 0) {
        if (UNLIKELY(game->turn == game->params->max_turns || game->work > WORK_BUDGET))
            return false;
        play_turn(game);
        TELL(game, drift_1970_tell_turn, game);
    }
    return true;
}

static inline void report_assault(const Game *game, int32_t *gauges) {
    const Drift1970Params *params = game->params;
    gauges[STRENGTH_A] = defenders_alive(game);
    gauges[STRENGTH_B] = (params->resurrections + 1 - game->assaults) * params->zulus;
    for (int g = 0; g < game->group_count; g++)
        gauges[STRENGTH_B] += i32x4_sum(game->groups[g].zulus);
    gauges[GAUGE_OFFICERS] = game->officers;
    gauges[GAUGE_ENGLISH_DEAD_FIGURES] = game->english_dead_figures;
    gauges[GAUGE_ZULU_DEAD_FIGURES] = game->zulu_dead_figures;
}

static inline Outcome play_assaults(Game *game, Course *course) {
    while (game->assaults <= game->params->resurrections) {
        form_up(game);
        TELL(game, drift_1970_tell_form_up, game);
        bool finished = play_assault(game);
        for (int g = 0; g < game->group_count; g++) {
            game->zulus_killed += game->groups[g].losses;
            game->waves_tested += i32x4_put(game->groups[g].tested, 1);
        }
        TELL(game, drift_1970_tell_assault_over, game);
        if (UNLIKELY(course))
            report_assault(game, course_add_stage(course));
        if (defenders_alive(game) == 0)
            return WIN_B;
        if (!finished)
            return UNFINISHED;
    }
    return WIN_A;
}

static inline void record(const Game *game, int32_t *metrics) {
    const Drift1970Params *params = game->params;
    metrics[CASUALTIES_A] =
        params->defenders + params->officers + game->riflemen_returned - defenders_alive(game);
    metrics[CASUALTIES_B] = i32x4_sum(game->zulus_killed);
    metrics[TURNS] = game->turns;
    metrics[DEFENDERS_LEFT] = defenders_alive(game);
    metrics[OFFICERS_KILLED] = params->officers - game->officers;
    metrics[ASSAULTS] = game->assaults;
    metrics[WAVES] = game->assaults * game->tables->waves;
    metrics[WAVES_TESTED] = i32x4_sum(game->waves_tested);
    metrics[BREAKTHROUGHS] = i32x4_sum(game->breakthroughs);
}

static inline void play_game(const Tables *tables, int group_count, bool long_rolls, Rng *rng,
                             Story *story, GameResult *result) {
    const Drift1970Params *params = tables->params;
    LaneRng game_rng, assault_rng;
    lane_rng_seed(&game_rng, rng_next(rng));
    Rng spare_rng = rng_for_game(rng_next(rng), 0);
    TurnDice dice[MOST_GROUPS];
    ZoneGroup groups[MOST_GROUPS];
    Game game = {
        .tables = tables,
        .params = params,
        .story = story,
        .target_rng = rng,
        .spare_rng = &spare_rng,
        .game_rng = &game_rng,
        .assault_rng = &assault_rng,
        .dice = dice,
        .group_count = group_count,
        .long_rolls = long_rolls,
        .groups = groups,
        .riflemen = params->defenders,
        .officers = params->officers,
        .zulu_dead_figures = params->zulu_dead_figures,
        .english_dead_figures = params->english_dead_figures,
    };
    result->outcome = play_assaults(&game, result->course);
    record(&game, result->metrics);
}

// The usual table, of four short walls, pays nothing for the loops over groups and over draws.
FLATTEN void PLAY_COPY(drift_1970_play)(void *prepared, Rng *rng, const Narrator *narrator,
                                        GameResult *result) {
    const Tables *tables = prepared;
    Story *story = CAN_TELL && narrator ? &(Story){.narrator = narrator} : NULL;
    if (UNLIKELY(tables->group_count > 1))
        play_game(tables, tables->group_count, true, rng, story, result);
    else if (UNLIKELY(tables->long_rolls))
        play_game(tables, 1, true, rng, story, result);
    else
        play_game(tables, 1, false, rng, story, result);
}
