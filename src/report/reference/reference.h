// What there is to play, and what can be changed: all made from the declarations.
#pragma once

#include "report/text/page.h"
#include "scenario/scenario.h"

// The rule sets, each with those of the scenarios that belong to it.
void write_list(Page page, const Scenarios *scenarios);

// Every parameter with its value in this scenario, and every metric.
void write_description(Page page, const Scenario *scenario);
void write_description_markdown(Text *text, const Scenario *scenario);

// The scenario as a commented file to edit, with every parameter or only those that are not
// defaults.
void write_template(Text *text, const Scenario *scenario, bool only_changes);

// For the web page, as JSON: see src/web/model/form.ts.
void write_form(Text *text, const Scenario *scenario);

// A JSON Schema of scenarios, for the built-in games and for any rules files among these.
void write_schema(Text *text, const Scenarios *scenarios);

const char *kind_meaning(const RuleSet *rules, Kind kind);
Text metric_meaning(const Settings *settings, const Metric *metric); // its help, or else its label
