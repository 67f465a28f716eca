// The bag of chits, and what a unit does when its chit is drawn.
#pragma once

#include "games/rorkes-drift-2002/fire.h"
#include "games/rorkes-drift-2002/melee.h"
#include "games/rorkes-drift-2002/movement.h"

// A chit is a British group's number, or one of these.
enum { SNIPERS_CHIT = MOST_GROUPS, INDUNA_CHIT, FIRST_UNIT_CHIT, MOST_CHITS = UINT8_MAX };

enum { CHITS_PER_DRAW = 4 }; // as many as take_below() allows

typedef struct {
    uint8_t chits[MOST_CHITS]; // in the order in which they come out
    uint8_t count;
} Bag;

static inline void roll_for_units(Game *game) {
    for (int id = 0; id < game->params->zulu_units; id += PACKED_DICE)
        unpack_dice(roll_packed(&game->dice[FOR_UNITS], game->tables.halves), game->unit_dice + id);
}

// D6. Chits that could do nothing stay out, which leaves the order of the rest as it would be.
// So does that of a unit whose die will neither move nor rally it, if no points can be added.
static inline void fill_bag(const Game *game, Bag *bag) {
    const Drift2002Params *params = game->params;
    int lowest = spends_on_units(params) ? 1 : least(game->acts_on, params->pin.recover_on);
    int count = 0;
    FOR_EACH_OF (id, without(game->british.standing, UNARMED))
        bag->chits[count++] = (uint8_t)id;
    for (int id = 0; id < params->zulu_units; id++) {
        bag->chits[count] = (uint8_t)(FIRST_UNIT_CHIT + id);
        count += one_if(both(game->zulus.units[id].strength > 0, game->unit_dice[id] >= lowest));
    }
    for (int i = 0; params->spend_timing == OWN_CHIT && i < game->zulus.indunas; i++)
        bag->chits[count++] = INDUNA_CHIT;
    bag->chits[count++] = SNIPERS_CHIT;
    bag->count = (uint8_t)count;
}

// Fisher and Yates's shuffle. Settling the whole order first lets the processor read ahead.
static inline void shuffle_bag(Rng *rng, Bag *bag) {
    uint64_t draw = 0;
    // Were `i` an int, gcc would count it in 128 bits for the sake of take_below().
    for (uint8_t i = 1; i < bag->count; i++) {
        if (i % CHITS_PER_DRAW == 1)
            draw = rng_next(rng);
        int other = take_below(&draw, (uint8_t)(i + 1));
        uint8_t chit = bag->chits[i];
        bag->chits[i] = bag->chits[other];
        bag->chits[other] = chit;
    }
}

// acts && unit->distance == 0, in one test.
static inline bool acts_at_wall(const Unit *unit, bool acts) {
    return (unit->distance | !acts) == 0;
}

// D7, D28. `fresh` frontage is that of an extra turn.
static inline void zulu_turn(Game *game, int id, int die, bool fresh) {
    const Drift2002Params *params = game->params;
    Impi *zulus = &game->zulus;
    const Unit *unit = &zulus->units[id];
    bool pinned = has(zulus->pinned, id);
    int score = game->acts_on + value_if(pinned, params->pin.recover_on - game->acts_on);
    bool passed =
        zulu_roll(game, die, score, points_for_activation(params, zulus, unit), ON_ACTIVATION);
    remove_if(passed, &zulus->pinned, id);
    // Most turns end here, and without a branch on the die, which no processor could predict.
    bool acts = both(passed, !pinned), far = unit->distance > 0;
    advance(game, id, acts);
    if (!acts_at_wall(unit, acts))
        return;
    bool moved = far || move_at_wall(game, id);
    if ((params->activation_actions == ONE_ACTION && moved) ||
        !has(game->british.held, unit->place))
        return;
    int warriors =
        least(unit->strength, fresh ? params->melee.frontage : zulus->frontage[unit->lane]);
    zulus->frontage[unit->lane] -= fresh ? 0 : warriors;
    zulus_fight(game, id, warriors);
}

// D18, D38
static inline void offer_zulu_turn(Game *game, int id) {
    if (!wants_zulu_turn(game->params, &game->zulus, id) || has(game->zulu_extras, id) ||
        game->british.strength == 0 ||
        !zulus_pay(game, game->params->cost.zulu_turn, ON_ZULU_TURNS))
        return;
    add_to(&game->zulu_extras, id);
    zulu_turn(game, id, d6(game, FOR_EXTRA_TURNS), true);
}

// D7, D24. With one action, a group that stays fires if it can, and otherwise fights.
static inline void british_turn(Game *game, int id, bool extra) {
    const Group *group = &game->british.groups[id];
    bool one_action = game->params->activation_actions == ONE_ACTION;
    bool moved = move_group(game, id);
    game->work += group->size + game->params->zulu_units;
    if (one_action && moved)
        return;
    Mask targets = worthy_targets(game->params, &game->zulus, group);
    if (targets && group->ammunition > 0) {
        fire(game, id, chosen_target(&game->tables.target_ranks, &game->zulus, targets),
             both(!moved, !extra));
        if (one_action)
            return;
    }
    Mask enemies = in_contact_at(&game->zulus, group->place);
    if (enemies)
        british_fight(game, id, first_of(enemies));
}

// D24, D38. Any British chit will do for any group, so spend_timing does not touch this.
static inline void offer_british_turn(Game *game) {
    int cost = game->params->cost.british_turn;
    if (!both(game->british.points >= cost, game->zulus.close))
        return;
    int id = group_for_extra_turn(game->params, &game->british, &game->zulus, game->british_extras);
    if (id == NOBODY)
        return;
    british_pay(game, cost, ON_BRITISH_TURNS);
    add_to(&game->british_extras, id);
    british_turn(game, id, true);
}

// D8: what must wait for a commander's chit under own_chit.
static inline void induna_orders(Game *game) {
    buy_sniper(game);
    for (int id = 0; id < game->params->zulu_units; id++)
        offer_zulu_turn(game, id);
}

static inline void officer_orders(Game *game) {
    for (int id = FIRST_SECTION; !game->alarm && id < game->british.group_count; id++)
        if (game->british.groups[id].size > 0)
            move_early(game, id);
}

static inline void activate(Game *game, int chit) {
    bool any_time = game->params->spend_timing == ANY_TIME;
    if (chit >= FIRST_UNIT_CHIT) {
        int id = chit - FIRST_UNIT_CHIT;
        if (game->zulus.units[id].strength > 0)
            zulu_turn(game, id, game->unit_dice[id], false);
        if (any_time)
            offer_zulu_turn(game, id);
    } else if (chit == SNIPERS_CHIT) {
        if (any_time)
            buy_sniper(game);
        snipe(game);
    } else if (chit == INDUNA_CHIT) {
        induna_orders(game);
    } else if (game->british.groups[chit].size > 0) {
        if (!any_time && (chit == CHARD || chit == BROMHEAD))
            officer_orders(game);
        british_turn(game, chit, false);
        offer_british_turn(game);
    }
}
