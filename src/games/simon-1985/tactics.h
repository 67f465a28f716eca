// What a player decides for his men. Nothing here can reach the game itself.
#pragma once

#include "games/simon-1985/throws.h"
#include "games/simon-1985/view.h"

typedef enum { HOLD, MOVE, FIRE, CHARGE } Deed;

typedef struct {
    Deed deed;
    int enemy;          // to fire at or charge
    int rounds, chance; // of a volley
    Point goal;         // of a move, or where the target stands
} Order;

static inline int choose_rounds(const View *view, const Record *own, int skill, int range,
                                const Figure *target, bool covered) {
    const Drill *drill = view->drill;
    int most = least(own->rounds - drill->reserve, drill->most_rounds[range > drill->long_range]);
    int wanted = drill->aim[covered][target->covered][target->posture == CHARGING];
    int64_t needed = (wanted - skill + view->rules->per_round - 1) * drill->per_round_inverse >> 32;
    return greatest(least((int)needed, most), 1);
}

static inline Order volley_at(const View *view, const Record *own, const Figure *target, int range,
                              bool covered) {
    int skill = marksmanship(view->rules, view->side, own->points[STRIKE], range);
    int rounds = choose_rounds(view, own, skill, range, target, covered);
    return (Order){FIRE, target->number, rounds,
                   hit_chance(view->rules, skill, rounds, target->covered), target->at};
}

// Targets are compared at the same cost, of one round.
static inline int worth_of(const View *view, const Record *own, Sighting target, bool covered) {
    int range = range_of(view->field, square_of(target));
    return hit_chance(
        view->rules, marksmanship(view->rules, view->side, own->points[STRIKE], range), 1, covered);
}

static inline Sighting choose_target(const View *view, const Record *own, Sightings seen) {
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
    int step = view->rules->move * INCH;
    if (in_cover(field, from))
        return goal;
    for (const Circle *cover = field->cover; cover < field->cover + field->cover_count; cover++)
        if (within(from, cover->centre, cover->radius + step - INCH) &&
            square_between(step_towards(from, cover->centre, step), goal) <
                square_between(from, goal))
            return cover->centre;
    return goal;
}

static inline Order close_with(const View *view, Sighting enemy) {
    const Figure *figure = figure_of(view, enemy);
    int reach = (view->rules->move + view->rules->charge_gap) * INCH;
    return (Order){square_of(enemy) <= reach * reach ? CHARGE : MOVE, figure->number,
                   .goal = figure->at};
}

static inline Order close_an_area(const View *view, Point at) {
    if (!view->worth_closing)
        return (Order){.deed = HOLD};
    int area = nearest_area(view->field, view->worth_closing, at);
    return (Order){MOVE, .goal = nearest_in(view->field->areas[area], at)};
}

static inline bool is_racing(const View *view) {
    return view->worth_closing && view->rules->entry == ENTRY_SPREAD &&
           view->awaited >= view->rules->race_for;
}

// The nearest cover that is worth the walk, or NULL.
static inline const Circle *shelter_for(const View *view, Point at) {
    const Field *field = view->field;
    const Circle *best = NULL;
    for (const Circle *cover = field->cover; cover < field->cover + field->cover_count; cover++)
        if (within(at, cover->centre, cover->radius + view->tactics->seek_cover * INCH) &&
            (!best || square_between(at, cover->centre) < square_between(at, best->centre)))
            best = cover;
    return best;
}

// For a man with no shot worth taking and no wish to charge.
static inline Order advance(const View *view, Point at, Sighting enemy) {
    if (view->drill->stands_fast)
        return (Order){.deed = HOLD};
    if (enemy == UNSEEN)
        return close_an_area(view, at);
    Order order = close_with(view, enemy);
    if (order.deed == MOVE)
        order.goal = by_way_of_cover(view, at, order.goal);
    return order;
}

static inline bool would_rather_charge(const Drill *drill, const Record *own) {
    return (own->rounds == 0) |
           (own->points[STRENGTH] - own->points[STRIKE] >= drill->charge_margin);
}

// Cover comes first, unless the enemy is charging, or it would leave the man too far off to fire:
// then he would only walk out of it again.
static inline Order fire_or_take_cover(const View *view, Order volley, Point at) {
    bool may = view->drill->seeks_cover && !view->enemies->chargers;
    const Circle *cover = may ? shelter_for(view, at) : NULL;
    if (!cover)
        return volley;
    int further = range_of(view->field, square_between(cover->centre, volley.goal)) -
                  range_of(view->field, square_between(at, volley.goal));
    if (volley.chance - further * view->rules->per_inch < view->tactics->fire_at)
        return volley;
    return (Order){MOVE, .goal = cover->centre};
}

