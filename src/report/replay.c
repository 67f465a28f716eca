#include "report/replay.h"

#include "batch/worker.h"
#include "report/json/writer.h"
#include "report/tables/results.h"
#include "report/text/words.h"
#include "report/timeline/game_odds.h"

#include <inttypes.h>

// Each line is sent on as it is told, since a house-ruled game can be very long.
typedef struct {
    Output *output;
    Text text;
    Json json;

    // Where the odds are told.
    const GameOdds *odds;
    const Settings *settings;
    Course course; // so far
    int stages_told;
} Listener;

static void send(Listener *listener) {
    sink_write(&listener->output->sink, &listener->text);
    text_clear(&listener->text);
}

static void tell_new_odds(Listener *listener, Page page) {
    while (listener->odds && listener->stages_told < listener->course.stages)
        say_odds_after(page, listener->settings, listener->odds, ++listener->stages_told);
}

static void receive_as_text(void *context, LineStyle style, const char *line) {
    Listener *listener = context;
    Page page = {&listener->text, listener->output->style};
    tell_new_odds(listener, page);
    if (style == LINE_HEADING) {
        page_end_line(page);
        page_say(page, INK_BOLD, 0, "%s", line);
    } else if (style == LINE_EVENT) {
        page_say(page, INK_PLAIN, 4, "  %s", line);
    } else {
        text_add(page.text, "  ");
        text_add_printable(page.text, line);
        page_end_line(page);
    }
    send(listener);
}

static void receive_as_json(void *context, LineStyle style, const char *line) {
    static const char *const style_names[] = {"heading", "event", "picture"};
    Listener *listener = context;
    json_open(&listener->json, NULL, '{', FLAT);
    json_string(&listener->json, "style", style_names[style]);
    json_string(&listener->json, "text", line);
    json_close(&listener->json);
    send(listener);
}

static const Mistake *tell_as_text(Listener *listener, const Scenario *scenario, uint64_t game,
                                   const char *why) {
    const Settings *settings = &scenario->settings;
    Page page = {&listener->text, listener->output->style};
    say_heading(page, scenario, settings, NULL);
    page_say(page, INK_PLAIN, 0, "Game %" PRIu64 " of seed %" PRIu64 "%s", game, scenario->seed,
             why);
    if (listener->odds)
        say_odds_after(page, settings, listener->odds, 0);
    GameResult result =
        follow_one_game(settings, scenario->seed, game, &(Narrator){receive_as_text, listener},
                        listener->odds ? &listener->course : NULL);
    tell_new_odds(listener, page);
    page_end_line(page);
    if (result.mistake)
        return result.mistake;
    page_say(page, INK_BOLD, 0, "%s (%s)", outcome_label(settings, result.outcome).text,
             outcome_names[result.outcome]);
    if (listener->odds)
        say_turning_point(page, settings, listener->odds);
    Columns table = {.align = "llr", .labelled = true};
    for (int metric = 0; metric < settings->rules->metric_count; metric++) {
        columns_add(&table, metric_label(settings, metric).text);
        columns_add(&table, settings->rules->metrics[metric].name);
        columns_add(&table, shortf("%d", result.metrics[metric]).text);
    }
    columns_write(&table, page, false);
    page_end_line(page);
    if (listener->odds)
        say_learning(page, settings->rules, counts_total(&listener->odds->forecast->outcomes), NAN);
    say_caveats(page, settings->rules);
    return NULL;
}

static const Mistake *tell_as_json(Listener *listener, const Scenario *scenario, uint64_t game) {
    const Settings *settings = &scenario->settings;
    Json *json = &listener->json;
    *json = (Json){.text = &listener->text};
    json_begin_file(json, "replay");
    json_string(json, "scenario", scenario->name);
    json_string(json, "title", scenario->title);
    json_string(json, "ruleset", settings->rules->name);
    json_strings(json, "sides", STRINGS(side_name(settings, 0), side_name(settings, 1)), FLAT);
    json_seed(json, scenario->seed);
    json_whole(json, "game", (int64_t)game);
    json_strings(json, "caveats", settings->rules->caveats, SPREAD);
    json_lua(json, listener->output->style.question->scenarios);
    json_params(json, "params", settings);
    json_links_and_counts(json, settings->rules);
    json_open(json, "story", '[', SPREAD);
    GameResult result =
        play_one_game(settings, scenario->seed, game, &(Narrator){receive_as_json, listener});
    json_close(json);
    if (result.mistake) {
        json_end_file(json);
        return result.mistake;
    }
    json_string(json, "outcome", outcome_names[result.outcome]);
    if (listener->odds)
        json_game_odds(json, settings->rules, listener->odds);
    json_open(json, "metrics", '{', SPREAD);
    for (int metric = 0; metric < settings->rules->metric_count; metric++)
        json_whole(json, settings->rules->metrics[metric].name, result.metrics[metric]);
    json_end_results(json, listener->output->style.question);
    return NULL;
}

static const Mistake *tell_as_csv(Listener *listener, const Scenario *scenario, uint64_t game) {
    GameResult played = play_one_game(&scenario->settings, scenario->seed, game, NULL);
    if (played.mistake)
        return played.mistake;
    SCOPED(layout_free) Layout layout = layout_of(scenario, 1);
    Csv csv = csv_begin_file(&listener->text, listener->output->style.dialect);
    if (listener->odds) {
        write_game_odds_csv(&csv, scenario->settings.rules, listener->odds);
        return NULL;
    }
    table_heading(&csv, &layout, TABLE_GAMES, NULL);
    game_rows(&csv, &layout, &(Result){.scenario = scenario, .settings = scenario->settings}, game,
              &played, 1);
    return NULL;
}

const Mistake *write_replay(Output *output, const Scenario *scenario, uint64_t game,
                            const char *why, const Forecast *forecast) {
    const Settings *settings = &scenario->settings;
    SCOPED(game_odds_free)
    GameOdds odds = forecast ? game_odds(forecast, settings, scenario->seed, game) : (GameOdds){0};
    Listener listener = {.output = output,
                         .odds = forecast ? &odds : NULL,
                         .settings = settings,
                         .course.gauge_count = settings->rules->gauge_count};
    const Mistake *mistake = NULL;
    if (output->style.format == FORMAT_TEXT)
        mistake = tell_as_text(&listener, scenario, game, why);
    else if (output->style.format == FORMAT_JSON)
        mistake = tell_as_json(&listener, scenario, game);
    else
        mistake = tell_as_csv(&listener, scenario, game);
    send(&listener);
    text_free(&listener.text);
    course_free(&listener.course);
    return mistake;
}

void write_sketch(Output *output, const Settings *settings) {
    Listener listener = {.output = output};
    sketch_table(settings, &(Narrator){receive_as_text, &listener});
    text_free(&listener.text);
}
