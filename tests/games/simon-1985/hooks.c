#include "support/hooks.h"
#include "games/simon-1985/game.h"

static const char *fault_in_side(const SimonParams *params, const int32_t *metrics, int side) {
    int out = 0, men = params->men[side];
    for (int cause = 0; cause < CAUSES; cause++)
        out += metrics[MEN_OUT + cause * BOTH_SIDES + side];
    if (out != metrics[CASUALTIES_A + side] || out > men)
        return "the men out of action do not add up";
    if (metrics[HITS + side] > metrics[VOLLEYS + side])
        return "there were more hits than volleys";
    int spent = metrics[ROUNDS_SPENT + side];
    if (spent < metrics[VOLLEYS + side] ||
        spent > (int64_t)metrics[VOLLEYS + side] * params->volley_rounds)
        return "a volley had too few or too many rounds";
    if (spent > men * params->rounds[side] ||
        spent < metrics[OUT_OF_ROUNDS + side] * params->rounds[side])
        return "the rounds spent disagree with the rounds carried";
    return NULL;
}

static const char *fault_in(const Settings *settings, const GameResult *result) {
    const SimonParams *params = settings->values;
    const int32_t *metrics = result->metrics;
    for (int side = 0; side < BOTH_SIDES; side++)
        if (fault_in_side(params, metrics, side))
            return fault_in_side(params, metrics, side);
    int natives = params->men[NATIVES] - metrics[NEVER_PLACED] - metrics[CASUALTIES_B];
    if (natives < 0)
        return "men fell who never arrived";
    if (metrics[CHARGES_STOPPED] > metrics[CHARGES])
        return "more charges were stopped than begun";
    if (metrics[TURNS] > params->max_turns)
        return "the game outlasted max_turns";
    if ((result->outcome == WIN_B) != (metrics[CASUALTIES_A] == params->men[BRITISH]) ||
        (result->outcome == WIN_A && natives > 0) || result->outcome == DRAW)
        return "the wrong side won";
    return NULL;
}

static void tenfold(Settings *settings) {
    SimonParams *params = settings->values;
    params->men[BRITISH] *= 10;
    params->men[NATIVES] *= 10;
    params->arrivals.count *= 10;
}

static bool last_gauges_fit(const Settings *settings, const GameResult *result,
                            const int32_t *gauges) {
    const SimonParams *params = settings->values;
    const int32_t *metrics = result->metrics;
    int unspent = params->men[BRITISH] * params->rounds[BRITISH] - metrics[ROUNDS_SPENT + BRITISH];
    bool shut_out = result->outcome == WIN_A && metrics[NEVER_PLACED] > 0;
    return gauges[STRENGTH_A] == params->men[BRITISH] - metrics[CASUALTIES_A] &&
           gauges[STRENGTH_B] == params->men[NATIVES] - metrics[CASUALTIES_B] &&
           gauges[GAUGE_WAITING] == metrics[NEVER_PLACED] &&
           (!shut_out || gauges[GAUGE_OPEN_AREAS] == 0) &&
           (metrics[CASUALTIES_A] ? gauges[GAUGE_AMMUNITION] <= unspent
                                  : gauges[GAUGE_AMMUNITION] == unspent);
}

const GameTestHooks simon_1985_hooks = {.rule_set = "simon-1985",
                                        .fault_in = fault_in,
                                        .tenfold = tenfold,
                                        .last_gauges_fit = last_gauges_fit,
                                        .sound_lua = "man.spent < increment then",
                                        .faulty_lua = "man.spent <= increment then"};
