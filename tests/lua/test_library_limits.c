// No function of the library works without paying, or lets a file get round a limit.
#include "support/sandboxes.h"
#include "support/testing.h"

#include <string.h>

#define STEPS "300,000,000 steps"
#define MEMORY "64 MB of memory"
#define DEPTH "too deeply"

TEST(one_call_cannot_run_away) {
    const char *const *calls = STRINGS(
        "string.rep('', 1 << 60)", "table.move({}, 1, 1 << 60, 2)", "table.insert(liar, 1, 0)",
        "table.remove(liar, 1)", "table.concat(liar)", "text:find('a*a*a*a*a*b')",
        "text:match('(.-)(.-)(.-)b')", "text:gsub('.-.-.-b', '')",
        "text:gmatch(('a?'):rep(40) .. 'b')()", "text:find('(.*)%1b')", "text:find('%bab')",
        "text:find(text:sub(5000) .. 'b', 1, true)", "text:find('[^' .. text .. ']')",
        "text:gsub('', ('%0'):rep(5000))");
    for (; *calls; calls++) {
        SCOPED_TEXT code = text_format(
            "local text = ('a'):rep(20000) local liar = setmetatable({}, {__len = function() "
            "return 1 << 60 end, __index = type}) local _ = %s",
            *calls);
        assert_lua_stops(code.bytes, STEPS);
    }
}

static int64_t steps_for(const char *call, int size) {
    SCOPED_TEXT code =
        text_format("local n = %d local text, list, set = ('1'):rep(n), {}, {} "
                    "for i = 1, n do list[i], set[-i] = 1, 1 end "
                    "local stray, f = 'a' .. ('\\128'):rep(n), function() end local _ = %s",
                    size, call);
    Trial trial = try_lua(code.bytes, MOST_STEPS / 2);
    require(trial.sound, "%s", trial.output.bytes);
    text_free(&trial.output);
    return trial.steps;
}

TEST(work_is_paid_for_in_proportion) {
    enum { SIZE = 4000 };
    const char *const *calls = STRINGS(
        "text:byte(1, -1)", "text:upper()", "text:lower()", "text:reverse()", "text:find('2')",
        "tonumber(text)", "text + 1", "('%.1s'):format(text)", "text:format()", "utf8.len(text)",
        "utf8.offset(text, n)", "utf8.codepoint(text, 1, -1)", "pcall(utf8.len, stray)",
        "table.unpack(list)", "table.concat(list)", "table.sort(list)", "table.sort{text, text}",
        "table.insert(list, 1, 1)", "table.remove(list, 1)", "pairs(list)", "pairs(set)",
        "next(set)", "tell(text)", "('%f'):format(1e300)");
    int64_t idle = steps_for("0", SIZE);
    for (; *calls; calls++)
        require(steps_for(*calls, SIZE) - idle >= SIZE, "%s is too cheap", *calls);
    assert_true(steps_for("select('#', table.unpack(list))", SIZE) >=
                steps_for("table.unpack(list)", SIZE) + SIZE);
}

static void assert_nothing_catches(const char *runaway, const char *words) {
    const char *const *shelters = STRINGS(
        "pcall(f)", "xpcall(f, function() return 'all is well' end)", "xpcall(error, f)",
        "coroutine.resume(coroutine.create(f))", "pcall(coroutine.wrap(f))",
        "coroutine.wrap(function() pcall(f) end)()",
        "pcall(function() local x <close> = setmetatable({}, {__close = f}) error() end)",
        "pcall(coroutine.wrap(function() "
        "local x <close> = setmetatable({}, {__close = function() error('other') end}) f() end))");
    for (; *shelters; shelters++) {
        SCOPED_TEXT code = text_format("local function f() %s end %s", runaway, *shelters);
        assert_lua_stops(code.bytes, words);
    }
}

TEST(nothing_catches_the_limit_of_steps) {
    assert_nothing_catches("while true do end", STEPS);
}

TEST(nothing_catches_the_limit_of_memory) {
    assert_nothing_catches("return ('x'):rep(1 << 20):rep(100)", MEMORY);
    assert_lua_stops("local s, t = ('x'):rep(1 << 20), {} "
                     "while true do pcall(function() t[#t + 1] = s .. #t end) end",
                     MEMORY);
}

TEST(nothing_catches_a_full_stack) {
    assert_nothing_catches("string.gsub('a', 'a', f)", DEPTH);
    assert_nothing_catches("coroutine.resume(coroutine.create(f))", DEPTH);
    assert_nothing_catches("pcall(f)", DEPTH);
    assert_lua_stops("local function f() return 1 + f() end pcall(f)", DEPTH);
}

