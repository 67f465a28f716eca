#include "analysis/refine.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { WIDEST_RACED_WHOLE = 64, FIRST_INTERVALS = 8, CLIMBS = 3, NEIGHBOURS = 2 };

int axis_to_refine(const Grid *grid) {
    int chosen = -1;
    for (int i = grid->joined; i < grid->count; i++) {
        const Axis *axis = &grid->axes[i];
        if (!axis->unbroken || axis->length == 1)
            continue;
        if (axis->slot.param->type == TYPE_CHANCE)
            return i;
        if (axis->length > (chosen < 0 ? WIDEST_RACED_WHOLE : grid->axes[chosen].length))
            chosen = i;
    }
    return chosen;
}

void axis_make_fine(Axis *axis) {
    Span *span = axis->spans;
    double width = span->range.step * (double)(axis->length - 1);
    span->range.step = axis->scale;
    while (width / span->range.step < 200 && fmod(span->range.step, 10) == 0)
        span->range.step /= 10;
    axis->length = (size_t)(width / span->range.step + 1e-9) + 1;
}

Line line_of_point(const Grid *grid, int axis, size_t point) {
    Line line = {.stride = grid_stride(grid, axis), .length = grid->axes[axis].length};
    line.first = point - grid_index(grid, point, axis) * line.stride;
    return line;
}

// The line's candidates are the race's from `start` on.
typedef struct {
    Race *race;
    Line line;
    size_t start;
} Search;

static size_t step_of(const Search *search, size_t candidate) {
    return (search->race->candidates[candidate].point - search->line.first) / search->line.stride;
}

static Estimate gap_of(const Search *search, size_t candidate) {
    return race_gap(search->race, &search->race->candidates[candidate]);
}

static bool enter_step(const Search *search, size_t step) {
    for (size_t i = search->start; i < search->race->count; i++)
        if (step_of(search, i) == step)
            return false;
    if (step < search->line.length)
        race_enter(search->race, search->line.first + step * search->line.stride);
    return step < search->line.length;
}

static int by_point(const void *a, const void *b) {
    size_t first = ((const Candidate *)a)->point, second = ((const Candidate *)b)->point;
    return (first > second) - (first < second);
}

static void sort_line(const Search *search) {
    qsort(search->race->candidates + search->start, search->race->count - search->start,
          sizeof(Candidate), by_point);
}

static bool is_near_enough(const Search *search, size_t candidate) {
    return candidate >= search->start && candidate < search->race->count &&
           greatest_distance(gap_of(search, candidate)) <= search->race->tolerance;
}

// One that may be on the target plays on, unless it or a neighbour will already do.
static bool needs_games(const Search *search, size_t i) {
    const Candidate *candidate = &search->race->candidates[i];
    if (race_fit(search->race, candidate) == FAILS ||
        candidate_games(candidate) >= search->race->cap)
        return false;
    return candidate_games(candidate) == 0 ||
           (side_of(gap_of(search, i)) == 0 && !is_near_enough(search, i - 1) &&
            !is_near_enough(search, i) && !is_near_enough(search, i + 1));
}

// Enters a candidate where a straight line says that each sure crossing lies.
static bool split_crossings(const Search *search) {
    bool entered = false;
    for (size_t i = search->start, end = search->race->count; i + 1 < end; i++) {
        Estimate before = gap_of(search, i), after = gap_of(search, i + 1);
        size_t width = step_of(search, i + 1) - step_of(search, i);
        if (side_of(before) * side_of(after) >= 0 || width < 2 || is_near_enough(search, i) ||
            is_near_enough(search, i + 1))
            continue;
        double along = fmin(fmax(before.value / (before.value - after.value), 0.2), 0.8);
        size_t offset = least_u64((size_t)ceil(along * (double)width), width - 1);
        entered |= enter_step(search, step_of(search, i) + offset);
    }
    return entered;
}

