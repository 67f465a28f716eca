// The words of a replay. A turn's fighting is gathered up, and told place by place when it is over.
#pragma once

#include "games/rorkes-drift-2002/game.h"

typedef enum { STANDING, DOWN, DEAD, FATES } Fate; // a light wound leaves a man standing

Story *drift_2002_story_begin(const Game *game, const Narrator *narrator);
void drift_2002_tell_attack(Story *story, const Attack *attack);
void drift_2002_tell_hero(Story *story, int group);
void drift_2002_tell_purchase(Story *story, int use, int place); // a use is a metric, ON_...
void drift_2002_tell_redoubt(Story *story, RedoubtState state);
void drift_2002_tell_positions(Story *story, const Garrison *british, const Impi *zulus);
void drift_2002_tell_turn(Story *story, int turn);
void drift_2002_tell_march(Story *story, int group, int place);
void drift_2002_tell_fire(Story *story, int group, int fallen, bool pins);
void drift_2002_tell_melee(Story *story, int place, int fallen);
void drift_2002_tell_breach(Story *story, const Unit *unit);
void drift_2002_tell_wound(Story *story, Man man, Cause cause, Fate fate);
void drift_2002_tell_treatment(Story *story, Man man, Fate fate);
void drift_2002_tell_surgery(Story *story, int treated, int recovered, int died);
void drift_2002_tell_turn_over(Story *story, const Game *game);
void drift_2002_tell_blaze(Story *story, int zone);
void drift_2002_tell_gutted(Story *story, int building, int fled, int dead);
void drift_2002_tell_resolve(Story *story, int score, int spent, bool holds);
void drift_2002_tell_lull(Story *story, int lost);
void drift_2002_tell_indunas_lost(Story *story, int count);
void drift_2002_tell_fourth_roll(Story *story, int points, int score);
void drift_2002_story_end(Story *story, Outcome outcome); // and frees it
