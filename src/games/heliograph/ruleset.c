// What Heliograph tells the rest of the program about itself.
#include "games/heliograph/prepare.h"

#define IN(member) AT(HeliographParams, member)

// One cell of the table that says which messages make sense.
#define FITTING(situation, row, column, words, faces)                                              \
    {                                                                                              \
        "sense." situation "." #column, TYPE_FACES, KIND_SUPPLIED, IN(sense[row].column),          \
            .help = (words), .min = 1, .max = DIE_FACES, .initial = (faces)                        \
    }

enum { OUT_OF_REACH = 20 }; // of any roll, whatever its bonus

static const Param params[] = {
    {"jocks", TYPE_WHOLE, KIND_SUPPLIED, IN(jocks), .help = "Men at the post, counting the NCO",
     .min = 1, .max = MOST_JOCKS, .initial = 4, .low = 3, .high = 6},
    {"watch_turns", TYPE_WHOLE, KIND_PRINTED, IN(watch_turns),
     .help = "Turns of half an hour before the relief comes", .min = 0, .max = MOST_TURNS,
     .initial = 16},
    {"victory", TYPE_CHOICE, KIND_RULING, IN(victory),
     .help = "Who has to be left standing when the relief comes",
     CHOICES("any_standing", "nco_standing")},

    {"events.message_on", TYPE_SCORE, KIND_PRINTED, IN(events.message_on),
     .help = "Event d6 that brings a message, if nothing worse", .min = 1, .max = OUT_OF_REACH,
     .initial = 3},
    {"events.pot_shot_on", TYPE_SCORE, KIND_PRINTED, IN(events.pot_shot_on),
     .help = "Event d6 that brings a lone sniper, if nothing worse", .min = 1, .max = OUT_OF_REACH,
     .initial = 5},
    {"events.attack_on", TYPE_SCORE, KIND_PRINTED, IN(events.attack_on),
     .help = "Event d6 that brings heavy sniping or a rush", .min = 1, .max = OUT_OF_REACH,
     .initial = 6},
    {"events.rush_on", TYPE_SCORE, KIND_PRINTED, IN(events.rush_on),
     .help = "Second d6 that makes an attack a rush", .min = 1, .max = OUT_OF_REACH, .initial = 4},
    {"garbled", TYPE_CHOICE, KIND_RULING, IN(garbled), .help = "Which messages count as nonsense",
     CHOICES("table", "unless_one_row", "never")},
    {"garbled_bonus", TYPE_WHOLE, KIND_PRINTED, IN(garbled_bonus),
     .help = "Added to the event d6 on the turn after a garbled message", .min = -6, .max = 12,
     .initial = 1},

    {"ammo_points", TYPE_WHOLE, KIND_PRINTED, IN(ammo_points),
     .help = "Points of rapid fire that each Jock brings", .min = 0, .max = 1000, .initial = 3},
    {"rapid_shots", TYPE_WHOLE, KIND_PRINTED, IN(rapid_shots),
     .help = "Shots that a Jock fires by spending a point", .min = 0, .max = 20, .initial = 3},
    {"hit_rush", TYPE_SCORE, KIND_PRINTED, IN(hit_rush),
     .help = "A Jock's 2d6 to hit a Pathan in a rush", .min = 1, .max = OUT_OF_REACH, .initial = 9},
    {"hit_sniper", TYPE_SCORE, KIND_PRINTED, IN(hit_sniper), .help = "A Jock's 2d6 to hit a sniper",
     .min = 1, .max = OUT_OF_REACH, .initial = 11},
    {"when_shot.wound_on", TYPE_SCORE, KIND_PRINTED, IN(when_shot.wound_on),
     .help = "d6 that wounds a Jock who is shot; less is a scratch", .min = 1, .max = OUT_OF_REACH,
     .initial = 3},
    {"when_shot.out_on", TYPE_SCORE, KIND_PRINTED, IN(when_shot.out_on),
     .help = "d6 that puts a Jock who is shot out of the fight", .min = 1, .max = OUT_OF_REACH,
     .initial = 5},
    {"when_beaten.wound_on", TYPE_SCORE, KIND_PRINTED, IN(when_beaten.wound_on),
     .help = "d6 that wounds a Jock beaten in melee; less is a scratch", .min = 1,
     .max = OUT_OF_REACH, .initial = 1},
    {"when_beaten.out_on", TYPE_SCORE, KIND_PRINTED, IN(when_beaten.out_on),
     .help = "d6 that puts a Jock beaten in melee out of the fight", .min = 1, .max = OUT_OF_REACH,
     .initial = 4},
    {"wound_penalty", TYPE_WHOLE, KIND_PRINTED, IN(wound_penalty),
     .help = "Taken off a Jock's shooting and melee for each wound", .min = 0, .max = 12,
     .initial = 1},

    {"snipers", TYPE_DICE, KIND_PRINTED, IN(snipers),
     .help = "How many Pathans join in heavy sniping", .min = 0, .max = MOST_SNIPERS,
     .dice = {1, 6, 0}},
    {"sniper_hit", TYPE_SCORE, KIND_PRINTED, IN(sniper_hit), .help = "A Pathan's d6 to hit a Jock",
     .min = 1, .max = OUT_OF_REACH, .initial = 6},
    {"sniper_misses", TYPE_WHOLE, KIND_PRINTED, IN(sniper_misses),
     .help = "Misses running after which snipers give up", .min = 1, .max = MOST_SNIPER_MISSES,
     .initial = 3},
    {"lone_sniper", TYPE_CHOICE, KIND_RULING, IN(lone_sniper),
     .help = "Whether a lone sniper fires once, or stays as in heavy sniping",
     CHOICES("one_shot", "persists")},
    {"misses_counted", TYPE_CHOICE, KIND_RULING, IN(misses_counted),
     .help = "Whether snipers count their misses singly or as a party",
     CHOICES("each", "together")},
    {"sniper_killed", TYPE_CHOICE, KIND_RULING, IN(sniper_killed),
     .help = "What the other snipers do when one is killed", CHOICES("others_stay", "all_leave")},

    {"chargers", TYPE_DICE, KIND_PRINTED, IN(chargers), .help = "How many Pathans join a rush",
     .min = 0, .max = MOST_CHARGERS, .dice = {2, 6, 0}},
    {"dashes", TYPE_DICE, KIND_PRINTED, IN(dashes),
     .help = "How many dashes bring a rush to the post", .min = 0, .max = 20, .dice = {1, 2, 2}},
    {"dash_dice", TYPE_CHOICE, KIND_RULING, IN(dash_dice),
     .help = "What the Pathans roll against their number before a dash", CHOICES("2d6", "1d6")},
    {"nerve", TYPE_CHOICE, KIND_RULING, IN(nerve),
     .help = "Whether a roll equal to the Pathans' number fails (below) or passes",
     CHOICES("below", "at_most")},

    {"melee_dice", TYPE_DICE, KIND_PRINTED, IN(melee_dice),
     .help = "What each figure rolls in melee", .min = 0, .max = MOST_MELEE_SCORE,
     .dice = {1, 6, 0}},
    {"melee_bonus", TYPE_WHOLE, KIND_PRINTED, IN(melee_bonus),
     .help = "Added to a Jock's roll in melee", .min = -20, .max = 20, .initial = 1},
    {"outnumbering", TYPE_CHOICE, KIND_RULING, IN(outnumbering),
     .help = "Whether spare figures join a fight or stand by", CHOICES("gang_up", "pairs")},
    {"nerve_dice", TYPE_DICE, KIND_PRINTED, IN(nerve_dice),
     .help = "What the Pathans roll against their number to stay in melee", .min = 0,
     .max = MOST_CHARGERS, .dice = {2, 6, 0}},
    {"melee_nerve", TYPE_CHOICE, KIND_RULING, IN(melee_nerve),
     .help = "Whether that roll follows each round of melee or comes first",
     CHOICES("after", "before")},
    {"shield_chance", TYPE_CHANCE, KIND_SUPPLIED, IN(shield_chance),
     .help = "How likely a Pathan in a rush is to carry a shield", .max = 1, .initial = 0.25,
     .low = 0, .high = 0.75},
    {"shield_save", TYPE_SCORE, KIND_PRINTED, IN(shield_save),
     .help = "d6 with which a shield saves its bearer", .min = 1, .max = OUT_OF_REACH,
     .initial = 4},
    {"shields_stop", TYPE_CHOICE, KIND_RULING, IN(shields_stop),
     .help = "What a shield can save against", CHOICES("melee", "melee_and_fire")},

    {"rapid_fire_at", TYPE_WHOLE, KIND_TACTIC, IN(rapid_fire_at), .side = SIDE_A,
     .help = "Smallest rush that draws rapid fire (13 is never, while chargers is 2d6)", .min = 0,
     .max = MOST_CHARGERS + 1, .initial = 7, .low = 2, .high = 13},
    {"rapid_fire_snipers_at", TYPE_WHOLE, KIND_TACTIC, IN(rapid_fire_snipers_at), .side = SIDE_A,
     .help = "Fewest snipers who draw rapid fire (7 is never, while snipers is 1d6)", .min = 0,
     .max = MOST_SNIPERS + 1, .initial = 7, .low = 1, .high = 7},
    {"return_fire", TYPE_SWITCH, KIND_TACTIC, IN(return_fire), .side = SIDE_A,
     .help = "Whether the Jocks answer heavy sniping", .initial = true},

    FITTING("pinned", 0, subjects, "People who go with being pinned down", FACES(1, 4) | FACE(6)),
    FITTING("pinned", 0, places, "Places that go with being pinned down", FACES(1, 4)),
    FITTING("capture", 1, subjects, "People who go with taking the Mullah", FACES(1, 3) | FACE(6)),
    FITTING("capture", 1, places, "Places that go with taking the Mullah", FACES(1, 3)),
    FITTING("attack", 2, subjects, "People who go with being attacked", FACES(1, 6)),
    FITTING("attack", 2, places, "Places that go with being attacked", FACES(1, 4)),
    FITTING("treaty", 3, subjects, "People who go with making a treaty", FACES(3, 4)),
    FITTING("treaty", 3, places, "Places that go with making a treaty", FACES(2, 4)),
    FITTING("fever", 4, subjects, "People who go with catching fever", FACES(1, 6)),
    FITTING("fever", 4, places, "Places that go with catching fever", FACES(1, 6)),
    FITTING("arrest", 5, subjects, "People who go with being arrested", FACES(1, 2) | FACE(6)),
    FITTING("arrest", 5, places, "Places that go with being arrested", FACE(3) | FACE(6)),
    {0},
};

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

