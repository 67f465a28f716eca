#include "lua/library/library.h"

#include <lualib.h>

void open_library(lua_State *L) {
    luaL_requiref(L, LUA_MATHLIBNAME, luaopen_math, true);
    lua_pop(L, 1);
}

void prepare_story_line(lua_State *L) {
    (void)L;
}

const char *story_line(lua_State *L) {
    return lua_isstring(L, 1) ? lua_tostring(L, 1) : "";
}
