#include "games/macduff-junior/route_cache.h"

#include <string.h>

enum {
    SMALL_MAP = 1200,        // squares, up to which every route and line of sight is kept
    ROUTE_MEMORY = 24 << 20, // bytes
    SLOWEST_STEP = 16 * EASY_STEP,
    SQUARE_BITS = 16,
};

static void weigh_going(const Allowances *allowances, int efforts[ROUTED_GAITS][GOINGS]) {
    for (int gait = 0; gait < ROUTED_GAITS; gait++)
        for (int going = 0; going < GOINGS; going++) {
            int best = allowances->bands[gait][GOOD], bands = allowances->bands[gait][going];
            efforts[gait][going] = bands ? least(EASY_STEP * best / bands, SLOWEST_STEP)
                                   : best == 0 && going < IMPASSABLE ? EASY_STEP
                                                                     : BARRED_STEP;
        }
}

static void flood(Region *regions, uint16_t *queue, const Map *map, int worst, int from) {
    Frame frame = macduff_frame(map, SOUTH, false);
    int seen = 1, goals = 0;
    regions[from].number = queue[0] = (uint16_t)from;
    for (int done = 0; done < seen; done++) {
        Square square = map->squares[queue[done]];
        goals |= square.edges | square.objective << GOAL_OBJECTIVE;
        for (int way = 0; way < DIRECTIONS; way++) {
            int next = queue[done] + frame.steps[way];
            if (!regions[next].number && map->squares[next].going <= worst) {
                regions[next].number = (uint16_t)from;
                queue[seen++] = (uint16_t)next;
            }
        }
    }
    while (seen-- > 0)
        regions[queue[seen]].goals = (uint8_t)goals;
}

static void find_regions(Arena *memory, RouteCache *route_cache, const Map *map) {
    for (int worst = GOOD; worst < IMPASSABLE; worst++) {
        Region *regions = arena_allocate(memory, (size_t)map->size, sizeof *regions);
        for (int at = 0; at < map->size; at++)
            if (!regions[at].number && map->squares[at].going <= worst)
                flood(regions, route_cache->queue, map, worst, at);
        route_cache->regions[worst] = regions;
    }
}

static Surroundings *look_around(Arena *memory, const Map *map) {
    Surroundings *all = arena_allocate(memory, (size_t)map->size, sizeof *all);
    for (int at = 0; at < map->size; at++)
        for (int lane = 0; lane < DIRECTIONS && map->squares[at].going != OFF_TABLE; lane++) {
            Square square = map->squares[at + step_around(map, lane)];
            all[at].goings[lane] = square.going;
            all[at].bare[lane] = square.cover ? 0 : -1;
        }
    return all;
}

static RouteCache *build_route_cache(Arena *memory, const Map *map, const Allowances *allowances) {
    size_t size = (size_t)map->size;
    RouteCache *route_cache = arena_allocate(memory, 1, sizeof *route_cache);
    weigh_going(allowances, route_cache->efforts);
    int every_route = (map->size + OTHER_GOALS) * ROUTED_GAITS + 1;
    route_cache->route_count =
        least(every_route, (int)(ROUTE_MEMORY / sizeof(uint32_t) / size) | 1);
    route_cache->routes = arena_allocate(memory, (size_t)route_cache->route_count, sizeof(Route));
    route_cache->all_efforts =
        arena_allocate(memory, (size_t)route_cache->route_count * size, sizeof(uint32_t));
    for (int i = 0; i < route_cache->route_count; i++)
        route_cache->routes[i].efforts = route_cache->all_efforts + (size_t)i * size;
    if (map->size <= SMALL_MAP)
        route_cache->sights = arena_allocate(memory, size, size);
    route_cache->heap = arena_allocate(memory, (DIRECTIONS + 1) * size, sizeof(uint64_t));
    route_cache->queue = arena_allocate(memory, size, sizeof(uint16_t));
    route_cache->visited = arena_allocate(memory, size, sizeof(bool));
    find_regions(memory, route_cache, map);
    route_cache->surroundings = look_around(memory, map);
    return route_cache;
}

RouteCache *macduff_route_cache(Cache *cache, const Map *map, const Allowances *allowances) {
    size_t ground = (size_t)map->size * sizeof(Square);
    char *key = allocate(ground + sizeof *allowances, 1);
    memcpy(key, map->squares, ground);
    memcpy(key + ground, allowances, sizeof *allowances);
    const void **place =
        cache_entry(cache, "macduff route_cache", key, ground + sizeof *allowances);
    free(key);
    if (!*place)
        *place = build_route_cache(&cache->memory, map, allowances);
    return (RouteCache *)*place;
}

