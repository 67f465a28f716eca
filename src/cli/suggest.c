#include "cli/suggest.h"

#include "base/embedded.h"
#include "base/sink.h"
#include "cli/command_list.h"
#include "lua/rules_file.h"
#include "rules/counts.h"
#include "scenario/condition.h"
#include "scenario/counts.h"
#include "scenario/keys.h"
#include "scenario/load.h"
#include "scenario/questions.h"
#include "scenario/scenario.h"

#include "analysis/best/tactics.h"
#include <stdlib.h>
#include <string.h>

typedef struct {
    Text *text;
    const char *typed; // the whole last word
    const char *value; // where an option's value starts in it
    bool only_tactics;
    char *const *words; // those before it
    int word_count;
} Offers;

// Offers the word made of all that was typed before `from`, and then these three parts.
static void offer(const Offers *offers, const char *from, const char *start, const char *middle,
                  const char *end) {
    SCOPED_TEXT word =
        text_format("%.*s%s%s%s", (int)(from - offers->typed), offers->typed, start, middle, end);
    if (strncmp(word.bytes, offers->typed, strlen(offers->typed)) == 0) {
        text_add_printable(offers->text, word.bytes);
        text_add_char(offers->text, '\n');
    }
}

static void offer_all(const Offers *offers, const char *const *names) {
    for (; *names; names++)
        offer(offers, offers->value, *names, "", "");
}

static void offer_paths(const Offers *offers, const Settings *settings, bool several) {
    const char *equals = strchr(offers->value, '=');
    int count = 0;
    Slot slot, *slots = equals ? NULL : settings_slots(settings, &count);
    for (int i = 0; i < count; i++)
        if (!offers->only_tactics || side_of_tactic(&slots[i]) >= 0)
            offer(offers, offers->value, slots[i].path, "=", "");
    free(slots);
    if (!equals ||
        !settings_find(settings, shortf("%.*s", (int)(equals - offers->value), offers->value).text,
                       &slot))
        return;
    const char *from = (several && strrchr(equals, ',') ? strrchr(equals, ',') : equals) + 1;
    SCOPED(free_pointer) Value *options = settings_options(settings, slot.param, &count);
    for (int i = 0; i < count; i++)
        offer(offers, from, value_text(slot.param, options[i]).text, "", "");
    if (several && count > 0)
        offer(offers, equals + 1, "all", "", "");
}

static bool is_condition(Option option) {
    return option == OPTION_WHERE || option == OPTION_EXPECT;
}

static void offer_figures(const Offers *offers, const char *subject, const char *const *figures) {
    for (; strchr(offers->value, '.') && *figures; figures++)
        offer(offers, offers->value, shortf("%s.", subject).text, *figures, "");
}

static void offer_measures(const Offers *offers, const RuleSet *rules, Option option) {
    const char *end = option == OPTION_TARGET ? "=" : "";
    for (const char *const *outcome = outcome_names; *outcome; outcome++) {
        offer(offers, offers->value, *outcome, "", end);
        for (int i = 0; option == OPTION_TARGET && i < 2; i++)
            offer(offers, offers->value, i ? "min:" : "max:", *outcome, "");
        if (is_condition(option))
            offer_figures(offers, *outcome, rate_statistic_names);
    }
    FOR_EACH (metric, rules->metrics, rules->metric_count) {
        offer(offers, offers->value, option == OPTION_FIND ? "max:" : "", metric->name, end);
        if (option == OPTION_FIND && count_named(rules, metric->name) >= 0)
            offer(offers, offers->value, metric->name, "", "");
        if (option == OPTION_TARGET)
            offer(offers, offers->value, "max:", metric->name, "");
        if (option == OPTION_FIND || option == OPTION_TARGET)
            offer(offers, offers->value, "min:", metric->name, "");
        if (is_condition(option)) {
            offer_figures(offers, metric->name, statistic_names);
            offer_figures(offers, metric->name, given_names);
        }
    }
}

// The word being typed follows the last of these marks.
static const char *after_last(const char *text, const char *marks) {
    const char *word = text + strlen(text);
    while (word > text && !strchr(marks, word[-1]))
        word--;
    return word;
}

