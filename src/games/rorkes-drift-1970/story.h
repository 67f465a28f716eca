// The words of a replay. The rules give their news as it happens, and it is told turn by turn.
#pragma once

#include "games/rorkes-drift-1970/game.h"

// clang-format off
typedef enum {
    REINFORCEMENTS, ZULUS_ARRIVED, FALLEN_BACK, SHOT, CUT_DOWN, DEFENDERS_FALLEN, PASSED,
    MORALE_ROLL, REVIVED, ROUND_OVER, WITHDREW, ZONE_NEWS_KINDS
} ZoneNews;
// clang-format on

typedef enum { OFFICERS_FALLEN, RIFLEMEN_SNIPED, OFFICERS_SNIPED, RETURNED, NEWS_KINDS } News;

struct Story {
    const Narrator *narrator;
    PerZone zone_news[MOST_GROUPS][ZONE_NEWS_KINDS]; // not yet told
    int news[NEWS_KINDS];
};

void drift_1970_tell_zones(Story *story, int group, ZoneNews kind, PerZone amounts);
void drift_1970_tell_garrison(Story *story, News kind, int amount);

void drift_1970_tell_form_up(Story *story, const Game *game);
void drift_1970_tell_volleys(Story *story, const Game *game);
void drift_1970_tell_turn(Story *story, const Game *game);
void drift_1970_tell_assault_over(Story *story, const Game *game);
