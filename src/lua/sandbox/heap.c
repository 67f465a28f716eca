// Small pieces and all objects are cut from chunks, and any other piece has a block to itself.
// Each piece follows a word that holds its serial number.
#include "lua/sandbox/heap.h"

#include "base/memory.h"

#include <lua.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum { CHUNK_SIZE = 256 << 10, SERIAL_SIZE = sizeof(uint64_t) };
enum { LARGEST_OBJECT = 2080 }; // a function with all the upvalues that it may have

struct HeapBlock {
    HeapBlock *newer, *older;
    size_t size; // of a saved block, only what was in use
    char *copy;  // if it is saved
    char *start; // of a chunk, or else of `bytes`
    uint64_t serial;
    uint64_t bytes[];
};

static bool is_chunk(const HeapBlock *block) {
    return block->start != (const char *)block->bytes;
}

static void push(HeapBlock **list, HeapBlock *block) {
    block->newer = NULL;
    block->older = *list;
    if (*list)
        (*list)->newer = block;
    *list = block;
}

static HeapBlock *take_out(HeapBlock **list, HeapBlock *block) {
    *(block->newer ? &block->newer->older : list) = block->older;
    if (block->older)
        block->older->newer = block->newer;
    return block;
}

// Lua hashes a table or a function by the low 32 bits of its address. Where keys fall decides when
// their table is rebuilt, and so the length of a list with gaps. So those bits are made the same in
// every run: the system is asked for that offset in one stretch of 4 GB after another.
static char *map_chunk(uint32_t offset) {
    enum { MOST_TRIES = 64, STRETCHES = 16384 }; // each thread may have several heaps
    static atomic_uint turn;
    char *hint = NULL;
    for (int tries = 0;; tries++) {
        char *chunk = mmap(hint, CHUNK_SIZE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANON, -1, 0);
        if (chunk == MAP_FAILED)
            out_of_memory();
        uint64_t address = (uintptr_t)chunk, stretch = address >> 32;
        if ((uint32_t)address == offset || stretch < 2 || tries == MOST_TRIES)
            return chunk;
        munmap(chunk, CHUNK_SIZE);
        stretch -= 1 + turn++ % least_u64(stretch - 1, STRETCHES);
        hint = (char *)(uintptr_t)(stretch << 32 | offset);
    }
}

static void add_chunk(Heap *heap) {
    HeapBlock *block =
        heap->spare ? take_out(&heap->spare, heap->spare) : allocate(1, sizeof *block);
    if (!block->start)
        *block = (HeapBlock){.start = map_chunk(CHUNK_SIZE * heap->chunks++), .size = CHUNK_SIZE};
    push(&heap->later, block);
    heap->now.reserved += CHUNK_SIZE;
    heap->now.next = block->start;
    heap->now.end = block->start + CHUNK_SIZE;
}

static void *take_block(Heap *heap, size_t size) {
    HeapBlock *block = reallocate(NULL, 1, sizeof *block + size);
    *block = (HeapBlock){.size = size, .start = (char *)block->bytes};
    push(&heap->later, block);
    heap->now.reserved += size;
    return block->bytes;
}

static size_t grains_in(size_t size) {
    return (size + HEAP_GRAIN - 1) / HEAP_GRAIN;
}

static void **unused_of(Heap *heap, size_t size) {
    return &heap->now.unused[least_u64(grains_in(size), SIZES_OF_PIECE - 1)];
}

static void *take_piece(Heap *heap, size_t size, bool is_object) {
    HeapCounts *now = &heap->now;
    now->live += size;
    if (size > (is_object ? LARGEST_OBJECT : LARGEST_SMALL))
        return take_block(heap, size);
    void **unused = unused_of(heap, size), *piece = *unused;
    if (piece) {
        *unused = *(void **)piece;
        return piece;
    }
    size_t room =
        SERIAL_SIZE + (size > LARGEST_SMALL ? LARGEST_OBJECT : grains_in(size) * HEAP_GRAIN);
    if (!now->next || (size_t)(now->end - now->next) < room)
        add_chunk(heap);
    now->next += room;
    return now->next - room + SERIAL_SIZE;
}

static void give_back(Heap *heap, void *piece, size_t size) {
    heap->now.live -= size;
    if (size <= LARGEST_SMALL || (size <= LARGEST_OBJECT && heap_serial(piece) != 0)) {
        void **unused = unused_of(heap, size);
        *(void **)piece = *unused;
        *unused = piece;
        return;
    }
    HeapBlock *block = (HeapBlock *)((char *)piece - offsetof(HeapBlock, bytes));
    if (block->copy) // it will be wanted again
        return;
    heap->now.reserved -= block->size;
    free(take_out(&heap->later, block));
}

void *heap_resize(Heap *heap, void *old, size_t old_size, size_t size) {
    bool is_object =
        !old && (old_size == LUA_TTABLE || old_size == LUA_TFUNCTION || old_size == LUA_TTHREAD);
    uint64_t *piece = size > 0 ? take_piece(heap, size, is_object) : NULL;
    if (old && piece)
        memcpy(piece, old, least_u64(old_size, size));
    if (old)
        give_back(heap, old, old_size);
    else if (piece && is_object)
        piece[-1] = ++heap->now.objects;
    return piece;
}

uint64_t heap_serial(const void *object) {
    return ((const uint64_t *)object)[-1];
}

void heap_save(Heap *heap) {
    heap->saved = heap->now;
    heap->kept = heap->later;
    heap->later = NULL;
    for (HeapBlock *block = heap->kept; block; block = block->older) {
        char *start = block->start;
        if (start + block->size == heap->now.end)
            block->size = (size_t)(heap->now.next - start);
        block->copy = duplicate(start, block->size);
    }
}

void heap_restore(Heap *heap) {
    for (HeapBlock *block; (block = heap->later);) {
        heap->later = block->older;
        if (is_chunk(block))
            push(&heap->spare, block);
        else
            free(block);
    }
    for (HeapBlock *block = heap->kept; block; block = block->older)
        memcpy(block->start, block->copy, block->size);
    heap->now = heap->saved;
}

static void free_blocks(HeapBlock *block) {
    while (block) {
        HeapBlock *older = block->older;
        if (is_chunk(block))
            munmap(block->start, CHUNK_SIZE);
        free(block->copy);
        free(block);
        block = older;
    }
}

void heap_free(Heap *heap) {
    free_blocks(heap->kept);
    free_blocks(heap->later);
    free_blocks(heap->spare);
    *heap = (Heap){0};
}
