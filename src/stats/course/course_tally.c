#include "stats/course/course_tally.h"

#include "stats/packing.h"

#include <stdlib.h>
#include <string.h>

enum { EVERY_STAGE_UP_TO = 20000, LATE_STEP = 1000 };
enum { MOST_ROWS = EVERY_STAGE_UP_TO + MOST_STAGES / LATE_STEP };
enum { MIDDLE_BINS = 128, LATE_BINS = 32, EARLY = 100, MIDDLE = 1000 };

// The first row at or after a stage.
static int row_for(int stage) {
    return stage <= EVERY_STAGE_UP_TO
               ? stage - 1
               : EVERY_STAGE_UP_TO + (stage - EVERY_STAGE_UP_TO - 1) / LATE_STEP;
}

static int stage_of(int row) {
    return row < EVERY_STAGE_UP_TO ? row + 1
                                   : EVERY_STAGE_UP_TO + (row + 1 - EVERY_STAGE_UP_TO) * LATE_STEP;
}

// Every stage to 50, every tenth to 500, and so on.
static bool has_odds(int stage) {
    while (stage > 50 && stage % 10 == 0)
        stage /= 10;
    return stage <= 50;
}

static int gauge_count_of(const CourseTally *tally) {
    return tally->positions.gauge_count;
}

void course_tally_add_rows(CourseTally *tally, int count) {
    while (tally->row_count < count) {
        int stage = stage_of(tally->row_count);
        StageRow row = {
            .stage = stage,
            .gauges = allocate((size_t)gauge_count_of(tally), sizeof(Spread)),
            .odds = {.most_bins = has_odds(stage) ? MIDDLE_BINS : 0, .kinds = OUTCOME_COUNT}};
        int bins = stage <= EARLY ? EARLY_BINS : stage <= MIDDLE ? MIDDLE_BINS : LATE_BINS;
        FOR_EACH (gauge, row.gauges, gauge_count_of(tally))
            *gauge = (Spread){.most_bins = (int16_t)bins, .kinds = 1};
        APPEND(tally->rows, tally->row_count, row);
    }
}

CourseTally course_tally_new(const Watch *watch, int gauge_count) {
    CourseTally tally = {.watch = watch,
                         .positions.gauge_count = gauge_count,
                         .asked = {.most_bins = EARLY_BINS, .kinds = OUTCOME_COUNT}};
    if (watch && !is_learning(watch))
        tally.met = allocate((size_t)watch->forecast.kind_count, sizeof *tally.met);
    return tally;
}

void course_tally_free(CourseTally *tally) {
    FOR_EACH (row, tally->rows, tally->row_count) {
        FOR_EACH (gauge, row->gauges, gauge_count_of(tally))
            spread_free(gauge);
        free(row->gauges);
        spread_free(&row->odds);
    }
    free(tally->rows);
    free(tally->met);
    free(tally->recent);
    spread_free(&tally->asked);
    positions_free(&tally->positions);
    *tally = (CourseTally){0};
}

static void add_if_asked(CourseTally *tally, const Course *course, Outcome outcome) {
    const Asked *asked = &tally->watch->asked;
    if (asked->after == 0 || asked->after >= course->stages)
        return;
    const int32_t *gauges = gauges_after(course, asked->after);
    for (int i = 0; i < course->gauge_count; i++)
        if (gauges[i] < asked->low[i] || gauges[i] > asked->high[i])
            return;
    spread_add(&tally->asked, gauges[asked->by], (int)outcome, 1);
}

// A late row may lie past the end of the games, and then takes only their endings.
static void add_to_row(const CourseTally *tally, StageRow *row, Visit visit, bool in_doubt) {
    bool has_odds = !visit.is_last && row->odds.most_bins;
    uint64_t games = 0;
    for (int outcome = 0; outcome < OUTCOME_COUNT; outcome++) {
        games += visit.games[outcome];
        if (visit.is_last)
            row->ended.games[outcome] += visit.games[outcome];
        if (has_odds)
            spread_add(&row->odds, visit.gauges[tally->watch->asked.by], outcome,
                       visit.games[outcome]);
    }
    row->in_doubt += in_doubt ? games : 0;
    for (int i = 0; row->stage == visit.stage && i < gauge_count_of(tally); i++)
        spread_add(&row->gauges[i], visit.gauges[i], 0, games);
}

