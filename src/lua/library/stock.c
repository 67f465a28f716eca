#include "lua/library/stock.h"

// Lua's libraries are opened in a state of their own, so that nothing is in the sandbox by default.
// Each function becomes a closure, which has a serial number where a bare function has an address.
void offer(lua_State *L, lua_CFunction open, const luaL_Reg *functions) {
    lua_State *stock = luaL_newstate();
    if (!stock)
        raise_mistake(L, "there is not enough memory to start Lua.");
    lua_pushcfunction(stock, open);
    lua_call(stock, 0, 1);
    for (const luaL_Reg *entry = functions; entry->name; entry++) {
        lua_getfield(stock, 1, entry->name);
        lua_CFunction own = lua_tocfunction(stock, -1);
        lua_pop(stock, 1);
        if (entry->func == refuse_function)
            lua_pushstring(L, entry->name);
        else
            lua_pushcfunction(L, own);
        lua_pushcclosure(L, entry->func ? entry->func : own, 1);
        lua_setfield(L, -2, entry->name);
    }
    lua_close(stock);
}

// The stack's size bounds the results, so they can be paid for afterwards.
int pay_for_values(lua_State *L) {
    take_steps(L, STEPS_TO_CALL + 2 * lua_gettop(L));
    int results = call_stock(L);
    take_steps(L, 2 * results);
    return results;
}

int pay_for_text(lua_State *L) {
    take_steps(L, STEPS_TO_CALL + (int64_t)text_length(L, 1));
    return call_stock(L);
}

int refuse_function(lua_State *L) {
    raise_mistake(L, "a rules file cannot use \"%s\", though other Lua programs can.",
                  lua_tostring(L, lua_upvalueindex(1)));
}
