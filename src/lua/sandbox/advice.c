#include "lua/sandbox/advice.h"

#include "base/names.h"

#include <string.h>
#include <strings.h>

// In the registry, a list in which each table is followed by its name.
#define NAMED_TABLES "named tables"

typedef struct {
    const char *name, *advice;
} Habit;

// From spreadsheets and other languages, in any case of letters.
static const Habit calls[] = {
    {"if",
     "Write if condition then ... else ... end, or for a value, condition and first or second."},
    {"and", "Write it between the conditions, in small letters: a and b."},
    {"or", "Write it between the conditions, in small letters: a or b."},
    {"randbetween", "Write math.random(low, high), or d6() for a die."},
    {"randint", "Write math.random(low, high), or d6() for a die."},
    {"rand", "Write math.random(), or chance(0.25) for a test of luck."},
    {"round", "To round to the nearest, write math.floor(x + 0.5)."},
    {"rounddown", "Write math.floor(x)."},
    {"int", "Write math.floor(x)."},
    {"roundup", "Write math.ceil(x)."},
    {"ceiling", "Write math.ceil(x)."},
    {"mod", "For a remainder, write a % b."},
    {"pow", "For a power, write a ^ b."},
    {"power", "For a power, write a ^ b."},
    {"sum", "Add with +, in a loop for a list. For a total of dice, write roll(\"3d6\")."},
    {"len", "For the length of a list, write #list."},
    {"length", "For the length of a list, write #list."},
    {"append", "To add to a list, write table.insert(list, value)."},
    {"push", "To add to a list, write table.insert(list, value)."},
    {"range", "To count from 1 to 10, write for i = 1, 10 do."},
    {"str", "Write tostring(x)."},
};

static PRINTF_LIKE(2) void add(lua_State *L, const char *format, ...) {
    text_add_char(&sandbox_of(L)->scratch, ' ');
    TEXT_ADD_ARGUMENTS(&sandbox_of(L)->scratch, format);
}

bool is_withheld(const char *name) {
    static const char *const names[] = {
        "io",     "os",     "require", "package", "load",   "loadfile", "loadstring",
        "dofile", "arg",    "debug",   "jit",     "bit",    "bit32",    "collectgarbage",
        "warn",   "unpack", "setfenv", "getfenv", "module", NULL};
    return token_is_any(&(Token){.text = name, .length = (int)strlen(name)}, names);
}

static int push_field(lua_State *L, int table, const char *key) {
    table = lua_absindex(L, table);
    lua_pushstring(L, key);
    return lua_rawget(L, table);
}

static bool has_field(lua_State *L, int table, const char *key) {
    if (!lua_istable(L, table))
        return false;
    bool has = push_field(L, table, key) != LUA_TNIL;
    lua_pop(L, 1);
    return has;
}

int push_global(lua_State *L, const char *name) {
    lua_pushglobaltable(L);
    int type = push_field(L, -1, name);
    lua_remove(L, -2);
    return type;
}

void name_table(lua_State *L, const char *name) {
    luaL_getsubtable(L, LUA_REGISTRYINDEX, NAMED_TABLES);
    lua_Integer length = (lua_Integer)lua_rawlen(L, -1);
    lua_pushvalue(L, -2);
    lua_rawseti(L, -2, length + 1);
    lua_pushstring(L, name);
    lua_rawseti(L, -2, length + 2);
    lua_pop(L, 1);
}

// The name of the first named table that is `table`, or else that has the key.
static const char *find_named(lua_State *L, int table, const char *key) {
    int top = lua_gettop(L);
    const char *name = NULL;
    luaL_getsubtable(L, LUA_REGISTRYINDEX, NAMED_TABLES);
    for (int i = 1; !name && lua_rawgeti(L, top + 1, i) == LUA_TTABLE; i += 2) {
        take_steps(L, 20);
        if (key ? has_field(L, top + 2, key) : lua_rawequal(L, top + 2, table))
            name = lua_rawgeti(L, top + 1, i + 1) ? lua_tostring(L, -1) : NULL;
        lua_settop(L, top + 1);
    }
    lua_settop(L, top);
    return name;
}

