// The watch, from the first turn to the relief.
#include "games/heliograph/rush.h"
#include "games/heliograph/sniping.h"

static inline void fight(Game *game, Event event) {
    if (event == EVENT_RUSH)
        rush(game);
    else if (event == EVENT_SHOT_HARMS)
        shoot_a_jock(game, true);
    else
        heavy_sniping(
            game, event == EVENT_LONE_SNIPER ? 1 : roll_handful(&game->rng, game->tables->snipers));
}

// Plays the first `turns` of the log, or as many as the game lasts.
static inline void play_log(Game *game, Log log, int turns) {
    for (Log fights = log_up_to(log, turns) & IN_EVERY_TURN(FIGHT_BIT); fights;
         fights &= fights - 1) {
        int turn = __builtin_ctzll(fights) / EVENT_BITS;
        TELL(game, heliograph_tell_turns, log, game->turns + turn + 1);
        fight(game, event_in(log, turn));
        if (game_is_over(game)) {
            turns = turn + 1;
            break;
        }
    }
    game->turns += turns;
    game->messages += mask_count(log_up_to(log, turns) & IN_EVERY_TURN(MESSAGE_BIT));
    TELL(game, heliograph_tell_turns, log, game->turns);
}

static inline Outcome outcome_of(const Game *game, int nco_standing) {
    if (game->rounds_left < 0)
        return UNFINISHED;
    int needed = game->rules->victory == VICTORY_NCO_STANDING ? nco_standing : game->standing;
    return needed > 0 ? WIN_A : WIN_B;
}

static inline void record(const Game *game, GameResult *result) {
    int wounded = 0, nco_standing = 0;
    for (int place = 0; place < game->rules->jocks; place++) {
        Jock jock = game->jocks[place];
        int stands = 1 - is_out(jock);
        wounded += stands * (wounds_of(jock) > 0);
        nco_standing += stands * (number_of(jock) == NCO);
    }
    result->outcome = outcome_of(game, nco_standing);
    result->metrics[CASUALTIES_A] = game->rules->jocks - game->standing;
    result->metrics[CASUALTIES_B] = game->pathans_killed;
    result->metrics[TURNS] = game->turns;
    result->metrics[JOCKS_WOUNDED] = wounded;
    result->metrics[NCO_STANDING] = nco_standing;
    result->metrics[AMMO_LEFT] = game->ammo;
    result->metrics[RUSHES] = game->rushes;
    result->metrics[MESSAGES] = game->messages;
}

static inline void play_watch(const Heliograph *tables, Rng *rng, Story *story,
                              GameResult *result) {
    const HeliographParams *rules = &tables->rules;
    Jock jocks[MOST_JOCKS];
    for (int number = 0; number < rules->jocks; number++)
        jocks[number] = (Jock)number;
    Game game = {
        .tables = tables,
        .rules = rules,
        .story = story,
        .rng = *rng,
        .jocks = jocks,
        .line = (FiringLine)rules->jocks,
        .standing = rules->jocks,
        .ammo = rules->jocks * rules->ammo_points,
        .rounds_left = MOST_ROUNDS,
    };
    for (Log log = 0; game.turns < rules->watch_turns && !game_is_over(&game);) {
        log = roll_log(&game.rng, &tables->events, event_in(log, TURNS_IN_A_LOG - 1));
        play_log(&game, log, least(rules->watch_turns - game.turns, TURNS_IN_A_LOG));
    }
    record(&game, result);
    *rng = game.rng;
}

FLATTEN void PLAY_COPY(heliograph_play)(void *prepared, Rng *rng, const Narrator *narrator,
                                        GameResult *result) {
    const Heliograph *tables = prepared;
    if (CAN_TELL && narrator) {
        Story story = heliograph_story_begin(&tables->rules, narrator, *rng);
        play_watch(tables, rng, &story, result);
        heliograph_story_end(&story, result);
    } else {
        play_watch(tables, rng, NULL, result);
    }
}
