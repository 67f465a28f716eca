#include "analysis/audit.h"

#include "analysis/compare.h"

#include <math.h>
#include <stdlib.h>

// Each job replays the scenario as it stands beside this many changes. More would save games, but
// their tables would crowd each other out of the cache.
enum { CHANGES_IN_A_JOB = 7, JOB_SIZE = 1 + CHANGES_IN_A_JOB };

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

static void judge(Change *change, const Job *job, int variant, double z, double corrected_z) {
    change->games = job->played;
    change->rate = wilson(job->tallies[variant].outcomes.games[WIN_A], job->played, z);
    change->difference = (Estimate){0, -1, 1};
    if (job->played > 0)
        change->difference =
            outcome_difference(job->tallies, &job->tallies[variant], WIN_A, corrected_z);
    if (change->difference.low > A_POINT || change->difference.high < -A_POINT)
        change->verdict = MATTERS;
    else if (change->difference.low >= -A_POINT && change->difference.high <= A_POINT)
        change->verdict = NEGLIGIBLE;
}

// The first `playable` changes, dealt into jobs. With none, one job still plays the scenario.
static void play_changes(Runner *runner, Audit *audit, int playable) {
    Result *base = &audit->base;
    int count = greatest((playable + CHANGES_IN_A_JOB - 1) / CHANGES_IN_A_JOB, 1);
    SCOPED(free_pointer) Job *jobs = allocate((size_t)count, sizeof *jobs);
    Settings(*variants)[JOB_SIZE] = allocate((size_t)count, sizeof *variants);
    for (int job = 0; job < count; job++) {
        int first = job * CHANGES_IN_A_JOB, size = 1 + least(playable - first, CHANGES_IN_A_JOB);
        variants[job][0] = base->settings;
        for (int i = 1; i < size; i++)
            variants[job][i] = settings_with(&base->settings, &audit->changes[first + i - 1]);
        jobs[job] = job_new(variants[job], size, base->scenario->seed, 0);
    }

    // Bonferroni's correction: all the intervals hold together with the stated confidence.
    double corrected_z = normal_critical(1 - (1 - base->confidence) / greatest(playable, 1));
    Effort effort = base->scenario->effort;
    play_rivals(runner, jobs, count, effort, corrected_z, audit->has_readings ? 0.7 : 1);
    for (int i = 0; i < playable; i++)
        judge(&audit->changes[i], &jobs[i / CHANGES_IN_A_JOB], 1 + i % CHANGES_IN_A_JOB,
              normal_critical(base->confidence), corrected_z);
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
    play_changes(runner, audit, playable);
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
