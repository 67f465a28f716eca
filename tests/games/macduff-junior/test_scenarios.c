// Whole games: that they finish, and that nothing but the armies and the ground favours a side.
#include "games/list.h"
#include "games/macduff-junior/game.h"
#include "support/games.h"
#include "support/random_settings.h"
#include "support/surprise.h"
#include "support/testing.h"

#include <string.h>

enum { GAMES = 6000 };

typedef struct {
    int outcomes[OUTCOME_COUNT];
    int past_turn_six;
} Record;

static const RuleSet *rules(void) {
    return find_rule_set("macduff-junior");
}

static Record play(const Settings *settings, int games) {
    Conflicts conflicts;
    require(settings_check(settings, &conflicts), "%s", conflicts.items[0].reason);
    Record record = {{0}, 0};
    Board board;
    board_set_up(&board, settings);
    for (int game = 1; game <= games; game++) {
        GameResult result = board_play(&board, game, NULL);
        record.outcomes[result.outcome]++;
        record.past_turn_six += result.metrics[TURNS] > 6;
    }
    board_put_away(&board);
    return record;
}

static void require_even(int one, int other, const char *what) {
    require(one > GAMES / 10 &&
                surprise_of_counts((int[]){one, other}, (double[]){0.5, 0.5}, 2) < 4,
            "%s: %d wins against %d", what, one, other);
}

static Settings mirror(void) {
    for (int i = 0; i < starting_point_count(rules()); i++) {
        Settings settings = starting_point(rules(), i);
        if (strcmp(side_name(&settings, 0), "Reds") == 0)
            return settings;
        settings_free(&settings);
    }
    require(false, "there is no mirror scenario");
}

TEST(shipped_games_finish_are_mostly_decided_and_are_no_walkovers) {
    for (int i = 0; i < starting_point_count(rules()); i++) {
        Settings settings = starting_point(rules(), i);
        Record record = play(&settings, 1000);
        assert_int_equal(record.outcomes[UNFINISHED], 0);
        assert_in_range(record.outcomes[DRAW], 0, 200);
        assert_in_range(record.outcomes[WIN_A], 100, 800);
        settings_free(&settings);
    }
}

// The author's own trial was still going after six turns.
TEST(a_small_even_game_usually_outlasts_six_turns) {
    Settings settings = mirror();
    assert_in_range(play(&settings, 1000).past_turn_six, 800, 1000);
    settings_free(&settings);
}

TEST(the_mirror_is_even_from_any_pair_of_edges) {
    Settings settings = mirror();
    MacduffParams *p = settings.values;
    for (Edge edge = NORTH; edge < NO_EDGE; edge++) {
        p->forces[0].edge = edge;
        p->forces[1].edge = (edge + 2) % NO_EDGE;
        Record record = play(&settings, GAMES);
        require_even(record.outcomes[WIN_A], record.outcomes[WIN_B], "turned");
    }
    settings_free(&settings);
}

// The ground is lopsided, so a habit of going left would favour one side.
TEST(mixed_armies_are_even_on_ground_that_is_reflected) {
    Settings settings = settings_new(rules());
    MacduffParams *p = settings.values;
    strcpy(p->map, "..........\n....,.....\n..........\n.TT..,....\n..........\n.....~~...\n"
                   "..........\n.....~~...\n..........\n.TT..,....\n..........\n....,.....\n"
                   "..........");
    p->forces[0].rows[p->forces[0].row_count++] = p->forces[1].rows[0];
    p->forces[1] = p->forces[0];
    p->forces[1].edge = NORTH;
    Record record = play(&settings, 2 * GAMES);
    require_even(record.outcomes[WIN_A], record.outcomes[WIN_B], "reflected");
    settings_free(&settings);
}

TEST(an_army_does_as_well_as_side_b_as_it_does_as_side_a) {
    Settings settings = settings_new(rules());
    MacduffParams *p = settings.values;
    Record before = play(&settings, GAMES);
    Force first = p->forces[0];
    p->forces[0] = p->forces[1];
    p->forces[1] = first;
    require_even(before.outcomes[WIN_A], play(&settings, GAMES).outcomes[WIN_B], "swapped");
    settings_free(&settings);
}

TEST(the_order_of_a_list_changes_nothing) {
    Settings settings = settings_new(rules());
    Record before = play(&settings, 500);
    MacduffParams *p = settings.values;
    for (Force *force = p->forces; force < p->forces + 2; force++) {
        UnitRow first = force->rows[0];
        force->rows[0] = force->rows[force->row_count - 1];
        force->rows[force->row_count - 1] = first;
    }
    Record after = play(&settings, 500);
    assert_memory_equal(&before, &after, sizeof before);
    settings_free(&settings);
}

static Settings largest_map(void) {
    Settings settings = settings_new(rules());
    MacduffParams *p = settings.values;
    Rng rng = rng_for_game(1, 1);
    for (int i = 0; i < LONGEST_SIDE * (LONGEST_SIDE + 1); i++)
        p->map[i] =
            i % (LONGEST_SIDE + 1) == LONGEST_SIDE ? '\n' : "........,T~"[rng_below(&rng, 11)];
    p->game_turns = 200;
    return settings;
}

// Here routes are explored only in part, and not all are kept.
TEST(on_the_largest_map_games_finish_and_owe_nothing_to_those_before) {
    Settings settings = largest_map();
    Board board;
    board_set_up(&board, &settings);
    GameResult first = board_play(&board, 1, NULL), second = board_play(&board, 2, NULL);
    assert_true(first.outcome != UNFINISHED && second.outcome != UNFINISHED);
    assert_true(first.metrics[CHARGES] > 0);
    GameResult repeated = board_play(&board, 1, NULL);
    assert_true(same_result(rules(), &first, &repeated));
    board_put_away(&board);
    settings_free(&settings);
}

TEST(a_great_battle_spread_across_the_largest_map_is_played_out) {
    Settings settings = largest_map();
    MacduffParams *p = settings.values;
    for (Force *force = p->forces; force < p->forces + 2; force++) {
        force->tactics.deployment = IN_LINE;
        force->tactics.orders = RUSH;
        for (int i = 0; i < force->row_count; i++)
            force->rows[i].count *= 10;
    }
    assert_int_equal(play(&settings, 1).outcomes[UNFINISHED], 0);
    settings_free(&settings);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shipped_games_finish_are_mostly_decided_and_are_no_walkovers),
        cmocka_unit_test(a_small_even_game_usually_outlasts_six_turns),
        cmocka_unit_test(the_mirror_is_even_from_any_pair_of_edges),
        cmocka_unit_test(mixed_armies_are_even_on_ground_that_is_reflected),
        cmocka_unit_test(an_army_does_as_well_as_side_b_as_it_does_as_side_a),
        cmocka_unit_test(the_order_of_a_list_changes_nothing),
        cmocka_unit_test(on_the_largest_map_games_finish_and_owe_nothing_to_those_before),
        cmocka_unit_test(a_great_battle_spread_across_the_largest_map_is_played_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
