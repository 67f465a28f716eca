// Where the library differs from Lua's own: order, names and the story.
#include "support/sandboxes.h"
#include "support/testing.h"

#define KEYS_OF                                                                                    \
    "local function keys_of(t, names) local by_pairs, by_next = {}, {} "                           \
    "for k in pairs(t) do by_pairs[#by_pairs + 1] = tostring(names and t[k] or k) end "            \
    "for k in next, t do by_next[#by_next + 1] = tostring(names and t[k] or k) end "               \
    "assert(table.concat(by_pairs, ' ') == table.concat(by_next, ' ')) "                           \
    "return table.concat(by_pairs, ' ') end "

TEST(it_holds_these_names_and_no_others) {
    assert_lua_tells(
        KEYS_OF "for _, t in ipairs{_G, math, string, table, utf8, coroutine} do "
                "tell(keys_of(t)) end",
        "_G _VERSION assert coroutine error getmetatable ipairs math next pairs pcall rawequal "
        "rawget rawlen rawset select setmetatable string table tell tonumber tostring type utf8 "
        "xpcall\n"
        "abs acos asin atan ceil cos deg exp floor fmod huge log max maxinteger min mininteger "
        "modf pi rad randomseed sin sqrt tan tointeger type ult\n"
        "byte char dump find format gmatch gsub len lower match rep reverse sub upper\n"
        "concat insert move pack remove sort unpack\n"
        "char charpattern codepoint codes len offset\n"
        "close create isyieldable resume running status wrap yield");
    assert_lua_stops("string.dump(tell)", "a rules file cannot use \"dump\"");
    assert_lua_stops("coroutine.close(coroutine.create(tell))", "cannot use \"close\"");
}

TEST(keys_come_in_a_defined_order) {
    assert_lua_tells(KEYS_OF "tell(keys_of{b = 1, [true] = 1, [0] = 1, 'x', 'y', [-1.5] = 1, "
                             "ab = 1, a = 1, [false] = 1, [9] = 1, ['é'] = 1, Z = 1, [2.5] = 1})",
                     "1 2 9 -1.5 0 2.5 Z a ab b é false true");
    assert_lua_tells(KEYS_OF "local m = math.mininteger tell(keys_of({[m + 2] = 3, [m] = 1, "
                             "[m + 1] = 2, [-1 / 0] = 0, ['a\\0b'] = 5, ['a\\0a'] = 4}, true))",
                     "0 1 2 3 4 5");
}

TEST(objects_come_in_the_order_of_their_making) {
    assert_lua_tells(KEYS_OF "local t, want = {[coroutine.running()] = 1, [type] = 2, [tell] = 3}, "
                             "'1 2 3' "
                             "for i = 4, 200 do local junk = {{}, {}} want = want .. ' ' .. i "
                             "t[i % 3 == 0 and {} or i % 3 == 1 and function() return i end "
                             "or coroutine.create(type)] = i end tell(keys_of(t, true) == want)",
                     "true");
}

TEST(every_function_has_a_name_of_its_own) {
    assert_lua_tells(
        "local seen = {} "
        "for _, t in ipairs{_G, math, string, table, utf8, coroutine, getmetatable(''),"
        " getmetatable(_G), {ipairs{}, pairs{}, utf8.codes'', (('').gmatch('', ''))}} "
        "do for _, f in pairs(t) do if type(f) == 'function' then "
        "local name = tostring(f) assert(name:match'^function: [1-9]%d?%d?$', name) "
        "assert(not seen[name]) seen[name] = true end end end tell(next(seen) ~= nil)",
        "true");
    assert_lua_tells("local t = {} local name = tostring(t) tell(name:match'^table: %d%d?%d?$' and "
                     "('%s %% %p %p'):format(t, t, 1) == name .. ' % ' .. name .. ' (null)')",
                     "true");
}

TEST(fields_may_be_cleared_or_set_on_the_way) {
    for (int size = 4; size <= 40; size += 36)
        for (int by_next = 0; by_next < 2; by_next++) {
            SCOPED_TEXT code =
                text_format("local n, t, visits, sum = %d, {}, 0, 0 "
                            "for i = 1, n do t[i], t[100 + i] = 1, 1 end "
                            "for k, v in %s do visits, sum, t[k] = visits + 1, sum + v, nil "
                            "if k < 100 then t[k + 1] = nil t[100 + k] = 5 end end "
                            "tell(visits / n, sum / n, next(t))",
                            size, by_next ? "next, t" : "pairs(t)");
            assert_lua_tells(code.bytes, "1.5 3.5 nil");
        }
}

