#include "cli/resume.h"

#include "rules/counts.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define HASH_VALUE(hash, value) hash_bytes(hash, &(value), sizeof(value))

enum { MOST_SET_ASIDE = 99 };

static uint64_t hash_text(uint64_t hash, const char *text) {
    return hash_bytes(hash, text, strlen(text) + 1);
}

static uint64_t hash_grid(uint64_t hash, const Grid *grid) {
    hash = HASH_VALUE(hash, grid->joined);
    FOR_EACH (axis, grid->axes, grid->count) {
        hash = hash_text(hash, axis->slot.path);
        hash = HASH_VALUE(hash, axis->unbroken);
        for (size_t i = 0; i < axis->length; i++) {
            Value value = axis_value(axis, i);
            hash = hash_text(HASH_VALUE(hash, value.number), value.text ? value.text : "");
            hash = HASH_VALUE(hash, value.dice);
        }
    }
    return hash;
}

static uint64_t hash_counts_and_links(uint64_t hash, const RuleSet *rules) {
    FOR_EACH (count, rules->counts, rules->count_count)
        hash = hash_text(hash_text(hash, count->name), count->text);
    FOR_EACH (link, rules->links, rules->link_count)
        hash = hash_text(hash_text(hash, link->slot.path), link->formula.text);
    return hash;
}

// All that decides which games are played. Threads, titles and formats do not.
static uint64_t hash_question(const Call *call) {
    uint64_t hash = HASH_VALUE(hash_text(HASH_START, call->command->name), call->confidence);
    for (Option option = 0; option < OPTION_COUNT; option++) {
        if (option_infos[option].asks != ASKS_ANALYSIS) // the rest count by effect, not spelling
            continue;
        const Arguments *given = &call->options.given[option];
        hash = HASH_VALUE(hash, given->count);
        for (size_t j = 0; j < given->count; j++)
            hash = hash_text(hash, given->items[j].text ? given->items[j].text : "");
    }
    FOR_EACH (scenario, call->scenarios.items, call->scenarios.count) {
        const RuleSet *rules = scenario->settings.rules;
        hash =
            hash_bytes(hash_text(hash, rules->name), scenario->settings.values, rules->params_size);
        if (rules->is_users && is_first_of_its_rules(&call->scenarios, scenario))
            hash = hash_text(hash, rules->file->text);
        hash = hash_counts_and_links(hash, rules);
        hash = scenario->seed_is_random ? hash : HASH_VALUE(hash, scenario->seed);
        hash = HASH_VALUE(hash, scenario->effort.games);
        hash = HASH_VALUE(hash, scenario->effort.precision);
        hash = hash_grid(HASH_VALUE(hash, scenario->effort.chosen), &scenario->vary);
    }
    return hash;
}

static char *path_in_home(uint64_t question) {
    const char *state = getenv("XDG_STATE_HOME"), *home = getenv("HOME");
    Text path = {0};
    if (state && *state == '/')
        text_add(&path, state);
    else if (home && *home == '/')
        text_addf(&path, "%s/.local/state", home);
    else
        text_add(&path, ".");
    text_addf(&path, "%s%016" PRIx64 ".progress", path.length > 1 ? "/muster/" : "/.muster-",
              question);
    return text_release(&path);
}

typedef struct {
    char **paths;
    size_t count;
} Places;

static void places_free(Places *places) {
    FOR_EACH (path, places->paths, places->count)
        free(*path);
    free(places->paths);
}

// Beside each file, and last in the user's own folder.
static Places places_for(const Call *call, uint64_t question) {
    Places places = {0};
    FOR_EACH (output, call->outputs.items, call->outputs.count)
        if (output->sink.draft)
            APPEND(places.paths, places.count, path_beside(output->sink.target, "progress"));
    APPEND(places.paths, places.count, path_in_home(question));
    return places;
}

// Beside a file that already has some, or else the first place.
static const char *usual_place(const Places *places) {
    for (size_t i = 0; i + 1 < places->count; i++)
        if (access(places->paths[i], F_OK) == 0)
            return places->paths[i];
    return places->paths[0];
}

// Progress that is set aside takes a number after its name.
static char *numbered(const char *path, int number) {
    return number ? text_format("%s.%d", path, number).bytes : duplicate_text(path);
}

static char *unused_beside(const char *path) {
    for (int number = 1; number <= MOST_SET_ASIDE; number++) {
        char *other = numbered(path, number);
        if (access(other, F_OK) != 0)
            return other;
        free(other);
    }
    return NULL;
}