static void offer_numbers(const Offers *offers, const Settings *settings) {
    const char *from = after_last(offers->value, "=+-*/(, ");
    int count = 0;
    SCOPED(free_pointer) Slot *slots = settings_slots(settings, &count);
    FOR_EACH (slot, slots, count)
        if (is_numeric(slot->param))
            offer(offers, from, slot->path, from == offers->value ? "=" : "", "");
}

static void offer_subjects(const Offers *offers, const RuleSet *rules) {
    const char *from = after_last(offers->value, ":,<>=! ");
    for (const char *const *outcome = outcome_names; *outcome; outcome++)
        offer(offers, from, *outcome, "", "");
    FOR_EACH (metric, rules->metrics, rules->metric_count)
        offer(offers, from, metric->name, "", "");
}

static void offer_from_game(const Offers *offers, const Settings *settings, Option option) {
    OptionSet one = (OptionSet)1 << option;
    if (one & (WITH(SET) | WITH(WITH) | WITH(VARY) | WITH(FOR)))
        offer_paths(offers, settings, option == OPTION_VARY || option == OPTION_FOR);
    for (int i = 0; one & (WITH(GIVEN) | WITH(BY)) && i < settings->rules->gauge_count; i++)
        offer(offers, offers->value, settings->rules->gauges[i].name, "", "");
    if (option == OPTION_LINK)
        offer_numbers(offers, settings);
    if (option == OPTION_COUNTED && strchr(offers->value, ':'))
        offer_subjects(offers, settings->rules);
    if (one & (WITH(FIND) | WITH(TARGET) | WITH(WHERE) | WITH(EXPECT) | WITH(Y)))
        offer_measures(offers, settings->rules, option);
}

// The shells hand over a path that starts with ~ or $NAME as it was typed.
static Text expanded_path(const char *path) {
    int length = (int)strcspn(path, "/");
    const char *start = NULL;
    if (*path == '~' && length == 1)
        start = getenv("HOME");
    else if (*path == '$' && path[1] == '{' && length > 3)
        start = getenv(shortf("%.*s", length - 3, path + 2).text);
    else if (*path == '$')
        start = getenv(shortf("%.*s", length - 1, path + 1).text);
    return start ? text_format("%s%s", start, path + length) : text_format("%s", path);
}

static bool is_quick_to_read(const char *path) {
    struct stat status;
    return strcmp(path, "-") != 0 && !is_stream(path) &&
           (stat(path, &status) != 0 || status.st_size <= (off_t)MOST_MEGABYTES * MEGABYTE);
}

static void add_typed_counts(const Offers *offers, Scenarios *scenarios, Faults *ignored) {
    Definitions counts = {0};
    for (int i = 1; i < offers->word_count; i++) {
        const char *word = offers->words[i];
        bool joined = strncmp(word, "--count=", strlen("--count=")) == 0;
        if (!joined && strcmp(offers->words[i - 1], "--count") != 0)
            continue;
        word += joined ? strlen("--count=") : 0;
        word += strspn(word, "'\""); // a shell may hand over its quotes
        definitions_add(&scenarios->memory, &counts, A_COUNT,
                        arena_text(&scenarios->memory, word, strcspn(word, "'\"")), NOWHERE,
                        ignored);
    }
    scenario_add_counts(&scenarios->memory, scenarios->items, counts, ignored);
    free(counts.items);
}

