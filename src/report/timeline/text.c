// A timeline on one screen.
#include "report/timeline/timeline.h"

#include "report/text/figures.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_ROWS = 16, BAR_WIDTH = 22, MOST_SIDE_BY_SIDE = 4 };

static const char *const tension_meanings[] = {"of the time, neither side is above 80%",
                                               "times a game, the favourite changes",
                                               "of wins come from a chance under 25%"};

typedef struct {
    const Stage **items;
    int count;
} Shown;

// Stages at round steps until nearly every game is over, and then the last.
static Shown stages_shown(const Timeline *timeline, bool all) {
    const Stage *last = &timeline->stages[timeline->stage_count - 1];
    int usual = all ? last->stage : stage_by_which_over(timeline, 0.995)->stage;
    int64_t step = 1;
    while (!all && usual > MOST_ROWS * step)
        step = next_round_step(step);
    Shown shown = {0};
    FOR_EACH (stage, timeline->stages, timeline->stage_count)
        if (stage == last || stage->stage == 1 ||
            (stage->stage % step == 0 && stage->stage < usual + step))
            APPEND(shown.items, shown.count, stage);
    return shown;
}

// Side A's wins from the left and side B's from the right, with the rest between.
static void add_endings_bar(Columns *table, Page page, const Stage *stage, uint64_t games) {
    const uint64_t *ended = stage->ended.games;
    const struct {
        uint64_t games;
        const char *mark;
        Ink ink;
    } parts[] = {{ended[WIN_A], "█", INK_SIDE_A},
                 {stage->going, "·", INK_FAINT},
                 {ended[DRAW] + ended[UNFINISHED], "=", INK_FAINT},
                 {ended[WIN_B], "▒", INK_SIDE_B}};
    Text bar = {0};
    uint64_t so_far = 0;
    int filled = 0;
    FOR_EACH (part, parts, COUNT_OF(parts)) {
        so_far += part->games;
        int end = (int)lround(BAR_WIDTH * (double)so_far / (double)games);
        page_ink((Page){&bar, page.style}, part->ink);
        text_repeat(&bar, part->mark, end - filled);
        page_ink((Page){&bar, page.style}, INK_PLAIN);
        filled = end;
    }
    columns_add_drawn(table, &bar);
}

static ShortText share_or_dash(uint64_t count, uint64_t games) {
    return count ? share_text(count, games) : shortf("-");
}

static Columns endings_table(Page page, const Result *result, Shown shown, int name_width) {
    const Settings *settings = &result->settings;
    const Counts *outcomes = &result->summary.outcomes;
    uint64_t games = result->summary.games;
    bool neither = outcomes->games[DRAW] + outcomes->games[UNFINISHED] > 0;
    Columns table = {.align = "rrrrlrr"};
    columns_add_all(&table, STRINGS(fitted(settings->rules->stage, 8).text, "going", "in doubt",
                                    fitted(side_name(settings, 0), name_width).text,
                                    "█ won  · going  ▒ won",
                                    fitted(side_name(settings, 1), name_width).text,
                                    neither ? "= neither" : ""));
    FOR_EACH (item, shown.items, shown.count) {
        const Stage *stage = *item;
        const uint64_t *ended = stage->ended.games;
        columns_add(&table, with_commas((uint64_t)stage->stage).text);
        columns_add(&table, share_or_dash(stage->going, games).text);
        columns_add(&table, share_or_dash(stage->in_doubt, games).text);
        columns_add(&table, share_or_dash(ended[WIN_A], games).text);
        add_endings_bar(&table, page, stage, games);
        columns_add(&table, share_or_dash(ended[WIN_B], games).text);
        columns_add(&table,
                    neither ? share_or_dash(ended[DRAW] + ended[UNFINISHED], games).text : "");
    }
    return table;
}

