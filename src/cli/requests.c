#include "cli/requests.h"

#include "base/names.h"
#include "base/read/number.h"
#include "base/sink.h"
#include "cli/call.h"
#include "lua/rules_file.h"
#include "report/json/writer.h"
#include "report/text/figures.h"
#include "scenario/load.h"
#include "scenario/read/document.h"
#include "scenario/read/spreadsheet.h"
#include "scenario/set.h"

#include "cli/command_list.h"
#include "report/reference/reference.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// The words for a game that this muster does not know, and for several games at once.
static const RuleSet any_game = {
    .title = "",
    .source = "",
    .sides = {"Side A", "Side B"},
    .triumph = "win",
    .stage = "turn",
    .params = (const Param[]){{0}},
    .metrics = (const Metric[]){{"casualties_a", "{a} lost", ""},
                                {"casualties_b", "{b} lost", ""},
                                {"turns", "Turns", ""}},
    .metric_count = COMMON_METRICS,
};

static double number_at(const cJSON *list, int index) {
    return cJSON_GetNumberValue(cJSON_GetArrayItem(list, index)); // NAN for anything else
}

static const char *text_at(const cJSON *list, int index) {
    const char *text = cJSON_GetStringValue(cJSON_GetArrayItem(list, index));
    return text ? text : "";
}

static bool is_within(double number, double least, double most) {
    return number >= least && number <= most;
}

// [name, value, low, high, scale]
static void answer_figure(Json *json, const char *name, const cJSON *request) {
    Estimate figure = {number_at(request, 1), number_at(request, 2), number_at(request, 3)};
    double scale = number_at(request, 4);
    static ShortText (*const writers[])(Estimate) = {rate_text, rate_interval_text, mean_text,
                                                     mean_interval_text, rough_rate_text};
    int writer =
        name_index(name, STRINGS("rate", "rate_interval", "mean", "mean_interval", "rough_rate"));
    if (writer >= 0)
        json_string(json, NULL, writers[writer](figure).text);
    else if (strcmp(name, "percent") == 0)
        json_string(json, NULL, percent_text(figure.value).text);
    else if (strcmp(name, "exact_chance") == 0) // [name, chance, whether it is certain]
        json_string(json, NULL, exact_chance_text(figure.value, number_at(request, 2) == 1).text);
    else if (strcmp(name, "difference") == 0)
        json_string(json, NULL, difference_text(figure, scale).text);
    else if (strcmp(name, "difference_interval") == 0)
        json_string(json, NULL, difference_interval_text(figure, scale).text);
}

static Estimate estimate_at(const cJSON *list, int index) {
    return (Estimate){number_at(list, index), number_at(list, index + 1),
                      number_at(list, index + 2)};
}

// [name, the first's three numbers, the second's, the difference's, whether they are rates]
static void answer_side_by_side(Json *json, const cJSON *request) {
    SideBySide pair = side_by_side(estimate_at(request, 1), estimate_at(request, 4),
                                   estimate_at(request, 7), number_at(request, 10) == 1);
    json_strings(json, NULL,
                 STRINGS(pair.first.text, pair.second.text, pair.difference.text,
                         pair.interval.text, pair.size.text, pair.size_interval.text),
                 FLAT);
}

// [name, count, games, the confidence unless it is the usual one]
static void answer_wilson(Json *json, const cJSON *request) {
    double count = number_at(request, 1), games = number_at(request, 2);
    double confidence =
        is_within(number_at(request, 3), 0, 1) ? number_at(request, 3) : DEFAULT_CONFIDENCE;
    if (!is_within(games, 1, (double)MOST_GAMES) || !is_within(count, 0, games))
        return;
    json_open(json, NULL, '{', FLAT);
    json_estimate(json, "rate",
                  wilson((uint64_t)count, (uint64_t)games, normal_critical(confidence)));
    json_close(json);
}

// The histogram has pairs of a value and its count. It does not say who won, so all are draws.
static void answer_summary(Json *json, const cJSON *histogram) {
    SCOPED(tally_free) Tally tally = tally_new(1);
    bool sound = true;
    for (const cJSON *pair = histogram ? histogram->child : NULL; pair; pair = pair->next) {
        double value = number_at(pair, 0), count = number_at(pair, 1);
        sound = is_within(value, INT32_MIN, INT32_MAX) &&
                is_within(count, 1, (double)(MOST_GAMES - tally_games(&tally)));
        if (!sound)
            break;
        histogram_at(&tally.metrics->histogram, (int32_t)value)->games[DRAW] += (uint64_t)count;
        tally.outcomes.games[DRAW] += (uint64_t)count;
    }
    if (sound && tally_games(&tally) > 0) {
        SCOPED(summary_free) Summary summary = summarise(&tally, DEFAULT_CONFIDENCE);
        json_metric(json, NULL, summary.metrics);
    }
}

// ["params", a built-in scenario's name, title or notes, "PATH=VALUE", ...]. It is never a file.
static void answer_params(Json *json, const cJSON *request) {
    SCOPED(scenarios_free) Scenarios all = {0};
    Faults faults = {0};
    scenarios_load_builtins(&all, &faults);
    FOR_EACH (scenario, all.items, all.count) {
        if (name_index(text_at(request, 1),
                       STRINGS(scenario->name, scenario->title, scenario->notes)) < 0)
            continue;
        for (int i = 2; i < cJSON_GetArraySize(request); i++)
            scenario_set(&all.memory, scenario, text_at(request, i), labelled("changes"), &faults);
        if (faults.count == 0)
            json_params(json, NULL, &scenario->settings);
    }
    text_free(&faults.text);
}

