#include "plain.h"

#include <string.h>

// The melee scores, once the rulings have been applied.
typedef struct {
    int zulu_dies_on, english_dies_on, zulu_adds, english_adds;
} Ground;

typedef struct {
    const Drift1970Params *p;
    Ground open, walls[MOST_ZONES];
} Plain;

typedef struct {
    int outside, passing, crossing, inside;
    int ready, empty, engaged;
    int start, losses;
    bool tested, last_round;
} Sector;

typedef struct {
    const Drift1970Params *p;
    const Plain *plain;
    Rng rng;
    int32_t *metrics;
    Sector zones[MOST_ZONES];
    int riflemen, officers, reserve, post, turn;
    int zulu_figures, english_figures, unbought;
    int64_t work;
} Battle;

// The fast game rolls a whole pool in one step, so this one is allowed more, to play the same
// games.
static const int64_t plain_budget = 4 * (int64_t)WORK_BUDGET;

static Ground ground(const Drift1970Params *p, const char *name) {
    const Barricade *row =
        &p->barricades[find_row(p->barricades, p->barricade_count, sizeof *row, name)];
    if (p->melee_columns == COLUMNS_NAME_ROLLER)
        return (Ground){row->english_dies_on, row->zulu_dies_on, 0, 0};
    return (Ground){row->zulu_dies_on, row->english_dies_on, 0, 0};
}

void *plain_drift_1970_prepare(const Settings *settings, PrepareContext context) {
    const Drift1970Params *p = settings->values;
    Plain *plain = arena_allocate(context.memory, 1, sizeof *plain);
    plain->p = p;
    plain->open = ground(p, OPEN_ROW);
    for (int i = 0; i < p->zone_count; i++) {
        Ground *wall = &plain->walls[i];
        *wall = ground(p, p->zones[i].barricade);
        if (p->zulu_at_wall == ZULU_IN_OPEN)
            wall->zulu_dies_on = plain->open.zulu_dies_on;
        if (p->zones[i].ledge) {
            wall->zulu_adds = -p->ledge_penalty;
            wall->english_adds = p->ledge_bonus;
        }
    }
    return plain;
}

static inline int two_dice(Battle *b) {
    return roll(&b->rng, TWO_D6);
}

static int zulus(const Sector *z) {
    return z->outside + z->passing + z->crossing + z->inside;
}

static int riflemen(const Sector *z) {
    return z->ready + z->empty + z->engaged;
}

static int alive(const Battle *b) {
    return b->riflemen + b->officers;
}

// The neediest zone, or -1 if none is active.
static int neediest(const Battle *b) {
    int best = -1, best_need = 0;
    for (int i = 0; i < b->p->zone_count; i++) {
        int need = zulus(&b->zones[i]) - riflemen(&b->zones[i]);
        if (zulus(&b->zones[i]) > 0 && (best < 0 || need > best_need)) {
            best = i;
            best_need = need;
        }
    }
    return best;
}

static int take(int *from, int wanted) {
    int taken = least(*from, wanted);
    *from -= taken;
    return taken;
}

static void kill_zulus(Battle *b, Sector *z, int *group, int count) {
    *group -= count;
    z->losses += count;
    b->metrics[CASUALTIES_B] += count;
}

static void kill_defender(Battle *b, bool officer) {
    b->metrics[CASUALTIES_A]++;
    if (officer) {
        b->officers--;
        b->metrics[OFFICERS_KILLED]++;
    } else {
        b->riflemen--;
        b->unbought++;
    }
}

static void fire(Battle *b, int zone, int rifles) {
    const Drift1970Params *p = b->p;
    Sector *z = &b->zones[zone];
    int hits = 0, pistols = 0;
    if (zone == b->post &&
        (b->turn - 1) % (p->pistol.firing_turns + p->pistol.reload_turns) < p->pistol.firing_turns)
        pistols = b->officers * p->pistol.shots;
    for (int i = 0; i < rifles; i++)
        hits += two_dice(b) >= p->fire_hit;
    for (int i = 0; i < pistols; i++)
        hits += two_dice(b) + p->pistol.bonus >= p->fire_hit;
    b->work += rifles + pistols;
    int *groups[] = {&z->crossing, &z->inside, &z->outside};
    for (int i = 0; i < COUNT_OF(groups); i++)
        kill_zulus(b, z, groups[i], take(&hits, *groups[i]));
}

// Counts `pick` through a group, and removes the man if it ends there.
static bool picked(int *group, int *pick) {
    if (*pick < *group) {
        --*group;
        return true;
    }
    *pick -= *group;
    return false;
}

