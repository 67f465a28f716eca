// Turns the parameters into tables, and sets up the garrison.
#include "games/rorkes-drift-2002/game.h"

enum { USUAL_FIGHTS = 8 };

static Pool pool_of_fights(Cache *cache, int edge) {
    uint64_t wins = 0, losses = 0, rolls = (uint64_t)DIE_FACES * DIE_FACES;
    for (int british = 1; british <= DIE_FACES; british++) {
        for (int zulu = 1; zulu <= DIE_FACES; zulu++) {
            wins += british + edge > zulu;
            losses += british + edge < zulu;
        }
    }
    const Odds fight[] = {{0, chance_of(rolls - wins - losses, rolls)},
                          {1, chance_of(wins, rolls)},
                          {1U << LOSS_SHIFT, chance_of(losses, rolls)}};
    return pool_of_trials(cache, fight, COUNT_OF(fight), USUAL_FIGHTS);
}

static const uint32_t *half_rolls(Cache *cache) {
    const int sides = DIE_FACES;
    const void **cached = cache_entry(cache, "half rolls", &sides, sizeof sides);
    if (*cached)
        return *cached;
    uint32_t *halves = arena_allocate(&cache->memory, HALF_ROLLS, sizeof *halves);
    for (uint32_t way = 0; way < HALF_ROLLS; way++)
        for (uint32_t die = 0, rest = way; die < PACKED_DICE / 2; die++, rest /= DIE_FACES)
            halves[way] |= (1 + rest % DIE_FACES) << DIE_BITS * die;
    return *cached = halves;
}

// D29
static PackedDice scores_to_hit(const Drift2002Params *params, int score) {
    return packed_scores(least(score, params->fire.always_hits_on));
}

static void tabulate_ranges(Tables *tables, const Drift2002Params *params) {
    for (int distance = 0; distance <= params->lane_length; distance++) {
        const Range *band = NULL;
        FOR_EACH (range, params->ranges, params->range_count)
            if (range->up_to >= distance && (!band || range->up_to < band->up_to))
                band = range;
        if (!band)
            return;
        for (Grade grade = FIT; grade < GRADES; grade++) {
            int score = band->hits_on - tables->skill[grade];
            tables->to_hit[distance][true][grade] = scores_to_hit(params, score);
            tables->to_hit[distance][false][grade] =
                scores_to_hit(params, score + params->fire.independent);
        }
        for (int pinned = 0; pinned < 2; pinned++)
            tables->target_ranks.at[distance][pinned] =
                target_rank(params, distance, band->up_to, pinned);
        tables->longest_range = distance;
    }
}

static void post(Garrison *garrison, int id, int place, Party party) {
    garrison->groups[id].place = place;
    add_to(&garrison->at[place], id);
    add_men(garrison, id, FIT, party.fit);
    add_men(garrison, id, HURT, party.wounded);
}

static void set_up_garrison(Garrison *garrison, const Drift2002Params *params) {
    garrison->group_count = FIRST_SECTION + params->sections;
    post(garrison, HOSPITAL_PARTY, HOSPITAL, params->hospital);
    post(garrison, STORE_PARTY, STOREHOUSE, params->storehouse);
    for (int id = CHARD; id <= BROMHEAD; id++)
        post(garrison, id, YARD, (Party){.fit = id - CHARD < params->officers});
    for (int id = BOURNE; id <= DALTON; id++)
        post(garrison, id, YARD, (Party){.fit = id - BOURNE < params->other_leaders});
    post(garrison, REYNOLDS, YARD, (Party){.fit = params->surgeon});
    post(garrison, SMITH, YARD, (Party){.fit = params->chaplain});
    post(garrison, BUILDER, YARD, (Party){0});
    for (int id = FIRST_SECTION; id < garrison->group_count; id++)
        post(garrison, id, YARD, (Party){.fit = params->section_size});
    garrison->first_strength = garrison->strength;
    garrison->patient = params->patient ? IN_HOSPITAL : NO_PATIENT;
    garrison->redoubt = params->redoubt.built ? BUILT : NO_REDOUBT;
    garrison->barricaded = params->yard_barricade ? BIT(YARD) : 0;
}

void *drift_2002_prepare(const Settings *settings, PrepareContext context) {
    const Drift2002Params *params = settings->values;
    Game *game = arena_allocate(context.memory, 1, sizeof *game);
    Tables *tables = &game->tables;
    game->params = params;
    tables->halves = half_rolls(context.cache);
    for (int edge = -SURE_EDGE; edge <= SURE_EDGE; edge++)
        tables->fights[SURE_EDGE + edge] = pool_of_fights(context.cache, edge);
    tables->skill[HURT] = -params->wound.penalty;
    tables->skill[HERO] = params->hero.bonus;
    tabulate_ranges(tables, params);
    set_up_garrison(&tables->garrison, params);
    tables->induna_dice = table_unless_plain(context.cache, params->induna_dice);
    tables->officer_dice = table_unless_plain(context.cache, params->officer_dice);
    tables->fourth_dice = table_unless_plain(context.cache, params->fourth_dice);
    for (int i = 0; i < params->attack_count; i++)
        tables->ammunition[i] = table_unless_plain(context.cache, params->attacks[i].ammunition);
    return game;
}
