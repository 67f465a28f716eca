// Writes JSON a piece at a time, laid out for reading. cJSON would hold a whole sweep in memory,
// and rounds numbers as it prints them.
#pragma once

#include "analysis/result.h"
#include "report/question.h"

enum { JSON_DEEPEST = 24 };

// Start with `.text` alone. In every function, `key` is NULL for an item of a list.
typedef struct {
    Text *text;
    int depth;
    int flat_from; // the depth from which all stays on one line, or 0
    bool follows;  // the next value needs a comma
    char closers[JSON_DEEPEST];
} Json;

typedef enum { SPREAD, FLAT } JsonLayout;

void json_open(Json *json, const char *key, char bracket, JsonLayout layout);
void json_close(Json *json);
void json_close_to(Json *json, int depth);
void json_string(Json *json, const char *key, const char *string);
void json_strings(Json *json, const char *key, const char *const *strings, JsonLayout layout);
void json_whole(Json *json, const char *key, int64_t number);
void json_real(Json *json, const char *key, double number); // null if it is not finite
void json_bool(Json *json, const char *key, bool truth);
void json_null(Json *json, const char *key);
void json_seed(Json *json, uint64_t seed);

// Three members: the value under `key`, then "low" and "high".
void json_estimate(Json *json, const char *key, Estimate estimate);

// These are in the form that a scenario accepts.
void json_value(Json *json, const char *key, const Param *param, Value value);
void json_meanings(Json *json, const Param *param); // of its choices, if it has any
void json_row(Json *json, const Settings *settings, const Param *list, int row);
void json_param(Json *json, const char *key, const Settings *settings, const Param *param);
void json_params(Json *json, const char *key, const Settings *settings);
void json_point(Json *json, const char *key, const Grid *grid, size_t point);

// Opens the outermost object, with its format, version and command.
void json_begin_file(Json *json, const char *command);
void json_begin_results(Json *json, const Question *question,
                        double confidence); // and opens "results"
void json_end_file(Json *json);
void json_end_results(Json *json, const Question *question); // adds "question" and "rules" first

void json_lua(Json *json, const Scenarios *scenarios);        // the text of each user's rules file
void json_links_and_counts(Json *json, const RuleSet *rules); // each key only if it has any
void json_result(Json *json, const Result *result);
void json_begin_result(Json *json, const Result *result); // and leaves it open
void json_outcomes(Json *json, const char *key, const Summary *summary);
void json_metric(Json *json, const char *name, const MetricSummary *metric);
void json_rules(Json *json, const char *key, const RuleSet *rules); // its words and its defaults

// The table at the scenario's first point, whose settings these are; null if the game has none.
void json_layout(Json *json, const Scenario *scenario, const Settings *settings);

void text_add_json_string(Text *text, const char *string);
