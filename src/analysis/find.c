#include "analysis/find.h"

#include "analysis/series.h"

typedef struct {
    Quarry quarry;
    uint64_t found;
    int32_t best;
} Hunt;

static bool look_through(void *owner, const Result *result, uint64_t first, const GameResult *games,
                         size_t count) {
    (void)result;
    Hunt *hunt = owner;
    Quarry quarry = hunt->quarry;
    for (size_t i = 0; i < count; i++) {
        if (quarry.kind == FIND_OUTCOME) {
            if (games[i].outcome != (Outcome)quarry.index)
                continue;
            hunt->found = first + i;
            return false;
        }
        int32_t score = games[i].metrics[quarry.index] * (quarry.kind == FIND_MAX ? 1 : -1);
        if (!hunt->found || score > hunt->best) {
            hunt->found = first + i;
            hunt->best = score;
        }
    }
    return true;
}

static bool pass_over(void *owner, const Result *result, void *draft) {
    (void)owner, (void)result, (void)draft;
    return true;
}

uint64_t find_game(Runner *runner, const Scenario *scenario, Quarry quarry) {
    Hunt hunt = {.quarry = quarry};
    series_play(runner,
                &(Series){.scenarios = scenario, .count = 1, .confidence = DEFAULT_CONFIDENCE},
                &(Audience){.deliver = pass_over, .games = look_through, .owner = &hunt});
    return hunt.found;
}
