// Hand to hand, figure by figure. All the units that a run of charges has joined fight as one.
#pragma once

#include "games/macduff-junior/morale.h"

// What a figure with these traits adds to its roll against a foe with those.
static inline int melee_bonus(const MacduffParams *params, int own, int foe) {
    int advantages = own / ADVANTAGE + one_if(has_trait(foe, EXPOSED));
    if (params->melee_bonus == SINGLE)
        advantages = least(advantages, 1);
    bool rides =
        has_trait(own, RIDER) && has_trait(own, IN_THE_OPEN) && has_trait(foe, IN_THE_OPEN);
    return advantages * params->melee.advantage + (rides ? params->melee.cavalry : 0);
}

static inline int net_bonus(const Game *game, const Fighter *own, const Fighter *foe) {
    return game->net_bonuses[own->traits][foe->traits];
}

typedef struct {
    int chosen; // of the gang
    int margin; // by which it beat the lone figure
} Bout;

// One figure against a gang of one or more, which is every `stride`th of so many fighters.
static inline Bout fight_bout(const Game *game, Rng *rng, const Fighter *lone, const Fighter *gang,
                              int members, int stride, bool at_random) {
    bool sees_dice = game->params->gang_choice == AFTER_ROLL;
    int chosen = 0, best = INT32_MIN;
    if (at_random) {
        chosen = stride * rng_below(rng, (members + stride - 1) / stride);
        best = net_bonus(game, &gang[chosen], lone);
    } else {
        for (int i = 0; i < members; i += stride) {
            int total =
                net_bonus(game, &gang[i], lone) + (sees_dice ? roll_die(rng, DIE_FACES) : 0);
            chosen =
                if_else(total >= best, i, chosen); // of equals, risk the later, who may be down
            best = greatest(best, total);
        }
    }
    if (at_random || !sees_dice)
        best += roll_die(rng, DIE_FACES);
    return (Bout){chosen, best - roll_die(rng, DIE_FACES)};
}

// Each of the few meets a gang of the many. Lists the losers, and returns their number.
NOINLINE static int fight_bouts(Game *game, const int counts[2], const Fighter **losers) {
    int many = counts[game->acting] >= counts[!game->acting] ? game->acting : !game->acting;
    bool at_random = game->params->forces[many].tactics.pairing == RANDOM_PAIRING;
    const Fighter *gangs = game->fighters[many], *few = game->fighters[!many];
    int bouts = counts[!many], members = counts[many], lost = 0;
    Rng rng = *game->rng; // a copy can stay in registers
    for (int i = 0; i < bouts; i++) {
        Bout bout = fight_bout(game, &rng, &few[i], &gangs[i], members - i, bouts, at_random);
        lost = add_loser(losers, lost, &gangs[i + bout.chosen], &few[i], bout.margin);
    }
    *game->rng = rng;
    return lost;
}

static inline int line_up_figures(const MacduffParams *params, Unit *unit, Mask figures,
                                  Fighter *fighters) {
    bool exposed = any_among(params->pinned_bonus == PINNED_UNIT ? down_figures(unit) : figures,
                             down_and_present(unit));
    bool fit = any_among(figures, ready_figures(unit));
    int count = list_fighters(fighters, unit, figures, traits_of(unit, exposed));
    for (int i = 0; i < least(unit->markers[COMMANDER], count) && fit; i++)
        fighters[i].traits += ADVANTAGE;
    return count;
}

// Lines up the figures of these units, the fit before the wounded and pinned, and returns their
// number.
static inline int line_up(const MacduffParams *params, Unit *const *units, int unit_count,
                          Fighter *line) {
    int count = 0;
    for (int i = 0; i < unit_count; i++)
        count += line_up_figures(params, units[i], ready_figures(units[i]), line + count);
    for (int i = 0; i < unit_count; i++)
        if (down_figures(units[i]))
            count += line_up_figures(params, units[i], down_and_present(units[i]), line + count);
    return count;
}

// The side whose turn it is matches the figures. As they are lined up its characters meet the fit,
// which is best unless advantages add up; then they are better spent on the pinned.
static inline void match_figures(Game *game, const int counts[2]) {
    const MacduffParams *params = game->params;
    bool at_random = params->forces[game->acting].tactics.pairing == RANDOM_PAIRING;
    if (!at_random && params->melee_bonus == SINGLE)
        return;
    Fighter *line = game->fighters[!game->acting];
    for (int count = counts[!game->acting], i = count - 1; i >= (at_random ? 1 : count / 2); i--) {
        int other = at_random ? rng_below(game->rng, i + 1) : count - 1 - i;
        Fighter held = line[i];
        line[i] = line[other];
        line[other] = held;
    }
}

static inline void fight_melee(Game *game, int melee) {
    Unit *units[2 * MOST_UNITS];
    int counts[2], losses[2] = {0, 0}, unit_count = 0;
    for (int turn = 0, side = !game->acting; turn < 2; turn++, side = !side) {
        const Army *army = &game->field.armies[side];
        int first = unit_count;
        for (Selection engaged = units_in_melee(army, melee); any_left(&engaged);)
            units[unit_count++] = &army->units[take_next(&engaged)];
        counts[side] =
            line_up(game->params, units + first, unit_count - first, game->fighters[side]);
        add_work(&game->field, counts[side] + army->standing_count / 4);
    }
    match_figures(game, counts);
    int lost = fight_bouts(game, counts, game->losers);
    for (int i = 0; i < lost; i++) {
        Unit *unit = game->losers[i]->unit;
        Mask figure = BIT(game->losers[i]->figure);
        unit->effective -= one_if(!any_among(figure, down_figures(unit)));
        kill_figure(game, unit, figure, DEAD_IN_MELEE);
        unit->shaking_hits += one_if(is_shaken(unit));
        losses[unit->side]++;
    }
    TELL(game, macduff_tell_melee, units, unit_count, counts, losses);
    for (int i = 0; i < unit_count; i++) { // those of the side whose turn it is test last
        int shaking_hits = units[i]->shaking_hits;
        units[i]->shaking_hits = 0;
        test_morale(game, units[i], shaking_hits);
    }
}

static inline void fight_melees(Game *game) {
    Army *army = &game->field.armies[game->acting];
    bool fought[UINT8_MAX + 1] = {[0] = true}; // by number
    for (Selection engaged = positions_in_any_melee(&army->positions); any_left(&engaged);) {
        int melee = army->units[take_next(&engaged)].melee;
        if (!fought[melee])
            fight_melee(game, melee);
        fought[melee] = true;
    }
}
