// Counts the visits to recent positions, so that a quick game, which meets the same few again and
// again, pays for tallying each only once in a while.
#pragma once

#include "dice/rng.h"
#include "rules/ruleset.h"

// A position, and how the games that met it ended.
typedef struct {
    int stage;
    bool is_last; // so the games did not go on
    const int32_t *gauges;
    const uint32_t *games; // for each outcome
    int kind;              // in the forecast, unless it is the last
} Visit;

typedef struct {
    uint64_t key; // 0 for none
    uint32_t games[OUTCOME_COUNT];
    int32_t kind;
} RecentVisit;

// A key holds the gauges in equal fields, and below them whether it is the last, and the stage.
enum { RECENT_BITS = 14, STAGE_BITS = 6, GAUGE_BITS = 64 - STAGE_BITS - 1 };

static inline int bits_of_each(int gauge_count) {
    return GAUGE_BITS / gauge_count;
}

// Returns 0 for a position that does not fit a key.
static inline uint64_t visit_key(int stage, bool is_last, const int32_t *gauges, int gauge_count) {
    int bits = bits_of_each(gauge_count);
    uint64_t key = 0;
    uint32_t all = 0;
    for (int i = 0; i < gauge_count; i++) {
        key = key << bits | (uint32_t)gauges[i];
        all |= (uint32_t)gauges[i];
    }
    if (UNLIKELY(all >> bits || stage >> STAGE_BITS))
        return 0;
    return (key << 1 | is_last) << STAGE_BITS | (unsigned)stage;
}

// Stages with the same gauges lie side by side, since a game often meets them one after another.
static inline RecentVisit *place_of_visit(RecentVisit *recent, uint64_t key) {
    uint64_t start = (key >> STAGE_BITS) * SPLITMIX_GAMMA >> (64 - RECENT_BITS);
    return &recent[(start + key) % (1 << RECENT_BITS)];
}

// `gauges` is room for those of the visit.
static inline Visit visit_of(const RecentVisit *recent, int32_t *gauges, int gauge_count) {
    int bits = bits_of_each(gauge_count);
    uint64_t rest = recent->key >> (STAGE_BITS + 1);
    for (int i = gauge_count - 1; i >= 0; i--, rest >>= bits)
        gauges[i] = (int32_t)(rest & ((1U << bits) - 1));
    return (Visit){(int)(recent->key & ((1U << STAGE_BITS) - 1)), recent->key >> STAGE_BITS & 1,
                   gauges, recent->games, recent->kind};
}
