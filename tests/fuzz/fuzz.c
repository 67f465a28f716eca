// A libFuzzer target for everything that muster parses itself. The first byte chooses the reader.
// Whatever is accepted must play, and must read back the same from what muster writes of it.
#include "analysis/dice_odds.h"
#include "base/read/number.h"
#include "base/read/source.h"
#include "batch/journal.h"
#include "batch/records.h"
#include "batch/worker.h"
#include "dice/roller.h"
#include "dice/written.h"
#include "report/answers.h"
#include "report/json/writer.h"
#include "report/reference/reference.h"
#include "scenario/check.h"
#include "scenario/condition.h"
#include "scenario/load.h"
#include "scenario/points.h"
#include "scenario/set.h"
#include "support/games.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

enum { MOST_POINTS_CHECKED = 50 };

static void insist(bool condition, const char *what) {
    if (!condition) {
        fprintf(stderr, "fuzz: %s\n", what);
        abort();
    }
}

static void insist_on_round_trip(const Scenario *scenario) {
    Scenario plain = scenario_copy(scenario);
    Text file = {0};
    write_template(&file, &plain, plain.seed % 2);
    Scenarios again = {0};
    Faults faults = {0};
    bool loaded = scenarios_load_text(&again, "again", file.bytes, file.length, &faults);
    insist(loaded, text_string(&faults.text));
    const Settings *settings = &again.items->settings;
    insist(memcmp(settings->values, plain.settings.values, settings->rules->params_size) == 0 &&
               settings->rules->link_count == plain.settings.rules->link_count &&
               settings->rules->count_count == plain.settings.rules->count_count &&
               strcmp(again.items->title, plain.title) == 0 && again.items->seed == plain.seed,
           "a scenario changed on being written and read");
    scenarios_free(&again);
    text_free(&file);
    scenario_free(&plain);
}

static void play_last_point(Scenario *scenario, Faults *faults) {
    size_t points = grid_size(&scenario->vary);
    if ((points > MOST_POINTS_CHECKED && points <= MOST_POINTS) ||
        !scenario_check(scenario, faults) || faults->count > 0)
        return;
    insist_on_round_trip(scenario);
    Result result = result_new(scenario, points - 1, DEFAULT_CONFIDENCE);
    GameResult game = play_one_game(&result.settings, scenario->seed, 1, NULL);
    const RuleSet *rules = result.settings.rules;
    if (game.mistake) {
        insist(rules->is_users && game.mistake->spot <= rules->file->length, game.mistake->reason);
        fault(faults, (Place){rules->file, game.mistake->spot, NULL}, "%s", game.mistake->reason);
    } else if (!rules->file) {
        const char *impossible =
            hooks_for(original_rules(rules))->fault_in(&result.settings, &game);
        insist(!impossible, impossible);
    }
    result_free(&result);
}

static void fuzz_file(const char *name, const char *bytes, size_t size, Faults *faults) {
    Scenarios scenarios = {0};
    scenarios_load_text(&scenarios, name, bytes, size, faults);
    for (size_t i = 0; i < least_u64(scenarios.count, 2); i++)
        play_last_point(&scenarios.items[i], faults);
    scenarios_free(&scenarios);
}

// One line as --set (values, dice), --vary (ranges), --expect, or any option that takes a number.
static void fuzz_option(char reader, const char *text, Scenario *scenario, Arena *memory,
                        Faults *faults) {
    Place place = labelled("option");
    Condition condition;
    uint64_t whole = 0;
    double share = 0;
    if (reader == 'v') {
        scenario_set(memory, scenario, text, place, faults);
    } else if (reader == 'r') {
        grid_read(memory, &scenario->vary, &scenario->settings, text, place, faults);
    } else {
        condition_read(scenario->settings.rules, text, &condition, place, faults);
        read_count("games", text, MOST_GAMES, &whole, place, faults);
        read_seed(text, &whole, place, faults);
        read_precision(text, &share, place, faults);
        read_confidence(text, &share, place, faults);
    }
}

static void write_file(const char *path, const Text *bytes) {
    FILE *file = fopen(path, "wb");
    insist(file && fwrite(bytes->bytes, 1, bytes->length, file) == bytes->length &&
               fclose(file) == 0,
           path);
}

// The bytes stand as a record with a sound checksum, which a fuzzer would never hit on, and then
// raw.
static void forge_progress(const char *path, const char *bytes, size_t size) {
    ShortText signature = shortf("muster progress " MUSTER_VERSION " %s", source_fingerprint);
    Text heading = {0}, record = {0}, file = {0};
    pack_block(&heading, signature.text, strlen(signature.text));
    pack_number(&heading, 0);
    pack_number(&heading, 0);
    text_add_bytes(&record, bytes, size);
    text_add_record(&file, &heading);
    text_add_record(&file, &record);
    text_add_bytes(&file, bytes, size);
    write_file(path, &file);
    write_file(shortf("%s-now", path).text, &file);
    text_free(&heading);
    text_free(&record);
    text_free(&file);
}

