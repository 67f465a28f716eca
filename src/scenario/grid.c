#include "scenario/grid.h"

#include "base/names.h"
#include "base/read/number.h"
#include "base/read/quotes.h"
#include "base/read/source.h"
#include "base/utf8.h"

#include "scenario/path.h"
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { STEPS_OF_A_CHANCE = 10 };

Value axis_value(const Axis *axis, size_t index) {
    size_t low = 0, high = axis->span_count;
    while (high - low > 1) {
        size_t middle = (low + high) / 2;
        if (axis->spans[middle].start <= index)
            low = middle;
        else
            high = middle;
    }
    const Span *span = &axis->spans[low];
    Type type = axis->slot.param->type;
    if (span->is_range)
        return (Value){.number =
                           (span->range.from + span->range.step * (double)(index - span->start)) /
                           axis->scale};
    if (type == TYPE_DICE && span->dice.notation)
        return (Value){.dice = axis->odd_dice[span->dice.notation - 1]};
    if (type == TYPE_DICE)
        return (Value){.dice = {span->dice.count, span->dice.sides, span->dice.bonus, ""}};
    return type == TYPE_TEXT || type == TYPE_ROW ? (Value){.text = span->text}
                                                 : (Value){.number = span->number};
}

static void add_span(Axis *axis, Span span, size_t length) {
    span.start = (uint32_t)axis->length;
    APPEND(axis->spans, axis->span_count, span);
    axis->length += length;
    axis->unbroken = false;
}

void axis_add_value(Axis *axis, Value value) {
    Span span = {.number = value.number};
    if (axis->slot.param->type == TYPE_DICE && dice_are_plain(value.dice)) {
        span = (Span){.dice = {value.dice.count, value.dice.sides, value.dice.bonus, 0}};
    } else if (axis->slot.param->type == TYPE_DICE) {
        APPEND(axis->odd_dice, axis->odd_count, value.dice);
        span = (Span){.dice.notation = axis->odd_count};
    } else if (value.text) {
        span.text = value.text;
    }
    add_span(axis, span, 1);
}

