#include "lua/sandbox/operands.h"

#include "lua/sandbox/advice.h"

#include <string.h>

enum { MOST_TOKENS = 400 }; // of a line

static bool find_frame(lua_State *L, int line, lua_Debug *frame) {
    for (int level = 0; lua_getstack(L, level, frame); level++)
        if (lua_getinfo(L, "l", frame) && frame->currentline > 0)
            return frame->currentline == line;
    return false;
}

static void keep_if_named(lua_State *L, int slot, const char *name, const char *wanted) {
    if (strcmp(name, wanted) == 0)
        lua_copy(L, -1, slot);
    lua_settop(L, slot + 1);
}

// The last of a name is the innermost. Returns false if the frame cannot see it.
static bool push_variable(lua_State *L, lua_Debug *frame, const Token *token) {
    const char *wanted = name_of(sandbox_of(L)->script, token), *name = NULL;
    if (token->use & READS_GLOBAL) {
        push_global(L, wanted);
        return true;
    }
    lua_getinfo(L, "f", frame);
    lua_pushvalue(L, -1);
    int slot = lua_gettop(L) - 1;
    for (int i = 1; (name = lua_getupvalue(L, slot + 1, i)); i++)
        keep_if_named(L, slot, name, wanted);
    for (int i = 1; (name = lua_getlocal(L, frame, i)); i++)
        keep_if_named(L, slot, name, wanted);
    bool seen = !lua_rawequal(L, slot, slot + 1);
    lua_settop(L, slot);
    return seen;
}

static bool push_key(lua_State *L, lua_Debug *frame, const Token *key) {
    if (key->use & READS_FIELD)
        return lua_pushstring(L, name_of(sandbox_of(L)->script, key));
    if (key->type == TOKEN_NUMBER)
        return lua_stringtonumber(L, token_text(key).text);
    return (key->use & READS) && push_variable(L, frame, key);
}

// Whether the table might get an absent field from elsewhere. The guards give none.
static bool inherits(lua_State *L, int table) {
    int top = lua_gettop(L);
    bool does = luaL_getmetafield(L, table, "__index") != LUA_TNIL && !lua_iscfunction(L, -1);
    lua_settop(L, top);
    return does;
}

// Goes on to the next field of the value on top of the stack, if that can be known.
static bool follow(lua_State *L, lua_Debug *frame, Operand *operand) {
    const Token *mark = operand->last + 1;
    bool bracketed = token_is(mark, "[") && token_is(mark + 2, "]");
    if (!lua_istable(L, -1) || !(bracketed || token_is_any(mark, STRINGS(".", ":"))) ||
        !push_key(L, frame, mark + 1))
        return false;
    *operand = (Operand){operand->first, mark + 1, mark + 1 + bracketed};
    lua_pushvalue(L, -1);
    return lua_rawget(L, -3) != LUA_TNIL || !inherits(L, -3);
}

static bool is_sought(lua_State *L, const Sought *sought, Operand operand) {
    const Token *key = operand.key;
    bool named = key == operand.last || (key->use & READS_FIELD);
    return lua_type(L, -1) == sought->type && (!sought->fits || sought->fits(operand)) &&
           (!sought->key ||
            !strcmp(sought->key, named ? name_of(sandbox_of(L)->script, key) : "?"));
}

bool find_operand(lua_State *L, Sought sought, Operand *found) {
    const Token *first = script_line(sandbox_of(L)->script, sought.line);
    int top = lua_gettop(L);
    lua_Debug frame;
    if (!find_frame(L, sought.line, &frame))
        return false;
    for (const Token *token = first;
         token->type != TOKEN_END && token->line == sought.line && token < first + MOST_TOKENS;
         token++) {
        lua_settop(L, top + 2);
        *found = (Operand){token, token, token};
        bool known = (token->use & (READS_GLOBAL | READS_LOCAL)) && push_variable(L, &frame, token);
        for (; known && lua_checkstack(L, LUA_MINSTACK); known = follow(L, &frame, found))
            if (is_sought(L, &sought, *found))
                return true;
    }
    lua_settop(L, top);
    return false;
}

ShortText operand_text(Operand operand) {
    Token whole = *operand.first;
    whole.length = (int)(operand.last->text - whole.text) + operand.last->length;
    return token_text(&whole);
}
