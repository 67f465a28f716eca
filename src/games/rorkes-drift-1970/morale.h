// The waves' morale, and the dead figures that bring the fallen of either side back.
#pragma once

#include "games/rorkes-drift-1970/tactics.h"

static inline void retire(Front *front, I32x4 waves) {
    front->outside &= ~waves;
    front->passing &= ~waves;
    front->crossing &= ~waves;
    front->inside &= ~waves;
}

// Earlier zones have first call on the dead figures.
static inline void revive_zulus(Game *game, int f, I32x4 waves) {
    Front *front = &game->fronts[f];
    int per_figure = game->params->dead_per_figure;
    I32x4 wanted = (front->losses & waves) / per_figure;
    I32x4 left = i32x4_greatest(game->zulu_dead_figures - i32x4_sums_before(wanted), i32x4_of(0));
    I32x4 spent = i32x4_least(wanted, left);
    game->zulu_dead_figures -= i32x4_sum(spent);
    front->outside += spent * per_figure;
    NOTE(game, fronts[f].revived, spent * per_figure);
}

// A wave tests once at most, so one roll serves it.
static inline I32x4 roll_for_morale(Game *game) {
    return lane_draw(game->zone_rng, game->tables->morale_dice, i32x4_of(0)) + dice_lowest(TWO_D6);
}

static inline void test_morale(Game *game, int f, I32x4 waves) {
    const Drift1970Params *params = game->params;
    Front *front = &game->fronts[f];
    I32x4 roll = front->morale_roll;
    NOTE(game, fronts[f].morale_roll, roll & waves);

    front->tested |= waves;
    front->on_last_round |= waves & (roll < params->morale.fight_on);
    retire(front, waves & (roll < params->morale.one_round_on));
    I32x4 reviving = waves & wants_to_revive(params, roll);
    if (i32x4_any(reviving & (i32x4_of(game->zulu_dead_figures) > 0)))
        revive_zulus(game, f, reviving);
}

static inline void check_morale(Game *game, int f) {
    Front *front = &game->fronts[f];
    I32x4 shaken = (zulus_in(front) > 0) & ~front->tested & (front->losses >= front->test_at);
    NOTE(game, fronts[f].round_over, zulus_in(front) & front->on_last_round);
    retire(front, front->on_last_round);
    test_morale(game, f, shaken);

    if (!may_withdraw(game->params))
        return;
    I32x4 withdrawing = wants_to_withdraw(game->params, front);
    NOTE(game, fronts[f].withdrew, zulus_in(front) & withdrawing);
    retire(front, withdrawing);
}

static inline void revive_riflemen(Game *game) {
    if (game->english_dead_figures == 0 || defenders_alive(game) == 0)
        return;
    int per_figure = game->params->dead_per_figure, dead = game->params->defenders - game->riflemen;
    int spent = least(dead / per_figure, game->english_dead_figures),
        returning = spent * per_figure;
    game->english_dead_figures -= spent;
    game->riflemen += returning;
    game->reserve += returning;
    game->riflemen_returned += returning;
    NOTE(game, returned, returning);
}
