// "Morale and dead figures": the waves' tests, and the return of the fallen on either side.
#pragma once

#include "games/rorkes-drift-1970/story.h"
#include "games/rorkes-drift-1970/tactics.h"

static inline void retire(ZoneGroup *zones, ZoneSet waves) {
    zones->zulus = i32x4_except(waves, zones->zulus);
    zones->passing = i32x4_except(waves, zones->passing);
    zones->crossing = i32x4_except(waves, zones->crossing);
    zones->inside = i32x4_except(waves, zones->inside);
}

// Earlier zones have first call on the dead figures.
static inline void revive_zulus(Game *game, int g, ZoneSet waves) {
    ZoneGroup *zones = &game->groups[g];
    int per_figure = game->params->dead_per_figure;
    PerZone wanted = i32x4_only(waves, zones->losses) / per_figure;
    PerZone left = i32x4_greatest(game->zulu_dead_figures - i32x4_sums_before(wanted), i32x4_of(0));
    PerZone spent = i32x4_least(wanted, left);
    game->zulu_dead_figures -= i32x4_sum(spent);
    zones->zulus += spent * per_figure;
    TELL(game, drift_1970_tell_zones, g, REVIVED, spent * per_figure);
}

// A low roll retires the wave, a middling one keeps it for one more turn, and a high one for good.
static inline void test_morale(Game *game, int g, ZoneSet waves) {
    const Drift1970Params *params = game->params;
    ZoneGroup *zones = &game->groups[g];
    PerZone roll = zones->morale_roll;
    TELL(game, drift_1970_tell_zones, g, MORALE_ROLL, i32x4_only(waves, roll));
    zones->tested |= waves;
    zones->on_last_round |= waves & (roll < params->morale.fight_on);
    retire(zones, waves & (roll < params->morale.one_round_on));
    ZoneSet reviving = waves & wants_to_revive(params, roll);
    if (UNLIKELY(game->zulu_dead_figures > 0 && i32x4_any(reviving)) &&
        spends_dead_figures_yet(game))
        revive_zulus(game, g, reviving);
}

// A wave tests once in an assault, when it has lost its share.
static inline void check_morale(Game *game, int g) {
    ZoneGroup *zones = &game->groups[g];
    ZoneSet shaken = (zones->zulus > 0) & ~zones->tested & (zones->losses >= zones->test_at);
    TELL(game, drift_1970_tell_zones, g, ROUND_OVER,
         i32x4_only(zones->on_last_round, zones->zulus));
    retire(zones, zones->on_last_round);
    test_morale(game, g, shaken);

    if (!may_withdraw(game->params))
        return;
    ZoneSet withdrawing = wants_to_withdraw(game->params, zones);
    TELL(game, drift_1970_tell_zones, g, WITHDREW, i32x4_only(withdrawing, zones->zulus));
    retire(zones, withdrawing);
}

static inline void revive_riflemen(Game *game) {
    if (game->english_dead_figures == 0 || defenders_alive(game) == 0)
        return;
    int per_figure = game->params->dead_per_figure, dead = game->params->defenders - game->riflemen;
    int spent = least(dead / per_figure, game->english_dead_figures);
    int returning = spent * per_figure;
    game->english_dead_figures -= spent;
    game->riflemen += returning;
    game->reserve += returning;
    game->riflemen_returned += returning;
    TELL(game, drift_1970_tell_garrison, RETURNED, returning);
}
