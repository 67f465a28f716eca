#include "games/macduff-junior/deploy.h"

#include "games/macduff-junior/unit.h"

#include <limits.h>
#include <string.h>

// How far, in half squares, a unit deployed by ground will shift to stand where it likes.
enum { WORTH_OF_GROUND = 5 };

typedef struct {
    const MacduffParams *params;
    const Map *map;
    Deployment *sides;
    Conflicts *conflicts;
    int given[2][MOST_ROWS]; // the square that the scenario gives each row, or 0
    const UnitRow **holders; // of each square
} Muster;

typedef struct {
    int across, depth;
} Spot;

static ShortText path_of(int side, const UnitRow *row, const char *field) {
    return shortf("army_%c.%s.%s", "ab"[side], row -> name, field);
}

static bool read_square(const char *text, long *column, long *row) {
    char *end = NULL;
    *column = strtol(text, &end, 10);
    const char *rest = end + strspn(end, " ,");
    if (end == text || rest == end)
        return false;
    *row = strtol(rest, &end, 10);
    return end != rest && !end[strspn(end, " ")];
}

static int given_square(Muster *muster, int side, const UnitRow *unit) {
    static const char *const arms[] = {"infantry", "cavalry", "mounted infantry", "a gun"};
    const Map *map = muster->map;
    ShortText path = path_of(side, unit, "at");
    long column = 0, row = 0;
    if (!read_square(unit->at, &column, &row)) {
        add_conflict(muster->conflicts, path.text, NULL,
                     "%s is \"%s\", but must be a column and a row, such as \"12,3\", or empty.",
                     path.text, unit->at);
        return 0;
    }
    if (column < 1 || column > map->columns || row < 1 || row > map->rows) {
        add_conflict(
            muster->conflicts, path.text, NULL,
            "%s is column %ld, row %ld, which is off the map. That has %d columns and %d rows.",
            path.text, column, row, map->columns, map->rows);
        return 0;
    }
    int at = square_at(map, (int)column, (int)row);
    if (map->squares[at].going > worst_given_going(unit->type))
        add_conflict(muster->conflicts, "map", path.text,
                     "%s is column %ld, row %ld, which is %s, and %s cannot enter that.", path.text,
                     column, row, muster->params->legend[map->squares[at].ground].name,
                     arms[unit->type])
            ->spot = (size_t)((row - 1) * (map->columns + 1) + column - 1);
    else if (muster->holders[at])
        add_conflict(muster->conflicts, path.text, NULL,
                     "%s is column %ld, row %ld, where %s already stands. A square holds one unit.",
                     path.text, column, row, muster->holders[at]->name);
    muster->holders[at] = unit;
    return at;
}

static Spot spot_of(const Map *map, const Frame *frame, int at) {
    Square corner = map->squares[frame->corner], square = map->squares[at];
    int columns = abs(square.column - corner.column), rows = abs(square.row - corner.row);
    return abs(frame->sideways) == 1 ? (Spot){columns, rows} : (Spot){rows, columns};
}

// In half squares, from the side's edge, or from the heart of the map if it has none.
static int from_home(const Map *map, Edge edge, Square square) {
    const int bands[] = {[NORTH] = square.row - 1,
                         [EAST] = map->columns - square.column,
                         [SOUTH] = map->rows - square.row,
                         [WEST] = square.column - 1};
    return edge != NO_EDGE ? 2 * bands[edge]
                           : greatest(abs(2 * square.column - map->twice_heart_column),
                                      abs(2 * square.row - map->twice_heart_row));
}

// The sides' shares never overlap, so it cannot matter which is set out first.
static bool is_own_ground(const Muster *muster, int side, int given, int at) {
    const Map *map = muster->map;
    const Force *forces = muster->params->forces;
    if (!given)
        return from_home(map, forces[side].edge, map->squares[at]) <
               from_home(map, forces[!side].edge, map->squares[at]);
    for (int i = 0; i < forces[!side].row_count; i++) {
        int theirs = muster->given[!side][i];
        if (theirs && distance(map, theirs, at) <= distance(map, given, at))
            return false;
    }
    return true;
}

static bool likes(const UnitRow *unit, Square square) {
    return unit->type == INFANTRY ? square.cover : square.going == GOOD;
}

// The best free square, sought in widening rings; or 0.
static int square_near(const Muster *muster, int side, const UnitRow *unit, int given, Spot spot) {
    const Frame *frame = &muster->sides[side].frame;
    bool choosy = !given && muster->params->forces[side].tactics.deployment == BY_GROUND;
    Going worst = given ? worst_given_going(unit->type) : worst_going(unit->type);
    int best = 0, least_cost = INT_MAX;
    for (int ring = 0; 2 * ring < least_cost && ring < greatest(frame->width, frame->depth); ring++)
        for (int on = -ring; on <= ring; on++)
            for (int by = -ring; by <= ring; by += abs(on) == ring ? 1 : 2 * ring) {
                int across = spot.across + by, depth = spot.depth + on;
                if (across < 0 || across >= frame->width || depth < 0 || depth >= frame->depth)
                    continue;
                int at = frame->corner + across * frame->sideways + depth * frame->forwards;
                Square square = muster->map->squares[at];
                int cost =
                    2 * ring + (on != 0) + (choosy && !likes(unit, square)) * WORTH_OF_GROUND;
                if (cost < least_cost && !muster->holders[at] && square.going <= worst &&
                    is_own_ground(muster, side, given, at))
                    best = at, least_cost = cost;
            }
    return best;
}

