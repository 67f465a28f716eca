// The report of `audit`, as JSON.
#include "report/answers.h"
#include "report/json/writer.h"

static void change_as_json(Json *json, const Settings *base, const Change *change) {
    json_open(json, NULL, '{', FLAT);
    json_string(json, "path", change->slot.path);
    json_value(json, "value", change->slot.param, change->value);
    json_value(json, "from", change->slot.param, settings_get(base, &change->slot));
    json_string(json, "kind", kind_names[change->slot.kind]);
    if (change->verdict == SKIPPED) {
        json_string(json, "reason", change->reason);
    } else {
        json_estimate(json, "difference", change->games ? change->difference : NO_ESTIMATE);
        json_string(json, "verdict", verdict_names[change->verdict]);
        json_real(json, "win_a", change->rate.value);
        json_whole(json, "games", (int64_t)change->games);
    }
    json_close(json);
}

static void readings_as_json(Json *json, const Readings *readings) {
    json_open(json, "rulings", '{', SPREAD);
    json_whole(json, "count", readings->rulings);
    json_real(json, "combinations", readings->combinations);
    json_bool(json, "exhaustive", readings->exhaustive);
    for (size_t end = 0; end < 2; end++) {
        json_open(json, extreme_names[end], '{', FLAT);
        json_estimate(json, "win_a", readings->results[end].summary.rates[WIN_A]);
        json_point(json, "params", &readings->extremes.vary, end);
        json_close(json);
    }
    json_close(json);
}

void write_audit_json(Page page, const void *subject) {
    const Audit *audit = subject;
    Json json = {.text = page.text};
    json_begin_results(&json, page.style.question, audit->base.confidence);
    json_result(&json, &audit->base);
    for (int end = 0; audit->has_readings && end < 2; end++)
        json_result(&json, &audit->readings.results[end]);
    json_close(&json);
    json_open(&json, "audit", '{', SPREAD);
    json_bool(&json, "complete", audit->complete);
    for (int skipped = 0; skipped < 2; skipped++) {
        json_open(&json, skipped ? "skipped" : "changes", '[', SPREAD);
        for (int i = 0; i < audit->count; i++)
            if ((audit->changes[i].verdict == SKIPPED) == skipped)
                change_as_json(&json, &audit->base.settings, &audit->changes[i]);
        json_close(&json);
    }
    if (audit->has_readings)
        readings_as_json(&json, &audit->readings);
    else
        json_null(&json, "rulings");
    json_end_results(&json, page.style.question);
}
