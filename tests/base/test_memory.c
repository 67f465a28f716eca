#include "base/cache.h"
#include "support/testing.h"

#include <string.h>

TEST(an_arena_gives_zeroed_and_aligned_memory) {
    static const char zeros[200];
    Arena arena = {0};
    for (size_t size = 0; size < sizeof zeros; size++) {
        char *bytes = arena_allocate(&arena, size, 1);
        assert_int_equal((uintptr_t)bytes % 64, 0);
        assert_memory_equal(bytes, zeros, size);
        memset(bytes, 1, size);
    }
    arena_free(&arena);
    assert_int_equal(arena.total, 0);
}

TEST(a_growing_array_keeps_its_items) {
    size_t *items = NULL;
    for (size_t count = 0; count < 1000; count++) {
        items = grow_by_one(items, count, sizeof *items);
        items[count] = count;
    }
    for (size_t i = 0; i < 1000; i++)
        assert_int_equal(items[i], i);
    free(items);
}

TEST(a_cache_keeps_keys_and_kinds_apart) {
    static const char things[4 * CACHE_BUCKETS];
    Cache cache = {0};
    for (int key = 0; key < COUNT_OF(things); key++) {
        const void **place = cache_entry(&cache, "one", &key, sizeof key);
        assert_null(*place);
        *place = &things[key];
    }
    for (int key = 0; key < COUNT_OF(things); key++) {
        assert_ptr_equal(*cache_entry(&cache, "one", &key, sizeof key), &things[key]);
        assert_null(*cache_entry(&cache, "other", &key, sizeof key));
    }
    cache_clear(&cache);
    assert_null(*cache_entry(&cache, "one", &(int){0}, sizeof(int)));
    cache_clear(&cache);
}

TEST(the_hash_is_fnv_1a) {
    assert_int_equal(hash_bytes(hash_bytes(HASH_START, "foo", 3), "bar", 3), 0x85944171f73967e8);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_arena_gives_zeroed_and_aligned_memory),
        cmocka_unit_test(a_growing_array_keeps_its_items),
        cmocka_unit_test(a_cache_keeps_keys_and_kinds_apart),
        cmocka_unit_test(the_hash_is_fnv_1a),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
