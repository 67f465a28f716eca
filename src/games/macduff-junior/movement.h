// Putting units on squares and taking them off, with what that does to stragglers and melees.
#pragma once

#include "games/macduff-junior/field/paths.h"
#include "games/macduff-junior/story.h"

static inline bool touches_enemy(const Field *field, const Unit *unit) {
    const Army *enemy = &field->armies[!unit->side];
    bool touches = false;
    for (Selection near = units_within(enemy, unit->square, 1); any_left(&near);)
        touches = either(touches, enemy->units[take_next(&near)].melee == unit->melee);
    return touches;
}

// Whoever is left with nobody to fight is free as well.
static inline void break_contact(Field *field, Unit *unit) {
    int melee = unit->melee;
    if (!melee)
        return;
    set_melee(field, unit, 0);
    const Army *enemy = &field->armies[!unit->side];
    for (Selection engaged = units_in_melee(enemy, melee); any_left(&engaged);) {
        Unit *foe = &enemy->units[take_next(&engaged)];
        set_melee(field, foe, value_if(touches_enemy(field, foe), melee));
    }
}

static inline void put_unit(Field *field, Unit *unit, int at) {
    Army *army = &field->armies[unit->side];
    Square square = field->map.squares[at];
    break_contact(field, unit);
    field->occupants[unit->at] = 0;
    field->occupants[at] = occupant_code(unit->side);
    army->on_objective += one_if(square.objective) - one_if(unit->square.objective);
    unit->at = at;
    unit->square = square;
    note_position(&army->positions, unit->index, square);
}

static inline void remove_unit(Field *field, Unit *unit) {
    Army *army = &field->armies[unit->side];
    break_contact(field, unit);
    field->occupants[unit->at] = 0;
    forget_position(&army->positions, unit->index);
    army->spears -= one_if(unit->range == 0);
    army->on_objective -= one_if(unit->square.objective);
    int place = 0;
    for (int i = 0; i < army->standing_count; i++)
        place += one_if(army->standing[i] < unit);
    army->standing_count--;
    memmove(army->standing + place, army->standing + place + 1,
            (size_t)(army->standing_count - place) * sizeof(Unit *));
    army->remaining--;
}

static inline void add_unit(Field *field, Unit *unit, int at) {
    Army *army = &field->armies[unit->side];
    unit->waiting = false;
    unit->at = at;
    unit->square = field->map.squares[at];
    field->occupants[at] = occupant_code(unit->side);
    note_position(&army->positions, unit->index, unit->square);
    army->spears += one_if(unit->range == 0);
    army->on_objective += one_if(unit->square.objective);
    int place = army->standing_count++;
    for (; place > 0 && army->standing[place - 1] > unit; place--)
        army->standing[place] = army->standing[place - 1];
    army->standing[place] = unit;
}

// The wounded and pinned stay where they lie.
static inline void move_unit(Field *field, Unit *unit, int to) {
    if (to == unit->at)
        return;
    leave_behind(unit, down_and_present(unit));
    put_unit(field, unit, to);
}

// Numbers are used again, so that they fit a byte. Every melee has a unit of each army in it.
static inline int new_melee(Game *game) {
    Selection engaged;
    do {
        game->last_melee = game->last_melee % UINT8_MAX + 1;
        engaged = units_in_melee(&game->field.armies[0], game->last_melee);
    } while (any_left(&engaged));
    return game->last_melee;
}

static inline void charge(Game *game, Unit *unit, Unit *target, int to) {
    move_unit(&game->field, unit, to);
    TELL(game, macduff_tell_charge, unit, target);
    if (!target->melee)
        set_melee(&game->field, target, new_melee(game));
    set_melee(&game->field, unit, target->melee);
    game->metrics[CHARGES]++;
}

// Stragglers who are fit again make for their unit.
static inline void bring_up_stragglers(const Field *field, Unit *unit) {
    Walk walk = {.side = unit->side, .goal = unit->at, .shares_squares = true};
    walk.move_class = unit->row->type == GUN ? REGULAR_LINE : unit->move_class;
    int end = 0;
    for (Mask rest = unit->away; rest; rest = all_but_first(rest)) {
        uint16_t *at = &unit->lies_at[first_of(rest)];
        if (!any_among(only_first(rest), down_figures(unit))) {
            if (*at != walk.from) { // those who lie together go together
                walk.from = *at;
                end = end_of_walk(field, &walk);
            }
            *at = (uint16_t)end;
        }
        if (*at == unit->at)
            unit->away = without(unit->away, only_first(rest));
    }
}

static inline void kill_figure(Game *game, Unit *unit, Mask figure, int cause) {
    remove_figures(unit, figure);
    game->metrics[cause]++;
    game->metrics[CASUALTIES_A + unit->side]++;
}

// After deaths: a unit with nobody left is gone, and one with only stragglers forms again on them.
static inline void reform_or_remove(Game *game, Unit *unit) {
    Field *field = &game->field;
    if (!unit->alive) {
        TELL(game, macduff_tell_destroyed, unit);
        remove_unit(field, unit);
    } else if (!present_figures(unit)) {
        int at = unit->lies_at[first_of(unit->away)];
        int going = field->map.squares[at].going;
        if (!field->occupants[at] &&
            (going == GOOD || field->allowances.bands[unit->move_class][going]))
            put_unit(field, unit, at);
        unit->away = 0;
    }
}
