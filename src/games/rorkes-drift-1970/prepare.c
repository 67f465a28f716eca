// Turns the scores of the fire and melee tables into pools, so that like rolls take one draw.
#include "games/rorkes-drift-1970/prepare.h"

#include <math.h>

// One fight: the natural 2d6 rolls that it needs, with every modifier taken off.
typedef struct {
    int zulus; // against one defender
    int defender_kills_on, zulu_kills_on, zulu_passes_on;
    int at_wall; // in the open there is nothing to pass, and the pools are much smaller for it
} Fight;

// Scores that mean the same share their pools.
static int effective(int score) {
    return clamp(score, dice_lowest(TWO_D6), dice_highest(TWO_D6) + 1);
}

static LanePool shot_pool(Cache *cache, int score) {
    score = effective(score);
    const void **pool = cache_entry(cache, "drift shots", &score, sizeof score);
    if (!*pool) {
        Chance hit = chance_to_reach(TWO_D6, score);
        *pool =
            lane_pool(cache, (Odds[]){{0, CERTAIN - hit}, {1, hit}}, 2, SHOTS_AT_ONCE, SHOT_BITS);
    }
    return *(const LanePool *)*pool;
}

static LanePool pool_of_two_dice(Cache *cache) {
    Odds die[DIE_FACES];
    for (int i = 0; i < DIE_FACES; i++)
        die[i] = (Odds){(uint64_t)i + 1, CERTAIN / DIE_FACES};
    return *lane_pool(cache, die, DIE_FACES, 2, SHOT_BITS);
}

// Adds to the entry that has the same value, if there is one. Returns the new count.
static int add_odds(Odds *odds, int count, Odds more) {
    for (int i = 0; i < count; i++)
        if (odds[i].value == more.value) {
            odds[i].chance += more.chance;
            return count;
        }
    odds[count] = more;
    return count + (more.chance > 0);
}

typedef enum { HELD, SLIPS_PAST, KILLS, BLOW_COUNT } Blow;

// Every way that a fight can end, with its chance. Returns how many there are.
static int fight_odds(Fight fight, Odds *odds) {
    Chance falls = chance_to_reach(TWO_D6, fight.defender_kills_on);
    Chance kills = chance_to_reach(TWO_D6, fight.zulu_kills_on);
    Chance passes = chance_to_reach(TWO_D6, fight.zulu_passes_on);
    const Chance blows[BLOW_COUNT] = {CERTAIN - passes, passes - kills, kills};
    const Chance no_blow[BLOW_COUNT] = {[HELD] = CERTAIN};
    const Chance *second_blows = fight.zulus == 2 ? blows : no_blow;

    int count = 0;
    for (int dead = 0; dead <= 1; dead++)
        for (int first = HELD; first < BLOW_COUNT; first++)
            for (int second = HELD; second < BLOW_COUNT; second++) {
                int killed = first == KILLS || second == KILLS;
                int passed = fight.at_wall ? (first != HELD && !dead) + (second != HELD) : 0;
                int value =
                    dead << ZULUS_DEAD_AT | killed << DEFENDERS_DEAD_AT | passed << PASSED_AT;
                Chance chance = chance_of_both(blows[first], second_blows[second]);
                chance = chance_of_both(chance, dead ? falls : CERTAIN - falls);
                count = add_odds(odds, count, (Odds){(uint64_t)value, chance});
            }
    return count;
}

static LanePool fight_pool(Cache *cache, Fight fight) {
    fight = (Fight){fight.zulus, effective(fight.defender_kills_on), effective(fight.zulu_kills_on),
                    effective(fight.zulu_passes_on), fight.at_wall};
    int most = fight.zulus == 2 ? PAIRS_AT_ONCE : SINGLES_AT_ONCE;
    const void **pool = cache_entry(cache, "drift fights", &fight, sizeof fight);
    if (!*pool) {
        Odds odds[MOST_TRIAL_VALUES];
        int count = fight_odds(fight, odds);
        *pool = lane_pool(cache, odds, count, most, FIGHT_BITS);
    }
    return *(const LanePool *)*pool;
}

static Fight doubled(const Drift1970Params *params, Fight fight) {
    fight.zulus = 2;
    fight.zulu_kills_on -= params->two_to_one_bonus;
    fight.zulu_passes_on -= params->two_to_one_bonus;
    return fight;
}

