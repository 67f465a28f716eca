#include "analysis/refine.h"

#include <math.h>
#include <stdlib.h>

enum { WIDEST_RACED_WHOLE = 64, NEIGHBOURS = 2 };

// A first sample cuts the range into 16. Each further one, taken only for want of an answer, is
// four times as fine.
enum {
    FIRST_INTERVALS = 16,
    SAMPLES = 3,
    USUAL_CANDIDATES_ON_A_LINE = 64,
    GAMES_FOR_A_LINE = 1500000
};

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

size_t points_in(const Grid *grid) {
    return grid_stride(grid, 0) * grid->axes[0].length;
}

Line line_of_point(const Grid *grid, int axis, size_t point) {
    Line line = {.stride = grid_stride(grid, axis), .length = grid->axes[axis].length};
    line.first = point - grid_index(grid, point, axis) * line.stride;
    return line;
}

typedef struct {
    Race *race;
    int axis;
    size_t stride, length;
    size_t *wanted, wanted_count; // the points to enter next
    double bar;                   // race_bar(), as it was when they were chosen
} Search;

static size_t line_start(const Search *search, size_t point) {
    return line_of_point(search->race->grid, search->axis, point).first;
}

static int by_line_and_point(const void *a, const void *b) {
    const Candidate *first = a, *second = b;
    if (first->line != second->line)
        return first->line > second->line ? 1 : -1;
    return (first->point > second->point) - (first->point < second->point);
}

static int by_size(const void *a, const void *b) {
    return (*(const size_t *)a > *(const size_t *)b) - (*(const size_t *)a < *(const size_t *)b);
}

// Enters those of the wanted points that are new, and returns whether there were any.
static bool enter_wanted(Search *search) {
    Race *race = search->race;
    size_t known = race->count;
    if (search->wanted_count > 0)
        qsort(search->wanted, search->wanted_count, sizeof(size_t), by_size);
    FOR_EACH (point, search->wanted, search->wanted_count) {
        Candidate key = {.point = *point, .line = line_start(search, *point)};
        if ((point > search->wanted && point[-1] == *point) ||
            (known && bsearch(&key, race->candidates, known, sizeof key, by_line_and_point)))
            continue;
        size_t entered = race_enter(race, *point);
        race->candidates[entered].line = key.line;
    }
    qsort(race->candidates, race->count, sizeof(Candidate), by_line_and_point);
    free(search->wanted);
    search->wanted = NULL;
    search->wanted_count = 0;
    return race->count > known;
}

static void want_step(Search *search, size_t line, size_t step) {
    if (step < search->length)
        APPEND(search->wanted, search->wanted_count, line + step * search->stride);
}

static size_t step_of_own_value(const Search *search) {
    const Axis *axis = &search->race->grid->axes[search->axis];
    double own = settings_get(search->race->base, &axis->slot).number;
    double low = axis_value(axis, 0).number, step = axis_value(axis, 1).number - low;
    return own < low ? 0 : (size_t)round((own - low) / step);
}

// Values evenly spaced; values spaced by ratio, since most of a curve's shape is often at the low
// end of a wide range; and the scenario's own, which its author chose for a reason.
static bool enter_sample(Search *search, int sample) {
    const Grid *grid = search->race->grid;
    size_t lines = points_in(grid) / search->length;
    size_t intervals = least_u64((size_t)FIRST_INTERVALS << 2 * sample, search->length / 4 + 1);
    for (size_t i = 0; i < lines; i++) {
        size_t line = i / search->stride * search->stride * search->length + i % search->stride;
        for (size_t part = 0; part <= intervals; part++)
            want_step(search, line, (search->length - 1) * part / intervals);
        for (size_t power = 1; power < search->length; power *= 2)
            for (size_t step = power; step < 2 * power; step += ((power - 1) >> sample) + 1)
                want_step(search, line, step);
        want_step(search, line, step_of_own_value(search));
    }
    return enter_wanted(search);
}

// The candidate before (-1) or after (1) this one on its line, or NULL.
static const Candidate *beside(const Search *search, const Candidate *candidate, int direction) {
    size_t at = (size_t)(candidate - search->race->candidates + direction);
    return at < search->race->count && search->race->candidates[at].line == candidate->line
               ? &search->race->candidates[at]
               : NULL;
}

static size_t step_of(const Search *search, const Candidate *candidate) {
    return (candidate->point - candidate->line) / search->stride;
}

