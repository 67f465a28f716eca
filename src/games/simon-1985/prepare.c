// Laying out the table once, and the men and cards for each game.
#include "games/simon-1985/game.h"

#include <string.h>

static const uint16_t *table_of_roots(const SimonParams *params, Arena *memory) {
    int last = params->width * params->width + params->depth * params->depth;
    uint16_t *roots = arena_allocate(memory, (size_t)last + 1, sizeof *roots);
    for (int root = 0, square = 0; square <= last; root++)
        for (int end = least(root * root, last); square <= end; square++)
            roots[square] = (uint16_t)root;
    return roots;
}

// Where a band of areas begins. The far edge of the table belongs to the last band.
static int band_start(int length, int band, int bands) {
    return band == bands ? length + 1 : length * band / bands;
}

static const uint8_t *table_of_bands(int length, int bands, int stride, Arena *memory) {
    uint8_t *table = arena_allocate(memory, (size_t)length + 1, 1);
    for (int band = 0; band < bands; band++)
        for (int at = band_start(length, band, bands); at < band_start(length, band + 1, bands);
             at++)
            table[at] = (uint8_t)(band * stride);
    return table;
}

// S33.
static void lay_out(Field *field, const SimonParams *params, Arena *memory) {
    Point size = at_inches(params->width, params->depth);
    int across = params->areas_across, down = params->areas_down;
    field->whole = (Box){{0, 0}, size};
    for (int row = 0; row < down; row++)
        for (int column = 0; column < across; column++)
            field->areas[field->area_count++] =
                (Box){{band_start(size.x, column, across), band_start(size.y, row, down)},
                      {band_start(size.x, column + 1, across) - 1,
                       band_start(size.y, row + 1, down) - 1}};
    field->all_areas = mask_of_first(field->area_count);
    field->column_at = table_of_bands(size.x, across, 1, memory);
    field->row_start_at = table_of_bands(size.y, down, across, memory);
    field->roots = table_of_roots(params, memory);
    FOR_EACH (cover, params->cover, params->cover_count)
        field->cover[field->cover_count++] =
            (Circle){at_inches(cover->x, cover->y), cover->radius * INCH};
}

static void pack_field(Field *field) {
    for (int i = 0; i < field->area_count; i++) {
        set_lane(field->area_places, i, i);
        set_lane(field->area_bits, i, 1 << i);
        set_lane(field->area_firsts, i, packed(field->areas[i].first));
        set_lane(field->area_lasts, i, packed(field->areas[i].last));
    }
    for (int i = 0; i < field->cover_count; i++) {
        set_lane(field->cover_centres, i, packed(field->cover[i].centre));
        set_lane(field->cover_limits, i, field->cover[i].radius * field->cover[i].radius + 1);
    }
}

// A point drawn evenly from a ring lies in any direction alike.
static const Compass *compass_in(Cache *cache) {
    const int rim = COMPASS_RIM;
    const void **entry = cache_entry(cache, "compass", &rim, sizeof rim);
    if (*entry)
        return *entry;
    Compass *compass = arena_allocate(&cache->memory, 1, sizeof *compass);
    for (int x = -rim; x <= rim; x++)
        for (int y = -rim; y <= rim; y++) {
            int length = length_of(x * x + y * y);
            if (length > rim / 2 && length <= rim)
                compass->ways[compass->count++] = (Direction){(int8_t)x, (int8_t)y, (int8_t)length};
        }
    return *entry = compass;
}

static void clear_figures(VisibleForce *visible) {
    visible->changes = 1; // 0 stands for no decision at all
    for (int place = 0; place < COUNT_OF(visible->figures); place++)
        visible->figures[place].marks = i32x4_of(UNSEEN);
}

