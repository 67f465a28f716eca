// The games and parameters that the help's examples use, so that no command need name a game.
#pragma once

#define SAMPLE_GAME "heliograph"
#define SAMPLE_CHANGE "jocks=3"
#define SAMPLE_TACTIC "rapid_fire_at=1..13"
#define OTHER_SAMPLE_GAME "rorkes-drift-1970"
#define SAMPLE_RANGE "resurrections=0..12"
#define SAMPLE_LIST "zulus=120,160,200"
