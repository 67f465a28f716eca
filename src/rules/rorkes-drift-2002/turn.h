// A turn: every chit in the bag, and what its unit does.
#pragma once

#include "rules/rorkes-drift-2002/combat.h"
#include "rules/rorkes-drift-2002/command.h"

// A chit is a British group's number, or one of these.
enum { SNIPERS_CHIT = MOST_GROUPS, INDUNA_CHIT, FIRST_UNIT_CHIT, MOST_CHITS = UINT8_MAX };

typedef struct {
    uint8_t chits[MOST_CHITS];
    int count;
} Bag;

// D6. Chits that could do nothing stay out, which leaves the order of the rest as it would be.
static inline void fill_bag(const Game *game, Bag *bag) {
    int count = 0;
    for (int id = 0; id < game->british.group_count; id++) {
        bag->chits[count] = (uint8_t)id;
        count += is_armed(id) & (game->british.groups[id].size > 0);
    }
    for (int id = 0; id < game->params->zulu_units; id++) {
        bag->chits[count] = (uint8_t)(FIRST_UNIT_CHIT + id);
        count += game->zulus.units[id].strength > 0;
    }
    for (int i = 0; game->params->spend_timing == OWN_CHIT && i < game->zulus.indunas; i++)
        bag->chits[count++] = INDUNA_CHIT;
    bag->chits[count++] = SNIPERS_CHIT;
    bag->count = count;
}

ALWAYS_INLINE int draw_chit(Rng *rng, Bag *bag) {
    int at = rng_below(rng, bag->count), chit = bag->chits[at];
    bag->chits[at] = bag->chits[--bag->count];
    return chit;
}

// A unit at an empty wall crosses it, and one inside makes for the yard or else a zone's rear.
static inline void press_inside(Game *game, int id) {
    Unit *unit = &game->zulus.units[id];
    if (!unit->inside) {
        unit->inside = true;
        game->metrics[BREACHES]++;
        game->news[unit->lane].broke_in += unit->strength;
    }
    place_unit(&game->zulus, id,
               game->british.held & BIT(YARD) ? YARD : zone_to_storm(&game->british));
}

// D28. Returns whether the unit moved.
ALWAYS_INLINE bool move_unit(Game *game, int id) {
    Impi *zulus = &game->zulus;
    Unit *unit = &zulus->units[id];
    int lane = unit->inside ? unit->lane : chosen_lane(game->params, zulus, &game->british, unit);
    if (lane != unit->lane) {
        unit->lane = lane;
        unit->has_shifted = true;
        zulus->trodden |= BIT(lane);
        place_unit(zulus, id, lane);
    } else if (unit->distance > 0) {
        unit->distance = greatest(0, unit->distance - game->params->zulu_move);
        zulus->in_contact |= (Mask)(unit->distance == 0) << id;
        game->nearest = least(game->nearest, unit->distance);
        game->alarm |= unit->distance <= game->params->alarm_range;
    } else if (!(game->british.held & BIT(unit->place))) {
        press_inside(game, id);
    } else {
        return false;
    }
    return true;
}

// D7, D28. `fresh` frontage is that of an extra turn.
static inline void zulu_turn(Game *game, int id, bool fresh) {
    const FerreeParams *params = game->params;
    Impi *zulus = &game->zulus;
    const Unit *unit = &zulus->units[id];
    bool pinned = zulus->pinned & BIT(id);
    int score = pinned ? params->pin.recover_on
                       : params->acts_on + game->attack->zulus_tired * params->fatigue.penalty;
    bool passed = zulu_roll(game, score, points_for_activation(params, zulus, unit), ON_ACTIVATION);
    zulus->pinned &= ~((Mask)passed << id);
    if (pinned | !passed)
        return;
    bool moved = move_unit(game, id);
    if (unit->distance > 0 || (params->activation_actions == ONE_ACTION && moved) ||
        !(game->british.held & BIT(unit->place)))
        return;
    int warriors =
        least(unit->strength, fresh ? params->melee.frontage : zulus->frontage[unit->lane]);
    zulus->frontage[unit->lane] -= fresh ? 0 : warriors;
    zulus_fight(game, id, warriors);
}

