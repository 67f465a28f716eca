// Playing a game allocates nothing. This program stands in front of the allocator to count.
#include "support/each_rule_set.h"
#include "support/random_settings.h"

static volatile size_t allocations;

#ifdef __has_feature
#define HAS_FEATURE(name) __has_feature(name)
#else
#define HAS_FEATURE(name) 0
#endif

#if defined(__SANITIZE_ADDRESS__) || HAS_FEATURE(address_sanitizer)
void __sanitizer_malloc_hook(const volatile void *memory, size_t size) {
    (void)memory;
    (void)size;
    allocations++;
}
#else
void *__libc_malloc(size_t size);
void *__libc_calloc(size_t nmemb, size_t size);
void *__libc_realloc(void *ptr, size_t size);

void *malloc(size_t size) {
    allocations++;
    return __libc_malloc(size);
}

void *calloc(size_t nmemb, size_t size) {
    allocations++;
    return __libc_calloc(nmemb, size);
}

void *realloc(void *ptr, size_t size) {
    allocations++;
    return __libc_realloc(ptr, size);
}
#endif

RULES_TEST(play_allocates_nothing) {
    for (int number = 0; number < 60; number++) {
        Settings settings = sample_settings(rules, number % 2 ? NEARBY : ANYWHERE, number / 2);
        Board board;
        allocations = 0;
        board_set_up(&board, &settings);
        require(allocations > 0, "%s", "allocations are not being counted");
        allocations = 0;
        for (int game = 1; game <= (number % 2 ? 50 : 2); game++)
            if (board_play(&board, game, NULL).outcome == UNFINISHED)
                break;
        require(allocations == 0, "a game allocates: %s", settings_in_words(&settings));
        board_put_away(&board);
        settings_free(&settings);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(play_allocates_nothing),
    };
    return run_on_each_rule_set(tests, COUNT_OF(tests));
}
