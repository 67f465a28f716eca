// The cards that count the turns, give the initiative and bring chance events.
#pragma once

#include "games/macduff-junior/story.h"

static inline void play_joker(Game *game) {
    const MacduffParams *params = game->params;
    const Army *army = &game->field.armies[rng_below(game->rng, 2)];
    game->metrics[JOKERS]++;
    if (army->standing_count == 0) {
        TELL(game, macduff_tell_idle_joker, army->force);
        return;
    }
    Unit *unit = army->standing[rng_below(game->rng, army->standing_count)];
    int roll = d6(game);
    int actions = one_if(has(params->joker.gains_action, roll)) -
                  one_if(has(params->joker.loses_action, roll));
    bool rallies = has(params->joker.clears_pins, roll);
    TELL(game, macduff_tell_joker, unit, actions, rallies);
    unit->actions += actions;
    if (rallies) {
        unit->pinned = 0;
        recount(unit);
    }
}

// Draws until a card is red or black, and returns the side that it lets act first. When only jokers
// are left, the whole deck is shuffled again.
static inline int draw_initiative(Game *game) {
    Deck *deck = &game->deck;
    if (deck->red + deck->black == 0)
        *deck = game->params->deck;
    int card = 0;
    while ((card = rng_below(game->rng, deck->red + deck->black + deck->jokers)) >=
           deck->red + deck->black) {
        deck->jokers--;
        play_joker(game);
    }
    int side = card < deck->red ? 0 : 1;
    deck->red -= one_if(side == 0);
    deck->black -= one_if(side == 1);
    game->metrics[INITIATIVE_A + side]++;
    return side;
}
