// Every parameter, declared once.
#include "games/simon-1985/params.h"

#define PARAMS SimonParams
#define SIDE_NAMES CHOICES("british", "natives")

enum { MOST_POINTS = 250, MOST_ROUNDS = 5000, LONGEST_VOLLEY = 100, LONGEST_MOVE = 60 };

static const NamedMan printed_men[] = {
    {"Mushe", BRITISH, {20, 16, 25, 25}, false, 18, 18},
    {"Osman", NATIVES, {23, 18, 15, 15}, false, 18, 18},
};

#define POINTS(name, attribute, fewest)                                                            \
    {                                                                                              \
        name, TYPE_WHOLE, KIND_PRINTED, AT(NamedMan, points[attribute]),                           \
            .help = "His " name " at the start", .min = (fewest), .max = MOST_POINTS,              \
            .initial = 20                                                                          \
    }

#define PLACE(Row, axis, words)                                                                    \
    {                                                                                              \
        "" #axis, TYPE_WHOLE, KIND_SUPPLIED, AT(Row, axis),                                        \
            .help = (words), .min = -WIDEST_TABLE, .max = 2 * WIDEST_TABLE, .initial = 18,         \
            .low = -4, .high = 4, .relative = true                                                 \
    }

static const Param man_fields[] = {
    {"side", TYPE_CHOICE, KIND_PRINTED, AT(NamedMan, side),
     .help = "The side among whose men he is counted", SIDE_NAMES,
     MEANINGS("He is one of the British patrol", "He is one of those who oppose the patrol"),
     .required = true},
    POINTS("strength", STRENGTH, 1),
    POINTS("agility", AGILITY, 0),
    POINTS("strike", STRIKE, 0),
    POINTS("defend", DEFEND, 0),
    {"placed", TYPE_SWITCH, KIND_SUPPLIED, AT(NamedMan, placed),
     .help = "Whether he starts at x and y, instead of coming on with the rest"},
    PLACE(NamedMan, x, "Inches from the west edge, if he is placed"),
    PLACE(NamedMan, y, "Inches from the north edge, if he is placed"),
    {0},
};

// Placing a man is our device. In the article these two come on like the rest.
static const RowKind man_kinds[] = {
    {"Mushe", "placed", KIND_PRINTED},
    {"Osman", "placed", KIND_PRINTED},
    {0},
};

static const Cover supplied_cover[] = {{"wood", 12, 18, 5}, {"hill", 24, 29, 5}};

static const Param cover_fields[] = {
    PLACE(Cover, x, "Inches from the west edge to its centre"),
    PLACE(Cover, y, "Inches from the north edge to its centre"),
    {"radius", TYPE_WHOLE, KIND_SUPPLIED, AT(Cover, radius),
     .help = "Inches from its centre to its rim", .min = 1, .max = WIDEST_TABLE, .initial = 5,
     .low = -2, .high = 2, .relative = true},
    {0},
};

static const CardRow printed_cards[] = {{"one", 1, 3}, {"two", 2, 5}, {"three", 3, 3}};

static const Param card_fields[] = {
    {"increments", TYPE_WHOLE, KIND_PRINTED, AT(CardRow, increments),
     .help = "Moves or volleys that the card gives each man", .min = 1, .max = 10, .initial = 1,
     .required = true},
    {"count", TYPE_WHOLE, KIND_PRINTED, AT(CardRow, count), .help = "Such cards in each deck",
     .min = 0, .max = MOST_LIKE_CARDS, .initial = 1, .required = true},
    {0},
};

#define LOCATION(name, attribute)                                                                  \
    {                                                                                              \
        "wound_location." name, TYPE_WHOLE, KIND_SUPPLIED, IN(wound_location[attribute]),          \
            .help = "Share of wounds that fall on " name ", out of the sum of the four", .min = 0, \
            .max = PERCENT, .initial = 25, .low = 15, .high = 40                                   \
    }

#define TACTIC(who, member, type, words, ...)                                                      \
    {                                                                                              \
        "tactics." #who "." #member, type, KIND_TACTIC, IN(tactics[PLACE_OF_##who].member),        \
            .side = SIDE_OF_##who, .help = (words), __VA_ARGS__                                    \
    }
#define PLACE_OF_british BRITISH
#define PLACE_OF_natives NATIVES
#define SIDE_OF_british SIDE_A
#define SIDE_OF_natives SIDE_B

