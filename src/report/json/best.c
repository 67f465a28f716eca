// The advice of `best`, as JSON.
#include "report/json/best.h"

#include "report/answers.h"
#include "report/text/advice.h"
#include "rules/counts.h"

#include <math.h>
#include <string.h>

static const char *const side_keys[] = {"a", "b"};

static void write_plan(Json *json, const char *key, const Settings *base, const Tactics *tactics,
                       const Plan *plan) {
    json_open(json, key, '{', FLAT);
    for (int i = 0; i < tactics->count; i++) {
        const Tactic *tactic = &tactics->items[i];
        if (plan_changes(base, tactics, plan, i))
            json_value(json, tactic->slot.path, tactic->slot.param,
                       tactic_value(tactic, plan->choices[i]));
    }
    json_close(json);
}

void json_strategies(Json *json, const Settings *base, const Tactics tactics[2],
                     const Strategy strategies[2]) {
    for (int side = 0; side < 2; side++) {
        json_open(json, side_keys[side], '[', SPREAD);
        for (int i = 0; i < strategies[side].count; i++) {
            const Plan *plan = &strategies[side].plans[i];
            json_open(json, NULL, '{', FLAT);
            json_real(json, "share", strategies[side].shares[i]);
            write_plan(json, "params", base, &tactics[side], plan);
            json_open(json, "advice", '{', FLAT);
            for (int index = 0; index < tactics[side].count; index++) {
                SCOPED_TEXT order = advice_text(&tactics[side].items[index], plan->choices[index]);
                if (plan_changes(base, &tactics[side], plan, index))
                    json_string(json, tactics[side].items[index].slot.path, order.bytes);
            }
            json_close_to(json, json->depth - 2);
        }
        json_close(json);
    }
}

static void write_changes(Json *json, const Best *best) {
    json_open(json, "changes", '[', SPREAD);
    FOR_EACH (advice, best->advice, best->advice_count) {
        const Slot *slot = &best->question.tactics[advice->side].items[advice->index].slot;
        json_open(json, NULL, '{', FLAT);
        json_string(json, "side", side_keys[advice->side]);
        json_string(json, "path", slot->path);
        json_value(json, "from", slot->param, settings_get(&best->before.settings, slot));
        json_estimate(json, "worth", advice->worth);
        json_close(json);
    }
    json_close(json);
}

static void write_matrix(Json *json, const Best *best) {
    const Equilibrium *found = &best->found;
    json_open(json, "matrix", '{', SPREAD);
    for (int side = 0; side < 2; side++) {
        json_open(json, side_keys[side], '[', SPREAD);
        FOR_EACH (plan, found->plans[side], found->plan_counts[side])
            write_plan(json, NULL, &best->before.settings, &best->question.tactics[side], plan);
        json_close(json);
    }
    for (int games = 0; games < 2; games++) {
        json_open(json, games ? "games" : "scores", '[', SPREAD);
        for (int row = 0; row < found->plan_counts[0]; row++) {
            json_open(json, NULL, '[', FLAT);
            FOR_EACH (cell, found->met[row], found->plan_counts[1])
                json_real(json, NULL, games ? (double)counts_total(cell) : score_of(cell, 0).value);
            json_close(json);
        }
        json_close(json);
    }
    json_close(json);
}

static void write_search(Json *json, const Best *best) {
    for (int side = 0; side < 2; side++) {
        ShortText key = shortf("gain_%s", side_keys[side]);
        Estimate gain = best->gains[side];
        json_real(json, key.text, isnan(gain.value) ? NAN : fmax(gain.value, 0));
        json_real(json, shortf("%s_low", key.text).text, gain.low);
        json_real(json, shortf("%s_high", key.text).text, gain.high);
    }
    json_open(json, "searched", '[', FLAT);
    for (int side = 0; side < 2; side++)
        if (best->question.tactics[side].count > 0)
            json_string(json, NULL, side_keys[side]);
    json_close(json);
    json_bool(json, "exhaustive", best->exhaustive);
    json_bool(json, "settled", best->found.settled && result_complete(&best->mixed));
    json_bool(json, "complete", result_complete(&best->mixed));
    json_real(json, "tolerance", best->question.tolerance);
    json_whole(json, "games", (int64_t)best->games);
    SCOPED_TEXT headline = best_headline(best), remarks = best_remarks(best);
    json_string(json, "headline", headline.bytes);
    json_open(json, "remarks", '[', SPREAD);
    for (char *rest = remarks.bytes; rest && *rest;)
        json_string(json, NULL, strsep(&rest, "\n"));
    json_close(json);
}

// No result holds the games of a mixture.
static void write_counts(Json *json, const Result *mixed) {
    const RuleSet *rules = mixed->settings.rules;
    if (rules->count_count == 0)
        return;
    json_open(json, "counts", '{', SPREAD);
    for (int i = first_count(rules); i < rules->metric_count; i++) {
        json_open(json, rules->metrics[i].name, '{', FLAT);
        json_estimate(json, "rate", mixed->summary.metrics[i].mean);
        json_close(json);
    }
    json_close(json);
}

void write_best_json(Page page, const void *subject) {
    const Best *best = subject;
    Json json = {.text = page.text};
    json_begin_results(&json, page.style.question, best->question.confidence);
    json_result(&json, &best->before);
    json_result(&json, &best->after);
    json_close(&json);
    json_open(&json, "best", '{', SPREAD);
    json_strategies(&json, &best->before.settings, best->question.tactics, best->found.strategies);
    json_outcomes(&json, "outcomes", &best->mixed.summary);
    json_outcomes(&json, "before", &best->before.summary);
    write_counts(&json, &best->mixed);
    write_changes(&json, best);
    if (has_matrix(best))
        write_matrix(&json, best);
    else
        json_null(&json, "matrix");
    write_search(&json, best);
    json_end_results(&json, page.style.question);
}
