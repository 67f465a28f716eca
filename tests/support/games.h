// What the tests that hold for every rule set share.
#pragma once

#include "support/hooks.h"

// Made by the Makefile from tests/games/*/hooks.c; ends with NULL.
extern const GameTestHooks *const all_hooks[];

const GameTestHooks *hooks_for(const RuleSet *rules); // or NULL

// A copy of the rule set that plays the GameTestHooks's plain game.
RuleSet plain_version(const RuleSet *rules, const GameTestHooks *hooks);

// The rule set that a text of Lua makes. It lasts until the program ends.
const RuleSet *rules_of_lua(const char *name, const char *text);

// Settings made ready for play. They must outlast it.
typedef struct {
    const Settings *settings;
    Arena memory;
    Cache cache;
    void *prepared;
} Board;

void board_set_up(Board *board, const Settings *settings);
void board_put_away(Board *board);

// Plays a game of seed 1. Whatever the game leaves unset comes back negative.
GameResult board_play(Board *board, int game, const Narrator *narrator);
GameResult board_follow(Board *board, int game, const Narrator *narrator, Course *course);

// How many of the first `games` end differently under the two settings.
int count_differing_outcomes(const Settings *one, const Settings *other, int games);

bool same_result(const RuleSet *rules, const GameResult *a, const GameResult *b);

// The rule set and each value that is not its default, for the message of a failing test. The text
// lasts until the next call.
const char *settings_in_words(const Settings *settings);
