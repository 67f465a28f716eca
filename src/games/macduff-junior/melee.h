// Hand to hand, figure by figure. All the units that a run of charges has joined fight as one.
#pragma once

#include "games/macduff-junior/morale.h"

// What a figure with these traits adds to its roll against a foe with those.
static inline int melee_bonus(const MacduffParams *params, int own, int foe) {
    int advantages = own / ADVANTAGE + (foe & EXPOSED ? 1 : 0);
    if (params->melee_bonus == SINGLE)
        advantages = advantages > 0;
    bool rides = own & RIDER && own & foe & IN_THE_OPEN;
    return advantages * params->melee.advantage + rides * params->melee.cavalry;
}

static inline void tabulate_edges(Game *game) {
    const MacduffParams *params = game->field.params;
    for (int own = 0; own < TRAITS; own++)
        for (int foe = 0; foe < TRAITS; foe++)
            game->edges[own][foe] =
                (int16_t)(melee_bonus(params, own, foe) - melee_bonus(params, foe, own));
}

static inline int edge_over(const Game *game, const Fighter *own, const Fighter *foe) {
    return game->edges[own->traits][foe->traits];
}

typedef struct {
    int chosen; // of the gang
    int margin; // by which it beat the lone figure
} Bout;

// One figure against a gang of one or more, which is every `stride`th of so many fighters.
static inline Bout fight(const Game *game, Rng *rng, const Fighter *lone, const Fighter *gang,
                         int members, int stride, bool careless) {
    bool sees_dice = game->field.params->gang_choice == AFTER_ROLL;
    int chosen = 0, best = INT32_MIN;
    if (careless) {
        chosen = stride * rng_below(rng, (members + stride - 1) / stride);
        best = edge_over(game, &gang[chosen], lone);
    } else {
        for (int i = 0; i < members; i += stride) {
            int total = edge_over(game, &gang[i], lone) + (sees_dice ? roll_die(rng, DIE) : 0);
            chosen = pick(total >= best, i, chosen); // of equals, risk the later, who may be down
            best = greatest(best, total);
        }
    }
    if (careless || !sees_dice)
        best += roll_die(rng, DIE);
    return (Bout){chosen, best - roll_die(rng, DIE)};
}

// Each of the few meets a gang of the many. Lists the losers, and returns their number.
APART int fight_bouts(Game *game, const int counts[2], const Fighter **losers) {
    int many = counts[game->acting] >= counts[!game->acting] ? game->acting : !game->acting;
    bool careless = game->field.params->forces[many].tactics.pairing == RANDOM_PAIRING;
    const Fighter *gangs = game->fighters[many], *few = game->fighters[!many];
    int bouts = counts[!many], members = counts[many], lost = 0;
    Rng rng = *game->rng; // a copy can stay in registers
    for (int i = 0; i < bouts; i++) {
        Bout bout = fight(game, &rng, &few[i], &gangs[i], members - i, bouts, careless);
        const Fighter *pair[] = {&gangs[i + bout.chosen], &few[i]};
        losers[lost] = pair[bout.margin > 0];
        lost += bout.margin != 0;
    }
    *game->rng = rng;
    return lost;
}

static inline int enlist(const MacduffParams *params, Unit *unit, Mask figures, Fighter *fighters) {
    Mask ready = ready_figures(unit), down = present_figures(unit) & ~ready;
    bool exposed = (params->pinned_bonus == PINNED_UNIT ? down : figures & down) != 0;
    int traits = exposed * EXPOSED + is_open(unit->square) * IN_THE_OPEN +
                 (unit->row->type == CAVALRY) * RIDER + unit->row->bonus * ADVANTAGE;
    // Whole files are written, spare places and all, since no processor can guess a unit's size.
    Fighter *file = fighters;
    for (Mask rest = figures; rest; file += FILE_OF_FIGHTERS)
        for (int i = 0; i < FILE_OF_FIGHTERS; i++, rest &= rest - 1)
            file[i] = (Fighter){unit, first_figure(rest | (Mask)1 << MOST_FIGURES), traits};
    int count = mask_count(figures);
    for (int i = 0; i < least(unit->commanders, count) && (figures & ready); i++)
        fighters[i].traits += ADVANTAGE;
    return count;
}

// Lines up the figures of these units, the fit before the wounded and pinned, and returns their
// number.
static inline int line_up(const MacduffParams *params, Unit *const *units, int unit_count,
                          Fighter *line) {
    int count = 0;
    for (int i = 0; i < unit_count; i++)
        count += enlist(params, units[i], ready_figures(units[i]), line + count);
    for (int i = 0; i < unit_count; i++)
        if (down_figures(units[i]))
            count +=
                enlist(params, units[i], down_figures(units[i]) & ~units[i]->away, line + count);
    return count;
}

// The side whose turn it is matches the figures. As they are lined up its characters meet the fit,
// which is best unless advantages add up; then they are better spent on the pinned.
static inline void match_figures(Game *game, const int counts[2]) {
    const MacduffParams *params = game->field.params;
    bool careless = params->forces[game->acting].tactics.pairing == RANDOM_PAIRING;
    if (!careless && params->melee_bonus == SINGLE)
        return;
    Fighter *line = game->fighters[!game->acting];
    for (int count = counts[!game->acting], i = 0; i < (careless ? count : count / 2); i++) {
        int other = careless ? i + rng_below(game->rng, count - i) : count - 1 - i;
        Fighter held = line[i];
        line[i] = line[other];
        line[other] = held;
    }
}

// The units come in order: those of the side whose turn it is test last.
static inline void count_the_cost(Game *game, Unit **units, int count) {
    for (int i = 0; i < count; i++) {
        int telling_hits = units[i]->telling_hits;
        units[i]->telling_hits = 0;
        take_stock(game, units[i], telling_hits);
    }
}

static inline void fight_melee(Game *game, int melee) {
    Unit *units[2 * MOST_UNITS];
    int counts[2], losses[2] = {0, 0}, unit_count = 0;
    for (int turn = 0, side = !game->acting; turn < 2; turn++, side = !side) {
        const Army *army = &game->field.armies[side];
        int first = unit_count;
        for (int i = 0; i < army->standing_count; i++) {
            units[unit_count] = army->standing[i];
            unit_count += army->standing[i]->melee == melee;
        }
        for (int i = first; i < unit_count; i++)
            units[i]->has_fought = true;
        counts[side] =
            line_up(game->field.params, units + first, unit_count - first, game->fighters[side]);
        game->field.route_cache->work += counts[side] + army->standing_count / 4;
    }
    match_figures(game, counts);
    int lost = fight_bouts(game, counts, game->losers);
    for (int i = 0; i < lost; i++) {
        const Fighter *loser = game->losers[i];
        Unit *unit = loser->unit;
        Mask figure = (Mask)1 << loser->figure;
        unit->effective -= !(figure & down_figures(unit));
        kill_figure(game, unit, figure, DEAD_IN_MELEE);
        unit->telling_hits += is_shaken(unit);
        losses[unit->side]++;
    }
    TELL(game, melee, units, unit_count, counts, losses);
    count_the_cost(game, units, unit_count);
}

static inline void fight_melees(Game *game) {
    Army *army = &game->field.armies[game->acting];
    for (Unit *unit = army->units; unit < army->units + army->count; unit++)
        unit->has_fought = false;
    for (Unit *unit = army->units; unit < army->units + army->count; unit++)
        if (unit->melee && !unit->has_fought)
            fight_melee(game, unit->melee);
}
