// The NCO's choices. He sees how many Pathans there are, and nothing of the dice.
#pragma once

#include "games/heliograph/params.h"

static inline bool orders_return_fire(const HeliographParams *rules) {
    return rules->return_fire;
}

static inline bool orders_rapid_fire_at_snipers(const HeliographParams *rules, int snipers) {
    return snipers >= rules->rapid_fire_snipers_at;
}

static inline bool orders_rapid_fire_at_rush(const HeliographParams *rules, int pathans) {
    return pathans >= rules->rapid_fire_at;
}
