// The answers of `tune`, as CSV.
#include "report/answers.h"
#include "report/tables/results.h"
#include "report/text/tune_verdict.h"

static void end_row(Csv *csv, const Tuning *tuning, const Answer *answer, const char *role,
                    Mask failures) {
    SCOPED_TEXT tuned = {0}, failed = conditions_text(tuning, failures, "; ");
    for (int axis = 0; axis < tuning->grid.count; axis++)
        text_addf(&tuned, "%s%s", axis ? "; " : "", tuning->grid.axes[axis].slot.path);
    ShortText target = target_name(answer->measured.settings.rules, tuning->question.target);
    csv_texts(csv, STRINGS(tune_status_names[answer->status], role, target.text,
                           text_string(&tuned), text_string(&failed)));
    if (tuning->best_play)
        csv_bool(csv, true);
    csv_end_row(csv);
}

// One answer comes with its neighbours. Several have a row each, so that they read as one table.
void write_tuning_csv(Page page, const void *subject) {
    const Tuning *tuning = subject;
    const Grid *cases = tuning->question.cases;
    SCOPED(layout_free) Layout layout = {0};
    layout_add(&layout, original_rules(tuning->question.scenario->settings.rules), cases);
    layout_add(&layout, tuning->question.scenario->settings.rules, &tuning->grid);
    Csv csv = csv_begin_file(page.text, page.style.dialect);
    table_heading(&csv, &layout, TABLE_SUMMARY,
                  STRINGS("status", "role", "target", "tuned", "fails",
                          tuning->best_play ? "best_play" : NULL));
    FOR_EACH (answer, tuning->answers, tuning->count) {
        for (size_t i = 0; i < answer->result_count; i++) {
            if (cases->count > 0 && answer->roles[i] != ROLE_BEST)
                continue;
            summary_cells(&csv, &layout, &answer->results[i]);
            end_row(&csv, tuning, answer, role_names[answer->roles[i]],
                    conditions_failed(tuning, &answer->results[i]));
        }
        if (!answer_result(answer) || (cases->count > 0 && !answer_found(answer))) {
            unplayed_cells(&csv, &layout, &answer->measured, cases->count,
                           tuning->question.confidence);
            end_row(&csv, tuning, answer, "", answer->failures);
        }
    }
}
