#include "stats/course/positions.h"

#include <stdlib.h>
#include <string.h>

enum { FIRST_SIZE = 1024 };

static inline bool is_at(const Position *position, int period, const int32_t *gauges, int count) {
    int32_t difference = position->period ^ period;
    for (int i = 0; i < count; i++)
        difference |= position->gauges[i] ^ gauges[i];
    return difference == 0;
}

static inline uint32_t *find_slot(const PositionTally *positions, int period,
                                  const int32_t *gauges) {
    uint64_t hash = (uint64_t)period * SPLITMIX_GAMMA;
    for (int i = 0; i < positions->gauge_count; i++)
        hash = (hash + (uint32_t)gauges[i]) * SPLITMIX_GAMMA;
    for (size_t at = (size_t)(hash >> 40);; at++) {
        uint32_t *slot = &positions->slots[at & (positions->size - 1)];
        if (!*slot ||
            is_at(position_at(positions, *slot - 1), period, gauges, positions->gauge_count))
            return slot;
    }
}

static void grow(PositionTally *positions) {
    positions->size = positions->size ? 2 * positions->size : FIRST_SIZE;
    positions->items =
        reallocate(positions->items, positions->size / 2,
                   sizeof(Position) + (size_t)positions->gauge_count * sizeof(int32_t));
    free(positions->slots);
    positions->slots = allocate(positions->size, sizeof *positions->slots);
    for (size_t i = 0; i < positions->count; i++) {
        const Position *position = position_at(positions, i);
        *find_slot(positions, position->period, position->gauges) = (uint32_t)i + 1;
    }
}

static inline Position *find_or_add(PositionTally *positions, int period, const int32_t *gauges) {
    if (UNLIKELY(2 * positions->count == positions->size))
        grow(positions);
    uint32_t *slot = find_slot(positions, period, gauges);
    if (*slot)
        return position_at(positions, *slot - 1);
    Position *position = position_at(positions, positions->count++);
    *slot = (uint32_t)positions->count;
    *position = (Position){.period = period};
    memcpy(position->gauges, gauges, (size_t)positions->gauge_count * sizeof *gauges);
    return position;
}

void positions_add(PositionTally *positions, int period, const int32_t *gauges,
                   const uint32_t *games) {
    Position *position = find_or_add(positions, period, gauges);
    for (int outcome = 0; outcome < OUTCOME_COUNT; outcome++)
        position->games[outcome] += games[outcome];
}

void positions_absorb(PositionTally *whole, PositionTally *part) {
    if (whole->count < part->count) {
        PositionTally larger = *part;
        *part = *whole;
        *whole = larger;
    }
    for (size_t i = 0; i < part->count; i++) {
        const Position *position = position_at(part, i);
        positions_add(whole, position->period, position->gauges, position->games);
    }
    positions_free(part);
}

void positions_free(PositionTally *positions) {
    free(positions->items);
    free(positions->slots);
    *positions = (PositionTally){.gauge_count = positions->gauge_count};
}

void pack_positions(Text *bytes, const PositionTally *positions) {
    pack_number(bytes, positions->count);
    for (size_t i = 0; i < positions->count; i++) {
        const Position *position = position_at(positions, i);
        pack_number(bytes, (uint64_t)position->period);
        FOR_EACH (gauge, &position->gauges[0], positions->gauge_count)
            pack_number(bytes, (uint32_t)*gauge);
        FOR_EACH (games, position->games, OUTCOME_COUNT)
            pack_number(bytes, *games);
    }
}

bool unpack_positions(Unpacker *unpacker, PositionTally *positions) {
    for (uint64_t count = unpack_number(unpacker); count > 0; count--) {
        uint64_t period = unpack_number(unpacker);
        int32_t gauges[MOST_GAUGES] = {0};
        uint32_t games[OUTCOME_COUNT];
        FOR_EACH (gauge, gauges, positions->gauge_count)
            *gauge = (int32_t)unpack_number(unpacker);
        FOR_EACH (each, games, OUTCOME_COUNT)
            *each = (uint32_t)unpack_number(unpacker);
        if (unpacker->failed || period >= MOST_PERIODS)
            return false;
        positions_add(positions, (int)period, gauges, games);
    }
    return true;
}
