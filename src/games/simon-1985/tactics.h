// What a player decides for his men. Nothing here can reach the game itself.
#pragma once

#include "games/simon-1985/chance.h"
#include "games/simon-1985/view.h"

// The percentage that a volley tries to reach, before the target's cover is counted.
static inline int aim_of(const SimonParams *params, const Tactics *tactics, bool covered,
                         bool at_cover, bool at_charger) {
    if (tactics->rounds != ROUNDS_MEASURED)
        return tactics->rounds == ROUNDS_SINGLE ? -BEYOND_REACH : BEYOND_REACH;
    int wanted = covered && !at_cover ? tactics->aim_from_cover : tactics->aim_for;
    wanted = at_charger ? tactics->aim_at_charger : wanted;
    wanted = greatest(wanted, tactics->action == ACTION_MIXED ? tactics->fire_at : 1);
    if (!at_cover)
        return wanted;
    wanted = (wanted * PERCENT + params->cover_share - 1) / params->cover_share;
    return params->cover_order == CAP_THEN_HALVE ? least(wanted, PERCENT) : wanted;
}

static inline Thresholds thresholds_for(const SimonParams *params, int side) {
    const Tactics *tactics = &params->tactics[side];
    bool measured = tactics->rounds == ROUNDS_MEASURED;
    Thresholds thresholds = {
        .most_rounds = {params->volley_rounds,
                        least(params->volley_rounds, tactics->long_range_rounds)},
        .long_range = measured ? tactics->long_range : BEYOND_REACH,
        .reserve = measured ? tactics->reserve : 0,
        .per_round_inverse = (INT64_C(1) << 32) / params->per_round + 1,
        .fire_at = tactics->action == ACTION_SHOOTER ? 1 : tactics->fire_at,
        .charge_margin = tactics->charge_margin,
        .stands_fast = side == BRITISH && params->entry == ENTRY_STAND,
    };
    if (tactics->action != ACTION_MIXED)
        thresholds.charge_margin = tactics->action == ACTION_CHARGER ? -BEYOND_REACH : BEYOND_REACH;
    thresholds.seeks_cover = tactics->action == ACTION_MIXED && !thresholds.stands_fast;
    for (int covered = 0; covered < 2; covered++)
        for (int at_cover = 0; at_cover < 2; at_cover++)
            for (int at_charger = 0; at_charger < 2; at_charger++)
                thresholds.aim[covered][at_cover][at_charger] =
                    aim_of(params, tactics, covered, at_cover, at_charger);
    return thresholds;
}

static inline Point choose_entry(const SimonParams *params, int number) {
    int width = params->width * INCH, men = params->men[BRITISH];
    if (params->entry == ENTRY_BUNCH)
        return (Point){clamp((width + (2 * number + 1 - men) * INCH) / 2, 0, width), 0};
    // The first man takes the middle of the line.
    return (Point){width * (2 * ((number + men / 2) % men) + 1) / (2 * men), 0};
}

typedef struct {
    Point at;
    int square; // of its distance from the nearest enemy
} ArrivalSpot;

static inline ArrivalSpot nearer_spot(ArrivalSpot best, Point at, Point enemy) {
    int square = square_between(at, enemy);
    return square < best.square ? (ArrivalSpot){at, square} : best;
}

static inline ArrivalSpot nearest_open_spot(const View *view, Mask open) {
    ArrivalSpot best = {.square = UNSEEN};
    for (; open; open = all_but_first(open))
        FOR_EACH (enemy, view->enemies->figures, view->enemies->count)
            best = nearer_spot(best, nearest_in(view->field->areas[first_of(open)], enemy->at),
                               enemy->at);
    return best;
}

static inline ArrivalSpot nearest_open_cover(const View *view, Mask open) {
    const Field *field = view->field;
    ArrivalSpot best = {.square = UNSEEN};
    for (const Circle *cover = field->cover; cover < field->cover + field->cover_count; cover++) {
        Point enemy = figure_of(view, nearest_enemy(view, cover->centre))->at;
        Point rim = step_towards(cover->centre, enemy, cover->radius - INCH);
        for (Mask left = open; left; left = all_but_first(left)) {
            Point at = nearest_in(field->areas[first_of(left)], rim);
            if (within(at, cover->centre, cover->radius))
                best = nearer_spot(best, at, enemy);
        }
    }
    return best;
}

