#include "analysis/audit.h"

#include "analysis/compare.h"
#include "analysis/race.h"

#include <math.h>
#include <stdlib.h>

enum { JOB_SIZE = 1 + BESIDE_A_RIVAL };

// A change may stop short of a verdict if it is under two points by so many standard errors, and
// has had its share of so many games.
#define PLAINLY 2.3
enum { GAMES_FOR_SMALL_CHANGES = 1400000 };

#define CLEAR_SIZE (2.5 * A_POINT) // either way
enum { MANY_CHANGES = 120, FIRST_LOOK = 512 };

const char *const verdict_names[] = {"matters", "unresolved", "negligible", "skipped"};

static Settings settings_with(const Settings *base, const Change *change) {
    Settings settings = settings_copy(base);
    settings_set(&settings, &change->slot, change->value);
    return settings;
}

// Why the change cannot be played, or NULL.
static char *conflict_to(const Settings *base, const Change *change) {
    Text reason = {0};
    if (!value_allowed(change->slot.param, change->value)) {
        text_add(&reason, "It must be ");
        text_add_allowed(&reason, change->slot.param);
        text_add_char(&reason, '.');
        return text_release(&reason);
    }
    SCOPED(settings_free) Settings settings = settings_with(base, change);
    Conflicts conflicts;
    bool sound = settings_check(&settings, &conflicts);
    return sound ? NULL : duplicate_text(conflicts.items[0].reason);
}

bool audit_is_too_large(const Settings *settings, unsigned kinds) {
    int slot_count = 0, changes = 0;
    SCOPED(free_pointer) Slot *slots = settings_slots(settings, &slot_count);
    for (int i = 0; i < slot_count && changes <= MOST_CHANGES; i++) {
        int count = 0;
        if (kinds >> slots[i].kind & 1)
            free(other_values(settings, &slots[i], &count));
        changes += count;
    }
    return settings->rules->is_users && changes > MOST_CHANGES;
}

static void list_changes(Audit *audit, unsigned kinds) {
    const Settings *base = &audit->base.settings;
    int slot_count = 0;
    SCOPED(free_pointer) Slot *slots = settings_slots(base, &slot_count);
    FOR_EACH (slot, slots, slot_count) {
        int count = 0;
        SCOPED(free_pointer)
        Value *values = kinds >> slot->kind & 1 ? other_values(base, slot, &count) : NULL;
        for (int i = 0; i < count; i++) {
            // Nobody thought it plausible: it is only a step past the end of the range.
            if (base->rules->file && slot->param->low >= slot->param->high &&
                !value_allowed(slot->param, values[i]))
                continue;
            Change change = {.slot = *slot, .value = values[i], .order = audit->count};
            change.reason = conflict_to(base, &change);
            change.verdict = change.reason ? SKIPPED : UNRESOLVED;
            APPEND(audit->changes, audit->count, change);
        }
    }
}

static int by_effect(const void *a, const void *b) {
    const Change *first = a, *second = b;
    double one = first->verdict == SKIPPED ? -1 : fabs(first->difference.value);
    double other = second->verdict == SKIPPED ? -1 : fabs(second->difference.value);
    return one != other ? (one < other) - (one > other) : first->order - second->order;
}

static void sort_changes(Audit *audit) {
    if (audit->count > 0)
        qsort(audit->changes, (size_t)audit->count, sizeof(Change), by_effect);
}

static void judge(Change *change, uint64_t games, Estimate rate, Estimate difference) {
    change->games = games;
    change->rate = rate;
    change->difference = games ? difference : (Estimate){0, -1, 1};
    change->verdict = UNRESOLVED;
    if (change->difference.low > A_POINT || change->difference.high < -A_POINT)
        change->verdict = MATTERS;
    else if (change->difference.low >= -A_POINT && change->difference.high <= A_POINT)
        change->verdict = NEGLIGIBLE;
}

static Estimate difference_so_far(const Audit *audit, const Candidate *candidate, double z) {
    uint64_t both = candidate->agreed.games[WIN_A], games = candidate_games(candidate);
    uint64_t gained = candidate->outcomes.games[WIN_A] - both;
    uint64_t lost = candidate->rivals_outcomes.games[WIN_A] - both;
    return difference_from_known((Pairs){both, gained, lost, games - both - gained - lost},
                                 audit->base.summary.outcomes.games[WIN_A],
                                 audit->base.summary.games, z);
}

static void judge_so_far(const Audit *audit, Change *change, const Candidate *candidate, double z) {
    Estimate rate = difference_so_far(audit, candidate, normal_critical(audit->base.confidence));
    double before = audit->base.summary.rates[WIN_A].value;
    judge(change, candidate_games(candidate),
          (Estimate){before + rate.value, fmax(before + rate.low, 0), fmin(before + rate.high, 1)},
          difference_so_far(audit, candidate, z));
}

// Rulings are measured more closely, since the report names the one that matters most; and so is
// everything in a small audit, which can afford it.
static bool is_size_clear(const Change *change, int changes) {
    double part = change->slot.kind == KIND_RULING ? 0.1 : 0.25;
    return half_width(change->difference) <=
           fmax(part * fabs(change->difference.value), CLEAR_SIZE) *
               fmin(1, (double)changes / MANY_CHANGES);
}

static bool is_settled(const Audit *audit, const Change *change, const Candidate *candidate,
                       int changes) {
    if (change->verdict != UNRESOLVED)
        return change->verdict == NEGLIGIBLE || is_size_clear(change, changes);
    return change->games * (uint64_t)changes >= GAMES_FOR_SMALL_CHANGES &&
           greatest_distance(difference_so_far(audit, candidate, PLAINLY)) < 2 * A_POINT;
}

