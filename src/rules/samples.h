// The games and parameters that the help's examples use, so that no command need name a game.
#pragma once

#define SAMPLE_GAME "heliograph"
#define SAMPLE_CHANGE "jocks=3"
#define OTHER_SAMPLE_GAME "rorkes-drift-1970"
