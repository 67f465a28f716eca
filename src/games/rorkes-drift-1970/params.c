// Every parameter, declared once.
#include "games/rorkes-drift-1970/params.h"

#define IN(member) AT(Drift1970Params, member)

// These keep every count and metric of a game within 32 bits.
enum { MOST_FIGURES = 100000, HIGHEST_SCORE = 20, MOST_MODIFIER = 12 };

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
    // The forces
    {"defenders", TYPE_WHOLE, KIND_PRINTED, IN(defenders), .help = "Riflemen in the garrison",
     .min = 0, .max = MOST_FIGURES, .initial = 50},
    {"officers", TYPE_WHOLE, KIND_PRINTED, IN(officers),
     .help = "Officers with pistols, in addition to the riflemen", .min = 0, .max = 100,
     .initial = 2},
    {"zulus", TYPE_WHOLE, KIND_PRINTED, IN(zulus), .help = "Warriors who form up for each assault",
     .min = 1, .max = MOST_FIGURES, .initial = 160},
    {"zulu_riflemen", TYPE_WHOLE, KIND_SUPPLIED, IN(zulu_riflemen),
     .help = "Zulus who snipe from cover and join no wave", .min = 0, .max = MOST_FIGURES,
     .initial = 6, .low = 3, .high = 12},
    {"resurrections", TYPE_WHOLE, KIND_SUPPLIED, IN(resurrections),
     .help = "Assaults after the first, each at full strength", .min = 0, .max = 1000, .initial = 5,
     .low = 3, .high = 8},
    {"zulu_dead_figures", TYPE_WHOLE, KIND_SUPPLIED, IN(zulu_dead_figures),
     .help = "Casualty figures that the Zulus may trade for fallen warriors", .min = 0,
     .max = MOST_FIGURES, .initial = 12, .low = 6, .high = 24},
    {"english_dead_figures", TYPE_WHOLE, KIND_SUPPLIED, IN(english_dead_figures),
     .help = "Casualty figures that the English may trade for fallen riflemen", .min = 0,
     .max = MOST_FIGURES, .initial = 3, .low = 0, .high = 6},
    {"dead_per_figure", TYPE_WHOLE, KIND_PRINTED, IN(dead_per_figure),
     .help = "The fallen who return for one casualty figure", .min = 1, .max = 100, .initial = 3},
    {"min_wave", TYPE_WHOLE, KIND_PRINTED, IN(min_wave),
     .help = "The fewest Zulus who can make a wave", .min = 1, .max = MOST_FIGURES, .initial = 20},

    // Fire
    {"volleys", TYPE_WHOLE, KIND_PRINTED, IN(volleys),
     .help = "Turns of fire while the waves close in", .min = 0, .max = 1000, .initial = 2},
    {"fire_hit", TYPE_SCORE, KIND_PRINTED, IN(fire_hit),
     .help = "The 2d6 score with which a defender's shot kills", .min = 2, .max = HIGHEST_SCORE,
     .initial = 4},
    {"ranks", TYPE_WHOLE, KIND_SUPPLIED, IN(ranks),
     .help = "Ranks of riflemen who can fire together in a zone", .min = 0, .max = 100,
     .initial = 2, .low = 1, .high = 3},
    {"pistol.shots", TYPE_WHOLE, KIND_PRINTED, IN(pistol.shots),
     .help = "Shots that each officer fires in a turn", .min = 0, .max = 100, .initial = 2},
    {"pistol.bonus", TYPE_WHOLE, KIND_PRINTED, IN(pistol.bonus),
     .help = "Added to a pistol's roll to reach fire_hit", .min = -MOST_MODIFIER,
     .max = MOST_MODIFIER, .initial = 0},
    {"pistol.firing_turns", TYPE_WHOLE, KIND_PRINTED, IN(pistol.firing_turns),
     .help = "Turns of fire that empty a pistol", .min = 1, .max = 1000, .initial = 3},
    {"pistol.reload_turns", TYPE_WHOLE, KIND_PRINTED, IN(pistol.reload_turns),
     .help = "Turns that it takes to load a pistol again", .min = 0, .max = 1000, .initial = 1},
    {"zulu_rifle_hit", TYPE_SCORE, KIND_PRINTED, IN(zulu_rifle_hit),
     .help = "The 2d6 score with which a group of Zulu riflemen kills", .min = 2,
     .max = HIGHEST_SCORE, .initial = 10},
    {"zulu_rifle_group", TYPE_WHOLE, KIND_PRINTED, IN(zulu_rifle_group),
     .help = "Zulu riflemen needed for one roll", .min = 1, .max = 1000, .initial = 3},

    // Melee
    {"ledge_penalty", TYPE_WHOLE, KIND_PRINTED, IN(ledge_penalty),
     .help = "Taken from a Zulu's roll at a wall on the ledge", .min = -MOST_MODIFIER,
     .max = MOST_MODIFIER, .initial = 1},
    {"ledge_bonus", TYPE_WHOLE, KIND_PRINTED, IN(ledge_bonus),
     .help = "Added to a defender's roll at a wall on the ledge", .min = -MOST_MODIFIER,
     .max = MOST_MODIFIER, .initial = 1},
    {"two_to_one_bonus", TYPE_WHOLE, KIND_PRINTED, IN(two_to_one_bonus),
     .help = "Added to the roll of each of two Zulus who fight one man", .min = -MOST_MODIFIER,
     .max = MOST_MODIFIER, .initial = 1},
    {"breakthrough_margin", TYPE_WHOLE, KIND_PRINTED, IN(breakthrough_margin),
     .help = "How far short of a kill a Zulu may roll and still get past the wall", .min = 0,
     .max = MOST_MODIFIER, .initial = 1},
    {"crossing_delay", TYPE_SWITCH, KIND_PRINTED, IN(crossing_delay),
     .help = "Whether climbing a barricade costs a Zulu a turn", .initial = true},

    // Morale, and the length of an assault
    {"morale.test_at", TYPE_CHANCE, KIND_PRINTED, IN(morale.test_at),
     .help = "The share of a wave whose loss makes it test its morale", .initial = 0.25},
    {"morale.one_round_on", TYPE_SCORE, KIND_PRINTED, IN(morale.one_round_on),
     .help = "The 2d6 score with which a wave stays for one round; less, and it retires", .min = 2,
     .max = HIGHEST_SCORE, .initial = 6},
    {"morale.fight_on", TYPE_SCORE, KIND_PRINTED, IN(morale.fight_on),
     .help = "The 2d6 score with which a wave stays to the end", .min = 2, .max = HIGHEST_SCORE,
     .initial = 9},
    {"max_turns", TYPE_WHOLE, KIND_SUPPLIED, IN(max_turns),
     .help = "Turns of one assault, with its volleys, before the game is left unfinished", .min = 1,
     .max = 100000, .initial = 200, .low = 100, .high = 400},

    // Rulings
    {"melee_columns", TYPE_CHOICE, KIND_RULING, IN(melee_columns),
     .help = "Whether a column of the melee table is for the side that dies or the side that rolls",
     CHOICES("victim", "roller")},
    {"zulu_at_wall", TYPE_CHOICE, KIND_RULING, IN(zulu_at_wall),
     .help = "Whether a barricade also shelters the Zulu who attacks it",
     CHOICES("behind_wall", "in_open")},
    {"zulu_rifles_fire", TYPE_CHOICE, KIND_RULING, IN(zulu_rifles_fire),
     .help = "Whether the Zulu riflemen keep firing once the waves reach the walls",
     CHOICES("every_turn", "volleys_only")},

    // Tactics
    {"zones_attacked", TYPE_WHOLE, KIND_TACTIC, IN(zones_attacked), .side = SIDE_B,
     .help = "Waves that the Zulus form, each against its own zone", .min = 1, .max = MOST_ZONES,
     .initial = 4, .low = 2, .high = 4},
    {"zulu_target", TYPE_CHOICE, KIND_TACTIC, IN(zulu_target), .side = SIDE_B,
     .help = "Whether each assault picks its zones by chance or takes the first in the list",
     CHOICES("random", "in_order")},
    {"revive_on", TYPE_CHOICE, KIND_TACTIC, IN(revive_on), .side = SIDE_B,
     .help = "The morale results on which the Zulus spend casualty figures",
     CHOICES("fight_on", "any_pass")},
    {"retreat_below", TYPE_WHOLE, KIND_TACTIC, IN(retreat_below), .side = SIDE_B,
     .help = "A wave with fewer warriors than this chooses to withdraw", .min = 0,
     .max = MOST_FIGURES, .initial = 0, .low = 0, .high = 8},
    {"reserve", TYPE_WHOLE, KIND_TACTIC, IN(reserve), .side = SIDE_A,
     .help = "Riflemen kept out of the volleys, to go where the need is greatest", .min = 0,
     .max = MOST_FIGURES, .initial = 0, .low = 0, .high = 10},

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
