#include "analysis/race.h"

#include "base/read/number.h"

#include "analysis/compare.h"
#include <math.h>
#include <stdlib.h>

enum { JOBS_AT_ONCE = 128, FINALISTS = 4, GAMES_FOR_A_NEAR_MISS = 4096 };

// With fewer games, another look would widen every interval for little saving.
enum { GAMES_TO_LOOK_OFTEN = 4096 };

// Enough to show, 99 times in 100, a kind of game that comes once in 900.
enum { GAMES_TO_SHOW_THE_RARE = 4096 };

// Races play the games after the last that a run can reach, so that the games which choose an
// answer are never those that measure it.
#define GAMES_RESERVED MOST_GAMES

static uint64_t look_after(const Race *race, uint64_t played) {
    uint64_t look = played ? 2 * played : race->first_look ? race->first_look : FIRST_GAMES;
    if (race->looks_often && played >= GAMES_TO_LOOK_OFTEN)
        look = played + played / (played % 3 ? 2 : 3);
    return least_u64(look, race->cap);
}

void race_begin(Race *race, double confidence, size_t candidates) {
    double looks = 1;
    for (uint64_t games = look_after(race, 0); games < race->cap; games = look_after(race, games))
        looks++;
    double intervals = (double)candidates * looks * (1 + race->where_count);
    race->z = normal_critical(1 - fmax((1 - confidence) / intervals, 1e-15));
}

void race_free(Race *race) {
    for (size_t i = 0; i < race->count; i++)
        free(race->candidates[i].conditions);
    free(race->candidates);
    race->candidates = NULL;
    race->count = 0;
}

Settings race_settings(const Race *race, uint64_t point) {
    Settings settings = settings_copy(race->base);
    grid_apply(race->grid, point, &settings);
    return settings;
}

static Mixture mixture_at(const Race *race, uint64_t point) {
    return race->mixture_at ? race->mixture_at(race, point)
                            : mixture_of_one(race_settings(race, point));
}

size_t race_enter(Race *race, uint64_t point) {
    SCOPED(mixture_free) Mixture mixture = mixture_at(race, point);
    race->candidates = grow_by_one(race->candidates, race->count, sizeof(Candidate));
    race->candidates[race->count] = (Candidate){
        .point = point,
        .invalid = !mixture_check(&mixture),
        // An extreme's tolerance does not grow with the mean, so its intervals must not either.
        .evidence.as_seen = race->target.extreme != 0,
        .conditions =
            race->where_count ? allocate((size_t)race->where_count, sizeof(Evidence)) : NULL};
    return race->count++;
}

static void take_evidence(Race *race, Candidate *candidate, const Tally *tally) {
    race->games += tally_games(tally);
    candidate->trace = hash_bytes(candidate->trace, &tally->outcomes, sizeof tally->outcomes);
    for (int metric = 0; metric < COMMON_METRICS; metric++) {
        const Histogram *histogram = &tally->metrics[metric].histogram;
        for (uint32_t value = 0; value < histogram->small_size; value++)
            candidate->trace += counts_total(&histogram->small[value]) * value *
                                (value + SPLITMIX_GAMMA * (uint64_t)(metric + 1));
    }
    counts_add(&candidate->outcomes, &tally->outcomes);
    evidence_add(&candidate->evidence, tally, &(Condition){.measure = race->target.measure});
    for (int i = 0; i < race->where_count; i++)
        evidence_add(&candidate->conditions[i], tally, &race->where[i]);
}

// Some candidates that share a job, after the rival if there is one.
typedef struct {
    const size_t *entrants;
    int count;
    Mixture variants;
    Job job;
} Heat;

static void begin_heat(Race *race, Heat *heat) {
    const Candidate *first = &race->candidates[heat->entrants[0]];
    if (race->rival)
        heat->variants = mixture_copy(race->rival);
    for (int i = 0; i < heat->count; i++)
        mixture_join(&heat->variants, mixture_at(race, race->candidates[heat->entrants[i]].point));
    uint64_t start = race->games_to_skip + (race->on_games_of_run ? 0 : GAMES_RESERVED);
    uint64_t played = candidate_games(first), goal = first->invalid ? 0 : look_after(race, played);
    heat->job = job_of_mixture(&heat->variants, race->seed, start + goal);
    heat->job.played = start + played;
    runner_begin_job(race->runner, &heat->job, heat->job.goal);
}

