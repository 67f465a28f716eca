#include "analysis/best/best.h"

#include "analysis/best/reply.h"
#include "analysis/compare.h"
#include "scenario/set.h"

#include <math.h>
#include <stdlib.h>

enum { GAMES_FOR_A_WORTH = 40000 };

// In the games of one plan: about what a search takes, for one side and for both.
enum { USUAL_FOR_ONE = 50, USUAL_FOR_BOTH = 200 };

bool is_mixed(const Strategy strategies[2]) {
    return strategies[0].count > 1 || strategies[1].count > 1;
}

bool plan_changes(const Settings *settings, const Tactics *tactics, const Plan *plan, int index) {
    const Tactic *tactic = &tactics->items[index];
    return !same_value(tactic->slot.param, tactic_value(tactic, plan->choices[index]),
                       settings_get(settings, &tactic->slot));
}

static void list_advice(Best *best, Arena *memory) {
    const Settings *base = &best->question.scenario->settings;
    for (int side = 0; side < 2; side++) {
        const Tactics *tactics = &best->question.tactics[side];
        const Strategy *strategy = &best->found.strategies[side];
        for (int index = 0; index < tactics->count; index++) {
            const Tactic *tactic = &tactics->items[index];
            bool changed = false;
            FOR_EACH (plan, strategy->plans, strategy->count)
                changed |= plan_changes(base, tactics, plan, index);
            if (changed)
                APPEND(best->advice, best->advice_count, (Advice){side, index, NO_ESTIMATE});
            if (plan_changes(base, tactics, strategy->plans, index))
                scenario_change(memory, &best->likeliest, &tactic->slot,
                                tactic_value(tactic, strategy->plans->choices[index]));
        }
    }
}

// Adds the strategies as a variant, with one side or both playing a single plan instead.
static void add_variant(Mixture *mixture, const Best *best, const Plan *a, const Plan *b) {
    const Strategy *own = best->found.strategies;
    Strategy strategies[] = {a ? strategy_playing(&own[0], a) : own[0],
                             b ? strategy_playing(&own[1], b) : own[1]};
    mixture_add(mixture, &best->question.scenario->settings, best->question.tactics, strategies);
}

static Result measured(const Best *best, const Scenario *scenario, const Job *job, int variant) {
    Result result = result_new(scenario, 0, best->question.confidence);
    result_summarise(&result, &job->tallies[variant]);
    result.stopped_by =
        rivals_stopped_by(job, scenario->effort, normal_critical(result.confidence));
    return result;
}

static void measure_odds(Runner *runner, Best *best) {
    const Scenario *scenario = best->question.scenario;
    const Strategy *strategies = best->found.strategies;
    SCOPED(mixture_free) Mixture mixture = {0};
    add_variant(&mixture, best, NULL, NULL);
    for (int i = 0; i < mixture.count; i++)
        APPEND(mixture.settings, mixture.settings_count, settings_copy(&scenario->settings));
    if (is_mixed(strategies))
        add_variant(&mixture, best, strategies[0].plans, strategies[1].plans);
    SCOPED(job_free) Job job = job_of_mixture(&mixture, scenario->seed, 0);
    double z = normal_critical(best->question.confidence);
    play_rivals(runner, &job, 1, scenario->effort, z, 0);
    best->mixed = measured(best, &best->likeliest, &job, 0);
    best->before = measured(best, scenario, &job, 1);
    best->after = measured(best, &best->likeliest, &job, is_mixed(strategies) ? 2 : 0);
    best->change = score_gain(&job.tallies[1], &job.tallies[0], 0, z);
    best->games += job.played * (uint64_t)job.variant_count;
}

// Drops the variant that was added last, unless it can be played. Returns its place, or 0.
static int keep_if_sound(Mixture *mixture) {
    int first = mixture->settings_count - mixture->count;
    if (mixture_check(
            &(Mixture){.settings = mixture->settings + first, .settings_count = mixture->count}))
        return first / mixture->count;
    while (mixture->settings_count > first)
        settings_free(&mixture->settings[--mixture->settings_count]);
    return 0;
}

static int add_put_back(Mixture *mixture, const Best *best, const Advice *advice) {
    const Slot *slot = &best->question.tactics[advice->side].items[advice->index].slot;
    add_variant(mixture, best, NULL, NULL);
    for (int i = 1; i <= mixture->count; i++)
        settings_set(&mixture->settings[mixture->settings_count - i], slot,
                     settings_get(&best->question.scenario->settings, slot));
    return keep_if_sound(mixture);
}