// Steps alone would let thousands of these pass between two looks at the clock.
TEST(slow_words_are_stopped_by_the_clock) {
    const char *const *hoards =
        STRINGS("('x'):rep(20000)", "select('#', table.unpack({}, 1, 99999))");
    for (; *hoards; hoards++) {
        for (const char *const *call = STRINGS("f()", "coroutine.wrap(f)()"); *call; call++) {
            SCOPED_TEXT code = text_format("local function f() local a = %s use_up_time() "
                                           "for _ = 1, 50 do local _ = a < a end end %s",
                                           *hoards, *call);
            assert_lua_stops(code.bytes, "10 seconds");
        }
    }
}

TEST(garbage_is_no_hoard) {
    assert_lua_tells("local s, n = ('x'):rep(1 << 10):rep(1 << 10), 0 local kept = s:rep(20) "
                     "for i = 1, 60 do n = n + #table.concat{s, s} end tell(n >> 20)",
                     "120");
}

TEST(finalisers_and_weak_tables_are_refused) {
    assert_lua_stops("setmetatable({}, {__gc = true})", "cannot use __gc");
    assert_lua_stops("setmetatable({}, {__mode = 'k'})", "cannot use __mode");
}

TEST(added_later_they_do_nothing) {
    assert_lua_tells("local meta = {} local t = setmetatable({{}}, meta) setmetatable({}, meta) "
                     "meta.__mode, meta.__gc = 'v', function() tell('finalised') end "
                     "for i = 1, 50000 do local junk = {i} end tell(#t)",
                     "1");
}

// Lua hashes such keys by their addresses. Where they fall decides when the table is rebuilt, which
// changes the length of a list with gaps, and the steps that are paid for memory.
TEST(the_length_of_a_list_with_gaps_is_always_the_same) {
    static const char code[] =
        "local lengths, stock = '', {type, tell, pairs, ipairs{}, (coroutine.running())} "
        "for trial = 1, 1000 do "
        "  local keys = {{}, function() return trial end, stock[trial % 5 + 1], {}} "
        "  local t = {[keys[1]] = 1, [keys[2]] = 1, [keys[3]] = 1, [keys[4]] = 1, "
        "    1, nil, nil, nil, nil, nil, nil, 8} "
        "  t[keys[1]], t[keys[3]] = nil t[{}] = true lengths = lengths .. #t end "
        "tell(lengths)";
    enum { TRIALS = 4 };
    Sandbox in_the_way[TRIALS];
    Trial first = try_lua(code, TRIAL_STEPS);
    assert_true(first.sound && strchr(first.output.bytes, '1') && strchr(first.output.bytes, '8'));
    for (int i = 0; i < TRIALS; i++) {
        sandbox_open(&in_the_way[i], NULL, NULL);
        Trial again = try_lua(code, TRIAL_STEPS);
        assert_string_equal(again.output.bytes, first.output.bytes);
        assert_int_equal(again.steps, first.steps);
        text_free(&again.output);
    }
    for (int i = 0; i < TRIALS; i++)
        sandbox_close(&in_the_way[i]);
    text_free(&first.output);
}

TEST(the_heaps_of_many_threads_all_lie_alike) {
    enum { HEAPS = 1100 };
    SCOPED(free_pointer) Heap *heaps = allocate(HEAPS, sizeof *heaps);
    uint32_t first = (uint32_t)(uintptr_t)heap_resize(heaps, NULL, 0, 1);
    for (int i = 1; i < HEAPS; i++)
        assert_int_equal((uint32_t)(uintptr_t)heap_resize(&heaps[i], NULL, 0, 1), first);
    FOR_EACH (heap, heaps, HEAPS)
        heap_free(heap);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_call_cannot_run_away),
        cmocka_unit_test(work_is_paid_for_in_proportion),
        cmocka_unit_test(nothing_catches_the_limit_of_steps),
        cmocka_unit_test(nothing_catches_the_limit_of_memory),
        cmocka_unit_test(nothing_catches_a_full_stack),
        cmocka_unit_test(slow_words_are_stopped_by_the_clock),
        cmocka_unit_test(garbage_is_no_hoard),
        cmocka_unit_test(finalisers_and_weak_tables_are_refused),
        cmocka_unit_test(added_later_they_do_nothing),
        cmocka_unit_test(the_length_of_a_list_with_gaps_is_always_the_same),
        cmocka_unit_test(the_heaps_of_many_threads_all_lie_alike),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
