// "Shooting and wounds": what a bullet or a blow does to a Jock, and the Jocks' volleys.
#pragma once

#include "games/heliograph/game.h"

// Wounds add up, and spoil his aim. One who is out changes places with the last Jock standing.
static inline void suffer(Game *game, int place, Harm harm) {
    Jock before = game->jocks[place];
    bool out = harm == HARM_OUT;
    game->line += game->tables->change_in_line[least(wounds_of(before), HOPELESS)][harm];
    game->standing -= out;
    game->wounds += one_if(harm == HARM_WOUND) - value_if(out, wounds_of(before));
    game->nco_standing -= both(out, number_of(before) == NCO);
    change_places(game, after_harm(before, harm), place,
                  place + value_if(out, game->standing - place));
}

// A bullet finds any standing Jock and, if it is `harmful`, wounds him or puts him out.
static inline void shoot_a_jock(Game *game, bool harmful) {
    bool gravely;
    int place =
        stream_pick_and_try(&game->dice, game->standing, game->tables->out_if_harmed, &gravely);
    Harm harm = harm_if(harmful, gravely);
    TELL(game, heliograph_tell_jock_shot, game->jocks[place], harm);
    suffer(game, place, harm);
}

// The shots of the Jocks with this handicap, who spend what they can of the `points`.
static inline int shots_from(const Game *game, int handicap, int *points) {
    int jocks = jocks_with(game->line, handicap), paying = least(jocks, *points);
    *points -= paying;
    return jocks + paying * (game->params->rapid_shots - 1);
}

// One draw settles the shots of a pair of handicaps: 0 and 1, or 2 and 3, and so on.
static inline int hits_from_pair(Game *game, const VolleyTables *target, int pair, int *points,
                                 int usual) {
    int better = shots_from(game, 2 * pair, points);
    int worse = shots_from(game, 2 * pair + 1, points);
    return mixed_pool_roll(&game->dice, target->hits[pair], better, worse, usual);
}

// Every Jock fires; returns the hits. Points that run short go to the fittest men. `usual` affects
// only the speed: see mixed_pool_roll().
static inline int volley(Game *game, const VolleyTables *target, bool rapid, int usual) {
    int points = value_if(rapid, least(game->ammo, game->standing));
    game->ammo -= points;
    TELL(game, heliograph_tell_volley, game->standing, points, game->ammo);
    int hits = hits_from_pair(game, target, 0, &points, usual);
    if (UNLIKELY(target->pairs > 1 && line_from(game->line, 2)))
        for (int pair = 1; pair < target->pairs; pair++)
            hits += hits_from_pair(game, target, pair, &points, usual);
    return hits;
}
