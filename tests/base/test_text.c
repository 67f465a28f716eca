#include "base/names.h"
#include "base/utf8.h"
#include "support/testing.h"

#include <string.h>

#define REPLACEMENT "\xEF\xBF\xBD"

static Text text;

static void assert_wrote(const char *expected) {
    assert_string_equal(text_string(&text), expected);
    text_free(&text);
}

TEST(formatted_text_of_any_length_is_whole) {
    for (int width = 1; width < 300; width++) {
        text_addf(&text, "<%*d>", width, 7);
        assert_int_equal(strlen(text.bytes), width + 2);
        assert_string_equal(text.bytes + width, "7>");
        text_free(&text);
    }
}

TEST(empty_text_is_an_empty_string) {
    text_add(&text, "gone");
    text_clear(&text);
    assert_wrote("");
    char *released = text_release(&text);
    assert_string_equal(released, "");
    free(released);
}

TEST(padding_counts_columns_and_not_bytes) {
    text_add_padded(&text, "é", 3);
    text_add_padded(&text, "兵", -3);
    text_add_padded(&text, "long", 2);
    assert_wrote("é   兵long");
    const char *coloured = "\033[1me\xCC\x81\033[0m";
    assert_int_equal(utf8_columns(coloured, strlen(coloured)), 1);
}

TEST(control_codes_and_bad_bytes_are_not_printed) {
    text_add_printable(&text, "a\033[2J\tb\xFF\xC2\x9Bé");
    assert_wrote("a" REPLACEMENT "[2J b" REPLACEMENT REPLACEMENT "é");
}

TEST(wrapped_lines_fit_the_screen_and_lose_no_word) {
    Text words = {0};
    text_repeat(&words, "mêlée ", 19);
    text_add(&words, "end");
    text_add(&text, "Note: ");
    text_add_wrapped(&text, words.bytes, 2);
    text_free(&words);
    assert_wrote("Note: mêlée mêlée mêlée mêlée mêlée mêlée mêlée mêlée mêlée mêlée mêlée mêlée\n"
                 "  mêlée mêlée mêlée mêlée mêlée mêlée mêlée end\n");
}

TEST(a_short_string_is_cut_between_characters) {
    for (int lead = 0; lead < 3; lead++) {
        text_repeat(&text, "x", lead);
        text_repeat(&text, "兵", 100);
        ShortText cut = shortf("%s", text.bytes);
        assert_true(utf8_is_valid(cut.text));
        assert_string_equal(cut.text + strlen(cut.text) - 3, "...");
        text_free(&text);
    }
}

TEST(numbers_are_grouped_and_read_back_exactly) {
    assert_string_equal(with_commas(999).text, "999");
    assert_string_equal(with_commas(1000005).text, "1,000,005");
    assert_string_equal(with_commas(UINT64_MAX).text, "18,446,744,073,709,551,615");
    assert_string_equal(exact_number(0.1).text, "0.1");
    for (int i = 1; i < 1000; i++)
        assert_true(strtod(exact_number(i / 997.0).text, NULL) == i / 997.0);
}

TEST(only_well_formed_utf8_is_valid) {
    assert_true(utf8_is_valid("aé兵\xF0\x9F\x8E\xB2\xF4\x8F\xBF\xBF"));
    const char *bad[] = {"\x80",     "\xC0\xAF",         "\xE0\x80\xAF", "\xED\xA0\x80",
                         "\xE5\x85", "\xF4\x90\x80\x80", "caf\xE9"};
    for (int i = 0; i < COUNT_OF(bad); i++)
        assert_false(utf8_is_valid(bad[i]));
}

TEST(names_match_as_people_type_them) {
    assert_true(same_name(" Rapid fire-AT ", "rapid_fire_at"));
    assert_true(same_name("zones . Kraal", "zones.kraal"));
    assert_false(same_name("rapidfire", "rapid_fire"));
    assert_false(same_name("jock", "jocks"));
    text_add_folded_name(&text, " Final - Perimeter ");
    assert_wrote("final_perimeter");
}

static const char *const names[] = {"jocks", "rapid_fire_at", "turns", NULL};

TEST(lists_of_names_are_searched_and_told) {
    assert_int_equal(name_index("Turns", names), 2);
    assert_int_equal(name_index("turn", names), -1);
    text_add_names(&text, names, "or");
    assert_wrote("jocks, rapid_fire_at or turns");
}

static void assert_guess(const char *typed, const char *expected) {
    Guess guess = {.typed = typed};
    guess_offer_all(&guess, names);
    assert_int_equal(text_add_guess(&text, &guess), expected[0] != '\0');
    assert_wrote(expected);
}

TEST(only_a_near_name_is_suggested) {
    assert_guess("jokcs", " Did you mean \"jocks\"?");
    assert_guess("rapid", " Did you mean \"rapid_fire_at\"?");
    assert_guess("elephants", "");
    assert_guess("", "");
    char endless[1000] = {0};
    assert_guess(memset(endless, 'x', sizeof endless - 1), "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(formatted_text_of_any_length_is_whole),
        cmocka_unit_test(empty_text_is_an_empty_string),
        cmocka_unit_test(padding_counts_columns_and_not_bytes),
        cmocka_unit_test(control_codes_and_bad_bytes_are_not_printed),
        cmocka_unit_test(wrapped_lines_fit_the_screen_and_lose_no_word),
        cmocka_unit_test(a_short_string_is_cut_between_characters),
        cmocka_unit_test(numbers_are_grouped_and_read_back_exactly),
        cmocka_unit_test(only_well_formed_utf8_is_valid),
        cmocka_unit_test(names_match_as_people_type_them),
        cmocka_unit_test(lists_of_names_are_searched_and_told),
        cmocka_unit_test(only_a_near_name_is_suggested),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