static Mixture change_at(const Race *race, uint64_t point) {
    const Audit *audit = race->owner;
    return mixture_of_one(settings_with(&audit->base.settings, &audit->changes[point]));
}

// The scenario plays all its games, and the first `playable` changes as many as each needs.
static void race_changes(Runner *runner, Audit *audit, int playable, double share) {
    Result *base = &audit->base;
    const Scenario *scenario = base->scenario;
    SCOPED(job_free) Job job = job_new(&base->settings, 1, scenario->seed, 0);
    play_rivals(runner, &job, 1, scenario->effort, 0, 0);
    result_summarise(base, job.tallies);
    base->stopped_by = rivals_stopped_by(&job, scenario->effort, 0);

    SCOPED(mixture_free) Mixture rival = mixture_of_one(settings_copy(&base->settings));
    SCOPED(race_free)
    Race race = {.runner = runner,
                 .seed = scenario->seed,
                 .cap = scenario->effort.games,
                 .target.measure = {.of_outcome = true, .index = WIN_A},
                 .on_games_of_run = true,
                 .first_look = FIRST_LOOK,
                 .looks_often = true,
                 .rival = &rival,
                 .mixture_at = change_at,
                 .owner = audit};
    SCOPED(free_pointer) size_t *open = allocate((size_t)playable + 1, sizeof *open);
    size_t count = 0;
    for (; count < (size_t)playable; count++)
        open[count] = race_enter(&race, count);
    race_begin(&race, base->confidence, (size_t)greatest(playable, 1));
    for (bool going = true; going && count > 0;) {
        going = race_advance(&race, open, count);
        size_t left = 0;
        double to_come = 0; // a guess, for the progress bar
        FOR_EACH (entrant, open, count) {
            Change *change = &audit->changes[*entrant];
            const Candidate *games = &race.candidates[*entrant];
            judge_so_far(audit, change, games, race.z);
            if (change->games < race.cap && !is_settled(audit, change, games, playable)) {
                open[left++] = *entrant;
                to_come += (double)(race.cap - change->games) / 4;
            }
        }
        count = left;
        runner_forecast(runner, share * (double)race.games / ((double)race.games + to_come + 1));
    }
}

// The first `playable` changes, dealt into jobs. With none, one job still plays the scenario.
static void play_changes(Runner *runner, Audit *audit, int playable, double share) {
    Result *base = &audit->base;
    int count = greatest((playable + BESIDE_A_RIVAL - 1) / BESIDE_A_RIVAL, 1);
    SCOPED(free_pointer) Job *jobs = allocate((size_t)count, sizeof *jobs);
    Settings(*variants)[JOB_SIZE] = allocate((size_t)count, sizeof *variants);
    for (int job = 0; job < count; job++) {
        int first = job * BESIDE_A_RIVAL, size = 1 + least(playable - first, BESIDE_A_RIVAL);
        variants[job][0] = base->settings;
        for (int i = 1; i < size; i++)
            variants[job][i] = settings_with(&base->settings, &audit->changes[first + i - 1]);
        jobs[job] = job_new(variants[job], size, base->scenario->seed, 0);
    }

    // Bonferroni's correction: all the intervals hold together with the stated confidence.
    double corrected_z = normal_critical(1 - (1 - base->confidence) / greatest(playable, 1));
    Effort effort = base->scenario->effort;
    play_rivals(runner, jobs, count, effort, corrected_z, share);
    for (int i = 0; i < playable; i++) {
        const Tally *rival = jobs[i / BESIDE_A_RIVAL].tallies,
                    *own = rival + 1 + i % BESIDE_A_RIVAL;
        uint64_t games = tally_games(own);
        judge(&audit->changes[i], games,
              wilson(own->outcomes.games[WIN_A], games, normal_critical(base->confidence)),
              outcome_difference(rival, own, WIN_A, corrected_z));
    }
    result_summarise(base, jobs[0].tallies);
    base->stopped_by = rivals_stopped_by(jobs, effort, corrected_z);
    for (int job = 0; job < count; job++) {
        for (int i = 1; i < jobs[job].variant_count; i++)
            settings_free(&variants[job][i]);
        job_free(&jobs[job]);
    }
    free(variants);
}

void audit(Runner *runner, const Scenario *scenario, unsigned kinds, double confidence,
           Audit *audit) {
    uint64_t games_before = runner_games(runner);
    *audit = (Audit){.base = result_new(scenario, 0, confidence),
                     .has_readings = kinds >> KIND_RULING & 1};
    list_changes(audit, kinds);
    sort_changes(audit); // for now, only to put the skipped last
    int playable = 0;
    while (playable < audit->count && audit->changes[playable].verdict != SKIPPED)
        playable++;
    (scenario->effort.chosen ? play_changes : race_changes)(runner, audit, playable,
                                                            audit->has_readings ? 0.7 : 1);
    sort_changes(audit);
    if (audit->has_readings)
        find_readings(runner, scenario, confidence, &audit->readings);
    audit->complete = !runner_stopped(runner);
    audit->has_readings = audit->complete && audit->readings.result_count == 2;
    audit->games = runner_games(runner) - games_before;
}

void audit_free(Audit *audit) {
    for (int i = 0; i < audit->count; i++)
        free(audit->changes[i].reason);
    free(audit->changes);
    readings_free(&audit->readings);
    result_free(&audit->base);
}

const char *change_meaning(const Change *change) {
    const char *const *meanings = change->slot.param->meanings;
    return meanings ? meanings[(int)change->value.number] : NULL;
}
