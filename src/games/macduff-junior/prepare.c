// From checked settings to a game that is ready for its first turn.
#include "games/macduff-junior/melee.h"
#include "games/macduff-junior/tactics.h"

#include <math.h>
#include <string.h>

enum { MILLION = 1000000 };

static int millionths(double share) {
    return (int)lround(share * MILLION);
}

static int divide_up(int whole, int parts) {
    return (whole + parts - 1) / parts;
}

static Allowances allowances_of(const MacduffParams *params) {
    int native = params->move.native, column = params->move.column, line = params->move.deployed;
    int slowed = params->move.difficult, horse = params->move.horse;
    const int bands[MOVE_CLASSES][GOINGS] = {
        [NATIVE_FOOT] = {native, native, native},
        [REGULAR_LINE] = {line, line, least(line, slowed)},
        [REGULAR_COLUMN] = {column, column, least(column, slowed)},
        [IRREGULAR_LINE] = {line, line, line},
        [IRREGULAR_COLUMN] = {column, column, column},
        [HORSE] = {horse, least(horse, params->move.horse_broken)},
        [LIMBER] = {params->move.limbered},
    };
    Allowances allowances;
    for (int move_class = 0; move_class < MOVE_CLASSES; move_class++)
        for (int going = 0; going < GOINGS; going++)
            allowances.bands[move_class][going] = (uint8_t)bands[move_class][going];
    return allowances;
}

static void set_ranges(const MacduffParams *params, Unit *unit) {
    int range = !unit->row->firearms         ? 0
                : unit->row->type == GUN     ? params->range.cannon
                : unit->row->type == CAVALRY ? params->range.carbine
                                             : params->range.rifle;
    int close = range * millionths(params->range.close), band = params->band_inches;
    bool inches = params->range_unit == INCHES;
    unit->range = inches ? divide_up(range, band) : range;
    unit->close_range = inches ? divide_up(close, band * MILLION) : close / MILLION;
}

// Gunners and mounted infantry can go on foot.
static const Region *regions_for(const Field *field, const UnitRow *row) {
    MoveClass move_class = row->type == GUN ? REGULAR_LINE : move_class_of(row, false);
    const uint8_t *bands = field->allowances.bands[move_class];
    return field->routes->regions[bands[DIFFICULT] ? DIFFICULT : bands[BROKEN] ? BROKEN : GOOD];
}

static Unit *make_units(const Game *game, Arena *memory, const Deployment *army, int side) {
    const MacduffParams *params = game->params;
    Unit *units = arena_allocate(memory, (size_t)army->count, sizeof *units);
    uint16_t *lies_at = arena_allocate(memory, (size_t)army->count * MOST_FIGURES, sizeof *lies_at);
    for (int i = 0; i < army->count; i++) {
        Placement placement = army->units[i];
        int strength = params->figures[placement.row->type];
        int figures = strength - placement.row->figures_missing;
        units[i] = (Unit){
            .alive = mask_of_first(figures),
            .lies_at = lies_at + i * MOST_FIGURES,
            .row = placement.row,
            .square = game->field.map.squares[placement.at],
            .at = placement.at,
            .side = side,
            .index = i,
            .strength = strength,
            .effective = figures,
            .steady_with = divide_up(strength * millionths(params->morale.test_below), MILLION),
            .move_class = move_class_of(placement.row, false),
            .deployed_class = move_class_of(placement.row, false),
            .regions = regions_for(&game->field, placement.row),
            .waiting = is_late(placement.row),
            .actions = 1,
        };
        set_ranges(params, &units[i]);
    }
    return units;
}

static void allocate_army(Game *game, Arena *memory, int side, const Deployment *army) {
    const MacduffParams *params = game->params;
    int count = army->count;
    game->field.armies[side] = (Army){
        .units = arena_allocate(memory, (size_t)count, sizeof(Unit)),
        .count = count,
        .starters = army->starters,
        .standing = arena_allocate(memory, (size_t)count, sizeof(Unit *)),
        .steady_with = divide_up(count * millionths(params->army_morale.test_below), MILLION),
        .force = &params->forces[side],
    };
    game->fighters[side] =
        arena_allocate(memory, (size_t)count * MOST_FIGURES + FIGHTERS_AT_ONCE, sizeof(Fighter));
}

