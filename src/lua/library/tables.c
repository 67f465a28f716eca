// The table library. It pays entry by entry, since __len may give any length, and another each
// time.
#include "lua/library/parts.h"
#include "lua/library/stock.h"

#include <limits.h>
#include <string.h>

enum { SHORT_LIST = 32, STEPS_TO_COMPARE = 15 };

static lua_Integer list_length(lua_State *L) {
    luaL_checktype(L, 1, LUA_TTABLE);
    take_steps(L, STEPS_TO_CALL);
    return luaL_len(L, 1);
}

static lua_Integer plus(lua_Integer a, lua_Integer b) { // wraps round, as in Lua
    return (lua_Integer)((lua_Unsigned)a + (lua_Unsigned)b);
}

static void push_entry(lua_State *L, lua_Integer place) {
    take_steps(L, STEPS_FOR_ENTRY);
    lua_geti(L, 1, place);
}

static void copy_entries(lua_State *L, lua_Integer from, lua_Integer count, int table,
                         lua_Integer to, bool backwards) {
    for (lua_Integer i = 0; i < count; i++) {
        lua_Integer offset = backwards ? count - 1 - i : i;
        push_entry(L, plus(from, offset));
        lua_seti(L, table, plus(to, offset));
    }
}

int table_insert(lua_State *L) {
    lua_Integer end = plus(list_length(L), 1), place = end;
    if (lua_gettop(L) == 3) {
        place = luaL_checkinteger(L, 2);
        luaL_argcheck(L, place >= 1 && place <= end, 2, "position out of bounds");
        copy_entries(L, place, end - place, 1, plus(place, 1), true);
    } else if (lua_gettop(L) != 2) {
        raise_mistake(L,
                      "write table.insert(list, value), or table.insert(list, position, value).");
    }
    lua_seti(L, 1, place);
    return 0;
}

int table_remove(lua_State *L) {
    lua_Integer last = list_length(L), place = luaL_optinteger(L, 2, last);
    luaL_argcheck(L, place == last || (place >= 1 && place - 1 <= last), 2,
                  "position out of bounds");
    push_entry(L, place);
    if (place < last)
        copy_entries(L, place + 1, last - place, 1, place, false);
    lua_pushnil(L);
    lua_seti(L, 1, place < last ? last : place);
    return 1;
}

int table_move(lua_State *L) {
    luaL_checktype(L, 1, LUA_TTABLE);
    lua_Integer first = luaL_checkinteger(L, 2), last = luaL_checkinteger(L, 3);
    lua_Integer to = luaL_checkinteger(L, 4);
    int table = lua_isnoneornil(L, 5) ? 1 : 5;
    luaL_checktype(L, table, LUA_TTABLE);
    if (first <= last) {
        Int128 count = (Int128)last - first + 1;
        luaL_argcheck(L, count <= LUA_MAXINTEGER, 3, "too many elements to move");
        luaL_argcheck(L, to + count - 1 <= LUA_MAXINTEGER, 4, "destination wrap around");
        copy_entries(L, first, (lua_Integer)count, table, to, to > first && to <= last);
    }
    lua_pushvalue(L, table);
    return 1;
}

// Pushes the entries from `first` to `last`, and returns how many they are.
static int push_entries(lua_State *L, lua_Integer first, lua_Integer last) {
    Int128 count = first <= last ? (Int128)last - first + 1 : 0;
    if (count > INT_MAX / 2 || !lua_checkstack(L, (int)count + LUA_MINSTACK))
        raise_mistake(L, "this list is too long to unpack or sort: the limit is under a million.");
    for (int i = 0; i < count; i++)
        push_entry(L, first + i);
    return (int)count;
}

int table_unpack(lua_State *L) {
    luaL_checktype(L, 1, LUA_TTABLE);
    lua_Integer first = luaL_optinteger(L, 2, 1);
    return push_entries(L, first, lua_isnoneornil(L, 3) ? list_length(L) : luaL_checkinteger(L, 3));
}

int table_concat(lua_State *L) {
    lua_Integer length = list_length(L);
    size_t gap_length = 0;
    const char *gap = luaL_optlstring(L, 2, "", &gap_length);
    lua_Integer first = luaL_optinteger(L, 3, 1), last = luaL_optinteger(L, 4, length);
    luaL_Buffer joined;
    luaL_buffinit(L, &joined);
    for (lua_Integer place = first; place <= last; place++) {
        push_entry(L, place);
        if (!lua_isstring(L, -1))
            raise_mistake(L, "table.concat joins texts and numbers, but entry %lld is a %s value.",
                          (long long)place, luaL_typename(L, -1));
        turn_into_text(L, lua_gettop(L));
        luaL_addvalue(&joined);
        if (place == last)
            break;
        luaL_addlstring(&joined, gap, gap_length);
    }
    luaL_pushresult(&joined);
    return 1;
}

static bool goes_before(lua_State *L, int a, int b) {
    if (lua_isnil(L, 2)) {
        take_steps(L, STEPS_TO_COMPARE + (int64_t)text_length(L, a)); // Lua is slow at zero bytes
        return lua_compare(L, a, b, LUA_OPLT);
    }
    take_steps(L, 2 * STEPS_TO_COMPARE);
    lua_pushvalue(L, 2);
    lua_pushvalue(L, a);
    lua_pushvalue(L, b);
    lua_call(L, 2, 1);
    bool before = lua_toboolean(L, -1);
    lua_pop(L, 1);
    return before;
}

// Sorts indices of the stack. Equals keep their order, and no answer can lead it astray.
static void merge_sort(lua_State *L, int *items, int count, int *spare) {
    if (count < 2)
        return;
    int half = count / 2;
    merge_sort(L, items, half, spare);
    merge_sort(L, items + half, count - half, spare);
    memcpy(spare, items, (size_t)half * sizeof *items);
    for (int left = 0, right = half, out = 0; left < half; out++)
        items[out] = right < count && goes_before(L, items[right], spare[left]) ? items[right++]
                                                                                : spare[left++];
}

int table_sort(lua_State *L) {
    lua_Integer length = list_length(L);
    if (!lua_isnoneornil(L, 2))
        luaL_checktype(L, 2, LUA_TFUNCTION);
    lua_settop(L, 2);
    int count = push_entries(L, 1, length), few[2 * SHORT_LIST];
    int *items =
        count <= SHORT_LIST ? few : lua_newuserdatauv(L, 2 * (size_t)count * sizeof *few, 0);
    for (int i = 0; i < count; i++)
        items[i] = 3 + i;
    merge_sort(L, items, count, items + count);
    for (int i = 0; i < count; i++) {
        take_steps(L, STEPS_FOR_ENTRY);
        lua_pushvalue(L, items[i]);
        lua_seti(L, 1, i + 1);
    }
    return 0;
}
