// Shooting, and what becomes of those who are hit.
#pragma once

#include "dice/members.h"
#include "games/macduff-junior/morale.h"

static inline bool cover_saves(const MacduffParams *params, int roll) {
    return has(params->effect.cover_saves, roll);
}

// Nobody, for a hit that does no harm.
static inline Mask figure_hit(Game *game, const Unit *unit, bool harms) {
    Mask fresh = effective_figures(unit), ready = ready_figures(unit);
    if (game->params->hit_allocation == ANY_FIGURE || !fresh)
        return harms ? BIT(random_member(game->rng, unit->alive)) : 0;
    return members_if(harms, only_first(ready ? ready : fresh));
}

// The worse of a figure's old state and its new one stands.
static inline void suffer(Game *game, Unit *unit, Mask figure, Effect effect) {
    Mask fresh = without(figure, down_figures(unit));
    Mask dead = members_if(effect == DEAD, figure);
    Mask wounded = members_if(effect == WOUNDED, without(figure, unit->wounded));
    Mask pinned = members_if(effect == PINNED, fresh);
    remove_figures(unit, dead);
    wound_figures(unit, wounded);
    pin_figures(unit, pinned);
    unit->effective -= one_if(fresh);
    COUNT_IF(game, DEAD_BY_FIRE, dead);
    COUNT_IF(game, CASUALTIES_A + unit->side, dead);
    COUNT_IF(game, FIGURES_WOUNDED, wounded);
    COUNT_IF(game, FIGURES_PINNED, pinned);
}

// Returns the hits that cover has not saved.
static inline int roll_to_hit(Game *game, int dice, int needed, bool in_cover, int *saved) {
    int hits = 0;
    Rng rng = *game->rng; // a copy can stay in registers
    for (int i = 0; i < dice; i++) {
        int roll = roll_die(&rng, DIE_FACES);
        hits += one_if(roll >= needed);
        if (in_cover)
            *saved += one_if(both(roll >= needed, cover_saves(game->params, roll)));
    }
    *game->rng = rng;
    return hits - *saved;
}

static inline void shoot(Game *game, const Unit *unit, Unit *target) {
    const MacduffParams *params = game->params;
    bool close = gap_between(unit, target) <= unit->close_range;
    int needed = close ? params->fire.close_hit : params->fire.long_hit;
    bool saves_shots = target->square.cover && params->cover_die == TO_HIT_DIE;
    bool saves_hits = target->square.cover && params->cover_die == EFFECT_DIE;
    int effects[EFFECTS] = {0}, shaking_hits = 0, dice = firers(&game->field, unit);
    int hits = roll_to_hit(game, dice, needed, saves_shots, &effects[SAVED]);
    Mask alive = target->alive, wounded = target->wounded, pinned = target->pinned;
    for (; hits > 0 && target->alive; hits--) {
        int roll = d6(game);
        bool saved = both(saves_hits, cover_saves(params, roll));
        Effect effect = (Effect)if_else(saved, SAVED, (int)effect_of(params, roll));
        bool harms = both(!saved, effect != UNHURT);
        effects[effect]++;
        suffer(game, target, figure_hit(game, target, harms), effect);
        shaking_hits += one_if(both(harms, is_shaken(target)));
    }
    add_work(&game->field, dice / 2);
    game->metrics[VOLLEYS]++;
    game->metrics[SAVED_BY_COVER] += effects[SAVED];
    TELL(game, macduff_tell_volley, unit, target, close, effects,
         (const Mask[EFFECTS]){[PINNED] = without(target->pinned, pinned),
                               [WOUNDED] = without(target->wounded, wounded),
                               [DEAD] = without(alive, target->alive)});
    test_morale(game, target, shaking_hits);
}

// A figure who will be ready next turn is pinned for this one.
static inline void roll_for_wounded(Game *game, Unit *unit) {
    const MacduffParams *params = game->params;
    int effects[EFFECTS] = {0};
    Mask tended = members_if(unit->markers[STRETCHER] > 0, wounded_and_present(unit));
    for (Mask rest = unit->wounded; rest; rest = all_but_first(rest)) {
        Mask figure = only_first(rest);
        int roll = d6(game), stretcher = any_among(figure, tended) ? params->effect.stretcher : 0;
        int at = any_among(figure, unit->away) ? unit->lies_at[first_of(rest)] : unit->at;
        bool sheltered = params->cover_recovery && game->field.map.squares[at].cover &&
                         cover_saves(params, roll);
        Effect effect = sheltered ? UNHURT : effect_of(params, roll - stretcher);
        effects[effect]++;
        unit->wounded = without(unit->wounded, members_if(effect != WOUNDED, figure));
        pin_figures(unit, members_if(effect == PINNED, figure));
        if (effect == DEAD)
            kill_figure(game, unit, figure, DEAD_OF_WOUNDS);
        add_work(&game->field, 1);
    }
    game->metrics[FIGURES_RECOVERED] += effects[UNHURT] + effects[PINNED];
    game->metrics[STRETCHER_RECOVERIES] += mask_count(without(tended & unit->alive, unit->wounded));
    unit->effective += effects[UNHURT];
    TELL(game, macduff_tell_wounded, unit, effects);
    reform_or_remove(game, unit);
}
