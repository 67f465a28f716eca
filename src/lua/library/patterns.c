// string.find, match, gmatch and gsub.
#include "lua/library/matcher.h"
#include "lua/library/parts.h"
#include "lua/library/stock.h"

#include <string.h>

typedef struct {
    const char *start, *end; // NULL if there is none
} Match;

// The offset that the third argument names. It may be one past the end of the subject.
static size_t starting_offset(lua_State *L) {
    size_t size = 0;
    luaL_checklstring(L, 1, &size);
    lua_Integer place = luaL_optinteger(L, 3, 1), length = (lua_Integer)size;
    if (place > 0)
        return (size_t)least_u64((uint64_t)place - 1, size + 1);
    return place == 0 || place < -length ? 0 : (size_t)(length + place);
}

// The first match from that offset which does not end where the last one did.
static Match search(Matcher *matcher, size_t offset, const char *last_end) {
    for (; offset <= (size_t)(matcher->subject_end - matcher->subject); offset++) {
        const char *start = matcher->subject + offset, *end = match_at(matcher, start);
        if (end && end != last_end)
            return (Match){start, end};
        if (matcher->anchored)
            break;
    }
    return (Match){0};
}

static int push_captures(const Matcher *matcher) {
    take_steps(matcher->L, STEPS_TO_CALL * (1 + matcher->capture_count));
    luaL_checkstack(matcher->L, matcher->capture_count, NULL);
    for (int i = 0; i < matcher->capture_count; i++)
        push_capture(matcher, i);
    return matcher->capture_count;
}

// The captures, or else the whole match, or else nil.
static int push_match(const Matcher *matcher, Match match) {
    if (!match.start)
        lua_pushnil(matcher->L);
    else if (push_captures(matcher) > 0)
        return matcher->capture_count;
    else
        lua_pushlstring(matcher->L, match.start, (size_t)(match.end - match.start));
    return 1;
}

static int find_plainly(lua_State *L, size_t offset) {
    size_t length = 0, size = 0;
    const char *subject = lua_tolstring(L, 1, &length), *sought = lua_tolstring(L, 2, &size);
    for (; offset + size <= length; offset++) {
        take_steps(L, 1);
        if (size > 0 && subject[offset] != *sought)
            continue;
        take_steps(L, 2 + (int64_t)size / BYTES_COMPARED);
        if (memcmp(subject + offset, sought, size) == 0) {
            lua_pushinteger(L, (lua_Integer)offset + 1);
            lua_pushinteger(L, (lua_Integer)offset + (lua_Integer)size);
            return 2;
        }
    }
    lua_pushnil(L);
    return 1;
}

int string_find(lua_State *L) {
    size_t offset = starting_offset(L), length = 0;
    const char *pattern = luaL_checklstring(L, 2, &length);
    take_steps(L, STEPS_TO_CALL + 2 * (int64_t)length);
    bool is_plain = true; // as in Lua, where a lone ) or ] is no pattern
    for (size_t i = 0; i < length && is_plain; i++)
        is_plain = !pattern[i] || !strchr("%.[(^$?*+-", pattern[i]);
    if (is_plain || lua_toboolean(L, 4))
        return find_plainly(L, offset);
    Matcher matcher;
    matcher_start(&matcher, L, 1, 2, true);
    Match match = search(&matcher, offset, NULL);
    if (!match.start)
        return push_match(&matcher, match);
    lua_pushinteger(L, match.start - matcher.subject + 1);
    lua_pushinteger(L, match.end - matcher.subject);
    return 2 + push_captures(&matcher);
}

int string_match(lua_State *L) {
    size_t offset = starting_offset(L);
    Matcher matcher;
    matcher_start(&matcher, L, 1, 2, true);
    return push_match(&matcher, search(&matcher, offset, NULL));
}

