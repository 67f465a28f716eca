#include "cli/bad_game.h"

#include "base/read/number.h"
#include "rules/value.h"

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
        if (original_rules(scenario->settings.rules) != original_rules(settings->rules))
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

void refuse_mistake(Faults *faults, const RuleSet *rules, const Mistake *mistake) {
    fault(faults, (Place){rules->file, mistake->spot, NULL}, "%s", mistake->reason);
}

void refuse_bad_game(Call *call, const Settings *settings, uint64_t seed, const BadGame *bad) {
    if (bad->game == 0) {
        fault(&call->faults, labelled(settings->rules->file->name), "%s", bad->mistake.reason);
        return;
    }
    refuse_mistake(&call->faults, settings->rules, &bad->mistake);
    const Scenario *scenario = nearest_scenario(&call->scenarios, settings);
    SCOPED_TEXT command = text_format("muster replay");
    add_shell_word(&command, scenario->found_at);
    if (scenario->result_number > 0)
        text_addf(&command, " --result %zu", scenario->result_number);
    if (call->scenarios.house_rules.rules == original_rules(settings->rules)) {
        text_add(&command, " --rules");
        add_shell_word(&command, call->scenarios.house_rules.path);
    }
    add_changes(&command, settings, scenario);
    if (seed != DEFAULT_SEED || seed != scenario->seed || scenario->seed_is_random ||
        option_given(&call->options, OPTION_SEED))
        text_addf(&command, " --seed %" PRIu64, seed);
    fault(&call->faults, NOWHERE, "game %" PRIu64 " %s. To see it: %s --game %" PRIu64, bad->game,
          bad->game > MOST_GAMES ? "of the search meets this" : "is the first to meet this",
          command.bytes, bad->game);
}