// The progress of this question that has got furthest, or NULL. Random seeds can leave several.
static char *furthest_saved(const Places *places, Stamp stamp, bool resume) {
    char *furthest = NULL;
    Extent most = {0};
    FOR_EACH (place, places->paths, places->count) {
        for (int number = 0; number <= MOST_SET_ASIDE; number++) {
            char *path = numbered(*place, number);
            Extent found =
                access(path, F_OK) == 0 ? journal_extent(path, stamp, resume) : (Extent){0};
            bool further = found.saved == SAME_QUESTION &&
                           (!furthest || found.jobs > most.jobs ||
                            (found.jobs == most.jobs && found.games > most.games));
            free(further ? furthest : path);
            furthest = further ? path : furthest;
            most = further ? found : most;
        }
    }
    return furthest;
}

// For a run that starts afresh: a place where it will cost no other run its progress.
static char *make_room(Call *call, const char *path, Stamp stamp) {
    Saved saved = journal_extent(path, stamp, false).saved;
    if (saved == NOTHING_SAVED || saved == NOT_PROGRESS)
        return duplicate_text(path);
    char *aside = unused_beside(path);
    if (aside && saved == IN_USE)
        return aside;
    if (aside && journal_move(path, aside))
        call_remark(call,
                    "the progress of an earlier run is kept as %s: its own command with --resume "
                    "goes on from it.",
                    aside);
    free(aside);
    return duplicate_text(path);
}

static char *progress_path(Call *call, Stamp stamp, bool resume) {
    SCOPED(places_free) Places places = places_for(call, stamp.question);
    char *path = furthest_saved(&places, stamp, resume);
    if (path)
        return path;
    return resume ? duplicate_text(usual_place(&places))
                  : make_room(call, usual_place(&places), stamp);
}

static bool accept_saved(Call *call, Saved saved, const Argument *resume, const char *path) {
    static const char *const troubles[] = {
        [OTHER_QUESTION] = "was saved for another question: other settings, games or seed",
        [OTHER_VERSION] = "was saved by another version of muster, whose games may differ",
        [NOT_PROGRESS] = "is damaged",
        [IN_USE] = "is in use by another muster"};
    if (resume && saved > SAME_QUESTION)
        return fault(&call->faults, resume->place,
                     "the progress in %s %s. To start afresh, leave out --resume.", path,
                     troubles[saved]);
    if (resume && saved == NOTHING_SAVED)
        call_remark(call, "no progress was saved for this question, so play starts afresh.");
    if (!resume && saved == SAME_QUESTION)
        call_remark(call,
                    "an earlier run of this saved its progress: --resume would go on from it.");
    if (!resume && saved == OTHER_QUESTION)
        call_remark(call,
                    "the progress in %s, of other settings or dice, will be replaced if this run "
                    "is a long one.",
                    path);
    return true;
}

bool resume_open(Call *call) {
    const Argument *resume = option_given(&call->options, OPTION_RESUME);
    Scenarios *scenarios = &call->scenarios;
    Stamp stamp = {hash_question(call), 0};
    for (size_t i = 0; i < scenarios->count; i++)
        stamp.random_seed =
            scenarios->items[i].seed_is_random ? scenarios->items[i].seed : stamp.random_seed;
    SCOPED(free_pointer) char *path = progress_path(call, stamp, resume != NULL);
    Saved saved = NOTHING_SAVED;
    call->journal = journal_open(path, &stamp, resume != NULL, &saved);
    bool accepted = accept_saved(call, saved, resume, path);
    for (size_t i = 0; i < scenarios->count; i++)
        if (scenarios->items[i].seed_is_random)
            scenarios->items[i].seed = stamp.random_seed;
    call->games_key = hash_text(HASH_VALUE(HASH_START, stamp), source_fingerprint);
    return accepted;
}

void resume_warn_if_unsaved(Call *call) {
    if (!call->journal || !journal_error(call->journal) || call->warned_unsaved)
        return;
    progress_hide(&call->progress);
    call_remark(call, "progress could not be saved: %s.", strerror(journal_error(call->journal)));
    call->warned_unsaved = true;
}

void resume_close(Call *call, bool done) {
    if (!call->journal)
        return;
    uint64_t recalled = journal_games_recalled(call->journal);
    if (recalled > 0 && !call->progress.quiet)
        fprintf(stderr, "Took %s games from saved progress.\n", with_commas(recalled).text);
    if (done && journal_has_saved(call->journal))
        sync_file(STDOUT_FILENO); // it may be a file, and soon the only record of these games
    bool refused = !call->runner;
    if (journal_close(call->journal, done) && !refused)
        call_remark(call, "progress is saved: the same command with --resume goes on from it.");
    call->journal = NULL;
}
