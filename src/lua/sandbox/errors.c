#include "lua/sandbox/errors.h"

#include "lua/sandbox/advice.h"
#include "lua/sandbox/operands.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_PARTS = 4 };

typedef struct {
    lua_State *L;
    const Script *script;
    int line;
    ShortText parts[MOST_PARTS]; // of Lua's words
} Error;

// Begins or continues the message, which is in the sandbox's scratch.
#define SAY(error, ...) text_addf(&sandbox_of((error)->L)->scratch, __VA_ARGS__)

// Each * of the pattern stands for a part of the words.
static bool matches(const char *words, const char *pattern, ShortText *parts) {
    for (;;) {
        int length = (int)strcspn(pattern, "*");
        if (strncmp(words, pattern, (size_t)length) != 0 || !pattern[length])
            return strcmp(words, pattern) == 0;
        words += length;
        pattern += length + 1;
        const char *end =
            *pattern ? strstr(words, shortf("%.*s", (int)strcspn(pattern, "*"), pattern).text)
                     : words + strlen(words);
        if (!end)
            return false;
        *parts++ = shortf("%.*s", (int)least_u64((uint64_t)(end - words), 100), words);
        words = end;
    }
}

static int type_named(const Error *error, const char *name) {
    int type = LUA_NUMTYPES - 1;
    while (type > LUA_TNONE && strcmp(name, lua_typename(error->L, type)) != 0)
        type--;
    return type;
}

static const char *type_words(int type) {
    static const char *const words[] = {
        [LUA_TNIL] = "nil (no value)",    [LUA_TBOOLEAN] = "true or false",
        [LUA_TNUMBER] = "a number",       [LUA_TSTRING] = "a text",
        [LUA_TTABLE] = "a list or table", [LUA_TFUNCTION] = "a function",
        [LUA_TTHREAD] = "a coroutine"};
    return type == LUA_TNONE ? "nothing" : words[type] ? words[type] : "something else";
}

static const Token *on_line(const Error *error, const char *const *words) {
    const Token *token = script_line(error->script, error->line);
    for (; token->type != TOKEN_END && token->line == error->line; token++)
        if (token_is_any(token, words))
            return token;
    return NULL;
}

