// The cards that count the turns, give the initiative and bring chance events.
#pragma once

#include "games/macduff-junior/game.h"
#include "games/macduff-junior/story.h"

static inline void play_joker(Game *game) {
    const MacduffParams *params = game->field.params;
    const Army *army = &game->field.armies[rng_below(game->rng, 2)];
    Unit *unit = army->standing[rng_below(game->rng, army->standing_count)];
    unsigned face = FACE(d6(game));
    int actions = !!(face & params->joker.gains_action) - !!(face & params->joker.loses_action);
    bool rallies = face & params->joker.clears_pins;
    TELL(game, joker, unit, actions, rallies);
    unit->actions += actions;
    if (rallies) {
        unit->pinned = 0;
        recount(unit);
    }
    game->metrics[JOKERS]++;
}

// Draws until a card is red or black, and returns the side that it lets act first. When only jokers
// are left, the whole deck is shuffled again.
static inline int draw_initiative(Game *game) {
    const MacduffParams *params = game->field.params;
    Deck *deck = &game->deck;
    if (deck->red + deck->black == 0)
        *deck = (Deck){params->deck.red, params->deck.black, params->deck.jokers};
    int card = 0;
    while ((card = rng_below(game->rng, deck->red + deck->black + deck->jokers)) >=
           deck->red + deck->black) {
        deck->jokers--;
        play_joker(game);
    }
    int side = card >= deck->red;
    deck->red -= !side;
    deck->black -= side;
    game->metrics[INITIATIVE_A + side]++;
    return side;
}