static Barricade melee_row(const Drift1970Params *params, const char *name) {
    Barricade row =
        params->barricades[find_row(params->barricades, params->barricade_count, sizeof row, name)];
    if (params->melee_columns == COLUMNS_NAME_ROLLER)
        return (Barricade){.zulu_dies_on = row.english_dies_on,
                           .english_dies_on = row.zulu_dies_on};
    return row;
}

static Fight fight_at_wall(const Drift1970Params *params, const Zone *zone, const Barricade *open) {
    Barricade row = melee_row(params, zone->barricade);
    if (params->zulu_at_wall == ZULU_IN_OPEN)
        row.zulu_dies_on = open->zulu_dies_on;
    if (zone->ledge) {
        row.zulu_dies_on -= params->ledge_bonus;
        row.english_dies_on += params->ledge_penalty;
    }
    return (Fight){1, row.zulu_dies_on, row.english_dies_on,
                   row.english_dies_on - params->breakthrough_margin, true};
}

static void prepare_melee(Tables *tables, Cache *cache) {
    const Drift1970Params *params = tables->params;
    Barricade open = melee_row(params, OPEN_ROW);
    Fight inside = {1, open.zulu_dies_on, open.english_dies_on, open.english_dies_on, false};
    LanePool singles = fight_pool(cache, inside),
             pairs = fight_pool(cache, doubled(params, inside));
    for (int lane = 0; lane < I32_LANES; lane++) {
        tables->in_open.one_to_one[lane] = singles;
        tables->in_open.two_to_one[lane] = pairs;
    }

    // Spare lanes draw for no fights, which any pool can do.
    tables->walls[tables->group_count - 1].at_wall = tables->in_open;
    for (int i = 0; i < params->zone_count; i++) {
        const Zone *zone = &params->zones[i];
        Walls *walls = &tables->walls[i / I32_LANES];
        Fight fight = fight_at_wall(params, zone, &open);
        walls->frontage[i % I32_LANES] = zone->frontage;
        walls->firing_line[i % I32_LANES] = params->ranks * zone->frontage;
        walls->at_wall.one_to_one[i % I32_LANES] = fight_pool(cache, fight);
        walls->at_wall.two_to_one[i % I32_LANES] = fight_pool(cache, doubled(params, fight));
    }
}

// In floating point, 7% of 100 is a hair more than 7.
static int losses_to_test(const Drift1970Params *params, int wave_size) {
    const double hair = 1e-9;
    return (int)ceil(params->morale.test_at * wave_size - hair);
}

static void prepare_waves(Tables *tables) {
    const Drift1970Params *params = tables->params;
    tables->waves =
        least(least(params->zones_attacked, params->zone_count), params->zulus / params->min_wave);
    tables->wave_size = params->zulus / tables->waves;
    tables->large_waves = params->zulus % tables->waves;
    tables->test_at = losses_to_test(params, tables->wave_size);
    tables->large_test_at = losses_to_test(params, tables->wave_size + 1);
}

// Half of a frontage is the most pairs that it can hold.
static bool needs_long_rolls(const Tables *tables) {
    const Drift1970Params *params = tables->params;
    FOR_EACH (zone, params->zones, params->zone_count)
        if (zone->frontage > least(SINGLES_AT_ONCE, 2 * PAIRS_AT_ONCE) ||
            params->ranks * zone->frontage > SHOTS_AT_ONCE)
            return true;
    return greatest(params->officers * params->pistol.shots, tables->rifle_groups) > SHOTS_AT_ONCE;
}

void *drift_1970_prepare(const Settings *settings, PrepareContext context) {
    const Drift1970Params *params = settings->values;
    Tables *tables = arena_allocate(context.memory, 1, sizeof *tables);
    tables->params = params;
    tables->group_count = (params->zone_count + I32_LANES - 1) / I32_LANES;
    tables->rifle_groups = params->zulu_riflemen / params->zulu_rifle_group;
    tables->rifles = shot_pool(context.cache, params->fire_hit);
    tables->pistols = shot_pool(context.cache, params->fire_hit - params->pistol.bonus);
    tables->zulu_rifles = shot_pool(context.cache, params->zulu_rifle_hit);
    tables->morale_dice = pool_of_two_dice(context.cache);
    tables->long_rolls = needs_long_rolls(tables);
    prepare_waves(tables);
    prepare_melee(tables, context.cache);
    return tables;
}
