#include "lua/play.h"

#include "base/names.h"
#include "lua/arguments.h"
#include "lua/functions.h"
#include "lua/game.h"
#include "lua/library/library.h"
#include "lua/sandbox/errors.h"
#include "lua/values.h"
#include "rules/settings.h"

#include <string.h>

// Places in Lua's registry.
enum { DECLARED = LUA_RIDX_LAST + 100, PLAY, SETTINGS, CHECK, PREPARE };

// Between games, for all the variants that a thread plays by turns, and for each file's checker.
enum { MOST_KEPT_BY_VARIANTS = 256 << 20, MOST_KEPT_BY_CHECKER = 4 << 20 };
enum { FULL_DICE_CACHE = 8 << 20 };

static int push_kept(lua_State *L, int place) {
    return lua_rawgeti(L, LUA_REGISTRYINDEX, place);
}

static void keep(lua_State *L, int place) {
    lua_rawseti(L, LUA_REGISTRYINDEX, place);
}

static int push_raw(lua_State *L, int table, const char *key) {
    table = lua_absindex(L, table);
    lua_pushstring(L, key);
    return lua_rawget(L, table);
}

// Only a file that declares a stage is given end_stage(). Any other may use that name as it likes.
static void offer_end_stage(lua_State *L, int declared) {
    if (push_raw(L, declared, "stage") != LUA_TNIL &&
        !(script_uses(sandbox_of(L)->script, "end_stage") & SETS_GLOBAL))
        open_end_stage(L);
    lua_pop(L, 1);
}

static int rules_function(lua_State *L) {
    if (!lua_istable(L, 1) || lua_gettop(L) > 1)
        raise_mistake(L, "rules takes braces, as in rules { title = \"A duel\" }.");
    if (game_of(L)->result || push_kept(L, DECLARED) != LUA_TNIL)
        raise_mistake(
            L, "a file has one rules { }, at its top and outside play(). Move these lines there.");
    lua_settop(L, 1);
    offer_end_stage(L, 1);
    keep(L, DECLARED);
    return 0;
}

static _Noreturn void refuse_without_play(lua_State *L) {
    Sandbox *sandbox = sandbox_of(L);
    const Token *token = sandbox->script->tokens + 1;
    for (; token->type != TOKEN_END; token++) {
        ShortText name = shortf("%.*s", token->length, token->text);
        Guess guess = {.typed = name.text};
        if (!token_is(token - 1, "function"))
            continue;
        guess_offer(&guess, "play");
        size_t spot = (size_t)(token->text - sandbox->script->source->text);
        if (token_is(token, "play"))
            sandbox_stop(
                sandbox, spot,
                "muster cannot see this play(). It must not be local, or inside another function.");
        if (*guess.nearest.text)
            sandbox_stop(sandbox, spot,
                         "the file has no function play(p), which plays one game. Did you mean "
                         "\"play\" here?");
    }
    sandbox_stop(sandbox, (size_t)(token[-1].text - sandbox->script->source->text),
                 "the file has no function play(p) ... end, which plays one game and returns who "
                 "won. `muster new --lua` prints one to start from.");
}

// Runs the file, and leaves its declarations on the stack.
static void run_file(lua_State *L) {
    open_library(L);
    open_dice_functions(L);
    open_score_functions(L);
    lua_register(L, "rules", rules_function);
    guard_globals(L);
    run_script(L);
    lua_pushglobaltable(L);
    int globals = lua_gettop(L);
    if (push_raw(L, globals, "play") != LUA_TFUNCTION)
        refuse_without_play(L);
    keep(L, PLAY);
    // `rules = { ... }` is as good as `rules { ... }`, and a file may have neither.
    if (push_kept(L, DECLARED) != LUA_TTABLE && push_raw(L, globals, "rules") != LUA_TTABLE)
        lua_newtable(L);
    offer_end_stage(L, -1);
    push_raw(L, -1, "check");
    keep(L, CHECK);
    push_raw(L, -1, "prepare");
    keep(L, PREPARE);
    lua_pushboolean(L, true); // so that the table need not be copied for every game
    keep(L, DECLARED);
}

static int set_up(lua_State *L) {
    run_file(L);
    if (!game_of(L)->settings) // this is the checker
        return 0;
    push_settings(L, game_of(L)->settings);
    keep(L, SETTINGS);
    if (push_kept(L, PREPARE) == LUA_TFUNCTION) {
        push_kept(L, SETTINGS);
        lua_call(L, 1, 0);
    }
    return 0;
}