static inline Order wait_for_the_rest(const View *view, Point at, bool covered) {
    const Circle *cover = covered ? NULL : shelter_for(view, at);
    return cover ? (Order){MOVE, .goal = cover->centre} : (Order){.deed = HOLD};
}

// An enemy at his elbow leaves a man no other business: he fires if it is worth it, or closes.
static inline Order face(const View *view, const Record *own, Sighting enemy, bool covered) {
    if (own->rounds == 0 || (would_rather_charge(view->drill, own) && view->storming))
        return close_with(view, enemy);
    Order volley = volley_at(view, own, figure_of(view, enemy),
                             range_of(view->field, square_of(enemy)), covered);
    return volley.chance >= view->drill->fire_at ? volley : close_with(view, enemy);
}

// A man who touches an enemy comes to grips with him, unless it is a charger to be shot down.
// Holds if there is nobody to deal with.
static inline Order deal_with_neighbour(const View *view, const Record *own, Sightings seen,
                                        bool covered) {
    if (is_within(seen.nearest, TOUCHING) && seen.nearest != seen.charging)
        return close_with(view, seen.nearest);
    Sighting enemy = nearest_target(seen);
    return is_within(enemy, BESIDE) ? face(view, own, enemy, covered) : (Order){.deed = HOLD};
}

// What one free man does with one increment.
static inline Order choose_order(const View *view, const Record *own, Point at, bool covered,
                                 Sightings seen) {
    if (UNLIKELY(is_within(seen.nearest, BESIDE))) {
        Order order = deal_with_neighbour(view, own, seen, covered);
        if (order.deed != HOLD)
            return order;
    }
    if (is_racing(view))
        return close_an_area(view, at);
    if (seen.nearest == UNSEEN)
        return advance(view, at, UNSEEN);
    if (would_rather_charge(view->drill, own) && view->storming)
        return close_with(view, seen.nearest);
    if (own->rounds == 0)
        return wait_for_the_rest(view, at, covered);
    Sighting target = choose_target(view, own, seen);
    if (target != UNSEEN) {
        const Figure *figure = figure_of(view, target);
        Order volley =
            volley_at(view, own, figure, range_of(view->field, square_of(target)), covered);
        if (volley.chance >= view->drill->fire_at)
            return covered ? volley : fire_or_take_cover(view, volley, at);
    }
    return advance(view, at, seen.nearest);
}

// Whether a man would choose his last volley again, if neither he nor the enemy has changed since.
static inline bool would_repeat(const View *view, const Record *own, const Order *last) {
    return last->deed == FIRE && greatest(own->rounds - view->drill->reserve, 1) >= last->rounds &&
           !would_rather_charge(view->drill, own) && !is_racing(view);
}

// Such a man fires, moves or charges, whatever he sees.
static inline bool is_sure_to_act(const View *view, const Record *own) {
    return view->enemies->count > 0 && own->rounds > 0 && !view->drill->stands_fast;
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

// A choice in melee is named by the attribute that it uses (S23): STRENGTH rushes, AGILITY jumps.
static inline Attribute choose_in_melee(const Tactics *tactics, const Record *own, Rng *rng) {
    const int *points = own->points;
    if (tactics->melee == MELEE_RANDOM)
        return (Attribute)rng_below(rng, ATTRIBUTES);
    Attribute guard = points[DEFEND] >= points[AGILITY] ? DEFEND : AGILITY;
    Attribute attack = points[STRIKE] >= points[STRENGTH] ? STRIKE : STRENGTH;
    if (tactics->melee == MELEE_BEST_ATTRIBUTE)
        return points[attack] >= points[guard] ? attack : guard;
    if (points[attack] < tactics->weak_under && points[guard] > points[attack])
        return guard;
    if (is_far_weaker(tactics, points[attack], points[guard]))
        return guard;
    if (is_far_weaker(tactics, least(points[STRIKE], points[STRENGTH]), points[attack]))
        return attack;
    int strike = points[STRIKE] * tactics->strike_weight;
    return rng_below(rng, strike + points[STRENGTH] * PERCENT) < strike ? STRIKE : STRENGTH;
}
