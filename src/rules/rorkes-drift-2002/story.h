// The words of a replay. A turn's fighting is gathered as News, and told place by place.
#pragma once

#include "rules/rorkes-drift-2002/game.h"

#define TELL(game, telling) (UNLIKELY((game)->narrator) ? (telling) : (void)0)

const char *ferree_place(int place);
Short ferree_group(int id);

void ferree_tell_attack(const Game *game);
void ferree_tell_hero(Game *game, int group);
void ferree_tell_positions(const Game *game);
void ferree_note_fall(Game *game, Man man, Fate fate); // told at the end of the turn
void ferree_tell_treatment(Game *game, Man man, Fate fate);
void ferree_tell_turn(Game *game); // and clears the news
void ferree_tell_gutted(Game *game, int building, int fled, int dead);
void ferree_tell_resolve(const Game *game, int score, int spent, bool holds);
void ferree_tell_end(const Game *game, Outcome outcome);
