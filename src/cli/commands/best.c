#include "cli/expect.h"
#include "cli/play.h"
#include "cli/vary.h"
#include "report/answers.h"

static Writer *const writers[] = {write_best_text, write_best_csv, write_best_json};

static void refuse_other_axes(Call *call, const Settings *settings, const Grid *vary, int only) {
    FOR_EACH (axis, vary->axes, vary->count) {
        int side = side_of_tactic(&axis->slot);
        if (side < 0)
            fault(&call->faults, axis->place,
                  "%s is no tactic of either side. For its best value, use `muster tune` with "
                  "--target max:win_a.",
                  axis->slot.path);
        else if (only >= 0 && side != only)
            fault(&call->faults, axis->place,
                  "%s is a tactic of %s, but --side asks about the other side.", axis->slot.path,
                  the_side(settings, side).text);
    }
}

// Where --vary leaves out the value that stands, the search starts from the nearest.
static void refuse_bad_start(Call *call, const Settings *settings, const Tactics tactics[2]) {
    SCOPED(settings_free) Settings start = settings_copy(settings);
    for (int side = 0; side < 2; side++) {
        Plan plan = standing_plan(&tactics[side]);
        plan_apply(&tactics[side], &plan, &start);
    }
    Conflicts conflicts;
    if (!settings_check(&start, &conflicts))
        fault(&call->faults, NOWHERE,
              "the values of --vary that are nearest to the scenario's cannot be played: %s",
              conflicts.items[0].reason);
}

static void read_tolerance(Call *call, double *tolerance) {
    const Argument *given = option_given(&call->options, OPTION_TOLERANCE);
    if (given &&
        measure_read_number((Measure){.of_outcome = true}, given->text, tolerance, given->place,
                            &call->faults) &&
        *tolerance <= 0)
        fault(&call->faults, given->place, "the tolerance must be above 0.");
}

static Status advise(Call *call, const BestQuestion *question) {
    Best *best = find_best(call->runner, &call->scenarios.memory, question);
    report_analysis(call, writers, best, (const Result *[]){&best->before, &best->after}, 2);
    save_answer(call, &best->after);
    bool as_expected = expectations_met(call, &best->mixed);
    best_free(best);
    return as_expected ? STATUS_DONE : STATUS_NO_ANSWER;
}

static Status best_tactics(Call *call) {
    if (!call_load(call) || !call_expect_scenarios(call, 1))
        return STATUS_WRONG_INPUT;
    vary_drop(call);
    const Scenario *scenario = call->scenarios.items;
    BestQuestion question = {
        .scenario = scenario, .tolerance = DEFAULT_BEST_TOLERANCE, .confidence = call->confidence};
    SCOPED(grid_free) Grid vary = {0};
    int only = option_choice(&call->options, OPTION_SIDE, -1, &call->faults);
    if (call_check(call) && vary_read_axes(call, OPTION_VARY, &scenario->settings, &vary))
        refuse_other_axes(call, &scenario->settings, &vary, only);
    if (call->faults.count == 0 &&
        vary_read_tactics(call, &scenario->settings, &vary, only, question.tactics))
        refuse_bad_start(call, &scenario->settings, question.tactics);
    read_tolerance(call, &question.tolerance);
    expectations_read(call);
    Status status = call_start(call);
    if (status == STATUS_DONE)
        status = advise(call, &question);
    tactics_free(&question.tactics[0]);
    tactics_free(&question.tactics[1]);
    return status;
}

const Command best_command = {
    .name = "best",
    .operands = "SCENARIO",
    .summary = "find the best tactics, and the odds when both sides play well",
    .about = "Searches the tactics that the game declares, for one side or for both. With both, it "
             "finds the tactics, "
             "or the mixture of them, that neither side can better. Then it measures the odds, and "
             "what each change "
             "is worth, on fresh games.",
    EXAMPLES("muster best " SAMPLE_GAME " --side a", "How side A should play.",
             "muster best " OTHER_SAMPLE_GAME, "The odds when both sides play their best.",
             "muster best " SAMPLE_GAME " --vary " SAMPLE_TACTIC,
             "The best of these values alone."),
    .options =
        PLAYING_OPTIONS | WITH(VARY) | WITH(SIDE) | WITH(TOLERANCE) | WITH(SAVE) | WITH(DETAILS),
    .fewest = 1,
    .most = 1,
    .perform = best_tactics,
};
