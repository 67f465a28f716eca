#include "report/text/sweep.h"

#include "base/utf8.h"
#include "report/text/figures.h"
#include "rules/counts.h"

#include <math.h>
#include <stdlib.h>

enum {
    VALUES_MEASURED = 200, // at each end of an axis, to choose its column's width
    RATE_WIDTH = 8,
    LINKED_VALUE_WIDTH = 8,
    INTERVAL_WIDTH = 18,
    WIDEST_BAR = 30,
    NARROWEST_BAR = 10,
    LARGEST_GRID = 4000, // a larger one streams as bars
    FIGURE_CELL = 8,     // two blocks of shade and a percentage
    SHADES = 5,
};

static const char *const shades[SHADES] = {"·", "░", "▒", "▓", "█"};

bool is_sweep(const Scenario *scenario) {
    return scenario->vary.count > 0 && !scenario->from_result;
}

static ShortText label_at(const Axis *axis, size_t index) {
    return fitted(value_text(axis->slot.param, axis_value(axis, index)).text, 24);
}

static int widest_value(const Axis *axis) {
    int width = 1;
    for (size_t i = 0; i < least_u64(axis->length, VALUES_MEASURED); i++)
        width = greatest(width, greatest(utf8_width(label_at(axis, i).text),
                                         utf8_width(label_at(axis, axis->length - 1 - i).text)));
    return width;
}

static int figure_cell_width(const Axis *axis) {
    return greatest(FIGURE_CELL, widest_value(axis) + 2);
}

static bool figures_fit(const SweepView *view, int across) {
    const Axis *axis = &view->scenario->vary.axes[across];
    return 2 + view->widths[!across] + (int)axis->length * figure_cell_width(axis) < SCREEN_WIDTH;
}

static bool shades_fit(const SweepView *view, int across) {
    const Axis *axis = &view->scenario->vary.axes[across];
    return is_numeric(axis->slot.param) &&
           4 + view->widths[!across] + (int)axis->length < SCREEN_WIDTH;
}

static int choose_across(const SweepView *view) {
    const Grid *grid = &view->scenario->vary;
    if (grid->count != 2 || grid->joined == 2 || grid_size(grid) > LARGEST_GRID)
        return -1;
    if (figures_fit(view, 1) || figures_fit(view, 0))
        return figures_fit(view, 1);
    return shades_fit(view, 1) ? 1 : shades_fit(view, 0) ? 0 : -1;
}

static const RuleSet *rules_of(const SweepView *view) {
    return view->scenario->settings.rules;
}

static int rates_at_a_point(const SweepView *view) {
    return OUTCOME_COUNT + rules_of(view)->count_count;
}

static Estimate *rates_at(const SweepView *view, size_t point) {
    return view->rates + point * (size_t)rates_at_a_point(view);
}

static int link_width(const LinkedParam *link) {
    return greatest(utf8_width(link->slot.path), LINKED_VALUE_WIDTH);
}

static int links_width(const SweepView *view) {
    int width = 0;
    FOR_EACH (link, rules_of(view)->links, view->links_shown)
        width += 2 + link_width(link);
    return width;
}

SweepView sweep_view_new(const Scenario *scenario, const Asked *asked) {
    const Grid *grid = &scenario->vary;
    SweepView view = {.scenario = scenario,
                      .asked = asked,
                      .widths = allocate((size_t)grid->count, sizeof(int)),
                      .fewest_games = UINT64_MAX};
    int room = SCREEN_WIDTH - 1 - (2 + RATE_WIDTH + 2 + 2 + INTERVAL_WIDTH);
    for (int axis = 0; axis < grid->count; axis++) {
        view.widths[axis] =
            greatest(widest_value(&grid->axes[axis]), utf8_width(grid->axes[axis].slot.path));
        room -= 2 + view.widths[axis];
    }
    view.links_shown = rules_of(&view)->link_count;
    if (asked || room - links_width(&view) < NARROWEST_BAR)
        view.links_shown = 0;
    view.bar_width = clamp(room - links_width(&view), NARROWEST_BAR, WIDEST_BAR);
    view.across = asked ? -1 : choose_across(&view);
    if (view.across >= 0)
        view.rates =
            allocate(grid_size(grid) * (size_t)rates_at_a_point(&view), sizeof *view.rates);
    return view;
}

void sweep_view_free(SweepView *view) {
    free(view->widths);
    free(view->rates);
}

static void add_cell(Page page, const char *words, int width) {
    text_add(page.text, "  ");
    text_add_padded(page.text, words, width);
}

