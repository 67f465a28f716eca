// The answers of `tune`, for people.
#include "report/answers.h"
#include "report/text/figures.h"
#include "report/text/words.h"

#include <math.h>

enum { TIES_NAMED = 6, BAR_WIDTH = 14 };

static const Settings *settings_of(const Tuning *tuning) {
    return &tuning->question.scenario->settings;
}

// "Jocks win", or a metric's label.
static ShortText figure_label(const Tuning *tuning) {
    Measure measure = tuning->question.target.measure;
    return measure.of_outcome ? outcome_label(settings_of(tuning), (Outcome)measure.index)
                              : metric_label(settings_of(tuning), measure.index);
}

static ShortText aim_text(const Tuning *tuning) {
    Target target = tuning->question.target;
    if (target.even)
        return shortf("an even game");
    if (target.measure.of_outcome && target.measure.index <= WIN_B)
        return shortf("a chance of %s for the %s", percent_text(target.value).text,
                      side_name(settings_of(tuning), target.measure.index));
    if (target.measure.of_outcome)
        return shortf("%s of games ending as \"%s\"", percent_text(target.value).text,
                      outcome_names[target.measure.index]);
    ShortText when =
        target.measure.conditional
            ? shortf(" under \"%s\"", outcome_label(settings_of(tuning), target.measure.given).text)
            : (ShortText){""};
    return shortf("a mean of %s for \"%s\"%s", exact_number(target.value).text,
                  figure_label(tuning).text, when.text);
}

static Estimate figure_of(const Tuning *tuning, const Result *result) {
    return estimate_of(&result->summary, tuning->question.target.measure);
}

static ShortText figure_text(const Tuning *tuning, const Result *result) {
    return (tuning->question.target.measure.of_outcome ? rate_text
                                                       : mean_text)(figure_of(tuning, result));
}

static void add_conditions(Text *text, const Tuning *tuning) {
    for (int i = 0; i < tuning->question.where_count; i++)
        text_addf(text, "%s%s", i ? " and " : " with ", tuning->question.where[i].text);
}

static void add_ties(Text *text, const Tuning *tuning, const Answer *answer) {
    size_t named = least_u64(answer->tie_count, TIES_NAMED);
    text_add(text, "As near, within the tolerance or the luck of the dice: ");
    for (size_t i = 0; i < named; i++) {
        text_add(text, i ? "; " : "");
        text_add_point(text, &tuning->grid, answer->ties[i]);
    }
    if (answer->tie_count > named)
        text_addf(text, "; and %zu more", answer->tie_count - named);
    text_add_char(text, '.');
}

static void add_miss(Text *text, const Tuning *tuning, const Answer *answer) {
    Target target = tuning->question.target;
    if (answer->miss == NONE_FIT && tuning->question.where_count > 0)
        text_add(text, "No value meets the conditions.");
    else if (answer->miss == NONE_FIT)
        text_add(text, target.even ? "Neither side ever wins." : "No game ends in that way.");
    else if (answer->miss == CROSSING_UNFIT)
        text_add(text, "The values that would do it fail the conditions.");
    else if (target.even)
        text_addf(text, "Every value favours the %s.",
                  side_name(settings_of(tuning), answer->miss == ALL_BELOW));
    else
        text_addf(text, "Every value gives %s.", answer->miss == ALL_BELOW ? "less" : "more");

    RangeHint range_hint = answer->range_hint;
    if (range_hint.direction != 0)
        text_addf(text, " Try %s values of %s%s.", range_hint.direction > 0 ? "higher" : "lower",
                  tuning->grid.axes[range_hint.axis].slot.path,
                  range_hint.crosses
                      ? shortf(": %s is past the target", exact_number(range_hint.value).text).text
                      : "");
    else if (answer->miss == ALL_BELOW || answer->miss == ALL_ABOVE)
        text_add(text, " No other value was seen to help: try another parameter.");
}

