// The rule set as the rest of the program sees it.
#include "games/macduff-junior/story.h"

static const Metric metrics[MACDUFF_METRICS] = {
    [CASUALTIES_A] = {"casualties_a", "{a} lost",
                      "Figures of side A killed or captured in the fighting"},
    [CASUALTIES_B] = {"casualties_b", "{b} lost",
                      "Figures of side B killed or captured in the fighting"},
    [TURNS] = {"turns", "Turns", "Turns begun"},
    [UNITS_LEFT_A] = {"units_left_a", "{a}: units left",
                      "Units of side A on the table when the game is decided"},
    [UNITS_LEFT_B] = {"units_left_b", "{b}: units left",
                      "Units of side B on the table when the game is decided"},
    [CHARGES] = {"charges", "Charges", "Charges into contact"},
    [ENDED_BY_RETREAT] = {"ended_by_retreat", "Ended by a retreat",
                          "1 if an army failed its test and left the table"},
    [ENDED_BY_SURRENDER] = {"ended_by_surrender", "Ended by a surrender",
                            "1 if a trapped army gave itself up"},
    [ENDED_BY_DESTRUCTION] = {"ended_by_destruction", "Ended with no unit left",
                              "1 if an army lost every unit"},
    [ENDED_BY_NIGHTFALL] = {"ended_by_nightfall", "Ended by nightfall",
                            "1 if both armies outlasted the last turn"},
    [DEAD_BY_FIRE] = {"dead_by_fire", "Shot dead", "Figures killed outright by fire"},
    [DEAD_OF_WOUNDS] = {"dead_of_wounds", "Died of wounds",
                        "Wounded figures who died on a later roll"},
    [DEAD_IN_MELEE] = {"dead_in_melee", "Lost in melee", "Figures killed or captured hand to hand"},
    [VOLLEYS] = {"volleys", "Volleys", "Times that a unit fired"},
    [FIGURES_WOUNDED] = {"wounded", "Wounded", "Figures wounded by fire; one may count again"},
    [FIGURES_PINNED] = {"pinned", "Pinned", "Figures pinned by fire; one may count again"},
    [FIGURES_RECOVERED] = {"recovered", "Recovered", "Wounded figures who got up again"},
    [SAVED_BY_COVER] = {"saved_by_cover", "Hits saved by cover", "Hits that cover turned aside"},
    [STRETCHER_RECOVERIES] = {"stretcher_recoveries", "Recovered with a stretcher",
                              "Recoveries of figures whom a stretcher team was with"},
    [MORALE_TESTS] = {"morale_tests", "Unit morale tests", "Rolls for the morale of units"},
    [MORALE_FAILURES] = {"morale_failures", "Unit morale failures", "Those rolls that failed"},
    [UNITS_FLED] = {"units_fled", "Units that left the table",
                    "Units that retreated off the table, and guns abandoned"},
    [ARMY_TESTS] = {"army_tests", "Army morale tests", "Rolls for the morale of armies"},
    [INITIATIVE_A] = {"initiative_a", "{a} went first", "Turns in which side A acted first"},
    [INITIATIVE_B] = {"initiative_b", "{b} went first", "Turns in which side B acted first"},
    [JOKERS] = {"jokers", "Jokers", "Chance events"},
};

static const Metric gauges[MACDUFF_GAUGES] = {
    [STRENGTH_A] = {"strength_a", "{a} left",
                    "Effective figures of side A, with any yet to arrive"},
    [STRENGTH_B] = {"strength_b", "{b} left",
                    "Effective figures of side B, with any yet to arrive"},
    [IN_ORDER_A] = {"in_order_a", "{a}: units in order", "Units of side A in good order"},
    [IN_ORDER_B] = {"in_order_b", "{b}: units in order", "Units of side B in good order"},
    [OBJECTIVE_A] = {"objective_a", "{a} on the objective",
                     "1 if side A has a fit figure on the objective"},
    [OBJECTIVE_B] = {"objective_b", "{b} on the objective",
                     "1 if side B has a fit figure on the objective"},
};

static const char *const caveats[] = {
    "The author's card deck is not described, so its turns, initiative and jokers are ours, as are "
    "the squares and the objective.",
    "Both sides follow simple standing orders; a cunning player may do better.",
    NULL,
};

static const char *name_of_side(const Settings *settings, int side) {
    const MacduffParams *params = settings->values;
    return params->forces[side].name;
}

const RuleSet macduff_junior_rules = {
    .name = "macduff-junior",
    .title = "MacDuff Junior",
    .source = "The Battle Game of the Month blog, 22 January 2016",
    .sides = {"Redcoats", "Warriors"},
    .triumph = "carry the day",
    .caveats = caveats,
    .leading = STRINGS("a.orders", "b.orders", "game_turns", "army_a", "army_b", "map"),
    .metrics = metrics,
    .metric_count = MACDUFF_METRICS,
    .stage = "turn",
    .gauges = gauges,
    .gauge_count = MACDUFF_GAUGES,
    SET_UP_BY(macduff, MacduffParams),
    PLAYED_BY(macduff_play),
    .side_name = name_of_side,
    .sketch = macduff_sketch,
    .lay_out = macduff_lay_out,
};