static void end_heat(Race *race, Heat *heat) {
    const Tally *rival = heat->job.tallies, *tally = race->rival ? rival + 1 : rival;
    race->games += race->rival ? tally_games(rival) : 0;
    for (int i = 0; i < heat->count; i++, tally++) {
        Candidate *candidate = &race->candidates[heat->entrants[i]];
        take_evidence(race, candidate, tally);
        counts_add(&candidate->rivals_outcomes, &rival->outcomes);
        counts_add(&candidate->agreed, &tally->agreed);
    }
    runner_end_job(race->runner, &heat->job);
    job_free(&heat->job);
    mixture_free(&heat->variants);
}

static bool advance_some(Race *race, const size_t *entrants, int count) {
    int size = race->rival ? BESIDE_A_RIVAL : 1, heat_count = (count + size - 1) / size;
    SCOPED(free_pointer) Heat *heats = allocate((size_t)heat_count, sizeof *heats);
    Job *jobs[JOBS_AT_ONCE] = {0};
    for (int i = 0; i < heat_count; i++, entrants += size, count -= size) {
        heats[i] = (Heat){.entrants = entrants, .count = least(count, size)};
        begin_heat(race, &heats[i]);
        jobs[i] = &heats[i].job;
    }
    bool finished = runner_finish(race->runner, jobs, heat_count);
    FOR_EACH (heat, heats, heat_count)
        end_heat(race, heat);
    return finished;
}

bool race_advance(Race *race, const size_t *entrants, size_t count) {
    for (size_t done = 0; done < count; done += JOBS_AT_ONCE)
        if (!advance_some(race, entrants + done, (int)least_u64(count - done, JOBS_AT_ONCE)))
            return false;
    return true;
}

Estimate race_difference(const Candidate *candidate, Outcome outcome, double z) {
    return outcome_difference(
        &(Tally){.outcomes = candidate->rivals_outcomes},
        &(Tally){.outcomes = candidate->outcomes, .agreed = candidate->agreed}, outcome, z);
}

bool race_too_few(const Race *race, const Candidate *candidate) {
    return candidate_games(candidate) < least_u64(GAMES_TO_SHOW_THE_RARE, race->cap);
}

static const Estimate unknown_gap = {INFINITY, -INFINITY, INFINITY};

static Estimate gap_between(Estimate figure, double target) {
    return (Estimate){figure.value - target, figure.low - target, figure.high - target};
}

static Estimate gap_from_even(const Counts *outcomes, double z) {
    uint64_t won = outcomes->games[WIN_A] + outcomes->games[WIN_B];
    return won ? gap_between(wilson(outcomes->games[WIN_A], won, z), 0.5) : unknown_gap;
}

Estimate score_of(const Counts *outcomes, double z) {
    uint64_t games = counts_total(outcomes);
    return wilson(games + outcomes->games[WIN_A] - outcomes->games[WIN_B], 2 * games, M_SQRT2 * z);
}

Estimate race_gap(const Race *race, const Candidate *candidate) {
    if (race->target.score && candidate_games(candidate) > 0)
        return gap_between(score_of(&candidate->outcomes, race->z), race->target.value);
    if (race->target.even)
        return gap_from_even(&candidate->outcomes, race->z);
    if (candidate->evidence.counted == 0)
        return unknown_gap;
    return gap_between(evidence_bounds(&candidate->evidence, race->target.measure, race->z,
                                       race_too_few(race, candidate)),
                       race->target.value);
}

static void note_fit(ConditionFit fit, Mask if_low, Mask if_high, Mask *failures, bool *unsure) {
    *failures |= fit == TOO_LOW ? if_low : fit == TOO_HIGH ? if_high : 0;
    *unsure |= fit == MAY_FIT;
}

static Mask failures_of(const Race *race, const Candidate *candidate, bool *unsure) {
    static const Condition mostly_finished = {
        .measure = {.of_outcome = true, .index = UNFINISHED}, .low = 0, .high = 0.5};
    uint64_t games = candidate_games(candidate);
    *unsure = games == 0;
    if (candidate->invalid || games == 0)
        return candidate->invalid ? BIT(CONTRADICTORY) : 0;
    double z = games >= race->cap ? 0 : race->z;
    bool too_few = race_too_few(race, candidate);
    Mask failures = 0;
    if (isinf(race_gap(race, candidate).value))
        note_fit(too_few ? MAY_FIT : TOO_LOW, BIT(NO_FIGURE), 0, &failures, unsure);
    Evidence unfinished = {games, games, .sum = candidate->outcomes.games[UNFINISHED]};
    if (race->target.even)
        note_fit(evidence_fit(&unfinished, &mostly_finished, z, too_few), 0, BIT(MOSTLY_UNFINISHED),
                 &failures, unsure);
    for (int i = 0; i < race->where_count; i++)
        note_fit(evidence_fit(&candidate->conditions[i], &race->where[i], z, too_few),
                 TOO_LOW_FOR(i), TOO_HIGH_FOR(i), &failures, unsure);
    return failures;
}

