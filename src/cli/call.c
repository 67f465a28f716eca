#include "cli/call.h"

#include "analysis/result.h"
#include "base/names.h"
#include "base/read/number.h"
#include "batch/cluster.h"
#include "batch/threads.h"
#include "scenario/check.h"
#include "scenario/counts.h"
#include "scenario/links.h"
#include "scenario/load.h"
#include "scenario/questions.h"
#include "scenario/set.h"

#include <stdlib.h>
#include <string.h>

// What the options say of every scenario. Zero is "not given".
typedef struct {
    uint64_t games, seed;
    double precision;
} Overrides;

static Overrides read_numbers(Call *call) {
    Overrides overrides = {0};
    uint64_t threads = 0;
    Faults *faults = &call->faults;
    call->confidence = DEFAULT_CONFIDENCE;
    for (Option option = 0; option < OPTION_COUNT; option++) {
        for (size_t i = 0; i < call->options.given[option].count; i++) {
            Argument given = call->options.given[option].items[i];
            if (option == OPTION_GAMES)
                read_count("games", given.text, MOST_GAMES, &overrides.games, given.place, faults);
            else if (option == OPTION_PRECISION)
                read_precision(given.text, &overrides.precision, given.place, faults);
            else if (option == OPTION_SEED)
                read_seed(given.text, &overrides.seed, given.place, faults);
            else if (option == OPTION_CONFIDENCE)
                read_confidence(given.text, &call->confidence, given.place, faults);
            else if (option == OPTION_THREADS)
                read_count("threads", given.text, MOST_THREADS, &threads, given.place, faults);
        }
    }
    call->threads = cluster_choose_threads((int)threads);
    return overrides;
}

// A house rule's own parameter is passed over for the game that lacks it, as in
// `compare heliograph mine.lua --set pipers=2`.
static bool is_for_another(const Scenarios *scenarios, const RuleSet *own, const char *assignment) {
    ShortText name = shortf("%.*s", (int)strcspn(assignment, "="), assignment);
    const char *path = name.text;
    const RuleSet *game = own->like ? own->like : original_rules(own);
    if (find_param(own->params, path))
        return false;
    FOR_EACH (other, scenarios->items, scenarios->count)
        if (other->settings.rules->like == game && find_param(other->settings.rules->params, path))
            return true;
    return false;
}

static void apply_sets(Call *call) {
    const Arguments *sets = &call->options.given[OPTION_SET];
    Scenarios *scenarios = &call->scenarios;
    for (size_t set = 0; set < sets->count; set++)
        for (size_t i = 0; i < scenarios->count; i++)
            if (!is_for_another(scenarios, scenarios->items[i].settings.rules,
                                sets->items[set].text) &&
                !scenario_set(&scenarios->memory, &scenarios->items[i], sets->items[set].text,
                              sets->items[set].place, &call->faults))
                break; // once is enough to say so
}

static Definitions definitions_of(Call *call, Option option, Defined what) {
    Definitions definitions = {0};
    FOR_EACH (given, call->options.given[option].items, call->options.given[option].count)
        definitions_add(&call->scenarios.memory, &definitions, what, given->text, given->place,
                        &call->faults);
    return definitions;
}

static bool refuse_if_also_set(Call *call, const Settings *settings, const Definition *link) {
    FOR_EACH (set, call->options.given[OPTION_SET].items, call->options.given[OPTION_SET].count) {
        Slot linked, slot;
        if (settings_find(settings, link->name, &linked) &&
            settings_find(settings, shortf("%.*s", (int)strcspn(set->text, "="), set->text).text,
                          &slot) &&
            slot.offset == linked.offset)
            return fault(&call->faults, set->place,
                         "%s is named twice: it cannot be both set and linked.", slot.path);
    }
    return true;
}

static bool apply_links_to(Call *call, Scenario *scenario, Definitions links) {
    Definitions own = {0};
    bool sound = true;
    FOR_EACH (link, links.items, links.count) {
        sound &= refuse_if_also_set(call, &scenario->settings, link);
        if (!is_for_another(&call->scenarios, scenario->settings.rules, link->name))
            APPEND(own.items, own.count, *link);
    }
    sound = sound && scenario_add_links(&call->scenarios.memory, scenario, own, &call->faults);
    free(own.items);
    return sound;
}

