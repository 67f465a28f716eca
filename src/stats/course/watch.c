#include "stats/course/watch.h"

#include <stdlib.h>

Asked asked_nothing(void) {
    Asked asked = {.by = STRENGTH_A};
    for (int gauge = 0; gauge < MOST_GAUGES; gauge++) {
        asked.low[gauge] = -LARGEST_METRIC;
        asked.high[gauge] = LARGEST_METRIC;
    }
    return asked;
}

void watch_free(Watch *watch) {
    forecast_free(&watch->forecast);
    free(watch->standings);
    watch->standings = NULL;
}

void pack_watch(Text *bytes, const Watch *watch) {
    pack_number(bytes, watch != NULL);
    if (!watch)
        return;
    const Forecast *forecast = &watch->forecast;
    pack_block(bytes, watch, sizeof *watch);
    if (is_learning(watch))
        return;
    pack_block(bytes, forecast->trees, (size_t)forecast->tree_count * sizeof(Tree));
    pack_block(bytes, forecast->nodes, (size_t)forecast->node_count * sizeof(Node));
    pack_block(bytes, forecast->kinds, (size_t)forecast->kind_count * sizeof(Counts));
    pack_block(bytes, watch->standings, (size_t)forecast->kind_count * sizeof(Standing));
}

const Watch *unpack_watch(Unpacker *unpacker, Arena *memory) {
    if (!unpack_number(unpacker))
        return NULL;
    Watch *watch = unpack_copy(unpacker, memory);
    if (is_learning(watch))
        return watch;
    watch->forecast.trees = unpack_copy(unpacker, memory);
    watch->forecast.nodes = unpack_copy(unpacker, memory);
    watch->forecast.kinds = unpack_copy(unpacker, memory);
    watch->standings = unpack_copy(unpacker, memory);
    return watch;
}