// Both sides have the same tactics, but not always the same defaults.
#define EITHER(who, a, b) (PLACE_OF_##who == BRITISH ? (a) : (b))
#define TACTICS(who)                                                                               \
    TACTIC(who, card, TYPE_CHOICE, "Which card of the hand is played",                             \
           CHOICES("timed", "highest", "random"),                                                  \
           MEANINGS("Play the highest card, or the lowest if no man can use it",                   \
                    "Always play the highest card", "Play any card of the hand")),                 \
        TACTIC(who, action, TYPE_CHOICE, "How a man chooses to move, fire or charge",              \
               CHOICES("mixed", "shooter", "charger"),                                             \
               MEANINGS("Take cover and fire; men much stronger than they are skilled charge",     \
                        "Fire at any chance, and charge once out of rounds",                       \
                        "Charge, and do not stop to fire")),                                       \
        TACTIC(who, fire_at, TYPE_WHOLE, "Lowest percentage at which a man fires (mixed)",         \
               .min = 1, .max = PERCENT + 1, .initial = EITHER(who, 5, 20), .low = 1, .high = 40,  \
               ADVICE("Hold fire unless the chance is {}% or more")),                              \
        TACTIC(who, charge_margin, TYPE_WHOLE,                                                     \
               "Lead of strength over strike at which a man charges (mixed)", .min = -MOST_POINTS, \
               .max = MOST_POINTS, .initial = EITHER(who, 20, 6), .low = 5, .high = 25,            \
               ADVICE("Charge when strength less strike is {} or more")),                          \
        TACTIC(who, charge_together, TYPE_WHOLE,                                                   \
               "Percentage of the side that must be ready before any man sets off to charge",      \
               .min = 0, .max = PERCENT, .initial = EITHER(who, 50, 0), .low = 0, .high = 100,     \
               ADVICE("Charge once {}% of the side are ready to")),                                \
        TACTIC(who, seek_cover, TYPE_WHOLE,                                                        \
               "Inches that a man will go for cover before he fires (mixed)", .min = 0,            \
               .max = WIDEST_TABLE, .initial = EITHER(who, 12, 16), .low = 0, .high = 16,          \
               ADVICE("Go no further than {}\" for cover before firing")),                         \
        TACTIC(who, target, TYPE_CHOICE, "Whom a man fires at", CHOICES("best_chance", "nearest"), \
               MEANINGS("Fire at a charger, or else at the man who is easiest to hit",             \
                        "Fire at the nearest man")),                                               \
        TACTIC(who, rounds, TYPE_CHOICE, "How many rounds go into a volley",                       \
               CHOICES("measured", "single", "ten"),                                               \
               MEANINGS("Fire the fewest rounds that give the chance aimed for",                   \
                        "Fire one round at a time", "Fire as many rounds as a volley allows")),    \
        TACTIC(who, aim_for, TYPE_WHOLE, "Percentage that a measured volley tries to reach",       \
               .min = 0, .max = PERCENT, .initial = EITHER(who, 60, 20), .low = 0, .high = 100,    \
               ADVICE("Fire the fewest rounds that give at least {}%")),                           \
        TACTIC(who, aim_from_cover, TYPE_WHOLE, "The same, from cover at a man in the open",       \
               .min = 0, .max = PERCENT, .initial = EITHER(who, 80, 100), .low = 30, .high = 100,  \
               ADVICE("From cover, fire enough for {}% at a man in the open")),                    \
        TACTIC(who, aim_at_charger, TYPE_WHOLE, "The same, against a man who is charging",         \
               .min = 0, .max = PERCENT, .initial = 100, .low = 50, .high = 100,                   \
               ADVICE("At a charger, fire enough for a chance of {}%")),                           \
        TACTIC(who, long_range, TYPE_WHOLE, "Inches beyond which a measured volley is kept short", \
               .min = 0, .max = 2 * WIDEST_TABLE, .initial = EITHER(who, 12, 24), .low = 6,        \
               .high = 24, ADVICE("Keep volleys short beyond {}\"")),                              \
        TACTIC(who, long_range_rounds, TYPE_WHOLE, "Most rounds in such a volley", .min = 1,       \
               .max = LONGEST_VOLLEY, .initial = 5, .low = 1, .high = 10,                          \
               ADVICE("At long range, fire no more than {} at a time")),                           \
        TACTIC(who, reserve, TYPE_WHOLE, "Last rounds that a man fires only singly (measured)",    \
               .min = 0, .max = 1000, .initial = EITHER(who, 20, 0), .low = 0, .high = 40,         \
               ADVICE("Fire single rounds when down to {}")),                                      \
        TACTIC(who, melee, TYPE_CHOICE, "How a man chooses to strike, defend, rush or jump",       \
               CHOICES("weighted", "best_attribute", "random"),                                    \
               MEANINGS("Mostly attack in melee, and guard when much better at that",              \
                        "Use the highest attribute in melee",                                      \
                        "Strike, defend, rush or jump at random")),                                \
        TACTIC(who, strike_weight, TYPE_WHOLE,                                                     \
               "Percentage at which strike is weighed against strength (weighted)", .min = 0,      \
               .max = 10 * PERCENT, .initial = 600, .low = 200, .high = 1000,                      \
               ADVICE("Choose strike or rush by the odds of {}% of strike to strength")),          \
        TACTIC(who, shun_under, TYPE_WHOLE,                                                        \
               "Percentage of a better attribute below which an attack is not used (weighted)",    \
               .min = 0, .max = PERCENT, .initial = 70, .low = 40, .high = 90,                     \
               ADVICE("In melee, use no attack under {}% of a better attribute")),                 \
        TACTIC(who, weak_under, TYPE_WHOLE,                                                        \
               "A man with strike and strength under this defends or jumps (weighted)", .min = 0,  \
               .max = MOST_POINTS, .initial = 8, .low = 0, .high = 12,                             \
               ADVICE("Guard in melee when strike and strength are under {}"))