// The rows of a list are the user's own, so any name will do between the list and its field.
static const Param *param_at(const RuleSet *rules, const char *path) {
    const Param *param = find_param(rules->params, path);
    const char *first = strchr(path, '.'), *last = strrchr(path, '.');
    if (param || first == last)
        return param;
    const Param *list = find_param(rules->params, shortf("%.*s", (int)(first - path), path).text);
    return list && list->fields ? find_param(list->fields, last + 1) : NULL;
}

// Whether the parameter is a number in this game or, if none is named, in the first that has it.
static void answer_numeric(Json *json, const char *path, const char *game) {
    for (const RuleSet *const *rules = builtin_rule_sets(); *rules; rules++) {
        const Param *param = param_at(*rules, path);
        if (param && (!*game || strcmp(game, (*rules)->name) == 0)) {
            json_bool(json, NULL, is_numeric(param) || param->type == TYPE_DICE);
            return;
        }
    }
}

static void answer(Json *json, const cJSON *request) {
    const char *name = text_at(request, 0);
    if (strcmp(name, "rules") == 0) {
        const RuleSet *rules = find_builtin_rule_set(text_at(request, 1));
        json_rules(json, NULL, rules ? rules : &any_game);
    } else if (strcmp(name, "params") == 0) {
        answer_params(json, request);
    } else if (strcmp(name, "numeric") == 0) {
        answer_numeric(json, text_at(request, 1), text_at(request, 2));
    } else if (strcmp(name, "unguarded") == 0) {
        json_string(json, NULL, unguarded(text_at(request, 1)));
    } else if (strcmp(name, "confidence") == 0) {
        json_real(json, NULL, DEFAULT_CONFIDENCE);
    } else if (strcmp(name, "wilson") == 0) {
        answer_wilson(json, request);
    } else if (strcmp(name, "side_by_side") == 0) {
        answer_side_by_side(json, request);
    } else if (strcmp(name, "summary") == 0) {
        answer_summary(json, cJSON_GetArrayItem(request, 1));
    } else {
        answer_figure(json, name, request);
    }
}

void answer_requests(void) {
    char *line = NULL;
    size_t size = 0;
    while (getline(&line, &size, stdin) > 0) {
        cJSON *request = cJSON_Parse(line);
        SCOPED_TEXT reply = {0};
        answer(&(Json){.text = &reply, .depth = 1, .flat_from = 1}, request);
        puts(reply.length ? reply.bytes : "null");
        fflush(stdout);
        cJSON_Delete(request);
    }
    free(line);
}

static Status print_layout(Call *call) {
    if (!call_load(call) || !call_expect_scenarios(call, 1) || !call_check(call))
        return STATUS_WRONG_INPUT;
    SCOPED(result_free) Result first = result_new(call->scenarios.items, 0, call->confidence);
    SCOPED_TEXT reply = {0};
    json_layout(&(Json){.text = &reply, .depth = 1, .flat_from = 1}, first.scenario,
                &first.settings);
    puts(reply.bytes);
    return STATUS_DONE;
}

// Its messages are those of `plot`, which passes them on.
const Command layout_command = {
    .name = "plot",
    .operands = "SCENARIO",
    EXAMPLES("muster plot macduff-junior -o table.png", ""),
    .options = CHANGING_OPTIONS,
    .fewest = 1,
    .most = 1,
    .perform = print_layout,
};

static Status print_form(Call *call) {
    if (!call_load(call) || !call_expect_scenarios(call, 1))
        return STATUS_WRONG_INPUT;
    SCOPED_TEXT reply = {0};
    write_form(&reply, call->scenarios.items);
    fputs(reply.bytes, stdout);
    return STATUS_DONE;
}

const Command form_command = {
    .name = "this page",
    .operands = "SCENARIO",
    EXAMPLES("muster describe " SAMPLE_GAME, ""),
    .options = WITH(RULES) | WITH(SET),
    .fewest = 1,
    .most = 1,
    .perform = print_form,
};

void write_help_as_json(Text *text) {
    Json *json = &(Json){.text = text};
    json_open(json, NULL, '{', SPREAD);
    json_string(json, "version", MUSTER_VERSION);
    json_open(json, "commands", '{', SPREAD);
    for (const Command *const *command = commands; *command; command++)
        json_string(json, (*command)->name, capital(shortf("%s.", (*command)->summary)).text);
    json_end_file(json);
}

bool write_input_to(const char *path, const char *size) {
    Sink sink = sink_open(path);
    char bytes[BUFSIZ];
    size_t left = strtoull(size, NULL, 10);
    for (size_t got = 0; (got = fread(bytes, 1, sizeof bytes, stdin)) > 0; left -= got)
        sink_write(&sink, &(Text){.bytes = bytes, .length = got});
    if (!sink_close(&sink, left == 0))
        fprintf(stderr, "%s%s%.*s", strerror(sink.error), sink.remark.length ? "; " : "",
                (int)sink.remark.length - 1, text_string(&sink.remark));
    text_free(&sink.remark);
    return !sink.error && left == 0;
}
