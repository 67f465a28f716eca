#include "support/hooks.h"
#include "games/macduff-junior/game.h"

#include <string.h>

static const char *fault_in_army(const MacduffParams *p, const GameResult *result, int side) {
    const Force *force = &p->forces[side];
    int units = 0, figures = 0, late = 0;
    for (const UnitRow *row = force->rows; row < force->rows + force->row_count; row++) {
        units += row->count;
        figures += row->count * (p->figures[row->type] - row->figures_missing);
        late += is_late(row) ? row->count : 0;
    }
    int left = result->metrics[UNITS_LEFT_A + side];
    if (left > units || result->metrics[CASUALTIES_A + side] + left > figures)
        return "an army has lost or kept more than it had";
    if (left + late == 0 && result->outcome == (side ? WIN_B : WIN_A))
        return "an army with no units has won";
    return NULL;
}

static const char *fault_in(const Settings *settings, const GameResult *result) {
    const MacduffParams *p = settings->values;
    const int32_t *m = result->metrics;
    int causes = m[ENDED_BY_RETREAT] + m[ENDED_BY_SURRENDER] + m[ENDED_BY_DESTRUCTION] +
                 m[ENDED_BY_NIGHTFALL];
    if (m[CASUALTIES_A] + m[CASUALTIES_B] != m[DEAD_BY_FIRE] + m[DEAD_OF_WOUNDS] + m[DEAD_IN_MELEE])
        return "the dead by side are not the dead by cause";
    if (m[DEAD_OF_WOUNDS] + m[FIGURES_RECOVERED] > m[FIGURES_WOUNDED] ||
        m[STRETCHER_RECOVERIES] > m[FIGURES_RECOVERED])
        return "the wounded do not add up";
    if (m[TURNS] < 1 || m[TURNS] > p->game_turns || m[INITIATIVE_A] + m[INITIATIVE_B] != m[TURNS])
        return "the turns do not fit the cards";
    if (m[MORALE_FAILURES] > m[MORALE_TESTS] || m[UNITS_FLED] > m[MORALE_FAILURES])
        return "the morale tests do not add up";
    if (m[DEAD_IN_MELEE] > 0 && m[CHARGES] == 0)
        return "there was a melee without a charge";
    if ((causes == 0) != (result->outcome == UNFINISHED) || (causes > 1 && result->outcome != DRAW))
        return "the causes do not fit the outcome";
    if (m[ENDED_BY_NIGHTFALL] && m[TURNS] != p->game_turns)
        return "night fell early";
    const char *fault = fault_in_army(p, result, 0);
    return fault ? fault : fault_in_army(p, result, 1);
}

// Ten times the units, on ten of the map side by side.
static void tenfold(Settings *settings) {
    MacduffParams *p = settings->values;
    Text wide = {0};
    for (const char *line = p->map; *line; line += *line == '\n') {
        size_t length = strcspn(line, "\n");
        text_add(&wide, wide.length ? "\n" : "");
        for (int i = 0; i < 10; i++)
            text_add_bytes(&wide, line, length);
        line += length;
    }
    memcpy(p->map, text_string(&wide), wide.length + 1);
    text_free(&wide);
    for (Force *force = p->forces; force < p->forces + 2; force++)
        for (int i = 0; i < force->row_count; i++)
            force->rows[i].count *= 10;
}

static bool last_gauges_fit(const Settings *settings, const GameResult *result,
                            const int32_t *gauges) {
    const MacduffParams *p = settings->values;
    bool fit = true;
    for (int side = 0; side < 2; side++) {
        int on_table = result->metrics[UNITS_LEFT_A + side], most = on_table;
        FOR_EACH (row, p->forces[side].rows, p->forces[side].row_count)
            most += is_late(row) ? row->count : 0; // the gauges count those yet to arrive
        fit &= gauges[IN_ORDER_A + side] <= most && (most > 0 || gauges[STRENGTH_A + side] == 0) &&
               gauges[OBJECTIVE_A + side] <= least(on_table, 1);
    }
    return fit;
}

const GameTestHooks macduff_junior_hooks = {
    .rule_set = "macduff-junior",
    .fault_in = fault_in,
    .last_gauges_fit = last_gauges_fit,
    .sound_lua = "effective < unit.steady_with",
    .faulty_lua = "effective <= unit.steady_with",
    .tenfold = tenfold,
};
