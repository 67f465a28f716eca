// A timeline as JSON.
#include "report/timeline/timeline.h"

static void write_gauges(Json *json, const RuleSet *rules, const Stage *stage) {
    json_open(json, "gauges", '{', stage->stage <= 100 ? SPREAD : FLAT);
    for (int i = 0; stage->gauges && i < rules->gauge_count; i++) {
        const GaugeSummary *gauge = &stage->gauges[i];
        json_open(json, rules->gauges[i].name, '{', FLAT);
        json_real(json, "mean", gauge->mean);
        json_whole(json, "p5", gauge->p5);
        json_whole(json, "median", gauge->median);
        json_whole(json, "p95", gauge->p95);
        if (gauge->width > 1)
            json_whole(json, "within", gauge->width);
        json_close(json);
    }
    json_close(json);
}

static void write_odds(Json *json, OddsTable table) {
    json_open(json, "odds", '[', SPREAD);
    FOR_EACH (row, table.rows, table.count) {
        json_open(json, NULL, '{', FLAT);
        json_whole(json, "from", row->from);
        json_whole(json, "to", row->to);
        json_whole(json, "games", (int64_t)counts_total(&row->outcomes));
        for (int outcome = 0; outcome < OUTCOME_COUNT; outcome++)
            json_whole(json, outcome_names[outcome], (int64_t)row->outcomes.games[outcome]);
        json_close(json);
    }
    json_close(json);
}

static void write_stage(Json *json, const Result *result, const Stage *stage) {
    double games = (double)result->summary.games;
    json_open(json, NULL, '{', SPREAD);
    json_whole(json, "stage", stage->stage);
    json_whole(json, "games", (int64_t)stage->played);
    json_real(json, "going", (double)stage->going / games);
    json_real(json, "in_doubt", (double)stage->in_doubt / games);
    json_open(json, "ended", '{', FLAT);
    for (int outcome = 0; outcome < OUTCOME_COUNT; outcome++)
        json_real(json, outcome_names[outcome], (double)stage->ended.games[outcome] / games);
    json_close(json);
    write_gauges(json, result->settings.rules, stage);
    if (stage->odds.count > 0)
        write_odds(json, stage->odds);
    json_close(json);
}

static void write_tension(Json *json, const Timeline *timeline) {
    json_open(json, "tension", '{', SPREAD);
    for (int i = 0; i < TENSION_FIGURES; i++) {
        json_open(json, tension_names[i], '{', FLAT);
        json_estimate(json, "mean", timeline->tension.figures[i]);
        json_close(json);
    }
    json_close(json);
    json_open(json, "calibration", '{', SPREAD);
    json_whole(json, "learnt_from", (int64_t)timeline->learnt_from);
    json_real(json, "error", calibration_error(timeline));
    json_open(json, "ratings", '[', SPREAD);
    FOR_EACH (rating, timeline->calibration, RATINGS) {
        if (rating->positions == 0)
            continue;
        json_open(json, NULL, '{', FLAT);
        json_real(json, "rated", rating->rated);
        json_real(json, "won", rating->won);
        json_whole(json, "positions", (int64_t)rating->positions);
        json_close(json);
    }
    json_close(json);
    json_close(json);
}

static void write_position(Json *json, const Result *result) {
    const Timeline *timeline = result->timeline;
    const RuleSet *rules = result->settings.rules;
    const Asked *asked = &timeline->asked;
    Summary summary = summarise_outcomes(&timeline->asked_outcomes, result->confidence);
    json_open(json, "position", '{', SPREAD);
    json_whole(json, "stage", asked->after);
    json_open(json, "given", '[', FLAT);
    for (int gauge = 0; gauge < rules->gauge_count; gauge++)
        if (*given_text(rules, asked, gauge).text)
            json_string(json, NULL, given_text(rules, asked, gauge).text);
    json_close(json);
    json_whole(json, "games", (int64_t)summary.games);
    json_bool(json, "too_few", summary.games < FEWEST_FOR_ODDS);
    json_outcomes(json, "outcomes", &summary);
    write_odds(json, timeline->asked_odds);
    json_close(json);
}

void json_timeline(Json *json, const Result *result) {
    const Timeline *timeline = result->timeline;
    write_tension(json, timeline);
    json_string(json, "odds_by", result->settings.rules->gauges[timeline->asked.by].name);
    if (timeline->asked.after)
        write_position(json, result);
    json_open(json, "timeline", '[', SPREAD);
    FOR_EACH (stage, timeline->stages, timeline->stage_count)
        write_stage(json, result, stage);
    json_close(json);
}
