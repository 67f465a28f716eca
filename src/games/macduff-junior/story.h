// The battle report, and the pictures of the table.
#pragma once

#include "games/macduff-junior/game.h"

// Units that have moved, to be told of in one sentence.
typedef struct Story {
    const Unit *movers[MOST_UNITS];
    int mover_count;
} Story;

static inline bool is_told(const Game *game) {
    return CAN_TELL && game->narrator;
}

#undef TELL
#define TELL(game, what, ...)                                                                      \
    (UNLIKELY(is_told(game)) ? macduff_tell_##what(game, __VA_ARGS__) : (void)0)

void macduff_tell_turn(const Game *game, int turn);
void macduff_tell_card(const Game *game, int first);
void macduff_tell_joker(const Game *game, const Unit *unit, int actions, bool rallies);
void macduff_tell_marker(const Game *game, const Unit *unit, MarkerKind kind);
void macduff_tell_wounded(const Game *game, const Unit *unit, const int *effects);
void macduff_tell_formation(const Game *game, const Unit *unit);
void macduff_tell_move(const Game *game, const Unit *unit, bool withdraws);
void macduff_tell_volley(const Game *game, const Unit *unit, const Unit *target, bool close,
                         const int *hits, const Mask *victims);
void macduff_tell_charge(const Game *game, const Unit *unit, const Unit *target);
void macduff_tell_melee(const Game *game, Unit *const *units, int count, const int *figures,
                        const int *losses);
void macduff_tell_stand(const Game *game, const Unit *unit);
void macduff_tell_retreat(const Game *game, const Unit *unit, int from);
void macduff_tell_destroyed(const Game *game, const Unit *unit);
void macduff_tell_pause(const Game *game, int side);
void macduff_tell_army_test(const Game *game, int side, int in_order, bool passed, Resolve resolve);
void macduff_tell_ending(const Game *game, Outcome outcome);

// Draws the map with a key to the units; at the opening, with one to the ground as well.
void macduff_tell_table(const Game *game, bool opening);
void macduff_sketch(void *prepared, const Narrator *narrator);

ShortText macduff_unit_name(const Unit *unit); // "A2 infantry"
