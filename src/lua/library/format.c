// Values as text, for tostring, string.format and the story. None shows an address, or the sign of
// a NaN, which differs between processors.
#include "base/utf8.h"
#include "lua/library/library.h"
#include "lua/library/parts.h"
#include "lua/library/stock.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { STEPS_TO_TELL = 100, LONGEST_LINE = 10000, MOST_FLAGS = 5 };

// Takes none of Lua's memory. The value is not a string.
static ShortText plain_text(lua_State *L, int index) {
    switch (lua_type(L, index)) {
    case LUA_TNIL:
        return shortf("nil");
    case LUA_TBOOLEAN:
        return shortf(lua_toboolean(L, index) ? "true" : "false");
    case LUA_TNUMBER: {
        int is_whole = false;
        long long whole = lua_tointegerx(L, index, &is_whole);
        double real = lua_tonumber(L, index);
        return is_whole      ? shortf("%lld", whole)
               : isnan(real) ? shortf("nan")
                             : shortf("%.14g", real);
    }
    default:
        return shortf("%s: %llu", luaL_typename(L, index), (unsigned long long)serial_of(L, index));
    }
}

static bool is_nan(lua_State *L, int index) {
    return lua_type(L, index) == LUA_TNUMBER && isnan(lua_tonumber(L, index));
}

static void apply_tostring(lua_State *L, int index) {
    if (!lua_istable(L, index) || !luaL_callmeta(L, index, "__tostring"))
        return;
    if (!lua_isstring(L, -1))
        raise_mistake(L, "__tostring must return a text.");
    lua_replace(L, index);
}

static void replace_with(lua_State *L, int index, const char *text) {
    lua_pushlstring(L, text, strlen(text));
    lua_replace(L, index);
}

void turn_into_text(lua_State *L, int index) {
    apply_tostring(L, index);
    if (lua_type(L, index) == LUA_TSTRING)
        return;
    take_steps(L, STEPS_TO_WRITE_NUMBER);
    if (is_nan(L, index) || !lua_tostring(L, index))
        replace_with(L, index, plain_text(L, index).text);
}

int base_tostring(lua_State *L) {
    luaL_checkany(L, 1);
    lua_settop(L, 1);
    turn_into_text(L, 1);
    return 1;
}

static void prepare_to_format(lua_State *L, int index, char letter) {
    if (letter && strchr("feEgG", letter)) { // a huge number has hundreds of digits
        double number = lua_tonumber(L, index);
        take_steps(L, isnormal(number) ? 8 * abs(ilogb(number)) : 0);
    }
    if (letter == 's') {
        turn_into_text(L, index);
    } else if (letter == 'p') {
        replace_with(L, index,
                     lua_type(L, index) > LUA_TSTRING ? plain_text(L, index).text : "(null)");
    } else if (is_nan(L, index)) {
        lua_pushnumber(L, copysign(NAN, 1));
        lua_replace(L, index);
    }
    take_steps(L,
               STEPS_TO_WRITE_NUMBER + (int64_t)text_length(L, index) * (letter == 'q' ? 20 : 1));
}

// Lua's own does the work, once the values are harmless and each %p has become %s.
int string_format(lua_State *L) {
    size_t length = 0;
    const char *format = luaL_checklstring(L, 1, &length);
    take_steps(L, STEPS_TO_CALL + 2 * (int64_t)length);
    int top = lua_gettop(L);
    char *copy = NULL;
    size_t at = 0;
    for (int index = 2; index <= top && at < length; at++) {
        if (format[at] != '%' || format[++at] == '%')
            continue;
        at += strspn(format + at, "-+ #.0123456789");
        prepare_to_format(L, index++, format[at]);
        if (format[at] == 'p') {
            copy = copy ? copy : memcpy(lua_newuserdatauv(L, length, 0), format, length);
            copy[at] = 's';
        }
    }
    if (copy) {
        lua_pushlstring(L, copy, length);
        lua_replace(L, 1);
        lua_settop(L, top);
    }
    return call_stock(L);
}

// A place for a value in the format of `tell`, such as %5.1f.
typedef struct {
    const char *start, *letter;
    enum { NO_SLOT, WHOLE, REAL, ANYTHING } takes;
} Slot;

static const char *past_two_digits(const char *at) {
    for (int i = 0; i < 2 && *at >= '0' && *at <= '9'; i++)
        at++;
    return at;
}

// A % that begins no slot is a plain per cent sign. A space is no flag, so "50% of" is safe.
static inline Slot next_slot(const char *at) {
    for (; (at = strchr(at, '%')); at++) {
        const char *letter = at + 1;
        while (letter <= at + MOST_FLAGS && (*letter == '-' || *letter == '+' || *letter == '0'))
            letter++;
        letter = past_two_digits(letter);
        if (*letter == '.')
            letter = past_two_digits(letter + 1);
        switch (*letter) { // clang-format off
        case 'd': case 'i': case 'x': case 'X':
            return (Slot){at, letter, WHOLE};
        case 'e': case 'f': case 'g':
            return (Slot){at, letter, REAL};
        case 's': case 'q':
            return (Slot){at, letter, ANYTHING};
        default: // clang-format on
            at += at[1] == '%';
        }
    }
    return (Slot){.takes = NO_SLOT};
}