static void snipe(Battle *b) {
    int pick = rng_below(&b->rng, alive(b));
    bool officer = pick >= b->riflemen;
    kill_defender(b, officer);
    if (officer || picked(&b->reserve, &pick))
        return;
    for (Sector *z = b->zones;; z++)
        if (picked(&z->ready, &pick) || picked(&z->empty, &pick) || picked(&z->engaged, &pick))
            return;
}

static void zulu_rifles(Battle *b) {
    int groups = b->p->zulu_riflemen / b->p->zulu_rifle_group;
    for (int i = 0; i < groups; i++)
        if (two_dice(b) >= b->p->zulu_rifle_hit && alive(b) > 0)
            snipe(b);
    b->work += groups;
}

static void retire(Sector *z) {
    z->outside = z->passing = z->crossing = z->inside = 0;
}

static void morale(Battle *b, Sector *z) {
    const Drift1970Params *p = b->p;
    const double rounding = 1e-9;
    if (z->last_round)
        retire(z);
    if (zulus(z) > 0 && !z->tested && z->losses + rounding >= p->morale.test_at * z->start) {
        int score = two_dice(b);
        z->tested = true;
        b->metrics[WAVES_TESTED]++;
        if (score < p->morale.one_round_on) {
            retire(z);
            return;
        }
        z->last_round = score < p->morale.fight_on;
        if (b->metrics[ASSAULTS] >= p->revive_from_assault &&
            (!z->last_round || p->revive_on == REVIVE_ON_ANY_PASS))
            z->outside +=
                p->dead_per_figure * take(&b->zulu_figures, z->losses / p->dead_per_figure);
    }
    if (zulus(z) < p->retreat_below)
        retire(z);
}

static void form_up(Battle *b) {
    const Drift1970Params *p = b->p;
    int waves = least(least(p->zones_attacked, p->zone_count), p->zulus / p->min_wave);
    b->reserve = least(p->reserve, b->riflemen);
    int men = b->riflemen - b->reserve, placed = 0;
    for (int i = 0; i < p->zone_count; i++) {
        Sector *z = &b->zones[i];
        *z = (Sector){0};
        int wanted = waves - placed, left = p->zone_count - i;
        if (wanted == 0 || (p->zulu_target == TARGET_RANDOM && wanted < left &&
                            rng_below(&b->rng, left) >= wanted))
            continue;
        z->start = z->outside = p->zulus / waves + (placed < p->zulus % waves);
        z->ready = men / waves + (placed < men % waves);
        placed++;
    }
    b->metrics[ASSAULTS]++;
    b->metrics[WAVES] += waves;
    b->turn = 0;
}

static void begin_turn(Battle *b) {
    b->turn++;
    b->metrics[TURNS]++;
    b->work += 16 * (int64_t)b->p->zone_count;
    b->post = neediest(b);
}

static void volley(Battle *b) {
    begin_turn(b);
    for (int i = 0; i < b->p->zone_count; i++) {
        Sector *z = &b->zones[i];
        if (zulus(z) == 0)
            continue;
        int firing = least(riflemen(z), b->p->ranks * b->p->zones[i].frontage);
        z->empty += take(&z->ready, greatest(firing - z->empty, 0));
        fire(b, i, firing);
    }
    zulu_rifles(b);
}

static void regroup(Battle *b) {
    Sector *post = &b->zones[b->post], *strongest = b->zones, *end = b->zones + b->p->zone_count;
    post->ready += take(&b->reserve, b->reserve);
    for (Sector *z = b->zones; z < end; z++)
        if (zulus(z) == 0) {
            post->ready += z->ready;
            post->empty += z->empty + z->engaged;
            z->ready = z->empty = z->engaged = 0;
        }
    for (Sector *z = b->zones; z < end; z++)
        if (riflemen(z) > riflemen(strongest))
            strongest = z;
    if (riflemen(strongest) == 0)
        strongest = post;
    for (Sector *z = b->zones; z < end; z++)
        if (z != post && riflemen(z) == 0)
            strongest->inside += take(&z->inside, z->inside);
}

typedef struct {
    int zulus_dead, defenders_dead, passed;
} Melee;

// `defenders` fights, of which the first `doubled` are against two Zulus.
static Melee melee(Battle *b, const Ground *g, int defenders, int doubled) {
    Melee m = {0};
    int passes_on = g->english_dies_on - b->p->breakthrough_margin;
    for (int i = 0; i < defenders; i++) {
        int adds = g->zulu_adds + (i < doubled ? b->p->two_to_one_bonus : 0);
        bool zulu_dies = two_dice(b) + g->english_adds >= g->zulu_dies_on;
        int score = two_dice(b) + adds;
        bool defender_dies = score >= g->english_dies_on;
        m.passed += !zulu_dies && score >= passes_on;
        if (i < doubled) {
            score = two_dice(b) + adds;
            defender_dies |= score >= g->english_dies_on;
            m.passed += score >= passes_on;
        }
        m.zulus_dead += zulu_dies;
        m.defenders_dead += defender_dies;
    }
    b->work += defenders;
    return m;
}

