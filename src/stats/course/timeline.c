#include "stats/course/timeline.h"

#include <stdlib.h>
#include <string.h>

static GaugeSummary summarise_gauge(const Spread *spread, uint64_t games) {
    return (GaugeSummary){.mean = (double)spread->sum / (double)games,
                          .min = spread->min,
                          .p5 = spread_percentile(spread, 5),
                          .median = spread_percentile(spread, 50),
                          .p95 = spread_percentile(spread, 95),
                          .max = spread->max,
                          .width = 1 << spread->shift};
}

static OddsTable odds_table(const Spread *spread, Arena *memory) {
    int bins = spread_bins(spread);
    OddsTable table = {bins ? arena_allocate(memory, (size_t)bins, sizeof(OddsRow)) : NULL, 0};
    for (int bin = 0; bin < bins; bin++) {
        OddsRow row = {spread_bin_low(spread, bin), spread_bin_high(spread, bin), {{0}}};
        memcpy(row.outcomes.games, spread_counts(spread, bin), sizeof row.outcomes.games);
        if (counts_total(&row.outcomes) > 0)
            table.rows[table.count++] = row;
    }
    return table;
}

// A game that was over before its first stage counts as ended from the start.
static void summarise_stages(Timeline *timeline, const CourseTally *tally, uint64_t games) {
    int gauge_count = tally->positions.gauge_count;
    Counts ended = tally->without_stages;
    timeline->stages = arena_allocate(&timeline->memory, (size_t)tally->row_count, sizeof(Stage));
    FOR_EACH (row, tally->rows, tally->row_count) {
        counts_add(&ended, &row->ended);
        Stage stage = {.stage = row->stage,
                       .played = spread_total(row->gauges),
                       .going = games - counts_total(&ended),
                       .in_doubt = row->in_doubt,
                       .ended = ended,
                       .odds = odds_table(&row->odds, &timeline->memory)};
        if (stage.played > 0)
            stage.gauges =
                arena_allocate(&timeline->memory, (size_t)gauge_count, sizeof(GaugeSummary));
        for (int i = 0; stage.gauges && i < gauge_count; i++)
            stage.gauges[i] = summarise_gauge(&row->gauges[i], stage.played);
        timeline->stages[timeline->stage_count++] = stage;
    }
}

static void calibrate(Rating *ratings, const CourseTally *tally) {
    const Forecast *forecast = &tally->watch->forecast;
    for (int kind = 0; kind < forecast->kind_count; kind++) {
        uint64_t learnt = counts_total(&forecast->kinds[kind]),
                 met = counts_total(&tally->met[kind]);
        if (learnt == 0)
            continue;
        double chance = (double)forecast->kinds[kind].games[WIN_A] / (double)learnt;
        Rating *rating = &ratings[least((int)(chance * RATINGS), RATINGS - 1)];
        rating->positions += met;
        rating->rated += chance * (double)met;
        rating->won += (double)tally->met[kind].games[WIN_A];
    }
    FOR_EACH (rating, ratings, RATINGS) {
        rating->rated /= (double)rating->positions;
        rating->won /= (double)rating->positions;
    }
}

Timeline *timeline_new(const CourseTally *tally, const Counts *outcomes, double confidence) {
    Timeline *timeline = allocate(1, sizeof *timeline);
    summarise_stages(timeline, tally, counts_total(outcomes));
    timeline->without_stages = counts_total(&tally->without_stages);
    timeline->played_on = tally->played_on;
    timeline->asked = tally->watch->asked;
    timeline->asked_odds = odds_table(&tally->asked, &timeline->memory);
    FOR_EACH (row, timeline->asked_odds.rows, timeline->asked_odds.count)
        counts_add(&timeline->asked_outcomes, &row->outcomes);
    timeline->tension = tension_of(&tally->tension, outcomes, confidence);
    timeline->learnt_from = counts_total(&tally->watch->forecast.outcomes);
    calibrate(timeline->calibration, tally);
    return timeline;
}

void timeline_free(Timeline *timeline) {
    if (timeline)
        arena_free(&timeline->memory);
    free(timeline);
}

bool gauge_is_unused(const Timeline *timeline, int gauge) {
    FOR_EACH (stage, timeline->stages, timeline->stage_count)
        if (stage->gauges && (stage->gauges[gauge].min != 0 || stage->gauges[gauge].max != 0))
            return false;
    return true;
}

const Stage *stage_by_which_over(const Timeline *timeline, double share) {
    const Stage *stage = timeline->stages;
    double games = (double)(stage->going + counts_total(&stage->ended));
    while ((double)counts_total(&stage->ended) < share * games)
        stage++;
    return stage;
}

double calibration_error(const Timeline *timeline) {
    double missed = 0, positions = 0;
    FOR_EACH (rating, timeline->calibration, RATINGS) {
        if (rating->positions > 0)
            missed += fabs(rating->rated - rating->won) * (double)rating->positions;
        positions += (double)rating->positions;
    }
    return missed / positions;
}
