// The known answers were printed by Blackman and Vigna's own C programs. OpenJDK 17, whose
// Xoshiro256PlusPlus and SplittableRandom use the same algorithms, prints them too.
#include "dice/dice_stream.h"
#include "support/surprise.h"
#include "support/testing.h"

TEST(xoshiro_matches_its_authors) {
    const uint64_t expected[] = {0x0000000002800001, 0x0000000003800067, 0x000cc00003800067,
                                 0x000cc201994400b2, 0x8012a2019ac433cd, 0x8a69978acdee33ba,
                                 0xc271134733154abd, 0xac2ba09179169e97, 0xdbf3190a8f073fd8,
                                 0x9105f14ab2229220};
    Rng rng = {{1, 2, 3, 4}};
    for (int i = 0; i < COUNT_OF(expected); i++)
        assert_int_equal(rng_next(&rng), expected[i]);
}

TEST(splitmix_matches_its_author) {
    uint64_t seeds[] = {0, 1234567};
    const uint64_t expected[][5] = {{0xe220a8397b1dcdaf, 0x6e789e6aa1b965f4, 0x06c45d188009454f,
                                     0xf88bb8a8724c81ec, 0x1b39896a51a8749b},
                                    {0x599ed017fb08fc85, 0x2c73f08458540fa5, 0x883ebce5a3f27c77,
                                     0x3fbef740e9177b3f, 0xe3b8346708cb5ecd}};
    for (int seed = 0; seed < COUNT_OF(seeds); seed++)
        for (int i = 0; i < COUNT_OF(expected[seed]); i++)
            assert_int_equal(splitmix_next(&seeds[seed]), expected[seed][i]);
}

// These are what other implementations of wyrand give for a seed of 0.
TEST(a_stream_matches_wyrand) {
    const uint64_t expected[] = {0x111cb3a78f59a58e, 0xceabd938ff4e856d, 0x61fb51318f47d2a4};
    DiceStream stream = {0};
    for (int i = 0; i < COUNT_OF(expected); i++)
        assert_int_equal(stream_next(&stream), expected[i]);
}

static int ascending(const void *a, const void *b) {
    uint64_t first = *(const uint64_t *)a, second = *(const uint64_t *)b;
    return (first > second) - (first < second);
}

TEST(games_of_neighbouring_seeds_share_no_word_of_state) {
    enum { GAMES = 5000 };
    const uint64_t seeds[] = {UINT64_MAX,        0, 1, 2, 3, 4, 42, 43, SPLITMIX_GAMMA,
                              4 * SPLITMIX_GAMMA};
    static uint64_t words[COUNT_OF(seeds) * GAMES * 4];
    size_t count = 0;
    for (int seed = 0; seed < COUNT_OF(seeds); seed++)
        for (uint64_t game = 0; game < GAMES; game++)
            for (int i = 0; i < 4; i++)
                words[count++] = rng_for_game(seeds[seed], game).state[i];
    qsort(words, count, sizeof *words, ascending);
    for (size_t i = 1; i < count; i++)
        assert_int_not_equal(words[i - 1], words[i]);
}

TEST(game_numbers_do_not_wrap_at_32_bits) {
    assert_int_not_equal(rng_for_game(1, 1).state[0],
                         rng_for_game(1, (UINT64_C(1) << 32) + 1).state[0]);
}

static int first_die(uint64_t seed, uint64_t game) {
    Rng rng = rng_for_game(seed, game);
    return rng_below(&rng, 6);
}

TEST(first_dice_of_neighbouring_games_and_seeds_are_independent) {
    enum { TRIPLES = 6 * 6 * 6 };
    int counts[TRIPLES] = {0};
    double even[TRIPLES];
    for (int i = 0; i < TRIPLES; i++)
        even[i] = 1.0 / TRIPLES;
    for (uint64_t game = 0; game < 1000000; game += 2)
        counts[36 * first_die(1, game) + 6 * first_die(1, game + 1) + first_die(2, game)]++;
    assert_true(surprise_of_counts(counts, even, TRIPLES) < TOO_SURPRISING);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(xoshiro_matches_its_authors),
        cmocka_unit_test(splitmix_matches_its_author),
        cmocka_unit_test(a_stream_matches_wyrand),
        cmocka_unit_test(games_of_neighbouring_seeds_share_no_word_of_state),
        cmocka_unit_test(game_numbers_do_not_wrap_at_32_bits),
        cmocka_unit_test(first_dice_of_neighbouring_games_and_seeds_are_independent),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
