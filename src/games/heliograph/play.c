// "The game as played" in docs/rules/heliograph.md: the watch, from the first turn to the relief.
#include "games/heliograph/rush.h"
#include "games/heliograph/sniping.h"

// The game's key has two words for each turn. So variants that differ in one fight still have the
// same luck in the others.
enum { FOR_PATHANS, FOR_FIGHT, WORDS_IN_A_TURN };

// How a fight starts.
typedef struct {
    int turn; // of the schedule
    Event event;
    int pathans;
    DiceStream dice;
} Fight;

static inline Fight first_fight(const Game *game, Schedule schedule, Mask fights) {
    int turn = earliest_turn(fights), words = WORDS_IN_A_TURN * (game->turns + turn);
    Event event = event_in(schedule, turn);
    PreparedDice party = game->tables->pathans[event % FIGHT_KINDS];
    int pathans =
        party.lowest + (int)table_pick(party.totals, word_for(game->key, words + FOR_PATHANS));
    return (Fight){turn, event, pathans, {word_for(game->key, words + FOR_FIGHT)}};
}

static inline void play_fight(Game *game, Fight fight) {
    game->dice = fight.dice;
    if (fight.event == EVENT_RUSH)
        rush(game, fight.pathans);
    else if (fight.event == EVENT_SHOT_HARMS)
        shoot_a_jock(game, true);
    else
        heavy_sniping(game, fight.pathans);
}

// Gives the gauges as they now stand for each turn not yet reported, up to `last`.
static inline void report_turns(const Game *game, int last) {
    if (!game->course)
        return;
    const int32_t gauges[] = {[STRENGTH_A] = game->standing,
                              [GAUGE_WOUNDS] = game->wounds,
                              [GAUGE_AMMUNITION] = game->ammo,
                              [GAUGE_NCO] = game->nco_standing};
    course_repeat(game->course, gauges, COUNT_OF(gauges), last);
}

// Ends the turn in hand, and passes those after it, up to `last`, none of which has a fight.
static inline void end_turns(const Game *game, Schedule schedule, int last) {
    while (CAN_TELL && game->story) {
        int told = heliograph_tell_turn_over(game->story);
        if (told == last)
            break;
        report_turns(game, told);
        heliograph_tell_turn(game->story, schedule, last);
    }
    report_turns(game, last);
}

// Plays the first `turns` of the schedule, or as many as the game lasts.
static inline void play_turns(Game *game, Schedule schedule, int turns) {
    Mask fights = turns_with(IS_FIGHT, schedule, turns);
    for (; fights; fights = all_but_first(fights)) {
        Fight fight = first_fight(game, schedule, fights);
        end_turns(game, schedule, game->turns + fight.turn);
        TELL(game, heliograph_tell_turn, schedule, game->turns + fight.turn + 1);
        play_fight(game, fight);
        if (game_is_over(game)) {
            turns = fight.turn + 1;
            break;
        }
    }
    game->turns += turns;
    game->messages += mask_count(turns_with(IS_MESSAGE, schedule, turns));
    end_turns(game, schedule, game->turns);
}

static inline Outcome outcome_of(const Game *game, int nco_standing) {
    if (game->rounds_left < 0)
        return UNFINISHED;
    int needed = game->params->victory == VICTORY_NCO_STANDING ? nco_standing : game->standing;
    return needed > 0 ? WIN_A : WIN_B;
}

static inline void record(const Game *game, GameResult *result) {
    int wounded = 0, nco_standing = 0;
    for (int place = 0; place < game->params->jocks; place++) {
        Jock jock = game->jocks[place];
        wounded += both(!is_out(jock), wounds_of(jock) > 0);
        nco_standing += both(!is_out(jock), number_of(jock) == NCO);
    }
    result->outcome = outcome_of(game, nco_standing);
    result->metrics[CASUALTIES_A] = game->params->jocks - game->standing;
    result->metrics[CASUALTIES_B] = game->pathans_killed;
    result->metrics[TURNS] = game->turns;
    result->metrics[JOCKS_WOUNDED] = wounded;
    result->metrics[NCO_STANDING] = nco_standing;
    result->metrics[AMMO_LEFT] = game->ammo;
    result->metrics[RUSHES] = game->rushes;
    result->metrics[MESSAGES] = game->messages;
}

static inline void play_watch(Game *game, DiceStream events) {
    int watch = game->params->watch_turns;
    Event last = EVENT_NOTHING;
    while (game->turns < watch && !game_is_over(game)) {
        Schedule schedule = roll_schedule(&events, &game->tables->events, last);
        play_turns(game, schedule, least(watch - game->turns, TURNS_IN_A_SCHEDULE));
        last = event_in(schedule, TURNS_IN_A_SCHEDULE - 1);
    }
}

static inline void play_game(const Tables *tables, Rng *rng, const Narrator *narrator,
                             Course *course, GameResult *result) {
    const HeliographParams *params = &tables->params;
    Jock jocks[MOST_JOCKS];
    Game game = {
        .tables = tables,
        .params = params,
        .story = CAN_TELL && narrator ? &(Story){.params = params, .narrator = narrator} : NULL,
        .course = course,
        .key = rng_next(rng),
        .jocks = jocks,
        .line = (FiringLine)params->jocks,
        .standing = params->jocks,
        .nco_standing = 1,
        .ammo = params->jocks * params->ammo_points,
        .rounds_left = MOST_ROUNDS,
    };
    TELL(&game, heliograph_tell_opening, *rng);
    for (int number = 0; number < params->jocks; number++)
        jocks[number] = (Jock)number;
    play_watch(&game, (DiceStream){rng_next(rng)});
    record(&game, result);
    TELL(&game, heliograph_tell_ending, result);
}

// A game with no course pays nothing for the gauges.
FLATTEN void PLAY_COPY(heliograph_play)(void *prepared, Rng *rng, const Narrator *narrator,
                                        GameResult *result) {
    if (result->course)
        play_game(prepared, rng, narrator, result->course, result);
    else
        play_game(prepared, rng, narrator, NULL, result);
}
