#include "dice/lanes.h"

static LaneTable packed(Arena *memory, Table table) {
    size_t size = (size_t)1 << (64 - table.shift);
    LaneColumn *columns = arena_allocate(memory, size, sizeof *columns);
    for (size_t i = 0; i < size; i++) {
        TableColumn column = table.columns[i];
        columns[i] = (LaneColumn){(int32_t)((int64_t)column.cut + INT32_MIN),
                                  column.values[0] | column.values[1] << LANE_VALUE_BITS};
    }
    return (LaneTable){columns, table.shift};
}

const LaneTable *lane_tables(Cache *cache, const Table *tables, int count) {
    const uintptr_t key[] = {(uintptr_t)tables->columns, (uintptr_t)count};
    const void **place = cache_entry(cache, "vector tables", key, sizeof key);
    if (!*place) {
        LaneTable *copies = arena_allocate(&cache->memory, (size_t)count, sizeof *copies);
        for (int i = 0; i < count; i++)
            copies[i] = packed(&cache->memory, tables[i]);
        *place = copies;
    }
    return *place;
}
