// The code that counts steps, against plain Lua on the text that it was made from.
#include "base/read/source.h"
#include "dice/rng.h"
#include "lua/script/script.h"
#include "support/testing.h"

#include <lauxlib.h>
#include <lualib.h>
#include <string.h>

enum { PROGRAMS = 400, FUEL = 1000, MOST_INSTRUCTIONS = 10000000, INSTRUCTIONS_IN_A_WORD = 2 };

// In these forms B is a block, E an expression, N a number and V a variable. W is _ENV, L is a
// label of the form's own, and a space is any of the gaps. The forms that end a branch come first.
static const char *const gaps[] = {" ",
                                   " ",
                                   " ",
                                   " ",
                                   "\n",
                                   "\r\n",
                                   "\r",
                                   "\t",
                                   "--[[do]]",
                                   "--[==[\n]]while]==]",
                                   " -- repeat \"\n",
                                   " --[ goto\r"};
static const char *const variables[] = {"a", "n", "g", "t.n", "t[1]", "t['do']", "_ENV.g"};
static const char *const numbers[] = {"V",       "1",        "0xe+1",         "3e+0",  ".5",
                                      "0x.8p-1", "#'end'",   "-~2",           "N + N", "(N)// 2",
                                      "note(N)", "-(N) ^ 2", "(E and N or N)"};
static const char *const expressions[] = {"N",
                                          "nil",
                                          "...",
                                          "'\\'do\\\\'",
                                          "\"for\\z\n\t--\\\nend\"",
                                          "[=[]]\nrepeat]=]",
                                          "~1<<2>=1|4",
                                          "not E",
                                          "E == E",
                                          "N < N",
                                          "N ..'x'",
                                          "{ E ; n = E , [ N ] = E , }",
                                          "note{ E }",
                                          "note'do'",
                                          "note[[(]]",
                                          "t:note( E , E )",
                                          "function(n,...)B end",
                                          "(function(...)B return E end)( E )",
                                          "select( '#' , E )",
                                          "pcall( function ( ... ) B error'goto' end )",
                                          "pcall(function(...)B end)",
                                          "coroutine.wrap(function(...)B coroutine.yield(N)end)()"};
static const char *const statements[] = {
    "note( E );",
    "V = N ;",
    "V , V = N , N ;",
    ";",
    "local n = N ;",
    "local a , b = N ;",
    "local c <const> , d <close> = E , nil ;",
    "(note)( E );",
    "do B end",
    "if E then B elseif E then B else B end",
    "if(E)then B end",
    "while fuel() do B end",
    "while fuel()do end",
    "while(function(...)B return fuel()end)()do(note)(n)end",
    "while true do B if not fuel() then break end end",
    "repeat B local z = fuel() until not z ;",
    "repeat until not fuel();",
    "for n = 1 , 9 , 2 do B end",
    "for a = 1,50 do end",
    "for k , v in fuel do B end",
    "for n,a in ipairs{N,(function(...)B end)()}do B end",
    "::L:: B if fuel() then goto L end",
    "do :: L :: if not fuel() then goto L_ end goto L ::L_::end",
    "for i = 1 , 2 do if E then goto L end local z = 1 ; B ::L:: ; end",
    "local function f(...) B if fuel() then return f(...) end end f( E );",
    "function t.m:f(n,...)B return;end t.m:f(N);",
    "function h(...)return fuel()and h()end h();",
    "do local W = setmetatable({},{__index=W}) ; B end",
    "do local z<close> =setmetatable({},{__close=function(...)B end}) B end",
    "if not fuel() then return nil , E end"};

typedef struct {
    Rng rng;
    Text text;
    int labels;
} Writer;

#define ANY(writer, forms, few) (forms)[rng_below(&(writer)->rng, (few) ? (few) : COUNT_OF(forms))]

static void write_form(Writer *writer, const char *form, int depth) {
    int label = writer->labels++, few = depth > 0 ? 0 : 7;
    for (; *form; form++) {
        if (*form == 'W')
            text_add(&writer->text, "_ENV");
        else if (*form == 'B')
            write_form(writer, ANY(writer, STRINGS(" ", " S ", " S S ", " S S S "), 4), depth);
        else if (*form == 'S')
            write_form(writer, ANY(writer, statements, few), depth - 1);
        else if (*form == 'E')
            write_form(writer, ANY(writer, expressions, few), depth - 1);
        else if (*form == 'N')
            write_form(writer, ANY(writer, numbers, few), depth - 1);
        else if (*form == 'V')
            text_add(&writer->text, ANY(writer, variables, 0));
        else if (*form == 'L')
            text_addf(&writer->text, "label%d", label);
        else if (*form == ' ')
            text_add(&writer->text, ANY(writer, gaps, 0));
        else
            text_add_char(&writer->text, *form);
    }
}

