// Dice notation against brute force. Each random notation is written together with every way in
// which its dice can fall, so the expected chances owe nothing to the parser.
#include "dice/distribution.h"
#include "dice/roller.h"
#include "dice/written.h"
#include "support/surprise.h"
#include "support/testing.h"

#include <string.h>

enum { MOST_THROWN = 4, MOST_EXPLOSIONS = 110 };

typedef struct {
    int64_t total;
    double chance;
} Way;

typedef struct {
    Way *ways; // in rising order, one for each total
    int count;
    ShortText text;
} Known;

static void known_free(Known *known) {
    free(known->ways);
}

#define SCOPED_KNOWN SCOPED(known_free) Known

static void add_way(Known *known, int64_t total, double chance) {
    int at = 0;
    for (int end = known->count; at < end;) {
        int middle = (at + end) / 2;
        *(known->ways[middle].total < total ? &at : &end) =
            middle + (known->ways[middle].total < total);
    }
    if (at == known->count || known->ways[at].total != total) {
        APPEND(known->ways, known->count, (Way){0});
        memmove(known->ways + at + 1, known->ways + at,
                (size_t)(known->count - 1 - at) * sizeof(Way));
        known->ways[at] = (Way){total, 0};
    }
    known->ways[at].chance += chance;
}

static int between(Rng *rng, int low, int high) {
    return low + rng_below(rng, high - low + 1);
}

static Known fixed(int number) {
    Known known = {.text = shortf("%d", number)};
    add_way(&known, number, 1);
    return known;
}

// One die

typedef struct {
    int faces[6], sides;
    bool rerolls, explodes;
    int reroll_up_to;
} Faces;

static void fall(Known *die, const Faces *faces, bool may_reroll, int depth, int64_t so_far,
                 double chance) {
    FOR_EACH (face, faces->faces, faces->sides) {
        double share = chance / faces->sides;
        if (may_reroll && *face <= faces->reroll_up_to)
            fall(die, faces, false, depth, so_far, share);
        else if (faces->explodes && *face == faces->sides && depth < MOST_EXPLOSIONS)
            fall(die, faces, false, depth + 1, so_far + *face, share);
        else
            add_way(die, so_far + *face, share);
    }
}

static Known random_die(Rng *rng, bool may_explode) {
    Faces faces = {{1, 2, 3, 4, 5, 6}, .sides = between(rng, 2, 6)};
    Known die = {.text = shortf("d%d", faces.sides)};
    int kind = rng_below(rng, 6);
    if (kind == 0) {
        faces = (Faces){{2, 3, 3, 4, 4, 5}, .sides = 6};
        die.text = shortf("dav");
    } else if (kind == 1) {
        faces.sides = 4;
        FOR_EACH (face, faces.faces, faces.sides)
            *face = between(rng, -3, 5);
        const int *f = faces.faces;
        die.text = shortf("d{%d, %d,%d,%d}", f[0], f[1], f[2], f[3]);
    } else if (kind == 2 && may_explode) {
        faces.explodes = true;
        die.text = shortf("D%d!", faces.sides);
    }
    faces.rerolls = rng_below(rng, 4) == 0;
    faces.reroll_up_to = between(rng, 1, 3);
    if (faces.rerolls)
        die.text = shortf("%sro%d", die.text.text, faces.reroll_up_to);
    fall(&die, &faces, faces.rerolls, 0, 0, 1);
    return die;
}

// A handful

static const char *const comparisons[] = {">=", "<=", ">", "<", "="};
enum { EQUAL = 4 };

static bool passes(int comparison, int64_t value, int score) {
    return (bool[]){value >= score, value <= score, value > score, score > value,
                    value == score}[comparison];
}

typedef struct {
    Known die;
    int keep, comparison, score; // the first two are negative for none
    bool keeps_lowest;
    int64_t shown[MOST_THROWN];
} Handful;

static int64_t total_shown(const Handful *hand, int count) {
    int64_t total = 0;
    for (int i = 0; i < count; i++) {
        int64_t shown = hand->shown[i];
        int better = 0;
        for (int j = 0; j < count; j++)
            better +=
                hand->shown[j] == shown ? j < i : (hand->shown[j] < shown) == hand->keeps_lowest;
        if (hand->keep < 0 || better < hand->keep)
            total += hand->comparison < 0 ? shown : passes(hand->comparison, shown, hand->score);
    }
    return total;
}

static void throw_all(Known *totals, Handful *hand, int thrown, int count, double chance) {
    if (thrown >= count) {
        add_way(totals, total_shown(hand, thrown), chance);
        return;
    }
    FOR_EACH (way, hand->die.ways, hand->die.count) {
        hand->shown[thrown] = way->total;
        throw_all(totals, hand, thrown + 1, count, chance * way->chance);
    }
}

