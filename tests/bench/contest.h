// Things to be timed against each other. They take turns in many short runs, and a figure is the
// median over those turns.
#pragma once

#include "batch/runner.h"

enum { MOST_TURNS = 25 };

// Either games played here, or a whole program.
typedef struct {
    Settings settings;
    Runner *runner;
    char *command;

    int threads;
    uint64_t games;
    double game_turns, megabytes; // of the mean game; of the program at its peak
    int turns;
    double times[MOST_TURNS]; // nanoseconds a game, by the clock on the wall
} Entrant;

Entrant enter_games(Settings settings, int threads);

// The program's words are parted by spaces; "--threads" is added.
Entrant enter_program(const char *program, const char *words, uint64_t games, int threads);

// Times them, and frees all but the figures.
void take_turns(Entrant *entrants, int count, int turns);

// The entrant's time, divided by the other's of the same turn if there is another.
double median(const Entrant *entrant, const Entrant *other);