static void close_game(void *opened) {
    Game *game = opened;
    sandbox_close(&game->sandbox);
    cache_clear(&game->dice);
}

static Game *new_game(Arena *memory, const RulesFile *file, const Settings *settings,
                      size_t allowance) {
    Game *game = arena_allocate(memory, 1, sizeof *game);
    game->file = file;
    game->settings = settings;
    game->allowance = allowance;
    arena_adopt(memory, game, close_game);
    return game;
}

// Puts the state as it was when the file had loaded. Returns false if it met a mistake on the way.
static bool start_afresh(Game *game) {
    if (UNLIKELY(game->state == NOT_LOADED)) {
        sandbox_open(&game->sandbox, game->file->script, game);
        bool sound = sandbox_run(&game->sandbox, set_up) && sandbox_save(&game->sandbox);
        game->state = sound ? READY : BROKEN;
    }
    if (game->state == READY)
        sandbox_restore(&game->sandbox);
    return game->state == READY;
}

// A state that is too large to keep is loaded again when it is next wanted.
static void put_away(Game *game) {
    const Heap *heap = &game->sandbox.heap;
    game->result = NULL;
    game->narrator = NULL;
    game->runs++;
    if (UNLIKELY(game->dice.memory.total > FULL_DICE_CACHE))
        cache_clear(&game->dice);
    if (UNLIKELY(heap->now.reserved + heap->saved.reserved > game->allowance)) {
        close_game(game);
        game->state = NOT_LOADED;
    }
}

// The `return` that names this word, or else the `end` of play().
static size_t spot_of_result(lua_State *L, const char *word) {
    const Script *script = sandbox_of(L)->script;
    lua_Debug play;
    push_kept(L, PLAY);
    lua_getinfo(L, ">S", &play);
    for (const Token *token = script->tokens + 1; word && token->type != TOKEN_END; token++)
        if (token->use == QUOTES
                ? token_is_any(token - 1, STRINGS("return", "and", "or")) &&
                      strcmp(name_of(script, token), word) == 0
                : token_is(token - 1, "return") && token_is(token, word) &&
                      token->line >= play.linedefined && token->line <= play.lastlinedefined)
            return spot_of(script, token);
    return script_spot(script, play.lastlinedefined, "end");
}

static Outcome read_outcome(lua_State *L) {
    const char *word = lua_type(L, -1) == LUA_TSTRING ? lua_tostring(L, -1) : NULL;
    for (Outcome outcome = 0; word && outcome < OUTCOME_COUNT; outcome++)
        if (strcmp(word, outcome_names[outcome]) == 0)
            return outcome;
    ShortText found = value_in_words(L, -1);
    Text *advice = fresh_scratch(L);
    if (lua_isnil(L, -1))
        sandbox_stop(sandbox_of(L), spot_of_result(L, NULL),
                     "play() came to an end without saying who won. Every way through it needs "
                     "return \"win_a\", return \"win_b\" or return \"draw\".");
    Guess guess = {.typed = word ? word : ""};
    guess_offer_all(&guess, outcome_names);
    for (int side = 0; word && side < 2; side++)
        if (strcasestr(word, side_name(game_of(L)->settings, side)))
            guess.nearest = shortf("%s", outcome_names[side]);
    text_add_guess(advice, &guess);
    sandbox_stop(
        sandbox_of(L), spot_of_result(L, word ? word : found.text),
        "play() returned %s, but must return \"win_a\", \"win_b\", \"draw\" or \"unfinished\".%s",
        found.text, text_string(advice));
}

static int call_play(lua_State *L) {
    push_kept(L, PLAY);
    push_kept(L, SETTINGS);
    lua_call(L, 1, 1);
    game_of(L)->result->outcome = read_outcome(L);
    return 0;
}

// The file is loaded by the first game, where a mistake can be reported and no lock is held.
static void *prepare(const Settings *settings, PrepareContext context) {
    return new_game(context.memory, file_of(settings->rules), settings,
                    context.variants > 1 ? MOST_KEPT_BY_VARIANTS / (size_t)context.variants
                                         : SIZE_MAX);
}

