// The sequence of play: assaults, their volleys and their turns.
#include "games/rorkes-drift-1970/melee.h"
#include "games/rorkes-drift-1970/morale.h"
#include "games/rorkes-drift-1970/story.h"

// The story is given a copy: a game whose address is never given away can live in registers.
static inline void tell(const Game *game, void (*part)(const Game *)) {
    if (game->narrator) {
        Game copy = *game;
        part(&copy);
    }
}

// Zulus and riflemen are shared evenly among the zones attacked, with odd men in the earliest.
static inline void form_up(Game *game) {
    const Tables *tables = game->tables;
    unsigned targets = choose_targets(game);
    game->reserve = choose_reserve(game);
    int on_walls = game->riflemen - game->reserve, waves_placed = 0;
    for (int f = 0; f < game->front_count; f++) {
        I32x4 attacked = i32x4_from_bits(targets >> f * I32_LANES);
        I32x4 wave = waves_placed + i32x4_sums_before(attacked & 1);
        I32x4 large = wave < tables->large_waves, extra_man = wave < on_walls % tables->waves;
        waves_placed += i32x4_sum(attacked & 1);
        game->fronts[f] = (Front){
            .outside = (tables->wave_size + (large & 1)) & attacked,
            .ready = (on_walls / tables->waves + (extra_man & 1)) & attacked,
            .test_at =
                i32x4_choose(large, i32x4_of(tables->large_test_at), i32x4_of(tables->test_at)),
            .morale_roll = roll_for_morale(game),
        };
    }
    game->assaults++;
    game->turn = 0;
}

static inline void begin_turn(Game *game) {
    game->turn++;
    game->turns++;
    game->work += game->front_count * I32_LANES;
}

static inline void play_volley(Game *game) {
    begin_turn(game);
    post_officers(game);
    for (int f = 0; f < game->front_count; f++)
        fire_volley(game, f);
    fire_zulu_rifles(game);
}

static inline void play_turn(Game *game) {
    begin_turn(game);
    regroup(game);
    for (int f = 0; f < game->front_count; f++)
        fight(game, f);
    if (game->params->zulu_rifles_fire == RIFLES_EVERY_TURN)
        fire_zulu_rifles(game);
    for (int f = 0; f < game->front_count; f++)
        check_morale(game, f);
    revive_riflemen(game);
}

// Returns whether the assault was fought to its end.
static inline bool play_assault(Game *game) {
    while (game->turn < game->params->volleys) {
        if (UNLIKELY(game->work > WORK_BUDGET))
            return false;
        play_volley(game);
    }
    for (int f = 0; f < game->front_count; f++)
        check_morale(game, f);
    tell(game, drift_1970_tell_volleys);

    while (under_attack(game) && defenders_alive(game) > 0) {
        if (UNLIKELY(game->turn == game->params->max_turns || game->work > WORK_BUDGET))
            return false;
        play_turn(game);
        tell(game, drift_1970_tell_turn);
    }
    return true;
}

static inline Outcome play_assaults(Game *game) {
    while (game->assaults <= game->params->resurrections) {
        form_up(game);
        tell(game, drift_1970_tell_form_up);
        bool finished = play_assault(game);
        for (int f = 0; f < game->front_count; f++) {
            game->zulus_killed += game->fronts[f].losses;
            game->waves_tested += game->fronts[f].tested & 1;
        }
        tell(game, drift_1970_tell_assault_over);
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

static inline void play_game(const Tables *tables, int front_count, Rng *rng,
                             const Narrator *narrator, News *news, GameResult *result) {
    const Drift1970Params *params = tables->params;
    Rng dice = *rng; // a copy can live in registers
    LaneRng zone_dice;
    lane_rng_seed(&zone_dice, rng_next(&dice));
    Front fronts[MOST_FRONTS];
    Game game = {
        .tables = tables,
        .params = params,
        .narrator = narrator,
        .news = news,
        .rng = &dice,
        .zone_rng = &zone_dice,
        .front_count = front_count,
        .fronts = fronts,
        .riflemen = params->defenders,
        .officers = params->officers,
        .zulu_dead_figures = params->zulu_dead_figures,
        .english_dead_figures = params->english_dead_figures,
    };
    result->outcome = play_assaults(&game);
    record(&game, result->metrics);
    *rng = dice;
}

// The usual table, of four zones, pays nothing for the loops over fronts.
FLATTEN void PLAY_COPY(drift_1970_play)(void *prepared, Rng *rng, const Narrator *narrator,
                                        GameResult *result) {
    const Tables *tables = prepared;
    if (CAN_TELL)
        play_game(tables, tables->front_count, rng, narrator, narrator ? &(News){0} : NULL, result);
    else if (tables->front_count == 1)
        play_game(tables, 1, rng, NULL, NULL, result);
    else
        play_game(tables, tables->front_count, rng, NULL, NULL, result);
}
