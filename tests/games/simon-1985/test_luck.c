// Dice kept apart by man and purpose: they are fair, and variants of a scenario go on sharing them.
#include "games/simon-1985/table.h"

enum { GAMES = 2000 };

// Games whose winner a change alters. Their share is the variance of the paired difference.
static int games_turned_by(int *parameter, int value) {
    static Outcome before[GAMES];
    for (int number = 0; number < GAMES; number++)
        before[number] = board_play(&board, number + 1, NULL).outcome;
    int usual = *parameter, turned = 0;
    *parameter = value;
    lay_table_again();
    for (int number = 0; number < GAMES; number++)
        turned += board_play(&board, number + 1, NULL).outcome != before[number];
    *parameter = usual;
    lay_table_again();
    return turned;
}

// With all dice drawn from one generator in order of use, these would be about 380, 500 and 215.
TEST(a_small_change_turns_few_games) {
    assert_in_range(games_turned_by(&params->charge_test, TEST_IF_HIT), 1, 260);
    assert_in_range(games_turned_by(&params->tactics[NATIVES].aim_from_cover, 80), 1, 230);
    assert_in_range(games_turned_by(&params->on_the_spot, 35), 1, 125);
}

static void roll_each(int *rolls) {
    int count = 0;
    rolls[count++] = stream_below(&game->arrivals_luck, PERCENT);
    for (int side = 0; side < BOTH_SIDES; side++) {
        rolls[count++] = stream_below(&game->forces[side].deck.luck, PERCENT);
        FOR_EACH (man, game->forces[side].men, params->men[side])
            for (int purpose = 0; purpose < PURPOSES; purpose++)
                rolls[count++] = stream_below(&man->luck[purpose], PERCENT);
    }
}

TEST(no_two_purposes_or_men_roll_alike) {
    enum { LUCKS = 1 + BOTH_SIDES * (1 + 2 * PURPOSES), DRAWS = 4 };
    static int alike[LUCKS * DRAWS][LUCKS * DRAWS];
    params->men[BRITISH] = params->men[NATIVES] = 2;
    for (int trial = 0; trial < GAMES; trial++) {
        int rolls[LUCKS * DRAWS];
        restart();
        for (int first = 0; first < LUCKS * DRAWS; first += LUCKS)
            roll_each(&rolls[first]);
        for (int i = 0; i < LUCKS * DRAWS; i++)
            for (int j = 0; j < i; j++)
                alike[i][j] += rolls[i] == rolls[j];
    }
    for (int i = 0; i < LUCKS * DRAWS; i++)
        for (int j = 0; j < i; j++) // 20 are expected
            assert_in_range(alike[i][j], 1, 50);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_TABLE(a_small_change_turns_few_games),
        ON_TABLE(no_two_purposes_or_men_roll_alike),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
