#include "lua/declare/entry.h"

#include "base/names.h"
#include "base/read/source.h"
#include "base/utf8.h"
#include "lua/arguments.h"

#include <ctype.h>
#include <string.h>

enum { LONGEST_TEXT = 2000, MOST_TEXTS = 1000 };

static int depth_change(const Token *token) {
    return token_is(token, "{") - token_is(token, "}");
}

// The token that gives a key of the table, or else the table's brace.
static const Token *key_token(const Entry *entry, const char *key) {
    int depth = 0;
    for (const Token *token = entry->brace; key && token->type != TOKEN_END; token++) {
        depth += depth_change(token);
        if (depth == 1 && token_is(token, key) && token_is(token + 1, "="))
            return token;
        if (depth <= 0)
            break;
    }
    return entry->brace;
}

size_t entry_spot(const Entry *entry, const char *key) {
    return (size_t)(key_token(entry, key)->text - sandbox_of(entry->L)->script->source->text);
}

void entry_refuse(const Entry *entry, const char *key, const char *format, ...) {
    Sandbox *sandbox = sandbox_of(entry->L);
    Text reason = {0};
    TEXT_ADD_ARGUMENTS(&reason, format);
    Mistake mistake = mistake_at(0, reason.bytes);
    text_free(&reason);
    sandbox_stop(sandbox, entry_spot(entry, key), "%s", mistake.reason);
}

static _Noreturn void refuse_top(const Entry *entry, const char *key, const char *allowed) {
    entry_refuse(entry, key, "in %s, %s is %s, but must be %s.", entry->what.text, key,
                 value_in_words(entry->L, -1).text, allowed);
}

Entry entry_of_rules(lua_State *L, Arena *memory) {
    const Token *first = sandbox_of(L)->script->tokens + 1, *token = first;
    while (token->type != TOKEN_END && !token_is(token, "rules"))
        token++;
    while (token->type != TOKEN_END && !token_is(token, "{"))
        token++;
    return (Entry){L,  memory,   lua_gettop(L), token->type == TOKEN_END ? first : token,
                   "", {"rules"}};
}

int entry_push(const Entry *entry, const char *key) {
    luaL_checkstack(entry->L, LUA_MINSTACK, NULL);
    lua_pushstring(entry->L, key);
    return lua_rawget(entry->L, entry->table);
}

int entry_type(const Entry *entry, const char *key) {
    int type = entry_push(entry, key);
    lua_pop(entry->L, 1);
    return type;
}

bool top_is_list(lua_State *L) {
    lua_Unsigned count = 0;
    for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1))
        count++;
    return count == lua_rawlen(L, -1);
}

int entry_push_list(const Entry *entry, const char *key, int longest, const char *example) {
    int type = entry_push(entry, key);
    if (type == LUA_TNIL)
        return 0;
    if (type != LUA_TTABLE || !top_is_list(entry->L))
        entry_refuse(entry, key, "in %s, %s must be a list, such as %s = %s.", entry->what.text,
                     key, key, example);
    if (lua_rawlen(entry->L, -1) > (lua_Unsigned)longest)
        entry_refuse(entry, key, "in %s, %s is too long: the limit is %d.", entry->what.text, key,
                     longest);
    return (int)lua_rawlen(entry->L, -1);
}

// Where the list is written out, the start of its item; otherwise the list's key.
static const Token *item_token(const Entry *parent, const char *key, int item) {
    const Token *list = key_token(parent, key);
    if (list == parent->brace || !token_is(list + 2, "{"))
        return list;
    int depth = 1;
    for (const Token *token = list + 3; depth > 0 && token->type != TOKEN_END; token++) {
        if (item == 1)
            return token;
        depth += depth_change(token) + token_is(token, "(") - token_is(token, ")");
        item -= depth == 1 && token_is_any(token, STRINGS(",", ";"));
    }
    return list;
}

Entry entry_push_item(const Entry *parent, const char *key, int item, const char *noun,
                      bool may_be_bare) {
    lua_State *L = parent->L;
    int type = lua_rawgeti(L, -1, item);
    if (type == LUA_TSTRING && may_be_bare) {
        lua_newtable(L);
        lua_insert(L, -2);
        lua_setfield(L, -2, "name");
    }
    Entry entry = {L,
                   parent->memory,
                   lua_gettop(L),
                   item_token(parent, key, item),
                   NULL,
                   shortf("%s %d", noun, item)};
    if (!lua_istable(L, -1) || entry_type(&entry, "name") == LUA_TNIL)
        entry_refuse(&entry, NULL,
                     "%s needs braces of its own and a name, as in { name = \"men\", ... }.",
                     entry.what.text);
    entry.name = entry_text(&entry, "name", NULL);
    entry.what = shortf("the %s %s", noun, quoted(entry.name).text);
    return entry;
}

static bool is_listed(const char *key, const char *const *keys) {
    while (*keys && strcmp(*keys, key) != 0)
        keys++;
    return *keys != NULL;
}