static void write_endings(Page page, const Result *result, Shown shown) {
    enum { WIDEST_NAME = 12, NARROWEST_NAME = 5 };
    page_say(page, INK_BOLD, 0, "How the games stand after each %s", result->settings.rules->stage);
    for (int width = WIDEST_NAME;; width--) {
        SCOPED(columns_free) Columns table = endings_table(page, result, shown, width);
        if (width == NARROWEST_NAME || columns_width(&table) < SCREEN_WIDTH) {
            columns_write(&table, page, true);
            return;
        }
    }
}

static ShortText spread_text(const Stage *stage, int index) {
    if (!stage->gauges)
        return shortf("-");
    const GaugeSummary *gauge = &stage->gauges[index];
    if (gauge->width > 1 && gauge->p95 - gauge->p5 < gauge->width) // a few games lie far out
        return shortf("%d ±%d", gauge->median, gauge->width);
    if (gauge->p5 == gauge->p95)
        return shortf("%d", gauge->median);
    return shortf("%d (%s)", gauge->median, span_text(gauge->p5, gauge->p95).text);
}

static Columns gauges_table(const Result *result, Shown shown, const int *gauges, int count,
                            bool details) {
    Columns table = {.align = (const char *[]){"rl", "rll", "rlll", "rllll"}[count - 1]};
    columns_add(&table, fitted(result->settings.rules->stage, 8).text);
    FOR_EACH (gauge, gauges, count)
        columns_add(&table, fitted(gauge_label(&result->settings, *gauge).text, LABEL_WIDTH).text);
    FOR_EACH (stage, shown.items, shown.count) {
        if (!details && (*stage)->played < least_u64(FEWEST_FOR_ODDS, result->summary.games / 100))
            continue;
        columns_add(&table, with_commas((uint64_t)(*stage)->stage).text);
        FOR_EACH (gauge, gauges, count)
            columns_add(&table, spread_text(*stage, *gauge).text);
    }
    return table;
}

// As many of the gauges as fit side by side. Returns how many that is.
static int write_some_gauges(Page page, const Result *result, Shown shown, const int *gauges,
                             int count) {
    for (count = least(count, MOST_SIDE_BY_SIDE);; count--) {
        SCOPED(columns_free)
        Columns table = gauges_table(result, shown, gauges, count, page.style.details);
        if (count == 1 || columns_width(&table) < SCREEN_WIDTH) {
            columns_write(&table, page, true);
            return count;
        }
    }
}

static void write_gauges(Page page, const Result *result, Shown shown) {
    const RuleSet *rules = result->settings.rules;
    int gauges[MOST_GAUGES], count = 0;
    for (int gauge = 0; gauge < rules->gauge_count; gauge++)
        if (!gauge_is_unused(result->timeline, gauge))
            gauges[count++] = gauge;
    if (count == 0)
        return;
    page_end_line(page);
    page_say(page, INK_BOLD, 0, "The middle game (and 9 games in 10), of those that played the %s",
             rules->stage);
    int done = write_some_gauges(page, result, shown, gauges, count);
    while (done < count && page.style.details) {
        page_end_line(page);
        done += write_some_gauges(page, result, shown, gauges + done, count - done);
    }
    if (done < count)
        page_say(page, INK_FAINT, 2, "  and %d more gauge%s: see --details", count - done,
                 plural(count - done));
}

static ShortText changes_interval_text(Estimate changes) {
    if (isnan(changes.low))
        return shortf("unknown");
    return shortf("%.2f to %.2f", floor(100 * changes.low) / 100, ceil(100 * changes.high) / 100);
}

