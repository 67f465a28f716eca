#include "lua/arguments.h"

#include <math.h>

ShortText value_in_words(lua_State *L, int index) {
    switch (lua_type(L, index)) {
    case LUA_TNONE:
        return shortf("missing");
    case LUA_TNIL:
        return shortf("nil (nothing)");
    case LUA_TBOOLEAN:
        return shortf("%s", lua_toboolean(L, index) ? "true" : "false");
    case LUA_TNUMBER:
        if (lua_isinteger(L, index))
            return shortf(LUA_INTEGER_FMT, lua_tointeger(L, index));
        return isnan(lua_tonumber(L, index)) ? shortf("not a number (0/0)")
                                             : exact_number(lua_tonumber(L, index));
    case LUA_TSTRING:
        return quoted(lua_tostring(L, index));
    default:
        return shortf("a %s", luaL_typename(L, index));
    }
}

Text *fresh_scratch(lua_State *L) {
    Text *scratch = &sandbox_of(L)->scratch;
    text_clear(scratch);
    return scratch;
}

void refuse_whole(lua_State *L, int index, const char *what, lua_Integer lowest,
                  lua_Integer highest) {
    ShortText found = value_in_words(L, index);
    double number = lua_tonumber(L, index);
    if (lua_isfunction(L, index))
        raise_mistake(
            L,
            "%s is a function, but must be a whole number. To call it, add brackets, as in d6().",
            what);
    if (lua_type(L, index) != LUA_TNUMBER)
        raise_mistake(L, "%s is %s, but must be a whole number.", what, found.text);
    if (!isfinite(number))
        raise_mistake(L, "%s is %s, but must be a whole number. Was something divided by 0?", what,
                      found.text);
    if (number != floor(number))
        raise_mistake(L,
                      "%s is %s, but must be a whole number. Round it down with math.floor(x), or "
                      "up with math.ceil(x); 7 // 2 divides and rounds down.",
                      what, found.text);
    raise_mistake(L, "%s is %s, but must be from " LUA_INTEGER_FMT " to " LUA_INTEGER_FMT ".%s",
                  what, found.text, lowest, highest,
                  number < 0 && lowest == 0 ? " math.max(0, x) keeps a number from going below 0."
                                            : "");
}
