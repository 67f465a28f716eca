#include "games/macduff-junior/field/deploy.h"

#include "games/macduff-junior/field/unit.h"

#include <limits.h>
#include <string.h>

// How far, in half squares, a unit deployed by ground will shift to stand on ground that suits it.
enum { WORTH_OF_GROUND = 5 };

typedef struct {
    const MacduffParams *params;
    const Map *map;
    Deployment *sides;
    Conflicts *conflicts;
    int given[2][MOST_ROWS];   // the square that the scenario gives each row, or 0
    int hearts[2];             // where the first unit of a side that forms square stands, or 0
    const UnitRow **occupants; // of each square
} Deployer;

typedef struct {
    int across, depth;
} Offset;

// The order in which units take their places.
typedef enum { WITH_SQUARES, SHELTERED, THE_REST, WAVES } Wave;

static ShortText path_of(int side, const UnitRow *row, const char *field) {
    return shortf("army_%c.%s.%s", "ab"[side], row -> name, field);
}

static bool read_square(const char *text, long long *column, long long *row) {
    char *end = NULL;
    *column = strtoll(text, &end, 10);
    const char *rest = end + strspn(end, " ,");
    if (end == text || rest == end)
        return false;
    *row = strtoll(rest, &end, 10);
    return end != rest && !end[strspn(end, " ")];
}

static int given_square(Deployer *deployer, int side, const UnitRow *unit) {
    static const char *const arms[] = {"infantry", "cavalry", "mounted infantry", "a gun"};
    const Map *map = deployer->map;
    ShortText path = path_of(side, unit, "at");
    long long column = 0, row = 0;
    if (!read_square(unit->at, &column, &row)) {
        add_conflict(deployer->conflicts, path.text, NULL,
                     "%s is \"%s\", but must be a column and a row, such as \"12,3\", or empty.",
                     path.text, unit->at);
        return 0;
    }
    if (column < 1 || column > map->columns || row < 1 || row > map->rows) {
        add_conflict(
            deployer->conflicts, path.text, NULL,
            "%s is column %lld, row %lld, which is off the map. That has %d columns and %d rows.",
            path.text, column, row, map->columns, map->rows);
        return 0;
    }
    int at = square_at(map, (int)column, (int)row);
    if (map->squares[at].going > worst_given_going(unit->type))
        add_conflict(deployer->conflicts, "map", path.text,
                     "%s is column %lld, row %lld, which is %s, and %s cannot enter that.",
                     path.text, column, row, deployer->params->legend[map->squares[at].ground].name,
                     arms[unit->type])
            ->spot = (size_t)((row - 1) * (map->columns + 1) + column - 1);
    else if (deployer->occupants[at] && !is_late(unit))
        add_conflict(
            deployer->conflicts, path.text, NULL,
            "%s is column %lld, row %lld, where %s already stands. A square holds one unit.",
            path.text, column, row, deployer->occupants[at]->name);
    if (!is_late(unit))
        deployer->occupants[at] = unit;
    return at;
}

static Offset offset_of(const Map *map, const Viewpoint *view, int at) {
    Square corner = map->squares[view->corner], square = map->squares[at];
    int columns = abs(square.column - corner.column), rows = abs(square.row - corner.row);
    return abs(view->sideways) == 1 ? (Offset){columns, rows} : (Offset){rows, columns};
}

// In half squares, from the side's edge, or from the centre of the map if it has none.
static int from_home(const Map *map, Edge edge, Square square) {
    const int bands[] = {[NORTH] = square.row - 1,
                         [EAST] = map->columns - square.column,
                         [SOUTH] = map->rows - square.row,
                         [WEST] = square.column - 1};
    return edge != NO_EDGE ? 2 * bands[edge]
                           : greatest(abs(2 * square.column - map->twice_centre_column),
                                      abs(2 * square.row - map->twice_centre_row));
}

// The sides' shares never overlap, so it cannot matter which is deployed first.
static bool is_own_ground(const Deployer *deployer, int side, int given, int at) {
    const Map *map = deployer->map;
    const Force *forces = deployer->params->forces;
    if (!given)
        return from_home(map, forces[side].edge, map->squares[at]) <
               from_home(map, forces[!side].edge, map->squares[at]);
    for (int i = 0; i < forces[!side].row_count; i++) {
        int theirs = deployer->given[!side][i];
        if (theirs && !is_late(&forces[!side].rows[i]) &&
            distance(map, theirs, at) <= distance(map, given, at))
            return false;
    }
    return true;
}

// An army that is mostly spears sets off at once, and gains more by keeping together.
static bool wants_cover(const Force *force) {
    int surplus = 0; // of units with firearms
    for (const UnitRow *row = force->rows; row < force->rows + force->row_count; row++)
        if (!is_late(row))
            surplus += row->firearms ? row->count : -row->count;
    return surplus >= 0 || force->tactics.orders == HOLD || force->edge == NO_EDGE;
}

