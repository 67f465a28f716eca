#include "dice/roller.h"

#include "dice/distribution.h"
#include "dice/pool.h"

#include <stdlib.h>

// A file may make thousands of notations, so each must be quick to prepare, and small.
enum { WIDEST_TABLE = 1024, MOST_TABLE_STEPS = 500000, POOL_ROWS = 32 };

// In draws. Memory is dear, so that what a game can pay for is also small.
enum { COST_OF_BYTE = 5, COST_OF_POOL = 16384 * COST_OF_BYTE };

typedef struct {
    Chance chance;     // to reach it
    const Table *rows; // of its pool, once that has been needed
    uint64_t paid_in;
} Score;

struct Roller {
    Table totals; // less bounds.lowest
    Bounds bounds;
    Score *scores; // from bounds.lowest up; NULL if the notation is too large for a table
    const Term *root;
    int64_t cost, setup_cost;
    uint64_t paid_in; // one more than the last game that paid for the setup
};

// Die by die

static int64_t roll_term(Rng *rng, const Term *term);

static int64_t roll_one(Rng *rng, const Die *die) {
    int face = die_face(die, rng_below(rng, die->sides));
    if (face <= die->reroll_up_to)
        face = die_face(die, rng_below(rng, die->sides));
    int64_t total = face;
    for (int rolls = 1; rolls < die->most_rolls && face == die_top_face(die); rolls++) {
        face = die_face(die, rng_below(rng, die->sides));
        total += face;
    }
    return total;
}

static int rising(const void *a, const void *b) {
    int64_t first = *(const int64_t *)a, second = *(const int64_t *)b;
    return (first > second) - (first < second);
}

static int64_t roll_and_keep(Rng *rng, const Term *dice, int count) {
    SCOPED(free_pointer) int64_t *shown = allocate((size_t)count, sizeof *shown);
    for (int i = 0; i < count; i++)
        shown[i] = roll_one(rng, &dice->die);
    qsort(shown, (size_t)count, sizeof *shown, rising);
    int64_t total = 0;
    for (int i = 0; i < dice->keep; i++)
        total += term_worth(dice, shown[dice->keeps_lowest ? i : count - 1 - i]);
    return total;
}

static int64_t roll_dice(Rng *rng, const Term *dice) {
    int count = dice_to_roll(roll_term(rng, dice->left));
    if (count > dice->keep)
        return roll_and_keep(rng, dice, count);
    int64_t total = 0;
    for (int i = 0; i < count; i++)
        total += term_worth(dice, roll_one(rng, &dice->die));
    return total;
}

static int64_t roll_term(Rng *rng, const Term *term) {
    if (term->kind == TERM_NUMBER)
        return term->bounds.lowest;
    if (term->kind == TERM_DICE)
        return roll_dice(rng, term);
    int64_t left = roll_term(rng, term->left);
    return term->kind == TERM_TEST ? term_worth(term, left)
                                   : term_apply(term->kind, left, roll_term(rng, term->right));
}

static int64_t cost_of(const Term *term) {
    enum { SORTING = 64 }; // one die among many takes as long as so many draws
    if (!term)
        return 0;
    int64_t cost = 1 + cost_of(term->left) + cost_of(term->right);
    if (term->kind != TERM_DICE)
        return cost;
    const Die *die = &term->die;
    int each = 1 + (die->reroll_up_to >= die->bounds.lowest) + SORTING * term_drops_dice(term);
    if (die->most_rolls > 1)
        each += die->sides / (die->sides - die_top_faces(die));
    return cost + (int64_t)dice_to_roll(term->left->bounds.highest) * each;
}

// By table

