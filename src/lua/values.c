#include "lua/values.h"

#include "lua/arguments.h"
#include "lua/sandbox/errors.h"
#include "rules/value.h"

#include <string.h>

static void push_lines(lua_State *L, const char *text) {
    lua_newtable(L);
    for (int line = 1; *text; line++) {
        size_t length = strcspn(text, "\n");
        lua_pushlstring(L, text, length);
        lua_rawseti(L, -2, line);
        text += length + (text[length] == '\n');
    }
}

// A set, so that `if p.jams_on[roll] then` reads as the rule does.
static void push_faces(lua_State *L, const Param *param, unsigned faces) {
    lua_createtable(L, param->max, 0);
    for (int face = param->min; face <= param->max; face++) {
        if (!(faces & FACE(face)))
            continue;
        lua_pushboolean(L, true);
        lua_rawseti(L, -2, face);
    }
}

static void push_slot(lua_State *L, const Settings *settings, const Slot *slot) {
    const Param *param = slot->param;
    Value value = settings_get(settings, slot);
    if (param->type == TYPE_CHANCE) {
        lua_pushnumber(L, value.number);
    } else if (is_numeric(param)) {
        lua_pushinteger(L, (lua_Integer)value.number);
    } else if (param->type == TYPE_SWITCH) {
        lua_pushboolean(L, value.number != 0);
    } else if (param->type == TYPE_FACES) {
        push_faces(L, param, (unsigned)value.number);
    } else if (param->lines) {
        push_lines(L, value.text);
    } else {
        Text *text = fresh_scratch(L);
        text_add_value(text, param, value);
        lua_pushlstring(L, text_string(text), text->length); // which has no cache by address
    }
}

// Pushes the group within the table on top of the stack that holds a dotted name, and returns the
// name's last part.
static const char *push_group(lua_State *L, const char *owner, const char *name) {
    const char *part = name;
    lua_pushvalue(L, -1);
    for (const char *dot; (dot = strchr(part, '.')); part = dot + 1) {
        lua_pushlstring(L, part, (size_t)(dot - part));
        if (lua_rawget(L, -2) == LUA_TNIL) {
            lua_pop(L, 1);
            lua_newtable(L);
            guard_fields(L, shortf("%s.%.*s", owner, (int)(dot - name), name).text);
            lua_pushlstring(L, part, (size_t)(dot - part));
            lua_pushvalue(L, -2);
            lua_rawset(L, -4);
        }
        lua_remove(L, -2);
    }
    return part;
}

// Pops a value into the table beneath it.
static void set_dotted(lua_State *L, const char *owner, const char *name) {
    lua_pushvalue(L, -2);
    lua_pushstring(L, push_group(L, owner, name));
    lua_pushvalue(L, -4);
    lua_rawset(L, -3);
    lua_pop(L, 3);
}

// The rows in order. Each is also found by its name, which pairs() does not show.
static void push_rows(lua_State *L, const Settings *settings, const Param *list) {
    int count = list_length(settings, list);
    lua_createtable(L, count, 0);
    lua_createtable(L, 0, 1);
    lua_createtable(L, 0, count);
    for (int row = 0; row < count; row++) {
        ShortText path = shortf("p.%s[%d]", list->name, row + 1);
        const char *name = list_row_name(settings, list, row);
        lua_newtable(L);
        lua_pushstring(L, name);
        lua_setfield(L, -2, "name");
        for (const Param *field = list->fields; field->name; field++) {
            Slot slot = list_slot(settings, list, row, field);
            push_slot(L, settings, &slot);
            set_dotted(L, path.text, field->name);
        }
        guard_fields(L, path.text);
        lua_pushvalue(L, -1);
        lua_setfield(L, -3, name);
        lua_rawseti(L, -4, row + 1);
    }
    lua_setfield(L, -2, "__index");
    lua_setmetatable(L, -2);
}

void push_settings(lua_State *L, const Settings *settings) {
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    lua_newtable(L);
    for (const Param *param = settings->rules->params; param->name; param++) {
        Slot slot = plain_slot(param);
        if (param->type == TYPE_LIST)
            push_rows(L, settings, param);
        else
            push_slot(L, settings, &slot);
        set_dotted(L, "p", param->name);
    }
    guard_fields(L, "p");
}