static bool suits(const UnitRow *unit, Square square, bool seeks_cover) {
    return unit->type == INFANTRY ? square.cover || !seeks_cover : square.going == GOOD;
}

// The best free square, sought in widening rings; or 0. A line keeps to its row if it can, and a
// square fills its faces before its corners.
static int square_near(const Deployer *deployer, int side, const UnitRow *unit, int given,
                       Offset offset) {
    const Viewpoint *view = &deployer->sides[side].view;
    bool by_ground = !given && deployer->params->forces[side].tactics.deployment == BY_GROUND;
    bool in_square = !given && deployer->params->forces[side].tactics.deployment == IN_SQUARE;
    bool seeks_cover = wants_cover(&deployer->params->forces[side]);
    Going worst = given ? worst_given_going(unit->type) : worst_going(unit->type);
    int best = 0, least_cost = INT_MAX;
    for (int ring = 0; 2 * ring < least_cost && ring < greatest(view->width, view->depth); ring++)
        for (int on = -ring; on <= ring; on++)
            for (int by = -ring; by <= ring; by += abs(on) == ring ? 1 : 2 * ring) {
                int across = offset.across + by, depth = offset.depth + on;
                if (across < 0 || across >= view->width || depth < 0 || depth >= view->depth)
                    continue;
                int at = view->corner + across * view->sideways + depth * view->forwards;
                Square square = deployer->map->squares[at];
                int cost = 2 * ring + (in_square ? abs(on) == abs(by) : on != 0) +
                           (by_ground && !suits(unit, square, seeks_cover)) * WORTH_OF_GROUND;
                if (cost < least_cost && !deployer->occupants[at] && square.going <= worst &&
                    is_own_ground(deployer, side, given, at))
                    best = at, least_cost = cost;
            }
    return best;
}

// The first in the middle, and the rest by turns to either side.
static int from_middle(int nth) {
    return nth % 2 ? (nth + 1) / 2 : -nth / 2;
}

// The place in the line of a side's nth unit.
static Offset place_in_line(const Deployer *deployer, int side, int nth) {
    const Map *map = deployer->map;
    const Force *force = &deployer->params->forces[side];
    const Viewpoint *view = &deployer->sides[side].view;
    int gap =
        force->tactics.deployment == IN_LINE ? view->width / deployer->sides[side].starters : 1;
    gap = greatest(gap, 1);
    int place = nth % (view->width / gap);
    Offset middle = {(view->width - 1) / 2, deployer->params->deploy_depth - 1};
    if (force->edge == NO_EDGE) {
        int far_centre =
            square_at(map, (map->twice_centre_column + 1) / 2, (map->twice_centre_row + 1) / 2);
        Offset one = offset_of(map, view, map->centre), other = offset_of(map, view, far_centre);
        middle = (Offset){least(one.across, other.across), least(one.depth, other.depth)};
    }
    int across = middle.across + gap * from_middle(place);
    return (Offset){clamp(across, 0, view->width - 1), least(middle.depth, view->depth - 1)};
}

enum { KEYS = 11 };

typedef struct {
    int keys[KEYS];
} Precedence;

// Those who shoot act before those who charge, and late units last. Rows that tie until the last
// key, which is their index, are played alike in either order.
static Precedence precedence(const Deployer *deployer, int side, int index) {
    static const int arms[] = {[GUN] = 0, [INFANTRY] = 1, [MOUNTED_INFANTRY] = 2, [CAVALRY] = 3};
    const UnitRow *row = &deployer->params->forces[side].rows[index];
    int given = deployer->given[side][index];
    Offset offset =
        given ? offset_of(deployer->map, &deployer->sides[side].view, given) : (Offset){-1, -1};
    return (Precedence){{first_turn_of(row), !row->firearms, arms[row->type], (int)row->troops,
                         row->bonus, offset.depth, offset.across, row->figures_missing,
                         row->arrival_roll, is_late(row) ? row->count : 0, index}};
}

static int by_precedence(const void *a, const void *b) {
    const int *one = ((const Precedence *)a)->keys, *other = ((const Precedence *)b)->keys;
    int key = 0;
    while (key < KEYS - 1 && one[key] == other[key])
        key++;
    return one[key] - other[key];
}

