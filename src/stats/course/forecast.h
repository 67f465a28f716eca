// Each side's chance from any position, as learnt from other games. A tree of questions about the
// gauges sorts a period's positions into kinds, and a kind's chances are how its games ended.
#pragma once

#include "stats/course/positions.h"

// A tree may ask about a gauge, or about the weighted sum of them that best tells who is ahead.
enum { WEIGHTED_SUM = MOST_GAUGES, FEATURE_COUNT, NO_QUESTION = -1 };

typedef struct {
    int32_t feature;
    int32_t next; // the node for "below", before that for "not below"; or a leaf's kind
    double threshold;
} Node;

typedef struct {
    int32_t root;
    double weights[MOST_GAUGES];
} Tree;

// A zeroed Forecast is none.
typedef struct {
    Counts outcomes; // of all the games that it learnt from
    int gauge_count;
    int tree_count, node_count, kind_count; // there is at least one of each
    Tree *trees;                            // one for each period
    Node *nodes;
    Counts *kinds;
    size_t early_bins; // that would hold the gauges which it met in the stages of a short game
} Forecast;

// The result does not depend on the order of the positions.
Forecast forecast_learn(const PositionTally *positions, Counts outcomes);
void forecast_free(Forecast *forecast);

static inline void features_of(const Tree *tree, const int32_t *gauges, int gauge_count,
                               double *features) {
    double sum = 0;
    for (int i = 0; i < gauge_count; i++) {
        features[i] = gauges[i];
        sum += tree->weights[i] * features[i];
    }
    features[WEIGHTED_SUM] = sum;
}

// A stage later than any that it met is judged as the last that it did.
static inline int forecast_kind(const Forecast *forecast, int stage, const int32_t *gauges) {
    const Tree *tree = &forecast->trees[least(period_of(stage), forecast->tree_count - 1)];
    const Node *node = &forecast->nodes[tree->root];
    if (node->feature == NO_QUESTION)
        return node->next;
    double features[FEATURE_COUNT];
    features_of(tree, gauges, forecast->gauge_count, features);
    while (node->feature != NO_QUESTION)
        node = &forecast->nodes[node->next + (features[node->feature] >= node->threshold)];
    return node->next;
}
