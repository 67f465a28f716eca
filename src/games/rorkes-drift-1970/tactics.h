// The players' choices: where the waves go, who waits in reserve, and when to give up.
#pragma once

#include "games/rorkes-drift-1970/game.h"

// The zones to assault, by their numbers.
static inline Mask choose_targets(Game *game) {
    int zones = game->params->zone_count, waves = game->tables->waves;
    if (waves == zones || game->params->zulu_target == TARGET_IN_ORDER)
        return mask_of_first(waves);
    return mask_at_random(game->target_rng, waves, zones);
}

static inline int choose_reserve(const Game *game) {
    return least(game->params->reserve, game->riflemen);
}

static inline ZoneSet wants_to_revive(const Drift1970Params *params, PerZone morale_roll) {
    bool on_any_pass = params->revive_on == REVIVE_ON_ANY_PASS;
    return morale_roll >= (on_any_pass ? params->morale.one_round_on : params->morale.fight_on);
}

// Warriors who are bought back do more harm once the garrison has thinned.
static inline bool spends_dead_figures_yet(const Game *game) {
    return game->assaults >= game->params->revive_from_assault;
}

static inline bool may_withdraw(const Drift1970Params *params) {
    return params->retreat_below > 0;
}

static inline ZoneSet wants_to_withdraw(const Drift1970Params *params, const ZoneGroup *zones) {
    return zones->zulus < params->retreat_below;
}