typedef struct {
    uint64_t *items; // an effort, and below it a square
    int count;
} Heap;

static void push(Heap *heap, uint32_t effort, int square) {
    uint64_t item = (uint64_t)effort << SQUARE_BITS | (uint64_t)square;
    int at = heap->count++;
    for (; at > 0 && heap->items[(at - 1) / 2] > item; at = (at - 1) / 2)
        heap->items[at] = heap->items[(at - 1) / 2];
    heap->items[at] = item;
}

static uint64_t pop(Heap *heap) {
    uint64_t top = heap->items[0], last = heap->items[--heap->count];
    int at = 0;
    for (int child = 1; child < heap->count; at = child, child = 2 * at + 1) {
        child += child + 1 < heap->count && heap->items[child + 1] < heap->items[child];
        if (heap->items[child] >= last)
            break;
        heap->items[at] = heap->items[child];
    }
    heap->items[at] = last;
    return top;
}

static void seed(Heap *heap, const Map *map, const int *step, int goal, uint32_t *efforts) {
    for (int i = 0; i < map->size; i++)
        efforts[i] = UNEXPLORED;
    if (goal < map->size) {
        push(heap, efforts[goal] = 0, goal);
        return;
    }
    int which = goal - map->size;
    for (int i = 0; i < map->size; i++) {
        Square square = map->squares[i];
        if (which == GOAL_OBJECTIVE ? square.objective : square.edges >> which & 1)
            push(heap, efforts[i] = step[square.going] == BARRED_STEP ? BARRED_STEP : 0, i);
    }
}

// Dijkstra's search, outwards from the goal until it is well past `from`. A diagonal step is made a
// little dearer, which keeps marches straight.
static void explore(RouteCache *route_cache, const Map *map, Route *route, Gait gait, int goal,
                    int from) {
    const int *step = route_cache->efforts[gait], down = map->stride;
    const int ways[DIRECTIONS] = {1, -1, down, -down, down + 1, down - 1, 1 - down, -1 - down};
    uint32_t *efforts = route->efforts, horizon = UNEXPLORED;
    Heap heap = {route_cache->heap, 0};
    seed(&heap, map, step, goal, efforts);
    while (heap.count > 0 && heap.items[0] >> SQUARE_BITS <= horizon) {
        uint64_t item = pop(&heap);
        int at = (uint16_t)item;
        uint32_t effort = efforts[at];
        if (effort != item >> SQUARE_BITS)
            continue;
        if (at == from && !route_cache->sights)
            horizon = effort + effort / 2;
        for (int way = 0; way < DIRECTIONS; way++) {
            int next = at + ways[way], going = map->squares[next].going;
            uint32_t total = effort + (uint32_t)(step[going] + (way >= DIRECTIONS / 2));
            if (going != OFF_TABLE && total < efforts[next])
                push(&heap, efforts[next] = total, next);
        }
    }
    for (int i = 0; i < heap.count; i++) // what is left was only glimpsed
        if (efforts[(uint16_t)heap.items[i]] > horizon)
            efforts[(uint16_t)heap.items[i]] = UNEXPLORED;
}

// On a large map routes share their places, but those to the edges and the objective are wanted
// every turn and keep their own.
static int shared_slot(const RouteCache *route_cache, const Map *map, int key) {
    enum { RESERVED = OTHER_GOALS * ROUTED_GAITS };
    int other = key - 1 - map->size * ROUTED_GAITS;
    return other >= 0 ? other : RESERVED + key % (route_cache->route_count - RESERVED);
}

const uint32_t *macduff_find_route(RouteCache *route_cache, const Map *map, Gait gait, int goal,
                                   int from) {
    int key = route_key(gait, goal);
    Route *route =
        &route_cache->routes[route_cache->sights ? key : shared_slot(route_cache, map, key)];
    bool paid_for = route->key == key && route->last_game == route_cache->game;
    if (UNLIKELY(route->key != key || route->efforts[from] == UNEXPLORED))
        explore(route_cache, map, route, gait, goal, from);
    route->key = key;
    route->last_game = route_cache->game;
    if (!paid_for &&
        !route_cache->sights) { // charged alike whether or not an earlier game left it here
        uint64_t across = route->efforts[from] / 2;
        route_cache->work +=
            (int64_t)least_u64(across * across, (uint64_t)map->size) + map->size / 256;
    }
    return route->efforts;
}
