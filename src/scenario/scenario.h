// A scenario: settings, and how to play them.
#pragma once

#include "lua/rules_file.h"
#include "scenario/grid.h"

enum { FORMAT_VERSION = 1, DEFAULT_GAMES = 100000, DEFAULT_SEED = 1 };

// How many games to play. With a precision, `games` is a cap.
typedef struct {
    uint64_t games;
    double precision; // 0 for none
    bool chosen;      // by the user, not by default
} Effort;

// Where the user last set a value or a list.
typedef struct {
    size_t offset;
    Place place;
    bool refused; // so the value in force is not the one that the user meant
} Origin;

typedef struct {
    const char *name, *title, *notes;
    const char *changes;    // the --set values, as "jocks=3; victory=nco_standing"
    bool built_in;          // it came from the program itself, not from a file
    const char *found_at;   // the path or the built-in name that it was loaded by
    size_t result_number;   // among several in that file, from 1; or else 0
    const char *rules_path; // of its rules file, unless a scenario or a result held the text
    Settings settings;
    uint64_t seed;
    bool seed_is_random;
    uint64_t game; // the one to replay
    Effort effort;
    Grid vary;
    bool from_result;      // then `vary` is the one point that the result was played at
    bool has_refused_list; // a list or a map was refused, so contradictions would mean nothing
    Place place;           // the scenario as a whole
    bool is_answer;        // the result that a tune or a best chose
    Origin *origins;
    size_t origin_count;
} Scenario;

// A rule set as the user named it. Zeroed, it is none.
typedef struct {
    const RuleSet *rules;
    const char *path; // of its file, if it was read from one
    Place place;
} NamedRules;

// Scenarios, and the memory that their text lives in. A zeroed Scenarios is empty.
typedef struct {
    Scenario *items;
    size_t count;
    const char **files; // every file that was read
    size_t file_count;
    bool (*is_output)(const void *owner, const char *path); // optional
    const void *owner;
    double confidence; // of the last result file, or 0
    RulesFiles rules_files;
    NamedRules house_rules; // what is loaded is played by these, in place of its own
    Arena memory;
} Scenarios;

void scenarios_add(Scenarios *scenarios, Scenario scenario);
void scenarios_note_file(Scenarios *scenarios, const char *path); // which must outlast them
void scenarios_free(Scenarios *scenarios);

// Whether no earlier one of the scenarios has this one's rule set.
bool is_first_of_its_rules(const Scenarios *scenarios, const Scenario *scenario);

Scenario scenario_new(const RuleSet *rules);
Scenario scenario_copy(const Scenario *scenario); // all but its `vary`
void scenario_free(Scenario *scenario);

// Either of the two may be 0, for "not given".
Effort effort_of(uint64_t games, double precision);

// Notes where a parameter now gets its value, and takes it out of a saved sweep.
void scenario_claim(Scenario *scenario, const Slot *slot, Place place);

// Claims it and sets it. That also undoes its link.
void scenario_store(Arena *memory, Scenario *scenario, const Slot *slot, Value value, Place place);

// Returns whether the parameter was linked. It keeps its value.
bool scenario_unlink(Arena *memory, Scenario *scenario, const Slot *slot);
void scenario_note_refusal(Scenario *scenario, const Slot *slot);
void scenario_note_origin(Scenario *scenario, size_t offset, Place place);