static void write_heading(const SweepView *view, Page page, const Result *first) {
    const Scenario *scenario = view->scenario;
    say_heading(page, scenario, &scenario->settings, &scenario->vary);
    if (view->asked)
        say_points_title(page, &scenario->settings, view->asked);
    else
        page_say(page, INK_BOLD, 0, "How often %s %s:", the_side(&scenario->settings, 0).text,
                 scenario->settings.rules->triumph);
    page_end_line(page);
    if (view->across >= 0)
        return;
    page_ink(page, INK_FAINT);
    for (int axis = 0; axis < scenario->vary.count; axis++)
        add_cell(page, scenario->vary.axes[axis].slot.path, -view->widths[axis]);
    FOR_EACH (link, rules_of(view)->links, view->links_shown)
        add_cell(page, link->slot.path, -link_width(link));
    if (view->asked) {
        write_points_heading(page, view->asked);
    } else {
        add_cell(page, "games won", RATE_WIDTH + 2 + view->bar_width);
        add_cell(page, shortf("%s interval", percent_text(first->confidence).text).text, 0);
    }
    page_ink(page, INK_PLAIN);
    page_end_line(page);
}

static void say_under_bar(const SweepView *view, Page page, const char *words) {
    int bar_start = 2 + (view->asked ? 2 : RATE_WIDTH + 2) + links_width(view);
    for (int axis = 0; axis < view->scenario->vary.count; axis++)
        bar_start += 2 + view->widths[axis];
    int indent = greatest(least(bar_start, SCREEN_WIDTH - 1 - utf8_width(words)), 2);
    page_say(page, INK_PLAIN, indent, "%*s%s", indent, "", words);
}

static bool is_of_position(const SweepView *view) {
    return view->asked && view->asked->after;
}

static void write_counts(const SweepView *view, Page page, const Result *result) {
    for (int i = first_count(rules_of(view)); i < result->summary.metric_count; i++) {
        Estimate rate = result->summary.metrics[i].mean;
        say_under_bar(view, page,
                      shortf("%s %s (%s)%s", metric_label(&result->settings, i).text,
                             rate_text(rate).text, rate_interval_text(rate).text,
                             is_of_position(view) ? ", of all the games" : "")
                          .text);
    }
}

// What became of the games that side A did not win.
static void write_other_outcomes(const SweepView *view, Page page, const Result *result) {
    Summary summary = is_of_position(view) ? summarise_outcomes(&result->timeline->asked_outcomes,
                                                                result->confidence)
                                           : result->summary;
    if (is_of_position(view) && summary.games < FEWEST_FOR_ODDS)
        return;
    SCOPED_TEXT others = {0};
    for (Outcome outcome = WIN_B; outcome < OUTCOME_COUNT; outcome++)
        if (needs_showing(&summary.outcomes, outcome))
            text_addf(&others, "%s%s %s", others.length ? ", " : "",
                      outcome_label(&result->settings, outcome).text,
                      rate_text(summary.rates[outcome]).text);
    if (others.length > 0)
        say_under_bar(view, page, others.bytes);
}

void sweep_view_draft(const SweepView *view, Page page, const Result *result) {
    const Grid *grid = &view->scenario->vary;
    if (result->point == 0)
        write_heading(view, page, result);
    if (view->across >= 0)
        return;
    for (int axis = 0; axis < grid->count; axis++)
        add_cell(page, label_at(&grid->axes[axis], grid_index(grid, result->point, axis)).text,
                 -view->widths[axis]);
    FOR_EACH (link, rules_of(view)->links, view->links_shown)
        add_cell(page,
                 value_text(link->slot.param, settings_get(&result->settings, &link->slot)).text,
                 -link_width(link));
    if (view->asked) {
        write_point_figures(page, result);
    } else {
        Estimate rate = result->summary.rates[WIN_A];
        add_cell(page, rate_text(rate).text, -RATE_WIDTH);
        text_add(page.text, "  ");
        page_bar(page, INK_SIDE_A, rate.value, view->bar_width);
        add_cell(page, rate_interval_text(rate).text, 0);
        page_end_line(page);
    }
    write_other_outcomes(view, page, result);
    write_counts(view, page, result);
}

void sweep_view_note(SweepView *view, const Result *result) {
    uint64_t games = result->summary.games;
    for (Outcome outcome = 0; outcome < OUTCOME_COUNT; outcome++) {
        view->outcomes.games[outcome] += result->summary.outcomes.games[outcome];
        if (view->rates)
            rates_at(view, result->point)[outcome] = result->summary.rates[outcome];
    }
    for (int i = 0; view->rates && i < rules_of(view)->count_count; i++)
        rates_at(view, result->point)[OUTCOME_COUNT + i] =
            result->summary.metrics[first_count(rules_of(view)) + i].mean;
    if (view->asked)
        note_doubt(&view->most_in_doubt, result);
    view->points++;
    view->fewest_games = least_u64(view->fewest_games, games);
    view->most_games = games > view->most_games ? games : view->most_games;
    view->interrupted |= !result_complete(result);
    view->capped |= view->scenario->effort.precision > 0 && result->stopped_by == STOPPED_BY_GAMES;
    view->confidence = result->confidence;
}

// `which` is an outcome or, after those, a count.
static void add_shade(const SweepView *view, Page page, int which, double rate, int width) {
    bool low_is_b = !needs_showing(&view->outcomes, WIN_B);
    int shade = least((int)(rate * SHADES), SHADES - 1);
    page_ink(page, which >= OUTCOME_COUNT           ? INK_PLAIN
                   : shade > SHADES / 2             ? outcome_ink((Outcome)which)
                   : low_is_b && shade < SHADES / 2 ? INK_SIDE_B
                                                    : INK_PLAIN);
    text_repeat(page.text, shades[shade], width);
    page_ink(page, INK_PLAIN);
}