const char *table_name(lua_State *L, int table) {
    return find_named(L, lua_absindex(L, table), NULL);
}

// Ties go by the alphabet, since the order of a table's keys may depend on addresses. Any short
// name is close to any other, so one must differ only in its capitals.
static void offer(lua_State *L, Guess *best, const char *name) {
    enum { SHORT_NAME = 2, LONG_NAME = 100 };
    take_steps(L, 50 + (int64_t)(strnlen(name, LONG_NAME) * strnlen(best->typed, LONG_NAME)));
    Guess guess = {.typed = best->typed};
    guess_offer(&guess, name);
    if (!guess.nearest.text[0] || !strcmp(name, guess.typed) ||
        (strlen(guess.typed) <= SHORT_NAME && guess.distance > 0))
        return;
    if (!best->nearest.text[0] || guess.distance < best->distance ||
        (guess.distance == best->distance && strcmp(name, best->nearest.text) < 0))
        *best = guess;
}

static void offer_keys(lua_State *L, Guess *guess, int table, bool with_functions) {
    table = lua_absindex(L, table);
    for (lua_pushnil(L); lua_next(L, table); lua_pop(L, 1)) {
        take_steps(L, 10);
        if (lua_type(L, -2) == LUA_TSTRING && (with_functions || !lua_isfunction(L, -1)))
            offer(L, guess, lua_tostring(L, -2));
    }
}

static void offer_names(lua_State *L, Guess *guess, unsigned uses) {
    const Script *script = sandbox_of(L)->script;
    FOR_EACH (name, script->names, script->name_count)
        if (name->uses & uses)
            offer(L, guess, name->name);
}

static bool advise_on_call(lua_State *L, const char *name) {
    FOR_EACH (habit, calls, COUNT_OF(calls))
        if (strcasecmp(name, habit->name) == 0) {
            add(L, "%s", habit->advice);
            return true;
        }
    return false;
}

static bool advise_on_library(lua_State *L, const char *name) {
    Text folded = {0};
    text_add_folded_name(&folded, name);
    ShortText key = shortf("%.100s", text_string(&folded));
    text_free(&folded);
    for (const char *const *library = STRINGS("math", "table", "string"); *library; library++) {
        push_global(L, *library);
        bool has = has_field(L, -1, key.text);
        lua_pop(L, 1);
        if (has) {
            add(L, "Write %s.%s(...).", *library, key.text);
            return true;
        }
    }
    return false;
}

static bool advise_on_local(lua_State *L, const Token *token, const char *name) {
    const Token *local = script_find(sandbox_of(L)->script, name, DECLARES_LOCAL, token->line);
    if (!local)
        return false;
    if (local->line == token->line && local < token && token_is(local - 1, "local"))
        add(L, "A local does not exist until the end of the statement that makes it. Give it a "
               "first value on a line above.");
    else if (local > token)
        add(L, "The local of that name is not made until line %d. Move that above this line.",
            local->line);
    else
        add(L,
            "The local of that name on line %d lasts only to the end of its own block. Declare it "
            "before that block, or hand it to the function that needs it.",
            local->line);
    return true;
}

// Words that are no variable at all.
static bool advise_on_word(lua_State *L, const Token *token, const char *name) {
    int keyword = name_index(name, lua_keywords);
    if (keyword >= 0)
        add(L, "Lua's own words are in small letters: write \"%s\".", lua_keywords[keyword]);
    else if (name_index(name, STRINGS("null", "none", "undefined")) >= 0)
        add(L, "Lua's word for no value is \"nil\".");
    else if (name_index(name, STRINGS("yes", "no")) >= 0)
        add(L, "Write true or false.");
    else if (token_is(token - 1, "//"))
        add(L, "If it is a comment, start it with --, since // divides.");
    else if (strchr("dD", *name) && name[1] && !name[1 + strspn(name + 1, "0123456789")] &&
             strcmp(name, "D6") != 0)
        add(L, "For such a die, write roll(\"%s\").", name);
    else if (token_is(token + 1, "==") && token_is_any(token - 1, STRINGS("{", ",")))
        add(L, "To give an entry its value, write a single =.");
    else
        return false;
    return true;
}