static int add_reply(Mixture *mixture, const Best *best, int side) {
    const Strategy *own = &best->found.strategies[side];
    const Plan *reply = &best->found.replies[side];
    if (own->count == 1 && same_plan(own->plans, reply))
        return 0;
    add_variant(mixture, best, side ? NULL : reply, side ? reply : NULL);
    return keep_if_sound(mixture);
}

static int by_worth(const void *a, const void *b) {
    const Advice *first = a, *second = b;
    double one = fmax(first->worth.value, -1), other = fmax(second->worth.value, -1);
    if (first->side != second->side || one == other)
        return first->side != second->side ? first->side - second->side
                                           : first->index - second->index;
    return one < other ? 1 : -1;
}

// A lone change of a lone side is worth the whole difference, which is known already.
static void measure_worths(Runner *runner, Best *best) {
    const Scenario *scenario = best->question.scenario;
    SCOPED(mixture_free) Mixture mixture = {0};
    add_variant(&mixture, best, NULL, NULL);
    int replies[] = {add_reply(&mixture, best, 0), add_reply(&mixture, best, 1)},
        put_back[2 * MOST_TACTICS] = {0};
    for (int i = 0; best->advice_count > 1 && i < best->advice_count; i++)
        put_back[i] = add_put_back(&mixture, best, &best->advice[i]);
    SCOPED(job_free) Job job = job_of_mixture(&mixture, scenario->seed, 0);
    double z = normal_critical(best->question.confidence);
    if (job.variant_count > 1)
        play_rivals(runner, &job, 1,
                    scenario->effort.chosen ? scenario->effort : effort_of(GAMES_FOR_A_WORTH, 0), z,
                    0);
    for (int side = 0; side < 2; side++)
        if (best->question.tactics[side].count > 0)
            best->gains[side] = replies[side]
                                    ? score_gain(job.tallies, &job.tallies[replies[side]], side, z)
                                    : (Estimate){0, 0, 0};
    for (int i = 0; i < best->advice_count; i++) {
        Advice *advice = &best->advice[i];
        Estimate for_a = best->advice_count == 1 ? best->change
                         : put_back[i]
                             ? negated(score_gain(job.tallies, &job.tallies[put_back[i]], 0, z))
                             : NO_ESTIMATE;
        advice->worth = advice->side ? negated(for_a) : for_a;
    }
    if (best->advice_count > 1)
        qsort(best->advice, (size_t)best->advice_count, sizeof(Advice), by_worth);
    best->games += job.played * (uint64_t)job.variant_count;
}

Best *find_best(Runner *runner, Arena *memory, const BestQuestion *question) {
    const Scenario *scenario = question->scenario;
    Best *best = allocate(1, sizeof *best);
    best->question = *question;
    Search search = search_of(runner, scenario, question->tactics);
    bool both = question->tactics[0].count > 0 && question->tactics[1].count > 0;
    search.games_expected =
        (both ? USUAL_FOR_BOTH : USUAL_FOR_ONE) * games_to_show(&search, question->tolerance);
    find_equilibrium(&search, question->tolerance, NAN, &best->found);
    // A search that gave up has changed the strategies since its last replies to them.
    for (int side = 0; side < 2 && !best->found.settled && !runner_stopped(runner); side++)
        best->found.replies[side] =
            find_reply(&search, best->found.strategies, side, question->tolerance, false);
    best->games = best->games_to_choose = search.games;
    best->gain_shown = gain_shown(&search, question->tolerance);
    best->exhaustive = !runner_stopped(runner);
    for (int side = 0; side < 2; side++) {
        const Tactics *tactics = &question->tactics[side];
        best->exhaustive &= can_try_all(tactics) && !any_sampled(tactics);
        best->met_refusal[side] = search.met_refusal[side];
    }

    best->likeliest = scenario_copy(scenario);
    best->gains[0] = best->gains[1] = NO_ESTIMATE;
    list_advice(best, memory);
    if (best->advice_count > 0) // its own notes may no longer be true
        best->likeliest.notes = is_mixed(best->found.strategies)
                                    ? LIKELIEST_NOTE
                                    : "These are the best tactics that were found.";
    measure_odds(runner, best);
    if (!runner_stopped(runner))
        measure_worths(runner, best);
    // The fresh games have the last word.
    best->found.settled &= !(fmax(best->gains[0].low, best->gains[1].low) > question->tolerance);
    if (runner_stopped(runner))
        best->before.stopped_by = best->after.stopped_by = best->mixed.stopped_by =
            STOPPED_BY_INTERRUPT;
    return best;
}

void best_free(Best *best) {
    result_free(&best->before);
    result_free(&best->after);
    result_free(&best->mixed);
    scenario_free(&best->likeliest);
    free(best->advice);
    free(best);
}