static void play(void *prepared, Rng *rng, const Narrator *narrator, GameResult *result) {
    Game *game = prepared;
    bool sound = start_afresh(game);
    memset(result->metrics, 0, (size_t)game->file->rules.metric_count * sizeof *result->metrics);
    result->outcome = UNFINISHED;
    game->rng = rng;
    game->rng_at_last_stage = *rng;
    game->narrator = narrator;
    game->result = result;
    game->turns_ended = 0;
    game->steps_for_setup = 0;
    game->story_length = 0;
    memset(game->recent_dice, 0, sizeof game->recent_dice);
    sound = sound && sandbox_run(&game->sandbox, call_play);
    result->mistake = sound ? NULL : &game->sandbox.mistake;
    if (result->course)
        result->course->played_on = memcmp(rng, &game->rng_at_last_stage, sizeof *rng) != 0;
    put_away(game);
}

int64_t steps_of_last_game(const void *prepared) {
    const Game *game = prepared;
    return MOST_STEPS - game->sandbox.steps_left - game->steps_for_setup;
}

// The file's `check` returns nothing, or a reason and the names of up to two parameters.
static int call_check(lua_State *L) {
    Game *game = game_of(L);
    push_kept(L, CHECK);
    push_settings(L, game->settings);
    lua_call(L, 1, 3);
    // Lua's own way to refuse is `return nil, "why"`. But `return bad and "why", "men"` accepts.
    const char *second = lua_type(L, 2) == LUA_TSTRING ? lua_tostring(L, 2) : "";
    if (!lua_toboolean(L, 1) && strchr(second, ' ') &&
        !settings_find(game->settings, second, &(Slot){0})) {
        lua_remove(L, 1);
        lua_pushnil(L);
    }
    if (lua_type(L, 1) == LUA_TSTRING)
        add_conflict(game->conflicts, lua_isstring(L, 2) ? lua_tostring(L, 2) : "",
                     lua_tostring(L, 3), "%s", mistake_at(0, lua_tostring(L, 1)).reason);
    return 0;
}

static void check(const Settings *settings, Conflicts *conflicts) {
    const RulesFile *file = file_of(settings->rules);
    if (file->rules.like)
        file->rules.like->check(settings, conflicts);
    Game *checker = file->checker;
    if (!checker || conflicts->count > 0)
        return;
    bool sound = start_afresh(checker);
    checker->settings = settings;
    checker->conflicts = conflicts;
    sound = sound && sandbox_run(&checker->sandbox, call_check);
    checker->settings = NULL;
    put_away(checker);
    if (sound)
        return;
    const Mistake *mistake = &checker->sandbox.mistake;
    add_conflict(conflicts, "", NULL, "the check at %s:%d went wrong: %s", file->rules.file->name,
                 line_of((Place){file->rules.file, mistake->spot, NULL}), mistake->reason);
}

// The table of a built-in game is drawn by that game.
static void sketch(void *prepared, const Narrator *narrator) {
    const Settings *settings = ((Game *)prepared)->settings;
    const RuleSet *like = settings->rules->like;
    SCOPED(cache_clear) Cache cache = {0};
    like->sketch(like->prepare(settings, (PrepareContext){&cache.memory, &cache, &cache, 1}),
                 narrator);
}

typedef struct {
    Game game; // first, so that it leads here
    Arena *memory;
    RulesFile *file;
} Loading;

static int declare(lua_State *L) {
    Loading *loading = (Loading *)game_of(L);
    run_file(L);
    declare_rules(L, loading->memory, loading->file);
    if (push_kept(L, CHECK) == LUA_TFUNCTION)
        loading->file->checker =
            new_game(loading->memory, loading->file, NULL, MOST_KEPT_BY_CHECKER);
    return 0;
}

bool load_rules(Arena *memory, RulesFile *file, Faults *faults) {
    Loading loading = {{.file = file}, memory, file};
    Sandbox *sandbox = &loading.game.sandbox;
    sandbox_open(sandbox, file->script, &loading.game);
    bool sound = sandbox_run(sandbox, declare);
    close_game(&loading.game);
    RuleSet *rules = &file->rules;
    rules->file = file->script->source;
    rules->check = check;
    rules->prepare = prepare;
    rules->play = play;
    rules->sketch = rules->like && rules->like->sketch ? sketch : NULL;
    return sound || fault(faults, (Place){rules->file, sandbox->mistake.spot, NULL}, "%s",
                          sandbox->mistake.reason);
}
