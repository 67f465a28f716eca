// The table before the first turn, for a picture.
#include "rules/layout.h"
#include "games/macduff-junior/story.h"

static void lay_ground(const Field *field, Arena *memory, TableLayout *layout) {
    static const Roughness roughness[] = {[GOOD] = EASY_GROUND,
                                          [BROKEN] = ROUGH_GROUND,
                                          [DIFFICULT] = HARD_GROUND,
                                          [IMPASSABLE] = CLOSED_GROUND};
    const Map *map = &field->map;
    Terrain *terrains = arena_allocate(memory, MOST_GROUNDS, sizeof *terrains);
    FOR_EACH (ground, field->params->legend, field->params->ground_count)
        terrains[layout->terrain_count++] =
            (Terrain){with_spaces(shortf("%s", ground->name)), macduff_effects_of(ground),
                      roughness[ground->going], ground->blocks_sight, ground->objective};
    uint8_t *next = arena_allocate(memory, (size_t)map->size, sizeof *next);
    layout->terrains = terrains;
    layout->squares = next;
    FOR_EACH (square, map->squares, map->size)
        if (square->going != OFF_TABLE)
            *next++ = square->ground;
}

static ShortText type_of(const UnitRow *row) {
    static const char *const troops[] = {"regular", "irregular", "native"};
    static const char *const arms[ARMS] = {"infantry", "cavalry", "mounted infantry", "gun"};
    static const char *const weapons[ARMS] = {" with rifles", " with carbines", " with rifles", ""};
    const char *unarmed = row->type == GUN ? " that cannot fire" : " without firearms";
    return shortf("%s %s%s%s", troops[row->troops], arms[row->type],
                  row->firearms ? weapons[row->type] : unarmed,
                  row->bonus ? ", bonus in melee" : "");
}

static ShortText state_of(const Unit *unit) {
    static const char *const markers[MARKER_KINDS] = {"commander", "stretcher team"};
    SCOPED_TEXT text = text_format("%s", macduff_formation(unit));
    for (int kind = 0; kind < MARKER_KINDS; kind++)
        if (unit->markers[kind])
            text_addf(&text, "%s%d %s%s", text.length ? ", " : "", unit->markers[kind],
                      markers[kind], plural(unit->markers[kind]));
    return shortf("%s", text_string(&text));
}

static Counter counter_of(const Unit *unit) {
    static const CounterShape shapes[ARMS] = {FOOT_COUNTER, HORSE_COUNTER, MOUNTED_FOOT_COUNTER,
                                              GUN_COUNTER};
    const char letter = unit->side ? 'B' : 'A';
    return (Counter){
        .side = unit->side,
        .column = unit->square.column,
        .row = unit->square.row,
        .shape = shapes[unit->row->type],
        .tag = shortf("%c%d", letter, unit->index + 1),
        .name = with_spaces(shortf("%s", unit->row->name)),
        .type = type_of(unit->row),
        .figures = unit->effective,
        .full_strength = unit->strength,
        .state = state_of(unit),
        .arrival = unit->waiting ? macduff_when_due(unit->row) : (ShortText){""},
    };
}

static bool always_deploys_alike(const Game *game) {
    for (int side = 0; side < 2; side++)
        FOR_EACH (start, game->starts, MIRRORINGS)
            for (int i = 0; i < game->field.armies[side].count; i++)
                if (start->units[side][i].at != game->starts->units[side][i].at)
                    return false;
    return true;
}

TableLayout macduff_lay_out(void *prepared, Arena *memory) {
    static const char *const edges[] = {"north", "east", "south", "west", "none"};
    Game *game = prepared;
    macduff_reset(game, 0);
    const Field *field = &game->field;
    Counter *counters = arena_allocate(memory, (size_t)2 * MOST_UNITS, sizeof *counters);
    TableLayout layout = {
        .columns = field->map.columns, .rows = field->map.rows, .counters = counters};
    lay_ground(field, memory, &layout);
    for (int side = 0; side < 2; side++) {
        layout.homes[side] = edges[field->armies[side].force->edge];
        FOR_EACH (unit, field->armies[side].units, field->armies[side].count)
            counters[layout.counter_count++] = counter_of(unit);
    }
    layout.note = always_deploys_alike(game)
                      ? ""
                      : "A side forms up from its left hand or its right, by chance, so in some "
                        "games a unit without a square of its own stands elsewhere.";
    return layout;
}