static bool is_in_doubt(const Watch *watch, int kind) {
    return watch->standings[kind].in_doubt & BEST_GUESS;
}

static void add_visit(CourseTally *tally, Visit visit) {
    if (is_learning(tally->watch)) {
        positions_add(&tally->positions, period_of(visit.stage), visit.gauges, visit.games);
        return;
    }
    for (int outcome = 0; !visit.is_last && outcome < OUTCOME_COUNT; outcome++)
        tally->met[visit.kind].games[outcome] += visit.games[outcome];
    course_tally_add_rows(tally, visit.stage);
    add_to_row(tally, &tally->rows[visit.stage - 1], visit,
               !visit.is_last && is_in_doubt(tally->watch, visit.kind));
}

static void add_recent_visit(CourseTally *tally, const RecentVisit *recent) {
    int32_t gauges[MOST_GAUGES];
    if (recent->key)
        add_visit(tally, visit_of(recent, gauges, gauge_count_of(tally)));
}

// For a position that is not among the recent ones. Returns its kind.
NOINLINE static int add_new_visit(CourseTally *tally, const Course *course, int stage, uint64_t key,
                                  Outcome outcome) {
    const int32_t *gauges = gauges_after(course, stage);
    bool is_last = stage == course->stages;
    RecentVisit visit = {key, {0}, 0};
    visit.games[outcome] = 1;
    if (!is_last && !is_learning(tally->watch))
        visit.kind = forecast_kind(&tally->watch->forecast, stage, gauges);
    if (key) {
        add_recent_visit(tally, place_of_visit(tally->recent, key));
        *place_of_visit(tally->recent, key) = visit;
    } else {
        add_visit(tally, (Visit){stage, is_last, gauges, visit.games, visit.kind});
    }
    return visit.kind;
}

// Returns the kind of the position.
static inline int note_visit(CourseTally *tally, const Course *course, int gauge_count, int stage,
                             bool is_last, Outcome outcome) {
    uint64_t key = visit_key(stage, is_last, gauges_after(course, stage), gauge_count);
    RecentVisit *recent = place_of_visit(tally->recent, key);
    if (UNLIKELY(recent->key != key || !key))
        return add_new_visit(tally, course, stage, key, outcome);
    recent->games[outcome]++; // a round is far too short for 2^32 games
    return recent->kind;
}

static void end_game(CourseTally *tally, const Course *course, GameTension tension,
                     Outcome outcome) {
    tension_add_game(&tally->tension, tension, course->stages - 1, outcome);
    add_if_asked(tally, course, outcome);
    tally->played_on += course->played_on;
}

static inline void add_stages(CourseTally *tally, const Course *course, int gauge_count,
                              Outcome outcome, uint64_t game) {
    int last = course->stages;
    if (is_learning(tally->watch)) {
        for (int stage = 1; stage < last; stage++)
            if (is_learnt_from(stage, game))
                note_visit(tally, course, gauge_count, stage, false, outcome);
        return;
    }
    const Standing *standings = tally->watch->standings;
    GameTension tension = {0};
    for (int stage = 1; stage < last; stage++)
        tension_add_stage(
            &tension, &standings[note_visit(tally, course, gauge_count, stage, false, outcome)]);
    note_visit(tally, course, gauge_count, last, true, outcome);
    end_game(tally, course, tension, outcome);
}

__attribute__((flatten)) void course_tally_add(CourseTally *tally, const Course *course,
                                               Outcome outcome, uint64_t game) {
    enum { USUAL_GAUGES = 5 }; // as in the quickest games, for which the loops are unrolled
    if (UNLIKELY(!tally->recent))
        tally->recent = allocate(1 << RECENT_BITS, sizeof *tally->recent);
    if (UNLIKELY(course->stages == 0))
        tally->without_stages.games[outcome]++;
    else if (course->gauge_count == USUAL_GAUGES)
        add_stages(tally, course, USUAL_GAUGES, outcome, game);
    else
        add_stages(tally, course, course->gauge_count, outcome, game);
}

