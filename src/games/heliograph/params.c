// Every parameter, declared once.
#include "games/heliograph/params.h"

#define PARAMS HeliographParams

// One cell of the table that says which messages make sense.
#define FITTING(situation, row, column, words, faces)                                              \
    {                                                                                              \
        "sense." situation "." #column, TYPE_FACES, KIND_SUPPLIED, IN(sense[row].column),          \
            .help = (words), .min = 1, .max = DIE_FACES, .initial = (faces)                        \
    }

enum { LOWEST_SCORE = 1, HIGHEST_SCORE = 20 }; // no roll reaches the highest, whatever its bonus

const Param heliograph_params[] = {
    {WHOLE(jocks, KIND_SUPPLIED, 1, MOST_JOCKS), .help = "Men at the post, counting the NCO",
     .initial = 4, .low = 3, .high = 6},
    {WHOLE(watch_turns, KIND_PRINTED, 0, MOST_TURNS),
     .help = "Turns of half an hour before the relief comes", .initial = 16},
    {RULING(victory), .help = "Who has to be left standing when the relief comes",
     CHOICES("any_standing", "nco_standing")},

    {SCORE(events.message_on, KIND_PRINTED),
     .help = "Event d6 that brings a message, if nothing worse", .initial = 3},
    {SCORE(events.pot_shot_on, KIND_PRINTED),
     .help = "Event d6 that brings a lone sniper, if nothing worse", .initial = 5},
    {SCORE(events.attack_on, KIND_PRINTED), .help = "Event d6 that brings heavy sniping or a rush",
     .initial = 6},
    {SCORE(events.rush_on, KIND_PRINTED), .help = "Second d6 that makes an attack a rush",
     .initial = 4},
    {RULING(garbled), .help = "Which messages count as nonsense",
     CHOICES("table", "unless_one_row", "never")},
    {WHOLE(garbled_bonus, KIND_PRINTED, -6, 12),
     .help = "Added to the event d6 on the turn after a garbled message", .initial = 1},

    {WHOLE(ammo_points, KIND_PRINTED, 0, 1000),
     .help = "Points of rapid fire that each Jock brings", .initial = 3},
    {WHOLE(rapid_shots, KIND_PRINTED, 0, 20), .help = "Shots that a Jock fires by spending a point",
     .initial = 3},
    {SCORE(hit_rush, KIND_PRINTED), .help = "A Jock's 2d6 to hit a Pathan in a rush", .initial = 9},
    {SCORE(hit_sniper, KIND_PRINTED), .help = "A Jock's 2d6 to hit a sniper", .initial = 11},
    {SCORE(when_shot.wound_on, KIND_PRINTED),
     .help = "d6 that wounds a Jock who is shot; less is a scratch", .initial = 3},
    {SCORE(when_shot.out_on, KIND_PRINTED),
     .help = "d6 that puts a Jock who is shot out of the fight", .initial = 5},
    {SCORE(when_beaten.wound_on, KIND_PRINTED),
     .help = "d6 that wounds a Jock beaten in melee; less is a scratch", .initial = 1},
    {SCORE(when_beaten.out_on, KIND_PRINTED),
     .help = "d6 that puts a Jock beaten in melee out of the fight", .initial = 4},
    {WHOLE(wound_penalty, KIND_PRINTED, 0, 12),
     .help = "Taken off a Jock's shooting and melee for each wound", .initial = 1},

    {NAMED(snipers, TYPE_DICE, KIND_PRINTED), .help = "How many Pathans join in heavy sniping",
     .min = 0, .max = MOST_SNIPERS, .dice = {1, 6, 0}},
    {SCORE(sniper_hit, KIND_PRINTED), .help = "A Pathan's d6 to hit a Jock", .initial = 6},
    {WHOLE(sniper_misses, KIND_PRINTED, 1, MOST_SNIPER_MISSES),
     .help = "Misses running after which snipers give up", .initial = 3},
    {RULING(lone_sniper), .help = "Whether a lone sniper fires once, or stays as in heavy sniping",
     CHOICES("one_shot", "persists")},
    {RULING(misses_counted), .help = "Whether snipers count their misses singly or as a party",
     CHOICES("each", "together")},
    {RULING(sniper_killed), .help = "What the other snipers do when one is killed",
     CHOICES("others_stay", "all_leave")},

    {NAMED(chargers, TYPE_DICE, KIND_PRINTED), .help = "How many Pathans join a rush", .min = 0,
     .max = MOST_CHARGERS, .dice = {2, 6, 0}},
    {NAMED(dashes, TYPE_DICE, KIND_PRINTED), .help = "How many dashes bring a rush to the post",
     .min = 0, .max = 20, .dice = {1, 2, 2}},
    {RULING(dash_dice), .help = "What the Pathans roll against their number before a dash",
     CHOICES("2d6", "1d6")},
    {RULING(nerve), .help = "Whether a roll equal to the Pathans' number fails (below) or passes",
     CHOICES("below", "at_most")},

    {NAMED(melee_dice, TYPE_DICE, KIND_PRINTED), .help = "What each figure rolls in melee",
     .min = 0, .max = MOST_MELEE_SCORE, .dice = {1, 6, 0}},
    {WHOLE(melee_bonus, KIND_PRINTED, -20, 20), .help = "Added to a Jock's roll in melee",
     .initial = 1},
    {RULING(outnumbering), .help = "Whether spare figures join a fight or stand by",
     CHOICES("gang_up", "pairs")},
    {NAMED(nerve_dice, TYPE_DICE, KIND_PRINTED),
     .help = "What the Pathans roll against their number to stay in melee", .min = 0,
     .max = MOST_CHARGERS, .dice = {2, 6, 0}},
    {RULING(melee_nerve), .help = "Whether that roll follows each round of melee or comes first",
     CHOICES("after", "before")},
    {NAMED(shield_chance, TYPE_CHANCE, KIND_SUPPLIED),
     .help = "How likely a Pathan in a rush is to carry a shield", .max = 1, .initial = 0.25,
     .low = 0, .high = 0.75},
    {SCORE(shield_save, KIND_PRINTED), .help = "d6 with which a shield saves its bearer",
     .initial = 4},
    {RULING(shields_stop), .help = "What a shield can save against",
     CHOICES("melee", "melee_and_fire")},

    {WHOLE(rapid_fire_at, KIND_TACTIC, 0, MOST_CHARGERS + 1), .side = SIDE_A,
     .help = "Smallest rush that draws rapid fire (13 is never, while chargers is 2d6)",
     .initial = 7, .low = 2, .high = 13},
    {WHOLE(rapid_fire_snipers_at, KIND_TACTIC, 0, MOST_SNIPERS + 1), .side = SIDE_A,
     .help = "Fewest snipers who draw rapid fire (7 is never, while snipers is 1d6)", .initial = 7,
     .low = 1, .high = 7},
    {NAMED(return_fire, TYPE_SWITCH, KIND_TACTIC), .side = SIDE_A,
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
