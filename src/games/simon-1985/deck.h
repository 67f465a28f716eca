// A side's increment cards (S6, S7).
#pragma once

#include "games/simon-1985/params.h"

// The pile is the first `pile` of the cards, and the discards are the rest. Drawing from the pile
// at random is the same as shuffling it, and leaves no order for a tactic to see.
typedef struct {
    uint8_t cards[MOST_CARD_ROWS * MOST_LIKE_CARDS], hand[MOST_IN_HAND];
    int count, pile;
} Deck;

static inline uint8_t draw_card(Deck *deck, Rng *rng) {
    if (deck->pile == 0)
        deck->pile = deck->count;
    int chosen = rng_below(rng, deck->pile);
    uint8_t card = deck->cards[chosen];
    deck->cards[chosen] = deck->cards[--deck->pile];
    deck->cards[deck->pile] = deck->cards[--deck->count];
    return card;
}

static inline void deal(Deck *deck, const SimonParams *rules, Rng *rng) {
    deck->count = deck->pile = 0;
    for (int row = 0; row < rules->card_rows; row++)
        for (int i = 0; i < rules->cards[row].count; i++)
            deck->cards[deck->count++] = (uint8_t)rules->cards[row].increments;
    for (int i = 0; i < rules->hand; i++)
        deck->hand[i] = draw_card(deck, rng);
}

// Returns the card's increments.
static inline int play_from_hand(Deck *deck, int place, Rng *rng) {
    uint8_t card = deck->hand[place];
    deck->cards[deck->count++] = card;
    deck->hand[place] = draw_card(deck, rng);
    return card;
}
