#include "report/answers.h"

#include "report/text/words.h"

#include <string.h>

const char *const extreme_names[] = {"lowest", "highest"};

ShortText target_name(const RuleSet *rules, Target target) {
    if (target.even)
        return shortf("even");
    return shortf("%s=%s", measure_name(rules, target.measure).text,
                  exact_number(target.value).text);
}

Text second_in_words(const Comparison *comparison) {
    const Result *first = &comparison->results[0], *second = &comparison->results[1];
    Text words = {0};
    SCOPED_TEXT differences = {0};
    if (first->settings.rules == second->settings.rules)
        text_add_differences(&differences, &second->settings, &first->settings, NULL);
    if (strcmp(first->scenario->name, second->scenario->name) == 0)
        text_add(&words, differences.length ? differences.bytes : "no change");
    else if (differences.length > 0)
        text_addf(&words, "%s (%s)", second->scenario->name, differences.bytes);
    else
        text_add(&words, second->scenario->name);
    return words;
}
