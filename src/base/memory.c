#include "base/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { CACHE_LINE = 64 };

struct ArenaBlock {
    struct ArenaBlock *older;
    void *thing;
    void (*release)(void *thing);
};

void out_of_memory(void) {
    fputs("muster: out of memory\n", stderr);
    exit(EXIT_FAILURE);
}

static void *insist(void *memory) {
    if (!memory)
        out_of_memory();
    return memory;
}

static size_t bytes_for(size_t count, size_t size) {
    size_t bytes = 0;
    if (__builtin_mul_overflow(count, size, &bytes))
        out_of_memory();
    return bytes ? bytes : 1;
}

void *allocate(size_t count, size_t size) {
    return insist(calloc(1, bytes_for(count, size)));
}

void *reallocate(void *old, size_t count, size_t size) {
    return insist(realloc(old, bytes_for(count, size)));
}

void *duplicate(const void *bytes, size_t size) {
    return memcpy(reallocate(NULL, size, 1), bytes, size);
}

char *duplicate_text(const char *text) {
    return duplicate(text, strlen(text) + 1);
}

void free_pointer(void *address) {
    free(*(void **)address);
}

void *grow_by_one(void *items, size_t count, size_t size) {
    bool full = (count & (count - 1)) == 0; // capacities are powers of two
    return full ? reallocate(items, count ? 2 * count : 1, size) : items;
}

// Each allocation is a block of its own, so that the sanitizers see an overrun, and is padded at
// the front so that it starts a cache line.
void *arena_allocate(Arena *arena, size_t count, size_t size) {
    size_t bytes = sizeof(struct ArenaBlock) + CACHE_LINE + bytes_for(count, size);
    struct ArenaBlock *block = allocate(1, bytes);
    block->older = arena->newest;
    arena->newest = block;
    arena->total += bytes;
    char *start = (char *)(block + 1);
    return start + (CACHE_LINE - (uintptr_t)start % CACHE_LINE);
}

void arena_adopt(Arena *arena, void *thing, void (*release)(void *thing)) {
    arena_allocate(arena, 0, 0);
    arena->newest->thing = thing;
    arena->newest->release = release;
}

void arena_free(Arena *arena) {
    while (arena->newest) {
        struct ArenaBlock *older = arena->newest->older;
        if (arena->newest->release)
            arena->newest->release(arena->newest->thing);
        free(arena->newest);
        arena->newest = older;
    }
    arena->total = 0;
}
