// Runs the same seeded trials in the sandbox and in Lua's own library, and compares every answer.
#include "support/sandboxes.h"
#include "support/testing.h"

#include <lualib.h>
#include <string.h>

// try() tells what a call gives. Errors are worded differently, so only the fact is told.
static const char preamble[] =
    "local seed = 1 "
    "local function die(n) seed = seed * 6364136223846793005 + 1 return (seed >> 33) % n + 1 end "
    "local function any(list) return list[die(#list)] end "
    "local function some(list, most) local s = '' for _ = 2, die(most + 1) do s = s .. any(list) "
    "end return s end "
    "local function show(...) local t = table.pack(...) for i = 1, t.n do t[i] = type(t[i]) == "
    "'table' and 'table' or ('%q'):format(t[i]) end return table.concat(t, ',') end "
    "local function answer(ok, ...) return ok and show(...) or 'error' end "
    "local function try(about, ...) tell(((about .. ' gives ' .. answer(pcall(...)))"
    ":gsub('[%%\\n]', {['%'] = '@', ['\\n'] = 'n'}))) end ";

static int tell(lua_State *L) {
    Text *output = lua_touserdata(L, lua_upvalueindex(1));
    text_addf(output, "%s%s", output->length ? "\n" : "", lua_tostring(L, 1));
    return 0;
}

static void assert_agreement(const char *trials) {
    SCOPED_TEXT code = text_format("%s%s", preamble, trials);
    SCOPED_TEXT own = {0};
    lua_State *L = luaL_newstate();
    luaL_openlibs(L);
    lua_pushlightuserdata(L, &own);
    lua_pushcclosure(L, tell, 1);
    lua_setglobal(L, "tell");
    require(luaL_dostring(L, code.bytes) == LUA_OK && own.bytes, "%s", lua_tostring(L, -1));
    lua_close(L);

    SCOPED_TEXT ours = try_lua(code.bytes, MOST_STEPS / 2).output;
    const char *found = text_string(&ours);
    size_t line = 0;
    for (size_t at = 0; at <= own.length; at++) {
        require(found[at] == own.bytes[at], "Lua: %.*s\nOurs: %.300s",
                (int)strcspn(own.bytes + line, "\n"), own.bytes + line, found + line);
        line = found[at] == '\n' ? at + 1 : line;
    }
}

TEST(sound_patterns_match_alike) {
    assert_agreement(
        "local bytes = {'a', 'a', 'a', 'b', 'b', 'B', '1', ' ', '(', ')', '-', ']', '^', '\\0', "
        "  '\\200', '%', '.', '\\t'} "
        "local singles = {'a', 'a', 'b', '.', '.', '%a', '%A', '%d', '%s', '%S', '%w', '%l', '%u', "
        "  '%p', '%c', '%x', '%g', '%%', '%.', '%(', '\\0', '\\200', '[ab]', '[^a]', '[a-b1]', "
        "  '[%d%s]', '[]]', '[^]]', '[a-]', '[%]-]', '[^%W_]', '[\\0-a]', '[--1]', '%z', '%Z'} "
        "local others = {'()', '%b()', '%bab', '%baa', '%f[%w]', '%f[^a]', '%f[\\0]', '(a*)%1', "
        "  '$.', '.^'} "
        "local function pattern(depth) local p = '' for _ = 1, die(3) do local kind = die(8) "
        "  p = p .. (kind == 1 and depth < 2 and '(' .. pattern(depth + 1) .. ')' "
        "    or kind == 2 and depth == 0 and any(others) "
        "    or any(singles) .. any{'', '', '*', '+', '-', '?'}) end return p end "
        "local function all(s, p, from) local t = {} "
        "  for a, b in s:gmatch(p, from) do t[#t + 1] = show(a, b) end return table.concat(t) end "
        "for _ = 1, 3000 do "
        "  local s, p = some(bytes, 12), any{'', '', '', '^'} .. pattern(0) .. any{'', '', '$'} "
        "  local from = die(2) == 1 and die(30) - 15 or nil local about = show(s, p, from) "
        "  try(about, string.find, s, p, from) try(about, string.match, s, p, from) "
        "  try(about, all, s, p, from) try(about, string.find, s, some(bytes, 2), from, true) "
        "  try(about, string.gsub, s, p, any{'', '<%0>', '%1%%', '%2', '%', 7, show, "
        "    {a = 1.0, b = false, B = {}, [2] = 'x'}}, from) "
        "end");
}