static inline Point random_open_spot(const Field *field, Mask open, Rng *rng) {
    Box box = field->areas[random_member(rng, open)];
    int x = box.first.x + rng_below(rng, box.last.x - box.first.x + 1);
    return (Point){x, box.first.y + rng_below(rng, box.last.y - box.first.y + 1)};
}

// Draws a spot back from an enemy that it touches, within its own area.
static inline Point stand_off(const View *view, Point spot) {
    Sighting enemy = nearest_enemy(view, spot);
    if (!is_within(enemy, TOUCHING))
        return spot;
    const Field *field = view->field;
    return nearest_in(field->areas[area_at(field, spot)],
                      along(figure_of(view, enemy)->at, spot, BESIDE));
}

// Where this turn's arrivals are wanted. There is an open area, and an enemy on the table.
static inline Point choose_spot(const View *view, Mask open, Rng *rng) {
    if (view->params->placement == PLACE_RANDOM)
        return random_open_spot(view->field, open, rng);
    if (view->params->placement == PLACE_AMBUSH) {
        ArrivalSpot ambush = nearest_open_cover(view, open);
        int reach = view->params->ambush_range * INCH;
        if (ambush.square <= reach * reach)
            return stand_off(view, ambush.at);
    }
    return stand_off(view, nearest_open_spot(view, open).at);
}

typedef enum { HOLD, MOVE, FIRE, CHARGE } OrderKind;

typedef struct {
    OrderKind kind;
    int enemy;          // to fire at or charge
    int rounds, chance; // of a volley
    Point goal;         // of a move, or where the target stands
} Order;

// shortfall / per_round, rounded up, if the shortfall is above 0; otherwise at most 0.
static inline int rounds_to_make_up(const View *view, int shortfall) {
    return (int)((shortfall + view->params->per_round - 1) * view->thresholds->per_round_inverse >>
                 32);
}

static inline int choose_rounds(const View *view, const RecordCard *own, int skill, int range,
                                const Figure *target, bool covered) {
    const Thresholds *thresholds = view->thresholds;
    int most = least(own->rounds - thresholds->reserve,
                     thresholds->most_rounds[range > thresholds->long_range]);
    int wanted = thresholds->aim[covered][target->covered][target->posture == CHARGING];
    return greatest(least(rounds_to_make_up(view, wanted - skill), most), 1);
}

static inline Order volley_at(const View *view, const RecordCard *own, const Figure *target,
                              int range, bool covered) {
    int skill = marksmanship(view->params, view->side, own->points[STRIKE], range);
    int rounds = choose_rounds(view, own, skill, range, target, covered);
    return (Order){FIRE, target->number, rounds,
                   hit_chance(view->params, skill, rounds, target->covered), target->at};
}

// Targets are compared at the same cost, of one round.
static inline int worth_of(const View *view, const RecordCard *own, Sighting target, bool covered) {
    int range = range_of(view->field, square_of(target));
    return hit_chance(view->params,
                      marksmanship(view->params, view->side, own->points[STRIKE], range), 1,
                      covered);
}

static inline Sighting choose_target(const View *view, const RecordCard *own, Sightings seen) {
    Sighting nearest = nearest_target(seen);
    if (view->tactics->target == TARGET_NEAREST)
        return nearest;
    if (seen.charging != UNSEEN)
        return seen.charging;
    if (seen.in_the_open == UNSEEN || nearest == seen.in_the_open)
        return nearest;
    return worth_of(view, own, seen.in_the_open, false) > worth_of(view, own, nearest, true)
               ? seen.in_the_open
               : nearest;
}

// Goes by way of any cover that one move can reach, so long as that gains ground.
static inline Point by_way_of_cover(const View *view, Point from, Point goal) {
    const Field *field = view->field;
    int step = view->params->move * INCH;
    if (in_cover(field, from))
        return goal;
    for (const Circle *cover = field->cover; cover < field->cover + field->cover_count; cover++)
        if (within(from, cover->centre, cover->radius + step - INCH) &&
            square_between(step_towards(from, cover->centre, step), goal) <
                square_between(from, goal))
            return cover->centre;
    return goal;
}

