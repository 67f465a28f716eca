// From checked settings to armies that are ready to be set out.
#include "games/macduff-junior/game.h"
#include "games/macduff-junior/melee.h"
#include "games/macduff-junior/story.h"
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
    const int bands[GAITS][GOINGS] = {
        [NATIVE_FOOT] = {native, native, native},
        [REGULAR_LINE] = {line, line, least(line, slowed)},
        [REGULAR_COLUMN] = {column, column, least(column, slowed)},
        [IRREGULAR_LINE] = {line, line, line},
        [IRREGULAR_COLUMN] = {column, column, column},
        [HORSE] = {horse, least(horse, params->move.horse_broken)},
        [LIMBER] = {params->move.limbered},
    };
    Allowances allowances;
    for (int gait = 0; gait < GAITS; gait++)
        for (int going = 0; going < GOINGS; going++)
            allowances.bands[gait][going] = (uint8_t)bands[gait][going];
    return allowances;
}

static void arm(const MacduffParams *params, Unit *unit) {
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
    Gait gait = row->type == GUN ? REGULAR_LINE : gait_of(row, false);
    const uint8_t *bands = field->allowances.bands[gait];
    return field->route_cache->regions[bands[DIFFICULT] ? DIFFICULT
                                       : bands[BROKEN]  ? BROKEN
                                                        : GOOD];
}

static Unit *raise_units(const Game *game, Arena *memory, const Deployment *army, int side,
                         uint16_t *lies_at) {
    const MacduffParams *params = game->field.params;
    Unit *units = arena_allocate(memory, (size_t)army->count, sizeof *units);
    for (int i = 0; i < army->count; i++) {
        Placing placing = army->units[i];
        int strength = params->figures[placing.row->type];
        units[i] = (Unit){
            .alive = mask_of_first(strength),
            .lies_at = lies_at + i * MOST_FIGURES,
            .row = placing.row,
            .square = game->field.map.squares[placing.at],
            .at = placing.at,
            .side = side,
            .index = i,
            .strength = strength,
            .effective = strength,
            .steady_with = divide_up(strength * millionths(params->morale.test_below), MILLION),
            .gait = gait_of(placing.row, false),
            .deployed_gait = gait_of(placing.row, false),
            .regions = regions_for(&game->field, placing.row),
            .actions = 1,
        };
        arm(params, &units[i]);
    }
    return units;
}

// Returns room for the squares of its stragglers.
static uint16_t *make_room(Game *game, Arena *memory, int side, int count) {
    const MacduffParams *params = game->field.params;
    game->field.armies[side] = (Army){
        .units = arena_allocate(memory, (size_t)count, sizeof(Unit)),
        .count = count,
        .standing = arena_allocate(memory, (size_t)count, sizeof(Unit *)),
        .steady_with = divide_up(count * millionths(params->army_morale.test_below), MILLION),
        .force = &params->forces[side],
    };
    game->fighters[side] =
        arena_allocate(memory, (size_t)count * MOST_FIGURES + FILE_OF_FIGHTERS, sizeof(Fighter));
    return arena_allocate(memory, (size_t)count * MOST_FIGURES, sizeof(uint16_t));
}

static void choose_formations(Game *game, int hands) {
    macduff_set_out(game, hands);
    for (int side = 0; side < 2; side++)
        for (int i = 0; i < game->field.armies[side].count; i++) {
            Unit *unit = &game->openings[hands].units[side][i];
            set_formation(unit, starts_marching(&game->field, unit));
        }
}

void *macduff_prepare(const Settings *settings, PrepareContext context) {
    Game *game = arena_allocate(context.memory, 1, sizeof *game);
    Field *field = &game->field;
    Conflicts none = {.count = 0};
    field->params = settings->values;
    macduff_read_map(field->params, context.memory, &field->map, &none);
    field->allowances = allowances_of(field->params);
    field->route_cache = macduff_route_cache(context.thread_cache, &field->map, &field->allowances);
    field->holders =
        arena_allocate(context.memory, (size_t)field->map.size, sizeof *field->holders);
    game->story = arena_allocate(context.memory, 1, sizeof *game->story);
    uint16_t *lies_at[2] = {NULL, NULL};
    for (int hands = 0; hands < HANDS; hands++) {
        Deployment sides[2];
        macduff_deploy(field->params, &field->map, hands, sides, &none);
        for (int side = 0; side < 2; side++) {
            if (hands == 0)
                lies_at[side] = make_room(game, context.memory, side, sides[side].count);
            game->openings[hands].frames[side] = sides[side].frame;
            game->openings[hands].units[side] =
                raise_units(game, context.memory, &sides[side], side, lies_at[side]);
        }
        choose_formations(game, hands);
    }
    game->losers = arena_allocate(context.memory, (size_t)field->armies[0].count * MOST_FIGURES,
                                  sizeof(Fighter *));
    tabulate_edges(game);
    return game;
}

// Markers start with the foremost units in the order of acting, passing over the guns.
static void post_markers(Army *army) {
    int guns = 0;
    while (guns < army->count - 1 && army->units[guns].row->type == GUN)
        guns++;
    for (int i = 0; i < army->force->commanders; i++)
        (army->markers[COMMANDER][i] = &army->units[(guns + i) % army->count])->commanders++;
    for (int i = 0; i < army->force->stretchers; i++)
        (army->markers[STRETCHER][i] = &army->units[(guns + i) % army->count])->stretchers++;
}

void macduff_set_out(Game *game, int hands) {
    Field *field = &game->field;
    const MacduffParams *params = field->params;
    memset(field->holders, 0, (size_t)field->map.size * sizeof *field->holders);
    for (int side = 0; side < 2; side++) {
        Army *army = &field->armies[side];
        memcpy(army->units, game->openings[hands].units[side], (size_t)army->count * sizeof(Unit));
        army->frame = &game->openings[hands].frames[side];
        army->standing_count = army->count;
        army->spears = army->on_objective = 0;
        clear_positions(&army->positions, army->count);
        for (int i = 0; i < army->count; i++) {
            army->standing[i] = &army->units[i];
            army->spears += army->units[i].range == 0;
            army->on_objective += army->units[i].square.objective;
            note_position(&army->positions, i, army->units[i].square);
            field->holders[army->units[i].at] = (int16_t)(side + 1);
        }
        post_markers(army);
    }
    field->turn = game->melees = game->acting = 0;
    field->route_cache->game++;
    field->route_cache->work = 0;
    game->deck = (Deck){params->deck.red, params->deck.black, params->deck.jokers};
}
