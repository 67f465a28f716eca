#include "stats/course/tension.h"

// A side leads once its wins pass the other's by so many standard errors. Otherwise, in a position
// that is exactly even, luck in the learning would pass for a change of lead.
#define CLEAR_LEAD 2.0
#define SURE_LEAD 1.5 // standard errors beyond those of the confidence

const char *const tension_names[] = {"in_doubt", "lead_changes", "comebacks"};

static ForEachBound bounds(bool at_least, bool at_best_guess, bool at_most) {
    return (ForEachBound)(at_least && at_best_guess) << BOUND_BITS * AT_LEAST |
           (ForEachBound)at_best_guess << BOUND_BITS * AT_BEST_GUESS |
           (ForEachBound)(at_most || at_best_guess) << BOUND_BITS * AT_MOST;
}

static Standing standing_of(const Counts *kind, double z) {
    Standing standing = {.in_doubt = bounds(true, true, true)};
    for (int side = 0; side < 2; side++) {
        Estimate chance = wilson(kind->games[side], counts_total(kind), z);
        standing.in_doubt &= bounds(chance.high <= SURE_CHANCE, !(chance.value > SURE_CHANCE),
                                    chance.low <= SURE_CHANCE);
        standing.is_behind[side] =
            bounds(chance.high < POOR_CHANCE, chance.value < POOR_CHANCE, chance.low < POOR_CHANCE);
        double lead = (double)kind->games[side] - (double)kind->games[!side];
        double error = sqrt((double)(kind->games[WIN_A] + kind->games[WIN_B]));
        standing.leads[side] =
            bounds(lead > (z + SURE_LEAD) * error, lead > CLEAR_LEAD * error, lead > 0);
    }
    return standing;
}

Standing *standings_of(const Forecast *forecast, double z) {
    Standing *standings = allocate((size_t)forecast->kind_count, sizeof *standings);
    for (int kind = 0; kind < forecast->kind_count; kind++)
        standings[kind] = standing_of(&forecast->kinds[kind], z);
    return standings;
}

static uint64_t sum_for(ForEachBound sums, Bound bound) {
    return sums >> (bound * BOUND_BITS) & ((UINT64_C(1) << BOUND_BITS) - 1);
}

void tension_add_game(TensionTally *tally, GameTension game, int stages, Outcome outcome) {
    ForEachBound came_back = outcome <= WIN_B ? game.was_behind[outcome] : 0;
    for (Bound bound = 0; bound < BOUND_COUNT; bound++) {
        tally->in_doubt[bound] += sum_for(game.in_doubt, bound);
        tally->lead_changes[bound] += sum_for(game.lead_changes, bound);
        tally->comebacks[bound] += sum_for(came_back, bound);
    }
    Uint128 in_doubt = sum_for(game.in_doubt, AT_BEST_GUESS), count = (unsigned)stages;
    Uint128 changes = sum_for(game.lead_changes, AT_BEST_GUESS);
    tally->stages += count;
    tally->stages_squared += count * count;
    tally->in_doubt_squared += in_doubt * in_doubt;
    tally->in_doubt_by_stages += in_doubt * count;
    tally->lead_changes_squared += changes * changes;
}

// The luck of the dice is added beyond the two outer bounds.
static Estimate across_bounds(Estimate luck, const Uint128 *sums, double count, double most) {
    if (isnan(luck.low))
        return luck;
    return (Estimate){luck.value, fmax((double)sums[AT_LEAST] / count - (luck.value - luck.low), 0),
                      fmin((double)sums[AT_MOST] / count + (luck.high - luck.value), most)};
}

// A game's stages are not independent, so the spread is that of whole games.
static Estimate share_in_doubt(const TensionTally *tally, uint64_t games, double confidence) {
    if (tally->stages == 0)
        return NO_ESTIMATE;
    double stages = (double)tally->stages, share = (double)tally->in_doubt[AT_BEST_GUESS] / stages;
    double squares = (double)tally->in_doubt_squared -
                     2 * share * (double)tally->in_doubt_by_stages +
                     share * share * (double)tally->stages_squared;
    double sd = sqrt(fmax(squares, 0) * (double)games) / stages;
    return across_bounds(mean_interval((Sample){games, share, sd, 0, 1}, confidence),
                         tally->in_doubt, stages, 1);
}

// A close call that is misjudged can hide a change as well as add one. So the interval reaches past
// the count that takes every lead as it seems, by half of what the close calls added to that.
static Estimate mean_lead_changes(const TensionTally *tally, uint64_t games, double confidence) {
    double count = (double)games, mean = (double)tally->lead_changes[AT_BEST_GUESS] / count;
    double sd = sqrt(fmax((double)tally->lead_changes_squared / count - mean * mean, 0));
    Estimate luck = mean_interval((Sample){games, mean, sd, 0, 1 + mean + 3 * sd}, confidence);
    Estimate changes = across_bounds(luck, tally->lead_changes, count, INFINITY);
    changes.high += ((double)tally->lead_changes[AT_MOST] / count - mean) / 2;
    return changes;
}

static Estimate share_of_comebacks(const TensionTally *tally, uint64_t won, double z) {
    if (won == 0)
        return NO_ESTIMATE;
    return (Estimate){(double)tally->comebacks[AT_BEST_GUESS] / (double)won,
                      wilson((uint64_t)tally->comebacks[AT_LEAST], won, z).low,
                      wilson((uint64_t)tally->comebacks[AT_MOST], won, z).high};
}

Tension tension_of(const TensionTally *tally, const Counts *outcomes, double confidence) {
    uint64_t games = counts_total(outcomes), won = outcomes->games[WIN_A] + outcomes->games[WIN_B];
    return (Tension){{share_in_doubt(tally, games, confidence),
                      mean_lead_changes(tally, games, confidence),
                      share_of_comebacks(tally, won, normal_critical(confidence))}};
}
