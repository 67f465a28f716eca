// The rule set as the rest of the program sees it.
#include "games/heliograph/params.h"

static const Metric metrics[] = {
    [CASUALTIES_A] = {"casualties_a", "{a} lost", "Jocks put out of the fight"},
    [CASUALTIES_B] = {"casualties_b", "{b} killed", "Pathans killed, whether sniping or rushing"},
    [TURNS] = {"turns", "Turns", "Turns begun before the game ended"},
    [JOCKS_WOUNDED] = {"jocks_wounded", "{a} standing wounded",
                       "Jocks who end the game wounded but on their feet"},
    [NCO_STANDING] = {"nco_standing", "NCO standing",
                      "1 if the NCO ends the game on his feet, or else 0"},
    [AMMO_LEFT] = {"ammo_left", "Ammunition points left", "Points of rapid fire not spent"},
    [RUSHES] = {"rushes", "Rushes", "Rushes begun, whether or not they reached the post"},
    [MESSAGES] = {"messages", "Messages", "Messages passed on, garbled or not"},
};

static const Metric gauges[] = {
    [STRENGTH_A] = {"strength_a", "{a} standing", "Jocks on their feet"},
    [STRENGTH_B] = {"strength_b", "{b} (not counted)",
                    "Always 0: the Pathans are not counted, since there is no end to them"},
    [GAUGE_WOUNDS] = {"wounds", "Wounds", "Wounds that the standing Jocks have between them"},
    [GAUGE_AMMUNITION] = {"ammunition", "Ammunition points", "Points of rapid fire not yet spent"},
    [GAUGE_NCO] = {"nco_standing", "NCO standing", "1 while the NCO is on his feet, and then 0"},
};

static const char *const caveats[] = {
    "The article does not say how many Jocks there are, or how many Pathans have shields: those "
    "numbers are ours.",
    "It leaves the player to judge which messages are garbled; our table for that is "
    "model-labelled: an AI model judged them, not the author or a player.",
    NULL,
};

const RuleSet heliograph_rules = {
    .name = "heliograph",
    .title = "Heliograph: a signal post on the North West Frontier",
    .source = "The Gauntlet no. 16 (Craig Martelle Publications, 1999)",
    .sides = {"Jocks", "Pathans"},
    .triumph = "hold the hill",
    .caveats = caveats,
    .leading = STRINGS("jocks", "watch_turns", "ammo_points", "victory"),
    .metrics = metrics,
    .metric_count = COUNT_OF(metrics),
    .stage = "turn",
    .gauges = gauges,
    .gauge_count = COUNT_OF(gauges),
    SET_UP_BY(heliograph, HeliographParams),
    PLAYED_WITHOUT_VECTORS_BY(heliograph_play),
};
