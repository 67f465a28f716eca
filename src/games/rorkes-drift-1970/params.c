// Every parameter, declared once.
#include "games/rorkes-drift-1970/params.h"

#define PARAMS Drift1970Params

// These keep every count and metric of a game within 32 bits.
enum { MOST_FIGURES = 100000, LOWEST_SCORE = 2, HIGHEST_SCORE = 20, MOST_MODIFIER = 12 };
enum { MOST_ASSAULTS = 1001 };

static const Barricade printed_barricades[] = {
    {OPEN_ROW, 7, 8},
    {"mealie_bags", 10, 11},
    {"kraal_wall", 9, 10},
};

static const Param barricade_fields[] = {
    {"zulu_dies_on", TYPE_SCORE, KIND_PRINTED, AT(Barricade, zulu_dies_on),
     .help = "The 2d6 score that kills a Zulu here", .min = 2, .max = HIGHEST_SCORE, .initial = 7,
     .required = true},
    {"english_dies_on", TYPE_SCORE, KIND_PRINTED, AT(Barricade, english_dies_on),
     .help = "The 2d6 score that kills a defender here", .min = 2, .max = HIGHEST_SCORE,
     .initial = 8, .required = true},
    {0},
};

static const Zone printed_zones[] = {
    {"hospital_wall", "mealie_bags", true, 14},
    {"dogleg_wall", "mealie_bags", true, 12},
    {"final_perimeter", "mealie_bags", false, 14},
    {"kraal", "kraal_wall", false, 8},
};

static const Param zone_fields[] = {
    {"barricade", TYPE_ROW, KIND_PRINTED, AT(Zone, barricade),
     .help = "The row of the melee table for fights at this wall", .text = "mealie_bags",
     .refers_to = "barricades"},
    {"ledge", TYPE_SWITCH, KIND_PRINTED, AT(Zone, ledge),
     .help = "Whether the wall stands on the ledge"},
    {"frontage", TYPE_WHOLE, KIND_SUPPLIED, AT(Zone, frontage),
     .help = "Zulus who can reach the wall at once; also the length of a firing rank", .min = 0,
     .max = MOST_FIGURES, .initial = 12, .low = -3, .high = 3, .relative = true},
    {0},
};

static const RowKind zone_kinds[] = {{"final_perimeter", "ledge", KIND_RULING}, {0}};