static Text program(int seed) {
    Writer writer = {rng_for_game(1, (uint64_t)seed), {0}, 0};
    text_add(&writer.text,
             "local a, n = 1, 2; g, t = 3, {4, n = 5, ['do'] = 6, note = note, m = {}};");
    write_form(&writer, " S S S S ", 3);
    return writer.text;
}

typedef struct {
    Text trace; // each value that was noted, with its line; and last the error, if there was one
    int64_t fuel, steps, instructions;
} Run;

static Run *run_of(lua_State *L) {
    return *(Run **)lua_getextraspace(L);
}

static int note(lua_State *L) {
    luaL_where(L, 1);
    for (int i = 1; i <= lua_gettop(L); i++) {
        lua_pushvalue(L, i);
        text_addf(&run_of(L)->trace, "%s ",
                  lua_isstring(L, -1) ? lua_tostring(L, -1) : luaL_typename(L, -1));
        lua_pop(L, 1);
    }
    lua_settop(L, 1);
    return 1;
}

static int fuel(lua_State *L) {
    lua_pushboolean(L, true);
    return run_of(L)->fuel-- > 0;
}

// Gives no steps in advance, and so hears of every one.
static int take_note_of_steps(lua_State *L) {
    run_of(L)->steps -= lua_tointeger(L, 1);
    require(run_of(L)->steps < 100 * (int64_t)MOST_INSTRUCTIONS,
            "the counted program does not end");
    lua_pushinteger(L, 0);
    return 1;
}

static void count_instruction(lua_State *L, lua_Debug *frame) {
    (void)frame;
    require(++run_of(L)->instructions < MOST_INSTRUCTIONS, "the program does not end");
}

static Run run_code(const char *code, bool counts_steps) {
    Run run = {.fuel = FUEL};
    lua_State *L = luaL_newstate();
    *(Run **)lua_getextraspace(L) = &run;
    luaL_openlibs(L);
    lua_register(L, "note", note);
    lua_register(L, "fuel", fuel);
    require(luaL_loadbuffer(L, code, strlen(code), "=rules") == LUA_OK, "%s\n%s",
            lua_tostring(L, -1), code);
    if (counts_steps) {
        lua_pushcfunction(L, take_note_of_steps);
        lua_call(L, 1, 1);
    } else {
        lua_sethook(L, count_instruction, LUA_MASKCOUNT, 1);
    }
    if (lua_pcall(L, 0, 0, 0) != LUA_OK)
        text_addf(&run.trace, "error: %s", lua_tostring(L, -1));
    lua_close(L);
    return run;
}

static const Script *read_text(Arena *memory, const char *text, Faults *faults) {
    Source source = {"x.lua", arena_text(memory, text, strlen(text)), strlen(text)};
    return script_read(memory, &source, faults);
}

// Returns the steps that it took.
static int64_t expect_as_plain_lua(const char *text) {
    SCOPED(arena_free) Arena memory = {0};
    Faults faults = {0};
    const Script *script = read_text(&memory, text, &faults);
    require(script, "%s\n%s", faults.text.bytes, text);
    Run plain = run_code(text, false), counted = run_code(script->code, true);
    require(!strcmp(text_string(&plain.trace), text_string(&counted.trace)), "%s\n%s\n%s", text,
            text_string(&plain.trace), text_string(&counted.trace));
    require(plain.instructions <= INSTRUCTIONS_IN_A_WORD * (counted.steps + script->token_count),
            "%d instructions took %d steps:\n%s", (int)plain.instructions, (int)counted.steps,
            text);
    text_free(&plain.trace);
    text_free(&counted.trace);
    return counted.steps;
}

TEST(generated_programs_keep_their_meaning_and_lines_and_pay_for_their_work) {
    int busy = 0;
    for (int seed = 0; seed < PROGRAMS; seed++) {
        SCOPED_TEXT text = program(seed);
        busy += expect_as_plain_lua(text.bytes) > FUEL;
    }
    assert_true(busy > PROGRAMS / 2);
}

