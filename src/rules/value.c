#include "rules/value.h"

#include "base/names.h"
#include "base/read/number.h"
#include "base/read/quotes.h"
#include "base/read/source.h"
#include "base/utf8.h"
#include "dice/written.h"

#include <stdlib.h>
#include <string.h>

static const char *const switch_words[] = {"false", "true", "no", "yes", "off",
                                           "on",    "0",    "1",  NULL};

bool is_numeric(const Param *param) {
    return param->type == TYPE_WHOLE || param->type == TYPE_SCORE || param->type == TYPE_CHANCE;
}

// Reads a small whole number and the spaces after it, or returns -1.
static int take_number(const char **at) {
    size_t digits = strspn(*at, "0123456789");
    if (digits == 0 || digits > 7)
        return -1;
    int number = (int)strtol(*at, NULL, 10);
    *at += digits + strspn(*at + digits, " ");
    return number;
}

static bool take(const char **at, const char *mark) {
    size_t length = strlen(mark);
    if (strncasecmp(*at, mark, length) != 0)
        return false;
    *at += length + strspn(*at + length, " ");
    return true;
}

// Any notation, or a fixed number.
static bool read_dice(const char *text, Dice *dice, Text *reason) {
    double fixed = 0;
    const char *hint = "";
    if (!read_whole(text, &fixed, &hint))
        return dice_read(text, dice, reason);
    *dice = (Dice){0, 1, fixed >= -1e9 && fixed <= 1e9 ? (int)fixed : INT32_MIN, ""};
    return true;
}

// "1-4, 6", "1 2 3" or "none".
static bool read_faces(const char *at, double *faces) {
    unsigned set = 0;
    while (*at && !same_name(at, "none")) {
        int first = take_number(&at);
        int last = take(&at, "-") || take(&at, "..") ? take_number(&at) : first;
        if (first < 0 || last < first || last > 31)
            return false;
        set |= FACES(first, last);
        take(&at, ",");
    }
    *faces = set;
    return true;
}

static bool read_word(const char *text, const char *const *words, double *index) {
    *index = name_index(text, words);
    return *index >= 0;
}

static bool read_typed(const Param *param, char *tidy, Value *value, const char **hint) {
    size_t length = strlen(tidy);
    switch (param->type) {
    case TYPE_SCORE:
        if (length > 1 && tidy[length - 1] == '+')
            tidy[length - 1] = '\0';
        trim_end(tidy);
        return read_whole(tidy, &value->number, hint);
    case TYPE_CHANCE:
        return read_share(tidy, &value->number, hint);
    case TYPE_SWITCH:
        if (!read_word(tidy, switch_words, &value->number))
            return false;
        value->number = (int)value->number % 2;
        return true;
    case TYPE_CHOICE:
        return read_word(tidy, param->choices, &value->number);
    case TYPE_DICE: {
        SCOPED_TEXT reason = {0};
        return read_dice(tidy, &value->dice, &reason);
    }
    case TYPE_FACES:
        return read_faces(tidy, &value->number);
    case TYPE_ROW:
        value->text = tidy;
        return length > 0;
    case TYPE_TEXT:
        return true;
    default:
        return read_whole(tidy, &value->number, hint);
    }
}

bool value_allowed(const Param *param, Value value) {
    Dice dice = value.dice;
    switch (param->type) {
    case TYPE_WHOLE:
    case TYPE_SCORE:
    case TYPE_CHANCE:
        return value.number >= lowest_allowed(param) && value.number <= highest_allowed(param);
    case TYPE_DICE:
        return strlen(dice.notation) <= LONGEST_DICE && dice_lowest(dice) >= param->min &&
               dice_highest(dice) <= param->max;
    case TYPE_FACES:
        return ((unsigned)value.number & ~FACES(param->min, param->max)) == 0;
    case TYPE_TEXT:
    case TYPE_ROW:
        return strlen(value.text) < param->size && utf8_is_valid(value.text);
    default:
        return true;
    }
}

void text_add_allowed(Text *text, const Param *param) {
    switch (param->type) {
    case TYPE_WHOLE:
    case TYPE_SCORE:
        text_addf(text, "a whole number from %d to %d", param->min, param->max);
        break;
    case TYPE_CHANCE:
        text_addf(text, "a chance from %g to %g (%g%% to %g%%)", lowest_allowed(param),
                  highest_allowed(param), 100 * lowest_allowed(param),
                  100 * highest_allowed(param));
        break;
    case TYPE_SWITCH:
        text_add(text, "true or false");
        break;
    case TYPE_CHOICE:
        text_add_names(text, param->choices, "or");
        break;
    case TYPE_DICE:
        text_addf(text, "dice such as 2d6+1, with totals from %d to %d", param->min, param->max);
        break;
    case TYPE_FACES:
        text_addf(text, "faces from %d to %d, such as \"%d-%d, %d\", or none", param->min,
                  param->max, param->min, param->min + 1, param->max);
        break;
    case TYPE_TEXT:
        if (param->lines)
            text_addf(text, "a list of up to %d lines of up to %d characters", param->max,
                      param->max);
        else
            text_addf(text, "text of up to %zu bytes", param->size - 1);
        break;
    case TYPE_ROW:
        text_addf(text, "the name of a row of %s", param->refers_to);
        break;
    case TYPE_LIST:
        text_addf(text, "a list of %d to %d objects, each with a name", param->min, param->max);
        break;
    }
}

