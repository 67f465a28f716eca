#include "lua/sandbox/errors.h"

#include "lua/sandbox/wrong_value.h"

#include <stdlib.h>
#include <string.h>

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

// The name by which the file called the function that raised the error, or "".
static const char *raised_by(lua_State *L) {
    lua_Debug frame;
    bool known = lua_getstack(L, 1, &frame) && lua_getinfo(L, "nl", &frame) && frame.name;
    return known && frame.currentline < 0 ? frame.name : "";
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
    // Lua takes a text at the start of a line as the argument of whatever went before.
    const Token *next = script_line(error->script, error->line + 1);
    if (!strcmp(error->parts[0].text, "call") && next->type == TOKEN_STRING && starts_line(next) &&
        ends_value(next - 1)) {
        SAY(error,
            "this text does nothing by itself. Is \"return\" missing before it, or a comma?");
        stop_at(error, next);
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
    Sought sought = {error->line, type, NULL, *raised_by(error->L) ? is_whole : is_compared};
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

// Lua 5.4.4 gives the line of the last call before a division, so the next that could fail is
// sought.
static void explain_division(Error *error) {
    const char *sign = strchr(error->parts[0].text, '%') ? "%" : "//";
    const Token *start = script_line(error->script, error->line), *token = start,
                *first = error->script->tokens;
    while (!token_is(token, sign) ||
           (token[1].type == TOKEN_NUMBER && strtod(token[1].text, NULL) != 0)) {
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

// The game's own functions know that a value is nil, but not where it came from.
static void explain_nil_argument(Error *error) {
    stop_for_value(error, (Sought){.type = LUA_TNIL, .fits = is_whole},
                   shortf("but %.60s must be %.*s", error->parts[0].text,
                          (int)strcspn(error->parts[1].text, ".:"), error->parts[1].text)
                       .text,
                   on_line(error, STRINGS(raised_by(error->L))));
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
    else if (strstr(error->parts[2].text, "out of bounds"))
        SAY(error, "%s is given a place that is not in the list, which runs from 1 to #list.",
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
    {"* is nil (nothing), but must be *", .explain = explain_nil_argument},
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

// The first word in quotes that the line holds, or else the function that objects.
static const Token *subject_of(const Error *error, const char *words, const char *function) {
    ShortText parts[MOST_PARTS];
    const Token *token = script_line(error->script, error->line);
    if (matches(words, "*\"*\"*", parts))
        for (; token->type != TOKEN_END && token->line == error->line; token++)
            if ((token->use & (READS | QUOTES)) &&
                strcmp(name_of(error->script, token), parts[1].text) == 0)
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
