// Every parameter can change a result: for each, this searches for settings under which it does.
#include "support/each_rule_set.h"
#include "support/random_settings.h"

enum { MOST_SAMPLES = 600, GAMES = 60, MOST_PARAMS = 1000 };

typedef struct {
    const Param *params[MOST_PARAMS];
    int count;
} Unproved;

static void add_params(Unproved *unproved, const Param *params) {
    for (const Param *param = params; param->name; param++) {
        if (param->type == TYPE_LIST && !param->decorative) {
            add_params(unproved, param->fields);
        } else if (!param->decorative) {
            require(unproved->count < MOST_PARAMS, "more than %d parameters", MOST_PARAMS);
            unproved->params[unproved->count++] = param;
        }
    }
}

// Stops after an unfinished game, which may have spent a whole work budget.
static int play_games(const Settings *settings, GameResult *results) {
    Board board;
    board_set_up(&board, settings);
    int games = 0;
    do
        results[games] = board_play(&board, games + 1, NULL);
    while (results[games++].outcome != UNFINISHED && games < GAMES);
    board_put_away(&board);
    return games;
}

static bool any_game_differs(const Settings *settings, const GameResult *results, int games) {
    Board board;
    board_set_up(&board, settings);
    bool differs = false;
    for (int i = 0; i < games && !differs; i++) {
        GameResult result = board_play(&board, i + 1, NULL);
        differs = !same_result(settings->rules, &result, &results[i]);
    }
    board_put_away(&board);
    return differs;
}

// For a field of a list, the row is chosen at random.
static bool change_param(Settings *settings, const Param *param, Rng *rng) {
    int count = 0;
    Slot *slots = settings_slots(settings, &count), *chosen = NULL;
    for (int i = 0, seen = 0; i < count; i++)
        if (slots[i].param == param && rng_below(rng, ++seen) == 0)
            chosen = &slots[i];
    Reach reach = rng_below(rng, 3) ? NEARBY : ANYWHERE;
    bool changed = chosen && try_another_value(settings, chosen, reach, rng);
    free(slots);
    return changed;
}

static void strike_off_proved(Unproved *unproved, const Settings *settings, Rng *rng) {
    GameResult results[GAMES];
    int games = play_games(settings, results);
    for (int i = unproved->count - 1; i >= 0; i--) {
        Settings changed = settings_copy(settings);
        if (change_param(&changed, unproved->params[i], rng) &&
            any_game_differs(&changed, results, games))
            unproved->params[i] = unproved->params[--unproved->count];
        settings_free(&changed);
    }
}

RULES_TEST(every_parameter_can_change_a_result) {
    Unproved unproved = {0};
    add_params(&unproved, rules->params);
    Rng rng = rng_for_game(1, 0);
    for (int number = 0; number < MOST_SAMPLES && unproved.count > 0; number++) {
        Settings settings = sample_settings(rules, NEARBY, number);
        strike_off_proved(&unproved, &settings, &rng);
        settings_free(&settings);
    }
    for (int i = 0; i < unproved.count; i++)
        print_error("%s changed no result of %s\n", unproved.params[i]->name, rules->name);
    assert_int_equal(unproved.count, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_parameter_can_change_a_result),
    };
    return run_on_each_rule_set(tests, COUNT_OF(tests));
}
