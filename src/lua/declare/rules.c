#include "lua/declare/rules.h"

#include "base/names.h"
#include "games/list.h"
#include "lua/arguments.h"
#include "lua/declare/params.h"
#include "rules/settings.h"

#include <string.h>

enum { USUAL_MAX_TURNS = 10000, LONGEST_LABEL = 60 };

static const Metric common_metrics[] = {
    [CASUALTIES_A] = {"casualties_a", "{a} lost", "Side A's losses"},
    [CASUALTIES_B] = {"casualties_b", "{b} lost", "Side B's losses"},
    [TURNS] = {"turns", "Turns", "Turns played"},
};

static const Metric common_gauges[] = {
    [STRENGTH_A] = {"strength_a", "{a} left", "Side A's strength"},
    [STRENGTH_B] = {"strength_b", "{b} left", "Side B's strength"},
};

static const RuleSet plain_rules = {.source = "",
                                    .sides = {"Side A", "Side B"},
                                    .triumph = "win",
                                    .metrics = common_metrics,
                                    .metric_count = COMMON_METRICS};

static const RuleSet *read_like(const Entry *top) {
    const char *names[MOST_RULE_SETS + 1] = {0};
    for (int i = 0; rule_sets[i]; i++)
        names[i] = rule_sets[i]->name;
    int index = entry_choice(top, "like", names, -1);
    return index < 0 ? NULL : rule_sets[index];
}

static const char *read_short_text(const Entry *entry, const char *key, const char *otherwise) {
    const char *text = entry_text(entry, key, otherwise);
    if (!*text)
        entry_refuse(entry, key, "in %s, %s is empty. Give some words, or leave it out.",
                     entry->what.text, key);
    if (strlen(text) > LONGEST_LABEL)
        entry_refuse(entry, key, "in %s, %s is too long: the limit is %d bytes.", entry->what.text,
                     key, LONGEST_LABEL);
    return text;
}

// Metrics or gauges, after those that are inherited. To declare one of those again changes its
// words.
static const Metric *read_metrics(const Entry *top, const char *key, const char *noun,
                                  const Metric *inherited, int *count, int most) {
    Metric *metrics = arena_allocate(top->memory, (size_t)most, sizeof *metrics);
    memcpy(metrics, inherited, (size_t)*count * sizeof *metrics);
    int first_own = *count, own = entry_push_list(top, key, most, "{ { name = \"survivors\" } }");
    for (int i = 1; i <= own; i++) {
        Entry entry = entry_push_item(top, key, i, noun, true);
        entry_expect_keys(&entry, STRINGS("name", "label", "help"));
        entry_expect_plain_name(&entry, false);
        int index = 0;
        while (index < *count && !same_name(metrics[index].name, entry.name))
            index++;
        if ((index >= first_own && index < *count) || name_index(entry.name, outcome_names) >= 0)
            entry_refuse(&entry, "name", "the name of %s is taken already. Give it another.",
                         entry.what.text);
        if (index == most)
            entry_refuse(&entry, NULL,
                         "%s is one too many: the limit is %d, with those that every game has.",
                         entry.what.text, most);
        Metric *metric = &metrics[index];
        if (index == *count)
            metrics[(*count)++] = (Metric){entry.name, entry_name_in_words(&entry), NULL};
        metric->label = read_short_text(&entry, "label", metric->label);
        metric->help =
            entry_text(&entry, "help", metric->help ? metric->help : entry_name_in_words(&entry));
        lua_pop(top->L, 1);
    }
    lua_pop(top->L, 1);
    return metrics;
}

static const char *side_from_param(const Settings *settings, int side) {
    Slot slot = plain_slot(file_of(settings->rules)->side_params[side]);
    const char *name = settings_get(settings, &slot).text;
    return *name ? name : settings->rules->sides[side];
}

