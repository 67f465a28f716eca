// Every number and choice of Wally Simon's colonial skirmish (PW Review, March 1985). The ids in
// this folder's comments (S1 to S34) are those of docs/rules/simon-1985.md.
#pragma once

#include "rules/play.h"

enum {
    MOST_MEN = 200, // on a side
    MOST_NAMED = 40,
    MOST_COVER = 24,
    WIDEST_TABLE = 180,
    MOST_AREAS_IN_LINE = 5,
    MOST_CARD_ROWS = 8,
    MOST_LIKE_CARDS = 20,
    MOST_IN_HAND = 10,
    PERCENT = 100,
};

enum { BRITISH, NATIVES, BOTH_SIDES };

typedef enum { STRENGTH, AGILITY, STRIKE, DEFEND, ATTRIBUTES } Attribute;

enum { DENIED_FOR_GOOD, DENIED_WHILE_OCCUPIED };
enum { HALVE_THEN_CAP, CAP_THEN_HALVE };
enum { CLOSING_VOLLEY, CLOSING_STRIKE_TEST };
enum { TEST_ALWAYS, TEST_IF_HIT };
enum { RUSHER_ATTACKS, ROUND_ENDS };
enum { CHECK_CLOSE_COMBAT, CHECK_AS_PRINTED, CHECK_EVERY_WOUND };
enum { FALLEN_OUT, FALLEN_KNOCKED_DOWN };

enum { CARD_TIMED, CARD_HIGHEST, CARD_RANDOM };
enum { ENTRY_SPREAD, ENTRY_BUNCH, ENTRY_STAND };
enum { PLACE_AMBUSH, PLACE_NEAREST, PLACE_RANDOM };
enum { ACTION_MIXED, ACTION_SHOOTER, ACTION_CHARGER };
enum { TARGET_BEST_CHANCE, TARGET_NEAREST };
enum { ROUNDS_MEASURED, ROUNDS_SINGLE, ROUNDS_TEN };
enum { MELEE_WEIGHTED, MELEE_BEST_ATTRIBUTE, MELEE_RANDOM };

typedef struct {
    char name[NAME_SIZE];
    int side;
    int points[ATTRIBUTES];
    bool placed;
    int x, y;
} NamedMan;

typedef struct {
    char name[NAME_SIZE];
    int x, y, radius;
} Cover;

typedef struct {
    char name[NAME_SIZE];
    int increments, count;
} CardRow;

typedef struct {
    int card, action, target, rounds, melee;
    int fire_at, charge_margin, charge_together, seek_cover;
    int aim_for, aim_from_cover, aim_at_charger, long_range, long_range_rounds, reserve;
    int strike_weight, weak_under, shun_under;
} Tactics;

typedef struct {
    int men[BOTH_SIDES];
    NamedMan named[MOST_NAMED];
    int named_count;
    int lowest_points, highest_points, british_weaponry;

    int width, depth, areas_across, areas_down;
    Cover cover[MOST_COVER];
    int cover_count;
    int max_turns;

    CardRow cards[MOST_CARD_ROWS];
    int card_rows, hand, first_card, move;

    Dice arrivals, scatter;
    int area_denial, on_the_spot, scatter_tries;

    int rounds[BOTH_SIDES], strike_factor[BOTH_SIDES];
    int volley_rounds, per_round, per_inch, cover_share, cover_order;

    Dice wound_dice, contest_dice;
    int wound_location[ATTRIBUTES];
    int test_factor, fall_check, fall_effect;

    int charge_gap, closing_fire, charge_test, missed_strike, jump;

    int entry, race_for, hold_range, placement, ambush_range, contest_range;
    Tactics tactics[BOTH_SIDES];
} SimonParams;

static inline int location_shares(const SimonParams *params) {
    const int *shares = params->wound_location;
    return shares[STRENGTH] + shares[AGILITY] + shares[STRIKE] + shares[DEFEND];
}

DECLARE_GAME(simon);
