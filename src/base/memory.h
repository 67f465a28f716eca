// Allocation that never returns NULL: running out of memory ends the program with a message.
#pragma once

#include "base/common.h"

_Noreturn void out_of_memory(void);

void *allocate(size_t count, size_t size); // zeroed
void *reallocate(void *old, size_t count, size_t size);
void *duplicate(const void *bytes, size_t size);
char *duplicate_text(const char *text);
void free_pointer(void *address); // of the pointer, as SCOPED gives it

// Returns `items`, which holds `count` and has only ever grown this way, with room for one more.
void *grow_by_one(void *items, size_t count, size_t size);

// Adds an item to such an array, and counts it. The item must not depend on `count`.
#define APPEND(items, count, ...)                                                                  \
    ((items) = grow_by_one(items, (size_t)(count), sizeof(__typeof__(*(items)))),                  \
     (items)[(count)++] = (__VA_ARGS__))

// Many allocations, freed together. A zeroed Arena is empty.
typedef struct {
    struct ArenaBlock *newest;
    size_t total;
} Arena;

void *arena_allocate(Arena *arena, size_t count, size_t size); // zeroed, aligned to 64 bytes
void arena_free(Arena *arena);

// Has release(thing) called when the arena is freed, before anything older in it goes.
void arena_adopt(Arena *arena, void *thing, void (*release)(void *thing));
