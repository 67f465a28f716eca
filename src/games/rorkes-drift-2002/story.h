// The words of a replay. A turn's fighting is gathered as News, and told place by place.
#pragma once

#include "games/rorkes-drift-2002/game.h"

#undef TELL
#define TELL(game, telling) (CAN_TELL && (game)->narrator ? (telling) : (void)0)
#define SAY(game, ...) TELL(game, narrate((game)->narrator, LINE_EVENT, __VA_ARGS__))

const char *drift_2002_place(int place);
ShortText drift_2002_group(int id);

void drift_2002_tell_attack(const Game *game);
void drift_2002_tell_hero(Game *game, int group);
void drift_2002_tell_positions(const Game *game);
void drift_2002_note_fall(Game *game, Man man, Fate fate); // told at the end of the turn
void drift_2002_tell_treatment(Game *game, Man man, Fate fate);
void drift_2002_tell_turn(Game *game); // and clears the news
void drift_2002_tell_gutted(Game *game, int building, int fled, int dead);
void drift_2002_tell_resolve(const Game *game, int score, int spent, bool holds);
void drift_2002_tell_end(const Game *game, Outcome outcome);
