// Routes and lines of sight over one map. They are worked out when first wanted and kept on the
// cache; what is kept changes how long a game takes, and never how it goes.
#pragma once

#include "games/macduff-junior/unit.h"

// A goal is a square, or one of these added to the map's size. The edges come first.
enum { GOAL_OBJECTIVE = NO_EDGE, OTHER_GOALS };

enum {
    EASY_STEP = 4,
    // Ground that cannot be entered is merely very dear, so that a unit which cannot reach its goal
    // still goes as near as it can.
    BARRED_STEP = 1000 * EASY_STEP,
    STEEPEST_STEP = BARRED_STEP + 1, // diagonally
    UNEXPLORED = 1 << 26,
};

// The effort of reaching a goal from each square, as far out as anyone has needed.
typedef struct {
    uint32_t *efforts;
    int key; // its gait and goal, from 1
    uint64_t last_game;
} Route;

// All the squares that are joined by going no worse than some limit.
typedef struct Region {
    uint16_t number; // 0 for a square whose own going is worse
    uint8_t goals;   // a bit for each edge that it touches, and one for the objective
} Region;

// The ground of the eight squares around one, in reading order.
typedef struct {
    I16x8 goings, bare; // `bare` is a mask of those without cover
} Surroundings;

typedef struct {
    Surroundings *surroundings;        // of each square on the table
    Region *regions[IMPASSABLE];       // of each square, for each limit
    int efforts[ROUTED_GAITS][GOINGS]; // of entering a square
    Route *routes;
    uint32_t *all_efforts; // of the routes, end to end
    int route_count;
    uint8_t *sights; // for each pair of squares: 0 unknown, 1 hidden, 2 seen; NULL on a large map
    uint64_t game;
    int64_t work; // steps of the budget that this game has spent

    // Room for searches
    uint64_t *heap;
    uint16_t *queue;
    bool *visited;
} RouteCache;

RouteCache *macduff_route_cache(Cache *cache, const Map *map, const Allowances *allowances);
const uint32_t *macduff_find_route(RouteCache *route_cache, const Map *map, Gait gait, int goal,
                                   int from);

static inline int route_key(Gait gait, int goal) {
    return goal * ROUTED_GAITS + (int)gait + 1;
}

// The efforts are true for `from` and for every square that is nearer the goal.
static inline const uint32_t *route_to(RouteCache *route_cache, const Map *map, Gait gait, int goal,
                                       int from) {
    if (gait >= ROUTED_GAITS)
        gait = gait == REGULAR_COLUMN ? REGULAR_LINE : NATIVE_FOOT;
    if (route_cache
            ->sights) { // a small map's route is explored whole, and is all noughts until then
        const uint32_t *efforts =
            route_cache->all_efforts + (size_t)route_key(gait, goal) * (size_t)map->size;
        if (!UNLIKELY(efforts[from] == 0))
            return efforts;
    }
    return macduff_find_route(route_cache, map, gait, goal, from);
}

static inline bool can_see(RouteCache *route_cache, const Map *map, int from, int to) {
    if (UNLIKELY(!route_cache->sights)) {
        route_cache->work += distance(map, from, to) / 4;
        return macduff_clear_line(map, from, to);
    }
    uint8_t *known = &route_cache->sights[from * map->size + to];
    if (UNLIKELY(!*known))
        *known = (uint8_t)(1 + macduff_clear_line(map, from, to));
    return *known - 1;
}
