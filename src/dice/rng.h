// xoshiro256++ (Blackman and Vigna), seeded by SplitMix64, written from the published algorithms.
#pragma once

#include "base/common.h"

#define SPLITMIX_GAMMA UINT64_C(0x9e3779b97f4a7c15)

typedef struct {
    uint64_t state[4];
} Rng;

static inline uint64_t splitmix_next(uint64_t *state) {
    uint64_t z = *state += SPLITMIX_GAMMA;
    z = (z ^ z >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    z = (z ^ z >> 27) * UINT64_C(0x94d049bb133111eb);
    return z ^ z >> 31;
}

static inline uint64_t rotate_left(uint64_t word, int bits) {
    return word << bits | word >> (64 - bits);
}

static inline uint64_t rng_next(Rng *rng) {
    uint64_t *s = rng->state;
    uint64_t result = rotate_left(s[0] + s[3], 23) + s[0];
    uint64_t shifted = s[1] << 17;
    s[2] ^= s[0];
    s[3] ^= s[1];
    s[1] ^= s[2];
    s[0] ^= s[3];
    s[2] ^= shifted;
    s[3] = rotate_left(s[3], 45);
    return result;
}

// The generator of one game, made from the seed and the game's number alone. The seed is hashed so
// that neighbouring seeds share no games, and each game takes four words that no other takes.
static inline Rng rng_for_game(uint64_t seed, uint64_t game) {
    uint64_t stream = splitmix_next(&seed) + 4 * game * SPLITMIX_GAMMA;
    Rng rng;
    for (int i = 0; i < 4; i++)
        rng.state[i] = splitmix_next(&stream);
    return rng;
}

// A number below n, leaving in `word` what is still unspent of a draw. Chances hold to 2^-32 while
// the product of all the n taken from one word is below 2^32.
static inline int take_below(uint64_t *word, int n) {
    Uint128 product = (Uint128)*word * (uint32_t)n;
    *word = (uint64_t)product;
    return (int)(product >> 64);
}

// A number from 0 to n - 1. Each is as likely as the next to within 2^-64, so none is redrawn.
static inline int rng_below(Rng *rng, int n) {
    return (int)((Uint128)rng_next(rng) * (uint32_t)n >> 64);
}