// A move stops short of touching, so the shortest charge must reach an enemy beside him.
static inline Order close_with(const View *view, Sighting enemy) {
    const Figure *figure = figure_of(view, enemy);
    int reach = greatest((view->params->move + view->params->charge_gap) * INCH, BESIDE);
    return (Order){is_within(enemy, reach) ? CHARGE : MOVE, figure->number, .goal = figure->at};
}

static inline AreaPlan area_plan_for(const View *view, int soldiers) {
    const SimonParams *params = view->params;
    if (view->side == NATIVES)
        return params->contest_range ? CONTEST_AREAS : JUST_FIGHT;
    if (params->entry != ENTRY_SPREAD || view->awaited < params->race_for)
        return JUST_FIGHT;
    if (params->area_denial == DENIED_FOR_GOOD)
        return RACE_FOR_AREAS;
    return soldiers >= view->field->area_count ? SPREAD_AND_HOLD : HOLD_THE_LINE;
}

static inline bool is_racing(const View *view) {
    return both(view->worth_closing,
                either(view->area_plan == RACE_FOR_AREAS, view->area_plan == SPREAD_AND_HOLD));
}

// Whether his area would open again if this soldier left it.
static inline bool holds_area_alone(const View *view, Point at) {
    return view->params->area_denial == DENIED_WHILE_OCCUPIED &&
           view->soldiers_in[area_at(view->field, at)] == 1;
}

static inline bool is_holding(const View *view) {
    return view->area_plan == SPREAD_AND_HOLD || view->area_plan == HOLD_THE_LINE;
}

static inline bool stays_in_area(const View *view, Point at) {
    return is_holding(view) && (view->area_plan == HOLD_THE_LINE || holds_area_alone(view, at));
}

static inline Order close_an_area(const View *view, Point at) {
    if (!view->worth_closing || holds_area_alone(view, at))
        return (Order){.kind = HOLD};
    int area = nearest_area(view->field, view->worth_closing, at);
    return (Order){MOVE, .goal = nearest_in(view->field->areas[area], at)};
}

// Where a man comes to rest who makes for the middle of a patch until he is in it.
static inline Point first_halt_in(const View *view, const Circle *cover, Point from) {
    int step = view->params->move * INCH;
    int walk = length_of(square_between(from, cover->centre)) - cover->radius;
    return step_towards(from, cover->centre, (walk + step - 1) / step * step);
}

static inline Order volley_if_worth_it(const View *view, const RecordCard *own, Sighting target,
                                       bool covered) {
    Order volley = volley_at(view, own, figure_of(view, target),
                             range_of(view->field, square_of(target)), covered);
    return volley.chance >= view->thresholds->fire_at ? volley : (Order){.kind = HOLD};
}

NOINLINE FLATTEN static bool could_fire_from(const View *view, const RecordCard *own,
                                             Point shelter) {
    Sighting target = choose_target(view, own, look_round(view, shelter));
    return target != UNSEEN && volley_if_worth_it(view, own, target, true).kind == FIRE;
}

// The cover with the nearest rim that is worth the walk, or NULL. A man with rounds must have a
// shot from it, or he would only walk out again.
static inline const Circle *shelter_for(const View *view, const RecordCard *own, Point at) {
    const Circle *best = NULL;
    int shortest = view->tactics->seek_cover * INCH + 1;
    FOR_EACH (cover, view->field->cover, view->field->cover_count) {
        if (!within(at, cover->centre, cover->radius + shortest - 1))
            continue;
        if (own->rounds > 0 && !could_fire_from(view, own, first_halt_in(view, cover, at)))
            continue;
        best = cover;
        shortest = length_of(square_between(at, cover->centre)) - cover->radius;
    }
    return best;
}

// For a man with no shot worth taking and no wish to charge.
static inline Order advance(const View *view, Point at, Sighting enemy) {
    if (view->thresholds->stands_fast)
        return (Order){.kind = HOLD};
    if (enemy == UNSEEN)
        return close_an_area(view, at);
    Order order = close_with(view, enemy);
    if (order.kind == MOVE)
        order.goal = by_way_of_cover(view, at, order.goal);
    return order;
}