TEST(next_goes_through_a_large_table_once) {
    const char *code = "local t, n = {}, 0 for i = 1, 3000 do t['k' .. i] = {i} end "
                       "for k, v in next, t do for _, i in next, v do n = n + i end end "
                       "local k = next(t, next(t)) t.k100a = 1 "
                       "for _ in next, t do n = n + 1 end tell(n, next(t, 'k998'), nil)";
    SCOPED_TEXT output = try_lua(code, 3 * TRIAL_STEPS).output;
    assert_string_equal(output.bytes, "4504501 k999 nil");
}

TEST(sorting_is_stable_and_survives_any_answers) {
    assert_lua_tells("local t = {'bb', 'c', 'aa', 'a', 'cc', 'b'} "
                     "table.sort(t, function(a, b) return #a < #b end) tell(table.concat(t, ' '))",
                     "c a b bb aa cc");
    assert_lua_tells("local t, n = {}, 0 for i = 1, 500 do t[i] = i end "
                     "table.sort(t, function() n = n + 1 t[n % 500] = nil return n % 7 < 4 end) "
                     "table.sort(t, function(a, b) return a >= b end) "
                     "for i = 1, 500 do assert(t[i] == 501 - i) end tell(#t)",
                     "500");
}

TEST(nan_has_no_sign) {
    assert_lua_tells("for _, x in ipairs{0 / 0, -(0 / 0)} do tell('%f %s', x, x, tostring(x), "
                     "('%g %s'):format(x, x), table.concat{x}) end",
                     "nan nan nan nan nan nan\nnan nan nan nan nan nan");
}

TEST(a_story_line_is_what_a_beginner_expects) {
    static const char *const cases[][2] = {
        {"'%d fall', 6 / 2", "3 fall"},
        {"'%s and %s', 3.0, 3.5", "3 and 3.5"},
        {"3.0, nil, true, 'x'", "3 nil true x"},
        {"'Left:', 4, 'of ', 5", "Left: 4 of 5"},
        {"'50% lost'", "50% lost"},
        {"'50%done, 100%% sure'", "50%done, 100% sure"},
        {"'50% of %d, or %d%', 8, 4", "50% of 8, or 4%"},
        {"'%d%%d', '7'", "7%d"},
        {"'%5.1f|%-3d|%+03d|%x', 2.25, 1, 2, 255", "  2.2|1  |+02|ff"},
        {"'%-4s|%4s|%.2s|%q', 'é', 'é', 'ééé', 'a'", "é   |   é|éé|\"a\""},
        {"'%s', setmetatable({}, {__tostring = function() return 'Guards' end})", "Guards"}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        SCOPED_TEXT code = text_format("tell(%s)", cases[i][0]);
        assert_lua_tells(code.bytes, cases[i][1]);
    }
    assert_lua_stops("tell('%d fall', 7 / 2)", "%d tells a whole number, and is given 3.5");
    assert_lua_stops("tell('%d and %2d', 1)", "no value for the %2d");
    assert_lua_stops("tell('%f', 'many')", "is given \"many\"");
    assert_lua_stops("tell('%d', nil)", "is given nil");
}

TEST(a_long_line_is_cut_between_characters) {
    SCOPED_TEXT output = try_lua("tell('x%s%s', ('é'):rep(9000), 'y')", TRIAL_STEPS).output;
    assert_int_equal(output.length, 10002);
    assert_string_equal(output.bytes + 9997, "é...");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_holds_these_names_and_no_others),
        cmocka_unit_test(keys_come_in_a_defined_order),
        cmocka_unit_test(objects_come_in_the_order_of_their_making),
        cmocka_unit_test(every_function_has_a_name_of_its_own),
        cmocka_unit_test(fields_may_be_cleared_or_set_on_the_way),
        cmocka_unit_test(next_goes_through_a_large_table_once),
        cmocka_unit_test(sorting_is_stable_and_survives_any_answers),
        cmocka_unit_test(nan_has_no_sign),
        cmocka_unit_test(a_story_line_is_what_a_beginner_expects),
        cmocka_unit_test(a_long_line_is_cut_between_characters),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
