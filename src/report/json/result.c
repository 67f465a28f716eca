// One result as JSON.
#include "report/json/writer.h"
#include "rules/counts.h"

void json_outcomes(Json *json, const char *key, const Summary *summary) {
    json_open(json, key, '{', SPREAD);
    for (int outcome = 0; outcome < OUTCOME_COUNT; outcome++) {
        json_open(json, outcome_names[outcome], '{', FLAT);
        json_whole(json, "count", (int64_t)summary->outcomes.games[outcome]);
        json_estimate(json, "rate", summary->rates[outcome]);
        json_close(json);
    }
    json_close(json);
}

void json_metric(Json *json, const char *name, const MetricSummary *metric) {
    json_open(json, name, '{', FLAT);
    json_estimate(json, "mean", metric->mean);
    json_real(json, "sd", metric->sd);
    json_whole(json, "min", metric->min);
    json_whole(json, "p5", metric->p5);
    json_whole(json, "median", metric->median);
    json_whole(json, "p95", metric->p95);
    json_whole(json, "max", metric->max);
    json_open(json, "mean_given", '{', FLAT);
    for (int outcome = 0; outcome < OUTCOME_COUNT; outcome++)
        json_real(json, outcome_names[outcome], metric->mean_given[outcome]);
    json_close(json);
    json_open(json, "histogram", '[', FLAT);
    FOR_EACH (bin, metric->bins, metric->bin_count) {
        json_open(json, NULL, '[', FLAT);
        json_whole(json, NULL, bin->value);
        json_whole(json, NULL, (int64_t)counts_total(&bin->counts));
        json_close(json);
    }
    json_close(json);
    json_close(json);
}

void json_links_and_counts(Json *json, const RuleSet *rules) {
    int depth = json->depth;
    if (rules->link_count > 0)
        json_open(json, "links", '{', SPREAD);
    FOR_EACH (link, rules->links, rules->link_count)
        json_string(json, link->slot.path, link->formula.text);
    json_close_to(json, depth);
    if (rules->count_count > 0)
        json_open(json, "counts", '{', SPREAD);
    FOR_EACH (count, rules->counts, rules->count_count)
        json_string(json, count->name, count->text);
    json_close_to(json, depth);
}

void json_begin_result(Json *json, const Result *result) {
    const Scenario *scenario = result->scenario;
    const Settings *settings = &result->settings;
    const RuleSet *rules = settings->rules;
    json_open(json, NULL, '{', SPREAD);
    json_string(json, "scenario", scenario->name);
    json_string(json, "title", scenario->title);
    if (*scenario->notes)
        json_string(json, "notes", scenario->notes);
    json_string(json, "ruleset", rules->name);
    json_strings(json, "sides", STRINGS(side_name(settings, 0), side_name(settings, 1)), FLAT);
    json_seed(json, scenario->seed);
    json_whole(json, "games", (int64_t)result->summary.games);
    json_bool(json, "complete", result_complete(result));
    json_string(json, "stopped_by", stopped_by_names[result->stopped_by]);
    json_strings(json, "caveats", rules->caveats, SPREAD);
    json_string(json, "changes", scenario->changes);
    json_point(json, "point", &scenario->vary, result->point);
    json_params(json, "params", settings);
    json_links_and_counts(json, rules);
    json_outcomes(json, "outcomes", &result->summary);
    json_open(json, "metrics", '{', SPREAD);
    for (int i = 0; i < rules->metric_count; i++)
        json_metric(json, rules->metrics[i].name, &result->summary.metrics[i]);
    json_close(json);
}

void json_result(Json *json, const Result *result) {
    json_begin_result(json, result);
    json_close(json);
}