static const char *const caveats[] = {
    "The article does not say how many Jocks there are, or how many Pathans have shields: those "
    "numbers are ours.",
    "It leaves the player to judge which messages are garbled; our table for that is "
    "model-labelled.",
    NULL,
};

// Equal scores, or a wound out of reach, are ways to say that there are no wounds.
static void check_wound_table(const char *name, WoundTable table, Conflicts *conflicts) {
    if (table.wound_on > table.out_on && table.wound_on <= DIE_FACES)
        add_conflict(
            conflicts, shortf("%s.wound_on", name).text, shortf("%s.out_on", name).text,
            "%s.wound_on is %d but %s.out_on is %d, so every roll that wounds a Jock would "
            "already put him out. Make wound_on no higher than out_on.",
            name, table.wound_on, name, table.out_on);
}

static void check(const Settings *settings, Conflicts *conflicts) {
    const HeliographParams *rules = settings->values;
    check_wound_table("when_shot", rules->when_shot, conflicts);
    check_wound_table("when_beaten", rules->when_beaten, conflicts);
}

const RuleSet heliograph_rules = {
    .name = "heliograph",
    .title = "Heliograph: a signal post on the North West Frontier",
    .source = "The Gauntlet no. 16 (Craig Martelle Publications, 1999)",
    .sides = {"Jocks", "Pathans"},
    .triumph = "hold the hill",
    .caveats = caveats,
    .params = params,
    .params_size = sizeof(HeliographParams),
    .metrics = metrics,
    .metric_count = COUNT_OF(metrics),
    .check = check,
    .prepare = heliograph_prepare,
    PLAYED_BY(heliograph_play),
};
