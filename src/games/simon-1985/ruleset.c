// The rule set as the rest of the program sees it.
#include "games/simon-1985/story.h"

#define EACH_SIDE(place, name, label, help)                                                        \
    [place] = {name "_a", "{a} " label, help " (British)"},                                        \
    [(place) + NATIVES] = {name "_b", "{b} " label, help " (natives)"}
#define LOST(attribute, name)                                                                      \
    EACH_SIDE(POINTS_LOST + (attribute)*BOTH_SIDES, name "_lost", name " lost",                    \
              "Points of " name " lost to wounds")
#define AREA(number)                                                                               \
    [AREA_CLOSED + (number)-1] = {"area_" #number "_closed", "Turn area " #number " closed",       \
                                  "Turn when the British reached area " #number ", or 0"}

static const Metric metrics[SIMON_METRICS] = {
    [CASUALTIES_A] = {"casualties_a", "{a} out of action", "British out of action"},
    [CASUALTIES_B] = {"casualties_b", "{b} out of action", "Natives out of action"},
    [TURNS] = {"turns", "Turns", "Turns begun, of one card for each side"},
    [CHARGES] = {"charges", "Charges", "Charges begun by either side"},
    [CHARGES_STOPPED] = {"charges_stopped", "Charges stopped", "Chargers who fell before closing"},
    [NEVER_PLACED] = {"never_placed", "{b} never placed", "Men who never reached the table"},
    [CLOSE_ARRIVALS] = {"close_arrivals", "Arrivals at close range",
                        "Men who appeared within one best card's move of a British soldier"},
    EACH_SIDE(MEN_OUT + BY_FIRE * BOTH_SIDES, "out_by_fire", "out by fire", "Men shot down"),
    EACH_SIDE(MEN_OUT + BY_CLOSING_FIRE * BOTH_SIDES, "out_closing", "out in charging",
              "Men lost to closing fire or the charge test"),
    EACH_SIDE(MEN_OUT + BY_MELEE * BOTH_SIDES, "out_in_melee", "out in melee", "Men lost in melee"),
    LOST(STRENGTH, "strength"),
    LOST(AGILITY, "agility"),
    LOST(STRIKE, "strike"),
    LOST(DEFEND, "defend"),
    EACH_SIDE(VOLLEYS, "volleys", "volleys", "Volleys fired, with closing fire"),
    EACH_SIDE(HITS, "hits", "hits", "Volleys that hit"),
    EACH_SIDE(ROUNDS_SPENT, "rounds_spent", "rounds spent", "Rounds fired"),
    EACH_SIDE(OUT_OF_ROUNDS, "out_of_rounds", "out of rounds", "Men who fired their last round"),
    [RUSH_RUSH] = {"rush_rush", "Rush against rush", "Melee rounds of rush against rush"},
    {"rush_rush_wounds", "... one wounded", "Those in which a man was wounded"},
    {"rush_jump", "Rush against jump", "Melee rounds of rush against jump"},
    {"rush_jump_wounds", "... jumper wounded", "Those in which the jumper was wounded"},
    {"rush_jump_escapes", "... jumper away", "Those in which the jumper got away"},
    {"rush_defend", "Rush against defend", "Melee rounds of rush against defend"},
    {"rush_defend_wounds", "... defender wounded", "Those in which the defender was wounded"},
    {"rush_defend_ripostes", "... rusher wounded", "Those in which the rusher was wounded"},
    {"strike_rush", "Strike against rush", "Melee rounds of strike against rush"},
    {"strike_rush_wounds", "... rusher wounded", "Those in which the rusher was wounded"},
    {"strike_rush_ripostes", "... striker wounded", "Those in which the striker was wounded"},
    {"strike_strike", "Strike against strike", "Melee rounds of strike against strike"},
    {"strike_strike_wounds", "... one wounded", "Those in which a man was wounded"},
    {"strike_jump", "Strike against jump", "Melee rounds of strike against jump"},
    {"strike_jump_wounds", "... jumper wounded", "Those in which the jumper was wounded"},
    {"strike_jump_escapes", "... jumper away", "Those in which the jumper got away"},
    {"strike_defend", "Strike against defend", "Melee rounds of strike against defend"},
    {"strike_defend_wounds", "... defender wounded", "Those in which the defender was wounded"},
    {"jump_jump", "Jump against jump", "Melee rounds of jump against jump, which always part"},
    {"jump_defend", "Jump against defend",
     "Melee rounds of jump against defend, which always part"},
    {"defend_defend", "Defend against defend", "Melee rounds in which both men only defended"},
    AREA(1),
    AREA(2),
    AREA(3),
    AREA(4),
    AREA(5),
    AREA(6),
    AREA(7),
    AREA(8),
    AREA(9),
};

static const Metric gauges[] = {
    [STRENGTH_A] = {"strength_a", "{a} left", "British in action"},
    [STRENGTH_B] = {"strength_b", "{b} left", "Natives in action, and those yet to come"},
    [GAUGE_WAITING] = {"waiting", "{b} yet to come", "Natives who have not yet been placed"},
    [GAUGE_OPEN_AREAS] = {"open_areas", "Areas open", "Areas in which natives may still appear"},
    [GAUGE_AMMUNITION] = {"ammunition", "{a} rounds left",
                          "Rounds that the British in action have between them"},
};

static const char *const caveats[] = {
    "The article's map and wound chart are lost, and it gives three of the ten melee pairings: the "
    "rest are ours.",
    "Who wins is our rule. As shipped, most British wins are shut-outs: they close every "
    "area, and some natives never appear.",
    NULL,
};

const RuleSet simon_1985_rules = {
    .name = "simon-1985",
    .title = "Wally Simon's colonial skirmish",
    .source = "Wally Simon, PW Review (March 1985)",
    .sides = {"British", "Natives"},
    .triumph = "clear the field",
    .caveats = caveats,
    .leading = STRINGS("british", "natives", "area_denial", "fall_effect"),
    .metrics = metrics,
    .metric_count = SIMON_METRICS,
    .stage = "turn",
    .gauges = gauges,
    .gauge_count = COUNT_OF(gauges),
    SET_UP_BY(simon, SimonParams),
    PLAYED_BY(simon_play),
    .sketch = simon_sketch,
};