static void advise_on_dice(Text *advice, const Param *param, const char *text) {
    Dice dice;
    if (!read_dice(text, &dice, advice) || dice.count == 0)
        return;
    if (dice_lowest(dice) >= param->min && strchr(dice.notation, '!'))
        text_addf(advice, "Dice that explode have no top: these are followed up to %d.",
                  dice_highest(dice));
    else
        text_addf(advice, "These come to anything from %d to %d.", dice_lowest(dice),
                  dice_highest(dice));
}

static bool refuse(const Slot *slot, const char *text, Value value, const char *hint, Place place,
                   Faults *faults) {
    const Param *param = slot->param;
    SCOPED_TEXT allowed = {0}, advice = {0};
    text_add_allowed(&allowed, param);
    text_add(&advice, hint);
    Guess guess = {.typed = text};
    if (param->type == TYPE_CHOICE || (param->type == TYPE_SWITCH && strlen(text) > 1))
        guess_offer_all(&guess, param->type == TYPE_CHOICE ? param->choices : switch_words);
    if (param->type == TYPE_CHANCE && value.number > 1 && value.number <= 100 &&
        !strpbrk(text, "%/"))
        guess.nearest = shortf("%s%%", text);
    if (param->type == TYPE_DICE)
        advise_on_dice(&advice, param, text);
    text_add_guess(&advice, &guess);
    refuse_value(faults, place, slot->path, text, text_string(&allowed), text_string(&advice));
    return false;
}

// A shell removes straight quotes, but not the curly ones of a command pasted from a forum.
static char *without_quotes(char *text) {
    char *last = text + strlen(text);
    while (last > text && utf8_continues(*--last))
        continue;
    if (last == text || !quote_length(text) || !quote_length(last))
        return text;
    *last = '\0';
    return text + quote_length(text);
}

bool value_read(Arena *memory, const Slot *slot, const char *text, Value *value, Place place,
                Faults *faults) {
    SCOPED(arena_free) Arena scratch = {0};
    char *tidy = tidied(&scratch, text);
    if (slot->param->type != TYPE_ROW)
        tidy = without_quotes(tidy);
    const char *hint = "";
    *value = (Value){.text = slot->param->type == TYPE_TEXT ? text : NULL};
    bool good = read_typed(slot->param, tidy, value, &hint) && value_allowed(slot->param, *value);
    if (!good)
        refuse(slot, tidy, *value, hint, place, faults);
    value->text = good && value->text ? arena_text(memory, value->text, strlen(value->text)) : NULL;
    return good;
}

static void text_add_faces(Text *text, uint64_t faces) {
    const char *separator = "";
    for (int first = 0; first < 32; first++) {
        if (!(faces >> first & 1))
            continue;
        int last = first;
        while (faces >> (last + 1) & 1)
            last++;
        text_addf(text, "%s%d", separator, first);
        if (last > first)
            text_addf(text, "-%d", last);
        separator = ", ";
        first = last;
    }
    text_add(text, faces ? "" : "none");
}

void text_add_value(Text *text, const Param *param, Value value) {
    if (is_numeric(param))
        text_add(text, exact_number(value.number).text);
    else if (param->type == TYPE_SWITCH)
        text_add(text, switch_words[value.number != 0]);
    else if (param->type == TYPE_CHOICE)
        text_add(text, param->choices[(int)value.number]);
    else if (param->type == TYPE_DICE)
        text_add_dice(text, value.dice);
    else if (param->type == TYPE_FACES)
        text_add_faces(text, (uint64_t)value.number);
    else
        text_add(text, value.text);
}

ShortText value_text(const Param *param, Value value) {
    if (param->type == TYPE_CHANCE)
        return shortf("%.6g", value.number);
    if (param->lines) {
        int lines = *value.text != '\0';
        for (const char *at = value.text; *at; at++)
            lines += *at == '\n';
        return shortf("(%d line%s)", lines, plural(lines));
    }
    SCOPED_TEXT text = {0};
    text_add_value(&text, param, value);
    return shortf("%s", text_string(&text));
}