// Of several strange keys the first by the alphabet is named, so that the message is always the
// same.
void entry_expect_keys(const Entry *entry, const char *const *keys) {
    lua_State *L = entry->L;
    const char *strange = NULL;
    for (lua_pushnil(L); lua_next(L, entry->table); lua_pop(L, 1)) {
        if (lua_type(L, -2) != LUA_TSTRING)
            entry_refuse(
                entry, NULL,
                "%s has a value without a key. Each is written key = value, as in %s = ...",
                entry->what.text, keys[0]);
        const char *key = lua_tostring(L, -2);
        if (!is_listed(key, keys) && (!strange || strcmp(key, strange) < 0))
            strange = key;
    }
    if (!strange)
        return;
    Text *advice = fresh_scratch(L);
    Guess guess = {.typed = strange};
    guess_offer_all(&guess, keys);
    text_add_guess(advice, &guess);
    text_add(advice, " Its keys are ");
    text_add_names(advice, keys, "and");
    entry_refuse(entry, strange, "%s has no key %s.%s.", entry->what.text, quoted(strange).text,
                 advice->bytes);
}

static const char *pop_text(const Entry *entry, const char *key) {
    size_t length = 0;
    if (lua_type(entry->L, -1) != LUA_TSTRING)
        refuse_top(entry, key, "text in quotation marks");
    const char *text = lua_tolstring(entry->L, -1, &length);
    if (length > LONGEST_TEXT || strlen(text) < length || !utf8_is_valid(text))
        refuse_top(entry, key, shortf("plain text of up to %d bytes", LONGEST_TEXT).text);
    take_steps(entry->L,
               100 * (int64_t)length); // a few texts used many times must not fill the memory
    text = arena_text(entry->memory, text, length);
    lua_pop(entry->L, 1);
    return text;
}

// Pushes the value, unless it is missing.
static bool push_given(const Entry *entry, const char *key) {
    return entry_type(entry, key) != LUA_TNIL && entry_push(entry, key);
}

const char *entry_text(const Entry *entry, const char *key, const char *otherwise) {
    return push_given(entry, key) ? pop_text(entry, key) : otherwise;
}

int entry_whole(const Entry *entry, const char *key, int lowest, int highest, int otherwise) {
    if (!push_given(entry, key))
        return otherwise;
    int is_whole = false;
    lua_Integer number = lua_tointegerx(entry->L, -1, &is_whole);
    if (!is_whole || number < lowest || number > highest)
        refuse_top(entry, key, shortf("a whole number from %d to %d", lowest, highest).text);
    lua_pop(entry->L, 1);
    return (int)number;
}

int entry_choice(const Entry *entry, const char *key, const char *const *choices, int otherwise) {
    const char *word = entry_text(entry, key, NULL);
    if (!word || name_index(word, choices) >= 0)
        return word ? name_index(word, choices) : otherwise;
    Text *allowed = fresh_scratch(entry->L);
    Guess guess = {.typed = word};
    guess_offer_all(&guess, choices);
    text_add_names(allowed, choices, "or");
    text_add_char(allowed, '.');
    text_add_guess(allowed, &guess);
    entry_refuse(entry, key, "in %s, %s is %s, but must be %s", entry->what.text, key,
                 quoted(word).text, allowed->bytes);
}

bool entry_switch(const Entry *entry, const char *key) {
    int type = entry_push(entry, key);
    if (type != LUA_TNIL && type != LUA_TBOOLEAN)
        refuse_top(entry, key, "true or false");
    bool on = lua_toboolean(entry->L, -1);
    lua_pop(entry->L, 1);
    return on;
}

const char *const *entry_texts(const Entry *entry, const char *key) {
    int type = entry_type(entry, key);
    if (type == LUA_TNIL)
        return NULL;
    bool single = type == LUA_TSTRING;
    int count = single ? entry_push(entry, key) != LUA_TNIL
                       : entry_push_list(entry, key, MOST_TEXTS, "{ \"one\", \"two\" }");
    const char **texts = arena_allocate(entry->memory, (size_t)count + 1, sizeof *texts);
    for (int i = 0; i < count; i++) {
        if (single)
            lua_pushvalue(entry->L, -1);
        else if (lua_rawgeti(entry->L, -1, i + 1) != LUA_TSTRING)
            entry_refuse(entry, key,
                         "in %s, %s holds %s, but each must be text in quotation marks.",
                         entry->what.text, key, value_in_words(entry->L, -1).text);
        texts[i] = pop_text(entry, key);
    }
    lua_pop(entry->L, 1);
    return texts;
}

const char *entry_name_in_words(const Entry *entry) {
    ShortText words = capital(with_spaces(shortf("%s", entry->name)));
    for (char *dot = words.text; (dot = strchr(dot, '.'));)
        *dot = ' ';
    return arena_text(entry->memory, words.text, strlen(words.text));
}

void entry_expect_plain_name(const Entry *entry, bool may_have_dots) {
    bool plain = strlen(entry->name) < (may_have_dots ? NAME_SIZE : NAME_SIZE - 16), starts = true;
    for (const char *at = entry->name; *at; at++) {
        unsigned char c = (unsigned char)*at;
        plain &= isalpha(c) || c == '_' || (!starts && (isdigit(c) || (c == '.' && may_have_dots)));
        starts = c == '.';
    }
    if (!plain || starts)
        entry_refuse(entry, "name",
                     "%s needs a plainer name: up to %d of the letters a to z, digits and _, "
                     "starting with a letter, as in \"hit_on\".",
                     entry->what.text, may_have_dots ? NAME_SIZE - 1 : NAME_SIZE - 17);
}
