#include "lua/sandbox/wrong_value.h"

#include "lua/sandbox/advice.h"

#include <string.h>

const char *type_words(int type) {
    static const char *const words[] = {
        [LUA_TNIL] = "nil (no value)",    [LUA_TBOOLEAN] = "true or false",
        [LUA_TNUMBER] = "a number",       [LUA_TSTRING] = "a text",
        [LUA_TTABLE] = "a list or table", [LUA_TFUNCTION] = "a function",
        [LUA_TTHREAD] = "a coroutine"};
    return type == LUA_TNONE ? "nothing" : words[type] ? words[type] : "something else";
}

const Token *on_line(const Error *error, const char *const *words) {
    const Token *token = script_line(error->script, error->line);
    for (; token->type != TOKEN_END && token->line == error->line; token++)
        if (token_is_any(token, words))
            return token;
    return NULL;
}

void stop_at(const Error *error, const Token *token) {
    Sandbox *sandbox = sandbox_of(error->L);
    sandbox_stop(sandbox,
                 spot_of(error->script, token ? token : script_line(error->script, error->line)),
                 "%s", text_string(&sandbox->scratch));
}

static _Noreturn void stop_for_withheld(const Error *error, const Token *name) {
    if (token_is(name, "unpack"))
        SAY(error, "write table.unpack, since Lua 5.4 has no plain \"unpack\".");
    else if (on_line(error, STRINGS("randomseed")))
        SAY(error, "delete this line. A rules file cannot reach the clock, and muster seeds the "
                   "dice of each game itself.");
    else
        SAY(error,
            "a rules file cannot reach \"%s\": it has no files, programs, clock or further code, "
            "so that it is safe to share.%s",
            token_text(name).text,
            token_is(name, "io") ? " To write a line of the replay, call tell(...)." : "");
    stop_at(error, name);
}

// The table, the key and nil are on the stack.
static void advise_on_entry(const Error *error, Operand operand) {
    lua_State *L = error->L;
    lua_Unsigned length = lua_rawlen(L, -3);
    if (lua_type(L, -2) == LUA_TSTRING) {
        advise_on_field(L, -3, lua_tostring(L, -2));
        return;
    }
    if (operand.key->type == TOKEN_NAME)
        SAY(error, " Here %s is %s.", token_text(operand.key).text,
            lua_isnumber(L, -2) ? real_text(lua_tonumber(L, -2)).text
                                : type_words(lua_type(L, -2)));
    if (lua_isnumber(L, -2) && lua_tonumber(L, -2) == 0)
        SAY(error, " Lists start at 1, not 0.");
    else if (length == 0)
        SAY(error, " The list is empty.");
    else
        SAY(error, " The list runs from 1 to %llu.", (unsigned long long)length);
}

static void advise_on_nil(const Error *error, Operand operand) {
    const char *name = name_of(error->script, operand.first);
    bool is_global = operand.first->use & READS_GLOBAL;
    const Token *made =
        script_find(error->script, name, is_global ? SETS_GLOBAL : DECLARES_LOCAL, error->line);
    bool is_field = operand.last > operand.first;
    if (is_field && made && !is_global && token_is_any(made, STRINGS("math", "table", "string")))
        SAY(error, " The local \"%s\" on line %d hides Lua's own: give it another name.", name,
            made->line);
    else if (is_field)
        advise_on_entry(error, operand);
    else if (!made)
        advise_on_global(error->L, operand.first);
    else if (made->use & NAMES_FUNCTION)
        SAY(error, " Its function is not made until line %d: move that above the call.",
            made->line);
    else if (!is_global && made[1].type == TOKEN_NAME && !starts_line(made + 1))
        SAY(error, " Is an = missing after it on line %d?", made->line);
    else if (is_global && advise_on_spelling(error->L, name))
        return;
    else if (is_global ||
             (token_is(made - 1, "local") && !token_is_any(made + 1, STRINGS("=", ","))))
        SAY(error, " Give it a first value before this, as in %s = 0.", name);
    else
        SAY(error,
            " It is made on line %d. Is a value left out there or in a call, or does a function "
            "lack its \"return\"?",
            made->line);
}

