// The battle report. Each part tells the game's news and then clears it; none touches the dice.
#pragma once

#include "games/rorkes-drift-1970/game.h"

void drift_1970_tell_form_up(const Game *game);
void drift_1970_tell_volleys(const Game *game);
void drift_1970_tell_turn(const Game *game);
void drift_1970_tell_assault_over(const Game *game);
