#include "scenario/arithmetic.h"

#include "base/names.h"
#include "base/read/number.h"
#include "base/read/source.h"
#include "rules/value.h"
#include "scenario/path.h"

#include <ctype.h>
#include <string.h>

#define SIGNS "+-*/(),"

enum { LONGEST_FORMULA = 1000 };

typedef struct {
    const Settings *settings;
    const char *text, *at;
    FormulaStep steps[MOST_FORMULA_STEPS];
    int count;
    Place place;
    Faults *faults;
} Parser;

static bool read_sum(Parser *parser);

static bool take(Parser *parser, char sign) {
    parser->at += strspn(parser->at, " \t\n");
    bool found = *parser->at == sign;
    parser->at += found && sign;
    return found;
}

static bool refuse(const Parser *parser, const char *wanted) {
    return fault(parser->faults, parser->place,
                 "the formula %s needs %s %s%s. It may have parameters, numbers, + - * / and "
                 "brackets, min(), max(), floor(), ceil() and round().",
                 quoted(parser->text).text, wanted, *parser->at ? "before " : "at its end",
                 *parser->at ? quoted(parser->at).text : "");
}

static bool add_step(Parser *parser, FormulaStep step) {
    if (parser->count == MOST_FORMULA_STEPS)
        return fault(parser->faults, parser->place,
                     "the formula is too long: the limit is %d numbers and signs.",
                     MOST_FORMULA_STEPS);
    parser->steps[parser->count++] = step;
    return true;
}

static bool add_operation(Parser *parser, Operation operation) {
    return add_step(parser, (FormulaStep){.operation = operation});
}

static bool read_number(Parser *parser) {
    SCOPED(arena_free) Arena scratch = {0};
    size_t length = strspn(parser->at, "0123456789.");
    const char *digits = arena_text(&scratch, parser->at, length), *hint = "";
    double number = 0;
    // Only as a whole number is 1.000 refused, for perhaps meaning a thousand.
    if (!read_whole(digits, &number, &hint) && (*hint || !read_real(digits, &number, &hint)))
        return refuse_value(parser->faults, parser->place, "a figure in the formula", digits,
                            "a number", hint);
    parser->at += length;
    return add_step(parser, (FormulaStep){PUSH_NUMBER, number / (take(parser, '%') ? 100 : 1), 0});
}

// A path may itself hold signs, as in zones.north-wall.frontage, so it runs to the first sign at
// which it names a parameter. Failing that, "zulus x 2" is a parameter and then a wrong sign.
static size_t path_length(const Parser *parser) {
    SCOPED_TEXT path = {0};
    Slot slot;
    size_t before_wrong_sign = 0;
    for (size_t length = 1; parser->at[length - 1] && length < 2 * (size_t)PATH_SIZE; length++) {
        text_add_char(&path, parser->at[length - 1]);
        char next = parser->at[length];
        if (isalnum((unsigned char)next) || next == '_' || next == '.' ||
            !settings_find(parser->settings, path.bytes, &slot))
            continue;
        if (strchr(SIGNS, next))
            return length;
        before_wrong_sign = length;
    }
    if (before_wrong_sign > 0)
        return before_wrong_sign;
    size_t length = strcspn(parser->at, SIGNS); // as much as seems meant, for the message
    while (parser->at[length] == '-' && memchr(parser->at, '.', length) &&
           isalpha((unsigned char)parser->at[length + 1]))
        length += 1 + strcspn(parser->at + length + 1, SIGNS);
    return length;
}

static bool read_parameter(Parser *parser) {
    SCOPED(arena_free) Arena scratch = {0};
    size_t length = path_length(parser);
    Slot slot;
    if (!path_read(parser->settings, tidied(&scratch, arena_text(&scratch, parser->at, length)),
                   &slot, parser->place, parser->faults))
        return false;
    if (!is_numeric(slot.param))
        return fault(parser->faults, parser->place, "%s is no number, so a formula cannot use it.",
                     slot.path);
    parser->at += length;
    return add_step(
        parser,
        (FormulaStep){slot.param->type == TYPE_CHANCE ? PUSH_CHANCE : PUSH_WHOLE, 0, slot.offset});
}

static bool read_closing(Parser *parser) {
    return take(parser, ')') || refuse(parser, "a )");
}

static bool read_arguments(Parser *parser, Operation operation) {
    if (!read_sum(parser))
        return false;
    if (operation < DO_ADD)
        return add_operation(parser, operation) && read_closing(parser);
    if (!take(parser, ','))
        return refuse(parser, "a comma and a second number");
    do {
        if (!read_sum(parser) || !add_operation(parser, operation))
            return false;
    } while (take(parser, ','));
    return read_closing(parser);
}

static bool read_factor(Parser *parser) {
    static const Operation functions[] = {DO_MIN, DO_MAX, DO_FLOOR, DO_CEIL, DO_ROUND};
    if (take(parser, '-'))
        return add_operation(parser, PUSH_NUMBER) && read_factor(parser) &&
               add_operation(parser, DO_SUBTRACT);
    if (take(parser, '('))
        return read_sum(parser) && read_closing(parser);
    if (isdigit((unsigned char)*parser->at) || *parser->at == '.')
        return read_number(parser);
    if (!isalpha((unsigned char)*parser->at) && *parser->at != '_')
        return refuse(parser, "a number or a parameter");
    size_t length = strcspn(parser->at, SIGNS);
    int function = name_index(shortf("%.*s", (int)length, parser->at).text,
                              STRINGS("min", "max", "floor", "ceil", "round"));
    if (function < 0 || parser->at[length] != '(')
        return read_parameter(parser);
    parser->at += length + 1;
    return read_arguments(parser, functions[function]);
}

static bool read_product(Parser *parser) {
    bool good = read_factor(parser);
    while (good && (take(parser, '*') || take(parser, '/'))) {
        Operation operation = parser->at[-1] == '*' ? DO_MULTIPLY : DO_DIVIDE;
        good = read_factor(parser) && add_operation(parser, operation);
    }
    return good;
}

static bool read_sum(Parser *parser) {
    bool good = read_product(parser);
    while (good && (take(parser, '+') || take(parser, '-'))) {
        Operation operation = parser->at[-1] == '+' ? DO_ADD : DO_SUBTRACT;
        good = read_product(parser) && add_operation(parser, operation);
    }
    return good;
}

bool formula_read(Arena *memory, const Settings *settings, const char *text, Formula *formula,
                  Place place, Faults *faults) {
    Parser parser = {
        .settings = settings, .text = text, .at = text, .place = place, .faults = faults};
    if (strlen(text) > LONGEST_FORMULA)
        return fault(faults, place, "the formula is too long: the limit is %d bytes.",
                     LONGEST_FORMULA);
    if (!read_sum(&parser))
        return false;
    if (!take(&parser, '\0'))
        return refuse(&parser, *parser.at == ')' ? "a ( somewhere" : "a sign such as *");
    size_t size = (size_t)parser.count * sizeof(FormulaStep);
    *formula =
        (Formula){text, memcpy(arena_allocate(memory, 1, size), parser.steps, size), parser.count};
    return true;
}
