// A turn: every chit in the bag, and what its unit does.
#pragma once

#include "games/rorkes-drift-2002/combat.h"
#include "games/rorkes-drift-2002/command.h"

// A chit is a British group's number, or one of these.
enum { SNIPERS_CHIT = MOST_GROUPS, INDUNA_CHIT, FIRST_UNIT_CHIT, MOST_CHITS = UINT8_MAX };

enum { CHITS_PER_DRAW = 4 }; // as many as take_below() allows

typedef struct {
    uint8_t chits[MOST_CHITS]; // in the order in which they come out
    uint8_t count;
} Bag;

static inline void roll_for_units(Game *game) {
    for (int id = 0; id < game->params->zulu_units; id += HANDFUL)
        spread_handful(roll_handful(&game->rng, game->charts.halves), game->unit_dice + id);
}

// D6. Chits that could do nothing stay out, which leaves the order of the rest as it would be.
// So does that of a unit whose die will neither move nor rally it, if no points can be added.
static inline void fill_bag(const Game *game, Bag *bag) {
    const Drift2002Params *params = game->params;
    int lowest = spends_on_units(params) ? 1 : least(game->acts_on, params->pin.recover_on);
    int count = 0;
    FOR_EACH_OF(id, game->british.standing & ~UNARMED) {
        bag->chits[count++] = (uint8_t)id;
    }
    for (int id = 0; id < params->zulu_units; id++) {
        bag->chits[count] = (uint8_t)(FIRST_UNIT_CHIT + id);
        count += (game->zulus.units[id].strength > 0) & (game->unit_dice[id] >= lowest);
    }
    for (int i = 0; params->spend_timing == OWN_CHIT && i < game->zulus.indunas; i++)
        bag->chits[count++] = INDUNA_CHIT;
    bag->chits[count++] = SNIPERS_CHIT;
    bag->count = (uint8_t)count;
}