// D18
ALWAYS_INLINE void offer_zulu_turn(Game *game, int id) {
    if (!wants_zulu_turn(game->params, &game->zulus, id) || game->zulu_extras & BIT(id) ||
        game->british.strength == 0 ||
        !zulus_pay(game, game->params->cost.zulu_turn, ON_ZULU_TURNS))
        return;
    game->zulu_extras |= BIT(id);
    zulu_turn(game, id, true);
}

ALWAYS_INLINE void march(Game *game, int id, int place) {
    place_group(&game->british, id, place);
    game->news[place].arrived |= BIT(id);
}

// D23. Returns whether the section moved.
static inline bool move_early(Game *game, int id) {
    int place = chosen_place(game->params, &game->british, &game->zulus, id);
    if (place == game->british.groups[id].place || !wants_early_move(game->params) ||
        !british_pay(game, game->params->cost.early_move, ON_EARLY_MOVES))
        return false;
    march(game, id, place);
    return true;
}

ALWAYS_INLINE bool move_group(Game *game, int id) {
    int place = chosen_place(game->params, &game->british, &game->zulus, id);
    if (place == game->british.groups[id].place)
        return false;
    if (id >= FIRST_SECTION && !game->alarm)
        return game->params->spend_timing == ANY_TIME && move_early(game, id);
    march(game, id, place);
    return true;
}

// D7, D24. With one action, a group that stays fires if it can, and otherwise fights.
static inline void british_turn(Game *game, int id, bool extra) {
    const Group *group = &game->british.groups[id];
    bool one_action = game->params->activation_actions == ONE_ACTION;
    bool moved = move_group(game, id);
    game->work += group->size + game->params->zulu_units;
    if (one_action && moved)
        return;
    int target = chosen_target(game->params, &game->zulus, group, game->sight);
    if (target != NOBODY && group->ammunition > 0) {
        fire(game, id, target, !(moved | extra));
        if (one_action)
            return;
    }
    Mask enemies = in_contact_at(&game->zulus, group->place);
    if (enemies)
        british_fight(game, id, first_of(enemies));
}

// D24 lets this be bought for any group on any British chit, so spend_timing does not touch it.
ALWAYS_INLINE void offer_british_turn(Game *game) {
    int cost = game->params->cost.british_turn;
    if ((game->british.points < cost) | (game->nearest > game->params->ranges[0].up_to))
        return;
    int id = group_for_extra_turn(game->params, &game->british, &game->zulus, game->british_extras,
                                  game->sight);
    if (id == NOBODY)
        return;
    british_pay(game, cost, ON_BRITISH_TURNS);
    game->british_extras |= BIT(id);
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

ALWAYS_INLINE void activate(Game *game, int chit) {
    bool any_time = game->params->spend_timing == ANY_TIME;
    if (chit >= FIRST_UNIT_CHIT) {
        int id = chit - FIRST_UNIT_CHIT;
        if (game->zulus.units[id].strength > 0)
            zulu_turn(game, id, false);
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

static inline void begin_turn(Game *game) {
    game->turn++;
    game->metrics[TURNS]++;
    game->sight = range_of_sight(game);
    game->zulu_extras = game->british_extras = 0;
    for (int zone = 0; zone < ZONES; zone++)
        game->zulus.frontage[zone] = game->params->melee.frontage;
}

// D6, D9, D10. Returns whether the attack goes on.
static inline bool play_turn(Game *game) {
    Bag bag;
    begin_turn(game);
    NARRATE_HEADING(game->narrator, "Turn %d", game->turn);
    fill_bag(game, &bag);
    game->work += bag.count;
    while (bag.count > 0 && game->british.strength > 0)
        activate(game, draw_chit(&game->rng, &bag));
    TELL(game, ferree_tell_turn(game));
    if (game->british.strength == 0)
        return false;
    check_buildings(game);
    bool goes_on = check_resolve(game);
    if (game->params->fourth_roll == AFTER_TURN && game->fourth_ahead &&
        game->turn == game->params->fourth_turn)
        roll_for_fourth(game);
    return goes_on;
}