// Surely or, when it has played all that it may, as far as its games show.
static bool is_near_enough(const Race *race, const Candidate *candidate) {
    Estimate gap = race_gap(race, candidate);
    return greatest_distance(gap) <= race->tolerance ||
           (candidate_games(candidate) >= race->cap && fabs(gap.value) <= race->tolerance / 2);
}

static bool may_be_on_target(const Race *race, const Candidate *candidate) {
    return candidate && !race_failures(race, candidate) && side_of(race_gap(race, candidate)) == 0;
}

// Of a run of candidates that may be on the target, the nearest plays on, until one is near enough.
// Returns the last of the run.
static const Candidate *choose_from_run(const Search *search, const Candidate *first,
                                        const Candidate **chosen) {
    const Race *race = search->race;
    const Candidate *last = first, *nearest = first;
    bool settled = false;
    for (const Candidate *at = first; may_be_on_target(race, at); at = beside(search, at, 1)) {
        if (fabs(race_gap(race, at).value) < fabs(race_gap(race, nearest).value))
            nearest = at;
        settled |= is_near_enough(race, at);
        last = at;
    }
    for (int direction = -1; direction <= 1; direction += 2) {
        const Candidate *next = beside(search, direction < 0 ? first : last, direction);
        settled |= next && race_fits(race, next) && is_near_enough(race, next);
    }
    *chosen = settled ? NULL : nearest;
    // A run from end to end is either flat or has been too little played.
    if (settled && !beside(search, first, -1) && !beside(search, last, 1))
        *chosen = is_near_enough(race, first) || candidate_games(first) >= race->cap ? last : first;
    if (*chosen && (is_near_enough(race, *chosen) || candidate_games(*chosen) >= race->cap))
        *chosen = NULL;
    return last;
}

// Plays the new candidates or, if there are none, those whose side of the target is in doubt.
// Returns whether any played.
static bool play_undecided(const Search *search) {
    Race *race = search->race;
    SCOPED(free_pointer) size_t *entrants = allocate(race->count, sizeof *entrants);
    size_t count = 0;
    FOR_EACH (candidate, race->candidates, race->count) {
        Estimate gap = race_gap(race, candidate);
        if (!race_failures(race, candidate) && gap.low <= 0 && gap.high >= UNBOUNDED &&
            candidate_games(candidate) < race->cap)
            entrants[count++] = (size_t)(candidate - race->candidates);
    }
    const Candidate *end = count ? race->candidates : race->candidates + race->count;
    for (const Candidate *at = race->candidates, *chosen = NULL; at < end; at++) {
        if (!may_be_on_target(race, at))
            continue;
        at = choose_from_run(search, at, &chosen);
        if (chosen)
            entrants[count++] = (size_t)(chosen - race->candidates);
    }
    return count > 0 && race_advance(race, entrants, count);
}

enum { THE_TARGET = -1 };

// The figure that the target or a condition is about, but for a constant.
static Estimate figure_of(const Race *race, const Candidate *candidate, int condition) {
    const Evidence *evidence =
        condition == THE_TARGET ? &candidate->evidence : &candidate->conditions[condition];
    if (condition == THE_TARGET && race->target.even)
        return race_gap(race, candidate);
    if (evidence->counted == 0)
        return NO_ESTIMATE;
    return evidence_estimate(
        evidence, condition == THE_TARGET ? race->target.measure : race->where[condition].measure,
        race->z);
}

// Whether the figure has a peak (1) or a trough (-1) at the candidate, and falls away by more than
// the dice would explain. The true peak may then lie to either side of it, and be higher.
static bool is_peak(const Search *search, const Candidate *candidate, int condition, int sign) {
    Estimate own = figure_of(search->race, candidate, condition);
    bool falls_away = false;
    for (int direction = -1; direction <= 1; direction += 2) {
        const Candidate *next = beside(search, candidate, direction);
        Estimate other = next ? figure_of(search->race, next, condition) : NO_ESTIMATE;
        double fall = sign * (own.value - other.value);
        if (fall < 0)
            return false;
        falls_away |= fall > (half_width(own) + half_width(other)) / 2;
    }
    return falls_away;
}

// A condition that both fail in the same way fails between them too, unless one is at its peak.
static bool may_fit_between(const Search *search, const Candidate *a, const Candidate *b) {
    Mask shared = race_failures(search->race, a) & race_failures(search->race, b);
    for (int i = 0; i < search->race->where_count; i++) {
        int sign = shared & TOO_LOW_FOR(i) ? 1 : -1;
        if (shared & FAILS_CONDITION(i) &&
            (is_peak(search, a, i, sign) || is_peak(search, b, i, sign)))
            shared = without(shared, FAILS_CONDITION(i));
    }
    return !shared;
}

