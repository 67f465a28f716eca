#include "batch/worker.h"
#include "cli/bad_game.h"
#include "cli/lifecycle.h"
#include "report/replay.h"
#include "report/text/words.h"

// Of a rules file: so many games of a scenario, shared among the points of its sweep.
enum { GAMES_TRIED = 1000, POINTS_TRIED = 20 };

static void ignore_line(void *context, LineStyle style, const char *line) {
    (void)context, (void)style, (void)line;
}

// The stories are told too, to nobody, since a mistake may lie in one.
static bool play_some_games(Call *call, const Settings *settings, uint64_t seed, uint64_t games) {
    SCOPED(cache_clear) Cache cache = {0};
    void *prepared =
        settings->rules->prepare(settings, (PrepareContext){&cache.memory, &cache, &cache, 1});
    GameResult result = {0};
    for (uint64_t game = 1; game <= games; game++) {
        Rng rng = rng_for_game(seed, game);
        settings->rules->play(prepared, &rng, &(Narrator){ignore_line, NULL}, &result);
        if (result.mistake) {
            refuse_bad_game(call, settings, seed, &(BadGame){game, 0, *result.mistake});
            return false;
        }
    }
    return true;
}

static size_t points_tried(const Scenario *scenario) {
    return least_u64(grid_size(&scenario->vary), POINTS_TRIED);
}

static uint64_t games_tried(const Scenario *scenario) {
    return scenario->settings.rules->is_users ? GAMES_TRIED / points_tried(scenario) : 0;
}

static void try_rules_file(Call *call, const Scenario *scenario) {
    SCOPED(settings_free) Settings settings = settings_copy(&scenario->settings);
    size_t points = points_tried(scenario), last = grid_size(&scenario->vary) - 1;
    for (size_t i = 0; i < points && games_tried(scenario) > 0; i++) {
        grid_apply(&scenario->vary, points > 1 ? i * last / (points - 1) : 0, &settings);
        if (!play_some_games(call, &settings, scenario->seed, games_tried(scenario)))
            return;
    }
}

static void write(Page page, const void *subject) {
    const Scenario *scenario = subject;
    size_t points = grid_size(&scenario->vary);
    page_say(page, INK_PLAIN, 2, "%s: OK%s", scenario->name,
             points > 1 ? shortf(", at all %s points of its sweep", with_commas(points).text).text
                        : "");
    say_heading(page, scenario, &scenario->settings, NULL);
    if (games_tried(scenario) > 0)
        page_say(page, INK_FAINT, 0,
                 "%s games met no mistake in %s. A rarer one would show in a run.",
                 with_commas(games_tried(scenario) * points_tried(scenario)).text,
                 scenario->settings.rules->name);
}

static Status check(Call *call) {
    if (!call_load(call) || !call_check(call))
        return STATUS_WRONG_INPUT;
    FOR_EACH (scenario, call->scenarios.items, call->scenarios.count)
        try_rules_file(call, scenario);
    Status status = call_start(call);
    for (size_t i = 0; status == STATUS_DONE && i < call->scenarios.count; i++) {
        const Scenario *scenario = &call->scenarios.items[i];
        if (i > 0)
            sink_write(&call->outputs.items[0].sink, &(Text){.bytes = (char[]){"\n"}, .length = 1});
        call_write(call, write, scenario);
        SCOPED(result_free) Result first = result_new(scenario, 0, call->confidence);
        write_sketch(&call->outputs.items[0], &first.settings);
    }
    return status;
}

const Command check_command = {
    .name = "check",
    .operands = "SCENARIO...",
    .summary = "look for mistakes in scenarios and rules files",
    .about = "Reads scenarios as `muster run` would, and reports every mistake with its line. For "
             "a sound one it shows what differs from the rule set's defaults, and draws the table "
             "if the game has one. A rules file is also played for 1,000 games.",
    EXAMPLES("muster check mine.json", "Is this file ready to play?", "muster check mine.lua",
             "The same for a game of your own.", "muster check scenarios/",
             "The same for a whole folder."),
    .options = CHANGING_OPTIONS | WITH(QUIET),
    .fewest = 1,
    .most = SIZE_MAX,
    .perform = check,
};
