#include "cli/resume.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define HASH_VALUE(hash, value) hash_bytes(hash, &(value), sizeof(value))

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

// All that decides which games are played. Threads, titles and formats do not.
static uint64_t hash_question(const Call *call) {
    uint64_t hash = HASH_VALUE(hash_text(HASH_START, call->command->name), call->confidence);
    for (Option option = 0; option < OPTION_COUNT; option++) {
        if (option_infos[option].asks != ASKS_ANALYSIS) // the rest count by effect, not spelling
            continue;
        const Arguments *given = &call->options.given[option];
        hash = HASH_VALUE(hash, given->count);
        for (size_t j = 0; j < given->count; j++)
            hash = hash_text(hash, given->items[j].text);
    }
    FOR_EACH (scenario, call->scenarios.items, call->scenarios.count) {
        const RuleSet *rules = scenario->settings.rules;
        hash =
            hash_bytes(hash_text(hash, rules->name), scenario->settings.values, rules->params_size);
        hash = scenario->seed_is_random ? hash : HASH_VALUE(hash, scenario->seed);
        hash = HASH_VALUE(hash, scenario->effort.games);
        hash = HASH_VALUE(hash, scenario->effort.precision);
        hash = hash_grid(HASH_VALUE(hash, scenario->effort.chosen), &scenario->vary);
    }
    return hash;
}

// Beside a file that already has some, or else the first; with no files, in the user's own folder.
static char *progress_path(const Call *call, uint64_t question) {
    char *beside = NULL;
    FOR_EACH (output, call->outputs.items, call->outputs.count) {
        char *other = output->sink.target ? path_beside(output->sink.target, "progress") : NULL;
        bool better = other && (!beside || (access(beside, F_OK) != 0 && access(other, F_OK) == 0));
        free(better ? beside : other);
        beside = better ? other : beside;
    }
    if (beside)
        return beside;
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

static bool lists_games(const Call *call) {
    for (size_t i = 0; i < call->outputs.count; i++)
        if (call->outputs.items[i].style.format == FORMAT_CSV &&
            call->outputs.items[i].style.table == TABLE_GAMES)
            return true;
    return false;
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
    if (lists_games(call)) {
        if (resume)
            call_remark(call, "a table of games needs every game, so play starts afresh.");
        return true;
    }
    Scenarios *scenarios = &call->scenarios;
    Stamp stamp = {hash_question(call), 0};
    for (size_t i = 0; i < scenarios->count; i++)
        stamp.random_seed =
            scenarios->items[i].seed_is_random ? scenarios->items[i].seed : stamp.random_seed;
    SCOPED(free_pointer) char *path = progress_path(call, stamp.question);
    Saved saved = NOTHING_SAVED;
    call->journal = journal_open(path, &stamp, resume != NULL, &saved);
    bool accepted = accept_saved(call, saved, resume, path);
    for (size_t i = 0; i < scenarios->count; i++)
        if (scenarios->items[i].seed_is_random)
            scenarios->items[i].seed = stamp.random_seed;
    return accepted;
}

void resume_close(Call *call, bool done) {
    if (!call->journal)
        return;
    uint64_t recalled = journal_games_recalled(call->journal);
    if (recalled > 0 && !call->progress.quiet)
        fprintf(stderr, "Took %s games from saved progress.\n", with_commas(recalled).text);
    if (journal_error(call->journal))
        call_remark(call, "progress could not be saved: %s.",
                    strerror(journal_error(call->journal)));
    bool refused = !call->runner;
    if (journal_close(call->journal, done) && !refused)
        call_remark(call, "progress is saved: the same command with --resume goes on from it.");
    call->journal = NULL;
}