// Copies in the gauges of each of the game's rows.
static LongGame add_to_backlog(Backlog *backlog, const Course *course, Outcome outcome) {
    LongGame game = {outcome, course->stages, row_for(course->stages) + 1, (int)backlog->rows};
    int place = backlog->count++;
    for (; place > 0 && backlog->games[place - 1].stages < game.stages; place--)
        backlog->games[place] = backlog->games[place - 1];
    backlog->games[place] = game;

    size_t row_size = (size_t)course->gauge_count * sizeof(int32_t);
    backlog->rows += (size_t)game.row_count;
    if (backlog->rows > backlog->room) {
        backlog->room = 2 * backlog->rows;
        backlog->gauges = reallocate(backlog->gauges, backlog->room, row_size);
        backlog->in_doubt = reallocate(backlog->in_doubt, backlog->room, sizeof(bool));
    }
    int32_t *gauges = backlog->gauges + (ptrdiff_t)game.first_row * course->gauge_count;
    memcpy(gauges, course->gauges, (size_t)least(game.stages, EVERY_STAGE_UP_TO) * row_size);
    for (ptrdiff_t row = EVERY_STAGE_UP_TO; row < game.row_count; row++)
        memcpy(gauges + row * course->gauge_count,
               gauges_after(course, least(stage_of((int)row), game.stages)), row_size);
    return game;
}

bool course_tally_begin_long(CourseTally *tally, Backlog *backlog, const Course *course,
                             Outcome outcome) {
    LongGame game = add_to_backlog(backlog, course, outcome);
    bool *in_doubt = backlog->in_doubt + game.first_row;
    const Watch *watch = tally->watch;
    GameTension tension = {0};
    for (int stage = 1; stage < game.stages; stage++) {
        int kind = forecast_kind(&watch->forecast, stage, gauges_after(course, stage));
        tally->met[kind].games[outcome]++;
        tension_add_stage(&tension, &watch->standings[kind]);
        in_doubt[row_for(stage)] = is_in_doubt(watch, kind); // a row's own stage is its last
    }
    end_game(tally, course, tension, outcome);
    size_t numbers = (backlog->rows + (size_t)game.row_count) * (size_t)course->gauge_count;
    return backlog->count < GAMES_IN_A_BACKLOG && numbers * sizeof(int32_t) <= backlog->most_bytes;
}

// As add_to_row() for each of the first so many games, which all go on, but quicker.
static void add_games_going_on(const CourseTally *tally, const Backlog *backlog, int count,
                               int row) {
    ptrdiff_t gauge_count = gauge_count_of(tally), places[GAMES_IN_A_BACKLOG];
    StageRow *into = &tally->rows[row];
    uint64_t in_doubt = 0;
    for (int i = 0; i < count; i++) {
        in_doubt += backlog->in_doubt[backlog->games[i].first_row + row];
        places[i] = (backlog->games[i].first_row + row) * gauge_count;
    }
    into->in_doubt += in_doubt;
    for (int i = 0; into->odds.most_bins && i < count; i++)
        spread_add(&into->odds, backlog->gauges[places[i] + tally->watch->asked.by],
                   (int)backlog->games[i].outcome, 1);
    for (int gauge = 0; gauge < gauge_count; gauge++)
        spread_add_each(&into->gauges[gauge], backlog->gauges + gauge, places, count);
}

static void add_ending(const CourseTally *tally, const Backlog *backlog, const LongGame *game) {
    uint32_t games[OUTCOME_COUNT] = {0};
    games[game->outcome] = 1;
    ptrdiff_t row = game->row_count - 1;
    const int32_t *gauges = backlog->gauges + (game->first_row + row) * gauge_count_of(tally);
    add_to_row(tally, &tally->rows[row], (Visit){game->stages, true, gauges, games, 0}, false);
}

void course_tally_fill_rows(const CourseTally *tally, const Backlog *backlog, int first, int end) {
    int going = backlog->count;
    for (int row = first; row < end && going > 0; row++) {
        for (; going > 0 && backlog->games[going - 1].row_count <= row + 1; going--)
            if (backlog->games[going - 1].row_count == row + 1)
                add_ending(tally, backlog, &backlog->games[going - 1]);
        if (going > 0)
            add_games_going_on(tally, backlog, going, row);
    }
}