// Its upvalues are the subject, the pattern, the offset and whether a match has ended there.
static int next_match(lua_State *L) {
    Matcher matcher;
    matcher_start(&matcher, L, lua_upvalueindex(1), lua_upvalueindex(2), false);
    size_t offset = (size_t)lua_tointeger(L, lua_upvalueindex(3));
    bool matched = lua_toboolean(L, lua_upvalueindex(4));
    Match match = search(&matcher, offset, matched ? matcher.subject + offset : NULL);
    if (!match.start)
        return 0;
    lua_pushinteger(L, match.end - matcher.subject);
    lua_replace(L, lua_upvalueindex(3));
    lua_pushboolean(L, true);
    lua_replace(L, lua_upvalueindex(4));
    return push_match(&matcher, match);
}

int string_gmatch(lua_State *L) {
    size_t offset = starting_offset(L);
    luaL_checkstring(L, 2);
    lua_settop(L, 2);
    lua_pushinteger(L, (lua_Integer)offset);
    lua_pushboolean(L, false);
    lua_pushcclosure(L, next_match, 4);
    return 1;
}

static void add_between(luaL_Buffer *result, const char *start, const char *end) {
    luaL_addlstring(result, start, (size_t)(end - start));
}

static void add_template(const Matcher *matcher, Match match, luaL_Buffer *result) {
    lua_State *L = matcher->L;
    size_t length = 0;
    const char *template = lua_tolstring(L, 3, &length);
    take_steps(L, 2 * (int64_t)length);
    for (size_t i = 0; i < length; i++) {
        if (template[i] != '%' || template[++i] == '%') {
            luaL_addchar(result, template[i]);
            continue;
        }
        int number = template[i] - '0';
        if (number < 0 || number > clamp(matcher->capture_count, 1, 9))
            raise_mistake(L, "in the replacement for gsub, %% must come before the number of a "
                             "capture. For a per cent sign, write %%%%.");
        if (number == 0 || matcher->capture_count == 0) {
            add_between(result, match.start, match.end);
        } else {
            take_steps(L, 2 * STEPS_TO_CALL);
            push_capture(matcher, number - 1);
            luaL_addvalue(result);
        }
    }
}

// Asks the table or function.
static void add_answer(const Matcher *matcher, Match match, luaL_Buffer *result) {
    lua_State *L = matcher->L;
    if (lua_istable(L, 3)) {
        lua_pop(L, push_match(matcher, match) - 1);
        lua_gettable(L, 3);
    } else {
        lua_pushvalue(L, 3);
        lua_call(L, push_match(matcher, match), 1);
    }
    if (lua_isstring(L, -1)) {
        turn_into_text(L, lua_gettop(L));
        luaL_addvalue(result);
    } else if (lua_toboolean(L, -1)) {
        raise_mistake(L, "gsub needs a text or a number to put in, and is given a %s.",
                      luaL_typename(L, -1));
    } else {
        lua_pop(L, 1);
        add_between(result, match.start, match.end);
    }
}

int string_gsub(lua_State *L) {
    bool is_template = lua_isstring(L, 3);
    luaL_argexpected(L, is_template || lua_istable(L, 3) || lua_isfunction(L, 3), 3,
                     "string/function/table");
    lua_Integer most = luaL_optinteger(L, 4, LUA_MAXINTEGER), count = 0;
    Matcher matcher;
    matcher_start(&matcher, L, 1, 2, true);
    luaL_Buffer result;
    luaL_buffinit(L, &result);
    const char *done = matcher.subject;
    for (; count < most && !(count > 0 && matcher.anchored); count++) {
        Match match = search(&matcher, (size_t)(done - matcher.subject), count > 0 ? done : NULL);
        if (!match.start)
            break;
        take_steps(L, STEPS_TO_CALL);
        add_between(&result, done, match.start);
        (is_template ? add_template : add_answer)(&matcher, match, &result);
        done = match.end;
    }
    add_between(&result, done, matcher.subject_end);
    luaL_pushresult(&result);
    lua_pushinteger(L, count);
    return 2;
}
