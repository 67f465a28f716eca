// The NCO's choices. He sees how many Pathans there are, and nothing of the dice.
#pragma once

#include "rules/heliograph/params.h"

ALWAYS_INLINE bool orders_return_fire(const HeliographParams *rules) {
    return rules->return_fire;
}

ALWAYS_INLINE bool orders_rapid_fire_at_snipers(const HeliographParams *rules, int snipers) {
    return snipers >= rules->rapid_fire_snipers_at;
}

ALWAYS_INLINE bool orders_rapid_fire_at_rush(const HeliographParams *rules, int pathans) {
    return pathans >= rules->rapid_fire_at;
}
