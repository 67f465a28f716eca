#include "games/macduff-junior/field/map.h"

#include "base/utf8.h"

#include <string.h>

enum { SYMBOLS = 256 };

// Fills `meanings` with each symbol's row of the legend, counted from 1.
static bool read_legend(const MacduffParams *params, uint8_t *meanings, Conflicts *conflicts) {
    int before = conflicts->count;
    for (int i = 0; i < params->ground_count; i++) {
        const Ground *ground = &params->legend[i];
        unsigned char symbol = (unsigned char)ground->symbol[0];
        if (symbol <= ' ' || symbol > '~' || ground->symbol[1])
            add_conflict(
                conflicts, shortf("legend.%s.symbol", ground->name).text, "legend",
                "the symbol of %s is \"%s\", but must be one plain letter, digit or mark, such "
                "as T or #.",
                ground->name, ground->symbol);
        else if (meanings[symbol])
            add_conflict(conflicts, shortf("legend.%s.symbol", ground->name).text, "legend",
                         "%s and %s both have the symbol \"%s\". Give each its own.",
                         params->legend[meanings[symbol] - 1].name, ground->name, ground->symbol);
        else
            meanings[symbol] = (uint8_t)(i + 1);
    }
    return conflicts->count == before;
}

// Reports it only where the symbol first appears.
static void report_unknown_symbol(const MacduffParams *params, const char *at, const char *end,
                                  int column, int row, Conflicts *conflicts) {
    if (memmem(params->map, (size_t)(at - params->map), at, (size_t)(end - at)))
        return;
    SCOPED_TEXT known = {0};
    for (int i = 0; i < params->ground_count; i++)
        text_addf(&known, " %s", params->legend[i].symbol);
    const Ground *usual = macduff_builtin_ground(*at);
    if (usual)
        text_addf(
            &known,
            " and no more, since a legend of your own replaces the built-in one. Add %s to yours.",
            usual->name);
    add_conflict(
        conflicts, "map", "legend",
        "the map has \"%.*s\" at column %d, row %d, but the legend has no such symbol. It has%s",
        (int)(end - at), at, column, row, text_string(&known))
        ->spot = (size_t)(at - params->map);
}

static bool check_symbols(const MacduffParams *params, const uint8_t *meanings, const char *line,
                          int row, Conflicts *conflicts) {
    bool known = true;
    for (int column = 1; *line && *line != '\n'; column++) {
        const char *at = line;
        utf8_next(&line);
        if (!meanings[(unsigned char)*at]) {
            report_unknown_symbol(params, at, line, column, row, conflicts);
            known = false;
        }
    }
    return known;
}

static const char *next_line(const char *line) {
    line += strcspn(line, "\n");
    return line + (*line == '\n');
}

static int width_of(const char *line) {
    int width = 0;
    for (; *line && *line != '\n'; line++)
        width += !utf8_continues(*line);
    return width;
}

// The first row of the commonest width, against which the others are measured.
static int model_row(const char *map, int *columns) {
    int *rows_of_width = allocate(strlen(map) + 1, sizeof(int)), model = 1, most = 0, row = 1;
    for (const char *line = map; *line; line = next_line(line))
        rows_of_width[width_of(line)]++;
    for (const char *line = map; *line; line = next_line(line), row++) {
        int width = width_of(line);
        if (rows_of_width[width] > most)
            most = rows_of_width[width], model = row, *columns = width;
    }
    free(rows_of_width);
    return model;
}

static bool measure(const MacduffParams *params, const uint8_t *meanings, Map *map,
                    Conflicts *conflicts) {
    int before = conflicts->count, model = model_row(params->map, &map->columns);
    for (const char *line = params->map; *line; line = next_line(line)) {
        int width = width_of(line);
        if (check_symbols(params, meanings, line, ++map->rows, conflicts) && width != map->columns)
            add_conflict(
                conflicts, "map", NULL,
                "row %d of the map has %d square%s, but row %d has %d. Make every row the same "
                "length.",
                map->rows, width, plural(width), model, map->columns)
                ->spot = (size_t)(line - params->map + least(width, map->columns));
    }
    if (conflicts->count == before &&
        (map->columns == 0 || greatest(map->columns, map->rows) > LONGEST_SIDE))
        add_conflict(conflicts, "map", NULL,
                     "the map is %d squares wide and %d deep, but each must be from 1 to %d.",
                     map->columns, map->rows, LONGEST_SIDE);
    return conflicts->count == before;
}