static const char *const *read_pair(const Entry *top, const char *key, const char *example) {
    const char *const *texts = entry_texts(top, key);
    bool good = !texts || name_count(texts) == 2;
    for (int side = 0; texts && good && side < 2; side++)
        good = *texts[side] && strlen(texts[side]) < NAME_SIZE;
    if (!good)
        entry_refuse(top, key, "%s must be two names of up to %d bytes, as in %s = { %s }.", key,
                     NAME_SIZE - 1, key, example);
    return texts;
}

static void read_sides(const Entry *top, RulesFile *file) {
    RuleSet *rules = &file->rules;
    const char *const *sides = read_pair(top, "sides", "\"Redcoats\", \"Rebels\"");
    const char *const *paths = read_pair(top, "sides_from", "\"a.name\", \"b.name\"");
    for (int side = 0; side < 2; side++) {
        rules->sides[side] = sides ? sides[side] : rules->sides[side];
        const Param *param = paths ? find_param(rules->params, paths[side]) : NULL;
        if (paths && (!param || param->type != TYPE_TEXT || param->lines))
            entry_refuse(top, "sides_from",
                         "sides_from names %s, but no parameter of text has that name.",
                         quoted(paths[side]).text);
        file->side_params[side] = param;
    }
    rules->side_name = paths ? side_from_param : sides ? NULL : rules->side_name;
}

// A function of its own with that name does not count.
static bool uses_end_stage(const Script *script) {
    unsigned uses = script_uses(script, "end_stage");
    return !(uses & SETS_GLOBAL) &&
           (uses & (READS_GLOBAL | (script_holds_globals(script) ? READS_FIELD : 0)));
}

// `like` brings no stage or gauges, since only the file knows what it reports, and when.
static void read_stage(const Entry *top, RulesFile *file) {
    RuleSet *rules = &file->rules;
    rules->stage = read_short_text(top, "stage", "turn");
    file->calls_end_stage = entry_type(top, "stage") != LUA_TNIL && uses_end_stage(file->script);
    rules->gauge_count = COMMON_GAUGES;
    rules->gauges =
        read_metrics(top, "gauges", "gauge", common_gauges, &rules->gauge_count, MOST_GAUGES);
}

void declare_rules(lua_State *L, Arena *memory, RulesFile *file) {
    Entry top = entry_of_rules(L, memory);
    entry_expect_keys(&top, STRINGS("title", "sides", "sides_from", "triumph", "source", "caveats",
                                    "params", "metrics", "stage", "gauges", "max_turns", "like",
                                    "check", "prepare"));
    RuleSet *rules = &file->rules;
    const RuleSet *like = rules->like = read_like(&top), *base = like ? like : &plain_rules;
    rules->title = entry_text(&top, "title", like ? like->title : rules->name);
    rules->source = entry_text(&top, "source", base->source);
    bool unnamed = !like && entry_type(&top, "sides") == LUA_TNIL &&
                   entry_type(&top, "sides_from") == LUA_TNIL;
    rules->triumph = read_short_text(&top, "triumph", unnamed ? "wins" : base->triumph);
    const char *const *caveats = entry_texts(&top, "caveats");
    rules->caveats = caveats ? caveats : base->caveats;
    memcpy(rules->sides, base->sides, sizeof rules->sides);
    rules->side_name = base->side_name;
    file->max_turns = entry_whole(&top, "max_turns", 1, LARGEST_METRIC, USUAL_MAX_TURNS);

    declare_params(&top, rules);
    read_sides(&top, file);
    rules->metric_count = base->metric_count;
    rules->metrics =
        read_metrics(&top, "metrics", "metric", base->metrics, &rules->metric_count, MOST_METRICS);
    read_stage(&top, file);
    for (const char *const *key = STRINGS("check", "prepare"); *key; key++)
        if (entry_push(&top, *key) != LUA_TNIL && !lua_isfunction(L, -1))
            entry_refuse(&top, *key,
                         "%s is %s, but must be a function, as in %s = function(p) ... end.", *key,
                         value_in_words(L, -1).text, *key);
}