void backlog_clear(Backlog *backlog) {
    backlog->count = 0;
    backlog->rows = 0;
}

void backlog_free(Backlog *backlog) {
    free(backlog->gauges);
    free(backlog->in_doubt);
    *backlog = (Backlog){.most_bytes = backlog->most_bytes};
}

void course_tally_settle(CourseTally *tally) {
    for (int i = 0; tally->recent && i < 1 << RECENT_BITS; i++)
        add_recent_visit(tally, &tally->recent[i]);
    free(tally->recent);
    tally->recent = NULL;
}

void course_tally_absorb(CourseTally *whole, CourseTally *part) {
    course_tally_settle(part);
    positions_absorb(&whole->positions, &part->positions);
    course_tally_add_rows(whole, part->row_count);
    for (int i = 0; i < part->row_count; i++) {
        StageRow *row = &whole->rows[i], *more = &part->rows[i];
        counts_add(&row->ended, &more->ended);
        row->in_doubt += more->in_doubt;
        for (int gauge = 0; gauge < gauge_count_of(whole); gauge++)
            spread_absorb(&row->gauges[gauge], &more->gauges[gauge]);
        spread_absorb(&row->odds, &more->odds);
    }
    counts_add(&whole->without_stages, &part->without_stages);
    whole->played_on += part->played_on;
    spread_absorb(&whole->asked, &part->asked);
    for (int kind = 0; part->met && kind < whole->watch->forecast.kind_count; kind++)
        counts_add(&whole->met[kind], &part->met[kind]);
    for (int i = 0; i < TENSION_SUMS; i++)
        whole->tension.sums[i] += part->tension.sums[i];
    course_tally_free(part);
}

void pack_course_tally(Text *bytes, const CourseTally *tally) {
    if (is_learning(tally->watch)) {
        pack_positions(bytes, &tally->positions);
        return;
    }
    pack_number(bytes, (uint64_t)tally->row_count);
    FOR_EACH (row, tally->rows, tally->row_count) {
        pack_counts(bytes, &row->ended);
        pack_number(bytes, row->in_doubt);
        FOR_EACH (gauge, row->gauges, gauge_count_of(tally))
            pack_spread(bytes, gauge);
        if (row->odds.most_bins)
            pack_spread(bytes, &row->odds);
    }
    pack_counts(bytes, &tally->without_stages);
    pack_number(bytes, tally->played_on);
    pack_spread(bytes, &tally->asked);
    FOR_EACH (kind, tally->met, tally->watch->forecast.kind_count)
        pack_counts(bytes, kind);
    FOR_EACH (sum, tally->tension.sums, TENSION_SUMS)
        pack_wide_number(bytes, *sum);
}

bool unpack_course_tally(Unpacker *unpacker, CourseTally *tally, const Counts *outcomes) {
    if (is_learning(tally->watch))
        return unpack_positions(unpacker, &tally->positions);
    bool sound = true;
    Counts ended = {0};
    course_tally_add_rows(tally, (int)least_u64(unpack_number(unpacker), MOST_ROWS));
    FOR_EACH (row, tally->rows, tally->row_count) {
        row->ended = unpack_counts(unpacker);
        counts_add(&ended, &row->ended);
        row->in_doubt = unpack_count(unpacker);
        FOR_EACH (gauge, row->gauges, gauge_count_of(tally))
            sound &= unpack_spread(unpacker, gauge);
        if (row->odds.most_bins)
            sound &= unpack_spread(unpacker, &row->odds);
    }
    tally->without_stages = unpack_counts(unpacker);
    counts_add(&ended, &tally->without_stages);
    tally->played_on = unpack_count(unpacker);
    sound &= unpack_spread(unpacker, &tally->asked);
    FOR_EACH (kind, tally->met, tally->watch->forecast.kind_count)
        *kind = unpack_counts(unpacker);
    FOR_EACH (sum, tally->tension.sums, TENSION_SUMS)
        *sum = unpack_wide_number(unpacker);
    return sound && !unpacker->failed && memcmp(&ended, outcomes, sizeof ended) == 0;
}
