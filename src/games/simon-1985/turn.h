// One side's card, increment by increment (S7, S8), and who has won.
#pragma once

#include "games/simon-1985/arrivals.h"
#include "games/simon-1985/charge.h"
#include "games/simon-1985/melee.h"

// A man's order counts as this much work, besides looking at his enemies and the cover.
enum { WORK_OF_AN_ORDER = 3, LOOKS_IN_A_STEP = 4 };

// UNFINISHED while both sides have a man in action, or able to arrive.
static inline Outcome outcome_so_far(const Game *game) {
    const Force *natives = &game->forces[NATIVES];
    if (game->forces[BRITISH].count == 0)
        return WIN_B;
    return natives->count > 0 || (natives->waiting > 0 && open_areas(game)) ? UNFINISHED : WIN_A;
}

// A man who has fired looks and thinks again only if something has changed.
static inline Order order_for(const Game *game, Man *man) {
    const View *view = &game->view;
    if (man->aimed_after == view->enemies->changes && can_repeat(view, &man->record, &man->volley))
        return man->volley;
    Order order =
        choose_order(view, &man->record, man->at, man->covered, look_round(view, man->at));
    if (order.kind == FIRE && would_repeat(view, &man->record)) {
        man->volley = order;
        man->aimed_after = view->enemies->changes;
    }
    return order;
}

// Only a charge brings a man into touch: a move that would end there is cut short.
static inline void move_man(Game *game, Man *man, Point goal) {
    Point from = man->at, to = step_towards(from, goal, game->params->move * INCH);
    while (UNLIKELY(is_within(nearest_enemy(&game->view, to), TOUCHING)) &&
           square_between(to, from) > 0)
        to = step_towards(to, from, TOUCHING / 2);
    put_man(game, man, to);
}

static inline void obey(Game *game, Man *man, Order order) {
    Man *enemies = game->forces[enemy_of(game->playing)].men;
    if (order.kind == FIRE) {
        fire(game, man, &enemies[order.enemy], order.rounds, order.chance);
    } else if (order.kind == CHARGE) {
        begin_charge(game, man, &enemies[order.enemy]);
        update_open_areas(game);
    } else if (order.kind == MOVE) {
        move_man(game, man, order.goal);
        TELL(game, simon_tell_move, man);
        update_open_areas(game);
    }
}

// Those who would rather charge, or are already at grips. Only the former ask how many there are.
static inline void count_the_ready(Game *game) {
    const Force *force = &game->forces[game->playing];
    int together = game->view.tactics->charge_together, ready = 0;
    if (both(together > 0, force->had_eager_man))
        FOR_EACH (man, force->in_action, force->count)
            ready +=
                either(!is_free(*man), would_rather_charge(&force->thresholds, &(*man)->record));
    game->view.storming = ready * PERCENT >= together * force->count;
}

static inline void give_orders(Game *game, int increment) {
    const Force *force = &game->forces[game->playing];
    count_the_ready(game);
    int looks =
        game->view.enemies->count + game->tables.field.cover_count + game->tables.field.area_count;
    game->work += force->count * (WORK_OF_AN_ORDER + looks / LOOKS_IN_A_STEP);
    for (Man **man = force->in_action, **end = man + force->count; man < end; man++)
        if (can_act(*man, increment))
            obey(game, *man, order_for(game, *man));
}

static inline bool has_use_for_a_card(Game *game) {
    const Force *force = &game->forces[game->playing];
    FOR_EACH (man, force->in_action, force->count)
        if (is_free(*man) && is_sure_to_act(&game->view, &(*man)->record))
            return true;
    count_the_ready(game);
    FOR_EACH (man, force->in_action, force->count)
        if (is_free(*man) && order_for(game, *man).kind != HOLD)
            return true;
    return false;
}

// Returns a place in the hand. A timed card is the highest if any man has a use for it.
static inline int choose_card(Game *game) {
    const Force *force = &game->forces[game->playing];
    const uint8_t *hand = force->deck.hand;
    int tactic = game->view.tactics->card, held = game->params->hand;
    if (tactic == CARD_RANDOM)
        return rng_below(&game->rng, held);
    int highest = place_of_card(hand, held, true);
    if (tactic == CARD_HIGHEST)
        return highest;
    return has_use_for_a_card(game) ? highest : place_of_card(hand, held, false);
}

// The end of a card, for men who met a charge or are down.
static inline void recover(Game *game) {
    const Force *force = &game->forces[game->playing];
    for (int i = 0; i < force->count; i++) {
        Man *man = force->in_action[i];
        man->spent = 0;
        if (UNLIKELY(man->down) && --man->down == 0)
            update_figure(game, man);
    }
}

// Charges are met in the first increment, while the defender's friends can still fire at them.
static inline void play_increments(Game *game, int increments) {
    bool charged = game->view.enemies->chargers > 0;
    for (int increment = 0; increment < increments && outcome_so_far(game) == UNFINISHED;
         increment++) {
        bool meeting = increment == 0 && charged;
        if (meeting) {
            closing_fire(game, increments);
            update_view(game);
        }
        give_orders(game, increment);
        if (meeting)
            charge_home(game);
        if (game->bout_count > 0) {
            melee_round(game);
            update_view(game);
        }
    }
    if (charged || game->params->fall_effect == FALLEN_KNOCKED_DOWN)
        recover(game);
}

static inline void play_card(Game *game, int side) {
    game->playing = side;
    update_view(game);
    if (side == NATIVES)
        arrive(game);
    int increments = play_from_hand(&game->forces[side].deck, choose_card(game));
    TELL(game, simon_tell_card, side, increments);
    play_increments(game, increments);
    TELL(game, simon_tell_card_over, side);
}
