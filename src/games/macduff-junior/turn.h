// One side's turn: arrivals, wounds, actions, melee, and then its pins clear.
#pragma once

#include "games/macduff-junior/arrivals.h"
#include "games/macduff-junior/fire.h"
#include "games/macduff-junior/melee.h"
#include "games/macduff-junior/tactics.h"

enum { WORK_OF_AN_ORDER = 8 };

static inline bool must_stop(const Field *field) {
    return field->armies[0].remaining == 0 || field->armies[1].remaining == 0 ||
           is_over_budget(field);
}

// A marker whose unit is gone is lost with it.
static inline void move_markers(Game *game, Army *army, MarkerKind kind, int count) {
    bool needed = kind == COMMANDER || (count > 0 && has_wounded(army));
    for (Unit **with = army->markers[kind]; with < army->markers[kind] + count; with++) {
        Unit *to = needed && is_on_table(*with) ? neediest_unit(&game->field, *with, kind) : *with;
        add_work(&game->field, army->standing_count / 4);
        if (to == *with)
            continue;
        (*with)->markers[kind]--;
        to->markers[kind]++;
        *with = to;
        TELL(game, macduff_tell_marker, to, kind);
    }
}

// One action: a unit moves or shoots, and never both.
static inline void obey(Game *game, Unit *unit, Order order) {
    if (order.dismounts) {
        set_formation(unit, false);
        TELL(game, macduff_tell_formation, unit);
    }
    unit->goal = order.goal ? (uint16_t)order.goal : unit->goal;
    unit->turns_waited += one_if(order.waits_for_others);
    switch (order.verb) {
    case SHOOT:
        shoot(game, unit, order.target);
        break;
    case ADVANCE:
    case WITHDRAW:
        TELL(game, macduff_tell_move, unit, order.verb == WITHDRAW);
        move_unit(&game->field, unit, order.to);
        break;
    case CHARGE:
        charge(game, unit, order.target, order.to);
        break;
    case CHANGE_FORMATION:
        set_formation(unit, !unit->marching);
        TELL(game, macduff_tell_formation, unit);
        break;
    case WAIT:
        break;
    }
}

// Flattened, since an Order is too big to be returned in registers.
FLATTEN static inline void take_actions(Game *game, Army *army) {
    Field *field = &game->field;
    const Army *enemy = &field->armies[!game->acting];
    Plan plan = make_plan(field, game->acting);
    for (int i = 0; i < army->standing_count; i++) {
        Unit *unit = army->standing[i];
        for (int left = unit->halted ? 0 : unit->actions;
             left > 0 && ready_figures(unit) && enemy->remaining && !is_over_budget(field);
             left--) {
            add_work(field, WORK_OF_AN_ORDER + enemy->standing_count / 2);
            obey(game, unit, choose_order(field, &plan, unit));
        }
        if (unit->away && !unit->halted)
            bring_up_stragglers(field, unit);
    }
}

static inline void play_side(Game *game, int side) {
    Field *field = &game->field;
    Army *army = &field->armies[side];
    game->acting = side;
    add_work(field, army->count);
    if (UNLIKELY(army->remaining > army->standing_count))
        bring_on_late_units(game, army);
    if (army->force->tactics.markers == NEEDIEST) {
        move_markers(game, army, COMMANDER, army->force->commanders);
        move_markers(game, army, STRETCHER, army->force->stretchers);
    }
    for (Unit *unit = army->units; unit < army->units + army->count; unit++)
        if (unit->wounded && !unit->fled)
            roll_for_wounded(game, unit);
    take_actions(game, army);
    if (game->last_melee)
        fight_melees(game);
    for (int i = 0; i < army->standing_count; i++) {
        Unit *unit = army->standing[i];
        unit->pinned = 0;
        recount(unit);
        unit->halted = greatest(unit->halted - 1, 0);
        unit->actions = 1;
    }
    TELL(game, macduff_tell_moves, side);
}