// For a late unit with no square: the nearest to the middle of its side's edge that it can enter.
static int entry_on_edge(Deployer *deployer, int side, const UnitRow *row) {
    const Viewpoint *view = &deployer->sides[side].view;
    bool has_edge = deployer->params->forces[side].edge != NO_EDGE;
    for (int nth = 0; has_edge && nth < view->width; nth++) {
        int at = view->corner + ((view->width - 1) / 2 + from_middle(nth)) * view->sideways;
        if (deployer->map->squares[at].going <= worst_going(row->type))
            return at;
    }
    ShortText edge = shortf("%c.edge", "ab"[side]);
    add_conflict(
        deployer->conflicts,
        path_of(side, row, row->arrival_turn ? "arrival_turn" : "arrival_roll").text, edge.text,
        "%s of army_%c arrives late, but %s %s. Say where it comes on with \"at\".", row->name,
        "ab"[side], edge.text, has_edge ? "has no ground that it can enter" : "is none");
    return 0;
}

static void list_units(Deployer *deployer, int side, bool from_right) {
    const Force *force = &deployer->params->forces[side];
    Edge edge = force->edge, theirs = deployer->params->forces[!side].edge;
    if (edge == NO_EDGE)
        edge = theirs != NO_EDGE ? (theirs + 2) % NO_EDGE : side ? NORTH : SOUTH;
    Deployment *army = &deployer->sides[side];
    army->view = macduff_viewpoint(deployer->map, edge, from_right);
    army->count = army->starters = 0;
    Precedence order[MOST_ROWS];
    for (int i = 0; i < force->row_count; i++) {
        if (force->rows[i].at[0] && force->rows[i].count > 0)
            deployer->given[side][i] = given_square(deployer, side, &force->rows[i]);
        order[i] = precedence(deployer, side, i);
    }
    qsort(order, (size_t)force->row_count, sizeof *order, by_precedence);
    for (int i = 0; i < force->row_count; i++) {
        int index = order[i].keys[KEYS - 1], at = deployer->given[side][index];
        const UnitRow *row = &force->rows[index];
        if (is_late(row) && !row->at[0] && row->count > 0)
            at = entry_on_edge(deployer, side, row);
        for (int copy = 0; copy < row->count; copy++)
            army->units[army->count++] = (Placement){row, copy == 0 || is_late(row) ? at : 0};
        army->starters += is_late(row) ? 0 : row->count;
    }
}

static void report_no_room(Deployer *deployer, int side, const UnitRow *row, int given) {
    static const char *const edges[] = {
        [NORTH] = "north", [EAST] = "east", [SOUTH] = "south", [WEST] = "west", [NO_EDGE] = "none"};
    const Force *forces = deployer->params->forces;
    if (!given && forces[0].edge == forces[1].edge)
        add_conflict(
            deployer->conflicts, "a.edge", "b.edge",
            "a.edge and b.edge are both %s, so neither side has ground of its own to form up on. "
            "Give the sides different edges, or give every unit a square with \"at\".",
            edges[forces[0].edge]);
    else
        add_conflict(
            deployer->conflicts, path_of(side, row, "count").text, "map",
            "there is no room for %s of army_%c on ground that it can enter in its side's "
            "part of the map. Use fewer units or a larger map, or give the unit a square with "
            "\"at\".",
            row->name, "ab"[side]);
}

static Wave wave_of(const Force *force, const UnitRow *row, int given) {
    bool sheltered = force->tactics.deployment == IN_SQUARE && row->type != INFANTRY;
    return given ? WITH_SQUARES : sheltered ? SHELTERED : THE_REST;
}

static bool place_units(Deployer *deployer, int side, Wave wave) {
    const Force *force = &deployer->params->forces[side];
    Deployment *army = &deployer->sides[side];
    int in_line = 0;
    for (Placement *unit = army->units; unit < army->units + army->starters; unit++) {
        int given = deployer->given[side][unit->row - force->rows];
        if (unit->at || wave_of(force, unit->row, given) != wave)
            continue;
        int anchor = given ? given : deployer->hearts[side];
        Offset offset = anchor ? offset_of(deployer->map, &army->view, anchor)
                               : place_in_line(deployer, side, in_line++);
        unit->at = square_near(deployer, side, unit->row, given, offset);
        if (!unit->at) {
            report_no_room(deployer, side, unit->row, given);
            return false;
        }
        deployer->occupants[unit->at] = unit->row;
        if (!anchor && force->tactics.deployment == IN_SQUARE)
            deployer->hearts[side] = unit->at;
    }
    return true;
}

bool macduff_deploy(const MacduffParams *params, const Map *map, int mirroring, Deployment sides[2],
                    Conflicts *conflicts) {
    Deployer deployer = {params, map, sides, conflicts, {{0}}, {0}, NULL};
    deployer.occupants = allocate((size_t)map->size, sizeof(const UnitRow *));
    int before = conflicts->count;
    for (int side = 0; side < 2; side++)
        list_units(&deployer, side, has((unsigned)mirroring, side));
    bool placed = conflicts->count == before;
    for (Wave wave = WITH_SQUARES; placed && wave < WAVES; wave++)
        placed = place_units(&deployer, 0, wave) && place_units(&deployer, 1, wave);
    free(deployer.occupants);
    return placed;
}
