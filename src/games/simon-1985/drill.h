// A side's tactics for firing and charging, boiled down to a few numbers before the game begins.
#pragma once

#include "games/simon-1985/params.h"

enum { BEYOND_REACH = 1 << 20 };

typedef struct {
    int aim[2][2][2];   // by whether the man is in cover, his target is, and his target is charging
    int most_rounds[2]; // by whether the range is long
    int long_range, reserve;
    int64_t per_round_inverse; // in 2^-32ths, rounded up: multiplying is quicker than dividing
    int fire_at, charge_margin;
    bool seeks_cover, stands_fast;
} Drill;

// The percentage that a volley tries to reach, before the target's cover is counted.
static inline int aim_of(const SimonParams *rules, const Tactics *tactics, bool covered,
                         bool at_cover, bool at_charger) {
    if (tactics->rounds != ROUNDS_MEASURED)
        return tactics->rounds == ROUNDS_SINGLE ? -BEYOND_REACH : BEYOND_REACH;
    int wanted = covered && !at_cover ? tactics->aim_from_cover : tactics->aim_for;
    wanted = at_charger ? tactics->aim_at_charger : wanted;
    wanted = greatest(wanted, tactics->action == ACTION_MIXED ? tactics->fire_at : 1);
    if (!at_cover)
        return wanted;
    wanted = (wanted * PERCENT + rules->cover_share - 1) / rules->cover_share;
    return rules->cover_order == CAP_THEN_HALVE ? least(wanted, PERCENT) : wanted;
}

static inline Drill drill_for(const SimonParams *rules, int side) {
    const Tactics *tactics = &rules->tactics[side];
    bool measured = tactics->rounds == ROUNDS_MEASURED;
    Drill drill = {
        .most_rounds = {rules->volley_rounds,
                        least(rules->volley_rounds, tactics->long_range_rounds)},
        .long_range = measured ? tactics->long_range : BEYOND_REACH,
        .reserve = measured ? tactics->reserve : 0,
        .per_round_inverse = (INT64_C(1) << 32) / rules->per_round + 1,
        .fire_at = tactics->action == ACTION_SHOOTER ? 1 : tactics->fire_at,
        .charge_margin = tactics->charge_margin,
        .stands_fast = side == BRITISH && rules->entry == ENTRY_STAND,
    };
    if (tactics->action != ACTION_MIXED)
        drill.charge_margin = tactics->action == ACTION_CHARGER ? -BEYOND_REACH : BEYOND_REACH;
    drill.seeks_cover = tactics->action == ACTION_MIXED && !drill.stands_fast;
    for (int covered = 0; covered < 2; covered++)
        for (int at_cover = 0; at_cover < 2; at_cover++)
            for (int at_charger = 0; at_charger < 2; at_charger++)
                drill.aim[covered][at_cover][at_charger] =
                    aim_of(rules, tactics, covered, at_cover, at_charger);
    return drill;
}
