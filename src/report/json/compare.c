// The report of `compare`, as JSON.
#include "report/answers.h"
#include "report/json/writer.h"

void write_comparison_json(Page page, const void *subject) {
    const Comparison *comparison = subject;
    Json json = {.text = page.text};
    json_begin_results(&json, page.style.question, comparison->results[0].confidence);
    json_result(&json, &comparison->results[0]);
    json_result(&json, &comparison->results[1]);
    json_close(&json);
    json_open(&json, "compare", '{', SPREAD);
    for (int i = 0; i < measure_count(comparison); i++) {
        json_open(
            &json,
            measure_name(comparison->results[0].settings.rules, measure_at(comparison, i, 0)).text,
            '{', FLAT);
        json_estimate(&json, "difference", difference_at(comparison, i));
        json_close(&json);
    }
    json_end_results(&json, page.style.question);
}