// Whether a better answer may lie between one that fails and its neighbour, at the edge of those
// that fit. A neighbour that may yet fail too is first left to the race.
static bool hides_an_edge(const Search *search, const Candidate *failing, const Candidate *other) {
    const Race *race = search->race;
    if (!race_failures(race, failing) ||
        (!race_fits(race, other) && race_survives(race, other, search->bar)))
        return false;
    Estimate gap = race_gap(race, failing), others = race_gap(race, other);
    if (least_distance(gap) >= search->bar - race->tolerance / 2)
        return false;
    return race_failures(race, other) || gap.value * others.value < 0 || isinf(gap.value) ||
           fabs(others.value) - fabs(gap.value) > race->tolerance / 2;
}

static bool hides_a_peak(const Search *search, const Candidate *candidate) {
    int side = side_of(race_gap(search->race, candidate));
    return side != 0 && is_peak(search, candidate, THE_TARGET, -side);
}

// Where between two neighbours a better answer may lie, as a share of the way; or 0.
static double place_to_try(const Search *search, const Candidate *a, const Candidate *b) {
    const Race *race = search->race;
    if (!may_fit_between(search, a, b))
        return 0;
    Estimate before = race_gap(race, a), after = race_gap(race, b);
    // A value tried in vain costs little, so the crossing need not be sure.
    if (likely_side(before) * likely_side(after) < 0 && !is_near_enough(race, a) &&
        !is_near_enough(race, b))
        return fmin(fmax(before.value / (before.value - after.value), 0.2), 0.8);
    bool promising = hides_an_edge(search, a, b) || hides_an_edge(search, b, a) ||
                     hides_a_peak(search, a) || hides_a_peak(search, b);
    return search->bar > race->tolerance && promising ? 0.5 : 0;
}

static bool enter_between(Search *search) {
    search->bar = race_bar(search->race);
    FOR_EACH (a, search->race->candidates, search->race->count) {
        const Candidate *b = beside(search, a, 1);
        size_t width = b ? step_of(search, b) - step_of(search, a) : 0;
        double along = width > 1 ? place_to_try(search, a, b) : 0;
        if (along > 0)
            want_step(search, a->line,
                      step_of(search, a) +
                          least_u64((size_t)ceil(along * (double)width), width - 1));
    }
    return enter_wanted(search);
}

// Among whole numbers the very nearest is wanted, so those beside the leader must run too.
static bool enter_beside_leader(Search *search) {
    const Candidate *leader = race_leader(search->race);
    for (size_t offset = 1; leader && offset <= NEIGHBOURS; offset++) {
        want_step(search, leader->line, step_of(search, leader) - offset);
        want_step(search, leader->line, step_of(search, leader) + offset);
    }
    return enter_wanted(search);
}

static bool has_new_candidates(const Race *race) {
    FOR_EACH (candidate, race->candidates, race->count)
        if (!candidate->invalid && candidate_games(candidate) == 0)
            return true;
    return false;
}

static bool leader_will_do(const Race *race) {
    const Candidate *leader = race_leader(race);
    return leader && race_fits(race, leader) && is_near_enough(race, leader);
}

// Along a real number any value near enough will do, so there is no need to part them.
static void settle(Search *search, bool real) {
    Race *race = search->race;
    while (!runner_stopped(race->runner) &&
           ((!has_new_candidates(race) && enter_between(search)) || play_undecided(search) ||
            (!(real && leader_will_do(race)) && race_step(race))))
        continue;
}

void search_axis(Race *race, int axis, double confidence) {
    const Grid *grid = race->grid;
    Search search = {race, axis, grid_stride(grid, axis), .length = grid->axes[axis].length};
    bool real = grid->axes[axis].slot.param->type == TYPE_CHANCE;
    size_t lines = points_in(grid) / search.length;
    race_begin(race, confidence, lines * USUAL_CANDIDATES_ON_A_LINE);
    for (int sample = 0; sample < SAMPLES && !runner_stopped(race->runner); sample++) {
        enter_sample(&search, sample);
        settle(&search, real);
        const Candidate *leader = race_leader(race);
        Estimate gap = leader ? race_gap(race, leader) : NO_ESTIMATE;
        bool answered = leader && (least_distance(gap) <= race->tolerance ||
                                   (sample > 0 && race_side(race) == 0));
        // A sample that took many games has many candidates too alike to part, and so would the
        // next.
        if (answered || race->games / lines > GAMES_FOR_A_LINE)
            break;
    }
    if (!real && !runner_stopped(race->runner) && enter_beside_leader(&search))
        settle(&search, real);
}
