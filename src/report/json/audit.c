// The report of `audit`, as JSON and CSV.
#include "report/answers.h"
#include "report/json/writer.h"
#include "report/tables/csv.h"
#include "report/text/words.h"

#include <math.h>

static const char *const end_names[] = {"lowest", "highest"};
static const Estimate unknown = {NAN, NAN, NAN};

static void change_as_json(Json *json, const Settings *base, const Change *change) {
    json_open(json, NULL, '{', FLAT);
    json_string(json, "path", change->slot.path);
    json_value(json, "value", change->slot.param, change->value);
    json_value(json, "from", change->slot.param, settings_get(base, &change->slot));
    json_string(json, "kind", kind_names[change->slot.kind]);
    if (change->verdict == SKIPPED) {
        json_string(json, "reason", change->reason);
    } else {
        json_estimate(json, "difference", change->games ? change->difference : unknown);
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
        json_open(json, end_names[end], '{', FLAT);
        json_estimate(json, "win_a", readings->results[end].summary.rates[WIN_A]);
        json_point(json, "params", &readings->extremes.vary, end);
        json_close(json);
    }
    json_close(json);
}

static void write_json(Text *text, const Audit *audit) {
    Json json = {.text = text};
    json_begin_results(&json, "audit", audit->base.confidence);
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
    json_end_file(&json);
}

static void begin_row(Csv *csv, const Audit *audit, uint64_t games) {
    const Scenario *scenario = audit->base.scenario;
    csv_texts(csv, (const char *const[]){scenario->name, scenario->settings.rules->name,
                                         scenario->changes, NULL});
    csv_seed(csv, scenario->seed);
    csv_whole(csv, (int64_t)games);
    csv_bool(csv, audit->complete);
}

static void end_row(Csv *csv, const Audit *audit, double rate, const char *note) {
    const Result *base = &audit->base;
    csv_real(csv, rate);
    csv_real(csv, base->summary.rates[WIN_A].value);
    csv_text(csv, note);
    csv_context(csv, base->scenario, &base->settings, base->confidence);
    csv_end_row(csv);
}

static void change_as_csv(Csv *csv, const Audit *audit, const Change *change) {
    begin_row(csv, audit, change->games);
    csv_text(csv, change->slot.path);
    csv_value(csv, change->slot.param, change->value);
    csv_value(csv, change->slot.param, settings_get(&audit->base.settings, &change->slot));
    csv_text(csv, kind_names[change->slot.kind]);
    csv_estimate(csv, change->games ? change->difference : unknown);
    csv_text(csv, verdict_names[change->verdict]);
    end_row(csv, audit, change->games ? change->rate.value : NAN,
            change->reason ? change->reason : "");
}

static void extreme_as_csv(Csv *csv, const Audit *audit, int end) {
    const Result *result = &audit->readings.results[end];
    Text reading = {0};
    text_add_reading(&reading, result, &audit->base.settings, "; ");
    begin_row(csv, audit, result->summary.games);
    csv_blanks(csv, 3);
    csv_text(csv, kind_names[KIND_RULING]);
    csv_estimate(csv, unknown);
    csv_text(csv, shortf("%s%s", end_names[end], audit->readings.exhaustive ? "" : "_found").text);
    end_row(csv, audit, result->summary.rates[WIN_A].value, text_string(&reading));
    text_free(&reading);
}

static void write_csv(Page page, const Audit *audit) {
    Csv csv = csv_begin_file(page.text, page.style.dialect);
    csv_texts(&csv,
              (const char *const[]){"scenario", "ruleset", "changes", "seed", "games", "complete",
                                    "path", "value", "from", "kind", "difference", "low", "high",
                                    "verdict", "win_a", "base_win_a", "note", NULL});
    csv_context_headings(&csv);
    csv_end_row(&csv);
    for (int i = 0; i < audit->count; i++)
        change_as_csv(&csv, audit, &audit->changes[i]);
    for (int end = 0; audit->has_readings && end < 2; end++)
        extreme_as_csv(&csv, audit, end);
}

void write_audit(Page page, const Audit *audit) {
    if (page.style.format == FORMAT_TEXT)
        write_audit_text(page, audit);
    else if (page.style.format == FORMAT_JSON)
        write_json(page.text, audit);
    else
        write_csv(page, audit);
}
