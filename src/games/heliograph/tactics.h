// The NCO's choices. He sees how many Pathans there are, and nothing of the dice.
#pragma once

#include "games/heliograph/params.h"

static inline bool orders_return_fire(const HeliographParams *params) {
    return params->return_fire;
}

static inline bool orders_rapid_fire_at_snipers(const HeliographParams *params, int snipers) {
    return snipers >= params->rapid_fire_snipers_at;
}

static inline bool orders_rapid_fire_at_rush(const HeliographParams *params, int pathans) {
    return pathans >= params->rapid_fire_at;
}