// From the scenario that was named or, until one is, from every rule set.
static void offer_values(const Offers *offers, const char *named, const char *house,
                         Option option) {
    if (option_infos[option].choices)
        offer_all(offers, option_infos[option].choices);
    if (option == OPTION_TARGET || option == OPTION_SEED)
        offer(offers, offers->value, option == OPTION_SEED ? "random" : "even", "", "");
    if (option == OPTION_OUTPUT || option == OPTION_SAVE || option == OPTION_POINTS ||
        option == OPTION_RULES)
        text_add(offers->text, FILES_TOO "\n");
    if (is_condition(option) || option == OPTION_GIVEN || option == OPTION_LINK ||
        option == OPTION_COUNTED)
        text_add(offers->text, NO_SPACE "\n");

    SCOPED(scenarios_free) Scenarios scenarios = {0};
    Faults ignored = {0};
    SCOPED_TEXT path = expanded_path(named ? named : "-");
    SCOPED_TEXT house_path = expanded_path(house ? house : "-");
    if (is_quick_to_read(text_string(&house_path)))
        scenarios_use_rules(&scenarios, text_string(&house_path), NOWHERE, &ignored);
    if (is_quick_to_read(text_string(&path)))
        scenarios_load(&scenarios, text_string(&path), &ignored);
    if (scenarios.count > 0)
        add_typed_counts(offers, &scenarios, &ignored);
    if (scenarios.count > 0)
        offer_from_game(offers, &scenarios.items->settings, option);
    for (const RuleSet *const *rules = builtin_rule_sets(); scenarios.count == 0 && *rules;
         rules++) {
        SCOPED(settings_free) Settings defaults = settings_new(*rules);
        offer_from_game(offers, &defaults, option);
    }
    text_free(&ignored.text);
}

// The option that this word starts with, if it takes a value; or -1.
static int option_with_value(const char *word) {
    for (int option = 0; option < OPTION_COUNT; option++) {
        const OptionInfo *info = &option_infos[option];
        ShortText name = shortf("--%s", info->name);
        bool named = strcspn(word, "=") == strlen(name.text) &&
                     strncmp(word, name.text, strlen(name.text)) == 0;
        if (info->argument &&
            (named || (info->letter && word[0] == '-' && word[1] == info->letter && !word[2])))
            return option;
    }
    return -1;
}

// A built-in scenario's name starts with that of its game.
static bool has_table(const char *scenario) {
    for (const RuleSet *const *rules = builtin_rule_sets(); *rules; rules++)
        if ((*rules)->lay_out && strncmp(scenario, (*rules)->name, strlen((*rules)->name)) == 0)
            return true;
    return false;
}

static void offer_operands(const Offers *offers, const Command *command) {
    if (*offers->typed == '-' || command->most == 0) {
        for (int option = 0; option < OPTION_COUNT; option++)
            if ((command->options | WITH(HELP)) >> option & 1)
                offer(offers, offers->typed, "--", option_infos[option].name, "");
    } else if (command->options & DICE_OPERANDS) {
        offer_all(offers, STRINGS("vs"));
    } else if (command->choices) {
        offer_all(offers, command->choices);
    } else {
        for (const Embedded *builtin = embedded_scenarios; builtin->name; builtin++)
            if (!command->reads_results || (command->draws_tables && has_table(builtin->name)))
                offer(offers, offers->typed, builtin->name, "", "");
        text_add(offers->text, FILES_TOO "\n");
    }
}

void write_suggestions(Text *text, int count, char *const *words) {
    const char *typed = count > 0 ? words[count - 1] : "", *named = NULL, *last_named = NULL,
               *house = NULL;
    Offers offers = {text, typed, typed, false, words, count - 1};
    const Command *command = NULL;
    for (const Command *const *known = commands; *known; known++) {
        if (count <= 1)
            offer(&offers, typed, (*known)->name, "", "");
        else if (strcmp((*known)->name, words[0]) == 0)
            command = *known;
    }
    int awaiting = -1; // the option whose value comes next
    for (int i = 1; i < count - 1; i++) {
        if (awaiting < 0 && *words[i] != '-') {
            named = named ? named : words[i];
            last_named = words[i];
        }
        if (awaiting == OPTION_RULES)
            house = words[i];
        else if (option_with_value(words[i]) == OPTION_RULES && strchr(words[i], '='))
            house = strchr(words[i], '=') + 1;
        awaiting = awaiting >= 0 || strchr(words[i], '=') ? -1 : option_with_value(words[i]);
    }
    if (awaiting < 0 && strchr(typed, '=') && (awaiting = option_with_value(typed)) >= 0)
        offers.value = strchr(typed, '=') + 1;
    offers.only_tactics = command && command->options & WITH(SIDE) && awaiting == OPTION_VARY;
    if (command && awaiting >= 0)
        offer_values(&offers, awaiting == OPTION_WITH ? last_named : named, house,
                     (Option)awaiting);
    else if (command)
        offer_operands(&offers, command);
}
