// The report of `compare`, as CSV.
#include "report/answers.h"
#include "report/tables/csv.h"

void write_comparison_csv(Page page, const void *subject) {
    const Comparison *comparison = subject;
    const Result *first = comparison->results;
    const Scenario *scenario = first->scenario;
    SCOPED_TEXT second = second_in_words(comparison);
    Csv csv = csv_begin_file(page.text, page.style.dialect);
    csv_texts(&csv, STRINGS("scenario", "ruleset", "changes", "with", "seed", "games", "complete",
                            "measure", "first", "second", "difference", "low", "high"));
    csv_texts(&csv, context_columns);
    csv_text(&csv, "with_title");
    csv_end_heading_of(&csv, first->settings.rules);
    for (int i = 0; i < measure_count(comparison); i++) {
        csv_texts(&csv, STRINGS(scenario->name, first->settings.rules->name, scenario->changes,
                                second.bytes));
        csv_seed(&csv, scenario->seed);
        csv_whole(&csv, (int64_t)first->summary.games);
        csv_bool(&csv, result_complete(first));
        csv_text(&csv, measure_name(first->settings.rules, measure_at(comparison, i, 0)).text);
        csv_real(&csv, measure_of(&first->summary, measure_at(comparison, i, 0)));
        csv_real(&csv, measure_of(&comparison->results[1].summary, measure_at(comparison, i, 1)));
        csv_estimate(&csv, difference_at(comparison, i));
        csv_context(&csv, scenario, &first->settings, first->confidence);
        csv_text(&csv, comparison->results[1].scenario->title);
        csv_end_row_of(&csv, first->settings.rules);
    }
}
