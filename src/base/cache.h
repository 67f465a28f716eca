// Keeps things that were costly to build, so that the next point of a sweep finds them ready.
// One thread uses it at a time. A zeroed Cache is empty.
#pragma once

#include "base/memory.h"

enum { CACHE_BUCKETS = 256 };

typedef struct {
    Arena memory; // build here whatever is to be cached
    struct CacheItem *buckets[CACHE_BUCKETS];
} Cache;

// The place of the thing that `key` describes: NULL until the caller builds it and stores it there.
// Keys are compared byte for byte, so they must have no padding. `kind` keeps unlike things apart.
const void **cache_entry(Cache *cache, const char *kind, const void *key, size_t key_size);
void cache_clear(Cache *cache);

// FNV-1a, continued from `hash`; begin with HASH_START.
#define HASH_START UINT64_C(0xcbf29ce484222325)
uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t size);
