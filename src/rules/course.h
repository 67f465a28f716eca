// How one game went: its gauges at the end of each stage.
#pragma once

#include "base/common.h"

#include <string.h>

// Every rule set's gauges begin with these, named strength_a and strength_b.
enum { STRENGTH_A, STRENGTH_B, COMMON_GAUGES, MOST_GAUGES = 12 };

enum { MOST_STAGES = 1000000 };

// Start with `.gauge_count` alone. It keeps its memory from game to game.
typedef struct {
    int gauge_count;
    int stages, room;
    int32_t *gauges; // stage after stage
    bool played_on;  // a rules file rolled dice after its last stage
} Course;

void course_make_room(Course *course);
void course_free(Course *course);

static inline void course_begin(Course *course) {
    course->stages = 0;
    course->played_on = false;
}

// Stages count from 1.
static inline int32_t *gauges_after(const Course *course, int stage) {
    return course->gauges + (size_t)(stage - 1) * (size_t)course->gauge_count;
}

// Returns the new stage's gauges, every one of which the game must set.
static inline int32_t *course_add_stage(Course *course) {
    if (UNLIKELY(course->stages == course->room))
        course_make_room(course);
    return gauges_after(course, ++course->stages);
}

// Adds stages with these gauges, up to `last`. They are written several at a time, even past the
// last, because a processor cannot predict how many there are.
static inline void course_repeat(Course *course, const int32_t *gauges, int gauge_count, int last) {
    enum { AT_A_TIME = 8 };
    while (UNLIKELY(last + AT_A_TIME > course->room))
        course_make_room(course);
    int32_t *at = gauges_after(course, course->stages + 1), *end = gauges_after(course, last + 1);
    do
        for (int stage = 0; stage < AT_A_TIME; stage++, at += gauge_count)
            memcpy(at, gauges, (size_t)gauge_count * sizeof *gauges);
    while (UNLIKELY(at < end));
    course->stages = last;
}
