// The table drawn in letters.
#pragma once

#include "games/simon-1985/game.h"

// Capitals for the British and small letters for their opponents: A to Z, then A2 and so on.
ShortText simon_mark(const Man *man);

// With `records`, each man's attributes and rounds stand beside the map.
void simon_draw(const Game *game, const Narrator *narrator, bool records);
void simon_draw_key(const Game *game, const Narrator *narrator);
void simon_sketch(void *prepared, const Narrator *narrator);
