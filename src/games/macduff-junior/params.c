// Every parameter, declared once.
#include "games/macduff-junior/params.h"

enum { LOWEST_SCORE = 0, HIGHEST_SCORE = 12, MOST_MODIFIER = 6 };
enum { LONGEST_MOVE = 40, MOST_SPREAD = 10, MOST_CARDS = 1000 };

static const char scrub_map[] = "....,,......TT......\n"
                                "...,,,......TTT.....\n"
                                "....,........T...,,.\n"
                                ".........,,......,,.\n"
                                ".TT......,,,........\n"
                                ".TTT................\n"
                                "..T....,......^^....\n"
                                "..............^^^...\n"
                                "....................\n"
                                "....................\n"
                                "..,,................\n"
                                "..,,,...........,,..\n"
                                ".......~~~~~~...,,,.\n"
                                "~~......~~~~........\n"
                                "~~~.....,##,........\n"
                                "~~~~................";

static const Ground builtin_legend[] = {
    {"open", ".", GOOD, false, false, false},        {"scrub", ",", BROKEN, true, false, false},
    {"rocks", "^", DIFFICULT, true, false, false},   {"wood", "T", DIFFICULT, true, true, false},
    {"water", "~", IMPASSABLE, false, false, false}, {"objective", "*", GOOD, false, false, true},
    {"post", "#", BROKEN, true, false, true},
};

const Ground *macduff_builtin_ground(char symbol) {
    for (int i = 0; i < COUNT_OF(builtin_legend); i++)
        if (builtin_legend[i].symbol[0] == symbol)
            return &builtin_legend[i];
    return NULL;
}

static const Param ground_fields[] = {
    // Changed alone, a symbol is either unused or refused.
    {"symbol", TYPE_TEXT, KIND_SUPPLIED, AT(Ground, symbol), .required = true, .decorative = true,
     .help = "The character that stands for this ground on the map"},
    {"going", TYPE_CHOICE, KIND_SUPPLIED, AT(Ground, going), .help = "How hard it is to cross",
     CHOICES("good", "broken", "difficult", "impassable"),
     MEANINGS("Slows nobody", "Slows horses, and is closed to guns",
              "Slows regulars, and is closed to horses and guns", "Closed to all")},
    {"cover", TYPE_SWITCH, KIND_SUPPLIED, AT(Ground, cover),
     .help = "Whether a unit here is in cover"},
    {"blocks_sight", TYPE_SWITCH, KIND_SUPPLIED, AT(Ground, blocks_sight),
     .help = "Whether it hides what lies beyond it"},
    {"objective", TYPE_SWITCH, KIND_SUPPLIED, AT(Ground, objective),
     .help = "Whether it is part of the objective, whose sole holder wins at nightfall"},
    {0},
};

static const UnitRow column[] = {
    {"infantry", INFANTRY, REGULAR, 3, true, true, "", 0, 0, 0},
    {"lancers", CAVALRY, REGULAR, 1, true, false, "", 0, 0, 0},
    {"gun", GUN, REGULAR, 1, true, false, "", 0, 0, 0},
};

static const UnitRow attackers[] = {
    {"spears", INFANTRY, NATIVE, 6, false, false, "", 0, 0, 0},
    {"rifles", INFANTRY, NATIVE, 2, true, false, "", 0, 0, 0},
};

#define ONE_EITHER_WAY_IF_USED .low = -1, .high = 1, .relative = true, .unused_at_zero = true

