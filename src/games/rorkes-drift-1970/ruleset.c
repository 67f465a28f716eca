// The rule set as the rest of the program sees it.
#include "games/rorkes-drift-1970/params.h"

static const Metric metrics[DRIFT_1970_METRICS] = {
    [CASUALTIES_A] = {"casualties_a", "{a} killed",
                      "Defenders killed; a man brought back can count again"},
    [CASUALTIES_B] = {"casualties_b", "{b} killed",
                      "Zulus killed in all the assaults; a man brought back can count again"},
    [TURNS] = {"turns", "Turns", "Turns of all the assaults, with their volleys"},
    [DEFENDERS_LEFT] = {"defenders_left", "Defenders left",
                        "Riflemen and officers alive at the end"},
    [OFFICERS_KILLED] = {"officers_killed", "Officers killed", "Officers among the dead"},
    [ASSAULTS] = {"assaults", "Assaults", "Assaults begun"},
    [WAVES] = {"waves", "Waves", "Waves formed in all the assaults"},
    [WAVES_TESTED] = {"waves_tested", "Waves that tested morale",
                      "Waves that had to roll for morale"},
    [BREAKTHROUGHS] = {"breakthroughs", "Zulus past the walls",
                       "Zulus who got past a wall, opposed or not"},
};

static const Metric gauges[] = {
    [STRENGTH_A] = {"strength_a", "Defenders left", "Riflemen and officers alive"},
    [STRENGTH_B] = {"strength_b", "{b} still to face",
                    "Zulus still attacking, and the whole army again for each assault to come"},
    [GAUGE_OFFICERS] = {"officers_left", "Officers left", "Officers alive"},
    [GAUGE_ENGLISH_DEAD_FIGURES] = {"dead_figures_a", "{a} dead figures",
                                    "Dead figures that the English have not yet spent"},
    [GAUGE_ZULU_DEAD_FIGURES] = {"dead_figures_b", "Zulu dead figures",
                                 "Dead figures that the Zulus have not yet spent"},
};

static const char *const caveats[] = {
    "The article has no ranges or moves, so figures are counted by zone; the frontages and firing "
    "ranks are ours.",
    "It leaves the number of assaults, dead figures and Zulu rifles to the players; ours weigh "
    "heavily on the odds.",
    NULL,
};

const RuleSet drift_1970_rules = {
    .name = "rorkes-drift-1970",
    .title = "Rorke's Drift (1970)",
    .source = "Wargamer's Newsletter no. 99 (1970); our copy names no author",
    .sides = {"English", "Zulus"},
    .triumph = "hold the Drift",
    .caveats = caveats,
    .leading = STRINGS("defenders", "zulus", "resurrections", "zulu_riflemen"),
    .metrics = metrics,
    .metric_count = DRIFT_1970_METRICS,
    .stage = "assault",
    .gauges = gauges,
    .gauge_count = COUNT_OF(gauges),
    SET_UP_BY(drift_1970, Drift1970Params),
    PLAYED_BY(drift_1970_play),
};
