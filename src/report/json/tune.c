// The answers of `tune`, as JSON.
#include "report/answers.h"
#include "report/json/writer.h"
#include "report/text/tune_verdict.h"

#include "report/json/best.h"
#include <string.h>

enum { MOST_CANDIDATES_LISTED = 2000 };

static void write_miss(Json *json, const Tuning *tuning, const Answer *answer) {
    static const char *const reasons[] = {"all_below", "all_above", "crossing_unfit", "none_fit"};
    json_string(json, "reason", reasons[answer->miss]);
    if (answer->miss != NONE_FIT)
        json_point(json, "nearest", &tuning->grid, answer->best);
    if (answer->range_hint.direction == 0) {
        json_null(json, "look");
        return;
    }
    json_open(json, "look", '{', FLAT);
    json_string(json, "path", tuning->grid.axes[answer->range_hint.axis].slot.path);
    json_string(json, "direction", answer->range_hint.direction > 0 ? "higher" : "lower");
    if (answer->range_hint.crosses)
        json_real(json, "as_far_as", answer->range_hint.value);
    json_close(json);
}

static void write_candidates(Json *json, const Race *race) {
    json_open(json, "candidates", '[', SPREAD);
    for (size_t i = 0; race->count <= MOST_CANDIDATES_LISTED && i < race->count; i++) {
        const Candidate *candidate = &race->candidates[i];
        if (candidate_games(candidate) == 0)
            continue;
        json_open(json, NULL, '{', FLAT);
        json_point(json, "point", race->grid, candidate->point);
        json_whole(json, "games", (int64_t)candidate_games(candidate));
        json_estimate(json, "value",
                      evidence_estimate(&candidate->evidence, race->target.measure, race->z));
        json_bool(json, "fits", !race_failures(race, candidate));
        for (int outcome = 0; outcome < OUTCOME_COUNT; outcome++)
            json_real(json, outcome_names[outcome],
                      (double)candidate->outcomes.games[outcome] /
                          (double)candidate_games(candidate));
        json_close(json);
    }
    json_close(json);
}

static void write_conditions(Json *json, const char *key, const TuneQuestion *question,
                             Mask which) {
    json_open(json, key, '[', FLAT);
    for (int i = 0; i < question->where_count; i++)
        if (which & FAILS_CONDITION(i))
            json_string(json, NULL, question->where[i].text);
    json_close(json);
}

static void write_verdict(Json *json, const Tuning *tuning, const Answer *answer) {
    SCOPED_TEXT headline = tune_headline(tuning, answer),
                remarks = tune_remarks(tuning, answer, false);
    json_bool(json, "sampled", answer->sampled);
    json_bool(json, "far", answer->far);
    json_string(json, "headline", text_string(&headline));
    json_open(json, "remarks", '[', SPREAD);
    for (char *rest = remarks.bytes; rest && *rest;)
        json_string(json, NULL, strsep(&rest, "\n"));
    json_close(json);
}

static void write_answer(Json *json, const Tuning *tuning, size_t which, size_t first_result) {
    const TuneQuestion *question = &tuning->question;
    const Answer *answer = &tuning->answers[which];
    json_open(json, NULL, '{', SPREAD);
    json_point(json, "for", question->cases, which);
    json_string(json, "status", tune_status_names[answer->status]);
    if (answer_found(answer))
        json_point(json, "best", &tuning->grid, answer->best);
    else
        json_null(json, "best");
    json_whole(json, "games", (int64_t)answer->race.games);
    json_open(json, "ties", '[', FLAT);
    for (size_t i = 0; i < answer->tie_count; i++)
        json_point(json, NULL, &tuning->grid, answer->ties[i]);
    json_close(json);
    if (answer->status == TUNE_OUT_OF_RANGE)
        write_miss(json, tuning, answer);
    json_string(json, "target",
                target_name(question->scenario->settings.rules, question->target).text);
    if (tuning->best_play)
        json_bool(json, "best_play", true);
    json_real(json, "tolerance", question->tolerance);
    write_conditions(json, "where", question, ANY_CONDITION);
    json_open(json, "measured", '[', FLAT);
    for (size_t i = 0; i < answer->result_count; i++) {
        json_open(json, NULL, '{', FLAT);
        json_whole(json, "result", (int64_t)(first_result + i));
        json_string(json, "role", role_names[answer->roles[i]]);
        write_conditions(json, "fails", question, conditions_failed(tuning, &answer->results[i]));
        if (tuning->best_play)
            json_strategies(json, &answer->played_by[i]->settings, question->tactics,
                            answer->played_by[i]->strategies);
        json_close(json);
    }
    json_close(json);
    write_candidates(json, &answer->race);
    write_verdict(json, tuning, answer);
    json_close(json);
}

void write_tuning_json(Page page, const void *subject) {
    const Tuning *tuning = subject;
    Json json = {.text = page.text};
    json_begin_results(&json, page.style.question, tuning->question.confidence);
    for (size_t which = 0; which < tuning->count; which++)
        for (size_t i = 0; i < tuning->answers[which].result_count; i++)
            json_result(&json, &tuning->answers[which].results[i]);
    json_close(&json);
    json_open(&json, "tune", '[', SPREAD);
    for (size_t which = 0, results = 0; which < tuning->count; which++) {
        write_answer(&json, tuning, which, results);
        results += tuning->answers[which].result_count;
    }
    json_end_results(&json, page.style.question);
}
