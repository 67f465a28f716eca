// The rows of a timeline's CSV tables. Their headings are in tables/results.c.
#include "report/timeline/timeline.h"

#define WITH_INTERVAL(name) name, name "_low", name "_high"
#define TENSION_COLUMNS                                                                            \
    WITH_INTERVAL("in_doubt"), WITH_INTERVAL("lead_changes"), WITH_INTERVAL("comebacks")

const char *const *tension_columns(bool has_position) {
    static const char *const plain[] = {TENSION_COLUMNS, NULL};
    static const char *const with_position[] = {TENSION_COLUMNS,
                                                "position_stage",
                                                "position_given",
                                                "position_games",
                                                WITH_INTERVAL("position_win_a"),
                                                WITH_INTERVAL("position_win_b"),
                                                WITH_INTERVAL("position_draw"),
                                                WITH_INTERVAL("position_unfinished"),
                                                NULL};
    return has_position ? with_position : plain;
}

static void odds_cells(Csv *csv, const Counts *outcomes, double confidence) {
    Summary summary = summarise_outcomes(outcomes, confidence);
    csv_whole(csv, (int64_t)summary.games);
    FOR_EACH (rate, summary.rates, OUTCOME_COUNT)
        csv_estimate(csv, *rate);
}

static void given_cell(Csv *csv, const Result *result) {
    const RuleSet *rules = result->settings.rules;
    SCOPED_TEXT all = {0};
    for (int gauge = 0; gauge < rules->gauge_count; gauge++) {
        ShortText given = given_text(rules, &result->timeline->asked, gauge);
        if (*given.text)
            text_addf(&all, "%s%s", all.length ? "; " : "", given.text);
    }
    csv_text(csv, text_string(&all));
}

void tension_cells(Csv *csv, const Result *result) {
    const Timeline *timeline = result->timeline;
    FOR_EACH (figure, timeline->tension.figures, TENSION_FIGURES)
        csv_estimate(csv, *figure);
    if (!timeline->asked.after)
        return;
    csv_whole(csv, timeline->asked.after);
    given_cell(csv, result);
    odds_cells(csv, &timeline->asked_outcomes, result->confidence);
}

static void begin_row(Csv *csv, const Layout *layout, const Result *result, int stage) {
    identity_cells(csv, layout, result);
    csv_whole(csv, (int64_t)result->summary.games);
    csv_bool(csv, result_complete(result));
    csv_whole(csv, stage);
}

static void gauge_cells(Csv *csv, const RuleSet *rules, const Stage *stage, const char *name) {
    int index = metric_named(rules->gauges, rules->gauge_count, name);
    if (index < 0 || !stage->gauges) {
        csv_blanks(csv, 4);
        return;
    }
    const GaugeSummary *gauge = &stage->gauges[index];
    csv_real(csv, gauge->mean);
    csv_whole(csv, gauge->p5);
    csv_whole(csv, gauge->median);
    csv_whole(csv, gauge->p95);
}

void stage_rows(Csv *csv, const Layout *layout, const Result *result) {
    double games = (double)result->summary.games;
    FOR_EACH (stage, result->timeline->stages, result->timeline->stage_count) {
        begin_row(csv, layout, result, stage->stage);
        csv_whole(csv, (int64_t)stage->played);
        csv_real(csv, (double)stage->going / games);
        csv_real(csv, (double)stage->in_doubt / games);
        FOR_EACH (ended, stage->ended.games, OUTCOME_COUNT)
            csv_real(csv, (double)*ended / games);
        FOR_EACH (name, layout->gauges, layout->gauge_count)
            gauge_cells(csv, result->settings.rules, stage, *name);
        csv_end_row(csv);
    }
}

static void table_rows(Csv *csv, const Layout *layout, const Result *result, int stage,
                       OddsTable table) {
    FOR_EACH (row, table.rows, table.count) {
        begin_row(csv, layout, result, stage);
        csv_text(csv, result->settings.rules->gauges[result->timeline->asked.by].name);
        csv_whole(csv, row->from);
        csv_whole(csv, row->to);
        odds_cells(csv, &row->outcomes, result->confidence);
        given_cell(csv, result);
        csv_end_row(csv);
    }
}

void odds_rows(Csv *csv, const Layout *layout, const Result *result) {
    const Timeline *timeline = result->timeline;
    if (timeline->asked.after)
        table_rows(csv, layout, result, timeline->asked.after, timeline->asked_odds);
    else
        FOR_EACH (stage, timeline->stages, timeline->stage_count)
            table_rows(csv, layout, result, stage->stage, stage->odds);
}