const Param drift_1970_params[] = {
    // The forces. The article sets no sizes, but says roughly what its author owned.
    {WHOLE(defenders, KIND_SUPPLIED, 0, MOST_FIGURES), .help = "Riflemen in the garrison",
     .initial = 50, .low = -5, .high = 5, .relative = true},
    {WHOLE(officers, KIND_PRINTED, 0, 100),
     .help = "Officers with pistols, in addition to the riflemen", .initial = 2},
    {WHOLE(zulus, KIND_SUPPLIED, 1, MOST_FIGURES), .help = "Warriors who form up for each assault",
     .initial = 160, .low = -10, .high = 10, .relative = true},
    {WHOLE(zulu_riflemen, KIND_SUPPLIED, 0, MOST_FIGURES),
     .help = "Zulus who snipe from cover and join no wave", .initial = 6, .low = 3, .high = 12},
    {WHOLE(resurrections, KIND_SUPPLIED, 0, MOST_ASSAULTS - 1),
     .help = "Assaults after the first, each at full strength", .initial = 5, .low = 3, .high = 8},
    {WHOLE(zulu_dead_figures, KIND_SUPPLIED, 0, MOST_FIGURES),
     .help = "Casualty figures that the Zulus may trade for fallen warriors", .initial = 12,
     .low = 6, .high = 24},
    {WHOLE(english_dead_figures, KIND_SUPPLIED, 0, MOST_FIGURES),
     .help = "Casualty figures that the English may trade for fallen riflemen", .initial = 3,
     .low = 0, .high = 6},
    {WHOLE(dead_per_figure, KIND_PRINTED, 1, 100),
     .help = "The fallen who return for one casualty figure", .initial = 3},
    {WHOLE(min_wave, KIND_PRINTED, 1, MOST_FIGURES), .help = "The fewest Zulus who can make a wave",
     .initial = 20},

    // Fire
    {WHOLE(volleys, KIND_PRINTED, 0, 1000), .help = "Turns of fire while the waves close in",
     .initial = 2},
    {SCORE(fire_hit, KIND_PRINTED), .help = "The 2d6 score with which a defender's shot kills",
     .initial = 4},
    {WHOLE(ranks, KIND_SUPPLIED, 0, 100),
     .help = "Ranks of riflemen who can fire together in a zone", .initial = 2, .low = 1,
     .high = 3},
    {WHOLE(pistol.shots, KIND_PRINTED, 0, 100), .help = "Shots that each officer fires in a turn",
     .initial = 2},
    {WHOLE(pistol.bonus, KIND_PRINTED, -MOST_MODIFIER, MOST_MODIFIER),
     .help = "Added to a pistol's roll to reach fire_hit", .initial = 0},
    {WHOLE(pistol.firing_turns, KIND_PRINTED, 1, 1000), .help = "Turns of fire that empty a pistol",
     .initial = 3},
    {WHOLE(pistol.reload_turns, KIND_PRINTED, 0, 1000),
     .help = "Turns that it takes to load a pistol again", .initial = 1},
    {SCORE(zulu_rifle_hit, KIND_PRINTED),
     .help = "The 2d6 score with which a group of Zulu riflemen kills", .initial = 10},
    {WHOLE(zulu_rifle_group, KIND_PRINTED, 1, 1000), .help = "Zulu riflemen needed for one roll",
     .initial = 3},

    // Melee
    {WHOLE(ledge_penalty, KIND_PRINTED, -MOST_MODIFIER, MOST_MODIFIER),
     .help = "Taken from a Zulu's roll at a wall on the ledge", .initial = 1},
    {WHOLE(ledge_bonus, KIND_PRINTED, -MOST_MODIFIER, MOST_MODIFIER),
     .help = "Added to a defender's roll at a wall on the ledge", .initial = 1},
    {WHOLE(two_to_one_bonus, KIND_PRINTED, -MOST_MODIFIER, MOST_MODIFIER),
     .help = "Added to the roll of each of two Zulus who fight one man", .initial = 1},
    {WHOLE(breakthrough_margin, KIND_PRINTED, 0, MOST_MODIFIER),
     .help = "How far short of a kill a Zulu may roll and still get past the wall", .initial = 1},
    {NAMED(crossing_delay, TYPE_SWITCH, KIND_PRINTED),
     .help = "Whether climbing a barricade costs a Zulu a turn", .initial = true},

    // Morale, and the length of an assault
    {NAMED(morale.test_at, TYPE_CHANCE, KIND_PRINTED),
     .help = "The share of a wave whose loss makes it test its morale", .initial = 0.25},
    {SCORE(morale.one_round_on, KIND_PRINTED),
     .help = "The 2d6 score with which a wave stays for one round; less, and it retires",
     .initial = 6},
    {SCORE(morale.fight_on, KIND_PRINTED),
     .help = "The 2d6 score with which a wave stays to the end", .initial = 9},
    {WHOLE(max_turns, KIND_SUPPLIED, 1, 100000),
     .help = "Turns of one assault, with its volleys, before the game is left unfinished",
     .initial = 200, .low = 100, .high = 400},

    // Rulings
    {RULING(melee_columns),
     .help = "Whether a column of the melee table is for the side that dies or the side that rolls",
     CHOICES("victim", "roller"),
     MEANINGS("Each column of the melee table gives the score that kills that side",
              "Each column of the melee table gives the score with which that side kills")},
    {RULING(zulu_at_wall), .help = "Whether a barricade also shelters the Zulu who attacks it",
     CHOICES("behind_wall", "in_open"),
     MEANINGS("A Zulu who attacks a barricade is sheltered by it too",
              "A Zulu who attacks a barricade counts as in the open")},
    {RULING(zulu_rifles_fire),
     .help = "Whether the Zulu riflemen keep firing once the waves reach the walls",
     CHOICES("every_turn", "volleys_only"),
     MEANINGS("The Zulu riflemen fire every turn, even into a melee",
              "The Zulu riflemen stop firing once the waves reach the walls")},

    // Tactics
    {WHOLE(zones_attacked, KIND_TACTIC, 1, MOST_ZONES), .side = SIDE_B,
     .help = "Waves that the Zulus form, each against its own zone",
     ADVICE("Attack {} of the zones in each assault"), .initial = 4, .low = 2, .high = 4},
    {NAMED(zulu_target, TYPE_CHOICE, KIND_TACTIC), .side = SIDE_B,
     .help = "Whether each assault picks its zones by chance or takes the first in the list",
     CHOICES("random", "in_order"),
     MEANINGS("Each assault picks its zones by chance",
              "Every assault strikes the first zones in the list")},
    {NAMED(revive_on, TYPE_CHOICE, KIND_TACTIC), .side = SIDE_B,
     .help = "The morale results on which the Zulus spend casualty figures",
     CHOICES("fight_on", "any_pass"),
     MEANINGS("Only a wave that will fight to the end spends casualty figures",
              "Any wave that passes its morale test spends casualty figures")},
    {WHOLE(revive_from_assault, KIND_TACTIC, 1, MOST_ASSAULTS), .side = SIDE_B,
     .help = "The first assault in which the Zulus spend casualty figures",
     ADVICE("Start spending casualty figures in assault {}"), .initial = 1, .low = 1, .high = 5},
    {WHOLE(retreat_below, KIND_TACTIC, 0, MOST_FIGURES), .side = SIDE_B,
     .help = "A wave with fewer warriors than this chooses to withdraw",
     ADVICE("Keep a wave fighting while its strength is {} or more"), .initial = 0, .low = 0,
     .high = 8},
    {WHOLE(reserve, KIND_TACTIC, 0, MOST_FIGURES), .side = SIDE_A,
     .help = "Riflemen kept out of the volleys, to go where the need is greatest",
     ADVICE("Keep {} of the riflemen in reserve"), .initial = 0, .low = 0, .high = 10},

    // The table
    {"barricades", TYPE_LIST, KIND_PRINTED,
     LIST_AT(Drift1970Params, barricades, barricade_count, printed_barricades),
     .help = "The melee table; the row named open is for fights inside the walls", .min = 1,
     .max = MOST_BARRICADES, .fields = barricade_fields},
    {"zones", TYPE_LIST, KIND_PRINTED, LIST_AT(Drift1970Params, zones, zone_count, printed_zones),
     .help = "The stretches of the perimeter; the earlier one wins any tie", .min = 1,
     .max = MOST_ZONES, .fields = zone_fields, .row_kinds = zone_kinds},
    {0},
};
