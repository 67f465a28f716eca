#include "games/macduff-junior/field/route_cache.h"

#include <string.h>

enum {
    SMALL_MAP = 1200,        // squares, up to which every route and line of sight is cached
    ROUTE_MEMORY = 24 << 20, // bytes
    SLOWEST_STEP = 16 * EASY_STEP,
    SQUARE_BITS = 16,
    RESERVED = OTHER_GOALS * ROUTED_CLASSES, // slots
};

static void tabulate_costs(const Allowances *allowances, int costs[ROUTED_CLASSES][GOINGS]) {
    for (int move_class = 0; move_class < ROUTED_CLASSES; move_class++)
        for (int going = 0; going < GOINGS; going++) {
            int best = allowances->bands[move_class][GOOD],
                bands = allowances->bands[move_class][going];
            costs[move_class][going] = bands ? least(EASY_STEP * best / bands, SLOWEST_STEP)
                                       : best == 0 && going < IMPASSABLE ? EASY_STEP
                                                                         : BARRED_STEP;
        }
}

static void fill_region(Region *regions, uint16_t *queue, const Map *map, int worst, int from) {
    Viewpoint view = macduff_viewpoint(map, SOUTH, false);
    int seen = 1, goals = 0;
    regions[from].number = queue[0] = (uint16_t)from;
    for (int done = 0; done < seen; done++) {
        Square square = map->squares[queue[done]];
        goals |= square.edges | square.objective << GOAL_OBJECTIVE;
        for (int way = 0; way < DIRECTIONS; way++) {
            int next = queue[done] + view.steps[way];
            if (!regions[next].number && map->squares[next].going <= worst) {
                regions[next].number = (uint16_t)from;
                queue[seen++] = (uint16_t)next;
            }
        }
    }
    while (seen-- > 0)
        regions[queue[seen]].goals = (uint8_t)goals;
}

static void find_regions(Arena *memory, RouteCache *routes, const Map *map) {
    for (int worst = GOOD; worst < IMPASSABLE; worst++) {
        Region *regions = arena_allocate(memory, (size_t)map->size, sizeof *regions);
        for (int at = 0; at < map->size; at++)
            if (!regions[at].number && map->squares[at].going <= worst)
                fill_region(regions, routes->queue, map, worst, at);
        routes->regions[worst] = regions;
    }
}

static Surroundings *tabulate_surroundings(Arena *memory, const Map *map) {
    Surroundings *all = arena_allocate(memory, (size_t)map->size, sizeof *all);
    for (int at = 0; at < map->size; at++)
        for (int lane = 0; lane < DIRECTIONS && map->squares[at].going != OFF_TABLE; lane++) {
            Square square = map->squares[at + step_around(map, lane)];
            all[at].goings[lane] = square.going;
            all[at].bare[lane] = square.cover ? 0 : -1;
        }
    return all;
}

static Mask *tabulate_open_patches(Arena *memory, const Map *map, int worst) {
    Mask *patches = arena_allocate(memory, (size_t)map->size, sizeof *patches);
    for (int at = 0; at < map->size; at++)
        for (int member = 0; member < PATCH_ROWS * PATCH_WIDTH; member++) {
            int other = at + step_in_patch(map, member);
            if (member % PATCH_WIDTH < PATCH_ROWS && other >= 0 && other < map->size)
                add_if(map->squares[other].going <= worst, &patches[at], member);
        }
    return patches;
}

static uint16_t *count_blockers(Arena *memory, const Map *map) {
    uint16_t *counts = arena_allocate(memory, (size_t)map->size, sizeof *counts);
    for (int row = 1; row <= map->rows; row++)
        for (int column = 1, in_row = 0; column <= map->columns; column++) {
            int at = square_at(map, column, row);
            in_row += map->squares[at].blocks_sight;
            counts[at] = (uint16_t)(counts[at - map->stride] + in_row);
        }
    return counts;
}

static RouteCache *build_route_cache(Arena *memory, const Map *map, const Allowances *allowances) {
    size_t size = (size_t)map->size;
    RouteCache *routes = arena_allocate(memory, 1, sizeof *routes);
    tabulate_costs(allowances, routes->costs);
    int every_route = (map->size + OTHER_GOALS) * ROUTED_CLASSES + 1;
    routes->slot_count = least(every_route, (int)(ROUTE_MEMORY / sizeof(uint32_t) / size) | 1);
    // An odd number of pairs spreads the move classes over them all.
    routes->shared_pairs = ((routes->slot_count - RESERVED) / 2 - 1) | 1;
    routes->slots = arena_allocate(memory, (size_t)routes->slot_count, sizeof(Route));
    size_t margin = patch_margin(map), costs = (size_t)routes->slot_count * size + 2 * margin;
    routes->all_costs = (uint32_t *)arena_allocate(memory, costs, sizeof(uint32_t)) + margin;
    if (map->size <= SMALL_MAP)
        routes->sights = arena_allocate(memory, size, size);
    else
        routes->blockers = count_blockers(memory, map);
    routes->heap = arena_allocate(memory, (DIRECTIONS + 1) * size, sizeof(uint64_t));
    routes->queue = arena_allocate(memory, size, sizeof(uint16_t));
    routes->visited = arena_allocate(memory, size, sizeof(bool));
    find_regions(memory, routes, map);
    routes->surroundings = tabulate_surroundings(memory, map);
    for (int worst = GOOD; worst < IMPASSABLE; worst++)
        routes->open_patches[worst] = tabulate_open_patches(memory, map, worst);
    return routes;
}

