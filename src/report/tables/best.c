// The advice of `best`, as CSV: a row for each change of each plan, or for a plan that has none.
#include "report/answers.h"
#include "report/tables/csv.h"
#include "report/text/advice.h"

static void write_row(Csv *csv, const Best *best, int side, int plan, const Advice *advice) {
    const Scenario *scenario = best->question.scenario;
    const Strategy *strategy = &best->found.strategies[side];
    csv_texts(csv, STRINGS(scenario->name, scenario->settings.rules->name, scenario->changes));
    csv_seed(csv, scenario->seed);
    csv_whole(csv, (int64_t)best->mixed.summary.games);
    csv_bool(csv, result_complete(&best->mixed));
    csv_text(csv, side ? "b" : "a");
    csv_whole(csv, plan + 1);
    csv_real(csv, strategy->shares[plan]);
    if (advice) {
        const Tactic *tactic = &best->question.tactics[side].items[advice->index];
        int choice = strategy->plans[plan].choices[advice->index];
        SCOPED_TEXT order = advice_text(tactic, choice);
        csv_text(csv, tactic->slot.path);
        csv_value(csv, tactic->slot.param, tactic_value(tactic, choice));
        csv_value(csv, tactic->slot.param, settings_get(&scenario->settings, &tactic->slot));
        csv_text(csv, order.bytes);
    } else {
        csv_blanks(csv, 4);
    }
    csv_estimate(csv, advice ? advice->worth : NO_ESTIMATE);
    for (int outcome = 0; outcome < OUTCOME_COUNT; outcome++) {
        csv_estimate(csv, best->mixed.summary.rates[outcome]);
        csv_real(csv, best->before.summary.rates[outcome].value);
    }
    csv_bool(csv, best->exhaustive);
    csv_context(csv, scenario, &scenario->settings, best->question.confidence);
    csv_end_row_of(csv, scenario->settings.rules);
}

void write_best_csv(Page page, const void *subject) {
    const Best *best = subject;
    Csv csv = csv_begin_file(page.text, page.style.dialect);
    csv_texts(&csv, STRINGS("scenario", "ruleset", "changes", "seed", "games", "complete", "side",
                            "plan", "share", "path", "value", "from", "advice", "worth",
                            "worth_low", "worth_high"));
    for (const char *const *outcome = outcome_names; *outcome; outcome++)
        for (const char *const *end = STRINGS("", "_low", "_high", "_before"); *end; end++)
            csv_text(&csv, shortf("%s%s", *outcome, *end).text);
    csv_text(&csv, "exhaustive");
    csv_texts(&csv, context_columns);
    csv_end_heading_of(&csv, best->before.settings.rules);
    for (int side = 0; side < 2; side++) {
        const Tactics *tactics = &best->question.tactics[side];
        const Strategy *strategy = &best->found.strategies[side];
        for (int plan = 0; tactics->count > 0 && plan < strategy->count; plan++) {
            size_t length = page.text->length;
            FOR_EACH (advice, best->advice, best->advice_count)
                if (advice->side == side && plan_changes(&best->before.settings, tactics,
                                                         &strategy->plans[plan], advice->index))
                    write_row(&csv, best, side, plan, advice);
            if (page.text->length == length)
                write_row(&csv, best, side, plan, NULL);
        }
    }
}