static void find_centre(Map *map) {
    int west = map->columns, east = 1, north = map->rows, south = 1;
    for (const Square *square = map->squares; square < map->squares + map->size; square++)
        if (square->objective) {
            map->has_objective = true;
            west = least(west, square->column), east = greatest(east, square->column);
            north = least(north, square->row), south = greatest(south, square->row);
        }
    map->twice_centre_column = west + east;
    map->twice_centre_row = north + south;
    map->centre = square_at(map, (west + east) / 2, (north + south) / 2);
}

bool macduff_read_map(const MacduffParams *params, Arena *memory, Map *map, Conflicts *conflicts) {
    uint8_t meanings[SYMBOLS] = {0};
    *map = (Map){0};
    if (!read_legend(params, meanings, conflicts) || !measure(params, meanings, map, conflicts))
        return false;
    map->stride = map->columns + 2;
    map->size = map->stride * (map->rows + 2);
    map->squares = arena_allocate(memory, (size_t)map->size, sizeof(Square));
    for (int i = 0; i < map->size; i++)
        map->squares[i].going = OFF_TABLE;
    const char *symbol = params->map;
    for (int row = 1; row <= map->rows; row++, symbol++)
        for (int column = 1; column <= map->columns; column++) {
            int meaning = meanings[(unsigned char)*symbol++] - 1;
            const Ground *ground = &params->legend[meaning];
            int edges = (row == 1) << NORTH | (column == map->columns) << EAST |
                        (row == map->rows) << SOUTH | (column == 1) << WEST;
            map->squares[square_at(map, column, row)] =
                (Square){(uint8_t)column, (uint8_t)row,  (uint8_t)ground->going, (uint8_t)meaning,
                         (uint8_t)edges,  ground->cover, ground->blocks_sight,   ground->objective};
        }
    find_centre(map);
    return true;
}

static void number_places(const Map *map, Viewpoint *view) {
    bool across_columns = abs(view->sideways) == 1;
    int sideways = view->sideways > 0 ? view->depth : -view->depth;
    int forwards = view->forwards > 0 ? 1 : -1;
    view->places_by_column = across_columns ? sideways : forwards;
    view->places_by_row = across_columns ? forwards : sideways;
    view->first_place = -place_in_view(view, map->squares[view->corner]);
}

Viewpoint macduff_viewpoint(const Map *map, Edge edge, bool from_right) {
    int down = map->stride, columns = map->columns, rows = map->rows;
    const Viewpoint views[] = {
        [NORTH] = {square_at(map, columns, 1), -1, down, .width = columns, .depth = rows},
        [EAST] = {square_at(map, columns, rows), -down, -1, .width = rows, .depth = columns},
        [SOUTH] = {square_at(map, 1, rows), 1, -down, .width = columns, .depth = rows},
        [WEST] = {square_at(map, 1, 1), down, 1, .width = rows, .depth = columns},
    };
    Viewpoint view = views[edge];
    if (from_right) {
        view.corner += (view.width - 1) * view.sideways;
        view.sideways = -view.sideways;
    }
    number_places(map, &view);
    int on = view.forwards, by = view.sideways;
    const int steps[DIRECTIONS] = {on, -on, by, -by, on + by, on - by, by - on, -on - by};
    memcpy(view.steps, steps, sizeof steps);
    for (int lane = 0; lane < DIRECTIONS; lane++)
        for (int way = 0; way < DIRECTIONS; way++)
            if (steps[way] == step_around(map, lane)) {
                view.ways[lane] = (int16_t)way;
                view.across[way] = columns_around()[lane];
                view.down[way] = rows_around()[lane];
            }
    return view;
}

// A line that runs exactly between two squares is blocked only if both block it.
bool macduff_clear_line(const Map *map, int from, int to) {
    Square a = map->squares[from], b = map->squares[to];
    int length = bands_apart(a, b);
    for (int i = 1; i < length; i++) {
        int column = 2 * (a.column * (length - i) + b.column * i) + length;
        int row = 2 * (a.row * (length - i) + b.row * i) + length;
        int one = square_at(map, column / (2 * length), row / (2 * length));
        int other = square_at(map, (column - 1) / (2 * length), (row - 1) / (2 * length));
        if (map->squares[one].blocks_sight && map->squares[other].blocks_sight)
            return false;
    }
    return true;
}
