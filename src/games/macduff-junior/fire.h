// Shooting, and what becomes of those who are hit.
#pragma once

#include "games/macduff-junior/morale.h"

static inline Effect effect_of(const MacduffParams *params, int roll) {
    return (Effect)((roll >= params->effect.pinned_on) + (roll >= params->effect.wounded_on) +
                    (roll >= params->effect.dead_on));
}

static inline bool cover_saves(const MacduffParams *params, int roll) {
    return params->effect.cover_saves >> roll & 1;
}

static inline Mask any_of(Game *game, Mask figures) {
    for (int skipped = rng_below(game->rng, mask_count(figures)); skipped > 0; skipped--)
        figures &= figures - 1;
    return first_of(figures);
}

// Nobody, for a hit that does no harm.
static inline Mask figure_hit(Game *game, const Unit *unit, bool harms) {
    Mask fresh = unit->alive & ~down_figures(unit), ready = fresh & ~unit->away;
    if (game->field.params->hit_allocation == ANY_FIGURE || !fresh)
        return harms ? any_of(game, unit->alive) : 0;
    return only_if(harms, first_of(ready ? ready : fresh));
}

// The worse of a figure's old state and its new one stands. Written without branches, since no
// processor can guess the dice.
static inline void suffer(Game *game, Unit *unit, Mask figure, Effect effect) {
    Mask dead = only_if(effect == DEAD, figure);
    Mask wounded = only_if(effect == WOUNDED, figure) & ~unit->wounded;
    Mask pinned = only_if(effect == PINNED, figure) & ~down_figures(unit);
    unit->effective -= (figure & ~down_figures(unit)) != 0;
    unit->alive &= ~dead;
    unit->away &= ~dead;
    unit->wounded = (unit->wounded | wounded) & ~dead;
    unit->pinned = (unit->pinned | pinned) & ~dead & ~wounded;
    game->metrics[DEAD_BY_FIRE] += dead != 0;
    game->metrics[CASUALTIES_A + unit->side] += dead != 0;
    game->metrics[FIGURES_WOUNDED] += wounded != 0;
    game->metrics[FIGURES_PINNED] += pinned != 0;
}

static inline void shoot(Game *game, const Unit *unit, Unit *target) {
    const MacduffParams *params = game->field.params;
    bool close = gap_between(unit, target) <= unit->close_range;
    int needed = close ? params->fire.close_hit : params->fire.long_hit;
    bool saves_shots = target->square.cover && params->cover_die == TO_HIT_DIE;
    bool saves_hits = target->square.cover && params->cover_die == EFFECT_DIE;
    int effects[EFFECTS] = {0}, hits = 0, telling_hits = 0, dice = firers(&game->field, unit);
    Rng rng = *game->rng; // a copy can stay in registers
    for (int i = 0; i < dice; i++) {
        int roll = roll_die(&rng, DIE);
        hits += roll >= needed;
        if (saves_shots)
            effects[SAVED] += (roll >= needed) & cover_saves(params, roll);
    }
    *game->rng = rng;
    Mask alive = target->alive, wounded = target->wounded, pinned = target->pinned;
    for (hits -= effects[SAVED]; hits > 0 && target->alive; hits--) {
        int roll = d6(game);
        bool saved = saves_hits & cover_saves(params, roll);
        Effect effect = (Effect)pick(saved, SAVED, (int)effect_of(params, roll));
        bool harms = !saved & (effect != UNHURT);
        effects[effect]++;
        suffer(game, target, figure_hit(game, target, harms), effect);
        telling_hits += harms & is_shaken(target);
    }
    game->field.route_cache->work += dice / 2;
    game->metrics[VOLLEYS]++;
    game->metrics[SAVED_BY_COVER] += effects[SAVED];
    TELL(game, volley, unit, target, close, effects,
         (const Mask[EFFECTS]){[PINNED] = target->pinned & ~pinned,
                               [WOUNDED] = target->wounded & ~wounded,
                               [DEAD] = alive & ~target->alive});
    take_stock(game, target, telling_hits);
}

// A figure who will be ready next turn is pinned for this one.
static inline void roll_for_wounded(Game *game, Unit *unit) {
    const MacduffParams *params = game->field.params;
    int effects[EFFECTS] = {0}, care = unit->stretchers ? params->effect.stretcher : 0;
    for (Mask rest = unit->wounded; rest; rest &= rest - 1) {
        Mask figure = first_of(rest);
        int roll = d6(game),
            at = figure & unit->away ? unit->lies_at[first_figure(rest)] : unit->at;
        bool sheltered = params->cover_recovery && game->field.map.squares[at].cover &&
                         cover_saves(params, roll);
        Effect effect = sheltered ? UNHURT : effect_of(params, roll - care);
        effects[effect]++;
        unit->wounded &= ~only_if(effect != WOUNDED, figure);
        unit->pinned |= only_if(effect == PINNED, figure);
        if (effect == DEAD)
            kill_figure(game, unit, figure, DEAD_OF_WOUNDS);
        game->field.route_cache->work++;
    }
    int recovered = effects[UNHURT] + effects[PINNED];
    game->metrics[FIGURES_RECOVERED] += recovered;
    game->metrics[STRETCHER_RECOVERIES] += unit->stretchers ? recovered : 0;
    unit->effective += effects[UNHURT];
    TELL(game, wounded, unit, effects);
    close_ranks(game, unit);
}
