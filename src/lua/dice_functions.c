#include "dice/notation.h"
#include "dice/roller.h"
#include "lua/arguments.h"
#include "lua/functions.h"
#include "lua/game.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_AT_ONCE = 1000000000 };
enum { STEPS_TO_CALL = 10, STEPS_TO_DRAW = 2, STEPS_TO_PLACE = 20, STEPS_TO_REFUSE = 1000 };

static Rng *dice_of(lua_State *L, const char *function) {
    take_steps(L, STEPS_TO_CALL);
    return game_in_play(L, function)->rng;
}

// Returns how many values were given.
static int expect_at_most(lua_State *L, int most, const char *usage) {
    int given = lua_gettop(L);
    if (UNLIKELY(given > most))
        raise_mistake(L, "there are too many values in the brackets: %s.", usage);
    return given;
}

static int return_whole(lua_State *L, lua_Integer number) {
    lua_pushinteger(L, number);
    return 1;
}

static int d6(lua_State *L) {
    expect_at_most(L, 0, "d6() is one die, and roll(\"3d6\") adds up three");
    return return_whole(L, roll_die(dice_of(L, "d6()"), DIE_FACES));
}

static int d(lua_State *L) {
    expect_at_most(L, 1, "d(10) is one die of ten sides, and roll(\"3d10\") adds up three");
    int sides = (int)whole_argument(L, 1, "the number of sides for d()", 1, MOST_AT_ONCE);
    return return_whole(L, roll_die(dice_of(L, "d()"), sides));
}

// The work has seldom been done in this game, so it is no reason to look at the clock.
static void pay_for_setup(lua_State *L, int64_t draws) {
    if (draws == 0)
        return;
    Sandbox *sandbox = sandbox_of(L);
    int64_t steps = STEPS_TO_DRAW * draws;
    sandbox->pause_at = sandbox->pause_at > steps ? sandbox->pause_at - steps : 0;
    take_steps(L, steps);
    game_of(L)->steps_for_setup += steps;
}

static NOINLINE Roller *find_roller(lua_State *L, const char *notation, size_t length) {
    Game *game = game_of(L);
    take_steps(L, (int64_t)length);
    Text *reason = fresh_scratch(L);
    Roller *roller = roller_of(&game->dice, notation, length, reason);
    if (UNLIKELY(!roller)) {
        take_steps(L, STEPS_TO_REFUSE *
                          (int64_t)least_u64(length + 1,
                                             LONGEST_NOTATION)); // its pieces stay in the cache
        raise_mistake(L, "%s cannot be rolled. %s", quoted(notation).text, text_string(reason));
    }
    pay_for_setup(L, roller_setup_cost(roller, game->runs));
    return roller;
}

static inline Roller *roller_of_text(lua_State *L, const char *notation, size_t length) {
    if (length == 0 || length >= sizeof(uint64_t))
        return find_roller(L, notation, length);
    uint64_t letters = length;
    for (size_t i = 0; i < length; i++)
        letters = letters << 8 | (unsigned char)notation[i];
    RecentDice *recent =
        &game_of(L)->recent_dice[(letters * UINT64_C(0x9e3779b97f4a7c15) >> 32) % RECENT_DICE];
    if (recent->letters != letters)
        *recent = (RecentDice){letters, find_roller(L, notation, length)};
    return recent->roller;
}

static inline Roller *roller_argument(lua_State *L, int index, const char *function) {
    if (UNLIKELY(lua_type(L, index) != LUA_TSTRING))
        raise_mistake(L,
                      "the dice for %s are %s, but must be in quotation marks, such as \"2d6\", or "
                      "a parameter of dice.",
                      function, value_in_words(L, index).text);
    size_t length = 0;
    const char *notation = lua_tolstring(L, index, &length);
    return roller_of_text(L, notation, length);
}

static int roll_notation(lua_State *L) {
    expect_at_most(L, 1, "write roll(\"2d6\"), or roll(n .. \"d6\") for n dice");
    Rng *rng = dice_of(L, "roll()");
    const Roller *roller = roller_argument(L, 1, "roll()");
    take_steps(L, STEPS_TO_DRAW * roller_cost(roller));
    return return_whole(L, roller_roll(rng, roller));
}

// A roll reaches a score of 4.5 by being 5, but that is more often a slip than meant.
static int hits(lua_State *L) {
    int given = expect_at_most(L, 3, "write hits(dice, score), or hits(dice, score, \"2d6\")");
    Rng *rng = dice_of(L, "hits()");
    lua_Integer n = whole_argument(L, 1, "the number of dice for hits()", 0, MOST_AT_ONCE);
    lua_Integer score = whole_argument(L, 2, "the score for hits()", -MOST_AT_ONCE, MOST_AT_ONCE);
    Roller *roller = given < 3 ? roller_of_text(L, "d6", 2) : roller_argument(L, 3, "hits()");
    pay_for_setup(L, roller_score_setup_cost(roller, score, game_of(L)->runs));
    take_steps(L, STEPS_TO_DRAW *
                      (int64_t)least_u64((uint64_t)roller_hits_cost(roller, n), MOST_STEPS));
    return return_whole(L, roller_hits(rng, &game_of(L)->dice, roller, n, score));
}

