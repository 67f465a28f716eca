// One side's card, increment by increment (S7, S8), and who has won.
#pragma once

#include "rules/simon-1985/arrivals.h"
#include "rules/simon-1985/charge.h"
#include "rules/simon-1985/melee.h"

// A man's order counts as this much work, besides looking at his enemies and the cover.
enum { WORK_OF_AN_ORDER = 3, LOOKS_IN_A_STEP = 4 };

// UNFINISHED while both sides have a man in action, or able to arrive.
static inline Outcome standing_of(const Game *game) {
    const Force *natives = &game->forces[NATIVES];
    if (game->forces[BRITISH].count == 0)
        return WIN_B;
    return natives->count > 0 || (natives->waiting > 0 && open_areas(game)) ? UNFINISHED : WIN_A;
}

// Only a charge brings a man into touch: a move that would end there is cut short.
ALWAYS_INLINE Point end_of_move(const Game *game, Point from, Point goal) {
    Point to = step_towards(&game->field, from, goal, game->rules->move * INCH);
    while (UNLIKELY(touches_enemy(&game->view, to)) && square_between(to, from) > 0)
        to = step_towards(&game->field, to, from, TOUCHING / 2);
    return to;
}

ALWAYS_INLINE void obey(Game *game, Man *man, Order order) {
    Man *enemy = &game->forces[enemy_of(man->side)].men[order.enemy];
    if (order.deed == FIRE) {
        fire(game, man, enemy, order.rounds);
    } else if (order.deed == CHARGE) {
        begin_charge(game, man, enemy);
    } else if (order.deed == MOVE) {
        put_man(game, man, end_of_move(game, man->at, order.goal));
        TELL(game, skirmish_tell_move, man);
        if (game->view.worth_closing)
            game->view.worth_closing &= ~(1U << area_at(&game->field, man->at));
    }
}

// Men who are already at grips count as ready.
static inline void count_the_ready(Game *game) {
    const Force *force = &game->forces[game->playing];
    const Tactics *tactics = game->view.tactics;
    int ready = 0;
    for (int i = 0; i < force->count; i++)
        ready += !is_free(force->in_action[i]) ||
                 would_rather_charge(tactics, &force->in_action[i]->record);
    game->view.storming = ready * PERCENT >= tactics->charge_together * force->count;
}

static inline void give_orders(Game *game, int increment) {
    const Force *force = &game->forces[game->playing];
    count_the_ready(game);
    int looks = game->view.count + game->field.cover_count + game->field.area_count;
    game->work += force->count * (WORK_OF_AN_ORDER + looks / LOOKS_IN_A_STEP);
    for (int i = 0; i < force->count; i++) {
        Man *man = force->in_action[i];
        if (is_free(man) && man->spent <= increment)
            obey(game, man, choose_order(&game->view, &man->record, man->at, man->covered));
    }
}

// Returns a place in the hand. A timed card is the highest if any man has a use for it.
static inline int choose_card(Game *game) {
    const Force *force = &game->forces[game->playing];
    const uint8_t *hand = force->deck.hand;
    int tactic = game->view.tactics->card, held = game->rules->hand;
    if (tactic == CARD_RANDOM)
        return rng_below(&game->rng, held);
    int highest = place_of_card(hand, held, true);
    if (tactic == CARD_HIGHEST)
        return highest;
    count_the_ready(game);
    for (int i = 0; i < force->count; i++) {
        const Man *man = force->in_action[i];
        if (is_free(man) &&
            choose_order(&game->view, &man->record, man->at, man->covered).deed != HOLD)
            return highest;
    }
    return place_of_card(hand, held, false);
}

// Charges are met in the first increment, while the defender's friends can still fire at them.
static inline void play_increments(Game *game, int increments) {
    for (int increment = 0; increment < increments && standing_of(game) == UNFINISHED;
         increment++) {
        bool meeting = increment == 0 && game->bout_count > 0;
        if (meeting) {
            closing_fire(game, increments);
            survey(game);
        }
        give_orders(game, increment);
        if (meeting)
            charge_home(game);
        if (game->bout_count > 0) {
            melee_round(game);
            survey(game);
        }
    }
    const Force *force = &game->forces[game->playing];
    for (int i = 0; i < force->count; i++) {
        force->in_action[i]->spent = 0;
        force->in_action[i]->down -= force->in_action[i]->down > 0;
    }
}

static inline void play_card(Game *game, int side) {
    game->playing = side;
    survey(game);
    if (side == NATIVES)
        arrive(game);
    int increments = play_from_hand(&game->forces[side].deck, choose_card(game), &game->rng);
    TELL(game, skirmish_tell_card, side, increments);
    play_increments(game, increments);
    TELL(game, skirmish_tell_card_over, side);
}