void advise_on_global(lua_State *L, const Token *token) {
    const Script *script = sandbox_of(L)->script;
    const char *name = name_of(script, token), *owner = find_named(L, 0, name);
    bool called = token_is(token + 1, "(") || token[1].type == TOKEN_STRING;
    take_steps(L, 4 * (int64_t)script->token_count);
    if (token_is(token, "p") && token_is(token + 1, ".")) {
        add(L, "The parameters are given to function play(p). Another function needs them handed "
               "on, as in fire(p).");
        return;
    }
    if (token_is(token, "end_stage") && !(script_uses(script, name) & DECLARES_LOCAL)) {
        add(L, "First say in rules { } what a stage is, as in stage = \"assault\". If it is just a "
               "turn, write end_turn().");
        return;
    }
    if (advise_on_local(L, token, name) || (called && advise_on_call(L, name)) ||
        advise_on_word(L, token, name) || (called && advise_on_library(L, name)))
        return;
    Guess guess = {.typed = name};
    offer_names(L, &guess, DECLARES_LOCAL | SETS_GLOBAL);
    lua_pushglobaltable(L);
    offer_keys(L, &guess, -1, called || token_is(token + 1, "{"));
    lua_pop(L, 1);
    offer(L, &guess, called ? "return" : "true");
    offer(L, &guess, "false");
    bool is_word =
        !called && ((script_uses(script, name) & QUOTES) || name_index(name, outcome_names) >= 0);
    if (owner && !token_is_any(token - 2, STRINGS("count", "record")))
        add(L, "For the parameter, write %s.%s.", owner, name);
    else if (is_word ||
             (!called && token_is_any(token - 2, STRINGS("count", "record", "roll", "name", "type",
                                                         "kind", "title"))))
        add(L, "If it is a word and not a variable, put it in quotation marks: \"%s\".", name);
    else if (!text_add_guess(&sandbox_of(L)->scratch, &guess))
        add(L,
            called ? "Check the spelling, or write function %s(...) ... end."
                   : "Give it one first, as in local %s = 0. If it is a word, put it in quotation "
                     "marks.",
            name);
}

bool advise_on_spelling(lua_State *L, const char *name) {
    Guess guess = {.typed = name};
    offer_names(L, &guess, DECLARES_LOCAL | SETS_GLOBAL);
    if (guess.distance > 1 || !text_add_guess(&sandbox_of(L)->scratch, &guess))
        return false;
    add(L, "If not, give it a first value before this, as in %s = 0.", name);
    return true;
}

void advise_on_field(lua_State *L, int table, const char *key) {
    table = lua_absindex(L, table);
    Guess guess = {.typed = key};
    offer_keys(L, &guess, table, true);
    const char *name = table_name(L, table), *owner = name ? find_named(L, 0, key) : NULL;
    if (name && name[strlen(name) - 1] == ']')
        offer_names(L, &guess, SETS_FIELD);
    if (owner && (!guess.nearest.text[0] || guess.distance > 1))
        add(L, "Did you mean %s.%s?", owner, key);
    else if (!name && !(guess.nearest.text[0] && guess.distance <= 1) &&
             (advise_on_call(L, key) || advise_on_library(L, key)))
        return;
    else if (name && guess.nearest.text[0])
        add(L, "Did you mean \"%s.%s\"?", name, guess.nearest.text);
    else if (!text_add_guess(&sandbox_of(L)->scratch, &guess))
        add(L, name ? "Declare it in rules { params = { ... } }."
                    : "Check its spelling, or give it a value first.");
}
