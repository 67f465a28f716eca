#include "base/names.h"
#include "base/read/number.h"
#include "cli/play.h"
#include "cli/vary.h"
#include "scenario/condition.h"

#include <math.h>

// Returns -1 after a fault.
static int read_gauge(const RuleSet *rules, const char *name, Place place, Faults *faults) {
    Guess guess = {.typed = name};
    for (int gauge = 0; gauge < rules->gauge_count; gauge++) {
        if (same_name(name, rules->gauges[gauge].name))
            return gauge;
        guess_offer(&guess, rules->gauges[gauge].name);
    }
    Text message = text_format("%s has no gauge %s.", rules->name, quoted(name).text);
    text_add_guess(&message, &guess);
    text_addf(&message, " After each %s it reports ", rules->stage);
    for (int gauge = 0; gauge < rules->gauge_count; gauge++) {
        text_add_separator(&message, gauge, rules->gauge_count, "and");
        text_add(&message, rules->gauges[gauge].name);
    }
    text_add_char(&message, '.');
    fault_from(faults, place, &message);
    return -1;
}

static void read_given(Call *call, const RuleSet *rules, const Argument *given, Asked *asked) {
    Condition condition;
    const char *name = condition_read_plain(&call->options.memory, given->text,
                                            "'strength_a=25..29' or 'strength_b>=10'", &condition,
                                            given->place, &call->faults);
    int gauge = name ? read_gauge(rules, name, given->place, &call->faults) : -1;
    if (gauge < 0)
        return;
    double low = least_whole(&condition), high = greatest_whole(&condition);
    if (fmax(low, asked->low[gauge]) > fmin(high, asked->high[gauge])) {
        fault(&call->faults, given->place, "%s is a whole number, and none meets %s.",
              rules->gauges[gauge].name, low > high ? "this" : "all that is given of it");
        return;
    }
    asked->low[gauge] = (int32_t)fmax(low, asked->low[gauge]);
    asked->high[gauge] = (int32_t)fmin(high, asked->high[gauge]);
}

static Asked read_asked(Call *call, const RuleSet *rules) {
    Asked asked = asked_nothing();
    const Argument *after = option_given(&call->options, OPTION_AFTER);
    const Argument *by = option_given(&call->options, OPTION_BY);
    const Arguments *given = &call->options.given[OPTION_GIVEN];
    uint64_t stage = 0;
    if (after)
        read_count(shortf("the %s", rules->stage).text, after->text, MOST_STAGES, &stage,
                   after->place, &call->faults);
    else if (given->count > 0)
        fault(&call->faults, given->items->place,
              "this needs the %s after which it holds, as in --after 3.", rules->stage);
    asked.after = (int)stage;
    FOR_EACH (condition, given->items, given->count)
        read_given(call, rules, condition, &asked);
    if (by)
        asked.by = read_gauge(rules, by->text, by->place, &call->faults);
    return asked;
}

static Status timeline(Call *call) {
    bool varied =
        option_given(&call->options, OPTION_VARY) || option_given(&call->options, OPTION_POINTS);
    if (!call_load(call) || (varied && !vary_read(call)))
        return STATUS_WRONG_INPUT;
    const Scenarios *scenarios = &call->scenarios;
    SCOPED(free_pointer) Asked *asked = allocate(scenarios->count, sizeof *asked);
    for (size_t i = 0; i < scenarios->count && call->faults.count == 0; i++) {
        asked[i] = read_asked(call, scenarios->items[i].settings.rules);
        varied |= scenarios->items[i].vary.count > 0;
    }
    call->usual_table = varied ? TABLE_SUMMARY : asked->after ? TABLE_ODDS : TABLE_STAGES;
    return play_and_report(call, asked);
}

const Command timeline_command = {
    .name = "timeline",
    .operands = "SCENARIO...",
    .summary = "show how games go: stage by stage, the odds from here, and tension",
    .about = "Follows the games of a run through each turn, or assault: how many are still going, "
             "how strong each side is, and how long the winner stays in doubt. `muster describe` "
             "lists a game's gauges. A CSV holds the stages; with --after, the odds; and with "
             "--vary, a summary of each point.",
    EXAMPLES("muster timeline " OTHER_SAMPLE_GAME, "How the game goes, and how tense it is.",
             "muster timeline " OTHER_SAMPLE_GAME " --after 3",
             "The odds after the third assault, for each strength.",
             "muster timeline " OTHER_SAMPLE_GAME " --after 3 --given strength_a=27",
             "Is it worth playing on, with 27 men left?",
             "muster timeline " OTHER_SAMPLE_GAME " --vary " SAMPLE_LIST,
             "The tension at each value."),
    .options = PLAYING_OPTIONS | WITH(AFTER) | WITH(GIVEN) | WITH(BY) | WITH(VARY) | WITH(POINTS) |
               WITH(DETAILS),
    .fewest = 1,
    .most = SIZE_MAX,
    .perform = timeline,
};
