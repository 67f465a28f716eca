// Every dice parameter is rolled as its notation says, and not as one die of the same range.
#include "dice/written.h"
#include "support/each_rule_set.h"
#include "support/surprise.h"

enum { GAMES = 300 };

typedef struct {
    int32_t metrics[MOST_METRICS][GAMES];
} Sample;

static Sample *play_with(const RuleSet *rules, const Slot *slot, ShortText notation) {
    SCOPED(settings_free) Settings settings = settings_new(rules);
    SCOPED_TEXT reason = {0};
    Value value = {0};
    require(dice_read(notation.text, &value.dice, &reason), "%s", text_string(&reason));
    settings_set(&settings, slot, value);
    Sample *sample = allocate(1, sizeof *sample);
    Board board;
    board_set_up(&board, &settings);
    for (int game = 0; game < GAMES; game++) {
        GameResult result = board_play(&board, game + 1, NULL);
        for (int metric = 0; metric < rules->metric_count; metric++)
            sample->metrics[metric][game] = result.metrics[metric];
    }
    board_put_away(&board);
    return sample;
}

static double surprise_of(const RuleSet *rules, Sample *a, Sample *b) {
    double worst = 0;
    for (int metric = 0; metric < rules->metric_count; metric++)
        worst = fmax(worst, surprise_between(a->metrics[metric], b->metrics[metric], GAMES));
    return worst;
}

RULES_TEST(dice_that_all_but_never_score_play_as_none) {
    SCOPED(settings_free) Settings settings = settings_new(rules);
    int count = 0, telling = 0, tried = 0;
    SCOPED(free_pointer) Slot *slots = settings_slots(&settings, &count);
    FOR_EACH (slot, slots, count) {
        if (slot->param->type != TYPE_DICE)
            continue;
        int most = least(slot->param->max, 20);
        SCOPED(free_pointer) Sample *none = play_with(rules, slot, shortf("0"));
        SCOPED(free_pointer) Sample *rare = play_with(rules, slot, shortf("%d*((20d6)=20)", most));
        SCOPED(free_pointer) Sample *even = play_with(rules, slot, shortf("d%d-1", most + 1));
        require(surprise_of(rules, none, rare) < TOO_SURPRISING, "%s is rolled wrongly",
                slot->path);
        telling += surprise_of(rules, none, even) > TOO_SURPRISING;
        tried++;
    }
    require(2 * telling >= tried, "only %d of %d would show a fault", telling, tried);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(dice_that_all_but_never_score_play_as_none),
    };
    return run_on_each_rule_set(tests, COUNT_OF(tests));
}