static int highest_first(const void *a, const void *b) {
    return *(const int *)b - *(const int *)a;
}

static int dice(lua_State *L) {
    enum { FEW = 32 };
    expect_at_most(L, 2, "dice(3) is a list of three d6, and dice(3, 10) of three d10");
    Rng *rng = dice_of(L, "dice()");
    int n = (int)whole_argument(L, 1, "the number of dice for dice()", 0, MOST_AT_ONCE);
    int sides = lua_gettop(L) < 2
                    ? DIE_FACES
                    : (int)whole_argument(L, 2, "the number of sides for dice()", 1, MOST_AT_ONCE);
    take_steps(L, (int64_t)n * (n > FEW ? 5 : 1) * STEPS_TO_PLACE);
    int few[FEW], *rolls = n > FEW ? lua_newuserdatauv(L, (size_t)n * sizeof *rolls, 0) : few;
    for (int i = 0; i < n; i++) {
        int die = roll_die(rng, sides), at = i;
        for (; n <= FEW && at > 0 && rolls[at - 1] < die; at--)
            rolls[at] = rolls[at - 1];
        rolls[at] = die;
    }
    if (n > FEW)
        qsort(rolls, (size_t)n, sizeof *rolls, highest_first);
    lua_createtable(L, n, 0);
    for (int i = 0; i < n; i++) {
        lua_pushinteger(L, rolls[i]);
        lua_rawseti(L, -2, i + 1);
    }
    return 1;
}

static int chance(lua_State *L) {
    const double rounding = 1e-9; // 0.7 + 0.2 + 0.1 need not come to 1 exactly
    expect_at_most(L, 1, "write chance(0.25) or chance(1/4)");
    Rng *rng = dice_of(L, "chance()");
    double share = lua_type(L, 1) == LUA_TNUMBER ? lua_tonumber(L, 1) : NAN;
    if (UNLIKELY(!(share >= -rounding && share <= 1 + rounding)))
        raise_mistake(
            L, "the chance is %s, but must be a number from 0 to 1: 25%% is chance(0.25).%s",
            value_in_words(L, 1).text,
            isfinite(share) ? " If it can run over, use math.min(1, x) or math.max(0, x)." : "");
    lua_pushboolean(L, happens(rng, chance_from_real(share > 0 ? share : 0)));
    return 1;
}

static int list_argument(lua_State *L, const char *function) {
    if (UNLIKELY(!lua_istable(L, 1) || lua_gettop(L) > 1))
        raise_mistake(L, "%s takes one list in braces, as in %s({ \"left\", \"right\" }).",
                      function, function);
    return (int)least_u64(lua_rawlen(L, 1), MOST_AT_ONCE);
}

static int pick(lua_State *L) {
    Rng *rng = dice_of(L, "pick()");
    int length = list_argument(L, "pick");
    if (UNLIKELY(length == 0))
        raise_mistake(L, "pick() was given an empty list. Test first with `if #list > 0 then`.");
    lua_rawgeti(L, 1, roll_die(rng, length));
    return 1;
}

static int shuffle(lua_State *L) {
    Rng *rng = dice_of(L, "shuffle()");
    int length = list_argument(L, "shuffle");
    take_steps(L, (int64_t)length * STEPS_TO_PLACE);
    for (int last = length; last > 1; last--) {
        int other = roll_die(rng, last);
        lua_rawgeti(L, 1, last);
        lua_rawgeti(L, 1, other);
        lua_rawseti(L, 1, last);
        lua_rawseti(L, 1, other);
    }
    return 1;
}

static int math_random(lua_State *L) {
    expect_at_most(L, 2, "write math.random(6) or math.random(2, 5)");
    Rng *rng = dice_of(L, "math.random()");
    int count = lua_gettop(L);
    if (count == 0) {
        lua_pushnumber(L, (double)(rng_next(rng) >> 11) * 0x1p-53);
        return 1;
    }
    lua_Integer low = count == 1 ? 1
                                 : whole_argument(L, 1, "the lowest number for math.random()",
                                                  LUA_MININTEGER, LUA_MAXINTEGER);
    lua_Integer high =
        whole_argument(L, count, "the highest number for math.random()", low, LUA_MAXINTEGER);
    Uint128 span = (Uint128)((uint64_t)high - (uint64_t)low) + 1;
    uint64_t drawn = (uint64_t)low + (uint64_t)(rng_next(rng) * span >> 64);
    return return_whole(L, (lua_Integer)drawn);
}

static int math_randomseed(lua_State *L) {
    (void)L;
    return 0;
}

void open_dice_functions(lua_State *L) {
    lua_pushglobaltable(L);
    luaL_setfuncs(L,
                  (luaL_Reg[]){{"d6", d6},
                               {"d", d},
                               {"roll", roll_notation},
                               {"dice", dice},
                               {"hits", hits},
                               {"chance", chance},
                               {"pick", pick},
                               {"shuffle", shuffle},
                               {0}},
                  0);
    lua_getfield(L, -1, "math");
    luaL_setfuncs(L, (luaL_Reg[]){{"random", math_random}, {"randomseed", math_randomseed}, {0}},
                  0);
    lua_pop(L, 2);
}
