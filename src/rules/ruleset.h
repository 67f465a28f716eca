// All that the rest of the program knows of a game. A rule set is one RuleSet, constant or made
// from a rules file; it has no globals, and knows nothing of JSON, threads or files.
#pragma once

#include "base/cache.h"
#include "base/faults.h"
#include "base/simd/cpu.h"
#include "rules/course.h"
#include "rules/narrator.h"
#include "rules/param.h"

typedef enum { WIN_A, WIN_B, DRAW, UNFINISHED, OUTCOME_COUNT } Outcome;

extern const char *const outcome_names[];
extern const char *const outcome_labels[]; // for people, in the form of a metric's label

// Every rule set's metrics begin with these, named casualties_a, casualties_b and turns.
enum { CASUALTIES_A, CASUALTIES_B, TURNS, COMMON_METRICS, MOST_METRICS = 63 };

typedef struct {
    const char *name;
    const char *label; // for people, in at most 26 columns; {a} and {b} stand for the sides
    const char *help;
} Metric;

enum { LARGEST_METRIC = 1000000000 }; // above or below zero

// What went wrong in a rules file.
typedef struct {
    size_t spot; // in its text
    char reason[600];
} Mistake;

Mistake mistake_at(size_t spot, const char *reason); // which is cut short if it must be

typedef struct {
    Outcome outcome;
    int32_t metrics[MOST_METRICS];
    const Mistake *mistake; // NULL unless the game met one. It lasts until the next game
    Course *course;         // given by a caller that wants the stages; otherwise NULL
} GameResult;

// The steps (a shot, a fight, a pool of dice) that a game may take before it ends as UNFINISHED.
// Real games come nowhere near it, and a game that spends it all takes a fraction of a second.
enum { WORK_BUDGET = 5000000 };

// Settings that contradict each other. The paths let the message point into the user's file.
typedef struct {
    char path[PATH_SIZE], other_path[PATH_SIZE];
    char reason[400];
    size_t spot; // in text of several lines, the byte at fault
} Conflict;

enum { MOST_CONFLICTS = 20 };

typedef struct {
    Conflict items[MOST_CONFLICTS];
    int count;
} Conflicts;

// The reason is whole sentences that name the parameters, their values and what would do.
// `other_path` may be NULL. Returns the conflict, so that its spot can be set.
Conflict *add_conflict(Conflicts *conflicts, const char *path, const char *other_path,
                       const char *format, ...) PRINTF_LIKE(4);

// Adds a conflict if the parameter `lower` is above `higher`. `why` is a sentence.
void check_order(Conflicts *conflicts, const char *lower, int low, const char *higher, int high,
                 const char *why);

// Where a rule set prepares. The caller frees both when the games are over.
typedef struct {
    Arena *memory; // for these settings alone
    Cache *cache;  // for tables that other settings and threads may share, and that play only reads
    Cache *thread_cache; // for what play works out as it goes: other settings share it, but no
                         // other thread
    int variants;        // how many settings the thread plays by turns, these among them
} PrepareContext;

// Plays one game without allocating, and sets the outcome and every metric. In a batch the
// narrator is NULL.
typedef void PlayGame(void *prepared, Rng *rng, const Narrator *narrator, GameResult *result);

typedef struct RuleSet RuleSet;
typedef struct TableLayout TableLayout; // see layout.h

// A value for every parameter of a rule set.
typedef struct {
    const RuleSet *rules;
    void *values; // the rule set's own struct: plain bytes without pointers, copied freely
} Settings;

struct RuleSet {
    const char *name;
    const char *title;
    const char *source; // the author and where it was printed
    const char *sides[2];
    const char *triumph;        // what side A does on winning: "hold the hill"
    const char *const *caveats; // shown with every result; ends with NULL

    const Param *params; // ends with a zeroed entry
    size_t params_size;
    const char *const *leading; // the names of the few that matter most, or NULL; ends with NULL
    const Metric *metrics;
    int metric_count;
    const char *stage;    // what the players call one: "turn", "assault"
    const Metric *gauges; // reported at the end of each stage, the last included
    int gauge_count;

    const Source *file;  // the text of a rules file, or NULL for a game in C
    const RuleSet *like; // the game whose parameters and metrics these begin with, or NULL
    bool is_users;       // so a result must hold the file's text

    // Only in a copy that has a scenario's counts and links: see derived.h.
    const RuleSet *original;
    const struct GameCount *counts; // the last of the metrics
    const struct LinkedParam *links;
    int count_count, link_count;

    // A function that is added below must be wrapped in derived.c too.

    // Adds a conflict for each contradiction. Each value is already within its own range.
    void (*check)(const Settings *settings, Conflicts *conflicts);

    // Builds the tables and working room for checked settings, which outlast them. Each thread
    // prepares its own, so play() may write there, but must carry nothing from game to game.
    void *(*prepare)(const Settings *settings, PrepareContext context);

    PlayGame *play;

    // Optional: the same games without a story, and faster, for each CPU path. See play.h.
    PlayGame *batch_play[PATH_COUNT];

    // Optional: a side's name, where the scenario gives it.
    const char *(*side_name)(const Settings *settings, int side);

    // Optional: draws the table as it is set up.
    void (*sketch)(void *prepared, const Narrator *narrator);

    // Optional: the same table, for `plot` and `report`. It lasts as long as `memory`.
    TableLayout (*lay_out)(void *prepared, Arena *memory);
};

// Two scenarios are of one rule set if this is the same for both.
static inline const RuleSet *original_rules(const RuleSet *rules) {
    return rules->original ? rules->original : rules;
}

// The fastest way to play these rules on this processor, with no narrator.
PlayGame *batch_play_of(const RuleSet *rules);
