// A scenario: settings, and how to play them. Text becomes checked parameters here and nowhere
// else.
#pragma once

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
    const char *changes; // the --set values, as "jocks=3; victory=nco_standing"
    bool built_in;       // it came from the program itself, not from a file
    Settings settings;
    uint64_t seed;
    bool seed_is_random;
    uint64_t game; // the one to replay
    Effort effort;
    Grid vary;
    bool from_result; // then `vary` is the one point that the result was played at
    bool mangled;     // a list or a map was refused, so contradictions would mean nothing
    Place place;      // the scenario as a whole
    Origin *origins;
    size_t origin_count;
} Scenario;

// Scenarios, and the memory that their text lives in. A zeroed Scenarios is empty.
typedef struct {
    Scenario *items;
    size_t count;
    const char **files; // every file that was read
    size_t file_count;
    bool (*is_output)(const void *owner, const char *path); // optional
    const void *owner;
    double confidence; // of the last result file, or 0
    Arena memory;
} Scenarios;

// Loads a file, each .json file of a folder, a built-in scenario or, for
// "-", standard input. A result file gives a scenario for each result. Nothing is yet checked
// against the rule set: see scenario_check().
bool scenarios_load(Scenarios *scenarios, const char *argument, Faults *faults);
bool scenarios_load_text(Scenarios *scenarios, const char *name, const char *text, size_t length,
                         Faults *faults);
void scenarios_load_builtins(Scenarios *scenarios, Faults *faults);
void scenarios_add(Scenarios *scenarios, Scenario scenario);
void scenarios_note_file(Scenarios *scenarios, const char *path); // which must outlast them
void scenarios_free(Scenarios *scenarios);

Scenario scenario_new(const RuleSet *rules);
Scenario scenario_copy(const Scenario *scenario); // all but its `vary`
void scenario_free(Scenario *scenario);

// Either of the two may be 0, for "not given".
Effort effort_of(uint64_t games, double precision);

// Applies "PATH=VALUE" from the command line, and adds it to `changes`.
bool scenario_set(Arena *memory, Scenario *scenario, const char *assignment, Place place,
                  Faults *faults);

// For a scenario from a result: moves the point that it was played at from `vary` into `changes`.
void scenario_settle_point(Arena *memory, Scenario *scenario);

// Refuses contradictions, at every point of `vary`.
bool scenario_check(Scenario *scenario, Faults *faults);