// Out of rounds, or much better at rushing than shooting; `|` is `||` without a branch.
static inline bool would_rather_charge(const Thresholds *thresholds, const RecordCard *own) {
    return (own->rounds == 0) |
           (own->points[STRENGTH] - own->points[STRIKE] >= thresholds->charge_margin);
}

// Cover comes first, unless the enemy is charging. Holds if there is neither cover nor a shot.
static inline Order fire_or_take_cover(const View *view, const RecordCard *own, Point at,
                                       bool covered, Sighting target) {
    if (!covered && view->thresholds->seeks_cover && !view->enemies->chargers) {
        const Circle *cover = shelter_for(view, own, at);
        if (cover)
            return (Order){MOVE, .goal = cover->centre};
    }
    return volley_if_worth_it(view, own, target, covered);
}

static inline Order wait_for_the_rest(const View *view, const RecordCard *own, Point at,
                                      bool covered) {
    bool stays = covered || view->thresholds->stands_fast;
    const Circle *cover = stays ? NULL : shelter_for(view, own, at);
    return cover ? (Order){MOVE, .goal = cover->centre} : (Order){.kind = HOLD};
}

// A man with an enemy beside him fires if it is worth it, or else closes.
static inline Order face(const View *view, const RecordCard *own, Sighting enemy, bool covered) {
    if (own->rounds == 0 || (would_rather_charge(view->thresholds, own) && view->storming))
        return close_with(view, enemy);
    Order volley = volley_if_worth_it(view, own, enemy, covered);
    return volley.kind == FIRE ? volley : close_with(view, enemy);
}

// A man who touches an enemy comes to grips with him, unless it is a charger to be shot down. If
// the only enemies beside him are in melee, he joins it.
static inline Order deal_with_neighbour(const View *view, const RecordCard *own, Sightings seen,
                                        bool covered) {
    bool touching = is_within(seen.nearest, TOUCHING) && seen.nearest != seen.charging;
    Sighting target = nearest_target(seen);
    if (touching || !is_within(target, BESIDE))
        return close_with(view, seen.nearest);
    return face(view, own, target, covered);
}

// He fires from where he stands, or does nothing.
static inline Order hold_area(const View *view, const RecordCard *own, Sightings seen,
                              bool covered) {
    Sighting target = own->rounds > 0 ? choose_target(view, own, seen) : UNSEEN;
    return target == UNSEEN ? (Order){.kind = HOLD}
                            : volley_if_worth_it(view, own, target, covered);
}

static inline bool runs_past(const View *view, Point at, Sighting enemy) {
    return !is_within(enemy, view->params->hold_range * INCH) && view->racing &&
           !stays_in_area(view, at);
}

// Those with an enemy near are left to hold their areas, and the rest go on.
static inline Order race_or_hold(const View *view, const RecordCard *own, Point at, bool covered,
                                 Sightings seen) {
    if (UNLIKELY(is_within(seen.nearest, view->params->hold_range * INCH))) {
        Order volley = hold_area(view, own, seen, covered);
        if (volley.kind == FIRE)
            return volley;
    }
    return close_an_area(view, at);
}

// The nearest enemy to an area, of those who are neither charging nor in melee.
static inline Sighting runner_for(const View *view, Box area) {
    Sighting runner = UNSEEN;
    for (int place = 0; place < view->enemies->count; place++) {
        const Figure *enemy = &view->enemies->figures[place];
        if (enemy->posture < CHARGING)
            runner = least(runner, sighting_of(enemy->at, nearest_in(area, enemy->at), place));
    }
    return runner;
}

// The nearest runner for any open area, if he is worth heading off; otherwise UNSEEN.
NOINLINE static Sighting runner_to_head_off(const View *view, Point at) {
    Sighting nearest = UNSEEN;
    Mask open = *view->to_come ? without(view->field->all_areas, *view->closed) : 0;
    for (; open; open = all_but_first(open)) {
        Sighting runner = runner_for(view, view->field->areas[first_of(open)]);
        if (runner != UNSEEN)
            nearest =
                least(nearest, sighting_of(figure_of(view, runner)->at, at, place_of(runner)));
    }
    return is_within(nearest, view->params->contest_range * INCH) ? nearest : UNSEEN;
}