// Whether the file has put a variable in the way of a function.
static bool advise_on_hiding(const Error *error, const Token *token) {
    const char *name = name_of(error->script, token);
    bool is_global = token->use & READS_GLOBAL;
    const Token *made =
        script_find(error->script, name, is_global ? SETS_GLOBAL : DECLARES_LOCAL, error->line);
    if (!made || !(is_global || push_global(error->L, name) == LUA_TFUNCTION))
        return false;
    SAY(error,
        is_global ? " Line %d gives that name a value. If a function has the name too, choose "
                    "another for the variable."
                  : " The variable on line %d hides the function of that name: give the variable "
                    "another.",
        made->line);
    return true;
}

static void advise(const Error *error, int type, Operand operand) {
    ShortText text = operand_text(operand);
    bool called = token_is(operand.last + 1, "(");
    unsigned uses = error->script->names[operand.first->name].uses;
    if (type == LUA_TNIL)
        advise_on_nil(error, operand);
    else if (called && operand.first == operand.last && advise_on_hiding(error, operand.first))
        return;
    else if (type == LUA_TFUNCTION && (uses & (DECLARES_LOCAL | SETS_GLOBAL)) &&
             !(uses & NAMES_FUNCTION))
        SAY(error, " Were brackets left out where it got its value, as in d6 for d6()?");
    else if (type == LUA_TFUNCTION)
        SAY(error,
            " To use its result, call it: %s(). If you meant a variable, it needs a name of its "
            "own.",
            text.text);
    else if (type == LUA_TTABLE)
        SAY(error,
            called ? " For an entry, write %s[1]."
                   : " Use one of its entries, or #%s for their number.",
            text.text);
    else if (type == LUA_TNUMBER && called)
        SAY(error, " To multiply, write %s * (...).", text.text);
    else if (type == LUA_TBOOLEAN)
        SAY(error, " For 1 or 0, write (%s and 1 or 0).", text.text);
    else if (type == LUA_TSTRING && !called)
        SAY(error, " If it holds dice, write roll(%s).", text.text);
}

// The first call on the line of a function that the file has made, or NULL.
static const Token *own_call(const Error *error) {
    const Token *token = script_line(error->script, error->line);
    for (; token->type != TOKEN_END && token->line == error->line; token++)
        if ((token->use & READS) && token_is(token + 1, "(") &&
            (error->script->names[token->name].uses & NAMES_FUNCTION))
            return token;
    return NULL;
}

// For a value that no variable holds, such as the result of a call. Returns what to mark, or NULL.
static const Token *advise_on_result(const Error *error, int type) {
    const Token *call = type == LUA_TTABLE ? on_line(error, STRINGS("dice")) : own_call(error);
    if (type == LUA_TTABLE && call)
        SAY(error, " dice(2) is a list of two dice; for their total, write roll(\"2d6\").");
    else if (type == LUA_TNIL && call)
        SAY(error, " Does %s() lack a \"return\"?", token_text(call).text);
    else if (type == LUA_TNIL)
        SAY(error, " Is an entry missing from a list, or does a function lack a \"return\"?");
    else if (type == LUA_TBOOLEAN)
        SAY(error, " For 1 or 0, write (condition and 1 or 0).");
    else
        SAY(error, " Is the wrong name used, or are two values the wrong way round?");
    return call;
}

void stop_for_value(const Error *error, Sought sought, const char *consequence,
                    const Token *otherwise) {
    Operand operand;
    sought.line = error->line;
    if (!find_operand(error->L, sought, &operand)) {
        bool named = sought.key && strcmp(sought.key, "?") != 0;
        SAY(error, "%s is %s, %s.", named ? quoted(sought.key).text : "a value here",
            type_words(sought.type), consequence);
        if (named && sought.type == LUA_TNIL)
            SAY(error, " Check its spelling, or give it a value first.");
        const Token *word =
            named ? on_line(error, STRINGS(sought.key)) : advise_on_result(error, sought.type);
        stop_at(error, word ? word : otherwise);
    }
    if (sought.type == LUA_TNIL && operand.first == operand.last &&
        (operand.first->use & READS_GLOBAL) && is_withheld(name_of(error->script, operand.first)))
        stop_for_withheld(error, operand.first);
    SAY(error, "\"%s\" is %s, %s.", operand_text(operand).text, type_words(sought.type),
        consequence);
    advise(error, sought.type, operand);
    stop_at(error, operand.key);
}
