#include "base/names.h"
#include "cli/expect.h"
#include "cli/play.h"
#include "cli/vary.h"
#include "report/answers.h"
#include "scenario/check.h"

#include "analysis/refine.h"
#include <ctype.h>
#include <string.h>

#define NEITHER_RATE_NOR_MEAN "a target is a rate or a mean. For others, use --where."

enum { MOST_SEARCHES = 1000 };

static Writer *const writers[] = {write_tuning_text, write_tuning_csv, write_tuning_json};

static bool read_extreme(const Argument *given, const char *colon, const RuleSet *rules,
                         Target *target, Faults *faults) {
    int end = read_choice(shortf("%.*s", (int)(colon - given->text), given->text).text,
                          STRINGS("max", "min"), given->place, faults);
    if (end < 0 || !measure_read(rules, colon + 1, &target->measure, given->place, faults))
        return false;
    target->extreme = end ? -1 : 1;
    target->value = is_rate(target->measure) ? !end : 2.0 * target->extreme * LARGEST_METRIC;
    return target->measure.statistic == STAT_MEAN ||
           fault(faults, given->place, NEITHER_RATE_NOR_MEAN);
}

static bool read_target(const Argument *given, const RuleSet *rules, Target *target,
                        Faults *faults) {
    *target = (Target){.even = true, .measure = {.of_outcome = true, .index = WIN_A}, .value = 0.5};
    if (!given || same_name(given->text, "even"))
        return true;
    target->even = false;
    const char *text = given->text, *equals = strchr(text, '='), *colon = strchr(text, ':');
    if (colon)
        return read_extreme(given, colon, rules, target, faults);
    if (!equals && isalpha((unsigned char)*text))
        return fault(faults, given->place,
                     "a target is even, a chance for side A such as 60%%, a mean such as "
                     "casualties_a=17, or the highest or lowest of either, such as max:win_a.");
    if (equals && !measure_read(rules, shortf("%.*s", (int)(equals - text), text).text,
                                &target->measure, given->place, faults))
        return false;
    if (target->measure.statistic != STAT_MEAN)
        return fault(faults, given->place, NEITHER_RATE_NOR_MEAN);
    return measure_read_number(target->measure, equals ? equals + 1 : text, &target->value,
                               given->place, faults);
}

static void read_tolerance(Call *call, TuneQuestion *question) {
    const Argument *given = option_given(&call->options, OPTION_TOLERANCE);
    question->tolerance = default_tolerance(question->target);
    if (given &&
        measure_read_number(question->target.measure, given->text, &question->tolerance,
                            given->place, &call->faults) &&
        question->tolerance <= 0)
        fault(&call->faults, given->place, "the tolerance must be above 0.");
}

static void read_conditions(Call *call, Condition *where, int *count) {
    const Arguments *given = &call->options.given[OPTION_WHERE];
    FOR_EACH (one, given->items, given->count) {
        if (*count == MOST_CONDITIONS) {
            fault(&call->faults, one->place, "too many conditions: the limit is %d.",
                  MOST_CONDITIONS);
            return;
        }
        Condition *condition = &where[(*count)++];
        if (condition_read(call->scenarios.items->settings.rules, one->text, condition, one->place,
                           &call->faults) &&
            (condition->measure.statistic == STAT_LOW || condition->measure.statistic == STAT_HIGH))
            fault(&call->faults, one->place,
                  "an interval's end depends on the games played. Use the rate or the mean.");
    }
}

// Every candidate is checked for every case, as one grid.
static bool read_cases(Call *call, Scenario *scenario, Grid *cases) {
    if (!vary_read_axes(call, OPTION_FOR, &scenario->settings, cases))
        return false;
    bool saved =
        !option_given(&call->options, OPTION_VARY) && !option_given(&call->options, OPTION_POINTS);
    FOR_EACH (axis, cases->axes, cases->count) {
        int twin = grid_find(&scenario->vary, &axis->slot);
        if (twin >= 0 && (!saved || scenario->vary.count == 1))
            return fault(&call->faults, axis->place,
                         "%s is named twice: it cannot be both tuned and given by --for.",
                         axis->slot.path);
        if (twin >= 0)
            grid_remove(&scenario->vary, twin);
    }
    if (grid_size(cases) > MOST_CASES)
        return fault(&call->faults, cases->axes[cases->count - 1].place,
                     "--for asks too many questions: the limit is %d.", MOST_CASES);
    SCOPED(scenario_free) Scenario whole = scenario_copy(scenario);
    grid_append(&whole.vary, &scenario->vary);
    grid_append(&whole.vary, cases);
    bool sound = scenario_check(&whole, &call->faults);
    settings_respell_rows(&scenario->settings);
    return sound;
}

