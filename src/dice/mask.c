#include "dice/mask.h"

Table mask_table(Shelf *shelf, Chance success) {
    const void **place = shelf_place(shelf, "mask", &success, sizeof success);
    if (!*place) {
        Odds odds[1 << DICE_PER_DRAW] = {{0, CERTAIN}};
        for (int known = 1; known < COUNT_OF(odds); known *= 2)
            for (int mask = 0; mask < known; mask++) {
                Chance with_next = chance_of_both(odds[mask].chance, success);
                odds[known + mask] = (Odds){(uint64_t)known + (uint64_t)mask, with_next};
                odds[mask].chance -= with_next;
            }
        Table *table = arena_allocate(&shelf->memory, 1, sizeof *table);
        *table = table_build(&shelf->memory, odds, COUNT_OF(odds));
        *place = table;
    }
    return *(const Table *)*place;
}
