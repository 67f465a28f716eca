// Routes and lines of sight over one map. They are worked out when first wanted, and cached.
// What is cached changes how long a game takes, and never how it goes.
#pragma once

#include "games/macduff-junior/field/patch.h"

// The rows of the table of moves. Routes are planned for the first few, and shared by the rest.
typedef enum {
    NATIVE_FOOT,
    REGULAR_LINE,
    HORSE,
    LIMBER,
    ROUTED_CLASSES,
    REGULAR_COLUMN = ROUTED_CLASSES,
    IRREGULAR_LINE,
    IRREGULAR_COLUMN,
    UNLIMBERED,
    MOVE_CLASSES
} MoveClass;

// Bands that may be moved, by class and the worst going entered.
typedef struct {
    uint8_t bands[MOVE_CLASSES][GOINGS];
} Allowances;

// A goal is a square, or one of these added to the map's size. The edges come first.
enum { GOAL_OBJECTIVE = NO_EDGE, OTHER_GOALS };

enum {
    EASY_STEP = 4,
    // Ground that cannot be entered is merely very costly, so that a unit which cannot reach its
    // goal still goes as near as it can.
    BARRED_STEP = 1000 * EASY_STEP,
    STEEPEST_STEP = BARRED_STEP + 1, // diagonally
    UNEXPLORED = 1 << 26,
};

// A slot for the cost of reaching a goal from each square, as far out as anyone has needed.
typedef struct {
    int key; // its move class and goal, from 1
    uint64_t last_use;
} Route;

// All the squares that are joined by going no worse than some limit.
typedef struct {
    uint16_t number; // 0 for a square whose own going is worse
    uint8_t goals;   // a bit for each edge that it touches, and one for the objective
} Region;

// The ground of the eight squares around one, in reading order.
typedef struct {
    I16x8 goings, bare; // `bare` is a mask of those without cover
} Surroundings;

typedef struct {
    Surroundings *surroundings;        // of each square on the table
    Mask *open_patches[IMPASSABLE];    // around each square, for each limit
    Region *regions[IMPASSABLE];       // of each square, for each limit
    int costs[ROUTED_CLASSES][GOINGS]; // of entering a square
    Route *slots;
    uint32_t *all_costs; // of the routes, end to end
    int slot_count, shared_pairs;
    uint8_t *sights; // for each pair of squares: 0 unknown, 1 hidden, 2 seen; NULL on a large map
    uint16_t *blockers; // on a large map: how many squares block sight, up to each column and row
    uint64_t uses, uses_before_game;
    int64_t work; // steps of the budget that this game has spent

    // Room for searches
    uint64_t *heap;
    uint16_t *queue;
    bool *visited;
} RouteCache;

RouteCache *macduff_route_cache(Cache *cache, const Map *map, const Allowances *allowances);
const uint32_t *macduff_find_route(RouteCache *routes, const Map *map, MoveClass move_class,
                                   int goal, int from);

static inline int route_key(MoveClass move_class, int goal) {
    return goal * ROUTED_CLASSES + (int)move_class + 1;
}

// The class whose routes this one follows.
static inline MoveClass routed_class(MoveClass move_class) {
    return move_class < ROUTED_CLASSES    ? move_class
           : move_class == REGULAR_COLUMN ? REGULAR_LINE
                                          : NATIVE_FOOT;
}

// On a large map the routes to the edges and the objective, which are wanted every turn, keep slots
// of their own.
static inline int reserved_slot(const Map *map, int key) {
    return key - route_key(NATIVE_FOOT, map->size);
}

static inline uint32_t *costs_in(const RouteCache *routes, const Map *map, int slot) {
    return routes->all_costs + (size_t)slot * (size_t)map->size;
}

// Whether this game has already been charged for the route.
static inline bool is_paid_for(const RouteCache *routes, int slot, int key) {
    return routes->slots[slot].key == key &&
           routes->slots[slot].last_use > routes->uses_before_game;
}

// The costs are true for `from` and for every square that is nearer the goal.
static inline const uint32_t *route_to(RouteCache *routes, const Map *map, MoveClass move_class,
                                       int goal, int from) {
    move_class = routed_class(move_class);
    int key = route_key(move_class, goal);
    // A small map's route is explored whole, and is all zeros until then.
    if (routes->sights) {
        if (!UNLIKELY(costs_in(routes, map, key)[from] == 0))
            return costs_in(routes, map, key);
    } else if (goal >= map->size) {
        int slot = reserved_slot(map, key);
        if (is_paid_for(routes, slot, key) && costs_in(routes, map, slot)[from] != UNEXPLORED)
            return costs_in(routes, map, slot);
    }
    return macduff_find_route(routes, map, move_class, goal, from);
}

// Whether any square blocks sight in the rectangle that has these two at its corners.
static inline bool may_be_hidden(const RouteCache *routes, const Map *map, Square a, Square b) {
    const uint16_t *above = routes->blockers + square_at(map, 0, least(a.row, b.row) - 1);
    const uint16_t *last = routes->blockers + square_at(map, 0, greatest(a.row, b.row));
    int left = least(a.column, b.column) - 1, right = greatest(a.column, b.column);
    return last[right] - last[left] > above[right] - above[left];
}

static inline bool can_see(RouteCache *routes, const Map *map, int from, int to) {
    if (UNLIKELY(!routes->sights)) {
        routes->work += distance(map, from, to) / 4;
        return !may_be_hidden(routes, map, map->squares[from], map->squares[to]) ||
               macduff_clear_line(map, from, to);
    }
    uint8_t *known = &routes->sights[from * map->size + to];
    if (UNLIKELY(!*known))
        *known = (uint8_t)(1 + macduff_clear_line(map, from, to));
    return *known - 1;
}
