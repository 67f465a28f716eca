// Small pieces are cut from chunks, and a large piece has a block to itself. Each piece follows a
// word that holds its serial number.
#include "lua/sandbox/heap.h"

#include "base/memory.h"

#include <lua.h>
#include <stdlib.h>
#include <string.h>

enum { CHUNK_SIZE = 64 << 10, SERIAL_SIZE = sizeof(uint64_t) };

struct HeapBlock {
    HeapBlock *newer, *older;
    size_t size; // of a saved block, only what was in use
    char *copy;  // if it is saved
    bool is_chunk;
    uint64_t bytes[];
};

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

static char *add_block(Heap *heap, size_t size, bool is_chunk) {
    HeapBlock *block = is_chunk && heap->spare ? take_out(&heap->spare, heap->spare)
                                               : reallocate(NULL, 1, sizeof *block + size);
    *block = (HeapBlock){.size = size, .is_chunk = is_chunk};
    push(&heap->later, block);
    heap->now.reserved += size;
    return (char *)block->bytes;
}

static size_t grains_in(size_t size) {
    return (size + HEAP_GRAIN - 1) / HEAP_GRAIN;
}

static void *take_piece(Heap *heap, size_t size) {
    HeapCounts *now = &heap->now;
    now->live += size;
    if (size > LARGEST_SMALL)
        return add_block(heap, SERIAL_SIZE + size, false) + SERIAL_SIZE;
    void **unused = &now->unused[grains_in(size)], *piece = *unused;
    if (piece) {
        *unused = *(void **)piece;
        return piece;
    }
    size_t room = SERIAL_SIZE + grains_in(size) * HEAP_GRAIN;
    if (!now->next || (size_t)(now->end - now->next) < room) {
        now->next = add_block(heap, CHUNK_SIZE, true);
        now->end = now->next + CHUNK_SIZE;
    }
    now->next += room;
    return now->next - room + SERIAL_SIZE;
}

static void give_back(Heap *heap, void *piece, size_t size) {
    heap->now.live -= size;
    if (size <= LARGEST_SMALL) {
        void **unused = &heap->now.unused[grains_in(size)];
        *(void **)piece = *unused;
        *unused = piece;
        return;
    }
    HeapBlock *block = (HeapBlock *)((char *)piece - SERIAL_SIZE - offsetof(HeapBlock, bytes));
    if (block->copy) // it will be wanted again
        return;
    heap->now.reserved -= block->size;
    free(take_out(&heap->later, block));
}

void *heap_resize(Heap *heap, void *old, size_t old_size, size_t size) {
    uint64_t *piece = size > 0 ? take_piece(heap, size) : NULL;
    if (old && piece)
        memcpy(piece, old, least_u64(old_size, size));
    if (old)
        give_back(heap, old, old_size);
    else if (piece &&
             (old_size == LUA_TTABLE || old_size == LUA_TFUNCTION || old_size == LUA_TTHREAD))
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
        char *start = (char *)block->bytes;
        if (start + block->size == heap->now.end)
            block->size = (size_t)(heap->now.next - start);
        block->copy = duplicate(start, block->size);
    }
}

void heap_restore(Heap *heap) {
    while (heap->later) {
        HeapBlock *block = take_out(&heap->later, heap->later);
        if (block->is_chunk)
            push(&heap->spare, block);
        else
            free(block);
    }
    for (HeapBlock *block = heap->kept; block; block = block->older)
        memcpy(block->bytes, block->copy, block->size);
    heap->now = heap->saved;
}

static void free_blocks(HeapBlock *block) {
    while (block) {
        HeapBlock *older = block->older;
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