static void say_answer(Page page, const Tuning *tuning, const Answer *answer) {
    SCOPED_TEXT headline = {0}, detail = {0};
    if (answer->status == TUNE_OUT_OF_RANGE) {
        text_addf(&headline, "Nothing in this range gives %s", aim_text(tuning).text);
        add_conditions(&headline, tuning);
        add_miss(&detail, tuning, answer);
    } else if (answer_result(answer)) {
        text_addf(&headline, "%s to %s", answer_found(answer) ? "Nearest" : "Nearest so far",
                  aim_text(tuning).text);
        add_conditions(&headline, tuning);
        text_add(&headline, ": ");
        text_add_point(&headline, &tuning->grid, answer->best);
    }
    if (answer->status == TUNE_TIED)
        add_ties(&detail, tuning, answer);
    if (headline.length > 0)
        page_say(page, INK_BOLD, 0, "%s.", headline.bytes);
    Measure measure = tuning->question.target.measure;
    if (answer_found(answer) && measure.of_outcome && measure.index == WIN_A)
        say_verdict(page, answer_result(answer));
    if (detail.length > 0)
        page_say(page, INK_PLAIN, 0, "%s", detail.bytes);
}

// A table with a column for each axis of `grid`, and then the `others`.
static Columns table_of_points(Text *align, const Grid *grid, const char *others) {
    text_repeat(align, "r", grid->count);
    text_add(align, others);
    Columns table = {.align = align->bytes};
    for (int axis = 0; axis < grid->count; axis++)
        columns_add(&table, grid->axes[axis].slot.path);
    return table;
}

static void add_values(Columns *table, const Grid *grid, size_t point) {
    for (int axis = 0; axis < grid->count; axis++)
        columns_add(table,
                    value_text(grid->axes[axis].slot.param, grid_value(grid, point, axis)).text);
}

// The figure that the first condition is about.
static ShortText condition_figure(const Tuning *tuning, const Result *result) {
    Measure measure = tuning->question.where[0].measure;
    if (measure.statistic != STAT_MEAN)
        return shortf("%.4g", measure_of(&result->summary, measure));
    return (measure.of_outcome ? rate_text : mean_text)(estimate_of(&result->summary, measure));
}

static bool meets_conditions(const Tuning *tuning, const Result *result) {
    FOR_EACH (condition, tuning->question.where, tuning->question.where_count)
        if (!condition_admits(condition, measure_of(&result->summary, condition->measure)))
            return false;
    return true;
}

static void write_neighbours(Page page, const Tuning *tuning, const Answer *answer) {
    static const char *const marks[] = {"< best", "< tie", "", "< nearest"};
    const TuneQuestion *question = &tuning->question;
    bool rate = question->target.measure.of_outcome, conditions = question->where_count > 0;
    SCOPED_TEXT align = {0};
    Columns table = table_of_points(&align, &answer->measured.vary, "rllrl");
    bool roomy = columns_width(&table) + (conditions ? 12 : 0) <= 20;
    columns_add(&table, figure_label(tuning).text);
    columns_add(&table, "");
    columns_add(&table, shortf("%s interval", percent_text(question->confidence).text).text);
    columns_add(&table,
                conditions
                    ? measure_name(settings_of(tuning)->rules, question->where[0].measure).text
                    : "");
    columns_add(&table, "");
    for (size_t i = 0; i < answer->result_count; i++) {
        const Result *result = &answer->results[i];
        Estimate figure = figure_of(tuning, result);
        add_values(&table, &answer->measured.vary, i);
        columns_add(&table, figure_text(tuning, result).text);
        columns_add_bar(&table, page, INK_SIDE_A, figure.value, rate && roomy ? BAR_WIDTH : 0);
        columns_add(&table, (rate ? rate_interval_text : mean_interval_text)(figure).text);
        columns_add(&table, conditions ? condition_figure(tuning, result).text : "");
        columns_add(&table, answer->roles[i] != ROLE_NEIGHBOUR || meets_conditions(tuning, result)
                                ? marks[answer->roles[i]]
                                : "(unfit)");
    }
    page_end_line(page);
    columns_write(&table, page, true);
}

