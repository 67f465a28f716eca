// The report of `audit`, as CSV.
#include "report/answers.h"
#include "report/tables/csv.h"
#include "report/text/words.h"

static void begin_row(Csv *csv, const Audit *audit, uint64_t games) {
    const Scenario *scenario = audit->base.scenario;
    csv_texts(csv, STRINGS(scenario->name, scenario->settings.rules->name, scenario->changes));
    csv_seed(csv, scenario->seed);
    csv_whole(csv, (int64_t)games);
    csv_bool(csv, audit->complete);
}

static void end_row(Csv *csv, const Audit *audit, double rate, const char *note,
                    const char *meaning) {
    const Result *base = &audit->base;
    csv_real(csv, rate);
    csv_real(csv, base->summary.rates[WIN_A].value);
    csv_text(csv, note);
    csv_context(csv, base->scenario, &base->settings, base->confidence);
    csv_text(csv, meaning ? meaning : "");
    csv_end_row_of(csv, base->settings.rules);
}

static void change_as_csv(Csv *csv, const Audit *audit, const Change *change) {
    begin_row(csv, audit, change->games);
    csv_text(csv, change->slot.path);
    csv_value(csv, change->slot.param, change->value);
    csv_value(csv, change->slot.param, settings_get(&audit->base.settings, &change->slot));
    csv_text(csv, kind_names[change->slot.kind]);
    csv_estimate(csv, change->games ? change->difference : NO_ESTIMATE);
    csv_text(csv, verdict_names[change->verdict]);
    end_row(csv, audit, change->games ? change->rate.value : NAN,
            change->reason ? change->reason : "", change_meaning(change));
}

static void extreme_as_csv(Csv *csv, const Audit *audit, int end) {
    const Result *result = &audit->readings.results[end];
    SCOPED_TEXT reading = {0};
    text_add_reading(&reading, result, &audit->base.settings, "; ");
    begin_row(csv, audit, result->summary.games);
    csv_blanks(csv, 3);
    csv_text(csv, kind_names[KIND_RULING]);
    csv_estimate(csv, NO_ESTIMATE);
    csv_text(csv,
             shortf("%s%s", extreme_names[end], audit->readings.exhaustive ? "" : "_found").text);
    end_row(csv, audit, result->summary.rates[WIN_A].value, text_string(&reading), NULL);
}

void write_audit_csv(Page page, const void *subject) {
    const Audit *audit = subject;
    Csv csv = csv_begin_file(page.text, page.style.dialect);
    csv_texts(&csv, STRINGS("scenario", "ruleset", "changes", "seed", "games", "complete", "path",
                            "value", "from", "kind", "difference", "low", "high", "verdict",
                            "win_a", "base_win_a", "note"));
    csv_texts(&csv, context_columns);
    csv_text(&csv, "meaning");
    csv_end_heading_of(&csv, audit->base.settings.rules);
    for (int i = 0; i < audit->count; i++)
        change_as_csv(&csv, audit, &audit->changes[i]);
    for (int end = 0; audit->has_readings && end < 2; end++)
        extreme_as_csv(&csv, audit, end);
}