static void fuzz_progress(const char *bytes, size_t size, const Settings *settings) {
    enum { JOBS = 3, GOAL = 1000 };
    ShortText path = shortf("fuzz-%d.progress", (int)getpid());
    forge_progress(path.text, bytes, size);
    Saved saved = NOTHING_SAVED;
    Journal *journal = journal_open(path.text, &(Stamp){0}, true, &saved);
    insist(saved == SAME_QUESTION, "the forged heading was not taken");
    Job jobs[JOBS];
    for (Job *job = jobs; job < jobs + JOBS; job++) {
        *job = job_new(settings, 1, 1, GOAL);
        journal_begin_job(journal, job, GOAL);
        insist(job->played == tally_games(job->tallies) && job->played <= GOAL,
               "games were miscounted");
        Summary summary = job->played ? summarise(job->tallies, DEFAULT_CONFIDENCE) : (Summary){0};
        summary_free(&summary);
    }
    journal_close(journal, true);
    for (Job *job = jobs; job < jobs + JOBS; job++)
        job_free(job);
}

// The second byte chooses the rule set.
static void fuzz_with_rules(char reader, const char *bytes, size_t size, Faults *faults) {
    const RuleSet *const *all = builtin_rule_sets();
    int count = 1;
    while (all[count])
        count++;
    Scenario scenario = scenario_new(all[((unsigned char)*bytes + count - '0' % count) % count]);
    Arena memory = {0};
    if (reader == 'j') {
        fuzz_progress(bytes + 1, size - 1, &scenario.settings);
    } else if (reader == 'p') {
        const Source *source = source_from_bytes(&memory, "points", bytes + 1, size - 1, faults);
        if (source)
            points_read(&memory, source, &scenario.settings, &scenario.vary, faults);
    } else {
        fuzz_option(reader, arena_text(&memory, bytes + 1, size - 1), &scenario, &memory, faults);
    }
    if (faults->count == 0 && reader != 'j')
        play_last_point(&scenario, faults);
    scenario_free(&scenario);
    arena_free(&memory);
}

static void insist_on_sound_odds(const Notation *notation) {
    SCOPED_DISTRIBUTION totals = distribution_of(notation->root);
    double sum = 0;
    FOR_EACH (chance, totals.chances, totals.count)
        sum += *chance;
    insist(fabs(sum - 1) < 1e-9, "the chances do not add up to 1");
    SCOPED(dice_odds_free) DiceOdds odds = dice_odds_of((Notation[]){*notation, *notation}, 2);
    insist(fabs(odds.win_a + odds.win_b + odds.draw - 1) < 1e-9, "a contest has no result");
    SCOPED_TEXT report = {0};
    write_dice_text((Page){.text = &report}, &odds);

    SCOPED_TEXT written = {0};
    Dice dice, again;
    if (!dice_read(notation->text, &dice, &report))
        return;
    text_add_dice(&written, dice);
    insist(dice_read(text_string(&written), &again, &report) &&
               memcmp(&dice, &again, sizeof dice) == 0,
           "dice changed on being written and read");
    Dice more = dice_plus(dice, 1);
    insist(dice_lowest(more) == dice_lowest(dice) + 1, "a bonus was not added");
}

static void fuzz_dice(const char *bytes, size_t size, Text *reason) {
    enum { MOST_STEPS = 1000000, MOST_DRAWS = 20000 };
    SCOPED(cache_clear) Cache cache = {0};
    Notation notation;
    if (!notation_read(&cache.memory, bytes, size, &notation, reason))
        return;
    if (distribution_effort(notation.root).steps < MOST_STEPS)
        insist_on_sound_odds(&notation);
    Roller *roller = roller_of(&cache, notation.text, strlen(notation.text), reason);
    insist(roller, text_string(reason));
    if (roller_cost(roller) > MOST_DRAWS)
        return;
    Rng rng = rng_for_game(1, size);
    int64_t total = roller_roll(&rng, roller);
    insist(in_bounds(total, notation.root->bounds), "a roll passed its bounds");
    insist(in_bounds(roller_hits(&rng, &cache, roller, 3, total), (Bounds){0, 3}), "too many hits");
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const char *bytes = (const char *)data;
    Faults faults = {0};
    if (size >= 2 && *bytes && strchr("vrcpj", *bytes))
        fuzz_with_rules(*bytes, bytes + 1, size - 1, &faults);
    else if (size >= 1 && *bytes == 'd')
        fuzz_dice(bytes + 1, size - 1, &faults.text);
    else if (size >= 1 && *bytes == 'l')
        fuzz_file("fuzz.lua", bytes + 1, size - 1, &faults);
    else
        fuzz_file("fuzz", bytes, size, &faults);
    insist(!strchr(text_string(&faults.text), '\033'), "a control code reached a message");
    text_free(&faults.text);
    return 0;
}
