// The game's dice and cards, and the chance of a volley.
#pragma once

#include "dice/dice_stream.h"
#include "games/simon-1985/params.h"

// A man's own record card, which the enemy never sees (S5).
typedef struct {
    int points[ATTRIBUTES];
    int rounds;
} RecordCard;

static inline bool percent_roll(DiceStream *luck, int percentage) {
    return stream_below(luck, PERCENT) < percentage;
}

static inline bool passes_test(DiceStream *luck, const SimonParams *params, int points) {
    return percent_roll(luck, params->test_factor * points);
}

// A volley's percentage before its rounds and the target's cover are counted (S15).
static inline int marksmanship(const SimonParams *params, int side, int strike, int range) {
    return params->strike_factor[side] * strike - params->per_inch * range;
}

// value * share / 100, for numbers that are not negative: unsigned division is quicker.
static inline int percent_of(int value, int share) {
    return (int)((unsigned)(value * share) / PERCENT);
}

// S15 to S17.
static inline int hit_chance(const SimonParams *params, int skill, int rounds, bool covered) {
    int chance = greatest(skill + params->per_round * rounds, 0);
    if (params->cover_order == CAP_THEN_HALVE)
        chance = least(chance, PERCENT);
    return least(percent_of(chance, covered ? params->cover_share : PERCENT), PERCENT);
}

// S18 and S19. The first attribute whose running total of shares is above the roll.
static inline Attribute roll_location(DiceStream *luck, const SimonParams *params) {
    int left = stream_below(luck, location_shares(params)), location = 0;
    for (int i = 0; i < ATTRIBUTES - 1; i++) {
        left -= params->wound_location[i];
        location += left >= 0;
    }
    return (Attribute)location;
}

// A side's increment cards (S6, S7): the first `pile` are the pile, and the rest the discards.
// Drawing at random is the same as shuffling, and leaves no order for a tactic to see.
typedef struct {
    uint8_t cards[MOST_CARD_ROWS * MOST_LIKE_CARDS], hand[MOST_IN_HAND];
    int count, pile;
    DiceStream luck;
} Deck;

static inline uint8_t draw_card(Deck *deck) {
    if (deck->pile == 0)
        deck->pile = deck->count;
    int chosen = stream_below(&deck->luck, deck->pile);
    uint8_t card = deck->cards[chosen];
    deck->cards[chosen] = deck->cards[--deck->pile];
    deck->cards[deck->pile] = deck->cards[--deck->count];
    return card;
}

static inline void deal(Deck *deck, const SimonParams *params, DiceStream luck) {
    deck->luck = luck;
    deck->count = deck->pile = 0;
    for (int row = 0; row < params->card_rows; row++)
        for (int i = 0; i < params->cards[row].count; i++)
            deck->cards[deck->count++] = (uint8_t)params->cards[row].increments;
    for (int i = 0; i < params->hand; i++)
        deck->hand[i] = draw_card(deck);
}

// Returns the card's increments.
static inline int play_from_hand(Deck *deck, int place) {
    uint8_t card = deck->hand[place];
    deck->cards[deck->count++] = card;
    deck->hand[place] = draw_card(deck);
    return card;
}
