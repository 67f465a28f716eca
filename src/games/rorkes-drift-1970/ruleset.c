// The rule set as the rest of the program sees it.
#include "games/rorkes-drift-1970/game.h"

static const Metric metrics[DRIFT_1970_METRICS] = {
    [CASUALTIES_A] = {"casualties_a", "{a} killed",
                      "Defenders killed; a man brought back can count again"},
    [CASUALTIES_B] = {"casualties_b", "{b} killed", "Zulus killed in all the assaults"},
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

static const char *const caveats[] = {
    "The article has no ranges or moves, so figures are counted by zone; the frontages and firing "
    "ranks are ours.",
    "It leaves the number of assaults, dead figures and Zulu rifles to the players; ours weigh "
    "heavily on the odds.",
    NULL,
};

static void check(const Settings *settings, Conflicts *conflicts) {
    const Drift1970Params *params = settings->values;
    if (params->defenders + params->officers == 0)
        add_conflict(
            conflicts, "defenders", "officers",
            "defenders and officers are both 0, so nobody holds the Drift. Make either at least "
            "1.");
    if (params->zulus < params->min_wave)
        add_conflict(
            conflicts, "zulus", "min_wave",
            "zulus is %d, too few for one wave, since min_wave is %d. Raise zulus or lower "
            "min_wave.",
            params->zulus, params->min_wave);
    if (params->volleys >= params->max_turns)
        add_conflict(conflicts, "volleys", "max_turns",
                     "volleys is %d and max_turns is %d, which leaves no turn for the melee. Make "
                     "max_turns greater than volleys.",
                     params->volleys, params->max_turns);
    if (params->morale.one_round_on > params->morale.fight_on)
        add_conflict(
            conflicts, "morale.one_round_on", "morale.fight_on",
            "morale.one_round_on is %d, above morale.fight_on, which is %d. Staying for one "
            "round cannot need a higher score than staying to the end.",
            params->morale.one_round_on, params->morale.fight_on);
    if (find_row(params->barricades, params->barricade_count, sizeof(Barricade), OPEN_ROW) < 0)
        add_conflict(conflicts, "barricades", NULL,
                     "barricades has no row named \"" OPEN_ROW
                     "\". Add one: fights inside the walls need it.");
}

const RuleSet rorkes_drift_1970_rules = {
    .name = "rorkes-drift-1970",
    .title = "Rorke's Drift (1970)",
    .source = "Wargamer's Newsletter no. 99 (1970); our copy names no author",
    .sides = {"English", "Zulus"},
    .triumph = "hold the Drift",
    .caveats = caveats,
    .params = drift_1970_params,
    .params_size = sizeof(Drift1970Params),
    .metrics = metrics,
    .metric_count = DRIFT_1970_METRICS,
    .check = check,
    .prepare = drift_1970_prepare,
    PLAYED_BY(drift_1970_play),
};