const Param simon_params[] = {
    // The men
    {"british", TYPE_WHOLE, KIND_PRINTED, IN(men[BRITISH]),
     .help = "Men in the British patrol, counting those who are named", .min = 1, .max = MOST_MEN,
     .initial = 5},
    {"natives", TYPE_WHOLE, KIND_PRINTED, IN(men[NATIVES]),
     .help = "Men who oppose them, counting those who are named", .min = 1, .max = MOST_MEN,
     .initial = 10},
    {"men", TYPE_LIST, KIND_PRINTED, LIST_AT(SimonParams, named, named_count, printed_men),
     .help = "Men with names and attributes of their own", .min = 0, .max = MOST_NAMED,
     .fields = man_fields, .row_kinds = man_kinds},
    {"attributes.lowest", TYPE_WHOLE, KIND_PRINTED, IN(lowest_points),
     .help = "Least that an unnamed man draws for an attribute", .min = 1, .max = MOST_POINTS,
     .initial = 15},
    {"attributes.highest", TYPE_WHOLE, KIND_PRINTED, IN(highest_points),
     .help = "Most that an unnamed man draws for an attribute", .min = 1, .max = MOST_POINTS,
     .initial = 25},
    {WHOLE(british_weaponry, KIND_PRINTED, 0, MOST_POINTS),
     .help = "Strike and defend of each unnamed British soldier", .initial = 25},

    // The table
    {"table.width", TYPE_WHOLE, KIND_SUPPLIED, IN(width), .help = "Inches from west to east",
     .min = 6, .max = WIDEST_TABLE, .initial = 36, .low = 30, .high = 48},
    {"table.depth", TYPE_WHOLE, KIND_SUPPLIED, IN(depth), .help = "Inches from north to south",
     .min = 6, .max = WIDEST_TABLE, .initial = 36, .low = 30, .high = 48},
    {"areas.across", TYPE_WHOLE, KIND_PRINTED, IN(areas_across),
     .help = "Areas from west to east; that they are equal is ours", .min = 1,
     .max = MOST_AREAS_IN_LINE, .initial = 3},
    {"areas.down", TYPE_WHOLE, KIND_PRINTED, IN(areas_down),
     .help = "Areas from north to south; that they are equal is ours", .min = 1,
     .max = MOST_AREAS_IN_LINE, .initial = 3},
    {"cover", TYPE_LIST, KIND_SUPPLIED, LIST_AT(SimonParams, cover, cover_count, supplied_cover),
     .help = "Round patches of cover", .min = 0, .max = MOST_COVER, .fields = cover_fields},
    {WHOLE(max_turns, KIND_SUPPLIED, 1, 1000), .help = "Turns after which a game is unfinished",
     .initial = 40, .low = 30, .high = 80},

    // The cards
    {"cards", TYPE_LIST, KIND_PRINTED, LIST_AT(SimonParams, cards, card_rows, printed_cards),
     .help = "The cards in each side's deck", .min = 1, .max = MOST_CARD_ROWS,
     .fields = card_fields},
    {WHOLE(hand, KIND_PRINTED, 1, MOST_IN_HAND), .help = "Cards that a side holds", .initial = 3},
    {NAMED(first_card, TYPE_CHOICE, KIND_SUPPLIED),
     .help = "The side that plays first in each turn", SIDE_NAMES,
     MEANINGS("The British play the first card of each turn",
              "Their opponents play the first card of each turn")},
    {WHOLE(move, KIND_PRINTED, 1, LONGEST_MOVE), .help = "Inches that a man moves for an increment",
     .initial = 4},

    // Arrivals
    {NAMED(arrivals, TYPE_DICE, KIND_PRINTED), .help = "How many natives appear in a turn",
     .min = 0, .max = MOST_MEN, .dice = {1, 6, 0, ""}},
    {RULING(area_denial), .help = "How long an area stays closed once the British reach it",
     CHOICES("permanent", "while_occupied"),
     MEANINGS("Once the British reach an area, no enemy may ever appear in it",
              "An area is closed to arrivals only while a British soldier is in it")},
    {WHOLE(on_the_spot, KIND_PRINTED, 0, PERCENT),
     .help = "Percentage of men who appear just where they are wanted", .initial = 30},
    {NAMED(scatter, TYPE_DICE, KIND_PRINTED), .help = "Inches by which the others miss the spot",
     .min = 0, .max = WIDEST_TABLE, .dice = {2, 10, 0, ""}},
    {WHOLE(scatter_tries, KIND_SUPPLIED, 1, 100),
     .help = "Throws for a landing in an open area, before the spot itself is used", .initial = 20,
     .low = 1, .high = 40},

    // Fire
    {"british_rounds", TYPE_WHOLE, KIND_PRINTED, IN(rounds[BRITISH]),
     .help = "Rounds that each British soldier carries", .min = 0, .max = MOST_ROUNDS,
     .initial = 50},
    {"native_rounds", TYPE_WHOLE, KIND_PRINTED, IN(rounds[NATIVES]),
     .help = "Rounds that each of their opponents carries", .min = 0, .max = MOST_ROUNDS,
     .initial = 50},
    {WHOLE(volley_rounds, KIND_PRINTED, 1, LONGEST_VOLLEY), .help = "Most rounds in one volley",
     .initial = 10},
    {"hit.per_round", TYPE_WHOLE, KIND_PRINTED, IN(per_round),
     .help = "Percentage that each round adds to a volley", .min = 1, .max = PERCENT,
     .initial = 10},
    {"hit.per_inch", TYPE_WHOLE, KIND_PRINTED, IN(per_inch),
     .help = "Percentage that each inch of range takes off", .min = 0, .max = PERCENT,
     .initial = 1},
    {"hit.british_strike", TYPE_WHOLE, KIND_PRINTED, IN(strike_factor[BRITISH]),
     .help = "Percentage that each point of British strike adds", .min = 0, .max = 10,
     .initial = 2},
    {"hit.native_strike", TYPE_WHOLE, KIND_PRINTED, IN(strike_factor[NATIVES]),
     .help = "Percentage that each point of their opponents' strike adds", .min = 0, .max = 10,
     .initial = 1},
    {"hit.in_cover", TYPE_WHOLE, KIND_PRINTED, IN(cover_share),
     .help = "Percentage of the chance that is left against a man in cover", .min = 1,
     .max = PERCENT, .initial = 50},
    {RULING(cover_order),
     .help = "Whether cover halves a chance before or after it is capped at 100",
     CHOICES("halve_then_cap", "cap_then_halve"),
     MEANINGS("Cover halves the whole chance, so a big volley can hit over half the time",
              "A man in cover is never hit more than half the time")},

    // Wounds
    {NAMED(wound_dice, TYPE_DICE, KIND_PRINTED), .help = "Points that a wound takes", .min = 0,
     .max = MOST_POINTS, .dice = {1, 10, 0, ""}},
    LOCATION("strength", STRENGTH),
    LOCATION("agility", AGILITY),
    LOCATION("strike", STRIKE),
    LOCATION("defend", DEFEND),
    {WHOLE(test_factor, KIND_PRINTED, 0, PERCENT),
     .help = "Percentage that each point of an attribute gives in a test", .initial = 4},
    {RULING(fall_check), .help = "Which wounds make a man test strength to stay up",
     CHOICES("close_combat", "as_printed", "every_wound"),
     MEANINGS("Any wound in melee may fell a man",
              "Only a charge, or a strike against a rush, may fell a man",
              "Any wound may fell a man, even from a distant shot")},
    {RULING(fall_effect), .help = "What becomes of a man who fails to stay up",
     CHOICES("out", "knocked_down"),
     MEANINGS("A man who falls is out of action",
              "A man who falls misses his next card, and can only defend until he is up")},

    // Charge and melee
    {WHOLE(charge_gap, KIND_SUPPLIED, 0, LONGEST_MOVE),
     .help = "Inches short of his man at which a charger halts", .initial = 1, .low = 0, .high = 2},
    {RULING(closing_fire), .help = "How a man fires at his charger",
     CHOICES("volley", "strike_test"),
     MEANINGS("The shot at a charger is a volley, which uses rounds and an increment",
              "The shot at a charger is a test of strike, which uses no rounds")},
    {RULING(charge_test), .help = "When a charger must test strength to close",
     CHOICES("always", "if_hit"),
     MEANINGS("Every charger must test strength to close",
              "Only a charger who is hit by his man must test strength to close")},
    {NAMED(contest_dice, TYPE_DICE, KIND_PRINTED),
     .help = "What multiplies each man's attribute in a contest", .min = 0, .max = 1000,
     .dice = {1, 10, 0, ""}},
    {RULING(missed_strike), .help = "What follows a strike that misses a rusher",
     CHOICES("rusher_attacks", "round_ends"),
     MEANINGS("A rusher whom the strike misses still makes his attack",
              "A strike that misses a rusher ends the round of melee")},
    {WHOLE(jump, KIND_SUPPLIED, 0, LONGEST_MOVE), .help = "Inches that a man jumps back from melee",
     .initial = 4, .low = 2, .high = 6},

    // Tactics
    {"tactics.british.entry", TYPE_CHOICE, KIND_TACTIC, IN(entry), .side = SIDE_A,
     .help = "How the patrol comes on and moves", CHOICES("spread", "bunch", "stand"),
     MEANINGS("Spread out, and race to close areas", "Come on together, and fight whoever appears",
              "Line the north edge, and leave it only to charge")},
    {"tactics.british.race_for", TYPE_WHOLE, KIND_TACTIC, IN(race_for), .side = SIDE_A,
     .help = "Men yet to appear for whom closing areas comes before fighting (spread)", .min = 1,
     .max = MOST_MEN + 1, .initial = 1, .low = 1, .high = 5,
     ADVICE("Close areas before fighting, while {} or more have yet to appear")},
    {"tactics.british.hold_range", TYPE_WHOLE, KIND_TACTIC, IN(hold_range), .side = SIDE_A,
     .help = "Inches from an enemy at which a racing soldier stops to hold his area (spread)",
     .min = 1, .max = 2 * WIDEST_TABLE, .initial = 2, .low = 1, .high = 6,
     ADVICE("In the race for areas, stop only for an enemy within {}\"")},
    TACTICS(british),
    {"tactics.natives.placement", TYPE_CHOICE, KIND_TACTIC, IN(placement), .side = SIDE_B,
     .help = "Where arriving men are wanted", CHOICES("ambush", "nearest", "random"),
     MEANINGS("Call men to cover near the patrol, or else as close to it as allowed",
              "Call men as close to the patrol as allowed",
              "Call men to any spot in an open area")},
    {"tactics.natives.ambush_range", TYPE_WHOLE, KIND_TACTIC, IN(ambush_range), .side = SIDE_B,
     .help = "Furthest from the patrol that cover is worth an ambush, in inches", .min = 0,
     .max = 2 * WIDEST_TABLE, .initial = 4, .low = 2, .high = 16,
     ADVICE("Call men to cover if it is within {}\" of the patrol")},
    {"tactics.natives.contest_range", TYPE_WHOLE, KIND_TACTIC, IN(contest_range), .side = SIDE_B,
     .help = "Inches that a man will go to head off a soldier from an open area", .min = 0,
     .max = 2 * WIDEST_TABLE, .initial = 0, .low = 0, .high = 10,
     ADVICE("Head off a soldier from an open area if he is within {}\"")},
    TACTICS(natives),
    {0},
};
