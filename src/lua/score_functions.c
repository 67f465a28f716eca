#include "base/names.h"
#include "lua/arguments.h"
#include "lua/functions.h"
#include "lua/game.h"
#include "lua/library/library.h"

#include <string.h>

enum { LONGEST_STORY = 8 << 20, LEAST_LINE = 40 }; // in bytes; a shorter line counts as that long

static _Noreturn void refuse_metric(lua_State *L, const RuleSet *rules, const char *function) {
    if (lua_type(L, 1) != LUA_TSTRING)
        raise_mistake(L,
                      "%s() takes the name of a metric in quotation marks, as in "
                      "%s(\"casualties_a\", 2), but was given %s.",
                      function, function, value_in_words(L, 1).text);
    ShortText name = quoted(lua_tostring(L, 1));
    Guess guess = {.typed = lua_tostring(L, 1)};
    FOR_EACH (metric, rules->metrics, rules->metric_count)
        guess_offer(&guess, metric->name);
    Text *advice = fresh_scratch(L);
    text_add_guess(advice, &guess);
    raise_mistake(L,
                  "there is no metric %s.%s A new one is declared in rules { }, as metrics = { { "
                  "name = %s } }.",
                  name.text, text_string(advice), name.text);
}

static int metric_argument(lua_State *L, const Game *game, const char *function) {
    const RuleSet *rules = &game->file->rules;
    const void *name = lua_topointer(L, 1);
    for (int metric = 0; metric < rules->metric_count; metric++)
        if (game->metric_names[metric] == name)
            return metric;
    take_steps(L, 10000); // for the guess
    refuse_metric(L, rules, function);
}

// true and false count as 1 and 0.
static lua_Integer amount_argument(lua_State *L, const Game *game, int metric) {
    int is_whole = false;
    lua_Integer amount = lua_tointegerx(L, 2, &is_whole);
    if (is_whole && amount >= -LARGEST_METRIC && amount <= LARGEST_METRIC)
        return amount;
    if (lua_isboolean(L, 2))
        return lua_toboolean(L, 2);
    refuse_whole(L, 2, shortf("the number for %s", game->file->rules.metrics[metric].name).text,
                 -LARGEST_METRIC, LARGEST_METRIC);
}

static void add_to_metric(lua_State *L, const Game *game, int metric, lua_Integer amount) {
    lua_Integer total = game->result->metrics[metric] + amount;
    if (UNLIKELY(total < -LARGEST_METRIC || total > LARGEST_METRIC))
        raise_mistake(L, "%s has gone past %s, the limit for a metric. Count it in larger units.",
                      game->file->rules.metrics[metric].name, with_commas(LARGEST_METRIC).text);
    game->result->metrics[metric] = (int32_t)total;
}

static int count(lua_State *L) {
    const Game *game = game_in_play(L, "count()");
    int metric = metric_argument(L, game, "count");
    add_to_metric(L, game, metric, lua_gettop(L) < 2 ? 1 : amount_argument(L, game, metric));
    return 0;
}

static int record(lua_State *L) {
    const Game *game = game_in_play(L, "record()");
    int metric = metric_argument(L, game, "record");
    game->result->metrics[metric] = (int32_t)amount_argument(L, game, metric);
    return 0;
}

// A gauge that is given no value stays as it was.
static int32_t *add_stage(lua_State *L, Game *game, Course *course) {
    if (UNLIKELY(course->stages == MOST_STAGES))
        raise_mistake(L, "this game has gone past %s stages, which is more than muster can follow.",
                      with_commas(MOST_STAGES).text);
    int32_t *gauges = course_add_stage(course);
    for (int gauge = 0; gauge < course->gauge_count; gauge++)
        gauges[gauge] = course->stages > 1 ? gauges[gauge - course->gauge_count] : 0;
    game->rng_at_last_stage = *game->rng;
    return gauges;
}

