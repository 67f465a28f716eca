#include "report/replay.h"
#include "analysis/find.h"
#include "analysis/learning.h"
#include "base/read/number.h"
#include "cli/lifecycle.h"
#include "cli/vary.h"
#include "scenario/condition.h"

#include "cli/bad_game.h"
#include <string.h>

static bool read_wanted(const Argument *find, const RuleSet *rules, WantedGame *wanted,
                        Faults *faults) {
    const char *colon = strchr(find->text, ':');
    int extreme = -1;
    if (colon) {
        extreme = read_choice(shortf("%.*s", (int)(colon - find->text), find->text).text,
                              STRINGS("max", "min"), find->place, faults);
        if (extreme < 0)
            return false;
    }
    Measure measure;
    if (!measure_read(rules, colon ? colon + 1 : find->text, &measure, find->place, faults))
        return false;
    if ((colon ? measure.of_outcome : !is_rate(measure)) || measure.statistic != STAT_MEAN ||
        measure.conditional)
        return fault(
            faults, find->place,
            "give an outcome such as win_b, a count, or max: or min: and a metric, such as "
            "max:casualties_a.");
    *wanted = (WantedGame){!colon         ? (measure.of_count ? FIND_COUNT : FIND_OUTCOME)
                           : extreme == 0 ? FIND_MAX
                                          : FIND_MIN,
                           measure.index};
    return true;
}

static void read_which_game(Call *call, uint64_t *game, WantedGame *wanted) {
    const Argument *number = option_given(&call->options, OPTION_GAME);
    const Argument *find = option_given(&call->options, OPTION_FIND);
    const Argument *games = option_given(&call->options, OPTION_GAMES);
    if (number && find)
        fault(&call->faults, find->place, "give --game or --find, not both.");
    else if (number)
        read_count("game", number->text, LAST_GAME, game, number->place, &call->faults);
    else if (find)
        read_wanted(find, call->scenarios.items[0].settings.rules, wanted, &call->faults);
    if (games && !find && !option_given(&call->options, OPTION_ODDS))
        fault(&call->faults, games->place,
              "this is how many games --find looks through. For one game, give --game alone.");
}

static Status replay(Call *call) {
    if (!call_load(call) || !call_expect_scenarios(call, 1))
        return STATUS_WRONG_INPUT;
    Scenario *scenario = &call->scenarios.items[0];
    vary_drop(call);
    uint64_t game = scenario->game;
    WantedGame wanted = {0};
    call_check(call);
    read_which_game(call, &game, &wanted);
    Status status = call_start(call);
    if (status != STATUS_DONE)
        return status;

    const Argument *find = option_given(&call->options, OPTION_FIND);
    if (find)
        game = find_game(call->runner, scenario, wanted);
    ShortText searched = with_commas(runner_games(call->runner)), why = {""};
    if (find && game == 0)
        fault(&call->faults, find->place, "none of %s games ended so. --games looks through more.",
              searched.text);
    SCOPED(forecast_free) Forecast forecast = {0};
    if (game > 0 && option_given(&call->options, OPTION_ODDS))
        forecast = learn_forecast(
            call->runner, &scenario->settings, scenario->seed,
            games_for_learning(scenario->effort, normal_critical(DEFAULT_CONFIDENCE)), 0, 1);
    call->wrote_nothing = game == 0 || runner_stopped(call->runner);
    if (call->wrote_nothing)
        return STATUS_NO_ANSWER;
    if (find && wanted.kind == FIND_OUTCOME)
        why = shortf(": the first to end as %s", outcome_names[wanted.index]);
    else if (find && wanted.kind == FIND_COUNT)
        why = shortf(": the first to count as %s",
                     scenario->settings.rules->metrics[wanted.index].name);
    else if (find)
        why = shortf(": the %s %s in %s games", wanted.kind == FIND_MAX ? "highest" : "lowest",
                     scenario->settings.rules->metrics[wanted.index].name, searched.text);
    progress_hide(&call->progress);
    FOR_EACH (output, call->outputs.items, call->outputs.count) {
        const Mistake *mistake =
            write_replay(output, scenario, game, why.text, forecast.trees ? &forecast : NULL);
        if (mistake) {
            refuse_mistake(&call->faults, scenario->settings.rules, mistake);
            return STATUS_WRONG_INPUT;
        }
    }
    return STATUS_DONE;
}

const Command replay_command = {
    .name = "replay",
    .operands = "SCENARIO",
    .summary = "tell one game turn by turn",
    .about = "Tells the story of one game, and ends with its figures. It is the very game that "
             "`muster run` plays under that number, with the same seed and settings.",
    EXAMPLES("muster replay " SAMPLE_GAME " --game 41", "The 41st game.",
             "muster replay " SAMPLE_GAME " --find win_b", "The first game that side B wins.",
             "muster replay " SAMPLE_GAME " --find win_b --odds",
             "The same, with its turning point.", "muster replay mine.json --find max:casualties_a",
             "Side A's costliest game."),
    .options = WRITING_OPTIONS | WITH(GAME) | WITH(FIND) | WITH(ODDS) | WITH(RESULT) |
               CHANGING_OPTIONS | WITH(GAMES) | WITH(SEED) | WITH(THREADS),
    .fewest = 1,
    .most = 1,
    .perform = replay,
};