// With no crossing in sight, a narrow hump may still hide one beside the nearest candidate.
static bool look_beside_nearest(const Search *search) {
    size_t nearest = search->start, end = search->race->count;
    for (size_t i = search->start; i < end; i++) {
        if (side_of(gap_of(search, i)) != side_of(gap_of(search, nearest)) ||
            side_of(gap_of(search, i)) == 0)
            return false;
        if (fabs(gap_of(search, i).value) < fabs(gap_of(search, nearest).value))
            nearest = i;
    }
    size_t step = step_of(search, nearest);
    bool entered = false;
    if (nearest > search->start)
        entered |= enter_step(search, (step_of(search, nearest - 1) + step) / 2);
    if (nearest + 1 < end)
        entered |= enter_step(search, (step_of(search, nearest + 1) + step) / 2);
    return entered;
}

// Among whole numbers the very nearest is wanted, so those beside a good one must run too.
static void enter_neighbours(const Search *search) {
    for (size_t i = search->start, end = search->race->count; i < end; i++) {
        if (race_fit(search->race, &search->race->candidates[i]) == FAILS ||
            least_distance(gap_of(search, i)) > search->race->tolerance)
            continue;
        for (size_t offset = 1; offset <= NEIGHBOURS; offset++) {
            enter_step(search, step_of(search, i) - offset);
            enter_step(search, step_of(search, i) + offset);
        }
    }
    sort_line(search);
}

// A curve that may be on the target from end to end is either flat or has been too little played.
static bool play_ends(const Search *search) {
    Race *race = search->race;
    size_t ends[] = {search->start, race->count - 1};
    for (;;) {
        size_t entrants[2], count = 0;
        for (int i = 0; i < 2; i++) {
            const Candidate *end = &race->candidates[ends[i]];
            if (end->invalid || least_distance(gap_of(search, ends[i])) > race->tolerance)
                return true;
            if (!is_near_enough(search, ends[i]) && candidate_games(end) < race->cap)
                entrants[count++] = ends[i];
        }
        if (count == 0 || ends[0] == ends[1] || !race_advance(race, entrants, count))
            return !runner_stopped(race->runner);
    }
}

bool refine_line(Race *race, Line line, bool real) {
    Search search = {race, line, race->count};
    for (size_t i = 0; i <= FIRST_INTERVALS; i++)
        enter_step(&search, (line.length - 1) * i / FIRST_INTERVALS);
    for (int climbs = 0;;) {
        sort_line(&search);
        size_t *entrants = allocate(race->count - search.start, sizeof *entrants), count = 0;
        for (size_t i = search.start; i < race->count; i++)
            if (needs_games(&search, i))
                entrants[count++] = i;
        bool going = race_advance(race, entrants, count);
        free(entrants);
        if (!going)
            return false;
        if (!split_crossings(&search) && count == 0 &&
            (climbs++ >= CLIMBS || !look_beside_nearest(&search)))
            break;
    }
    if (real)
        return play_ends(&search);
    enter_neighbours(&search);
    return true;
}

// Whether a better answer than the leader may lie between it and a neighbour that does not fit.
static bool hides_better(const Race *race, const Candidate *leader, const Candidate *other) {
    Estimate own = race_gap(race, leader), gap = race_gap(race, other);
    if (race_fit(race, other) != FAILS || greatest_distance(own) <= race->tolerance)
        return false;
    return other->invalid || side_of(gap) != side_of(own) || fabs(gap.value) < fabs(own.value);
}

// Enters the point midway between a candidate and the next, if they share a line and leave room.
static bool enter_between(Race *race, int axis, size_t before) {
    size_t from = race->candidates[before].point, to = race->candidates[before + 1].point;
    Line line = line_of_point(race->grid, axis, from);
    if (line_of_point(race->grid, axis, to).first != line.first || to - from == line.stride)
        return false;
    size_t last = race_enter(race, from + (to - from) / line.stride / 2 * line.stride);
    Candidate entered = race->candidates[last], *place = &race->candidates[before + 1];
    memmove(place + 1, place, (last - before - 1) * sizeof entered);
    *place = entered;
    return true;
}

bool refine_edge(Race *race, int axis) {
    const Candidate *leader = race_leader(race);
    if (!leader)
        return false;
    size_t at = (size_t)(leader - race->candidates);
    if (at > 0 && hides_better(race, leader, leader - 1) && enter_between(race, axis, at - 1))
        return true;
    return at + 1 < race->count && hides_better(race, leader, leader + 1) &&
           enter_between(race, axis, at);
}