TEST(every_way_of_repeating_takes_steps) {
    const char *const *ways = STRINGS(
        "while fuel() do end", "repeat until not fuel()", "for _ in fuel do end",
        "for i = 1, 1000 do end", "::a:: if fuel() then goto a end",
        "goto b ::a:: do goto b end ::b:: while fuel() do goto a end",
        "::a:: (function() goto a ::a:: end)() if fuel() then goto a end",
        "local function f() if fuel() then return f() end end f()",
        "-- a comment\rwhile fuel() do end", "--[==[ ]] ]==] while fuel() do end --]]",
        "x = '\\\\' while fuel() do end --'", "x = '\\z\n' while fuel() do end --'",
        "x = 0xe--[[\n]] while fuel() do end", "string.gsub(('x'):rep(1000), '.', function() end)",
        "local _ENV = { fuel = fuel } while fuel() do end");
    for (; *ways; ways++)
        require(expect_as_plain_lua(*ways) >= FUEL, "%s", *ways);
}

TEST(a_file_cannot_name_the_counter) {
    SCOPED(arena_free) Arena memory = {0};
    const char *loop = "while fuel() do end", *code = read_text(&memory, loop, &(Faults){0})->code;
    const char *name = code + strlen("local ");
    SCOPED_TEXT text = text_format("%.*s = 1000000 %s", (int)strcspn(name, ","), name, loop);
    assert_int_equal(expect_as_plain_lua(text.bytes), expect_as_plain_lua(loop));
}

TEST(a_function_may_have_all_the_locals_that_lua_allows) {
    SCOPED_TEXT text = text_format("local a");
    text_repeat(&text, ", a", 199);
    text_add(&text, " while fuel() do note(a) end");
    assert_true(expect_as_plain_lua(text.bytes) >= FUEL);
}

TEST(the_edges_of_a_file_are_kept) {
    for (const char *const *text =
             STRINGS("", "--", "note(1) -- end", "return", "return note(...);",
                     "goto a local b ::a::", "\n\nerror('here')", "_ENV = nil; x = 1");
         *text; text++)
        assert_int_equal(expect_as_plain_lua(*text), 0);
}

TEST(a_damaged_program_is_refused_at_a_place_unless_lua_accepts_it) {
    static const char *const scraps[] = {
        "",       " end ",        "(",  ")",        "{",   "}", "\"", "=", ",", " If ", "[[", "!",
        " else ", "\xE2\x80\x9C", "\\", " return ", "\n#", ":"};
    lua_State *L = luaL_newstate();
    int refused = 0;
    for (int seed = 0; seed < PROGRAMS; seed++) {
        SCOPED(arena_free) Arena memory = {0};
        SCOPED_TEXT text = program(seed);
        Writer writer = {rng_for_game(2, (uint64_t)seed), {0}, 0};
        int start = rng_below(&writer.rng, (int)text.length);
        int end = least(start + (1 << rng_below(&writer.rng, 12)) / 16, (int)text.length);
        text_addf(&writer.text, "%.*s%s%s", start, text.bytes, ANY(&writer, scraps, 0),
                  text.bytes + end);
        Faults faults = {0};
        if (!read_text(&memory, writer.text.bytes, &faults)) {
            require(luaL_loadstring(L, writer.text.bytes) != LUA_OK, "%s", faults.text.bytes);
            require(strstr(faults.text.bytes, "x.lua:") && !strstr(faults.text.bytes, " near "),
                    "%s", faults.text.bytes);
            lua_settop(L, 0);
            refused++;
        }
        text_free(&faults.text);
        text_free(&writer.text);
    }
    lua_close(L);
    assert_true(refused > PROGRAMS / 2);
}

TEST(a_file_may_replace_what_the_library_gives) {
    for (const char *const *change =
             STRINGS("pairs = 1", "function pairs() end", "_G.pairs = 1", "_ENV['pa' .. 'irs'] = 1",
                     "local _ENV = { note = note, type = type }");
         *change; change++) {
        SCOPED_TEXT text = text_format("local old = pairs %s note(old == pairs and 1)", *change);
        expect_as_plain_lua(text.bytes);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_may_replace_what_the_library_gives),
        cmocka_unit_test(generated_programs_keep_their_meaning_and_lines_and_pay_for_their_work),
        cmocka_unit_test(every_way_of_repeating_takes_steps),
        cmocka_unit_test(a_file_cannot_name_the_counter),
        cmocka_unit_test(a_function_may_have_all_the_locals_that_lua_allows),
        cmocka_unit_test(the_edges_of_a_file_are_kept),
        cmocka_unit_test(a_damaged_program_is_refused_at_a_place_unless_lua_accepts_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
