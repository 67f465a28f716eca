// Putting units on squares and taking them off, with what that does to stragglers and melees.
#pragma once

#include "games/macduff-junior/game.h"
#include "games/macduff-junior/paths.h"
#include "games/macduff-junior/story.h"

static inline bool touches_enemy(const Field *field, const Unit *unit) {
    const Army *enemy = &field->armies[!unit->side];
    bool touches = false;
    for (Survey near = units_within(enemy, unit->square, 1); any_left(&near);)
        touches |= enemy->units[take_next(&near).place].melee == unit->melee;
    return touches;
}

// Whoever is left with nobody to fight is free as well.
static inline void break_contact(Field *field, Unit *unit) {
    int melee = unit->melee;
    if (!melee)
        return;
    unit->melee = 0;
    const Army *enemy = &field->armies[!unit->side];
    for (int i = 0; i < enemy->standing_count; i++)
        if (enemy->standing[i]->melee == melee)
            enemy->standing[i]->melee = pick(touches_enemy(field, enemy->standing[i]), melee, 0);
}

static inline void put_unit(Field *field, Unit *unit, int at) {
    Army *army = &field->armies[unit->side];
    Square square = field->map.squares[at];
    break_contact(field, unit);
    field->holders[unit->at] = 0;
    field->holders[at] = (int16_t)(unit->side + 1);
    army->on_objective += square.objective - unit->square.objective;
    unit->at = at;
    unit->square = square;
    note_position(&army->positions, unit->index, square);
}

static inline void remove_unit(Field *field, Unit *unit) {
    Army *army = &field->armies[unit->side];
    break_contact(field, unit);
    field->holders[unit->at] = 0;
    forget_position(&army->positions, unit->index);
    army->spears -= unit->range == 0;
    army->on_objective -= unit->square.objective;
    int kept = 0;
    for (int i = 0; i < army->standing_count; i++) {
        army->standing[kept] = army->standing[i];
        kept += army->standing[i] != unit;
    }
    army->standing_count = kept;
}

// The wounded and pinned stay where they lie.
static inline void move_unit(Field *field, Unit *unit, int to) {
    if (to == unit->at)
        return;
    Mask left = down_figures(unit) & ~unit->away;
    unit->away |= left;
    for (; left; left &= left - 1)
        unit->lies_at[first_figure(left)] = (uint16_t)unit->at;
    put_unit(field, unit, to);
}

static inline void charge(Game *game, Unit *unit, Unit *target, int to) {
    move_unit(&game->field, unit, to);
    TELL(game, charge, unit, target);
    if (!target->melee)
        target->melee = ++game->melees;
    unit->melee = target->melee;
    game->metrics[CHARGES]++;
}

// Stragglers who are fit again make for their unit.
static inline void bring_up_stragglers(const Field *field, Unit *unit) {
    Walk walk = {.side = unit->side, .goal = unit->at, .shares_squares = true};
    walk.gait = unit->row->type == GUN ? REGULAR_LINE : unit->gait;
    int end = 0;
    for (Mask rest = unit->away; rest; rest &= rest - 1) {
        uint16_t *at = &unit->lies_at[first_figure(rest)];
        if (!(first_of(rest) & down_figures(unit))) {
            if (*at != walk.from) { // those who lie together go together
                walk.from = *at;
                end = end_of_walk(field, &walk);
            }
            *at = (uint16_t)end;
        }
        if (*at == unit->at)
            unit->away &= ~first_of(rest);
    }
}

static inline void kill_figure(Game *game, Unit *unit, Mask figure, int cause) {
    unit->alive &= ~figure;
    unit->wounded &= ~figure;
    unit->pinned &= ~figure;
    unit->away &= ~figure;
    game->metrics[cause]++;
    game->metrics[CASUALTIES_A + unit->side]++;
}

// After deaths: a unit with nobody left is gone, and one with only stragglers forms again on them.
static inline void close_ranks(Game *game, Unit *unit) {
    Field *field = &game->field;
    if (!unit->alive) {
        TELL(game, destroyed, unit);
        remove_unit(field, unit);
    } else if (!present_figures(unit)) {
        int at = unit->lies_at[first_figure(unit->away)];
        int going = field->map.squares[at].going;
        if (!field->holders[at] && (going == GOOD || field->allowances.bands[unit->gait][going]))
            put_unit(field, unit, at);
        unit->away = 0;
    }
}