void *simon_prepare(const Settings *settings, PrepareContext context) {
    const SimonParams *params = settings->values;
    Game *game = arena_allocate(context.memory, 1, sizeof *game);
    game->params = game->view.params = params;
    game->view.field = &game->tables.field;
    game->view.soldiers_in = game->soldiers_in;
    game->view.closed = closed_areas(game);
    game->view.to_come = &game->forces[NATIVES].waiting;
    lay_out(&game->tables.field, params, context.memory);
    pack_field(&game->tables.field);
    game->tables.compass = compass_in(context.cache);
    game->tables.arrivals = table_unless_plain(context.cache, params->arrivals);
    game->tables.scatter = table_unless_plain(context.cache, params->scatter);
    game->tables.wound_dice = table_unless_plain(context.cache, params->wound_dice);
    game->tables.contest_dice = table_unless_plain(context.cache, params->contest_dice);
    FOR_EACH (card, params->cards, params->card_rows)
        if (card->count > 0)
            game->tables.close_range =
                greatest(game->tables.close_range, card->increments * params->move * INCH);
    for (int side = 0; side < BOTH_SIDES; side++) {
        size_t men = (size_t)params->men[side];
        game->forces[side].men = arena_allocate(context.memory, men, sizeof(Man));
        game->forces[side].in_action = arena_allocate(context.memory, men, sizeof(Man *));
        game->forces[side].thresholds = thresholds_for(params, side);
        clear_figures(&game->forces[side].visible);
    }
    // Bouts that ended in this increment are still listed beside those that began in it.
    size_t everyone = (size_t)params->men[BRITISH] + (size_t)params->men[NATIVES];
    game->bouts = arena_allocate(context.memory, 2 * everyone, sizeof(Bout));
    return game;
}

// S2 and S4.
static void draw_attributes(Game *game, Man *man) {
    const SimonParams *params = game->params;
    int *points = man->record.points, spread = params->highest_points - params->lowest_points + 1;
    uint64_t word = stream_next(&man->luck[TO_COME_ON]); // enough: the spread is under 2^8
    for (int i = 0; i < ATTRIBUTES; i++)
        points[i] = params->lowest_points + take_below(&word, spread);
    if (man->side == BRITISH)
        points[STRIKE] = points[DEFEND] = params->british_weaponry;
}

// Named men come first (S1, S3).
static void set_up_force(Game *game, int side) {
    const SimonParams *params = game->params;
    Force *force = &game->forces[side];
    while (force->visible.count > 0) // left from the last game
        remove_last_figure(&force->visible);
    force->count = 0;
    force->had_eager_man = false;
    force->waiting = params->men[side];
    deal(&force->deck, params, (DiceStream){rng_next(&game->rng)});
    uint64_t key = rng_next(&game->rng);
    memset(force->men, 0, (size_t)params->men[side] * sizeof(Man));
    for (int i = 0; i < params->men[side]; i++) {
        Man *man = &force->men[i];
        man->side = side;
        man->number = i;
        man->record.rounds = params->rounds[side];
        for (int purpose = 0; purpose < PURPOSES; purpose++)
            man->luck[purpose] = (DiceStream){word_for(key, i * PURPOSES + purpose)};
    }
    Man *man = force->men;
    FOR_EACH (row, params->named, params->named_count) {
        if (row->side != side)
            continue;
        man->name = row->name;
        memcpy(man->record.points, row->points, sizeof row->points);
        if (row->placed)
            bring_on(game, man, at_inches(row->x, row->y));
        man++;
    }
    for (; man < force->men + params->men[side]; man++)
        draw_attributes(game, man);
}

// A man who starts no further from an enemy than a charger halts begins in melee with him.
static void engage_placed_men(Game *game, int side) {
    const Force *own = &game->forces[side], *enemy = &game->forces[enemy_of(side)];
    for (int i = 0; i < own->count; i++)
        for (int j = 0; j < enemy->count && !own->in_action[i]->fights; j++) {
            Bout bout = {own->in_action[i], enemy->in_action[j], false};
            if (within(bout.attacker->at, bout.defender->at, game->params->charge_gap * INCH)) {
                close_bout(game, &bout);
                game->bouts[game->bout_count++] = bout;
            }
        }
}

void simon_set_up(Game *game, Rng rng, GameResult *result) {
    game->rng = rng;
    game->arrivals_luck = (DiceStream){rng_next(&game->rng)};
    game->story = NULL;
    game->metrics = memset(result->metrics, 0, SIMON_METRICS * sizeof(int32_t));
    game->bout_count = game->turn = game->work = 0;
    game->playing = game->params->first_card;
    game->reached = game->occupied = 0;
    memset(game->soldiers_in, 0, sizeof game->soldiers_in);
    set_up_force(game, BRITISH);
    set_up_force(game, NATIVES);
    for (int i = 0; i < game->params->men[BRITISH]; i++) // S9
        if (!game->forces[BRITISH].men[i].arrived)
            bring_on(game, &game->forces[BRITISH].men[i], choose_entry(game->params, i));
    engage_placed_men(game, NATIVES);
    engage_placed_men(game, BRITISH);
}
