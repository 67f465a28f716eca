#include "rules/course.h"

#include "base/memory.h"

#include <stdlib.h>

enum { FIRST_ROOM = 64 };

void course_make_room(Course *course) {
    course->room = course->room ? 2 * course->room : FIRST_ROOM;
    course->gauges = reallocate(course->gauges, (size_t)course->room,
                                (size_t)course->gauge_count * sizeof *course->gauges);
}

void course_free(Course *course) {
    free(course->gauges);
    *course = (Course){.gauge_count = course->gauge_count};
}