static void choose_formations(Game *game, int mirroring) {
    macduff_reset(game, mirroring);
    for (int side = 0; side < 2; side++)
        for (int i = 0; i < game->field.armies[side].starters; i++) {
            Unit *unit = &game->starts[mirroring].units[side][i];
            set_formation(unit, starts_marching(&game->field, unit));
        }
}

static void tabulate_net_bonuses(Game *game) {
    const MacduffParams *params = game->params;
    for (int own = 0; own < TRAITS; own++)
        for (int foe = 0; foe < TRAITS; foe++)
            game->net_bonuses[own][foe] =
                (int16_t)(melee_bonus(params, own, foe) - melee_bonus(params, foe, own));
}

// A great battle is allowed more: each unit may need several routes across the whole table, and
// measures to every enemy in every turn.
static int64_t work_budget_of(const Field *field) {
    enum { ROUTES_FOR_A_UNIT = 20 };
    int64_t ours = field->armies[0].count, theirs = field->armies[1].count;
    return WORK_BUDGET + (ours + theirs) * field->map.size * ROUTES_FOR_A_UNIT +
           2 * ours * theirs * field->params->game_turns;
}

void *macduff_prepare(const Settings *settings, PrepareContext context) {
    Game *game = arena_allocate(context.memory, 1, sizeof *game);
    Field *field = &game->field;
    Conflicts none = {.count = 0};
    game->params = field->params = settings->values;
    macduff_read_map(field->params, context.memory, &field->map, &none);
    field->allowances = allowances_of(field->params);
    field->routes = macduff_route_cache(context.thread_cache, &field->map, &field->allowances);
    size_t margin = patch_margin(&field->map), squares = (size_t)field->map.size + 2 * margin;
    field->occupants = (int16_t *)arena_allocate(context.memory, squares, sizeof(int16_t)) + margin;
    for (int mirroring = 0; mirroring < MIRRORINGS; mirroring++) {
        Deployment sides[2];
        macduff_deploy(field->params, &field->map, mirroring, sides, &none);
        for (int side = 0; side < 2; side++) {
            if (mirroring == 0)
                allocate_army(game, context.memory, side, &sides[side]);
            game->starts[mirroring].views[side] = sides[side].view;
            game->starts[mirroring].units[side] =
                make_units(game, context.memory, &sides[side], side);
        }
        choose_formations(game, mirroring);
    }
    game->losers = arena_allocate(context.memory, (size_t)field->armies[0].count * MOST_FIGURES,
                                  sizeof(Fighter *));
    field->work_budget = work_budget_of(field);
    tabulate_net_bonuses(game);
    return game;
}

// Markers start with the foremost units in the order of acting, passing over the guns. They are
// with late units only if the whole army is late.
static void post_markers(Army *army, MarkerKind kind, int count) {
    int guns = 0, units = army->starters ? army->starters : army->count;
    while (guns < units - 1 && army->units[guns].row->type == GUN)
        guns++;
    for (int i = 0; i < count; i++) {
        army->markers[kind][i] = &army->units[(guns + i) % units];
        army->markers[kind][i]->markers[kind]++;
    }
}

void macduff_reset(Game *game, int mirroring) {
    Field *field = &game->field;
    const StartingArmies *start = &game->starts[mirroring];
    memset(field->occupants, 0, (size_t)field->map.size * sizeof *field->occupants);
    for (int side = 0; side < 2; side++) {
        Army *army = &field->armies[side];
        memcpy(army->units, start->units[side], (size_t)army->count * sizeof(Unit));
        army->view = &start->views[side];
        army->standing_count = army->starters;
        army->remaining = army->count;
        army->rows_due = 0;
        army->spears = army->on_objective = 0;
        clear_positions(&army->positions, army->count);
        for (int i = 0; i < army->count; i++)
            note_cavalry(&army->positions, i, army->units[i].row->type == CAVALRY);
        for (int i = 0; i < army->starters; i++) {
            army->standing[i] = &army->units[i];
            army->spears += one_if(army->units[i].range == 0);
            army->on_objective += one_if(army->units[i].square.objective);
            note_position(&army->positions, i, army->units[i].square);
            field->occupants[army->units[i].at] = occupant_code(side);
        }
        post_markers(army, COMMANDER, army->force->commanders);
        post_markers(army, STRETCHER, army->force->stretchers);
    }
    field->turn = game->last_melee = game->acting = 0;
    field->routes->uses_before_game = field->routes->uses;
    field->routes->work = 0;
    game->deck = game->params->deck;
}
