#include "analysis/find.h"

#include "analysis/series.h"

typedef struct {
    WantedGame wanted;
    uint64_t found;
    int32_t best;
} GameSearch;

static bool look_through(void *owner, const Result *result, uint64_t first, const GameResult *games,
                         size_t count) {
    (void)result;
    GameSearch *search = owner;
    WantedGame wanted = search->wanted;
    for (size_t i = 0; i < count; i++) {
        if (wanted.kind == FIND_OUTCOME || wanted.kind == FIND_COUNT) {
            if (wanted.kind == FIND_COUNT ? !games[i].metrics[wanted.index]
                                          : games[i].outcome != (Outcome)wanted.index)
                continue;
            search->found = first + i;
            return false;
        }
        int32_t score = games[i].metrics[wanted.index] * (wanted.kind == FIND_MAX ? 1 : -1);
        if (!search->found || score > search->best) {
            search->found = first + i;
            search->best = score;
        }
    }
    return true;
}

static bool pass_over(void *owner, const Result *result, void *draft) {
    (void)owner, (void)result, (void)draft;
    return true;
}

uint64_t find_game(Runner *runner, const Scenario *scenario, WantedGame wanted) {
    GameSearch search = {.wanted = wanted};
    series_play(runner,
                &(Series){.scenarios = scenario, .count = 1, .confidence = DEFAULT_CONFIDENCE},
                &(Consumer){.deliver = pass_over, .games = look_through, .owner = &search});
    return search.found;
}