Mask race_failures(const Race *race, const Candidate *candidate) {
    return failures_of(race, candidate, &(bool){false});
}

bool race_fits(const Race *race, const Candidate *candidate) {
    bool unsure = false;
    return !failures_of(race, candidate, &unsure) && !unsure;
}

double least_distance(Estimate gap) {
    return fmax(fmax(gap.low, -gap.high), 0);
}

double greatest_distance(Estimate gap) {
    return fmax(-gap.low, gap.high);
}

int side_of(Estimate gap) {
    return (gap.low > 0) - (gap.high < 0);
}

int likely_side(Estimate gap) {
    return side_of((Estimate){gap.value, (gap.value + gap.low) / 2, (gap.value + gap.high) / 2});
}

// Only a candidate that surely fits may put others out.
double race_bar(const Race *race) {
    double bar = INFINITY;
    for (size_t i = 0; i < race->count; i++)
        if (race_fits(race, &race->candidates[i]))
            bar = fmin(bar, greatest_distance(race_gap(race, &race->candidates[i])));
    return bar;
}

bool race_survives(const Race *race, const Candidate *candidate, double bar) {
    return !race_failures(race, candidate) && least_distance(race_gap(race, candidate)) <= bar;
}

// Each is judged by the far end of a narrow interval: so that a few lucky games do not lead, and
// nor does a candidate that is far off but certain.
const Candidate *race_leader(const Race *race) {
    Race judge = *race;
    judge.z = 1.5;
    const Candidate *leader = NULL;
    double bar = race_bar(race), nearest = INFINITY;
    for (size_t i = 0; i < race->count; i++) {
        const Candidate *candidate = &race->candidates[i];
        double distance = greatest_distance(race_gap(&judge, candidate));
        if (distance < nearest &&
            (race_fits(race, candidate) || (isinf(bar) && !race_failures(race, candidate)))) {
            leader = candidate;
            nearest = distance;
        }
    }
    return leader;
}

typedef struct {
    double distance;
    size_t candidate;
} Ranked;

static int by_distance(const void *a, const void *b) {
    const Ranked *first = a, *second = b;
    if (first->distance != second->distance)
        return first->distance > second->distance ? 1 : -1;
    return (first->candidate > second->candidate) - (first->candidate < second->candidate);
}

void race_rank(const Race *race, size_t *entrants, size_t count) {
    if (count == 0)
        return;
    SCOPED(free_pointer) Ranked *ranked = allocate(count, sizeof *ranked);
    for (size_t i = 0; i < count; i++)
        ranked[i] =
            (Ranked){fabs(race_gap(race, &race->candidates[entrants[i]]).value), entrants[i]};
    qsort(ranked, count, sizeof *ranked, by_distance);
    for (size_t i = 0; i < count; i++)
        entrants[i] = ranked[i].candidate;
}

void race_first_round(Race *race, double confidence) {
    race_begin(race, confidence, race->count);
    SCOPED(free_pointer) size_t *entrants = allocate(race->count, sizeof *entrants);
    for (size_t i = 0; i < race->count; i++)
        entrants[i] = i;
    race_advance(race, entrants, race->count);
}

// In ranked order, those that play alike are as near as each other.
static bool has_earlier_twin(const Race *race, const size_t *ranked, size_t count,
                             const Candidate *candidate) {
    double gap = race_gap(race, candidate).value;
    for (size_t i = count; i-- > 0 && race_gap(race, &race->candidates[ranked[i]]).value == gap;)
        if (race->candidates[ranked[i]].trace == candidate->trace)
            return true;
    return false;
}