static const Param unit_fields[] = {
    {"type", TYPE_CHOICE, KIND_SUPPLIED, AT(UnitRow, type), .help = "The arm to which it belongs",
     CHOICES("infantry", "cavalry", "mounted_infantry", "gun"),
     MEANINGS("Fights on foot", "Fights from the saddle", "Rides, but dismounts to shoot",
              "A gun and its crew")},
    {"troops", TYPE_CHOICE, KIND_SUPPLIED, AT(UnitRow, troops),
     .help = "On foot, regulars are slowed by difficult going, and natives need no formation",
     CHOICES("regular", "irregular", "native"),
     MEANINGS("Uses column and line, and is slowed by difficult going",
              "Uses column and line, and is not slowed by difficult going",
              "Needs no formation, and is not slowed by difficult going")},
    {"count", TYPE_WHOLE, KIND_SUPPLIED, AT(UnitRow, count), .help = "Units of this sort",
     .max = MOST_UNITS, .initial = 1, .low = -1, .high = 1, .relative = true},
    {"firearms", TYPE_SWITCH, KIND_SUPPLIED, AT(UnitRow, firearms), .initial = true,
     .help = "Whether it can shoot: rifles on foot, carbines for cavalry, shells for a gun"},
    {"bonus", TYPE_SWITCH, KIND_SUPPLIED, AT(UnitRow, bonus),
     .help = "Whether the scenario gives its figures an advantage in melee"},
    {"at", TYPE_TEXT, KIND_SUPPLIED, AT(UnitRow, at), .pair = true,
     .help = "Its square as column and row from the top left, such as 12,3; if empty, it is "
             "deployed, or arrives at its side's edge"},
    {"figures_missing", TYPE_WHOLE, KIND_SUPPLIED, AT(UnitRow, figures_missing),
     .help = "Figures by which each unit starts under strength", .max = MOST_FIGURES - 1,
     ONE_EITHER_WAY_IF_USED},
    {"arrival_turn", TYPE_WHOLE, KIND_SUPPLIED, AT(UnitRow, arrival_turn),
     .help = "The turn on which it arrives, or first rolls to; with 0 and no roll, it starts on "
             "the table",
     .max = MOST_CARDS, ONE_EITHER_WAY_IF_USED},
    {"arrival_roll", TYPE_SCORE, KIND_SUPPLIED, AT(UnitRow, arrival_roll),
     .help = "The roll, made once a turn, with which it arrives; 0 for no roll", .max = DIE_FACES,
     ONE_EITHER_WAY_IF_USED},
    {0},
};

// clang-format off
#define PARAMS MacduffParams
#define NUMBER(member, kind, value, lowest, highest, words) \
    WHOLE(member, kind, lowest, highest), .initial = (value), .help = words
#define MODIFIER(member, words) NUMBER(member, KIND_PRINTED, 1, -MOST_MODIFIER, MOST_MODIFIER, words)
#define MOVE(member, value, words) NUMBER(member, KIND_PRINTED, value, 0, LONGEST_MOVE, words)
#define RANGE(member, value, words) NUMBER(member, KIND_PRINTED, value, 0, LONGEST_SIDE, words)
#define HALF(member, words) NAMED(member, TYPE_CHANCE, KIND_PRINTED), .initial = 0.5, .help = words
#define ROLLS(member, kind, faces, words) \
    NAMED(member, TYPE_FACES, kind), .initial = (faces), .min = 1, .max = DIE_FACES, .help = words
#define FIGURES(name, arm, kind, value, words) \
    "figures." name, TYPE_WHOLE, kind, IN(figures[arm]), .initial = (value), .min = 1, \
    .max = MOST_FIGURES, .help = words
#define TACTIC(letter, whose, member, words, ...) \
    {letter "." #member, TYPE_CHOICE, KIND_TACTIC, IN(forces[whose].tactics.member), \
     .side = (whose) ? SIDE_B : SIDE_A, .help = words, __VA_ARGS__}

#define FORCE(letter, whose, called, home, is_imperial, bearers) \
    {letter ".name", TYPE_TEXT, KIND_SUPPLIED, IN(forces[whose].name), .text = (called), \
     .decorative = true, .help = "What reports call the side, in the plural"}, \
    {letter ".edge", TYPE_CHOICE, KIND_SUPPLIED, IN(forces[whose].edge), .initial = (home), \
     .help = "The side's home edge, or none if it is surrounded", \
     CHOICES("north", "east", "south", "west", "none"), \
     MEANINGS("The top of the map", "The right of the map", "The bottom of the map", \
              "The left of the map", "Surrounded, with no edge to retreat to")}, \
    {letter ".imperial", TYPE_SWITCH, KIND_SUPPLIED, IN(forces[whose].imperial), \
     .initial = (is_imperial), \
     .help = "Whether the army is Imperial; a trapped one surrenders only if both are"}, \
    {letter ".commanders", TYPE_WHOLE, KIND_SUPPLIED, IN(forces[whose].commanders), .initial = 1, \
     .max = MOST_MARKERS, .low = 0, .high = 2, \
     .help = "Commanders, who steady a unit and fight as characters"}, \
    {letter ".stretchers", TYPE_WHOLE, KIND_SUPPLIED, IN(forces[whose].stretchers), \
     .initial = (bearers), .max = MOST_MARKERS, .low = 0, .high = 2, \
     .help = "Stretcher teams and doctors"}

