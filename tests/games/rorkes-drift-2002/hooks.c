#include "support/hooks.h"
#include "games/rorkes-drift-2002/game.h"

static int sum(const int32_t *metrics, int first, int last) {
    int total = 0;
    for (int i = first; i <= last; i++)
        total += metrics[i];
    return total;
}

static const char *fault_in(const Settings *settings, const GameResult *result) {
    const Drift2002Params *p = settings->values;
    const int32_t *m = result->metrics;
    int armed = p->sections * p->section_size + p->officers + p->other_leaders + p->hospital.fit +
                p->hospital.wounded + p->storehouse.fit + p->storehouse.wounded;
    int unarmed = p->patient + p->surgeon + p->chaplain;
    int uncounted = armed + unarmed - m[CASUALTIES_A] - m[WOUNDED] - m[DEFENDERS_LEFT];
    int builder = result->outcome == UNFINISHED;
    if (result->outcome == DRAW)
        return "this game has no draw";
    if (uncounted < 0 || uncounted > unarmed + builder ||
        (result->outcome == WIN_B && uncounted != 0))
        return "the dead, the wounded and the living are not the garrison";
    if ((result->outcome == WIN_B) != (m[DEFENDERS_LEFT] == 0))
        return "the Zulus must win when no defender can fight, and only then";
    if (sum(m, KILLED_IN_MELEE, KILLED_HELPLESS) != m[CASUALTIES_A])
        return "the causes of death do not add up";
    if (m[ATTACKS] < 1 || m[ATTACKS] > p->attack_count || m[TURNS] > m[ATTACKS] * p->max_turns)
        return "the attacks or their turns pass their limit";
    if (m[CASUALTIES_B] > m[ATTACKS] * p->zulu_units * p->unit_size ||
        m[ZULUS_SHOT] > m[CASUALTIES_B])
        return "more Zulus fell than took part";
    if (sum(m, ON_ACTIVATION, ON_SNIPERS) > m[ZULU_POINTS_ROLLED] ||
        sum(m, ON_PATIENT, ON_HEROES) > m[BRITISH_POINTS_ROLLED])
        return "more points were spent than rolled";
    if (m[CAPPED_ATTACKS] != (result->outcome == UNFINISHED))
        return "a capped attack must leave the game unfinished";
    return NULL;
}

static void tenfold(Settings *settings) {
    Drift2002Params *p = settings->values;
    int *const counts[] = {&p->unit_size,        &p->section_size,   &p->hospital.fit,
                           &p->hospital.wounded, &p->storehouse.fit, &p->storehouse.wounded,
                           &p->snipers.count,    &p->snipers.most,   &p->melee.frontage,
                           &p->redoubt.holds,    &p->resolve.every,  &p->pin.hits};
    for (int i = 0; i < COUNT_OF(counts); i++)
        *counts[i] *= 10;
}

static bool last_gauges_fit(const Settings *settings, const GameResult *result,
                            const int32_t *gauges) {
    const Drift2002Params *p = settings->values;
    const int32_t *m = result->metrics;
    int british_unspent = m[BRITISH_POINTS_ROLLED] - sum(m, ON_PATIENT, ON_HEROES);
    int zulu_unspent = m[ZULU_POINTS_ROLLED] - sum(m, ON_ACTIVATION, ON_SNIPERS);
    bool points_fit = p->points_carry == POINTS_LAPSE
                          ? gauges[GAUGE_BRITISH_POINTS] <= british_unspent &&
                                gauges[GAUGE_ZULU_POINTS] <= zulu_unspent
                          : gauges[GAUGE_BRITISH_POINTS] == british_unspent &&
                                gauges[GAUGE_ZULU_POINTS] == zulu_unspent;
    return points_fit && gauges[STRENGTH_A] == m[DEFENDERS_LEFT] &&
           (result->outcome != WIN_A || gauges[STRENGTH_B] == 0) &&
           gauges[GAUGE_HURT] <= m[WALKING_WOUNDED] && gauges[GAUGE_INDUNAS] <= p->indunas;
}

const GameTestHooks rorkes_drift_2002_hooks = {
    "rorkes-drift-2002",
    fault_in,
    .last_gauges_fit = last_gauges_fit,
    .sound_lua = "die <= zulus.points", // D16: an equal roll earns the fourth attack
    .faulty_lua = "die < zulus.points",
    .tenfold = tenfold,
};
