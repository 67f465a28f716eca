// A game in progress, and the two things that happen in every kind of fight: Jocks fire, and fall.
#pragma once

#include "rules/heliograph/prepare.h"
#include "rules/heliograph/story.h"

enum { NCO = 0 };

typedef struct {
    int number; // NCO, or a private's from 1 up
    int wounds;
} Jock;

// Kept apart from Game, so that the compiler can hold the rest of that in registers.
typedef struct {
    Jock jocks[MOST_JOCKS];          // those standing, in any order
    int with_handicap[HOPELESS + 1]; // how many of them have each
} Post;

typedef struct {
    const Heliograph *tables;
    const HeliographParams *rules;
    Story *story; // NULL in a batch
    Rng rng;
    Post *post;
    int standing, wounded, ammo;
    bool nco_standing;
    int turns, messages, rushes, pathans_killed;
    int rounds_left; // below 0 once the work budget is spent
} Game;

// Calls one of story.h's functions, but only in a replay.
#define TELL(game, telling, ...) ((game)->story ? telling((game)->story, __VA_ARGS__) : (void)0)

ALWAYS_INLINE bool game_is_over(const Game *game) {
    return game->standing == 0 || game->rounds_left < 0;
}

ALWAYS_INLINE bool begin_round(Game *game) {
    bool within_budget = --game->rounds_left >= 0;
    TELL(game, hill_story_round, within_budget);
    return within_budget;
}

ALWAYS_INLINE int handicap(const Game *game, Jock jock) {
    return jock.wounds * game->rules->wound_penalty;
}

ALWAYS_INLINE Harm harm_on(WoundTable table, int die) {
    bool out = die >= table.out_on;
    return (Harm)((out | (die >= table.wound_on)) + out);
}

// The last Jock takes the place of one who is out. Nothing here branches on the dice.
ALWAYS_INLINE void suffer(Game *game, int place, Harm harm) {
    Post *post = game->post;
    Jock jock = post->jocks[place];
    bool stays = harm != HARM_OUT;
    post->with_handicap[least(handicap(game, jock), HOPELESS)]--;
    game->wounded -= jock.wounds > 0;

    jock.wounds += harm == HARM_WOUND;
    post->with_handicap[least(handicap(game, jock), HOPELESS)] += stays;
    game->wounded += stays & (jock.wounds > 0);
    game->nco_standing &= stays | (jock.number != NCO);
    game->standing -= !stays;
    post->jocks[place] = jock;
    post->jocks[place] = post->jocks[place + !stays * (game->standing - place)];
}

// A bullet finds a Jock, whose d6 on the wound table is `die`.
ALWAYS_INLINE void shoot_a_jock(Game *game, int die) {
    int place = rng_below(&game->rng, game->standing);
    Harm harm = harm_on(game->rules->when_shot, die);
    TELL(game, hill_story_jock_shot, game->post->jocks[place].number,
         game->post->jocks[place].wounds, harm);
    suffer(game, place, harm);
}

// Every Jock fires; returns the hits. Points that run short go to the least wounded.
ALWAYS_INLINE int volley(Game *game, const Fire *fire, bool rapid) {
    int points = rapid * least(game->ammo, game->standing), hits = 0;
    game->ammo -= points;
    TELL(game, hill_story_volley, game->standing, points, game->ammo);
    for (int handicap = 0; handicap < fire->handicaps; handicap++) {
        int men = game->post->with_handicap[handicap], paying = least(men, points);
        points -= paying;
        hits += pool_roll(&game->rng, fire->hits[handicap],
                          men - paying + paying * game->rules->rapid_shots);
    }
    return hits;
}