static void apply_sets_links_and_counts(Call *call) {
    Scenarios *scenarios = &call->scenarios;
    Definitions links = definitions_of(call, OPTION_LINK, A_LINK);
    Definitions counts = definitions_of(call, OPTION_COUNTED, A_COUNT);
    scenarios_undo_links(&scenarios->memory, scenarios->items, scenarios->count, &links);
    apply_sets(call);
    FOR_EACH (scenario, scenarios->items, scenarios->count)
        if (!apply_links_to(call, scenario, links))
            break; // once is enough to say so
    FOR_EACH (scenario, scenarios->items, scenarios->count)
        if (!scenario_add_counts(&scenarios->memory, scenario, counts, &call->faults))
            break;
    free(links.items);
    free(counts.items);
}

// All that ask for a random seed get the same one, so that one number brings a batch back.
static void share_random_seed(Scenarios *scenarios) {
    const Scenario *first = NULL;
    for (size_t i = 0; i < scenarios->count; i++) {
        if (!scenarios->items[i].seed_is_random)
            continue;
        first = first ? first : &scenarios->items[i];
        scenarios->items[i].seed = first->seed;
    }
}

static bool is_output(const void *options, const char *path) {
    const Arguments *files = &((const Options *)options)->given[OPTION_OUTPUT];
    FOR_EACH (file, files->items, files->count)
        if (same_file(file->text, path))
            return true;
    return false;
}

// A command that takes --result takes, without it, the answer of a tune or a best.
static void keep_one_result(Call *call) {
    const Argument *given = option_given(&call->options, OPTION_RESULT);
    Scenarios *scenarios = &call->scenarios;
    uint64_t number = 0;
    if (call->faults.count > 0 || scenarios->count == 0 || !(call->command->options & WITH(RESULT)))
        return;
    for (size_t i = 0; !given && scenarios->file_count == 1 && i < scenarios->count; i++)
        number = scenarios->items[i].is_answer ? i + 1 : number;
    if (given ? !read_count("result", given->text, scenarios->count, &number, given->place,
                            &call->faults)
              : number == 0)
        return;
    for (size_t i = 0; i < scenarios->count; i++)
        if (i != number - 1)
            scenario_free(&scenarios->items[i]);
    scenarios->items[0] = scenarios->items[number - 1];
    scenarios->count = 1;
}

bool call_load(Call *call) {
    Overrides overrides = read_numbers(call);
    Scenarios *scenarios = &call->scenarios;
    scenarios->is_output = is_output;
    scenarios->owner = &call->options;
    const Argument *rules = option_given(&call->options, OPTION_RULES);
    if (rules && !scenarios_use_rules(scenarios, rules->text, rules->place, &call->faults))
        return false;
    for (size_t i = 0; i < call->options.operands.count; i++)
        scenarios_load(scenarios, call->options.operands.items[i].text, &call->faults);
    keep_one_result(call);
    for (size_t i = 0; i < scenarios->count; i++) {
        if (overrides.games > 0 || overrides.precision > 0)
            scenarios->items[i].effort = effort_of(overrides.games, overrides.precision);
        if (option_given(&call->options, OPTION_SEED)) {
            scenarios->items[i].seed = overrides.seed;
            scenarios->items[i].seed_is_random =
                same_name(option_given(&call->options, OPTION_SEED)->text, "random");
        }
    }
    share_random_seed(scenarios);
    if (scenarios->confidence > 0 && !option_given(&call->options, OPTION_CONFIDENCE))
        call->confidence = scenarios->confidence;
    apply_sets_links_and_counts(call);
    if (call->faults.count > 0) // so that the user hears of everything at once
        call_check(call);
    return call->faults.count == 0;
}

bool call_expect_scenarios(Call *call, size_t count) {
    return call->scenarios.count == count ||
           fault(&call->faults, NOWHERE,
                 "%s takes %zu scenario%s here, but was given %zu. A folder or a result file may "
                 "hold several.%s",
                 call->command->name, count, plural((int64_t)count), call->scenarios.count,
                 call->command->options & WITH(RESULT) ? " --result 2 takes the second." : "");
}

void call_remark(Call *call, const char *format, ...) {
    SCOPED_TEXT words = {0}, line = {0};
    TEXT_ADD_ARGUMENTS(&words, format);
    text_add_printable(&line, text_string(&words));
    progress_hide(&call->progress);
    fprintf(stderr, "muster: %s\n", text_string(&line));
}

bool call_check(Call *call) {
    for (size_t i = 0; i < call->scenarios.count; i++)
        scenario_check(&call->scenarios.items[i], &call->faults);
    return call->faults.count == 0;
}