static Known random_handful(Rng *rng, const Known *counts) {
    Handful hand = {random_die(rng, counts->ways[counts->count - 1].total <= 2), .keep = -1};
    Known totals = {.text = shortf("%s%s", counts->text.text, hand.die.text.text)};
    hand.keeps_lowest = rng_below(rng, 2);
    if (rng_below(rng, 3) == 0) {
        hand.keep = between(rng, 1, 3);
        totals.text = shortf("%s k%c%d", totals.text.text, "hl"[hand.keeps_lowest], hand.keep);
    }
    hand.comparison = between(rng, -10, COUNT_OF(comparisons) - 1);
    if (hand.comparison == EQUAL && strchr(totals.text.text, '\0')[-1] == '!')
        hand.comparison = 0; // != is refused
    hand.score = between(rng, -1, 7);
    if (hand.comparison >= 0)
        totals.text =
            shortf("(%s%s%d)", totals.text.text, comparisons[hand.comparison], hand.score);
    FOR_EACH (way, counts->ways, counts->count)
        throw_all(&totals, &hand, 0, (int)way->total, way->chance);
    known_free(&hand.die);
    return totals;
}

// A whole notation

static Known combined(const Known *a, char sign, const Known *b) {
    Known result = {.text = shortf("(%s %c %s)", a->text.text, sign, b->text.text)};
    FOR_EACH (x, a->ways, a->count)
        FOR_EACH (y, b->ways, b->count)
            add_way(&result,
                    sign == '+'   ? x->total + y->total
                    : sign == '-' ? x->total - y->total
                    : sign == '*' ? x->total * y->total
                                  : (int64_t)floor((double)x->total / (double)y->total),
                    x->chance * y->chance);
    return result;
}

static Known random_known(Rng *rng, int depth) {
    if (depth == 0) {
        SCOPED_KNOWN count = fixed(between(rng, 1, MOST_THROWN));
        return random_handful(rng, &count);
    }
    SCOPED_KNOWN first = random_known(rng, rng_below(rng, depth));
    require(first.ways, "no totals");
    int kind = rng_below(rng, 7);
    if (kind == 0) {
        int comparison = rng_below(rng, COUNT_OF(comparisons)), score = between(rng, 0, 9);
        Known test = {.text =
                          shortf("((%s)%s%d)", first.text.text, comparisons[comparison], score)};
        FOR_EACH (way, first.ways, first.count)
            add_way(&test, passes(comparison, way->total, score), way->chance);
        return test;
    }
    if (kind <= 3 && first.ways[first.count - 1].total <= MOST_THROWN) {
        first.text = shortf("(%s)", first.text.text);
        return random_handful(rng, &first);
    }
    char sign = "+-*/"[rng_below(rng, 4)];
    SCOPED_KNOWN second = random_known(rng, 0);
    require(second.ways, "no totals");
    if (first.count * second.count > 3000 || (sign == '/' && second.ways[0].total <= 0)) {
        known_free(&second);
        second = fixed(between(rng, 1, 3));
    }
    return combined(&first, sign, &second);
}

static Distribution exact(const char *text) {
    SCOPED(arena_free) Arena memory = {0};
    SCOPED_TEXT reason = {0};
    Notation notation;
    require(notation_read(&memory, text, strlen(text), &notation, &reason), "%s",
            text_string(&reason));
    Distribution totals = distribution_of(notation.root);
    require(in_bounds(totals.lowest, notation.root->bounds) &&
                in_bounds(totals.lowest + totals.count - 1, notation.root->bounds),
            "%s passes its bounds", text);
    return totals;
}

static double chance_in(Distribution totals, int64_t total) {
    int64_t at = total - totals.lowest;
    return at >= 0 && at < totals.count ? totals.chances[at] : 0;
}

TEST(exact_chances_are_those_of_every_way_to_fall) {
    for (int number = 0; number < 1000; number++) {
        Rng rng = rng_for_game(1, (uint64_t)number);
        SCOPED_KNOWN known = random_known(&rng, number % 3);
        SCOPED_DISTRIBUTION totals = exact(known.text.text);
        double sum = 0;
        FOR_EACH (chance, totals.chances, totals.count)
            sum += *chance;
        assert_near(sum, 1, 1e-12);
        FOR_EACH (way, known.ways, known.count)
            require(fabs(chance_in(totals, way->total) - way->chance) <=
                        1e-11 * way->chance + 1e-22,
                    "%s comes to %d with a chance of %.17g, not %.17g", known.text.text,
                    (int)way->total, way->chance, chance_in(totals, way->total));
    }
}

