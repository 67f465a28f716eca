// Hand to hand on the hilltop.
#pragma once

#include "games/heliograph/band.h"

// Picks one of the first `waiting` Jocks at random, moves him to the last of those places, and
// returns his score.
static inline int next_jock_fights(Game *game, int waiting) {
    int place = rng_below(&game->rng, waiting);
    Jock jock = game->jocks[place];
    game->jocks[place] = game->jocks[waiting - 1];
    game->jocks[waiting - 1] = jock;
    return roll_handful(&game->rng, game->tables->melee_dice) + game->rules->melee_bonus -
           handicap(game, jock);
}

// The best score of the next `jocks` to fight, less the best of so many Pathans.
static inline int margin_of_fight(Game *game, int waiting, int jocks, int pathans) {
    int best = next_jock_fights(game, waiting);
    for (int i = 1; i < jocks; i++)
        best = greatest(best, next_jock_fights(game, waiting - i));
    return best - (int)table_draw(&game->rng, game->tables->best_melee_roll[pathans]);
}

// A Pathan is in one fight only, so those whom shields save rejoin the band when all are over.
static inline void melee_round(Game *game, Band *band) {
    int waiting = game->standing, before = band->count, saved = 0;
    WoundTable wounds = game->rules->when_beaten;
    int fights = least(waiting, before);
    bool gang_up = game->rules->outnumbering == GANG_UP;
    int jocks_in_all = gang_up ? waiting : fights, pathans_in_all = gang_up ? before : fights;
    int jocks_each = jocks_in_all / fights, pathans_each = pathans_in_all / fights;
    TELL(game, heliograph_tell_melee_round, waiting, before);

    for (int fight = 0; fight < fights; fight++) {
        int jocks = jocks_each + (fight < jocks_in_all % fights);
        int pathans = pathans_each + (fight < pathans_in_all % fights);
        int margin = margin_of_fight(game, waiting, jocks, pathans);
        waiting -= jocks; // the Jock in this place was picked at random, so he bears any blow

        bool shielded = strike_one(game, band, margin > 0);
        saved += shielded;
        int die = roll_die(&game->rng, DIE_FACES);
        Harm blow = harm_if((margin < 0) & (die >= least_harmful(wounds)), die >= wounds.out_on);
        TELL(game, heliograph_tell_fight,
             (FightTold){game->jocks[waiting], jocks, pathans, margin, shielded, blow});
        suffer(game, waiting, blow);
    }
    rejoin(band, saved);
    game->pathans_killed += before - band->count;
}

static inline void melee(Game *game, Band band) {
    TELL(game, heliograph_tell_melee, band.count);
    bool must_test = game->rules->melee_nerve == NERVE_BEFORE;
    for (; band.count > 0 && game->standing > 0; must_test = true) {
        if (must_test && !keeps_nerve(game, band, game->tables->nerve_dice)) {
            TELL(game, heliograph_tell_melee_breaks_off, band.count);
            return;
        }
        if (!begin_round(game))
            return;
        melee_round(game, &band);
    }
    TELL(game, heliograph_tell_melee_fought_out, band.count);
}