static void tabulate(Arena *memory, Roller *roller) {
    SCOPED_DISTRIBUTION totals = distribution_of(roller->root);
    SCOPED(free_pointer) Odds *odds = allocate((size_t)totals.count, sizeof *odds);
    roller->bounds = (Bounds){totals.lowest, totals.lowest + totals.count - 1};
    roller->scores = arena_allocate(memory, (size_t)totals.count, sizeof *roller->scores);
    int possible = 0;
    Chance reached = 0;
    for (int i = totals.count - 1; i >= 0; i--) {
        Chance chance = chance_from_real(totals.chances[i]);
        if (chance > 0)
            odds[possible++] = (Odds){(uint64_t)i, chance};
        reached = least_u64(reached + chance, CERTAIN);
        roller->scores[i].chance = reached;
    }
    roller->totals = table_build(memory, odds, possible);
}

static NOINLINE Roller *prepare(Arena *memory, const char *text, size_t length, Text *reason) {
    size_t before = memory->total;
    Notation notation;
    if (!notation_read(memory, text, length, &notation, reason))
        return NULL;
    Roller *roller = arena_allocate(memory, 1, sizeof *roller);
    *roller = (Roller){.bounds = notation.root->bounds, .root = notation.root, .cost = 1};
    DiceEffort effort = distribution_effort(notation.root);
    if (effort.span <= WIDEST_TABLE && effort.steps <= MOST_TABLE_STEPS)
        tabulate(memory, roller);
    else
        roller->cost = cost_of(notation.root);
    roller->setup_cost = COST_OF_BYTE * (int64_t)(memory->total - before) +
                         (roller->scores ? (int64_t)effort.steps : 0);
    return roller;
}

Roller *roller_of(Cache *cache, const char *notation, size_t length, Text *reason) {
    if (UNLIKELY(length > LONGEST_NOTATION)) // to be refused, without a copy in the cache
        return prepare(&cache->memory, notation, length, reason);
    const void **place = cache_entry(cache, "roller", notation, length);
    if (UNLIKELY(!*place))
        *place = prepare(&cache->memory, notation, length, reason);
    return (Roller *)*place;
}

int64_t roller_roll(Rng *rng, const Roller *roller) {
    if (UNLIKELY(!roller->scores))
        return roll_term(rng, roller->root);
    return roller->bounds.lowest + table_draw(rng, roller->totals);
}

int64_t roller_hits(Rng *rng, Cache *cache, Roller *roller, int64_t n, int64_t score) {
    if (score <= roller->bounds.lowest)
        return n;
    if (score > roller->bounds.highest)
        return 0;
    if (UNLIKELY(!roller->scores)) {
        int64_t hits = 0;
        for (int64_t i = 0; i < n; i++)
            hits += roll_term(rng, roller->root) >= score;
        return hits;
    }
    Score *wanted = &roller->scores[score - roller->bounds.lowest];
    if (UNLIKELY(!wanted->rows))
        wanted->rows = pool_of_chance(cache, wanted->chance, POOL_ROWS).rows;
    return pool_roll(rng, (Pool){wanted->rows, POOL_ROWS}, (int)n);
}

int64_t roller_cost(const Roller *roller) {
    return roller->cost;
}

int64_t roller_hits_cost(const Roller *roller, int64_t n) {
    enum { ENDLESS = 1000000000 }; // so that the product fits, with room to add to it
    if (roller->scores)
        return 1 + n / POOL_ROWS;
    return 1 + n * (roller->cost < ENDLESS ? roller->cost : ENDLESS);
}

static int64_t once_in_game(uint64_t *paid_in, uint64_t game, int64_t cost) {
    bool is_paid = *paid_in == game + 1;
    *paid_in = game + 1;
    return is_paid ? 0 : cost;
}

int64_t roller_setup_cost(Roller *roller, uint64_t game) {
    return once_in_game(&roller->paid_in, game, roller->setup_cost);
}

int64_t roller_score_setup_cost(Roller *roller, int64_t score, uint64_t game) {
    if (!roller->scores || !in_bounds(score, roller->bounds))
        return 0;
    return once_in_game(&roller->scores[score - roller->bounds.lowest].paid_in, game, COST_OF_POOL);
}
