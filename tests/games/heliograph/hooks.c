#include "support/hooks.h"
#include "games/heliograph/plain.h"

static const char *fault_in_outcome(const HeliographParams *rules, const GameResult *result) {
    int standing = rules->jocks - result->metrics[CASUALTIES_A];
    if (result->outcome == UNFINISHED)
        return standing > 0 ? NULL : "the game is unfinished with no Jock standing";
    if (standing > 0 && result->metrics[TURNS] != rules->watch_turns)
        return "the watch ended early with Jocks standing";
    bool held =
        rules->victory == VICTORY_NCO_STANDING ? result->metrics[NCO_STANDING] : standing > 0;
    return result->outcome == (held ? WIN_A : WIN_B) ? NULL : "the wrong side won";
}

static const char *fault_in(const Settings *settings, const GameResult *result) {
    const HeliographParams *rules = settings->values;
    const int32_t *metrics = result->metrics;
    int standing = rules->jocks - metrics[CASUALTIES_A];
    int other_turns = metrics[TURNS] - metrics[RUSHES] - metrics[MESSAGES];
    if (standing < 0)
        return "more Jocks fell than there were";
    if (metrics[JOCKS_WOUNDED] > standing)
        return "more Jocks stand wounded than stand at all";
    if (metrics[NCO_STANDING] > least(standing, 1) ||
        (standing == rules->jocks && !metrics[NCO_STANDING]))
        return "the NCO's fate disagrees with the casualties";
    if (metrics[AMMO_LEFT] > rules->jocks * rules->ammo_points)
        return "the ammunition grew";
    if (metrics[TURNS] > rules->watch_turns)
        return "the game outlasted the watch";
    if (other_turns < 0)
        return "there were more rushes and messages than turns";
    if (metrics[CASUALTIES_B] > metrics[RUSHES] * dice_highest(rules->chargers) +
                                    other_turns * greatest(dice_highest(rules->snipers), 1))
        return "more Pathans died than could have come";
    return fault_in_outcome(rules, result);
}

static bool last_gauges_fit(const Settings *settings, const GameResult *result,
                            const int32_t *gauges) {
    const HeliographParams *rules = settings->values;
    const int32_t *metrics = result->metrics;
    return gauges[STRENGTH_A] == rules->jocks - metrics[CASUALTIES_A] && gauges[STRENGTH_B] == 0 &&
           gauges[GAUGE_WOUNDS] >= metrics[JOCKS_WOUNDED] &&
           !gauges[GAUGE_WOUNDS] == !metrics[JOCKS_WOUNDED] &&
           gauges[GAUGE_AMMUNITION] == metrics[AMMO_LEFT] &&
           gauges[GAUGE_NCO] == metrics[NCO_STANDING];
}

const GameTestHooks heliograph_hooks = {
    .rule_set = "heliograph",
    .fault_in = fault_in,
    .last_gauges_fit = last_gauges_fit,
    .sound_lua = "throw < pathans.number",
    .faulty_lua = "throw <= pathans.number",
    .plain_prepare = plain_heliograph_prepare,
    .plain_play = plain_heliograph_play,
};
