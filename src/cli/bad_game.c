#include "cli/bad_game.h"

#include "rules/value.h"

#include "base/read/number.h"
#include <inttypes.h>
#include <string.h>

#define PLAIN_IN_A_SHELL "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=.,/:%@"

static void add_shell_word(Text *command, const char *word) {
    const char *quote = word[strspn(word, PLAIN_IN_A_SHELL)] ? "'" : "";
    text_addf(command, " %s", quote);
    for (; *word; word++) {
        if (*word == '\'')
            text_add(command, "'\\''");
        else if ((unsigned char)*word < ' ')
            text_addf(command, "'$'\\x%02x''", *word);
        else
            text_add_char(command, *word);
    }
    text_add(command, quote);
}

// The settings are a scenario's, with a few values changed.
static const Scenario *nearest_scenario(const Scenarios *scenarios, const Settings *settings) {
    const Scenario *nearest = scenarios->items;
    size_t fewest = SIZE_MAX;
    FOR_EACH (scenario, scenarios->items, scenarios->count) {
        if (scenario->settings.rules != settings->rules)
            continue;
        const char *own = scenario->settings.values, *wanted = settings->values;
        size_t differences = 0;
        for (size_t i = 0; i < settings->rules->params_size; i++)
            differences += own[i] != wanted[i];
        nearest = differences < fewest ? scenario : nearest;
        fewest = least_u64(fewest, differences);
    }
    return nearest;
}

static bool was_set_by_option(const Scenario *scenario, const Slot *slot) {
    FOR_EACH (origin, scenario->origins, scenario->origin_count)
        if (origin->offset == slot->offset && !origin->place.source)
            return true;
    return false;
}

static void add_changes(Text *command, const Settings *settings, const Scenario *scenario) {
    int count = 0;
    SCOPED(free_pointer) Slot *slots = settings_slots(settings, &count);
    FOR_EACH (slot, slots, count) {
        Value value = settings_get(settings, slot);
        if (same_value(slot->param, value, settings_get(&scenario->settings, slot)) &&
            !was_set_by_option(scenario, slot))
            continue;
        SCOPED_TEXT change = text_format("%s=", slot->path);
        text_add_value(&change, slot->param, value);
        text_add(command, " --set");
        add_shell_word(command, change.bytes);
    }
}

static bool is_one_of_several(const Scenarios *scenarios, const Scenario *scenario) {
    int count = 0;
    FOR_EACH (other, scenarios->items, scenarios->count)
        count += other->found_at == scenario->found_at && other->from_result;
    return count > 1;
}

// `replay` takes one scenario, so for a file of several results it starts from their rules.
static Text replay_command(const Scenarios *scenarios, const Settings *settings) {
    const Scenario *scenario = nearest_scenario(scenarios, settings);
    SCOPED(scenario_free) Scenario defaults = scenario_new(settings->rules);
    Text command = {0};
    const char *house =
        scenarios->house_rules.rules == settings->rules ? scenarios->house_rules.path : NULL;
    bool several = is_one_of_several(scenarios, scenario);
    if (several && !house) {
        text_add(&command, "muster new");
        add_shell_word(&command, scenario->found_at);
        text_add(&command, " --lua | ");
    }
    defaults.found_at = house ? house : "-";
    scenario = several ? &defaults : scenario;
    text_add(&command, "muster replay");
    add_shell_word(&command, scenario->found_at);
    if (house && !several) {
        text_add(&command, " --rules");
        add_shell_word(&command, house);
    }
    add_changes(&command, settings, scenario);
    return command;
}

void refuse_mistake(Faults *faults, const RuleSet *rules, const Mistake *mistake) {
    fault(faults, (Place){rules->file, mistake->spot, NULL}, "%s", mistake->reason);
}

void refuse_bad_game(Call *call, const Settings *settings, uint64_t seed, const BadGame *bad) {
    if (bad->game == 0) {
        fault(&call->faults, labelled(settings->rules->file->name), "%s", bad->mistake.reason);
        return;
    }
    refuse_mistake(&call->faults, settings->rules, &bad->mistake);
    SCOPED_TEXT command = replay_command(&call->scenarios, settings);
    if (seed != DEFAULT_SEED || nearest_scenario(&call->scenarios, settings)->seed_is_random ||
        option_given(&call->options, OPTION_SEED))
        text_addf(&command, " --seed %" PRIu64, seed);
    fault(&call->faults, NOWHERE, "game %" PRIu64 " %s. To see it: %s --game %" PRIu64, bad->game,
          bad->game > MOST_GAMES ? "of the search meets this" : "is the first to meet this",
          command.bytes, bad->game);
}
