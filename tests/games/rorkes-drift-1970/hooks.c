#include "support/hooks.h"
#include "plain.h"

static const char *fault_in_garrison(const Drift1970Params *p, const GameResult *result) {
    const int32_t *m = result->metrics;
    int returned = m[CASUALTIES_A] + m[DEFENDERS_LEFT] - p->defenders - p->officers;
    int officers_left = p->officers - m[OFFICERS_KILLED];
    if (returned < 0 || returned % p->dead_per_figure != 0 ||
        returned / p->dead_per_figure > p->english_dead_figures)
        return "the dead and the living are not the garrison and those whom dead figures bought";
    if (officers_left < 0 || officers_left > m[DEFENDERS_LEFT] ||
        m[OFFICERS_KILLED] > m[CASUALTIES_A])
        return "the officers do not add up";
    if (m[DEFENDERS_LEFT] - officers_left > p->defenders)
        return "more riflemen are left than began";
    if ((result->outcome == WIN_B) != (m[DEFENDERS_LEFT] == 0))
        return "the Zulus must win when no defender is left, and only then";
    return NULL;
}

static const char *fault_in(const Settings *settings, const GameResult *result) {
    const Drift1970Params *p = settings->values;
    const int32_t *m = result->metrics;
    int64_t assaults = m[ASSAULTS];
    int64_t warriors = assaults * p->zulus + (int64_t)p->zulu_dead_figures * p->dead_per_figure;
    int waves = least(least(p->zones_attacked, p->zone_count), p->zulus / p->min_wave);
    if (result->outcome == DRAW)
        return "this game has no draw";
    if (assaults < 1 || assaults > p->resurrections + 1)
        return "the assaults are not within the limit of resurrections";
    if (result->outcome == WIN_A && assaults != p->resurrections + 1)
        return "the English won before the last assault";
    if (m[WAVES] != assaults * waves || m[WAVES_TESTED] > m[WAVES])
        return "the waves do not add up";
    if (m[TURNS] < (assaults - 1) * p->volleys || m[TURNS] > assaults * p->max_turns)
        return "the turns do not fit the assaults";
    if (m[CASUALTIES_B] > warriors || m[BREAKTHROUGHS] > warriors)
        return "more Zulus died or broke through than took part";
    return fault_in_garrison(p, result);
}

static bool last_gauges_fit(const Settings *settings, const GameResult *result,
                            const int32_t *gauges) {
    const Drift1970Params *p = settings->values;
    const int32_t *m = result->metrics;
    int returned = m[CASUALTIES_A] + m[DEFENDERS_LEFT] - p->defenders - p->officers;
    return gauges[STRENGTH_A] == m[DEFENDERS_LEFT] &&
           (result->outcome != WIN_A || gauges[STRENGTH_B] == 0) &&
           gauges[STRENGTH_B] >= (p->resurrections + 1 - m[ASSAULTS]) * p->zulus &&
           gauges[GAUGE_OFFICERS] == p->officers - m[OFFICERS_KILLED] &&
           gauges[GAUGE_ENGLISH_DEAD_FIGURES] ==
               p->english_dead_figures - returned / p->dead_per_figure &&
           gauges[GAUGE_ZULU_DEAD_FIGURES] <= p->zulu_dead_figures;
}

const GameTestHooks rorkes_drift_1970_hooks = {
    .rule_set = "rorkes-drift-1970",
    .fault_in = fault_in,
    .last_gauges_fit = last_gauges_fit,
    .sound_lua = "elseif blow >= passes_on",
    .faulty_lua = "elseif blow > passes_on",
    .plain_prepare = plain_drift_1970_prepare,
    .plain_play = plain_drift_1970_play,
};