// The place in the line of a side's nth unit: the first in the middle, the rest by turns to
// either hand.
static Spot place_in_line(const Muster *muster, int side, int nth) {
    const Map *map = muster->map;
    const Force *force = &muster->params->forces[side];
    const Frame *frame = &muster->sides[side].frame;
    int gap = force->tactics.deployment == IN_LINE ? frame->width / muster->sides[side].count : 1;
    gap = greatest(gap, 1);
    int place = nth % (frame->width / gap);
    Spot middle = {(frame->width - 1) / 2, muster->params->deploy_depth - 1};
    if (force->edge == NO_EDGE) {
        int far_heart =
            square_at(map, (map->twice_heart_column + 1) / 2, (map->twice_heart_row + 1) / 2);
        Spot one = spot_of(map, frame, map->heart), other = spot_of(map, frame, far_heart);
        middle = (Spot){least(one.across, other.across), least(one.depth, other.depth)};
    }
    int across = middle.across + gap * (place % 2 ? (place + 1) / 2 : -place / 2);
    return (Spot){clamp(across, 0, frame->width - 1), least(middle.depth, frame->depth - 1)};
}

// Those who shoot act before those who charge. Rows that tie differ only in name.
static int64_t precedence(const Muster *muster, int side, int index) {
    static const int arms[] = {[GUN] = 0, [INFANTRY] = 1, [MOUNTED_INFANTRY] = 2, [CAVALRY] = 3};
    const UnitRow *row = &muster->params->forces[side].rows[index];
    int given = muster->given[side][index];
    Spot spot = given ? spot_of(muster->map, &muster->sides[side].frame, given) : (Spot){-1, -1};
    const int keys[] = {!row->firearms, arms[row->type], (int)row->troops,
                        row->bonus,     spot.depth + 1,  spot.across + 1};
    int64_t rank = 0;
    for (int i = 0; i < COUNT_OF(keys); i++)
        rank = rank * (LONGEST_SIDE + 1) + keys[i];
    return rank * MOST_ROWS + index;
}

static int by_rank(const void *a, const void *b) {
    return (*(const int64_t *)a > *(const int64_t *)b) -
           (*(const int64_t *)a < *(const int64_t *)b);
}

static void list_units(Muster *muster, int side, bool from_right) {
    const Force *force = &muster->params->forces[side];
    Edge edge = force->edge, theirs = muster->params->forces[!side].edge;
    if (edge == NO_EDGE)
        edge = theirs != NO_EDGE ? (theirs + 2) % NO_EDGE : side ? NORTH : SOUTH;
    Deployment *army = &muster->sides[side];
    army->frame = macduff_frame(muster->map, edge, from_right);
    army->count = 0;
    int64_t ranks[MOST_ROWS];
    for (int i = 0; i < force->row_count; i++) {
        if (force->rows[i].at[0] && force->rows[i].count > 0)
            muster->given[side][i] = given_square(muster, side, &force->rows[i]);
        ranks[i] = precedence(muster, side, i);
    }
    qsort(ranks, (size_t)force->row_count, sizeof *ranks, by_rank);
    for (int i = 0; i < force->row_count; i++) {
        int index = (int)(ranks[i] % MOST_ROWS);
        for (int copy = 0; copy < force->rows[index].count; copy++)
            army->units[army->count++] =
                (Placing){&force->rows[index], copy ? 0 : muster->given[side][index]};
    }
}

static void object_to_crowding(Muster *muster, int side, const UnitRow *row, int given) {
    static const char *const edges[] = {
        [NORTH] = "north", [EAST] = "east", [SOUTH] = "south", [WEST] = "west", [NO_EDGE] = "none"};
    const Force *forces = muster->params->forces;
    if (!given && forces[0].edge == forces[1].edge)
        add_conflict(
            muster->conflicts, "a.edge", "b.edge",
            "a.edge and b.edge are both %s, so neither side has ground of its own to form up on. "
            "Give the sides different edges, or give every unit a square with \"at\".",
            edges[forces[0].edge]);
    else
        add_conflict(
            muster->conflicts, path_of(side, row, "count").text, "map",
            "there is no room for %s of army_%c on ground that it can enter in its side's "
            "part of the map. Use fewer units or a larger map, or give the unit a square with "
            "\"at\".",
            row->name, "ab"[side]);
}

static bool place_units(Muster *muster, int side, bool those_with_squares) {
    Deployment *army = &muster->sides[side];
    int in_line = 0;
    for (Placing *unit = army->units; unit < army->units + army->count; unit++) {
        int given = muster->given[side][unit->row - muster->params->forces[side].rows];
        if (unit->at || (given != 0) != those_with_squares)
            continue;
        Spot spot = given ? spot_of(muster->map, &army->frame, given)
                          : place_in_line(muster, side, in_line++);
        unit->at = square_near(muster, side, unit->row, given, spot);
        if (!unit->at) {
            object_to_crowding(muster, side, unit->row, given);
            return false;
        }
        muster->holders[unit->at] = unit->row;
    }
    return true;
}

bool macduff_deploy(const MacduffParams *params, const Map *map, int hands, Deployment sides[2],
                    Conflicts *conflicts) {
    Muster muster = {params, map, sides, conflicts, {{0}}, NULL};
    muster.holders = allocate((size_t)map->size, sizeof(const UnitRow *));
    int before = conflicts->count;
    for (int side = 0; side < 2; side++)
        list_units(&muster, side, hands >> side & 1);
    bool placed = conflicts->count == before && place_units(&muster, 0, true) &&
                  place_units(&muster, 1, true) && place_units(&muster, 0, false) &&
                  place_units(&muster, 1, false);
    free(muster.holders);
    return placed;
}