// Over narrow cells, only the values that there is room for.
static void write_scale(Page page, const Axis *axis, int cell) {
    for (size_t i = 0; i < axis->length;) {
        ShortText label = label_at(axis, i);
        int cells = (utf8_width(label.text) + 2 + cell - 1) / cell;
        if ((int)i * cell + utf8_width(label.text) > (int)axis->length * cell)
            break;
        text_add_padded(page.text, label.text, cells * cell);
        i += (size_t)cells;
    }
}

static void write_grid(const SweepView *view, Page page, int which) {
    const Grid *grid = &view->scenario->vary;
    const Axis *across = &grid->axes[view->across], *down = &grid->axes[!view->across];
    int margin = view->widths[!view->across];
    bool figures = figures_fit(view, view->across);
    int cell = figures ? figure_cell_width(across)
                       : least((SCREEN_WIDTH - 5 - margin) / (int)across->length, 4);
    page_say(page, INK_FAINT, 0, "%*s%s", margin + 4, "", across->slot.path);
    page_ink(page, INK_FAINT);
    add_cell(page, down->slot.path, -margin);
    text_add(page.text, "  ");
    write_scale(page, across, cell);
    page_ink(page, INK_PLAIN);
    page_end_line(page);
    for (size_t row = 0; row < down->length; row++) {
        add_cell(page, label_at(down, row).text, -margin);
        text_add(page.text, "  ");
        for (size_t column = 0; column < across->length; column++) {
            size_t point =
                row * grid_stride(grid, !view->across) + column * grid_stride(grid, view->across);
            if (point >= view->points)
                break;
            Estimate rate = rates_at(view, point)[which];
            add_shade(view, page, which, rate.value, figures ? 2 : cell);
            if (figures)
                text_add_padded(page.text, shortf("%4s", rough_rate_text(rate).text).text,
                                cell - 2);
        }
        page_end_line(page);
    }
}

static void write_key(const SweepView *view, Page page) {
    page_end_line(page);
    for (int shade = 0; shade < SHADES; shade++) {
        text_add(page.text, "  ");
        add_shade(view, page, WIN_A, (shade + 0.5) / SHADES, 2);
        text_addf(page.text, " %d-%d%%", 100 * shade / SHADES, 100 * (shade + 1) / SHADES);
    }
    page_end_line(page);
    double widest = 0;
    for (size_t point = 0; point < view->points; point++)
        FOR_EACH (rate, rates_at(view, point), rates_at_a_point(view))
            widest = fmax(widest, half_width(*rate));
    page_say(page, INK_PLAIN, 2, "  Each rate is known within %.2g points, at %s confidence.",
             100 * widest, percent_text(view->confidence).text);
}

static void write_grids(const SweepView *view, Page page) {
    write_grid(view, page, WIN_A);
    for (Outcome outcome = WIN_B; outcome < OUTCOME_COUNT; outcome++) {
        if (!needs_showing(&view->outcomes, outcome))
            continue;
        page_end_line(page);
        page_say(page, INK_BOLD, 0, "%s:", outcome_label(&view->scenario->settings, outcome).text);
        write_grid(view, page, (int)outcome);
    }
    for (int i = 0; i < rules_of(view)->count_count; i++) {
        page_end_line(page);
        page_say(page, INK_BOLD, 0, "%s:",
                 metric_label(&view->scenario->settings, first_count(rules_of(view)) + i).text);
        write_grid(view, page, OUTCOME_COUNT + i);
    }
    write_key(view, page);
}

void sweep_view_end(const SweepView *view, Page page) {
    if (view->across >= 0)
        write_grids(view, page);
    page_end_line(page);
    bool has_tension = view->asked && !view->asked->after;
    if (has_tension)
        say_most_in_doubt(page, &view->most_in_doubt, &view->scenario->vary);
    if (view->interrupted)
        page_say(page, INK_WARNING, 0,
                 "Incomplete: play was interrupted after reaching %s of %s points.",
                 with_commas(view->points).text,
                 with_commas(grid_size(&view->scenario->vary)).text);
    if (view->capped)
        page_say(page, INK_WARNING, 0, "Some points reached the cap on games before ±%s.",
                 percent_text(view->scenario->effort.precision).text);
    say_unfinished(page, view->outcomes.games[UNFINISHED], counts_total(&view->outcomes));
    ShortText most = with_commas(view->most_games);
    (has_tension ? say_tension_method : say_method)(
        page,
        (view->fewest_games == view->most_games
             ? shortf("%s game%s a point", most.text, plural((int64_t)view->most_games))
             : shortf("%s to %s games a point", with_commas(view->fewest_games).text, most.text))
            .text,
        view->scenario->seed);
    say_caveats(page, view->scenario->settings.rules);
}
