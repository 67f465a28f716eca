// The memory of one Lua state, which can be saved and later put back exactly as it was.
#pragma once

#include "base/common.h"

enum { HEAP_GRAIN = 8, LARGEST_SMALL = 512, SIZES_OF_PIECE = LARGEST_SMALL / HEAP_GRAIN + 2 };

typedef struct HeapBlock HeapBlock;

// All that changes as Lua allocates, apart from the memory itself.
typedef struct {
    char *next, *end;             // what is unused of the newest chunk
    size_t live;                  // bytes that Lua holds
    size_t reserved;              // bytes taken from the system
    uint64_t objects;             // tables, functions and coroutines made so far
    void *unused[SIZES_OF_PIECE]; // freed small pieces, by size
} HeapCounts;

// A zeroed Heap is empty.
typedef struct {
    HeapCounts now, saved;
    HeapBlock *kept;  // blocks that were in use when it was saved
    HeapBlock *later; // those taken since
    HeapBlock *spare; // chunks to use again, in their order
    uint32_t chunks;  // made so far
} Heap;

// Lua's allocator, as the manual defines lua_Alloc.
void *heap_resize(Heap *heap, void *old, size_t old_size, size_t size);

// An object's place in the order of making, which unlike its address is the same in every run.
uint64_t heap_serial(const void *object);

void heap_save(Heap *heap); // once only
void heap_restore(Heap *heap);
void heap_free(Heap *heap);
