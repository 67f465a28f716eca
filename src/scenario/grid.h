// The points of a sweep: parameters, and the values that each takes.
#pragma once

#include "rules/value.h"

enum { MOST_POINTS = 1000000, MOST_AXES = 64 };

// One value, or a range of numbers. It is kept small, since a table of points has one for each
// cell.
typedef struct {
    union {
        double number;
        struct {
            int count, sides, bonus;
            int notation; // 0 for plain dice, or else one more than a place in `odd_dice`
        } dice;
        const char *text;
        struct {
            double from, step;
        } range;
    };
    uint32_t start; // the place of its first value on the axis
    bool is_range;
} Span;

typedef struct {
    Slot slot;
    Place place;
    Span *spans;
    size_t span_count, length;
    Dice *odd_dice; // those that are not plain, and so too large for a span
    int odd_count;
    double scale;  // ranges count in units of 1 / scale, so that their 0.3 is a user's very 0.3
    bool unbroken; // one range given without a step: any number between its ends would do
} Axis;

// Every combination of its axes' values, the last axis changing fastest. The first `joined` axes
// are the columns of a table, and move together. A zeroed Grid has one point, which changes
// nothing.
typedef struct {
    Axis *axes;
    int count, joined;
} Grid;

Value axis_value(const Axis *axis, size_t index);
void axis_add_value(Axis *axis, Value value);
void axis_sort(Axis *axis); // if it is of numbers: into rising order, without repeats

// A point has 64 bits even in a browser, since the grid of an audit's rulings has no such limit.
size_t grid_size(const Grid *grid);               // or, past the limit, MOST_POINTS + 1
uint64_t grid_stride(const Grid *grid, int axis); // from one point to the next along the axis
size_t grid_index(const Grid *grid, uint64_t point, int axis);
Value grid_value(const Grid *grid, uint64_t point, int axis);
void grid_apply(const Grid *grid, uint64_t point, Settings *settings);
void text_add_point(Text *text, const Grid *grid, uint64_t point); // "zulus=120, resurrections=3"

int grid_find(const Grid *grid, const Slot *slot); // an axis, or -1
void grid_remove(Grid *grid, int axis);
void grid_free(Grid *grid);

// Adds an empty axis.
Axis *grid_add_slot(Grid *grid, const Slot *slot, Place place);

// Adds a copy of each axis of `more`. Only a grid that was empty may gain joined ones.
void grid_append(Grid *grid, const Grid *more);

// Adds an empty axis, unless the path is wrong or already there.
Axis *grid_add_axis(Grid *grid, const Settings *settings, const char *path, Place place,
                    Faults *faults);

// Adds to the axis one item: a value, a range such as 0..12 or 0..1:0.25, or `all`.
bool axis_read_item(Arena *memory, Axis *axis, const Settings *settings, const char *item,
                    Place place, Faults *faults);

// The same for items between commas. One that holds a comma is in quotes or braces, or is a pair
// such as 8,8; and semicolons may part pairs or sets of faces.
bool axis_read_items(Arena *memory, Axis *axis, const Settings *settings, const char *items,
                     Place place, Faults *faults);

// Adds the axis that "PATH=ITEMS" describes.
bool grid_read(Arena *memory, Grid *grid, const Settings *settings, const char *text, Place place,
               Faults *faults);

// Splits "PATH=REST", and returns the tidied path; or faults with the example and returns NULL.
const char *split_assignment(Arena *memory, const char *text, const char **rest,
                             const char *example, Place place, Faults *faults);
