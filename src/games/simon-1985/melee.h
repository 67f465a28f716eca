// Melee, in all ten pairings of the four choices (S23 to S32).
#pragma once

#include "games/simon-1985/wounds.h"

// Each choice goes by the attribute that it uses.
#define RUSH STRENGTH
#define JUMP AGILITY

// The metrics of a pairing: how often it came up, and how often each choice won it.
typedef struct {
    int count, first_wins, second_wins;
} Pairing;

// The first choice is never the lower in this order.
static const int precedence[ATTRIBUTES] = {[STRIKE] = 3, [RUSH] = 2, [JUMP] = 1, [DEFEND] = 0};

static const Pairing pairings[ATTRIBUTES][ATTRIBUTES] = {
    [STRIKE][STRIKE] = {STRIKE_STRIKE, STRIKE_STRIKE_WOUNDS, STRIKE_STRIKE_WOUNDS},
    [STRIKE][RUSH] = {STRIKE_RUSH, STRIKE_RUSH_WOUNDS, STRIKE_RUSH_RIPOSTES},
    [STRIKE][JUMP] = {STRIKE_JUMP, STRIKE_JUMP_WOUNDS, STRIKE_JUMP_ESCAPES},
    [STRIKE][DEFEND] = {STRIKE_DEFEND, STRIKE_DEFEND_WOUNDS, 0},
    [RUSH][RUSH] = {RUSH_RUSH, RUSH_RUSH_WOUNDS, RUSH_RUSH_WOUNDS},
    [RUSH][JUMP] = {RUSH_JUMP, RUSH_JUMP_WOUNDS, RUSH_JUMP_ESCAPES},
    [RUSH][DEFEND] = {RUSH_DEFEND, RUSH_DEFEND_WOUNDS, RUSH_DEFEND_RIPOSTES},
    [JUMP][JUMP] = {JUMP_JUMP, 0, 0},
    [JUMP][DEFEND] = {JUMP_DEFEND, 0, 0},
    [DEFEND][DEFEND] = {DEFEND_DEFEND, 0, 0},
};

typedef struct {
    Man *man;
    Attribute choice;
} Fighter;

// He leaves every enemy behind. From the very same spot, the British go north and others south.
NOINLINE FLATTEN static void jump_back(Game *game, Man *man, Point from) {
    if (square_between(man->at, from) == 0)
        from.y += man->side == BRITISH ? INCH : -INCH;
    end_bouts_of(game, man);
    Point to = along(man->at, from, -game->params->jump * INCH);
    put_man(game, man, nearest_in(game->tables.field.whole, to));
    TELL(game, simon_tell_jump, man);
}

static inline void land_blow(Game *game, Man *man, Man *enemy) {
    man->quiet_rounds = enemy->quiet_rounds = 0;
    wound(game, enemy, BY_MELEE);
}

// S26 and S27.
static inline void strike_against_rush(Game *game, Man *striker, Man *rusher) {
    if (passes_test(&striker->luck[TO_FIGHT], game->params, striker->record.points[STRIKE])) {
        game->metrics[STRIKE_RUSH_WOUNDS]++;
        land_blow(game, striker, rusher);
        if (!stays_up(game, rusher, BY_MELEE))
            return;
    } else if (game->params->missed_strike == ROUND_ENDS) {
        return;
    }
    if (passes_test(&rusher->luck[TO_FIGHT], game->params, rusher->record.points[STRENGTH])) {
        game->metrics[STRIKE_RUSH_RIPOSTES]++;
        land_blow(game, rusher, striker);
        stays_up(game, striker, BY_MELEE);
    }
}

static inline int score_in_contest(const Game *game, Fighter fighter) {
    return fighter.man->record.points[fighter.choice] *
           stream_roll_any(&fighter.man->luck[TO_FIGHT], &game->params->contest_dice,
                           &game->tables.contest_dice);
}

// S24, S25 and S29.
static inline void settle_by_contest(Game *game, Fighter first, Fighter second) {
    int lead = score_in_contest(game, first) - score_in_contest(game, second);
    Fighter winner = lead > 0 ? first : second, loser = lead > 0 ? second : first;
    if (lead == 0 || (winner.choice == DEFEND && loser.choice == STRIKE))
        return;
    const Pairing *pairing = &pairings[first.choice][second.choice];
    game->metrics[lead > 0 ? pairing->first_wins : pairing->second_wins]++;
    if (winner.choice == JUMP) {
        jump_back(game, winner.man, loser.man->at);
        return;
    }
    land_blow(game, winner.man, loser.man);
    if (game->params->fall_check != CHECK_AS_PRINTED) // S30
        stays_up(game, loser.man, BY_MELEE);
}

static inline void fight(Game *game, Fighter one, Fighter other) {
    bool in_order = precedence[one.choice] >= precedence[other.choice];
    Fighter first = in_order ? one : other, second = in_order ? other : one;
    game->metrics[pairings[first.choice][second.choice].count]++;
    first.man->quiet_rounds++;
    second.man->quiet_rounds++;
    TELL(game, simon_tell_choices, first.man, first.choice, second.man, second.choice);
    if (first.choice == STRIKE && second.choice == RUSH) {
        strike_against_rush(game, first.man, second.man);
    } else if (first.choice == JUMP) {
        Point parting = first.man->at;
        jump_back(game, first.man, second.man->at);
        if (second.choice == JUMP)
            jump_back(game, second.man, parting);
    } else if (first.choice != DEFEND) {
        settle_by_contest(game, first, second);
    }
}

// A man who is down can only defend (S31), so there is no need to guard against him.
static inline Fighter fighter_of(Game *game, Man *man, const Man *enemy) {
    if (man->down)
        return (Fighter){man, DEFEND};
    bool may_guard = !enemy->down && man->quiet_rounds < MOST_QUIET_ROUNDS;
    const Tactics *tactics = &game->params->tactics[man->side];
    return (Fighter){man, choose_in_melee(tactics, &man->record, may_guard, &man->luck[TO_CHOOSE])};
}

// Every pair in contact fights once (S32), and the bouts that are over are cleared away.
static inline void melee_round(Game *game) {
    Bout *end = game->bouts + game->bout_count;
    for (const Bout *bout = game->bouts; bout < end; bout++)
        if (bout->attacker && bout->closed) {
            Fighter attacker = fighter_of(game, bout->attacker, bout->defender);
            fight(game, attacker, fighter_of(game, bout->defender, bout->attacker));
        }
    game->work += 2 * game->bout_count;
    if (game->bouts_ended)
        clear_bouts(game);
}