// While a twin waits to be proved one, it takes nobody's place.
static size_t halve_entrants(const Race *race, size_t *entrants, size_t count, uint64_t round_games,
                             uint64_t twin_games) {
    double bar = race_bar(race);
    uint64_t games = candidate_games(&race->candidates[entrants[0]]);
    size_t kept = 0, places = 0;
    for (size_t i = 0; i < count; i++) {
        const Candidate *candidate = &race->candidates[entrants[i]];
        bool twin = twin_games > 0 && has_earlier_twin(race, entrants, kept, candidate);
        bool has_room = places < count / 2 || places < FINALISTS || places * games < round_games;
        if (i > 0 && (!race_survives(race, candidate, bar) ||
                      (twin ? games >= twin_games : !has_room && entrants[i] != 0)))
            continue;
        entrants[kept++] = entrants[i];
        places += !twin;
    }
    return kept;
}

// Changes that do little leave many near ties, which intervals alone would never part.
size_t race_by_halving(Race *race, uint64_t round_games, uint64_t twin_games) {
    SCOPED(free_pointer) size_t *entrants = allocate(race->count, sizeof *entrants);
    size_t count = 0;
    for (size_t i = 0; i < race->count; i++)
        if (!race->candidates[i].invalid)
            entrants[count++] = i;
    while (count > 0) {
        race_rank(race, entrants, count);
        count = halve_entrants(race, entrants, count, round_games, twin_games);
        if (count == 1 || candidate_games(&race->candidates[entrants[0]]) >= race->cap ||
            !race_advance(race, entrants, count))
            break;
    }
    return entrants[0];
}

int race_side(const Race *race) {
    int side = 0;
    for (size_t i = 0; i < race->count; i++) {
        if (race_failures(race, &race->candidates[i]))
            continue;
        int own = side_of(race_gap(race, &race->candidates[i]));
        if (own == 0 || own == -side)
            return 0;
        side = own;
    }
    return side;
}

// How things stand among the survivors.
typedef struct {
    size_t survivors, running_count;
    double bar, hope, least;
    uint64_t fewest_games, most_games; // among the contenders
} RaceState;

// The bar as it would be if every open condition were met.
static double hopeful_bar(const Race *race) {
    double bar = INFINITY;
    for (size_t i = 0; i < race->count; i++)
        if (!race_failures(race, &race->candidates[i]))
            bar = fmin(bar, greatest_distance(race_gap(race, &race->candidates[i])));
    return bar;
}

// A survivor contends unless it could win only by a nearer one failing a condition; then it waits.
// The contenders with the fewest games are the ones to run, so that late entrants catch up.
static RaceState state_of(const Race *race, size_t *running) {
    RaceState state = {.bar = race_bar(race), .least = INFINITY, .fewest_games = UINT64_MAX};
    state.hope = hopeful_bar(race);
    for (size_t i = 0; i < race->count; i++) {
        const Candidate *candidate = &race->candidates[i];
        if (!race_survives(race, candidate, state.bar))
            continue;
        double distance = least_distance(race_gap(race, candidate));
        uint64_t games = candidate_games(candidate);
        state.survivors++;
        state.least = fmin(state.least, distance);
        if (distance > state.hope)
            continue;
        if (games < state.fewest_games) {
            state.fewest_games = games;
            state.running_count = 0;
        }
        if (games > state.most_games)
            state.most_games = games;
        if (games == state.fewest_games && games < race->cap)
            running[state.running_count++] = i;
    }
    return state;
}

static bool has_both_sides(const Race *race) {
    bool above = false, below = false;
    for (size_t i = 0; i < race->count; i++) {
        int side = race_failures(race, &race->candidates[i])
                       ? 0
                       : side_of(race_gap(race, &race->candidates[i]));
        above |= side > 0;
        below |= side < 0;
    }
    return above && below;
}

static bool is_decided(const Race *race, const RaceState *state) {
    if (state->running_count == 0)
        return true;
    // One that survives only for want of games is not yet a tie.
    if (state->fewest_games < state->most_games || state->bar >= UNBOUNDED)
        return false;
    bool separated = state->survivors == 1 || state->bar - state->least <= race->tolerance;
    if (race->target.extreme || state->bar <= race->tolerance || has_both_sides(race))
        return separated;
    // The nearest may be known before it is known whether that is near enough.
    if (state->bar - state->least <= race->tolerance / 2)
        return true;
    return race_side(race) != 0 && state->least > race->tolerance &&
           (separated ||
            (state->fewest_games >= GAMES_FOR_A_NEAR_MISS && state->hope == state->bar));
}

bool race_step(Race *race) {
    SCOPED(free_pointer) size_t *running = allocate(race->count, sizeof *running);
    RaceState state = state_of(race, running);
    return !is_decided(race, &state) && race_advance(race, running, state.running_count);
}
