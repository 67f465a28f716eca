// Text from a word processor or a forum, against the clean text that it was made from.
#include "base/read/source.h"
#include "lua/script/script.h"
#include "support/testing.h"

#include <string.h>

static void expect_read_as(const char *pasted, const char *clean) {
    SCOPED(arena_free) Arena memory = {0};
    Faults faults = {0};
    const Source *source = source_from_bytes(&memory, "x.lua", pasted, strlen(pasted), &faults);
    const Script *script = script_read(&memory, source, &faults);
    require(script, "%s", faults.text.bytes);
    assert_string_equal(script->source->text, clean);
}

TEST(curly_quotes_round_a_text_become_straight) {
    static const char *const cases[][2] = {
        {"x = “win_a”", "x = \"win_a\""},
        {"x = ‘win_a’", "x = 'win_a'"},
        {"x = {”a”,”b”}", "x = {\"a\",\"b\"}"},
        {"x = „a“", "x = \"a\""},
        {"x = “a\"; y = \"b”", "x = \"a\"; y = \"b\""},
        {"x = { “”, “ ” }", "x = { \"\", \" \" }"},
        {"f(“a “ .. b .. “ c”)", "f(\"a \" .. b .. \" c\")"},
        {"if a == “b” then return “c” else return “d” end",
         "if a == \"b\" then return \"c\" else return \"d\" end"},
        {"x = “a” y = “b”", "x = \"a\" y = \"b\""},
        {"x = a == “b” and “c” or “d” -- the “e”", "x = a == \"b\" and \"c\" or \"d\" -- the “e”"},
        {"x = t[“a”] + roll “2d6”", "x = t[\"a\"] + roll \"2d6\""},
        {"if a == “b” then tell “c” end", "if a == \"b\" then tell \"c\" end"},
        {"if a == “b” then local c = “d” end", "if a == \"b\" then local c = \"d\" end"},
        {"x = “a” t.b = “c”", "x = \"a\" t.b = \"c\""},
    };
    FOR_EACH (one, cases, COUNT_OF(cases))
        expect_read_as((*one)[0], (*one)[1]);
}

TEST(marks_within_a_text_stay_in_it) {
    static const char *const cases[][2] = {
        {"x = “the King’s men”", "x = \"the King’s men\""},
        {"x = ‘the King’s men’", "x = 'the King’s men'"},
        {"f(“a range of 12” at most”, 1)", "f(\"a range of 12” at most\", 1)"},
        {"f(“he says “hold” and fires”)", "f(\"he says “hold” and fires\")"},
        {"f(“a -- b”, [[“c”]])", "f(\"a -- b\", [[“c”]])"},
        {"f(\"he says “hold”\", “a”)", "f(\"he says “hold”\", \"a\")"},
        {"f(“he says \\“hold\\” twice”)", "f(\"he says \\\"hold\\\" twice\")"},
        {"f(‘it\\’s’)", "f('it\\'s')"},
    };
    FOR_EACH (one, cases, COUNT_OF(cases))
        expect_read_as((*one)[0], (*one)[1]);
}

TEST(strange_spaces_and_fences_go_and_the_lines_stay) {
    static const char *const cases[][2] = {
        {"\uFEFFx = 1\r\ny = 2\r\n", "x = 1\ny = 2\n"},
        {"\u00A0\u00A0x\u00A0=\u3000\"a\u00A0b\"", "  x = \"a b\""},
        {"x\u200B = 1", "x = 1"},
        {"```lua\nx = 1\n```\n", "\nx = 1\n\n"},
        {"[code]x = t[code]\n[/code]", "x = t[code]\n"},
        {"#!/usr/bin/lua\nx = 1", "\nx = 1"},
    };
    FOR_EACH (one, cases, COUNT_OF(cases))
        expect_read_as((*one)[0], (*one)[1]);
}

TEST(text_that_lua_accepts_is_left_as_it_is) {
    const char *text = "x = \"“a”, ‘b’\u00A0```\" .. '”' -- “\u200B";
    expect_read_as(text, text);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(curly_quotes_round_a_text_become_straight),
        cmocka_unit_test(marks_within_a_text_stay_in_it),
        cmocka_unit_test(strange_spaces_and_fences_go_and_the_lines_stay),
        cmocka_unit_test(text_that_lua_accepts_is_left_as_it_is),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
