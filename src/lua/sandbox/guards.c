// A guard is an __index that is woken only by a name with no value. It lets through whatever a
// sound program might read before setting.
#include "lua/sandbox/advice.h"
#include "lua/sandbox/errors.h"

#include <string.h>

// Whether a field could be set under this name without the name standing beside it.
static bool could_be_computed(const Script *script, unsigned uses) {
    return (uses & QUOTES) && (script->sets_unnamed_fields || script_uses(script, "rawset"));
}

static const char *key_of(lua_State *L) {
    return lua_type(L, 2) == LUA_TSTRING && lua_istable(L, 1) ? lua_tostring(L, 2) : NULL;
}

static int read_absent_global(lua_State *L) {
    Sandbox *sandbox = sandbox_of(L);
    const Script *script = sandbox->script;
    const char *name = key_of(L);
    unsigned uses = name ? script_uses(script, name) : 0;
    if ((uses & (READS_GLOBAL | SETS_GLOBAL | OPTIONAL)) != READS_GLOBAL || is_withheld(name) ||
        (script_holds_globals(script) &&
         ((uses & (SETS_FIELD | QUOTES)) || script->sets_unnamed_fields)))
        return 0;
    text_clear(&sandbox->scratch);
    advise_on_global(L, script_find(script, name, READS_GLOBAL, running_line(L)));
    raise_mistake(L, "%s has no value here.%s", quoted(name).text, text_string(&sandbox->scratch));
}

// Whether the field is written straight after the table's own name, as in p.morale.test_at.
static bool follows_name(const Token *field, const char *name) {
    return token_is(field - 2, strrchr(name, '.') ? strrchr(name, '.') + 1 : name);
}

static int read_absent_field(lua_State *L) {
    Sandbox *sandbox = sandbox_of(L);
    const char *key = key_of(L);
    unsigned uses = key ? script_uses(sandbox->script, key) : 0;
    if (!(uses & READS_FIELD) || (uses & SETS_FIELD) || could_be_computed(sandbox->script, uses))
        return 0;
    // The file may spell the key out for another table, and reach this one by a variable.
    int line = running_line(L);
    take_steps(L, sandbox->script->token_count);
    const Token *field = script_find(sandbox->script, key, READS_FIELD, line);
    const char *name = line == field->line || line == field->line + 1 ? table_name(L, 1) : NULL;
    if (!name || ((uses & NAMES_ENTRY) && !follows_name(field, name)))
        return 0;
    text_clear(&sandbox->scratch);
    advise_on_field(L, 1, key);
    raise_mistake(L, "there is no %s in %s.%s", quoted(key).text, name,
                  text_string(&sandbox->scratch));
}

// One function may serve both rows and the file's own tables, such as { leader = true }.
static int read_absent_cell(lua_State *L) {
    const char *key = key_of(L);
    return key && (script_uses(sandbox_of(L)->script, key) & NAMES_ENTRY) ? 0
                                                                          : read_absent_field(L);
}

static void guard(lua_State *L, const char *kind, lua_CFunction read_absent) {
    if (!luaL_getsubtable(L, LUA_REGISTRYINDEX, kind)) {
        push_numbered_function(L, read_absent);
        lua_setfield(L, -2, "__index");
    }
    lua_setmetatable(L, -2);
}

void guard_globals(lua_State *L) {
    lua_pushglobaltable(L);
    guard(L, "guard of globals", read_absent_global);
    lua_pop(L, 1);
}

void guard_fields(lua_State *L, const char *name) {
    name_table(L, name);
    if (name[strlen(name) - 1] == ']')
        guard(L, "guard of rows", read_absent_cell);
    else
        guard(L, "guard of parameters", read_absent_field);
}
