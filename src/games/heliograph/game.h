// A game in progress, and the two things that happen in every kind of fight: Jocks fire, and fall.
#pragma once

#include "games/heliograph/prepare.h"
#include "games/heliograph/story.h"

typedef struct {
    const Heliograph *tables;
    const HeliographParams *rules;
    Story *story; // NULL in a batch
    Rng rng;
    Jock *jocks; // those standing, in any order, and then the fallen
    FiringLine line;
    int standing, ammo;
    int turns, messages, rushes, pathans_killed;
    int rounds_left; // below 0 once the work budget is spent
} Game;

static inline bool game_is_over(const Game *game) {
    return game->standing == 0 || game->rounds_left < 0;
}

static inline bool begin_round(Game *game) {
    bool within_budget = --game->rounds_left >= 0;
    TELL(game, heliograph_tell_round, within_budget);
    return within_budget;
}

static inline int handicap(const Game *game, Jock jock) {
    return wounds_of(jock) * game->rules->wound_penalty;
}

static inline FiringLine share_of_line(const Game *game, Jock jock) {
    return game->tables
        ->one_jock_with[least(handicap(game, jock) + is_out(jock) * HOPELESS, HOPELESS)];
}

// One who is out changes places with the last Jock standing. Nothing here branches on the dice.
static inline void suffer(Game *game, int place, Harm harm) {
    Jock before = game->jocks[place], after = before + (Jock)harm;
    game->line += share_of_line(game, after) - share_of_line(game, before);
    game->standing -= is_out(after);
    int new_place = place + is_out(after) * (game->standing - place);
    game->jocks[place] = game->jocks[new_place];
    game->jocks[new_place] = after;
}

// If `harmed`, a bullet does more than scratch a Jock. One word settles whom, and how badly: what
// is left over from scaling it to the party is as good as a fresh one.
static inline void shoot_a_jock(Game *game, bool harmed) {
    Uint128 scaled = (Uint128)rng_next(&game->rng) * (uint32_t)game->standing;
    int place = (int)(scaled >> 64);
    Harm harm = harm_if(harmed, (uint64_t)scaled >> 2 < game->tables->out_if_harmed);
    TELL(game, heliograph_tell_jock_shot, game->jocks[place], harm);
    suffer(game, place, harm);
}

// The shots of so many Jocks, who spend what they can of the `points`.
static inline int shots_from(const Game *game, int jocks, int *points) {
    int paying = least(jocks, *points);
    *points -= paying;
    return jocks + paying * (game->rules->rapid_shots - 1);
}

static inline int hits_from_pair(Game *game, const Fire *fire, int pair, int *points) {
    int better = shots_from(game, (uint8_t)line_from(game->line, 2 * pair), points);
    int worse = shots_from(game, (uint8_t)line_from(game->line, 2 * pair + 1), points);
    return mixed_pool_roll(&game->rng, fire->hits[pair], better, worse);
}

// Every Jock fires; returns the hits. Points that run short go to the least wounded.
static inline int volley(Game *game, const Fire *fire, bool rapid) {
    int points = rapid * least(game->ammo, game->standing);
    game->ammo -= points;
    TELL(game, heliograph_tell_volley, game->standing, points, game->ammo);
    int hits = hits_from_pair(game, fire, 0, &points);
    if (UNLIKELY(fire->pairs > 1 && line_from(game->line, 2)))
        for (int pair = 1; pair < fire->pairs; pair++)
            hits += hits_from_pair(game, fire, pair, &points);
    return hits;
}
