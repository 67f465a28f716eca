// The dice of a parameter as text, both ways.
#pragma once

#include "base/text.h"
#include "dice/dice.h"

enum { LONGEST_DICE = 100 }; // characters, without spaces

// Any notation within the limits of a parameter. Otherwise `reason` gets whole sentences.
bool dice_read(const char *text, Dice *dice, Text *reason);

void text_add_dice(Text *text, Dice dice);

// The same dice with every total higher by `more`. The notation may pass LONGEST_DICE.
Dice dice_plus(Dice dice, int more);
