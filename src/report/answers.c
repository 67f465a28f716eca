#include "report/answers.h"

#include "report/text/words.h"

#include <string.h>

const char *const extreme_names[] = {"lowest", "highest"};

ShortText target_name(const RuleSet *rules, Target target) {
    if (target.even)
        return shortf("even");
    if (target.extreme)
        return shortf("%s:%s", target.extreme > 0 ? "max" : "min",
                      measure_name(rules, target.measure).text);
    return shortf("%s=%s", measure_name(rules, target.measure).text,
                  exact_number(target.value).text);
}

Text second_in_words(const Comparison *comparison) {
    const Result *first = &comparison->results[0], *second = &comparison->results[1];
    Text words = {0};
    SCOPED_TEXT differences = {0};
    const RuleSet *own = original_rules(first->settings.rules),
                  *rules = original_rules(second->settings.rules);
    if (own == rules || own == rules->like)
        text_add_differences(&differences, &(Settings){own, second->settings.values},
                             &first->settings, NULL);
    const char *name = second->scenario->name;
    bool same = strcmp(first->scenario->name, name) == 0;
    if (own != rules && (same || (rules->is_users && second->scenario->title == rules->title)))
        name = rules->name;
    if (same && own == rules)
        text_add(&words, differences.length ? differences.bytes : "no change");
    else if (differences.length > 0)
        text_addf(&words, "%s (%s)", name, differences.bytes);
    else
        text_add(&words, name);
    return words;
}
