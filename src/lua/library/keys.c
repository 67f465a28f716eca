// Goes through a table in an order that its keys alone decide: whole numbers from 1 upwards, other
// numbers, texts by their bytes, false, true, and then all else in the order of its making.
#include "lua/library/parts.h"
#include "lua/library/stock.h"

#include <stdlib.h>
#include <string.h>

enum { FEW_KEYS = 16, STEPS_FOR_KEY = 12 };

typedef enum { COUNTING, NUMBER, TEXT, BOOLEAN, OBJECT } Rank;

typedef struct {
    Rank rank;
    int index; // on the stack
    double real;
    lua_Integer whole; // or a text's length, or a serial number
    const char *text;
} Key;

static Key key_at(lua_State *L, int index) {
    Key key = {.index = index};
    size_t length = 0;
    switch (lua_type(L, index)) {
    case LUA_TSTRING:
        key.rank = TEXT;
        key.text = lua_tolstring(L, index, &length);
        key.whole = (lua_Integer)length;
        break;
    case LUA_TNUMBER:
        key.whole = lua_tointeger(L, index);
        key.rank = key.whole > 0 ? COUNTING : NUMBER;
        key.real = lua_tonumber(L, index);
        break;
    case LUA_TBOOLEAN:
        key.rank = BOOLEAN;
        key.whole = lua_toboolean(L, index);
        break;
    default:
        key.rank = OBJECT;
        key.whole = (lua_Integer)serial_of(L, index);
    }
    return key;
}

static inline int compare_keys(const void *first, const void *second) {
    const Key *a = first, *b = second;
    if (a->rank != b->rank)
        return a->rank < b->rank ? -1 : 1;
    if (a->text && b->text) {
        int order = *a->text != *b->text
                        ? (unsigned char)*a->text - (unsigned char)*b->text
                        : memcmp(a->text, b->text, least_u64((size_t)a->whole, (size_t)b->whole));
        if (order)
            return order;
    }
    if (a->real != b->real)
        return a->real < b->real ? -1 : 1;
    return (a->whole > b->whole) - (a->whole < b->whole);
}

static int64_t steps_to_compare(const Key *key) {
    return STEPS_FOR_KEY + (key->text ? key->whole / BYTES_COMPARED : 0);
}

static void sort_keys(Key *keys, int count) {
    if (count > FEW_KEYS) {
        qsort(keys, (size_t)count, sizeof *keys, compare_keys);
        return;
    }
    for (int i = 1; i < count; i++) {
        Key key = keys[i];
        int place = i;
        for (; place > 0 && compare_keys(&key, &keys[place - 1]) < 0; place--)
            keys[place] = keys[place - 1];
        keys[place] = key;
    }
}

// Pushes a list of the keys that are on top of the stack, in order.
static void push_sorted(lua_State *L, int count) {
    int first = lua_gettop(L) - count + 1;
    Key few[FEW_KEYS];
    Key *keys = count <= FEW_KEYS ? few : lua_newuserdatauv(L, (size_t)count * sizeof *keys, 0);
    int64_t steps = 0;
    for (int i = 0; i < count; i++) {
        keys[i] = key_at(L, first + i);
        steps += steps_to_compare(&keys[i]);
    }
    take_steps(L, steps * (32 - __builtin_clz((unsigned)count)));
    sort_keys(keys, count);
    lua_createtable(L, count, 0);
    for (int i = 0; i < count; i++) {
        lua_pushvalue(L, keys[i].index);
        lua_rawseti(L, -2, i + 1);
    }
}

// A walk gives the keys from 1 to RUN, and then those in the list OTHERS, if there is one.
#define GIVEN lua_upvalueindex(1)
#define RUN lua_upvalueindex(2)
#define OTHERS lua_upvalueindex(3)

static int walk_on(lua_State *L) {
    luaL_checktype(L, 1, LUA_TTABLE);
    lua_Integer given = lua_tointeger(L, GIVEN), run = lua_tointeger(L, RUN);
    for (;; lua_pop(L, 2)) { // past what has been cleared since the walk began
        lua_pushinteger(L, ++given);
        lua_copy(L, -1, GIVEN);
        if (given <= run) {
            if (lua_rawgeti(L, 1, given) != LUA_TNIL)
                return 2;
            continue;
        }
        lua_pop(L, 1);
        if (lua_isnone(L, OTHERS) || lua_rawgeti(L, OTHERS, given - run) == LUA_TNIL) {
            lua_pushnil(L);
            return 1;
        }
        lua_pushvalue(L, -1);
        if (lua_rawget(L, 1) != LUA_TNIL)
            return 2;
    }
}