static _Noreturn void stop_at(const Error *error, const Token *token) {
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
    else if (is_global && advise_on_spelling(error->L, name))
        return;
    else if (is_global || (token_is(made - 1, "local") && !token_is_any(made + 1, STRINGS("=", ","))))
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
    if (type == LUA_TNIL)
        advise_on_nil(error, operand);
    else if (called && operand.first == operand.last && advise_on_hiding(error, operand.first))
        return;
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

// "X is TYPE, CONSEQUENCE. ADVICE"
static _Noreturn void stop_for_value(const Error *error, Sought sought, const char *consequence,
                                     const Token *otherwise) {
    Operand operand;
    sought.line = error->line;
    if (!find_operand(error->L, sought, &operand)) {
        bool named = sought.key && strcmp(sought.key, "?") != 0;
        SAY(error, "%s is %s, %s.", named ? quoted(sought.key).text : "a value here",
            type_words(sought.type), consequence);
        if (named && sought.type == LUA_TNIL)
            SAY(error, " Check its spelling, or give it a value first.");
        const Token *word = named ? on_line(error, STRINGS(sought.key)) : advise_on_result(error, sought.type);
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

#define COMPARISONS STRINGS("<", ">", "<=", ">=")
#define ARITHMETIC STRINGS("+", "-", "*", "/", "//", "%", "^")

static bool is_whole(Operand operand) {
    return !token_is_any(operand.last + 1,
                         STRINGS(".", "[", "(", ":", "{", "and", "or", "==", "~=")) &&
           !token_is(operand.first - 1, "#");
}

static bool is_beside(Operand operand, const char *const *operators) {
    return token_is_any(operand.last + 1, operators) ||
           (token_is_any(operand.first - 1, operators) &&
            !token_is_any(operand.last + 1, STRINGS(".", "[", "(", ":", "{")));
}

static bool is_compared(Operand operand) {
    return is_beside(operand, COMPARISONS) && !token_is(operand.first - 1, "#");
}

static bool is_in_sum(Operand operand) {
    return is_beside(operand, ARITHMETIC);
}

// Lua's words end as in " (local 'x')", if it knows the name.
static void explain_use(Error *error) {
    static const struct {
        const char *attempt, *consequence;
    } uses[] = {{"perform arithmetic on", "so it cannot be used in arithmetic"},
                {"concatenate", "so it cannot be joined to a text"},
                {"get length of", "so # cannot give its length"},
                {"index", "so it has no fields or entries"},
                {"call", "so it cannot be called as a function"}};
    ShortText name[MOST_PARTS] = {0};
    bool named = matches(error->parts[2].text, " (* '*')", name);
    const char *key = !named || strchr(name[1].text, ' ') ? "?" : name[1].text;
    if (strcmp(name[0].text, "for iterator") == 0) {
        SAY(error, "to go through a list, write for _, unit in ipairs(units) do. To count, write "
                   "for i = 1, 10 do.");
        stop_at(error, on_line(error, STRINGS("in")));
    }
    FOR_EACH (use, uses, COUNT_OF(uses))
        if (strcmp(use->attempt, error->parts[0].text) == 0)
            stop_for_value(error,
                           (Sought){.type = type_named(error, error->parts[1].text), .key = key},
                           use->consequence, NULL);
}

static void explain_text_in_sum(Error *error) {
    int left = type_named(error, error->parts[1].text),
        right = type_named(error, error->parts[2].text);
    Operand operand;
    Sought sought = {error->line, LUA_TSTRING, NULL, is_in_sum};
    bool adds = strcmp(error->parts[0].text, "add") == 0;
    const Token *sign = on_line(error, adds ? STRINGS("+") : ARITHMETIC);
    if (!adds || (left != right && find_operand(error->L, sought, &operand)))
        stop_for_value(error, sought, "so it cannot be used in arithmetic", sign);
    SAY(error, "+ adds numbers. To join texts, write two dots, as in \"Turn \" .. turn.");
    stop_at(error, sign);
}

static void explain_bitwise(Error *error) {
    SAY(error, "&, | and ~ work on the bits of whole numbers. For conditions write and, or and "
               "not, and to join texts write two dots (..).");
    stop_at(error, on_line(error, STRINGS("&", "|", "~", "<<", ">>")));
}

static void explain_comparison(Error *error) {
    int left = type_named(error, error->parts[0].text);
    int right = error->parts[1].text[0] ? type_named(error, error->parts[1].text) : left;
    int type = left == LUA_TNUMBER || right == LUA_TNIL ? right : left;
    const Token *sign = on_line(error, COMPARISONS);
    Sought sought = {error->line, type, NULL, is_compared};
    Operand operand;
    if (type == LUA_TBOOLEAN && on_line(error, STRINGS("&", "|")))
        explain_bitwise(error);
    if (type == LUA_TBOOLEAN && on_line(error, STRINGS("not")))
        SAY(error, "\"not\" takes only the word after it. Write not (a > b), with brackets.");
    else if (type == LUA_TBOOLEAN && !find_operand(error->L, sought, &operand))
        SAY(error, "true or false cannot be more or less than a number. For 1 < x < 5, write 1 < x "
                   "and x < 5.");
    else if (type == LUA_TSTRING && !find_operand(error->L, sought, &operand))
        SAY(error, "a text cannot be more or less than a number. Write a number without quotation "
                   "marks, and dice as roll(\"2d6\").");
    else
        stop_for_value(error, sought, "so it cannot be more or less than a number", sign);
    stop_at(error, sign);
}

// Lua 5.4.4 gives the line of the last call before a division, so the next that could fail is sought.
static void explain_division(Error *error) {
    const char *sign = strchr(error->parts[0].text, '%') ? "%" : "//";
    const Token *start = script_line(error->script, error->line), *token = start, *first = error->script->tokens;
    while (!token_is(token, sign) || (token[1].type == TOKEN_NUMBER && strtod(token[1].text, NULL) != 0)) {
        token = token->type == TOKEN_END ? first + 1 : token + 1;
        if (token == start)
            break;
    }
    SAY(error, "this divides by zero. Test for 0 first.");
    stop_at(error, token);
}

static void explain_limit(Error *error) {
    stop_for_value(error,
                   (Sought){.type = type_named(error, error->parts[1].text), .fits = is_whole},
                   "but \"for\" counts with numbers", NULL);
}

static void explain_argument(Error *error) {
    const char *function = error->parts[1].text;
    const Token *call = on_line(error, STRINGS(function));
    ShortText types[MOST_PARTS] = {0};
    bool typed = matches(error->parts[2].text, "* expected, got *", types);
    int wanted = type_named(error, types[0].text), given = type_named(error, types[1].text);
    if (typed && given != LUA_TNONE && wanted != LUA_TNONE)
        stop_for_value(error, (Sought){.type = given, .fits = is_whole},
                       shortf("but %.30s needs %s as its value number %.3s", function,
                              type_words(wanted), error->parts[0].text)
                           .text,
                       call);
    if (strstr(error->parts[2].text, "no value") || strstr(error->parts[2].text, "value expected"))
        SAY(error, "%s is given too few values: number %s is missing.", function,
            error->parts[0].text);
    else if (strstr(error->parts[2].text, "no integer rep"))
        SAY(error,
            "%s needs a whole number, and is given a fraction. Round it with math.floor or "
            "math.ceil.",
            function);
    else
        SAY(error, "%s cannot use its value number %s: %s.", function, error->parts[0].text,
            error->parts[2].text);
    stop_at(error, call);
}

static const struct {
    const char *pattern;
    void (*explain)(Error *error); // which returns only if it cannot
    const char *word, *message;    // or else
} cases[] = {
    {"attempt to perform bitwise*", .explain = explain_bitwise},
    {"attempt to * a '*' with a '*'", .explain = explain_text_in_sum},
    {"attempt to * a * value*", .explain = explain_use},
    {"attempt to compare two * values", .explain = explain_comparison},
    {"attempt to compare * with *", .explain = explain_comparison},
    {"bad 'for' * (number expected, got *)", .explain = explain_limit},
    {"bad argument #* to '*' (*)", .explain = explain_argument},
    {"number*has no integer representation", NULL, NULL,
     "a whole number is needed here, and this is a fraction. Round it with math.floor or "
     "math.ceil."},
    {"attempt to perform 'n*0'", .explain = explain_division},
    {"attempt to divide by zero", .explain = explain_division},
    {"'for' step is zero", NULL, "for",
     "this \"for\" counts in steps of 0, so it would never end. Its third number is the step."},
    {"*stack overflow*", NULL, NULL,
     "functions are calling each other, or themselves, too deeply. Is there a call here that never "
     "stops? It needs a case in which it returns without calling again."},
    {"not enough memory", NULL, NULL,
     "this needs more memory than a game may have. Is there a list or a text here that grows "
     "without end?"},
    {"*index is nil", NULL, "[",
     "the key between these square brackets is nil (no value), so nothing can be stored under it."},
    {"*index is NaN", NULL, "[",
     "the key between these square brackets is not a number. Is 0 divided by 0 somewhere?"},
    {"invalid order function*", NULL, "sort",
     "the function given to table.sort must say whether a goes strictly before b: use < or >, not "
     "<= or >=."},
    {"assertion failed!", NULL, "assert", "this assert failed: its condition is false."},
};

// The name by which the file called the function that raised the error, or "".
static const char *raised_by(lua_State *L) {
    lua_Debug frame;
    bool known = lua_getstack(L, 1, &frame) && lua_getinfo(L, "nl", &frame) && frame.name;
    return known && frame.currentline < 0 ? frame.name : "";
}

// The first word in quotes that the line holds, or else the function that objects.
static const Token *subject_of(const Error *error, const char *words, const char *function) {
    ShortText parts[MOST_PARTS];
    const Token *token = script_line(error->script, error->line);
    if (matches(words, "*\"*\"*", parts))
        for (; token->type != TOKEN_END && token->line == error->line; token++)
            if (token->use && strcmp(name_of(error->script, token), parts[1].text) == 0)
                return token;
    return on_line(error, STRINGS(function));
}

static _Noreturn void stop_for_words(Error *error, const char *words) {
    const char *function = raised_by(error->L);
    bool is_sentence = *words && strchr(".?!", words[strlen(words) - 1]);
    bool is_own = !strcmp(function, "error") || !strcmp(function, "assert");
    FOR_EACH (one, cases, COUNT_OF(cases)) {
        memset(error->parts, 0, sizeof error->parts);
        if (!matches(words, one->pattern, error->parts))
            continue;
        if (one->explain) {
            one->explain(error);
            continue;
        }
        SAY(error, "%s", one->message);
        stop_at(error, on_line(error, STRINGS(one->word)));
    }
    SAY(error, "%s%.500s%s", is_own ? "the rules file stopped itself here: " : "", words,
        is_sentence ? "" : ".");
    stop_at(error, subject_of(error, is_own ? "" : words, function));
}

int stop_for_error(lua_State *L) {
    Sandbox *sandbox = sandbox_of(L);
    Error error = {.L = L, .script = sandbox->script, .line = running_line(L)};
    text_clear(&sandbox->scratch);
    lua_settop(L, 1);
    if (!lua_isstring(L, 1)) {
        SAY(&error,
            "the rules file stopped itself here, with %s in place of a message. To say why, write "
            "error(\"the reason\").",
            type_words(lua_type(L, 1)));
        stop_at(&error, on_line(&error, STRINGS("error", "assert")));
    }
    const char *words = lua_tostring(L, 1);
    while (strncmp(words, CHUNK_NAME ":", strlen(CHUNK_NAME ":")) == 0) {
        char *rest = NULL;
        error.line = (int)strtol(words + strlen(CHUNK_NAME ":"), &rest, 10);
        words = rest + strspn(rest, ": ");
    }
    stop_for_words(&error, words);
}
