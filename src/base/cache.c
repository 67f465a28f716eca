#include "base/cache.h"

#include <string.h>

struct CacheItem {
    struct CacheItem *next;
    const char *kind;
    const void *thing;
    uint64_t hash;
    size_t key_size;
    unsigned char key[];
};

uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++)
        hash = (hash ^ ((const unsigned char *)bytes)[i]) * UINT64_C(0x100000001b3);
    return hash;
}

const void **cache_entry(Cache *cache, const char *kind, const void *key, size_t key_size) {
    uint64_t hash = hash_bytes(HASH_START, key, key_size);
    struct CacheItem **bucket = &cache->buckets[(hash ^ hash >> 32) % CACHE_BUCKETS];
    for (struct CacheItem *item = *bucket; item; item = item->next)
        if (item->hash == hash && item->key_size == key_size &&
            memcmp(item->key, key, key_size) == 0 &&
            (item->kind == kind || strcmp(item->kind, kind) == 0))
            return &item->thing;

    struct CacheItem *item = arena_allocate(&cache->memory, 1, sizeof *item + key_size);
    item->next = *bucket;
    item->kind = kind;
    item->hash = hash;
    item->key_size = key_size;
    memcpy(item->key, key, key_size);
    *bucket = item;
    return &item->thing;
}

void cache_clear(Cache *cache) {
    arena_free(&cache->memory);
    *cache = (Cache){0};
}