RouteCache *macduff_route_cache(Cache *cache, const Map *map, const Allowances *allowances) {
    size_t ground = (size_t)map->size * sizeof(Square);
    SCOPED(free_pointer) char *key = allocate(ground + sizeof *allowances, 1);
    memcpy(key, map->squares, ground);
    memcpy(key + ground, allowances, sizeof *allowances);
    const void **entry = cache_entry(cache, "macduff routes", key, ground + sizeof *allowances);
    if (!*entry)
        *entry = build_route_cache(&cache->memory, map, allowances);
    return (RouteCache *)*entry;
}

typedef struct {
    uint64_t *items; // a cost, and below it a square
    int count;
} Heap;

static void push(Heap *heap, uint32_t cost, int square) {
    uint64_t item = (uint64_t)cost << SQUARE_BITS | (uint64_t)square;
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

static void push_goals(Heap *heap, const Map *map, const int *step, int goal, uint32_t *costs) {
    for (int i = 0; i < map->size; i++)
        costs[i] = UNEXPLORED;
    if (goal < map->size) {
        push(heap, costs[goal] = 0, goal);
        return;
    }
    int which = goal - map->size;
    for (int i = 0; i < map->size; i++) {
        Square square = map->squares[i];
        if (which == GOAL_OBJECTIVE ? square.objective : has(square.edges, which))
            push(heap, costs[i] = step[square.going] == BARRED_STEP ? BARRED_STEP : 0, i);
    }
}

// Dijkstra's search, outwards from the goal until it is well past `from`. A diagonal step is made a
// little costlier, which keeps marches straight.
NOINLINE static void explore(RouteCache *routes, const Map *map, uint32_t *costs,
                             MoveClass move_class, int goal, int from) {
    const int *step = routes->costs[move_class], down = map->stride;
    const int ways[DIRECTIONS] = {1, -1, down, -down, down + 1, down - 1, 1 - down, -1 - down};
    uint32_t horizon = UNEXPLORED;
    Heap heap = {routes->heap, 0};
    push_goals(&heap, map, step, goal, costs);
    while (heap.count > 0 && heap.items[0] >> SQUARE_BITS <= horizon) {
        uint64_t item = pop(&heap);
        int at = (uint16_t)item;
        uint32_t cost = costs[at];
        if (cost != item >> SQUARE_BITS)
            continue;
        if (at == from && !routes->sights)
            horizon = cost + cost / 2;
        for (int way = 0; way < DIRECTIONS; way++) {
            int next = at + ways[way], going = map->squares[next].going;
            uint32_t total = cost + (uint32_t)(step[going] + (way >= DIRECTIONS / 2));
            if (going != OFF_TABLE && total < costs[next])
                push(&heap, costs[next] = total, next);
        }
    }
    for (int i = 0; i < heap.count; i++) // what is left has no final cost
        if (costs[(uint16_t)heap.items[i]] > horizon)
            costs[(uint16_t)heap.items[i]] = UNEXPLORED;
}

// On a large map a route to a square has one of a pair of slots, and ousts whichever was used
// longer ago.
static int shared_slot(const RouteCache *routes, const Map *map, int key) {
    if (reserved_slot(map, key) >= 0)
        return reserved_slot(map, key);
    int first = RESERVED + 2 * (key % routes->shared_pairs);
    const Route *pair = &routes->slots[first];
    if (UNLIKELY(!either(pair[0].key == key, pair[1].key == key)))
        return first + one_if(pair[1].last_use < pair[0].last_use);
    return first + one_if(pair[1].key == key);
}

NOINLINE static const uint32_t *fetch_route(RouteCache *routes, const Map *map,
                                            MoveClass move_class, int goal, int from, int slot) {
    int key = route_key(move_class, goal);
    uint32_t *costs = costs_in(routes, map, slot);
    bool paid_for = is_paid_for(routes, slot, key);
    if (routes->slots[slot].key != key || costs[from] == UNEXPLORED)
        explore(routes, map, costs, move_class, goal, from);
    routes->slots[slot] = (Route){key, ++routes->uses};
    // The work is counted alike whether or not an earlier game left the route here.
    uint64_t across = costs[from] / 2;
    int work = (int)least_u64(across * across, (uint64_t)map->size) + map->size / 256;
    routes->work += value_if(both(!paid_for, !routes->sights), work);
    return costs;
}

const uint32_t *macduff_find_route(RouteCache *routes, const Map *map, MoveClass move_class,
                                   int goal, int from) {
    int key = route_key(move_class, goal);
    int slot = routes->sights ? key : shared_slot(routes, map, key);
    const uint32_t *costs = costs_in(routes, map, slot);
    // These outgrow the processor's cache, and a walk would wait for each row in turn.
    for (ptrdiff_t row = -PATCH_BANDS; row <= PATCH_BANDS; row++)
        __builtin_prefetch(costs + from + row * map->stride);
    if (UNLIKELY(!is_paid_for(routes, slot, key) || costs[from] == UNEXPLORED))
        return fetch_route(routes, map, move_class, goal, from, slot);
    routes->slots[slot].last_use = ++routes->uses;
    return costs;
}
