// The battle report, and the pictures of the table. They only read the game.
#pragma once

#include "games/simon-1985/game.h"

Story *simon_story_begin(const Game *game, const Narrator *narrator);
void simon_story_end(Story *story, Outcome outcome); // and frees it

void simon_tell_turn(Story *story, int turn);
void simon_tell_table(Story *story, const Game *game);
void simon_tell_card(Story *story, int side, int increments);
void simon_tell_card_over(Story *story, int side);
void simon_tell_arrival(Story *story, const Man *man, Point spot, int range);

void simon_tell_move(Story *story, const Man *man);
void simon_tell_volley(Story *story, const Man *man, int rounds, int range);
void simon_tell_charge(Story *story, const Man *man, const Man *target);

void simon_tell_closing_shot(Story *story, const Man *man, const Man *charger, int rounds);
void simon_tell_contact(Story *story, const Man *man, const Man *target);
void simon_tell_choices(Story *story, const Man *first, Attribute his, const Man *second,
                        Attribute others);
void simon_tell_jump(Story *story, const Man *man);
void simon_tell_wound(Story *story, const Man *man, Attribute where, int lost, Cause cause);
void simon_tell_fall(Story *story, const Man *man, Cause cause);

// Capitals for the British and small letters for their opponents: A to Z, then A2 and so on.
ShortText simon_mark(const Man *man);

// With `records`, each man's attributes and rounds stand beside the map.
void simon_draw(const Game *game, const Narrator *narrator, bool records);
void simon_draw_key(const Game *game, const Narrator *narrator);
void simon_sketch(void *prepared, const Narrator *narrator);
