#include "stats/course/forecast.h"

#include "stats/course/weights.h"

#include <math.h>
#include <stdlib.h>

// A question is asked only if its answers end more differently than luck would make them, for the
// best of so many questions. These add up to the chi-squared that it needs.
#define FOR_EACH_OUTCOME 1.0  // after the first
#define FOR_EACH_DOUBLING 1.4 // of the questions tried

enum { FEWEST_IN_A_KIND = 25, THRESHOLDS = 64, DEEPEST = 64 };

typedef struct {
    double features[FEATURE_COUNT];
    const uint32_t *games;
} Example;

typedef struct {
    int feature;
    double threshold, difference;
    unsigned tried;
} Split;

static void count_example(Counts *counts, const Example *example) {
    for (int outcome = 0; outcome < OUTCOME_COUNT; outcome++)
        counts->games[outcome] += example->games[outcome];
}

// Chi-squared, for a part of the games against the rest.
static double difference_from_rest(const Counts *part, const Counts *all) {
    double inside = (double)counts_total(part), total = (double)counts_total(all), sum = 0;
    if (inside < FEWEST_IN_A_KIND || total - inside < FEWEST_IN_A_KIND)
        return 0;
    for (int outcome = 0; outcome < OUTCOME_COUNT; outcome++) {
        double games = (double)all->games[outcome];
        double excess = (double)part->games[outcome] - games * inside / total;
        sum += games > 0 ? excess * excess / games : 0;
    }
    return sum * total * total / (inside * (total - inside));
}

// Tries even steps across the feature's range, and keeps any that betters `best`.
static void try_feature(const Example *examples, size_t count, const Counts *all, int feature,
                        Split *best) {
    double low = examples->features[feature], high = low;
    FOR_EACH (example, examples, count) {
        double value = example->features[feature];
        low = value < low ? value : low;
        high = value > high ? value : high;
    }
    if (low == high)
        return;
    double step = (high - low) / (THRESHOLDS - 1);
    Counts bins[THRESHOLDS] = {0}, below = {0};
    FOR_EACH (example, examples, count)
        count_example(&bins[(int)((example->features[feature] - low) / step + 0.5)], example);
    for (int bin = 0; bin < THRESHOLDS - 1; bin++) {
        if (counts_total(&bins[bin]) == 0)
            continue;
        counts_add(&below, &bins[bin]);
        double difference = difference_from_rest(&below, all);
        best->tried++;
        if (difference > best->difference)
            *best = (Split){feature, low + (bin + 0.5) * step, difference, best->tried};
    }
}

static Split best_question(const Example *examples, size_t count, const Counts *all,
                           int gauge_count) {
    int outcomes = 0;
    FOR_EACH (games, all->games, OUTCOME_COUNT)
        outcomes += *games > 0;
    Split best = {.feature = NO_QUESTION};
    if (outcomes < 2)
        return best;
    try_feature(examples, count, all, WEIGHTED_SUM, &best);
    for (int gauge = 0; gauge < gauge_count; gauge++)
        try_feature(examples, count, all, gauge, &best);
    int doublings = 31 - __builtin_clz(best.tried | 1);
    if (best.difference < (outcomes - 1) * FOR_EACH_OUTCOME + doublings * FOR_EACH_DOUBLING)
        best.feature = NO_QUESTION;
    return best;
}

// Moves those that are below the threshold to the front, and counts them.
static size_t part_by(Split question, Example *examples, size_t count) {
    size_t below = 0;
    FOR_EACH (example, examples, count) {
        if (example->features[question.feature] >= question.threshold)
            continue;
        Example moved = examples[below];
        examples[below++] = *example;
        *example = moved;
    }
    return below;
}

static int add_node(Forecast *forecast) {
    APPEND(forecast->nodes, forecast->node_count, (Node){0});
    return forecast->node_count - 1;
}

static void grow_node(Forecast *forecast, int node, Example *examples, size_t count, int depth) {
    Counts all = {0};
    FOR_EACH (example, examples, count)
        count_example(&all, example);
    Split question = best_question(examples, count, &all, forecast->gauge_count);
    if (question.feature == NO_QUESTION || depth == DEEPEST) {
        forecast->nodes[node] = (Node){NO_QUESTION, forecast->kind_count, 0};
        APPEND(forecast->kinds, forecast->kind_count, all);
        return;
    }
    size_t below = part_by(question, examples, count);
    int next = add_node(forecast);
    add_node(forecast);
    forecast->nodes[node] = (Node){question.feature, next, question.threshold};
    grow_node(forecast, next, examples, below, depth + 1);
    grow_node(forecast, next + 1, examples + below, count - below, depth + 1);
}

static Tree grow_tree(Forecast *forecast, const Position *const *positions, size_t count) {
    Tree tree = {.root = add_node(forecast)};
    fit_weights(positions, count, forecast->gauge_count, tree.weights);
    SCOPED(free_pointer) Example *examples = allocate(count + 1, sizeof *examples);
    for (size_t i = 0; i < count; i++) {
        features_of(&tree, positions[i]->gauges, forecast->gauge_count, examples[i].features);
        examples[i].games = positions[i]->games;
    }
    grow_node(forecast, tree.root, examples, count, 0);
    return tree;
}

static size_t bins_for(const Position *const *positions, size_t count, int gauge_count) {
    size_t bins = 0;
    for (int gauge = 0; count > 0 && gauge < gauge_count; gauge++) {
        int32_t low = INT32_MAX, high = INT32_MIN;
        for (size_t i = 0; i < count; i++) {
            low = least(low, positions[i]->gauges[gauge]);
            high = greatest(high, positions[i]->gauges[gauge]);
        }
        bins += least_u64((uint64_t)((int64_t)high - low + 1), EARLY_BINS);
    }
    return bins;
}

// Returns where each period's positions end in `sorted`.
static size_t *sort_by_period(const PositionTally *positions, const Position **sorted) {
    size_t *ends = allocate(MOST_PERIODS + 1, sizeof *ends);
    for (size_t i = 0; i < positions->count; i++)
        ends[position_at(positions, i)->period + 1]++;
    for (int period = 1; period < MOST_PERIODS; period++)
        ends[period] += ends[period - 1];
    for (size_t i = 0; i < positions->count; i++)
        sorted[ends[position_at(positions, i)->period]++] = position_at(positions, i);
    return ends;
}

Forecast forecast_learn(const PositionTally *positions, Counts outcomes) {
    Forecast forecast = {.outcomes = outcomes, .gauge_count = positions->gauge_count};
    size_t count = positions->count, first = 0;
    SCOPED(free_pointer) const Position **sorted = allocate(count + 1, sizeof(Position *));
    SCOPED(free_pointer) size_t *ends = sort_by_period(positions, sorted);
    do {
        size_t end = ends[forecast.tree_count];
        Tree tree = grow_tree(&forecast, sorted + first, end - first);
        APPEND(forecast.trees, forecast.tree_count, tree);
        if (forecast.tree_count < LONG_GAME)
            forecast.early_bins += bins_for(sorted + first, end - first, forecast.gauge_count);
        first = end;
    } while (first < count);
    return forecast;
}

void forecast_free(Forecast *forecast) {
    free(forecast->trees);
    free(forecast->nodes);
    free(forecast->kinds);
    *forecast = (Forecast){0};
}