// Fisher and Yates's shuffle. Settling the whole order first lets the processor see it coming.
static inline void shake_bag(Rng *rng, Bag *bag) {
    uint64_t luck = 0;
    // Were `i` an int, gcc would count it in 128 bits for the sake of take_below().
    for (uint8_t i = 1; i < bag->count; i++) {
        if (i % CHITS_PER_DRAW == 1)
            luck = rng_next(rng);
        int other = take_below(&luck, (uint8_t)(i + 1));
        uint8_t chit = bag->chits[i];
        bag->chits[i] = bag->chits[other];
        bag->chits[other] = chit;
    }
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

static inline void sight_unit(Game *game, int id) {
    Impi *zulus = &game->zulus;
    int distance = zulus->units[id].distance;
    zulus->in_sight |= BIT(id) & -(Mask)(distance <= game->sight);
    zulus->close |= BIT(id) & -(Mask)(distance <= game->close_range);
}

// D28: a move towards the wall, or none if the unit does not `go`.
static inline void advance(Game *game, int id, bool go) {
    Impi *zulus = &game->zulus;
    int distance = greatest(0, zulus->units[id].distance - (game->params->zulu_move & -go));
    zulus->units[id].distance = distance;
    zulus->in_contact |= (Mask)(distance == 0) << id;
    sight_unit(game, id);
    game->alarm |= distance <= game->params->alarm_range;
}

// D28: a unit that has reached the wall may go along it or over it. Returns whether it moved.
static inline bool move_at_wall(Game *game, int id) {
    Impi *zulus = &game->zulus;
    Unit *unit = &zulus->units[id];
    int lane = unit->inside ? unit->lane : chosen_lane(game->params, zulus, &game->british, unit);
    if (lane != unit->lane) {
        unit->lane = lane;
        unit->has_shifted = true;
        zulus->trodden |= BIT(lane);
        place_unit(zulus, id, lane);
    } else if (!(game->british.held & BIT(unit->place))) {
        press_inside(game, id);
    } else {
        return false;
    }
    return true;
}

// D7, D28. `fresh` frontage is that of an extra turn.
static inline void zulu_turn(Game *game, int id, int die, bool fresh) {
    const Drift2002Params *params = game->params;
    Impi *zulus = &game->zulus;
    const Unit *unit = &zulus->units[id];
    bool pinned = zulus->pinned & BIT(id);
    int score = game->acts_on + ((params->pin.recover_on - game->acts_on) & -pinned);
    bool passed =
        zulu_roll(game, die, score, points_for_activation(params, zulus, unit), ON_ACTIVATION);
    zulus->pinned &= ~((Mask)passed << id);
    // Most turns end here, and without a branch on the die, which no processor could foresee.
    bool acts = passed & !pinned, far = unit->distance > 0;
    advance(game, id, acts);
    if ((unit->distance | !acts) != 0)
        return;
    bool moved = far || move_at_wall(game, id);
    if ((params->activation_actions == ONE_ACTION && moved) ||
        !(game->british.held & BIT(unit->place)))
        return;
    int warriors =
        least(unit->strength, fresh ? params->melee.frontage : zulus->frontage[unit->lane]);
    zulus->frontage[unit->lane] -= fresh ? 0 : warriors;
    zulus_fight(game, id, warriors);
}

// D18
static inline void offer_zulu_turn(Game *game, int id) {
    if (!wants_zulu_turn(game->params, &game->zulus, id) || game->zulu_extras & BIT(id) ||
        game->british.strength == 0 ||
        !zulus_pay(game, game->params->cost.zulu_turn, ON_ZULU_TURNS))
        return;
    game->zulu_extras |= BIT(id);
    zulu_turn(game, id, d6(game), true);
}

static inline void march(Game *game, int id, int place) {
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

static inline bool move_group(Game *game, int id) {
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
    Mask targets = worthy_targets(game->params, &game->zulus, group);
    if (targets && group->ammunition > 0) {
        fire(game, id, chosen_target(game->params, &game->zulus, targets), !(moved | extra));
        if (one_action)
            return;
    }
    Mask enemies = in_contact_at(&game->zulus, group->place);
    if (enemies)
        british_fight(game, id, first_of(enemies));
}

// D24 lets this be bought for any group on any British chit, so spend_timing does not touch it.
static inline void offer_british_turn(Game *game) {
    int cost = game->params->cost.british_turn;
    if ((game->british.points < cost) | !game->zulus.close)
        return;
    int id = group_for_extra_turn(game->params, &game->british, &game->zulus, game->british_extras);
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

// D35: the light changes only between turns.
static inline void look_out(Game *game) {
    game->sight = range_of_sight(game);
    game->close_range = least(game->sight, game->params->ranges[0].up_to);
    game->zulus.in_sight = game->zulus.close = 0;
    for (int id = 0; id < game->params->zulu_units; id++)
        sight_unit(game, id);
}

static inline void begin_turn(Game *game) {
    game->turn++;
    game->metrics[TURNS]++;
    if (game->turn == 1 || game->sight != range_of_sight(game))
        look_out(game);
    game->acts_on =
        game->params->acts_on + game->attack->zulus_tired * game->params->fatigue.penalty;
    roll_for_units(game);
    game->zulu_extras = game->british_extras = 0;
    for (int zone = 0; zone < ZONES; zone++)
        game->zulus.frontage[zone] = game->params->melee.frontage;
}

// D6, D9, D10. Returns whether the attack goes on.
static inline bool play_turn(Game *game) {
    Bag bag;
    begin_turn(game);
    TELL(game, narrate(game->narrator, LINE_HEADING, "Turn %d", game->turn));
    fill_bag(game, &bag);
    shake_bag(&game->rng, &bag);
    game->work += bag.count + game->params->zulu_units;
    for (int i = 0; i < bag.count && game->british.strength > 0; i++)
        activate(game, bag.chits[i]);
    TELL(game, drift_2002_tell_turn(game));
    if (game->british.strength == 0)
        return false;
    check_buildings(game);
    bool goes_on = check_resolve(game);
    if (game->params->fourth_roll == AFTER_TURN && game->fourth_ahead &&
        game->turn == game->params->fourth_turn)
        roll_for_fourth(game);
    return goes_on;
}