static void write_tension(Page page, const Result *result) {
    const Timeline *timeline = result->timeline;
    const char *stage = result->settings.rules->stage;
    page_end_line(page);
    if (isnan(timeline->tension.figures[IN_DOUBT].value)) {
        page_say(page, INK_PLAIN, 0, "No game went past its first %s, so there is no tension.",
                 stage);
        return;
    }
    page_say(page, INK_BOLD, 0, "Tension");
    Columns table = {.align = "lrll"};
    for (TensionFigure i = 0; i < TENSION_FIGURES; i++) {
        Estimate figure = timeline->tension.figures[i];
        bool is_count = i == LEAD_CHANGES;
        columns_add_all(
            &table, STRINGS(capital(with_spaces(shortf("%s", tension_names[i]))).text,
                            (is_count ? shortf("%.2f", figure.value) : rate_text(figure)).text,
                            (is_count ? changes_interval_text : rate_interval_text)(figure).text,
                            tension_meanings[i]));
    }
    columns_write(&table, page, false);
    page_end_line(page);
    say_learning(page, result->settings.rules, timeline->learnt_from, calibration_error(timeline));
}

static void say_length(Page page, const Result *result) {
    const Timeline *timeline = result->timeline;
    const char *name = result->settings.rules->stage;
    const Stage *first = stage_by_which_over(timeline, 0.5),
                *most = stage_by_which_over(timeline, 0.9);
    uint64_t before = first > timeline->stages ? first[-1].going : result->summary.games;
    if (first->going == 0)
        page_say(page, INK_PLAIN, 0, "%s of the games last to %s %s, and none longer.",
                 capital(share_text(before, result->summary.games)).text, name,
                 with_commas((uint64_t)first->stage).text);
    else
        page_say(page, INK_PLAIN, 0, "Half the games are over by %s %s, and 9 in 10 by %s %s.",
                 name, with_commas((uint64_t)first->stage).text, name,
                 with_commas((uint64_t)most->stage).text);
}

// A rules file may end its games where muster cannot see the stage.
static void say_unseen_stages(Page page, const Result *result) {
    const Timeline *timeline = result->timeline;
    const RuleSet *rules = result->settings.rules;
    const char *function = strcmp(rules->stage, "turn") == 0 ? "end_turn()" : "end_stage()";
    uint64_t games = result->summary.games;
    if (timeline->stage_count == 0)
        page_say(page, INK_WARNING, 0,
                 "No game came to the end of a %s, so there is no timeline.%s", rules->stage,
                 rules->is_users ? shortf(" A rules file calls %s there.", function).text : "");
    else if (timeline->without_stages > 0)
        page_say(page, INK_WARNING, 0, "%s of the games ended before their first %s did.",
                 capital(share_text(timeline->without_stages, games)).text, rules->stage);
    if (timeline->played_on > 0)
        page_say(page, INK_WARNING, 0,
                 "In %s of the games, dice were rolled after the last %s. Those games count as "
                 "over by then, and give no odds from there. To count their last %s, call %s "
                 "before the game returns.",
                 share_text(timeline->played_on, games).text, function, rules->stage, function);
}

static void write_course(Page page, const Result *result) {
    say_verdict(page, result);
    say_counts(page, result);
    say_unfinished(page, result->summary.outcomes.games[UNFINISHED], result->summary.games);
    if (result->timeline->stage_count == 0)
        return;
    say_length(page, result);
    page_end_line(page);
    Shown shown = stages_shown(result->timeline, page.style.details);
    write_endings(page, result, shown);
    write_gauges(page, result, shown);
    write_tension(page, result);
    free(shown.items);
}

void write_timeline_text(Page page, const Result *result) {
    bool has_position = result->timeline->asked.after > 0;
    say_heading(page, result->scenario, &result->settings, NULL);
    if (!result_complete(result))
        page_say(page, INK_WARNING, 0, "Incomplete: play was interrupted.");
    if (has_position) {
        write_position_text(page, result);
        page_end_line(page);
        if (result->settings.rules->count_count > 0)
            page_say(page, INK_PLAIN, 0, "Over all the games, from any position:");
        say_counts(page, result);
    } else {
        write_course(page, result);
    }
    say_unseen_stages(page, result);
    if (has_position)
        say_method(page, games_text(result).text, result->scenario->seed);
    else
        say_tension_method(page, games_text(result).text, result->scenario->seed);
    say_caveats(page, result->settings.rules);
}