#define TACTICS(letter, whose) \
    TACTIC(letter, whose, deployment, "How units without a square of their own are set out", \
           CHOICES("by_ground", "line", "massed", "square"), \
           MEANINGS("Form up close together, each unit on nearby ground that suits it", \
                    "Spread out across the table", "Form up close together, whatever the ground", \
                    "Form a tight square, with guns and horses inside the infantry")), \
    TACTIC(letter, whose, orders, "How units choose between moving, shooting and charging", \
           CHOICES("balanced", "hold", "rush", "support"), \
           MEANINGS("Shoot, charge or make for the objective, whichever promises most", \
                    "Stand and shoot, and never move", "Always close, and charge at any odds", \
                    "With firearms, charge only to help a friend or take the objective")), \
    TACTIC(letter, whose, formation, "Whether units march in column, mounted or limbered", \
           CHOICES("march_then_deploy", "always_deployed"), \
           MEANINGS("Use column, saddle or limber while the enemy is far off", \
                    "Stay in line, dismounted or unlimbered")), \
    TACTIC(letter, whose, target, "Which enemy a unit shoots at", \
           CHOICES("break_unit", "nearest"), \
           MEANINGS("Shoot where the hits go furthest towards a morale test", \
                    "Shoot at the nearest enemy")), \
    TACTIC(letter, whose, when_shaken, "What a unit does when it is under half effective", \
           CHOICES("regroup", "press_on"), \
           MEANINGS("Have shaken units with firearms await their wounded, and leave a hopeless melee", \
                    "Keep shaken units in the fight")), \
    TACTIC(letter, whose, pairing, "How figures are lined up in melee, and whose die counts", \
           CHOICES("best", "random"), \
           MEANINGS("Match figures to best effect in melee, and count the highest die", \
                    "Match figures by chance in melee, and count any die")), \
    TACTIC(letter, whose, markers, "Whether commanders and stretchers go where they are needed", \
           CHOICES("neediest", "fixed"), \
           MEANINGS("Send commanders and stretchers to the units that need them most", \
                    "Leave commanders and stretchers with their first units")), \
    TACTIC(letter, whose, against_cover, "What rifles in the open do about a far target in cover", \
           CHOICES("fire_at_once", "close_first"), \
           MEANINGS("Fire on men in cover as soon as they are in range", \
                    "Take rifles in the open to close range before firing on cover"))
// clang-format on