// A tactic that is tuned, or given by --for, is not searched.
static void read_best_play(Call *call, TuneQuestion *question, Tactics tactics[2]) {
    const Argument *given = option_given(&call->options, OPTION_BEST_PLAY);
    const Scenario *scenario = question->scenario;
    if (!given || call->faults.count > 0 ||
        !vary_read_tactics(call, &scenario->settings, &(Grid){0}, -1, tactics))
        return;
    for (int side = 0; side < 2; side++) {
        tactics_leave_out(&tactics[side], &scenario->vary);
        tactics_leave_out(&tactics[side], question->cases);
    }
    question->tactics = tactics;
    int refined = axis_to_refine(&scenario->vary);
    uint64_t lines =
        grid_size(&scenario->vary) / (refined < 0 ? 1 : scenario->vary.axes[refined].length);
    if (tactics[0].count + tactics[1].count == 0)
        fault(&call->faults, given->place,
              "every tactic is being varied, so none is left to search.");
    else if (lines * grid_size(question->cases) > MOST_SEARCHES / (refined < 0 ? 1 : 25))
        fault(&call->faults, given->place,
              "each value needs a search of its own, and these would be over %d. Vary fewer.",
              MOST_SEARCHES);
}

static Status answer(Call *call, const TuneQuestion *question) {
    Tuning tuning;
    tune(call->runner, question, &tuning);
    SCOPED(free_pointer)
    const Result **results = allocate(tuning.count * MOST_SHOWN, sizeof(Result *));
    size_t count = 0;
    bool answered = false, as_expected = true;
    FOR_EACH (one, tuning.answers, tuning.count) {
        for (size_t i = 0; i < one->result_count; i++)
            results[count++] = &one->results[i];
        answered |= answer_found(one);
        if (answer_found(one))
            as_expected &= expectations_met(call, answer_result(one));
    }
    report_analysis(call, writers, &tuning, results, count);
    save_answer(call, answered ? answer_result(tuning.answers) : NULL);
    tuning_free(&tuning);
    return answered && as_expected ? STATUS_DONE : STATUS_NO_ANSWER;
}

static Status tune_scenario(Call *call) {
    if (!call_load(call) || !call_expect_scenarios(call, 1) || !vary_read(call))
        return STATUS_WRONG_INPUT;
    Scenario *scenario = call->scenarios.items;
    SCOPED(grid_free) Grid cases = {0};
    Condition where[MOST_CONDITIONS];
    TuneQuestion question = {
        .scenario = scenario, .cases = &cases, .confidence = call->confidence, .where = where};
    read_cases(call, scenario, &cases);
    if (read_target(option_given(&call->options, OPTION_TARGET), scenario->settings.rules,
                    &question.target, &call->faults))
        read_tolerance(call, &question);
    read_conditions(call, where, &question.where_count);
    Tactics tactics[2] = {0};
    read_best_play(call, &question, tactics);
    if (option_given(&call->options, OPTION_SAVE) && grid_size(&cases) > 1)
        fault(&call->faults, option_given(&call->options, OPTION_SAVE)->place,
              "a scenario holds one answer, and --for asks for several.");
    expectations_read(call);
    Status status = call_start(call);
    if (status == STATUS_DONE)
        status = answer(call, &question);
    tactics_free(&tactics[0]);
    tactics_free(&tactics[1]);
    return status;
}

const Command tune_command = {
    .name = "tune",
    .operands = "SCENARIO",
    .summary = "find the value that makes a fair game",
    .about = "Races the candidate values against each other to find the one nearest to a target, "
             "then measures it and its neighbours on fresh games: 20,000 each, unless you give "
             "--games or --precision. Exits with status 3 if no value reaches the target.",
    EXAMPLES("muster tune " OTHER_SAMPLE_GAME " --vary " SAMPLE_RANGE,
             "The value that makes an even game.",
             "muster tune mine.json --vary " SAMPLE_RANGE " --for " SAMPLE_LIST,
             "An answer for each of several cases.",
             "muster tune mine.json --vary " SAMPLE_RANGE " --target 60%",
             "A game that side A wins three times in five.",
             "muster tune mine.json --vary " SAMPLE_RANGE " --best-play --save fair.json",
             "The value that is fair between good players, kept as a scenario.",
             "muster tune mine.json --where 'turns.p95<=30'",
             "Of the file's own \"vary\", the fairest that is over in an evening."),
    .options = PLAYING_OPTIONS | WITH(VARY) | WITH(POINTS) | WITH(TARGET) | WITH(WHERE) |
               WITH(FOR) | WITH(TOLERANCE) | WITH(BEST_PLAY) | WITH(SAVE) | WITH(DETAILS),
    .fewest = 1,
    .most = 1,
    .perform = tune_scenario,
};
