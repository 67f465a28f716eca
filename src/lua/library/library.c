#include "lua/library/library.h"

#include "lua/library/parts.h"
#include "lua/library/stock.h"

#include <lualib.h>
#include <math.h>
#include <string.h>

// Both would let a game see when garbage is collected. Added to a metatable later, they do nothing:
// Lua looks for __gc only now, and sandbox/seed.c hides __mode from it.
static int base_setmetatable(lua_State *L) {
    take_steps(L, 2 * STEPS_TO_CALL);
    for (int i = 0; i < 2 && lua_istable(L, 2); i++) {
        lua_pushstring(L, i ? "__mode" : "__gc");
        if (lua_rawget(L, 2) != LUA_TNIL)
            raise_mistake(L,
                          "a rules file cannot use %s, since its games could then differ from "
                          "one machine to another. Take it out of the metatable.",
                          i ? "__mode (a weak table)" : "__gc (a finaliser)");
        lua_pop(L, 1);
    }
    return call_stock(L);
}

static int do_nothing(lua_State *L) {
    (void)L;
    return 0;
}

static int string_rep(lua_State *L) {
    lua_Integer times = luaL_checkinteger(L, 2);
    take_steps(L, times > 0 ? times : 0); // even of nothing
    return call_stock(L);
}

// Lua cuts the start of a part of a text to a size_t, which in a browser has 32 bits.
static void limit_start(lua_State *L) {
    if (lua_tointeger(L, 2) > INT32_MAX) {
        lua_pushinteger(L, INT32_MAX);
        lua_replace(L, 2);
    }
}

static int string_sub(lua_State *L) {
    limit_start(L);
    return call_stock(L);
}

static int string_byte(lua_State *L) {
    limit_start(L);
    return pay_for_values(L);
}

// Lua's iterator is a bare function, and may skip any number of stray bytes.
static int utf8_next_code(lua_State *L) {
    lua_Integer from = lua_tointeger(L, 2), length = (lua_Integer)text_length(L, 1);
    int results = call_stock(L);
    if (from >= 0 && from < length)
        take_steps(L, (results ? lua_tointeger(L, -2) : length) - from);
    return results;
}

static int utf8_codes(lua_State *L) {
    int results = call_stock(L);
    lua_pushvalue(L, -results);
    lua_pushcclosure(L, utf8_next_code, 1);
    lua_replace(L, -results - 1);
    return results;
}

// clang-format off
#define OWN(name) {#name, NULL}
#define END {NULL, NULL}

static const luaL_Reg base_functions[] = {
    OWN(assert), OWN(error), OWN(getmetatable), OWN(rawequal), OWN(rawget), OWN(rawlen),
    OWN(rawset), OWN(type), {"pcall", base_pcall}, {"select", pay_for_values},
    {"setmetatable", base_setmetatable}, {"tonumber", pay_for_text}, {"tostring", base_tostring},
    {"xpcall", base_xpcall}, END};

static const luaL_Reg math_functions[] = {
    OWN(abs), OWN(acos), OWN(asin), OWN(atan), OWN(ceil), OWN(cos), OWN(deg), OWN(exp), OWN(floor),
    OWN(fmod), OWN(log), OWN(max), OWN(min), OWN(modf), OWN(rad), OWN(sin), OWN(sqrt), OWN(tan),
    OWN(tointeger), OWN(type), OWN(ult), {"randomseed", do_nothing}, END};

static const luaL_Reg table_functions[] = {
    {"concat", table_concat}, {"insert", table_insert}, {"move", table_move},
    {"pack", pay_for_values}, {"remove", table_remove}, {"sort", table_sort},
    {"unpack", table_unpack}, END};

static const luaL_Reg string_functions[] = {
    OWN(len), {"sub", string_sub}, {"byte", string_byte}, {"char", pay_for_values},
    {"dump", refuse_function}, {"find", string_find}, {"format", string_format},
    {"gmatch", string_gmatch}, {"gsub", string_gsub}, {"lower", pay_for_text},
    {"match", string_match}, {"rep", string_rep}, {"reverse", pay_for_text},
    {"upper", pay_for_text}, END};