TEST(particular_chances_are_right) {
    const struct {
        const char *text;
        int total;
        double chance;
    } cases[] = {
        {"2+3*4-6/4", 13, 1},
        {"9-d6-1", 2, 1 / 6.0},
        {"2*d6", 12, 1 / 6.0},
        {"2*d6", 7, 0},
        {"-d4/2", -2, 0.5},
        {"d%", 100, 0.01},
        {"d66", 11, 1 / 36.0},
        {"d66", 17, 0},
        {"1d66", 17, 1 / 66.0},
        {"3d6>=4 + 2d6>=5", 5, 1 / 72.0},
        {"２Ｄ６ − 1", 11, 1 / 36.0},
        {"200d6", 200, pow(6, -200)},
        {"40d10kh3", 3, 1e-40},
        {"40d10kl1", 1, 1 - pow(0.9, 40)},
        {"(60d6>=3)d6>=4", 1, 20 * pow(2 / 3.0, 59)},
    };
    FOR_EACH (one, cases, COUNT_OF(cases)) {
        SCOPED_DISTRIBUTION totals = exact(one->text);
        double found = chance_in(totals, one->total);
        require(fabs(found - one->chance) <= 1e-11 * one->chance, "%s: %.17g", one->text, found);
    }
}

// Rolling

static Roller *roller_for(Cache *cache, const char *text) {
    SCOPED_TEXT reason = {0};
    Roller *roller = roller_of(cache, text, strlen(text), &reason);
    require(roller, "%s", text_string(&reason));
    return roller;
}

// Rolls `text`, or if there is a score counts the hits of 40 such rolls.
static void expect_rolls(Rng *rng, const char *text, const int *score, const char *like) {
    SCOPED(cache_clear) Cache cache = {0};
    SCOPED_DISTRIBUTION totals = exact(like);
    SCOPED(free_pointer) int *counts = allocate((size_t)totals.count, sizeof *counts);
    Roller *roller = roller_for(&cache, text);
    for (int i = 0; i < (score ? 2000 : 5000); i++) {
        int64_t total =
            score ? roller_hits(rng, &cache, roller, 40, *score) : roller_roll(rng, roller);
        require(chance_in(totals, total) > 0, "%s cannot come to %d", text, (int)total);
        counts[total - totals.lowest]++;
    }
    double surprise = surprise_of_counts(counts, totals.chances, totals.count);
    require(surprise < TOO_SURPRISING, "%s is rolled wrongly: %.1f", text, surprise);
}

TEST(rolls_follow_the_exact_chances_by_table_and_die_by_die) {
    for (int number = 0; number < 150; number++) {
        Rng rng = rng_for_game(2, (uint64_t)number);
        SCOPED_KNOWN known = random_known(&rng, number % 3);
        const char *text = known.text.text;
        expect_rolls(&rng, text, NULL, text);
        expect_rolls(&rng, shortf("%s+0*d5000", text).text, NULL, text); // too wide for a table
    }
}

TEST(hits_follow_the_exact_chances) {
    Rng rng = rng_for_game(3, 0);
    for (int score = 0; score <= 7; score++) {
        ShortText like = shortf("40d6ro1>=%d", score);
        expect_rolls(&rng, "d6ro1", &score, like.text);
        expect_rolls(&rng, "d6ro1+0*d5000", &score, like.text);
    }
}

TEST(a_notation_is_prepared_once) {
    SCOPED(cache_clear) Cache cache = {0};
    const Roller *first = roller_for(&cache, "4d6kh3");
    assert_int_equal(roller_cost(first), 1);
    assert_ptr_not_equal(roller_for(&cache, "4d6kh2"), first);
    assert_ptr_equal(roller_for(&cache, "4d6kh3"), first);
    assert_true(roller_cost(roller_for(&cache, "5000d6")) >= 5000);
}

// Parameters

TEST(a_parameter_is_written_back_and_takes_a_bonus) {
    const char *const cases[][3] = {
        {"D6 + 1", "1d6+1", "1d6"},
        {"2xd6", "2d6", "2d6-1"},
        {"0d6+2", "2", "1"},
        {"1d66", "1d66", "1d66-1"},
        {"d66", "d66", "d66-1"},
        {"4D6 kh3 + 1", "4d6kh3+1", "4d6kh3"},
        {"d6*-2", "d6*-2", "d6*-2-1"},
        {"3d6>=7", "3d6>=7", "(3d6>=7)-1"},
        {"3d6>=-1", "3d6>=-1", "(3d6>=-1)-1"},
        {"d6--2", "1d6+2", "1d6+1"},
    };
    FOR_EACH (one, cases, COUNT_OF(cases)) {
        SCOPED_TEXT same = {0}, less = {0};
        Dice dice;
        assert_true(dice_read((*one)[0], &dice, &same));
        text_add_dice(&same, dice);
        text_add_dice(&less, dice_plus(dice, -1));
        assert_string_equal(text_string(&same), (*one)[1]);
        assert_string_equal(text_string(&less), (*one)[2]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(exact_chances_are_those_of_every_way_to_fall),
        cmocka_unit_test(particular_chances_are_right),
        cmocka_unit_test(rolls_follow_the_exact_chances_by_table_and_die_by_die),
        cmocka_unit_test(hits_follow_the_exact_chances),
        cmocka_unit_test(a_notation_is_prepared_once),
        cmocka_unit_test(a_parameter_is_written_back_and_takes_a_bonus),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