// Returns the defenders killed, and sets how many fought.
static int contact(Battle *b, int zone, int defenders, int *fought) {
    Sector *z = &b->zones[zone];
    int in_open = least(defenders, z->inside);
    int climbing = least(z->outside, b->p->zones[zone].frontage);
    int at_wall = least(defenders - in_open, climbing),
        doubled = least(climbing - at_wall, at_wall);
    Melee open = melee(b, &b->plain->open, in_open, least(z->inside - in_open, in_open));
    Melee wall = melee(b, &b->plain->walls[zone], at_wall, doubled);
    kill_zulus(b, z, &z->inside, open.zulus_dead);
    kill_zulus(b, z, &z->outside, wall.zulus_dead);
    z->passing = take(&z->outside, wall.passed + climbing - at_wall - doubled);
    b->metrics[BREAKTHROUGHS] += z->passing;
    *fought = in_open + at_wall;
    return open.defenders_dead + wall.defenders_dead;
}

static void fight(Battle *b, int zone) {
    const Drift1970Params *p = b->p;
    Sector *z = &b->zones[zone];
    int defenders = riflemen(z) + (zone == b->post ? b->officers : 0);
    int cap = p->ranks * p->zones[zone].frontage, fired = 0, fought = 0;
    bool may_fire = b->turn > p->volleys + 1;

    z->inside += z->crossing + (p->crossing_delay ? 0 : z->passing);
    z->crossing = p->crossing_delay ? z->passing : 0;
    z->passing = 0;
    bool english_first = defenders > z->inside || rng_below(&b->rng, 2) == 0;
    if (may_fire && english_first) {
        fired = take(&z->ready, cap);
        fire(b, zone, fired);
    }

    int dead = contact(b, zone, defenders, &fought), men = 0;
    int *order[] = {&z->engaged, &fired, &z->empty, &z->ready};
    for (int i = 0; i < COUNT_OF(order); i++)
        men += take(order[i], fought - men);
    for (; dead > 0; dead--, fought--) {
        bool officer = fought > men && rng_below(&b->rng, fought) >= men;
        kill_defender(b, officer);
        men -= !officer;
    }

    if (may_fire && !english_first) {
        fired = take(&z->ready, cap);
        fire(b, zone, fired);
    }
    z->ready += z->engaged + z->empty;
    z->empty = fired;
    z->engaged = men;
}

static void turn(Battle *b) {
    const Drift1970Params *p = b->p;
    begin_turn(b);
    regroup(b);
    for (int i = 0; i < p->zone_count; i++)
        if (zulus(&b->zones[i]) > 0)
            fight(b, i);
    if (p->zulu_rifles_fire == RIFLES_EVERY_TURN)
        zulu_rifles(b);
    for (int i = 0; i < p->zone_count; i++)
        morale(b, &b->zones[i]);
    while (alive(b) > 0 && b->english_figures > 0 && b->unbought >= p->dead_per_figure) {
        b->english_figures--;
        b->unbought -= p->dead_per_figure;
        b->riflemen += p->dead_per_figure;
        b->reserve += p->dead_per_figure;
    }
}

static Outcome battle(Battle *b) {
    const Drift1970Params *p = b->p;
    for (int assault = 0; assault <= p->resurrections; assault++) {
        form_up(b);
        while (b->turn < p->volleys) {
            if (b->work > plain_budget)
                return alive(b) > 0 ? UNFINISHED : WIN_B;
            volley(b);
        }
        for (int i = 0; i < p->zone_count; i++)
            morale(b, &b->zones[i]);
        while (neediest(b) >= 0 && alive(b) > 0) {
            if (b->turn >= p->max_turns || b->work > plain_budget)
                return UNFINISHED;
            turn(b);
        }
        if (alive(b) == 0)
            return WIN_B;
    }
    return WIN_A;
}

void plain_drift_1970_play(void *prepared, Rng *rng, const Narrator *narrator, GameResult *result) {
    (void)narrator;
    const Plain *plain = prepared;
    const Drift1970Params *p = plain->p;
    Battle b = {.p = p,
                .plain = plain,
                .rng = *rng,
                .metrics = result->metrics,
                .riflemen = p->defenders,
                .officers = p->officers,
                .zulu_figures = p->zulu_dead_figures,
                .english_figures = p->english_dead_figures};
    memset(result->metrics, 0, DRIFT_1970_METRICS * sizeof *result->metrics);
    result->outcome = battle(&b);
    result->metrics[DEFENDERS_LEFT] = alive(&b);
    *rng = b.rng;
}
