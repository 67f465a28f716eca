#include "rules/derived.h"

#include "base/read/source.h"
#include "rules/layout.h"

#include <ctype.h>
#include <string.h>

// The original's functions are always given their own rule set, which may be part of a larger
// whole.
static Settings as_original(const Settings *settings) {
    return (Settings){settings->rules->original, settings->values};
}

static void check(const Settings *settings, Conflicts *conflicts) {
    Settings own = as_original(settings);
    own.rules->check(&own, conflicts);
}

static const char *name_side(const Settings *settings, int side) {
    Settings own = as_original(settings);
    return side_name(&own, side);
}

typedef struct {
    const RuleSet *rules;
    Settings own;
    void *prepared;
    PlayGame *batch_play;
} Wrapped;

static void *prepare(const Settings *settings, PrepareContext context) {
    Wrapped *game = arena_allocate(context.memory, 1, sizeof *game);
    game->rules = settings->rules;
    game->own = as_original(settings);
    game->prepared = game->own.rules->prepare(&game->own, context);
    game->batch_play = batch_play_of(game->own.rules);
    return game;
}

static void play(void *prepared, Rng *rng, const Narrator *narrator, GameResult *result) {
    const Wrapped *game = prepared;
    game->own.rules->play(game->prepared, rng, narrator, result);
    counts_apply(game->rules, result);
}

static void batch_play(void *prepared, Rng *rng, const Narrator *narrator, GameResult *result) {
    const Wrapped *game = prepared;
    game->batch_play(game->prepared, rng, narrator, result);
    counts_apply(game->rules, result);
}

static void sketch(void *prepared, const Narrator *narrator) {
    const Wrapped *game = prepared;
    game->own.rules->sketch(game->prepared, narrator);
}

static TableLayout lay_out(void *prepared, Arena *memory) {
    const Wrapped *game = prepared;
    return game->own.rules->lay_out(game->prepared, memory);
}

static RuleSet *copy_of(Arena *memory, const RuleSet *rules) {
    RuleSet *copy = arena_allocate(memory, 1, sizeof *copy);
    *copy = *rules;
    copy->original = original_rules(rules);
    copy->check = check;
    copy->side_name = name_side;
    copy->prepare = prepare;
    copy->play = play;
    for (int path = 0; path < PATH_COUNT; path++)
        copy->batch_play[path] = batch_play;
    copy->sketch = rules->sketch ? sketch : NULL;
    copy->lay_out = rules->lay_out ? lay_out : NULL;
    return copy;
}

static Metric metric_of(Arena *memory, const GameCount *count) {
    char *label = arena_text(memory, count->name, strlen(count->name));
    for (char *gap = strchr(label, '_'); gap; gap = strchr(gap, '_'))
        *gap = ' ';
    *label = (char)toupper((unsigned char)*label);
    SCOPED_TEXT help = text_format("1 in each game with %s", count->text);
    return (Metric){count->name, label, arena_text(memory, help.bytes, help.length)};
}

const RuleSet *rules_with_counts(Arena *memory, const RuleSet *rules, const GameCount *counts,
                                 int count) {
    RuleSet *copy = copy_of(memory, rules);
    int own = first_count(rules);
    Metric *metrics = arena_allocate(memory, (size_t)own + (size_t)count, sizeof *metrics);
    memcpy(metrics, rules->metrics, (size_t)own * sizeof *metrics);
    for (int i = 0; i < count; i++)
        metrics[own + i] = metric_of(memory, &counts[i]);
    copy->metrics = metrics;
    copy->metric_count = own + count;
    copy->counts = counts;
    copy->count_count = count;
    return copy;
}

const RuleSet *rules_with_links(Arena *memory, const RuleSet *rules, const LinkedParam *links,
                                int count) {
    RuleSet *copy = copy_of(memory, rules);
    copy->links = links;
    copy->link_count = count;
    return copy;
}