const Param macduff_params[] = {
    // The table and the armies
    {NAMED(map, TYPE_TEXT, KIND_SUPPLIED), .lines = true, .max = LONGEST_SIDE, .text = scrub_map,
     .help = "The table from north to south, a character to a square, up to 200 by 200"},
    {"legend", TYPE_LIST, KIND_SUPPLIED,
     LIST_AT(MacduffParams, legend, ground_count, builtin_legend),
     .help = "What the map's characters mean", .min = 1, .max = MOST_GROUNDS,
     .fields = ground_fields},
    FORCE("a", 0, "Redcoats", SOUTH, true, 1),
    {"army_a", TYPE_LIST, KIND_SUPPLIED,
     LIST_AT(MacduffParams, forces[0].rows, forces[0].row_count, column),
     .help = "The units of side A", .min = 1, .max = MOST_ROWS, .fields = unit_fields},
    FORCE("b", 1, "Warriors", NORTH, false, 0),
    {"army_b", TYPE_LIST, KIND_SUPPLIED,
     LIST_AT(MacduffParams, forces[1].rows, forces[1].row_count, attackers),
     .help = "The units of side B", .min = 1, .max = MOST_ROWS, .fields = unit_fields},
    {NUMBER(deploy_depth, KIND_SUPPLIED, 2, 1, LONGEST_SIDE,
            "The row, counted from its home edge, on which an army forms up"),
     .low = 1, .high = 3},
    {NUMBER(arrival_spread, KIND_SUPPLIED, 3, 0, MOST_SPREAD,
            "Bands from its entry within which a late unit may come on"),
     .low = 1, .high = 5},
    {FIGURES("infantry", INFANTRY, KIND_PRINTED, 8, "Figures in a unit of infantry")},
    {FIGURES("cavalry", CAVALRY, KIND_PRINTED, 4, "Figures in a unit of cavalry")},
    {FIGURES("mounted_infantry", MOUNTED_INFANTRY, KIND_SUPPLIED, 4,
             "Figures in a unit of mounted infantry"),
     .low = 4, .high = 8},
    {FIGURES("gun", GUN, KIND_PRINTED, 4, "The crew of a gun")},

    // The deck
    {NUMBER(game_turns, KIND_SUPPLIED, 15, 1, MOST_CARDS, "Turns until nightfall"), .low = 12,
     .high = 20},
    {NUMBER(deck.red, KIND_SUPPLIED, 26, 0, MOST_CARDS, "Cards on which side A acts first"),
     .low = 20, .high = 32},
    {NUMBER(deck.black, KIND_SUPPLIED, 26, 0, MOST_CARDS, "Cards on which side B acts first"),
     .low = 20, .high = 32},
    {NUMBER(deck.jokers, KIND_SUPPLIED, 2, 0, 100, "Cards that bring a chance event"), .low = 0,
     .high = 4},
    {ROLLS(joker.loses_action, KIND_SUPPLIED, FACES(1, 2),
           "Rolls on which a joker costs a unit its action")},
    {ROLLS(joker.gains_action, KIND_SUPPLIED, FACES(3, 4),
           "Rolls on which a joker gives a unit another action")},
    {ROLLS(joker.clears_pins, KIND_SUPPLIED, FACES(5, 6),
           "Rolls on which a joker frees a unit's pinned figures")},

    // Moving
    {NUMBER(band_inches, KIND_PRINTED, 3, 1, 100,
            "Inches in a band, which is one square; it matters if ranges are in inches")},
    {MOVE(move.native, 3, "Bands that native infantry move")},
    {MOVE(move.column, 3, "Bands that other infantry move in column")},
    {MOVE(move.deployed, 2, "Bands that they move when deployed")},
    {MOVE(move.difficult, 1, "The most that regulars move in difficult going")},
    {MOVE(move.limbered, 3, "Bands that a limbered gun moves, in good going only")},
    {MOVE(move.horse, 4, "Bands that cavalry and mounted infantry move")},
    {MOVE(move.horse_broken, 1, "The most that they move in broken ground")},
    {NUMBER(move.charge, KIND_SUPPLIED, 1, 0, LONGEST_MOVE,
            "Bands that a charge spends to close from the next square"),
     .low = 0, .high = 1},
    {NUMBER(move.marker, KIND_SUPPLIED, 4, 0, LONGEST_SIDE,
            "Bands that a commander or stretcher team may go to join another unit"),
     .low = 2, .high = 6},

    // Shooting
    {RANGE(range.rifle, 6, "The range of a rifle")},
    {RANGE(range.cannon, 12, "The range of a gun")},
    {RANGE(range.carbine, 2, "The range of a cavalry carbine")},
    {HALF(range.close, "The share of a weapon's range that counts as close")},
    {SCORE(fire.close_hit, KIND_PRINTED), .help = "The roll that hits at close range",
     .initial = 5},
    {SCORE(fire.long_hit, KIND_PRINTED), .help = "The roll that hits farther off", .initial = 6},
    {NUMBER(fire.column_figures, KIND_SUPPLIED, 2, 0, MOST_FIGURES,
            "Figures of a column who can fire"),
     .low = 0, .high = 4},
    {SCORE(effect.dead_on, KIND_PRINTED),
     .help = "The roll for a hit, or for a wounded figure, that kills", .initial = 5},
    {SCORE(effect.wounded_on, KIND_PRINTED),
     .help = "The roll that wounds, or leaves a figure wounded", .initial = 3},
    {SCORE(effect.pinned_on, KIND_PRINTED),
     .help = "The roll that costs a figure one turn; less, and it is ready", .initial = 1},
    {ROLLS(effect.cover_saves, KIND_PRINTED, FACE(1) | FACE(3) | FACE(5),
           "Rolls that cover turns aside")},
    {MODIFIER(effect.stretcher, "Taken from a wounded figure's roll by a stretcher team")},

    // Melee and morale
    {MODIFIER(melee.advantage, "Added for a character, a unit's bonus or a pinned enemy")},
    {MODIFIER(melee.cavalry, "Added for cavalry in the open")},
    {HALF(morale.test_below, "A unit tests when less than this share of it is effective")},
    {SCORE(morale.stands_on, KIND_PRINTED), .help = "The roll with which a unit stands",
     .initial = 4},
    {MODIFIER(morale.commander, "Added to that roll by a commander")},
    {HALF(army_morale.test_below,
          "An army tests when less than this share of its units is in good order")},
    {SCORE(army_morale.fights_on, KIND_PRINTED), .help = "The roll with which an army fights on",
     .initial = 4},

    // Rulings
    {RULING(range_unit), .help = "What the printed ranges are measured in",
     CHOICES("bands", "inches"),
     MEANINGS("Ranges are in bands, as moves are",
              "Ranges are in inches, rounded up to whole squares")},
    {RULING(hit_allocation), .help = "Whether a hit finds a fresh figure or any living one",
     CHOICES("effective_first", "random"),
     MEANINGS("A hit finds an unhurt figure while there is one",
              "A hit finds any living figure, even one who is already down")},
    {RULING(stragglers), .help = "Whether a unit may move off without its wounded and pinned",
     CHOICES("left_behind", "unit_waits"),
     MEANINGS("A unit may move off, and its wounded and pinned follow when they can",
              "A unit cannot move while it has wounded or pinned figures")},
    {RULING(cover_die), .help = "The roll whose odd numbers cover saves",
     CHOICES("effect", "to_hit"),
     MEANINGS("Cover saves on an odd roll for the effect of a hit",
              "Cover saves on an odd roll to hit")},
    {NAMED(cover_recovery, TYPE_SWITCH, KIND_RULING),
     .help = "Whether cover also saves on a wounded figure's later rolls"},
    {RULING(melee_bonus), .help = "Whether several advantages in melee count once or add up",
     CHOICES("single", "stacking"),
     MEANINGS("A character, a unit's bonus and a pinned enemy count once between them",
              "A character, a unit's bonus and a pinned enemy add up")},
    {RULING(pinned_bonus),
     .help = "Whether a pinned enemy is the opponent himself or anyone in his unit",
     CHOICES("figure", "unit"),
     MEANINGS("The bonus in melee needs the opponent himself to be pinned",
              "The bonus in melee needs only one pinned figure in the opponent's unit")},
    {RULING(gang_choice), .help = "When several figures against one choose whose die counts",
     CHOICES("after_roll", "before_roll"),
     MEANINGS("Several against one all roll, and then choose whose die counts",
              "Several against one choose their man, and only he rolls")},
    {RULING(morale_retest), .help = "How often a unit under half strength tests when it is hit",
     CHOICES("per_volley", "per_hit"),
     MEANINGS("A unit under half strength tests once for a volley or a round of melee",
              "A unit under half strength tests once for each hit")},
    {RULING(good_order), .help = "Whether a unit in good order must also be half effective",
     CHOICES("half_effective", "not_retreating"),
     MEANINGS("A unit in good order is half effective and has not just retreated",
              "Any unit that has not just retreated is in good order")},

    TACTICS("a", 0),
    TACTICS("b", 1),
    {0},
};