static void report_gauges(lua_State *L, Game *game, const char *function) {
    const RuleSet *rules = &game->file->rules;
    int given = lua_gettop(L);
    if (UNLIKELY(given > rules->gauge_count))
        raise_mistake(L,
                      "%s was given %d values, but the game has %d gauges. Declare the "
                      "others in rules { }, as gauges = { { name = \"ammunition\" } }.",
                      function, given, rules->gauge_count);
    int32_t values[MOST_GAUGES];
    for (int gauge = 0; gauge < given; gauge++) {
        int is_whole = false;
        lua_Integer value = lua_tointegerx(L, gauge + 1, &is_whole);
        if (!is_whole && lua_type(L, gauge + 1) <= LUA_TBOOLEAN) // or nil
            value = lua_toboolean(L, gauge + 1);
        else if (UNLIKELY(!is_whole || value < -LARGEST_METRIC || value > LARGEST_METRIC))
            refuse_whole(L, gauge + 1,
                         shortf("%s, for %s,", rules->gauges[gauge].name, function).text,
                         -LARGEST_METRIC, LARGEST_METRIC);
        values[gauge] = (int32_t)value;
    }
    if (!UNLIKELY(game->result->course))
        return;
    int32_t *gauges = add_stage(L, game, game->result->course);
    for (int gauge = 0; gauge < given; gauge++)
        if (!lua_isnil(L, gauge + 1))
            gauges[gauge] = values[gauge];
}

static int end_turn(lua_State *L) {
    Game *game = game_in_play(L, "end_turn()");
    if (!game->file->calls_end_stage)
        report_gauges(L, game, "end_turn()");
    else if (UNLIKELY(lua_gettop(L) > 0))
        raise_mistake(L,
                      "this file reports its gauges after each %s, so end_turn() only counts a "
                      "turn. Leave its brackets empty, and give the values to end_stage().",
                      game->file->rules.stage);
    add_to_metric(L, game, TURNS, 1);
    if (UNLIKELY(++game->turns_ended >= game->file->max_turns))
        sandbox_leave(&game->sandbox); // the game is unfinished until play() says otherwise
    return 0;
}

static int end_stage(lua_State *L) {
    report_gauges(L, game_in_play(L, "end_stage()"), "end_stage()");
    return 0;
}

static void tell_lines(Game *game, LineStyle style, const char *lines) {
    do {
        int length = (int)strcspn(lines, "\n");
        narrate(game->narrator, style, "%.*s", length, lines);
        game->story_length += (size_t)greatest(length, LEAST_LINE);
        lines += length + (lines[length] == '\n');
    } while (*lines);
    if (game->story_length > LONGEST_STORY) {
        narrate(game->narrator, LINE_HEADING, "The story is too long to tell any more of it.");
        game->narrator = NULL;
    }
}

static int tell_as(lua_State *L, LineStyle style) {
    Game *game = game_of(L);
    prepare_story_line(L);
    if (UNLIKELY(game->narrator))
        tell_lines(game, style, story_line(L));
    return 0;
}

static int tell(lua_State *L) {
    return tell_as(L, LINE_EVENT);
}

static int heading(lua_State *L) {
    return tell_as(L, LINE_HEADING);
}

void open_score_functions(lua_State *L) {
    Game *game = game_of(L);
    const RuleSet *rules = &game->file->rules;
    // Lua holds one copy of each short text, so these are the very ones that the file will pass.
    lua_createtable(L, rules->metric_count, 0);
    for (int metric = 0; metric < rules->metric_count; metric++) {
        lua_pushstring(L, rules->metrics[metric].name);
        game->metric_names[metric] = lua_topointer(L, -1);
        lua_rawseti(L, -2, metric + 1);
    }
    lua_setfield(L, LUA_REGISTRYINDEX, "metric names");
    lua_pushglobaltable(L);
    luaL_setfuncs(L,
                  (luaL_Reg[]){{"count", count},
                               {"record", record},
                               {"end_turn", end_turn},
                               {"tell", tell},
                               {"print", tell},
                               {"heading", heading},
                               {0}},
                  0);
    lua_pop(L, 1);
}

void open_end_stage(lua_State *L) {
    push_numbered_function(L, end_stage);
    lua_setglobal(L, "end_stage");
}