static int by_size(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

void axis_sort(Axis *axis) {
    if (axis->span_count < 2 || !is_numeric(axis->slot.param))
        return;
    size_t count = axis->length;
    SCOPED(free_pointer) double *numbers = allocate(count, sizeof *numbers);
    for (size_t i = 0; i < count; i++)
        numbers[i] = axis_value(axis, i).number;
    qsort(numbers, count, sizeof *numbers, by_size);
    axis->span_count = axis->length = 0;
    for (size_t i = 0; i < count; i++)
        if (i == 0 || numbers[i] > numbers[i - 1])
            axis_add_value(axis, (Value){.number = numbers[i]});
}

static bool moves_alone(const Grid *grid, int axis) {
    return axis == 0 || axis >= grid->joined;
}

size_t grid_size(const Grid *grid) {
    uint64_t size = 1;
    for (int axis = 0; axis < grid->count && size <= MOST_POINTS; axis++)
        size *= moves_alone(grid, axis) ? grid->axes[axis].length : 1;
    return (size_t)least_u64(size, MOST_POINTS + 1);
}

uint64_t grid_stride(const Grid *grid, int axis) {
    uint64_t stride = 1;
    for (int later = grid->count - 1; later > axis; later--)
        stride *= moves_alone(grid, later) ? grid->axes[later].length : 1;
    return stride;
}

size_t grid_index(const Grid *grid, uint64_t point, int axis) {
    return (size_t)(point / grid_stride(grid, axis) % grid->axes[axis].length);
}

Value grid_value(const Grid *grid, uint64_t point, int axis) {
    return axis_value(&grid->axes[axis], grid_index(grid, point, axis));
}

void grid_apply(const Grid *grid, uint64_t point, Settings *settings) {
    for (int axis = 0; axis < grid->count; axis++)
        settings_set(settings, &grid->axes[axis].slot, grid_value(grid, point, axis));
}

void text_add_point(Text *text, const Grid *grid, uint64_t point) {
    for (int axis = 0; axis < grid->count; axis++) {
        const Slot *slot = &grid->axes[axis].slot;
        text_addf(text, "%s%s=", axis ? ", " : "", slot->path);
        text_add_value(text, slot->param, grid_value(grid, point, axis));
    }
}

int grid_find(const Grid *grid, const Slot *slot) {
    for (int axis = 0; axis < grid->count; axis++)
        if (grid->axes[axis].slot.offset == slot->offset)
            return axis;
    return -1;
}

static void axis_free(Axis *axis) {
    free(axis->spans);
    free(axis->odd_dice);
}

void grid_remove(Grid *grid, int axis) {
    axis_free(&grid->axes[axis]);
    grid->count--;
    grid->joined -= axis < grid->joined;
    memmove(grid->axes + axis, grid->axes + axis + 1, (size_t)(grid->count - axis) * sizeof(Axis));
}

void grid_free(Grid *grid) {
    for (int axis = 0; axis < grid->count; axis++)
        axis_free(&grid->axes[axis]);
    free(grid->axes);
    *grid = (Grid){0};
}

Axis *grid_add_slot(Grid *grid, const Slot *slot, Place place) {
    grid->axes = reallocate(grid->axes, (size_t)grid->count + 1, sizeof(Axis));
    grid->axes[grid->count] = (Axis){.slot = *slot, .place = place};
    return &grid->axes[grid->count++];
}

void grid_append(Grid *grid, const Grid *more) {
    grid->joined += more->joined;
    FOR_EACH (axis, more->axes, more->count) {
        Axis *copy = grid_add_slot(grid, &axis->slot, axis->place);
        *copy = *axis;
        copy->spans = duplicate(axis->spans, axis->span_count * sizeof(Span));
        copy->odd_dice = axis->odd_dice
                             ? duplicate(axis->odd_dice, (size_t)axis->odd_count * sizeof(Dice))
                             : NULL;
    }
}

Axis *grid_add_axis(Grid *grid, const Settings *settings, const char *path, Place place,
                    Faults *faults) {
    Slot slot;
    if (!path_read(settings, path, &slot, place, faults))
        return NULL;
    if (grid_find(grid, &slot) >= 0) {
        fault(faults, place, "%s is varied twice. Give all its values at once.", slot.path);
        return NULL;
    }
    if (link_of(settings->rules, &slot)) {
        fault(faults, place,
              "%s cannot be both varied and linked to %s. Vary what it follows, or leave out the "
              "link: --link %s= undoes a file's.",
              slot.path, quoted(link_of(settings->rules, &slot)->formula.text).text, slot.path);
        return NULL;
    }
    if (grid->count == MOST_AXES) {
        fault(faults, place, "too many parameters are varied: the limit is %d.", MOST_AXES);
        return NULL;
    }
    return grid_add_slot(grid, &slot, place);
}

static bool read_step(const Axis *axis, const char *text, double *step, Place place,
                      Faults *faults) {
    SCOPED(arena_free) Arena scratch = {0};
    const char *tidy = tidied(&scratch, text), *hint = "";
    bool real = axis->slot.param->type == TYPE_CHANCE;
    if ((real ? read_share : read_whole)(tidy, step, &hint) && *step > 0 &&
        *step <= (real ? 1 : 1e9))
        return true;
    return refuse_value(
        faults, place, shortf("the step of %s", axis->slot.path).text, tidy,
        real ? "above 0 and at most 1, such as 0.05 or 5%" : "a whole number above 0", hint);
}

// Units fine enough for any decimal and for sixths and the like, or else for a step such as 1/7.
static double scale_for(double step) {
    const double usual = 648e12;
    for (int parts = 1; parts <= 1000; parts++)
        if (step == round(step * parts) / parts)
            return fmod(usual, parts) == 0 ? usual : parts * 1e12;
    return usual;
}

static void add_range(Axis *axis, double low, double high, double step) {
    double scale = axis->slot.param->type == TYPE_CHANCE ? scale_for(step) : 1;
    double from = round(low * scale), stride = fmax(round(step * scale), 1);
    size_t length = (size_t)fmin(floor((round(high * scale) - from) / stride), MOST_POINTS) + 1;
    if (axis->scale == 0 || axis->scale == scale) {
        axis->scale = scale;
        add_span(axis, (Span){.range = {from, stride}, .is_range = true}, length);
        return;
    }
    for (size_t i = 0; i < length; i++) // an earlier range counts in other units
        axis_add_value(axis, (Value){.number = (from + stride * (double)i) / scale});
}

static bool read_range(Arena *memory, Axis *axis, char *text, Place place, Faults *faults) {
    const Slot *slot = &axis->slot;
    char *dots = strstr(text, ".."), *end = dots + (dots[2] == '.' && dots[3] > '0' ? 3 : 2);
    if (slot->param->type == TYPE_CHANCE && dots[2] == '.')
        return fault(faults, place, "three dots could hide a decimal point. Write 0..1 or 0..0.1.");
    char *colon = strchr(end, ':');
    *dots = '\0';
    if (colon)
        *colon = '\0';
    Value low, high;
    if (!value_read(memory, slot, text, &low, place, faults) ||
        !value_read(memory, slot, end, &high, place, faults))
        return false;
    if (low.number > high.number)
        return fault(faults, place,
                     "the range of %s is empty: %s is above %s. Put the lower number first, and "
                     "write no comma within a number.",
                     slot->path, exact_number(low.number).text, exact_number(high.number).text);
    double step =
        slot->param->type == TYPE_CHANCE ? (high.number - low.number) / STEPS_OF_A_CHANCE : 1;
    if (colon && !read_step(axis, colon + 1, &step, place, faults))
        return false;
    add_range(axis, low.number, high.number, step);
    axis->unbroken = !colon && axis->span_count == 1;
    return true;
}

static bool read_all(Arena *memory, Axis *axis, const Settings *settings, Place place,
                     Faults *faults) {
    int count = 0;
    SCOPED(free_pointer) Value *options = settings_options(settings, axis->slot.param, &count);
    for (int i = 0; i < count; i++) {
        if (options[i].text)
            options[i].text = arena_text(memory, options[i].text, strlen(options[i].text));
        axis_add_value(axis, options[i]);
    }
    return count > 0 || fault(faults, place,
                              "`all` suits only a choice, and %s is not one. Give a range such as "
                              "0..12, or values between commas.",
                              axis->slot.path);
}

bool axis_read_item(Arena *memory, Axis *axis, const Settings *settings, const char *item,
                    Place place, Faults *faults) {
    const Param *param = axis->slot.param;
    SCOPED(arena_free) Arena scratch = {0};
    char *tidy = tidied(&scratch, item);
    bool good = false;
    Value value;
    if (same_name(tidy, "all") && !(param->choices && name_index(tidy, param->choices) >= 0)) {
        good = read_all(memory, axis, settings, place, faults);
    } else if (is_numeric(param) && strstr(tidy, "..")) {
        good = read_range(memory, axis, tidy, place, faults);
    } else if (is_numeric(param) && *tidy && strpbrk(tidy + 1, "-:") && !strpbrk(tidy, "eE")) {
        fault(faults, place, "%s is no value of %s. A range has two dots: 0..12, or 0..12:2.",
              quoted(tidy).text, axis->slot.path);
    } else if (value_read(memory, &axis->slot, item, &value, place, faults)) {
        axis_add_value(axis, value);
        good = true;
    }
    if (good && axis->length > MOST_POINTS)
        return fault(faults, place, "%s has too many values: the limit is %s points.",
                     axis->slot.path, with_commas(MOST_POINTS).text);
    return good;
}

// The length of the "8,8" that the text starts with, or 0.
static size_t pair_length(const char *text) {
    int length = 0;
    sscanf(text, " %*[0-9] , %*[0-9]%n", &length);
    return (size_t)length;
}

// The length of the dice that the text starts with, whose commas are those within braces.
static size_t dice_length(const char *text) {
    size_t length = 0;
    for (bool in_braces = false; text[length] && (in_braces || text[length] != ','); length++)
        in_braces = text[length] == '{' || (in_braces && text[length] != '}');
    return length;
}

// Cuts the first item off `rest`, which is NULL after the last. Quotes keep an item whole.
static char *take_item(char **rest, const Param *param, const char *separator) {
    char *item = *rest + strspn(*rest, " "), *end = NULL, *after = NULL;
    size_t opening = quote_length(item);
    if (opening) {
        for (end = item + opening; *end && (utf8_continues(*end) || !quote_length(end));)
            end++;
        after = *end ? end + quote_length(end) : NULL;
    } else if (param->pair) {
        size_t length = pair_length(shortf("%.40s", item).text);
        after = end = length ? item + length : NULL;
    } else if (param->type == TYPE_DICE) {
        after = end = item + dice_length(item);
    }
    char *next = after ? after + strspn(after, " ") : NULL;
    bool spaced = param->pair && next > after;
    if (!next || (*next && *next != *separator && !spaced))
        return strsep(rest, separator);
    *rest = *next ? next + (*next == *separator) : NULL;
    *end = '\0';
    return item + opening;
}

bool axis_read_items(Arena *memory, Axis *axis, const Settings *settings, const char *items,
                     Place place, Faults *faults) {
    if (!items[strspn(items, " ,")])
        return fault(faults, place,
                     "the values of %s are empty. Give a range such as 0..12, or values between "
                     "commas.",
                     axis->slot.path);
    char *copy = duplicate_text(items), *rest = copy;
    const Param *param = axis->slot.param;
    bool holds_commas = param->pair || param->type == TYPE_FACES, good = true;
    const char *separator = holds_commas && strchr(items, ';') ? ";" : ",";
    while (good && rest)
        good = axis_read_item(memory, axis, settings, take_item(&rest, param, separator), place,
                              faults);
    free(copy);
    return good;
}

const char *split_assignment(Arena *memory, const char *text, const char **rest,
                             const char *example, Place place, Faults *faults) {
    const char *equals = strchr(text, '=');
    if (!equals) {
        fault(faults, place, "%s has no = sign. Write it as %s.", quoted(text).text, example);
        return NULL;
    }
    *rest = equals + 1;
    return tidied(memory, arena_text(memory, text, (size_t)(equals - text)));
}

bool grid_read(Arena *memory, Grid *grid, const Settings *settings, const char *text, Place place,
               Faults *faults) {
    const char *items = NULL;
    const char *path =
        split_assignment(memory, text, &items, "NAME=0..12 or NAME=1,2,5", place, faults);
    Axis *axis = path ? grid_add_axis(grid, settings, path, place, faults) : NULL;
    return axis && axis_read_items(memory, axis, settings, items, place, faults);
}