static const luaL_Reg string_arithmetic[] = {
    {"__add", pay_for_text}, {"__sub", pay_for_text}, {"__mul", pay_for_text},
    {"__div", pay_for_text}, {"__idiv", pay_for_text}, {"__mod", pay_for_text},
    {"__pow", pay_for_text}, {"__unm", pay_for_text}, END};

static const luaL_Reg utf8_functions[] = {
    {"char", pay_for_values}, {"codepoint", pay_for_values}, {"codes", utf8_codes},
    {"len", pay_for_text}, {"offset", pay_for_text}, END};

// Lua 5.4.4 does not count the C stack through nested calls of `close`, and can crash.
static const luaL_Reg coroutine_functions[] = {
    OWN(isyieldable), OWN(running), OWN(status), OWN(yield), {"close", refuse_function},
    {"create", coroutine_create}, {"resume", coroutine_resume}, {"wrap", coroutine_create}, END};
// clang-format on

// Leaves the table on the stack. It is made at its full size, so that it leaves no garbage.
static void open_table(lua_State *L, const char *name, lua_CFunction open,
                       const luaL_Reg *functions) {
    int count = 0;
    while (functions[count].name)
        count++;
    lua_createtable(L, 0, count);
    offer(L, open, functions);
    lua_pushvalue(L, -1);
    lua_setglobal(L, name);
}

static void open_math(lua_State *L) {
    open_table(L, LUA_MATHLIBNAME, luaopen_math, math_functions);
    lua_pushnumber(L, M_PI);
    lua_setfield(L, -2, "pi");
    lua_pushnumber(L, HUGE_VAL);
    lua_setfield(L, -2, "huge");
    lua_pushinteger(L, LUA_MAXINTEGER);
    lua_setfield(L, -2, "maxinteger");
    lua_pushinteger(L, LUA_MININTEGER);
    lua_setfield(L, -2, "mininteger");
}

static int open_string_metatable(lua_State *stock) {
    luaopen_string(stock);
    lua_pushliteral(stock, "");
    return lua_getmetatable(stock, -1);
}

static void open_string(lua_State *L) {
    lua_pushliteral(L, "");
    lua_createtable(L, 0, COUNT_OF(string_arithmetic));
    offer(L, open_string_metatable, string_arithmetic);
    open_table(L, LUA_STRLIBNAME, luaopen_string, string_functions);
    lua_setfield(L, -2, "__index");
    lua_setmetatable(L, -2);
}

// Whatever is opened is copied before every game, so a rare library waits to be named.
static bool could_reach(lua_State *L, const char *name) {
    const char *text = sandbox_of(L)->script->source->text;
    return strstr(text, name) || strstr(text, "_G") || strstr(text, "_ENV");
}

void open_library(lua_State *L) {
    static const char one_character[] = "[\0-\x7F\xC2-\xFD][\x80-\xBF]*";
    int top = lua_gettop(L);
    lua_pushglobaltable(L);
    offer(L, luaopen_base, base_functions);
    offer_traversals(L);
    lua_pushliteral(L, LUA_VERSION);
    lua_setfield(L, -2, "_VERSION");
    lua_setglobal(L, LUA_GNAME);
    open_math(L);
    open_string(L);
    open_table(L, LUA_TABLIBNAME, luaopen_table, table_functions);
    if (could_reach(L, LUA_COLIBNAME))
        open_table(L, LUA_COLIBNAME, luaopen_coroutine, coroutine_functions);
    if (could_reach(L, LUA_UTF8LIBNAME)) {
        open_table(L, LUA_UTF8LIBNAME, luaopen_utf8, utf8_functions);
        lua_pushlstring(L, one_character, sizeof one_character - 1);
        lua_setfield(L, -2, "charpattern");
    }
    lua_settop(L, top);
}