// Lua finds a fault in a pattern only on getting so far. Here it is found at once.
TEST(a_pattern_of_any_signs_is_refused_or_matches_alike) {
    SCOPED_TEXT code = text_format(
        "%s%s", preamble,
        "local signs = {'a', 'a', 'b', 'f', '1', '%', '[', ']', '(', ')', '^', '$', '*', '-', '?'} "
        "for _ = 1, 4000 do local s, p = some(signs, 8), some(signs, 6) "
        "  if pcall(string.match, s, p) then "
        "    tell('%s', ('try(%q, string.find, %q, %q)'):format(p, s, p)) end end");
    SCOPED_TEXT accepted = try_lua(code.bytes, MOST_STEPS / 2).output;
    assert_true(accepted.length > 50000);
    assert_agreement(accepted.bytes);
    assert_lua_stops("string.find('a', 'b[')", "this pattern has a [ with no ]");
    assert_lua_stops("string.find('50%', '50%')", "this pattern has a % at its end");
}

TEST(lists_change_alike) {
    assert_agreement(
        "local function place() return die(9) > 1 and die(9) - 2 or nil end "
        "for i = 1, 2500 do local t, u = {}, {} for j = 2, die(6) do t[j - 1] = die(50) end "
        "  local a, b, c, name = place(), place(), place(), any{'insert', 'append', 'remove', "
        "    'move', 'unpack', 'concat', 'sort'} "
        "  local list = i % 4 > 0 and t or setmetatable({}, {__index = t, __newindex = t, "
        "    __len = function() return #t end}) "
        "  local about, f = name .. show(#t, a, b, c), table[name] "
        "  if name == 'append' then try(about, table.insert, list, a) "
        "  elseif name == 'concat' then try(about, f, list, c, a, b) "
        "  elseif name == 'sort' then try(about, f, list, i % 2 == 0 and function(x, y) "
        "    return x > y end or nil) "
        "  elseif name == 'move' then try(about, f, list, a, b, c, i % 3 == 0 and u or nil) "
        "  else try(about, f, list, a, b) end "
        "  try(about, table.unpack, t, -1, 14) try(about, table.unpack, u, -1, 14) end "
        "local most, least = math.maxinteger, math.mininteger "
        "try('', table.unpack, {}, least, most) try('', table.unpack, {}, most - 1, most) "
        "try('', table.move, {}, least, most, 1) try('', table.move, {}, 1, 3, most - 1) "
        "try('', table.concat, {[most] = 'x'}, ',', most, most) try('', table.remove, {}, least)");
}

TEST(texts_are_made_alike) {
    assert_agreement(
        "for _, form in ipairs{'%d', '%5s|', '%.1f', '%%%s', '%q', '%g %g', '%', '%y', '%-3c'} do "
        "  for _, v in ipairs{65, 3.0, 3.5, 1e100, -1 / 0, '66', 'a\\nb', true} do "
        "    try(form, string.format, form, v, v) try(form, tostring, v) end end "
        "try('', string.rep, 'ab', 3, ',') try('', string.rep, 'ab', -1) "
        "try('', function() return '10' + 1, -'2', ('Ab'):upper():byte(1, -1) end) "
        "try('', function() local s = '' for at, code in utf8.codes('aé€') do "
        "  s = s .. at .. utf8.char(code) end return s, utf8.len(s), utf8.charpattern end)");
}

TEST(errors_and_coroutines_pass_values_alike) {
    assert_agreement(
        "try('', pcall, error, {}) try('', pcall, select, 2, 'a', nil, 'c') try('', pcall) "
        "try('', xpcall, error, function(e) return e .. '!' end, 'no', 0) "
        "try('', xpcall, math.max, error, 1, 2) "
        "local co = coroutine.create(function(a, b) "
        "  local ok, c = pcall(function() error(coroutine.yield(a + b), 0) end) "
        "  return coroutine.yield(ok, c) end) "
        "for i = 1, 4 do try('', coroutine.resume, co, i, 5) try('', coroutine.status, co) end "
        "local f = coroutine.wrap(function(...) coroutine.yield(...) error({}) end) "
        "try('', f, 1, nil) try('', pcall, f) try('', f) "
        "try('', function() for k, v in pairs(setmetatable({}, {__pairs = function() "
        "  return ipairs{7} end})) do return k, v end end)");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sound_patterns_match_alike),
        cmocka_unit_test(a_pattern_of_any_signs_is_refused_or_matches_alike),
        cmocka_unit_test(lists_change_alike),
        cmocka_unit_test(texts_are_made_alike),
        cmocka_unit_test(errors_and_coroutines_pass_values_alike),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