static _Noreturn void refuse_value(lua_State *L, int index, Slot slot) {
    ShortText name = shortf("%.*s", (int)(slot.letter + 1 - slot.start), slot.start);
    if (index > lua_gettop(L))
        raise_mistake(L,
                      "there is no value for the %s in this line of the story. Each %% needs one, "
                      "after a comma.",
                      name.text);
    if (lua_type(L, index) == LUA_TNUMBER)
        raise_mistake(L,
                      "%s tells a whole number, and is given %s. Round it with math.floor or "
                      "math.ceil, or write %%s to tell it as it is.",
                      name.text, plain_text(L, index).text);
    if (lua_isnil(L, index))
        raise_mistake(L, "%s tells a number, and is given nil (no value).", name.text);
    raise_mistake(L, "%s tells a number, and is given %s. Write %%s to tell any value.", name.text,
                  lua_isstring(L, index) ? quoted(lua_tostring(L, index)).text
                                         : shortf("a %s", luaL_typename(L, index)).text);
}

static NOINLINE void prepare_any_line(lua_State *L, int top) {
    int64_t steps = STEPS_TO_TELL + (int64_t)top * STEPS_TO_CALL;
    const char *format = NULL;
    for (int index = 1; index <= top; index++) {
        int type = lua_type(L, index);
        if (UNLIKELY(type == LUA_TTABLE)) {
            apply_tostring(L, index);
            type = lua_type(L, index);
        }
        if (type == LUA_TSTRING) {
            size_t length = 0;
            const char *text = lua_tolstring(L, index, &length);
            format = index == 1 ? text : format;
            steps += (int64_t)length;
        }
    }
    take_steps(L, steps);
    if (top < 2 || !format)
        return;
    int index = 2;
    for (Slot slot = next_slot(format); slot.takes; slot = next_slot(slot.letter + 1)) {
        int fits = index <= top;
        if (fits && slot.takes == WHOLE)
            lua_tointegerx(L, index, &fits);
        else if (fits && slot.takes == REAL)
            fits = lua_isnumber(L, index);
        if (!fits)
            refuse_value(L, index, slot);
        index++;
    }
}

// Most lines are a format and a whole number for each %, and those need no closer look.
void prepare_story_line(lua_State *L) {
    int top = lua_gettop(L);
    size_t length = 0;
    const char *at = lua_type(L, 1) == LUA_TSTRING ? lua_tolstring(L, 1, &length) : NULL;
    for (int index = 2; at && index <= top; index++) {
        at = lua_isinteger(L, index) ? strchr(at, '%') : NULL;
        at = at ? at + 1 : NULL;
    }
    if (at && (top == 1 || !strchr(at, '%')))
        take_steps(L, STEPS_TO_TELL + (int64_t)top * STEPS_TO_CALL + (int64_t)length);
    else
        prepare_any_line(L, top);
}

static void add_words(Text *line, const char *from, const char *to) {
    for (; from < to && line->length <= LONGEST_LINE; from++) {
        text_add_char(line, *from);
        from += from[0] == '%' && from[1] == '%';
    }
}

static void add_value(lua_State *L, Text *line, int index) {
    if (lua_type(L, index) == LUA_TSTRING)
        text_addf(line, "%.*s", LONGEST_LINE + 1, lua_tostring(L, index));
    else
        text_add(line, plain_text(L, index).text);
}

// Widths are in columns and precisions in characters, where C counts bytes.
static void fill_text_slot(lua_State *L, Text *line, int index, const char *form) {
    SCOPED_TEXT value = {0};
    add_value(L, &value, index);
    const char *point = strchr(form, '.'), *end = text_string(&value);
    for (long left = point ? strtol(point + 1, NULL, 10) : LONGEST_LINE; left > 0 && *end; left--)
        utf8_next(&end);
    int length = (int)(end - text_string(&value));
    int gap = (int)strtol(form + strspn(form, "%-+"), NULL, 10) -
              utf8_columns(text_string(&value), (size_t)length);
    text_repeat(line, " ", strchr(form, '-') ? 0 : gap);
    text_add_bytes(line, text_string(&value), (size_t)length);
    text_repeat(line, " ", strchr(form, '-') ? gap : 0);
}

static void fill_slot(lua_State *L, Text *line, int index, Slot slot) {
    ShortText form = shortf("%.*s%s%c", (int)(slot.letter - slot.start), slot.start,
                            slot.takes == WHOLE ? "ll" : "", *slot.letter);
    if (slot.takes == WHOLE) {
        text_addf(line, form.text, (long long)lua_tointeger(L, index));
    } else if (slot.takes == REAL) {
        text_addf(line, form.text, is_nan(L, index) ? copysign(NAN, 1) : lua_tonumber(L, index));
    } else {
        text_repeat(line, "\"", *slot.letter == 'q');
        fill_text_slot(L, line, index, form.text);
        text_repeat(line, "\"", *slot.letter == 'q');
    }
}

const char *story_line(lua_State *L) {
    Text *line = &sandbox_of(L)->scratch;
    text_clear(line);
    int top = lua_gettop(L), index = 1;
    if (lua_type(L, 1) == LUA_TSTRING) {
        const char *at = lua_tostring(L, index++);
        for (Slot slot = next_slot(at); slot.takes && index <= top && line->length <= LONGEST_LINE;
             slot = next_slot(at)) {
            add_words(line, at, slot.start);
            fill_slot(L, line, index++, slot);
            at = slot.letter + 1;
        }
        add_words(line, at, at + strlen(at));
    }
    for (; index <= top && line->length <= LONGEST_LINE; index++) {
        if (line->length > 0 && line->bytes[line->length - 1] != ' ')
            text_add_char(line, ' ');
        add_value(L, line, index);
    }
    if (line->length > LONGEST_LINE) {
        line->length = LONGEST_LINE;
        while (line->length > 0 && utf8_continues(line->bytes[line->length]))
            line->length--;
        text_add(line, "...");
    }
    return text_string(line);
}
