// "A rush", second paragraph: those who finish the last dash fight hand to hand.
#pragma once

#include "games/heliograph/chargers.h"

// Picks one of the first `waiting` Jocks at random, moves him to the last of those places, and
// returns his score.
static inline int next_jock_fights(Game *game, int waiting) {
    int place = stream_below(&game->dice, waiting);
    Jock jock = game->jocks[place];
    change_places(game, jock, place, waiting - 1);
    return stream_roll(&game->dice, game->tables->melee_dice) + game->params->melee_bonus -
           handicap(game, jock);
}

// The best score of the next `jocks` to fight, less the best of so many Pathans.
static inline int margin_of_fight(Game *game, int waiting, int jocks, int pathans) {
    int best = next_jock_fights(game, waiting);
    for (int i = 1; i < jocks; i++)
        best = greatest(best, next_jock_fights(game, waiting - i));
    return best - (int)stream_draw(&game->dice, game->tables->best_melee_roll[pathans]);
}

// How many of a side's `figures` are in this one of the `fights`, when they are spread evenly.
static inline int figures_in_fight(int figures, int fight, int fights) {
    return figures / fights + (fight < figures % fights);
}

// What the wound table does to a Jock, if he is `beaten`.
static inline Harm roll_blow(Game *game, bool beaten) {
    WoundTable wounds = game->params->when_beaten;
    int die = 1 + stream_below(&game->dice, DIE_FACES);
    return harm_if(beaten & (die >= least_harmful(wounds)), die >= wounds.out_on);
}

// The figures are matched afresh. The best roll decides each fight, and one loser takes the blow.
static inline void melee_round(Game *game, Chargers *chargers) {
    int waiting = game->standing, before = chargers->count, saved = 0;
    int fights = least(waiting, before);
    bool gang_up = game->params->outnumbering == GANG_UP;
    int jocks_in_all = gang_up ? waiting : fights, pathans_in_all = gang_up ? before : fights;
    TELL(game, heliograph_tell_melee_round, waiting, before);

    for (int fight = 0; fight < fights; fight++) {
        int jocks = figures_in_fight(jocks_in_all, fight, fights);
        int pathans = figures_in_fight(pathans_in_all, fight, fights);
        int margin = margin_of_fight(game, waiting, jocks, pathans);
        waiting -= jocks; // the Jock in this place was picked at random, so he bears any blow

        bool shielded = strike_one(game, chargers, margin > 0);
        saved += shielded;
        Harm blow = roll_blow(game, margin < 0);
        TELL(game, heliograph_tell_fight,
             (FightTold){game->jocks[waiting], jocks, pathans, margin, shielded, blow});
        suffer(game, waiting, blow);
    }
    rejoin(chargers, saved); // only now, since a Pathan is in one fight only
    game->pathans_killed += before - chargers->count;
}

static inline void melee(Game *game, Chargers chargers) {
    TELL(game, heliograph_tell_melee, chargers.count);
    bool must_test = game->params->melee_nerve == NERVE_BEFORE;
    for (; chargers.count > 0 && game->standing > 0; must_test = true) {
        if (must_test && !keeps_nerve(game, chargers, game->tables->nerve_to_stay)) {
            TELL(game, heliograph_tell_melee_breaks_off, chargers.count);
            return;
        }
        if (!begin_round(game))
            return;
        melee_round(game, &chargers);
    }
    TELL(game, heliograph_tell_melee_fought_out, chargers.count);
}
