#include "support/known_odds.h"

#include "base/read/source.h"
#include "support/testing.h"

#include <string.h>

enum { RISING, FALLING, FLAT, HUMP, SPIKE, CLIFF };
enum { MOST_SCOUTS = 5 };

typedef struct {
    int shape, men, span, allies, scouts;
    double share, floor, ceiling, draws, weight, pact;
    bool reroll, rulings[MANY_RULINGS];
} Params;

#define OF(member) AT(Params, member), .help = #member
#define NTH_RULING(i)                                                                              \
    { "r" #i, TYPE_SWITCH, KIND_RULING, OF(rulings[i]) }

static const Param params[] = {
    NTH_RULING(13),
    NTH_RULING(12),
    NTH_RULING(11),
    NTH_RULING(10),
    NTH_RULING(9),
    NTH_RULING(8),
    NTH_RULING(7),
    NTH_RULING(6),
    NTH_RULING(5),
    NTH_RULING(4),
    NTH_RULING(3),
    NTH_RULING(2),
    NTH_RULING(1),
    NTH_RULING(0),
    {"shape", TYPE_CHOICE, KIND_PRINTED, OF(shape),
     CHOICES("rising", "falling", "flat", "hump", "spike", "cliff")},
    {"men", TYPE_WHOLE, KIND_PRINTED, OF(men), .max = 100000},
    {"span", TYPE_WHOLE, KIND_PRINTED, OF(span), .min = 1, .max = 100000, .initial = 20},
    {"allies", TYPE_WHOLE, KIND_PRINTED, OF(allies), .max = 100},
    {"share", TYPE_CHANCE, KIND_PRINTED, OF(share)},
    {"floor", TYPE_CHANCE, KIND_PRINTED, OF(floor)},
    {"ceiling", TYPE_CHANCE, KIND_PRINTED, OF(ceiling), .initial = 1},
    {"draws", TYPE_CHANCE, KIND_PRINTED, OF(draws)},
    {"weight", TYPE_CHANCE, KIND_PRINTED, OF(weight)},
    {"pact", TYPE_CHANCE, KIND_PRINTED, OF(pact)},
    // If set, each ruling also shifts the dice, so that variants share no luck.
    {"reroll", TYPE_SWITCH, KIND_PRINTED, OF(reroll)},
    // Neither of its plausible values can be played.
    {"scouts", TYPE_WHOLE, KIND_SUPPLIED, OF(scouts), .min = 1, .max = 9, .initial = 2, .low = 0,
     .high = 9},
    {0},
};

static const Metric metrics[] = {
    {"casualties_a", "{a} lost", ""}, {"casualties_b", "{b} lost", ""}, {"turns", "Turns", ""}};

static double height(int shape, double position) {
    switch (shape) {
    case RISING:
        return position;
    case FALLING:
        return 1 - position;
    case FLAT:
        return 0.5;
    case HUMP:
        return 4 * position * (1 - position);
    case SPIKE:
        return 1 - 10 * fabs(position - 0.43);
    default: // like the Drift's: 56% at 6 of 20, and 35% at 7
        return 1 / (1 + exp(17.2 * position - 5.4));
    }
}

static double within_one(double share) {
    return fmin(fmax(share, 0), 1);
}

double true_rate(const Settings *settings) {
    const Params *game = settings->values;
    double position = (double)game->men / game->span + game->allies / 100.0 + game->share;
    double rate =
        game->floor + (game->ceiling - game->floor) * within_one(height(game->shape, position));
    for (int i = 0; i < MANY_RULINGS; i++)
        rate += game->rulings[i] * (i % 2 ? -game->weight : game->weight);
    rate += (game->rulings[1] && game->rulings[3]) * game->pact;
    return (1 - game->draws) * within_one(rate);
}

static void check(const Settings *settings, Conflicts *conflicts) {
    const Params *game = settings->values;
    if (game->scouts > MOST_SCOUTS)
        add_conflict(conflicts, "scouts", NULL, "Too many scouts.");
    if (game->rulings[2] && game->rulings[4])
        add_conflict(conflicts, "r2", "r4", "r2 and r4 contradict each other.");
}

typedef struct {
    Chance win, win_or_draw;
    int men, rerolls;
} Table;

static void *prepare(const Settings *settings, PrepareContext context) {
    const Params *game = settings->values;
    Table *table = arena_allocate(context.memory, 1, sizeof *table);
    Chance win = chance_from_real(true_rate(settings));
    *table = (Table){win, win + chance_from_real(game->draws), game->men, 0};
    for (int i = 0; i < MANY_RULINGS; i++)
        table->rerolls += game->reroll && game->rulings[i] ? i + 1 : 0;
    return table;
}

static void play(void *prepared, Rng *rng, const Narrator *narrator, GameResult *result) {
    (void)narrator;
    const Table *table = prepared;
    for (int i = 0; i < table->rerolls; i++)
        rng_next(rng);
    Chance luck = rng_next(rng) >> 2;
    result->outcome = luck < table->win ? WIN_A : luck < table->win_or_draw ? DRAW : WIN_B;
    result->metrics[CASUALTIES_A] = rng_below(rng, 2 * table->men + 1);
    result->metrics[CASUALTIES_B] = result->outcome == WIN_A ? 3 : 0;
    result->metrics[TURNS] = roll_die(rng, table->men + 1);
}

#define KNOWN_ODDS(rulings)                                                                        \
    {                                                                                              \
        .name = "known-odds", .title = "Known odds", .sides = {"Reds", "Blues"},                   \
        .params = params + MANY_RULINGS - (rulings), .params_size = sizeof(Params),                \
        .metrics = metrics, .metric_count = COMMON_METRICS, .check = check, .prepare = prepare,    \
        .play = play                                                                               \
    }

const RuleSet known_odds_rules = KNOWN_ODDS(FEW_RULINGS);
const RuleSet known_odds_vague_rules = KNOWN_ODDS(MANY_RULINGS);

// No value of this game is text, so nothing outlives the arena.
Grid known_grid(const Settings *settings, const char *vary) {
    Arena memory = {0};
    Faults faults = {0};
    Grid grid = {0};
    for (char *rest = arena_text(&memory, vary, strlen(vary)); rest && *rest;)
        require(grid_read(&memory, &grid, settings, strsep(&rest, " "), NOWHERE, &faults),
                "cannot read %s", vary);
    arena_free(&memory);
    return grid;
}

Scenario known_scenario(const RuleSet *rules, const char *set, const char *vary) {
    Scenario scenario = scenario_new(rules);
    Grid changes = known_grid(&scenario.settings, set);
    grid_apply(&changes, 0, &scenario.settings);
    grid_free(&changes);
    scenario.vary = known_grid(&scenario.settings, vary);
    return scenario;
}