// What one free man does with one increment.
static inline Order choose_order(const View *view, const RecordCard *own, Point at, bool covered,
                                 Sightings seen) {
    if (UNLIKELY(is_within(seen.nearest, BESIDE)) && !runs_past(view, at, seen.nearest))
        return deal_with_neighbour(view, own, seen, covered);
    if (UNLIKELY(view->area_plan > RACE_FOR_AREAS)) {
        if (stays_in_area(view, at))
            return hold_area(view, own, seen, covered);
        Sighting runner = view->area_plan == CONTEST_AREAS ? runner_to_head_off(view, at) : UNSEEN;
        if (runner != UNSEEN)
            return (Order){MOVE, .goal = figure_of(view, runner)->at};
    }
    if (view->racing)
        return race_or_hold(view, own, at, covered, seen);
    if (seen.nearest == UNSEEN)
        return advance(view, at, UNSEEN);
    if (would_rather_charge(view->thresholds, own) && view->storming)
        return close_with(view, seen.nearest);
    if (own->rounds == 0)
        return wait_for_the_rest(view, own, at, covered);
    Sighting target = choose_target(view, own, seen);
    if (target != UNSEEN) {
        Order order = fire_or_take_cover(view, own, at, covered, target);
        if (order.kind != HOLD)
            return order;
    }
    return advance(view, at, seen.nearest);
}

// Whether a man would choose the same volley again, if neither he nor the enemy changed. A race may
// end though the enemy stands still.
static inline bool would_repeat(const View *view, const RecordCard *own) {
    return !view->racing && !is_holding(view) && !would_rather_charge(view->thresholds, own);
}

static inline bool can_repeat(const View *view, const RecordCard *own, const Order *volley) {
    return greatest(own->rounds - view->thresholds->reserve, own->rounds > 0) >= volley->rounds;
}

// Such a man fires, moves or charges, whatever he sees.
static inline bool is_sure_to_act(const View *view, const RecordCard *own) {
    return view->enemies->count > 0 && own->rounds > 0 && !view->thresholds->stands_fast &&
           !is_holding(view);
}

static inline int place_of_card(const uint8_t *hand, int count, bool highest) {
    int best = 0;
    for (int i = 1; i < count; i++)
        best = (highest ? hand[i] > hand[best] : hand[i] < hand[best]) ? i : best;
    return best;
}

static inline bool is_far_weaker(const Tactics *tactics, int points, int other) {
    return points * PERCENT < other * tactics->shun_under;
}

// After so many rounds of melee without a wound a man stops guarding, or two could do it for ever.
enum { MOST_QUIET_ROUNDS = 3 };

// A choice in melee is named by the attribute that it uses (S23): STRENGTH rushes, AGILITY jumps.
static inline Attribute choose_in_melee(const Tactics *tactics, const RecordCard *own,
                                        bool may_guard, DiceStream *luck) {
    const int *points = own->points;
    if (tactics->melee == MELEE_RANDOM)
        return (Attribute)stream_below(luck, ATTRIBUTES);
    Attribute guard = points[DEFEND] >= points[AGILITY] ? DEFEND : AGILITY;
    Attribute attack = points[STRIKE] >= points[STRENGTH] ? STRIKE : STRENGTH;
    if (tactics->melee == MELEE_BEST_ATTRIBUTE)
        return may_guard && points[guard] > points[attack] ? guard : attack;
    bool weak = points[attack] < tactics->weak_under && points[guard] > points[attack];
    if (may_guard && (weak || is_far_weaker(tactics, points[attack], points[guard])))
        return guard;
    int strike = points[STRIKE] * tactics->strike_weight;
    bool strikes = stream_below(luck, strike + points[STRENGTH] * PERCENT) < strike;
    bool shuns = is_far_weaker(tactics, least(points[STRIKE], points[STRENGTH]), points[attack]);
    return (Attribute)if_else(shuns, (int)attack, strikes ? STRIKE : STRENGTH);
}