// Pushes a walk through the first argument, above some rubbish.
static void push_walk(lua_State *L) {
    lua_Integer run = 0;
    int others = 0;
    for (lua_pushnil(L); lua_next(L, 1);) {
        if (lua_isinteger(L, -2) && lua_tointeger(L, -2) == run + 1) {
            run++;
            lua_pop(L, 1);
            continue;
        }
        lua_copy(L, -2, -1);
        if (++others % 8 == 0 && !lua_checkstack(L, LUA_MINSTACK))
            raise_mistake(
                L, "this table has too many keys to go through: the limit is under a million.");
    }
    take_steps(L, STEPS_TO_CALL + (run + others) * STEPS_FOR_KEY);
    if (others)
        push_sorted(L, others);
    lua_pushinteger(L, 0);
    lua_pushinteger(L, run);
    if (others)
        lua_pushvalue(L, -3);
    lua_pushcclosure(L, walk_on, others ? 3 : 2);
}

static int base_pairs(lua_State *L) {
    luaL_checktype(L, 1, LUA_TTABLE);
    if (luaL_getmetafield(L, 1, "__pairs") != LUA_TNIL) {
        lua_pushvalue(L, 1);
        lua_call(L, 1, 3);
        return 3;
    }
    push_walk(L);
    lua_pushvalue(L, 1);
    lua_pushnil(L);
    return 3;
}

// Leaves the least key above the second argument, or nil, as the third. Returns how many keys are
// not above it, and sets `count` to how many there are in all.
static lua_Integer find_next_key(lua_State *L, lua_Integer *count) {
    bool from_start = lua_isnil(L, 2);
    Key after = from_start ? (Key){0} : key_at(L, 2), best = {0};
    lua_Integer passed = 0;
    lua_pushnil(L);
    for (lua_pushnil(L); lua_next(L, 1); ++*count) {
        lua_pop(L, 1);
        Key key = key_at(L, 4);
        take_steps(L, 2 * steps_to_compare(&key));
        if (!from_start && compare_keys(&key, &after) <= 0) {
            passed++;
        } else if (passed == *count || compare_keys(&key, &best) < 0) {
            best = key;
            lua_copy(L, 4, 3);
        }
    }
    return passed;
}

// `next` searches a small table each time. For a large one it keeps a walk, and where that stands.
#define WALK lua_upvalueindex(1)
#define WALKED_TABLE lua_upvalueindex(2)
#define LAST_KEY lua_upvalueindex(3)

static int base_next(lua_State *L) {
    luaL_checktype(L, 1, LUA_TTABLE);
    lua_settop(L, 2);
    bool is_walked = lua_rawequal(L, 1, WALKED_TABLE);
    if (is_walked && !lua_isnil(L, 2) && lua_rawequal(L, 2, LAST_KEY)) {
        take_steps(L, 2 * STEPS_TO_CALL);
        lua_pushvalue(L, WALK);
        lua_pushvalue(L, 1);
        lua_call(L, 1, 2);
        lua_copy(L, 3, LAST_KEY);
        return lua_isnil(L, 3) ? 1 : 2;
    }
    if (is_walked) { // keys may have been added since
        lua_pushnil(L);
        lua_replace(L, WALKED_TABLE);
    }
    lua_Integer count = 0, passed = find_next_key(L, &count);
    if (lua_isnil(L, 3))
        return 1;
    if (count > FEW_KEYS && !lua_isnil(L, 2)) {
        push_walk(L);
        lua_pushinteger(L, passed + 1);
        lua_setupvalue(L, -2, 1);
        lua_replace(L, WALK);
        lua_copy(L, 1, WALKED_TABLE);
        lua_copy(L, 3, LAST_KEY);
        lua_settop(L, 3);
    }
    lua_pushvalue(L, 3);
    lua_rawget(L, 1);
    return 2;
}

static int next_in_list(lua_State *L) {
    lua_Integer place = (lua_Integer)((lua_Unsigned)luaL_checkinteger(L, 2) + 1);
    lua_pushinteger(L, place);
    return lua_geti(L, 1, place) == LUA_TNIL ? 1 : 2;
}

static int base_ipairs(lua_State *L) {
    luaL_checktype(L, 1, LUA_TTABLE);
    lua_pushvalue(L, lua_upvalueindex(1));
    lua_pushvalue(L, 1);
    lua_pushinteger(L, 0);
    return 3;
}

void offer_traversals(lua_State *L) {
    push_numbered_function(L, next_in_list);
    lua_pushcclosure(L, base_ipairs, 1);
    lua_setfield(L, -2, "ipairs");
    lua_settop(L, lua_gettop(L) + 3);
    lua_pushcclosure(L, base_next, 3);
    lua_setfield(L, -2, "next");
    push_numbered_function(L, base_pairs);
    lua_setfield(L, -2, "pairs");
}
