// Everything else trusts what a rule set declares, so this checks the declarations themselves.
#include "base/names.h"
#include "base/utf8.h"
#include "games/list.h"
#include "support/each_rule_set.h"
#include "support/random_settings.h"

#include <string.h>

enum { WIDEST_LABEL = 26, HIGHEST_FACE = 31 };

#define insist(param, condition) require(condition, "%s: expected %s", (param)->name, #condition)

static bool has_words(const char *text) {
    return text && text[0] && utf8_is_valid(text);
}

static bool is_help(const char *text) {
    return has_words(text) && !strchr(text, '\n') && text[strlen(text) - 1] != '.';
}

static bool is_name(const char *name) {
    return has_words(name) && !name[strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789_.")];
}

static bool in_range(const Param *param, double number) {
    if (param->type == TYPE_CHANCE)
        return number >= 0 && number <= 1;
    return number >= param->min && number <= param->max && number == floor(number);
}

static bool is_allowed(const Param *param, Value value) {
    switch (param->type) {
    case TYPE_SWITCH:
        return value.number == 0 || value.number == 1;
    case TYPE_CHOICE:
        return value.number >= 0 && value.number < name_count(param->choices);
    case TYPE_DICE:
        return value.dice.count <= MOST_DICE && value.dice.sides <= MOST_SIDES &&
               in_range(param, dice_lowest(value.dice)) &&
               in_range(param, dice_highest(value.dice));
    case TYPE_FACES:
        return ((unsigned)value.number & ~FACES(param->min, param->max)) == 0;
    case TYPE_TEXT:
    case TYPE_ROW:
        return !value.text ||
               (strnlen(value.text, param->size) < param->size && utf8_is_valid(value.text));
    default:
        return in_range(param, value.number);
    }
}

static size_t size_of_type(const Param *param) {
    const size_t sizes[] = {
        [TYPE_WHOLE] = sizeof(int),      [TYPE_SCORE] = sizeof(int),
        [TYPE_CHANCE] = sizeof(double),  [TYPE_SWITCH] = sizeof(bool),
        [TYPE_CHOICE] = sizeof(int),     [TYPE_DICE] = sizeof(Dice),
        [TYPE_FACES] = sizeof(unsigned), [TYPE_TEXT] = param->size,
        [TYPE_ROW] = NAME_SIZE,          [TYPE_LIST] = (size_t)param->max * param->row_size};
    return sizes[param->type];
}

static void check_params(const RuleSet *rules, const Param *params, size_t start, size_t end);

static void check_list(const RuleSet *rules, const Param *list) {
    insist(list, list->fields && list->min <= list->row_count && list->row_count <= list->max);
    check_params(rules, list->fields, NAME_SIZE, list->row_size);
    for (int row = 0; row < list->row_count; row++) {
        const char *name = (const char *)list->rows + (size_t)row * list->row_size;
        insist(list, has_words(name) && find_row(list->rows, row, list->row_size, name) < 0);
    }
    for (const RowKind *odd = list->row_kinds; odd && odd->row; odd++) {
        insist(list, find_row(list->rows, list->row_count, list->row_size, odd->row) >= 0);
        insist(list, find_param(list->fields, odd->field));
    }
}

static void check_by_type(const RuleSet *rules, const Param *param) {
    if (param->type == TYPE_LIST) {
        insist(param, find_param(rules->params, param->name) == param); // lists do not nest
        check_list(rules, param);
        return;
    }
    if (param->type == TYPE_CHOICE) {
        insist(param, param->choices && name_count(param->choices) >= 2);
        insist(param, param->meanings && name_count(param->meanings) == name_count(param->choices));
        for (int i = 0; param->choices[i]; i++) {
            insist(param, name_index(param->choices[i], param->choices) == i);
            insist(param, is_help(param->meanings[i]));
        }
    } else if (param->type == TYPE_FACES) {
        insist(param, param->min >= 0 && param->max <= HIGHEST_FACE);
    } else if (param->type == TYPE_ROW) {
        const Param *list = find_param(rules->params, param->refers_to);
        insist(param, list && list->type == TYPE_LIST);
    }
    insist(param,
           param->required || is_allowed(param, (Value){param->initial, param->dice, param->text}));
}

// Their members lie from `start` to `end` in the struct that holds them.
static void check_params(const RuleSet *rules, const Param *params, size_t start, size_t end) {
    for (const Param *param = params; param->name; param++) {
        insist(param, is_name(param->name) && find_param(params, param->name) == param);
        insist(param, is_help(param->help));
        insist(param,
               param->kind != KIND_TACTIC || param->type == TYPE_LIST || param->side != NO_SIDE);
        insist(param, param->size == size_of_type(param));
        insist(param, param->offset >= start && param->offset + param->size <= end);
        for (const Param *other = params; other < param; other++)
            insist(param, other->offset + other->size <= param->offset ||
                              param->offset + param->size <= other->offset);
        check_by_type(rules, param);
    }
}

RULES_TEST(parameters_are_well_declared) {
    check_params(rules, rules->params, 0, rules->params_size);
}

static void check_plausible_values(const Slot *slot, Value value) {
    const Param *param = slot->param;
    bool numeric = param->type == TYPE_WHOLE || param->type == TYPE_SCORE ||
                   param->type == TYPE_CHANCE || param->type == TYPE_DICE;
    if (!numeric || param->decorative || (slot->kind != KIND_SUPPLIED && slot->kind != KIND_TACTIC))
        return;
    require(param->low < param->high, "%s has no plausible low and high", slot->path);
    if (param->relative || param->type == TYPE_DICE) {
        insist(param, param->low <= 0 && param->high >= 0);
    } else {
        insist(param, in_range(param, param->low) && in_range(param, param->high));
        require(param->low <= value.number && value.number <= param->high,
                "the default of %s is not among its plausible values", slot->path);
    }
}

RULES_TEST(defaults_are_playable_and_guesses_have_plausible_bounds) {
    Settings settings = settings_new(rules);
    Conflicts conflicts;
    require(settings_check(&settings, &conflicts), "%s", conflicts.items[0].reason);
    int count = 0;
    Slot *slots = settings_slots(&settings, &count), found;
    for (const Slot *slot = slots; slot < slots + count; slot++) {
        insist(slot->param, is_allowed(slot->param, settings_get(&settings, slot)));
        insist(slot->param,
               settings_find(&settings, slot->path, &found) && found.offset == slot->offset);
        check_plausible_values(slot, settings_get(&settings, slot));
    }
    free(slots);
    settings_free(&settings);
}

static void check_metrics(const RuleSet *rules, const Metric *metrics, int count,
                          const char *const *common) {
    SCOPED(settings_free) Settings settings = settings_new(rules);
    for (int i = 0; i < count; i++) {
        const Metric *metric = &metrics[i];
        insist(metric, is_name(metric->name) && name_index(metric->name, outcome_names) < 0);
        insist(metric, i >= name_count(common) || strcmp(metric->name, common[i]) == 0);
        insist(metric, has_words(metric->label) && is_help(metric->help));
        ShortText label = with_sides_named(&settings, metric->label);
        insist(metric, utf8_columns(label.text, strlen(label.text)) <= WIDEST_LABEL);
        for (int other = 0; other < i; other++)
            insist(metric, !same_name(metrics[other].name, metric->name));
        insist(metric, !find_param(rules->params, metric->name)); // they would share a column
    }
}

RULES_TEST(metrics_are_well_declared) {
    assert_in_range(rules->metric_count, COMMON_METRICS, MOST_METRICS);
    check_metrics(rules, rules->metrics, rules->metric_count,
                  STRINGS("casualties_a", "casualties_b", "turns"));
}

RULES_TEST(gauges_are_well_declared) {
    insist(rules, is_name(rules->stage));
    assert_in_range(rules->gauge_count, COMMON_GAUGES, MOST_GAUGES);
    check_metrics(rules, rules->gauges, rules->gauge_count, STRINGS("strength_a", "strength_b"));
}

RULES_TEST(the_rule_set_is_whole) {
    insist(rules, find_rule_set(rules->name) == rules);
    insist(rules, has_words(rules->title) && has_words(rules->source) && has_words(rules->triumph));
    insist(rules, has_words(rules->sides[0]) && has_words(rules->sides[1]));
    insist(rules, rules->check && rules->prepare && rules->play);
    required_hooks(rules);
}

RULES_TEST(random_settings_stay_in_range) {
    for (int number = 0; number < 100; number++) {
        Settings settings = sample_settings(rules, number % 2 ? NEARBY : ANYWHERE, number);
        int count = 0;
        Slot *slots = settings_slots(&settings, &count);
        for (const Slot *slot = slots; slot < slots + count; slot++)
            insist(slot->param, is_allowed(slot->param, settings_get(&settings, slot)));
        free(slots);
        settings_free(&settings);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(parameters_are_well_declared),
        cmocka_unit_test(defaults_are_playable_and_guesses_have_plausible_bounds),
        cmocka_unit_test(metrics_are_well_declared),
        cmocka_unit_test(gauges_are_well_declared),
        cmocka_unit_test(the_rule_set_is_whole),
        cmocka_unit_test(random_settings_stay_in_range),
    };
    return run_on_each_rule_set(tests, COUNT_OF(tests));
}