// The measured candidate that comes second.
static ShortText runner_up(const Tuning *tuning, const Answer *answer) {
    const Result *second = NULL;
    double nearest = INFINITY;
    FOR_EACH (result, answer->results, answer->result_count) {
        double distance = fabs(figure_of(tuning, result).value -
                               (tuning->question.target.even ? result->summary.rates[WIN_B].value
                                                             : tuning->question.target.value));
        if (result != answer_result(answer) && distance < nearest &&
            meets_conditions(tuning, result)) {
            second = result;
            nearest = distance;
        }
    }
    if (!second)
        return (ShortText){""};
    SCOPED_TEXT values = {0};
    FOR_EACH (axis, tuning->grid.axes, tuning->grid.count)
        text_addf(&values, "%s%s", values.length ? ", " : "",
                  value_text(axis->slot.param, settings_get(&second->settings, &axis->slot)).text);
    return shortf("%s gives %s%s", text_string(&values), figure_text(tuning, second).text,
                  answer->roles[second - answer->results] == ROLE_TIE ? ", which is as near" : "");
}

static void add_case(Columns *table, const Tuning *tuning, size_t which) {
    const Answer *answer =
        &tuning->answers[least_u64(which, tuning->count - 1)]; // or the interrupted one
    add_values(table, tuning->question.cases, which);
    if (answer_found(answer)) {
        add_values(table, &tuning->grid, answer->best);
        columns_add(table, figure_text(tuning, answer_result(answer)).text);
        columns_add(table, runner_up(tuning, answer).text);
        return;
    }
    for (int axis = 0; axis < tuning->grid.count; axis++)
        columns_add(table, answer->status == TUNE_INCOMPLETE ? "?" : "none");
    columns_add(table, "");
    columns_add(table, answer->status == TUNE_INCOMPLETE ? "interrupted"
                       : tuning->question.target.even    ? "no fair value in this range"
                                                         : "no such value in this range");
}

static void write_cases(Page page, const Tuning *tuning) {
    SCOPED_TEXT text = {0}, align = {0};
    add_conditions(&text, tuning);
    page_say(page, INK_BOLD, 0, "Nearest to %s%s:", aim_text(tuning).text, text_string(&text));
    page_end_line(page);
    Columns table = table_of_points(&align, tuning->question.cases, "");
    text_repeat(&align, "r", tuning->grid.count);
    text_add(&align, "rl");
    table.align = align.bytes;
    for (int axis = 0; axis < tuning->grid.count; axis++)
        columns_add(&table, tuning->grid.axes[axis].slot.path);
    columns_add(&table, figure_label(tuning).text);
    columns_add(&table, "beside it");
    for (size_t which = 0; which < grid_size(tuning->question.cases); which++)
        add_case(&table, tuning, which);
    columns_write(&table, page, true);

    bool first = true;
    for (size_t which = 0; which < tuning->count; which++) {
        if (tuning->answers[which].status != TUNE_OUT_OF_RANGE)
            continue;
        text_add(page.text, first ? "\n" : "");
        first = false;
        text_clear(&text);
        text_add_point(&text, tuning->question.cases, which);
        text_add(&text, ": ");
        add_miss(&text, tuning, &tuning->answers[which]);
        page_say(page, INK_PLAIN, 2, "%s", text.bytes);
    }
}

void write_tuning_text(Page page, const void *subject) {
    const Tuning *tuning = subject;
    const Scenario *scenario = tuning->question.scenario;
    say_heading(page, scenario, &scenario->settings, &scenario->vary);
    if (tuning->answers[tuning->count - 1].status == TUNE_INCOMPLETE)
        page_say(page, INK_WARNING, 0, "Incomplete: play was interrupted.");
    if (tuning->question.cases->count > 0) {
        write_cases(page, tuning);
    } else {
        say_answer(page, tuning, tuning->answers);
        if (tuning->answers->status != TUNE_INCOMPLETE && tuning->answers->result_count > 0)
            write_neighbours(page, tuning, tuning->answers);
    }
    page_end_line(page);

    uint64_t racing = 0, unfinished = 0;
    FOR_EACH (answer, tuning->answers, tuning->count) {
        racing += answer->race.games;
        for (size_t i = 0; i < answer->result_count; i++)
            unfinished += answer->results[i].summary.outcomes.games[UNFINISHED];
    }
    say_unfinished(page, unfinished, tuning->games - racing);
    say_method(page,
               shortf("%s games to choose and %s fresh ones to measure", with_commas(racing).text,
                      with_commas(tuning->games - racing).text)
                   .text,
               scenario->seed);
    say_caveats(page, scenario->settings.rules);
}
