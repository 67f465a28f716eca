#include "dice/quad_dice.h"

static QuadTable packed(Arena *memory, Table table) {
    size_t size = (size_t)1 << (64 - table.shift);
    QuadColumn *columns = arena_allocate(memory, size, sizeof *columns);
    for (size_t i = 0; i < size; i++) {
        TableColumn column = table.columns[i];
        columns[i] = (QuadColumn){(int32_t)((int64_t)column.cut + INT32_MIN),
                                  column.values[0] | column.values[1] << QUAD_VALUE_BITS};
    }
    return (QuadTable){columns, table.shift};
}

const QuadTable *quad_tables(Shelf *shelf, const Table *tables, int count) {
    const uintptr_t key[] = {(uintptr_t)tables->columns, (uintptr_t)count};
    const void **place = shelf_place(shelf, "quad tables", key, sizeof key);
    if (!*place) {
        QuadTable *copies = arena_allocate(&shelf->memory, (size_t)count, sizeof *copies);
        for (int i = 0; i < count; i++)
            copies[i] = packed(&shelf->memory, tables[i]);
        *place = copies;
    }
    return *place;
}
