// The battle report. It only reads the game.
#pragma once

#include "rules/simon-1985/game.h"

Story *skirmish_story_begin(const Game *game, const Narrator *narrator);
void skirmish_story_end(Story *story, Outcome outcome); // and frees it

void skirmish_tell_turn(Story *story, int turn);
void skirmish_tell_table(Story *story, const Game *game);
void skirmish_tell_card(Story *story, int side, int increments);
void skirmish_tell_card_over(Story *story, int side);
void skirmish_tell_arrival(Story *story, const Man *man, Point spot, int range);

void skirmish_tell_move(Story *story, const Man *man);
void skirmish_tell_volley(Story *story, const Man *man, int rounds, int range);
void skirmish_tell_charge(Story *story, const Man *man, const Man *target);

void skirmish_tell_closing_shot(Story *story, const Man *man, const Man *charger, int rounds);
void skirmish_tell_contact(Story *story, const Man *man, const Man *target);
void skirmish_tell_choices(Story *story, const Man *first, Attribute his, const Man *second,
                           Attribute others);
void skirmish_tell_jump(Story *story, const Man *man);
void skirmish_tell_wound(Story *story, const Man *man, Attribute where, int lost, Cause cause);
void skirmish_tell_fall(Story *story, const Man *man, Cause cause);
