// The answers of `tune`, for people.
#include "report/answers.h"
#include "report/text/figures.h"
#include "report/text/tune_verdict.h"
#include "report/text/words.h"
#include "rules/counts.h"

#include <math.h>
#include <string.h>

enum { BAR_WIDTH = 14 };

static const Settings *settings_of(const Tuning *tuning) {
    return &tuning->question.scenario->settings;
}

static Estimate figure_of(const Tuning *tuning, const Result *result) {
    return estimate_of(&result->summary, tuning->question.target.measure);
}

static ShortText figure_text(const Tuning *tuning, const Result *result) {
    return (is_rate(tuning->question.target.measure) ? rate_text
                                                     : mean_text)(figure_of(tuning, result));
}

// The verdict has the whole of a long label.
static ShortText figure_heading(const Tuning *tuning) {
    return fitted(tune_figure_label(tuning).text, LABEL_WIDTH);
}

static void say_remarks(Page page, const Tuning *tuning, const Answer *answer) {
    SCOPED_TEXT remarks = tune_remarks(tuning, answer, page.style.details);
    for (char *rest = remarks.bytes; rest && *rest;)
        page_say(page, INK_PLAIN, 0, "%s", strsep(&rest, "\n"));
}

static void say_answer(Page page, const Tuning *tuning, const Answer *answer) {
    SCOPED_TEXT headline = tune_headline(tuning, answer);
    if (headline.length > 0)
        page_say(page, INK_BOLD, 0, "%s", headline.bytes);
    Measure measure = tuning->question.target.measure;
    if (answer_found(answer) && measure.of_outcome && measure.index == WIN_A)
        say_verdict(page, answer_result(answer));
    if (answer_found(answer))
        say_counts(page, answer_result(answer));
    say_remarks(page, tuning, answer);
}

// The outcomes to show beside the target's: none, unless some games are won by neither side.
static Mask other_outcomes(const Tuning *tuning) {
    Measure measure = tuning->question.target.measure;
    Mask shown = 0;
    FOR_EACH (answer, tuning->answers, tuning->count)
        FOR_EACH (result, answer->results, answer->result_count)
            for (Outcome outcome = DRAW; outcome <= UNFINISHED; outcome++)
                if (result->summary.outcomes.games[outcome] > 0)
                    shown |= BIT(outcome) | BIT(WIN_A) | BIT(WIN_B);
    return measure.of_outcome ? without(shown, BIT(measure.index)) : 0;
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

static void add_outcome_headings(Columns *table, const Tuning *tuning, Mask outcomes) {
    FOR_EACH_OF (outcome, outcomes)
        columns_add(table, outcome_label(settings_of(tuning), (Outcome)outcome).text);
}

// With no result, the cells are blank.
static void add_outcomes(Columns *table, const Result *result, Mask outcomes) {
    FOR_EACH_OF (outcome, outcomes)
        columns_add(table, result ? rate_text(result->summary.rates[outcome]).text : "");
}

static ShortText condition_figure(Measure measure, const Result *result) {
    if (measure.statistic != STAT_MEAN)
        return shortf("%.4g", measure_of(&result->summary, measure));
    return (is_rate(measure) ? rate_text : mean_text)(estimate_of(&result->summary, measure));
}

// Each condition has a column, in which a figure that fails it is marked.
static void write_neighbours(Page page, const Tuning *tuning, const Answer *answer) {
    static const char *const marks[] = {"< best", "< tie", "", "< nearest"};
    const TuneQuestion *question = &tuning->question;
    bool rate = is_rate(question->target.measure);
    Mask outcomes = other_outcomes(tuning);
    int extras = mask_count(outcomes) + question->where_count;
    SCOPED_TEXT align = {0}, others = text_format("rll");
    text_repeat(&others, "r", extras);
    text_add(&others, "l");
    Columns table = table_of_points(&align, &answer->measured.vary, others.bytes);
    bool roomy = columns_width(&table) + 12 * extras <= 20;
    columns_add(&table, figure_heading(tuning).text);
    columns_add(&table, "");
    columns_add(&table, shortf("%s interval", percent_text(question->confidence).text).text);
    add_outcome_headings(&table, tuning, outcomes);
    FOR_EACH (condition, question->where, question->where_count)
        columns_add(&table, measure_name(settings_of(tuning)->rules, condition->measure).text);
    columns_add(&table, "");
    for (size_t i = 0; i < answer->result_count; i++) {
        const Result *result = &answer->results[i];
        Estimate figure = figure_of(tuning, result);
        Mask failed = conditions_failed(tuning, result);
        add_values(&table, &answer->measured.vary, i);
        columns_add(&table, figure_text(tuning, result).text);
        columns_add_bar(&table, page, INK_SIDE_A, figure.value, rate && roomy ? BAR_WIDTH : 0);
        columns_add(&table, (rate ? rate_interval_text : mean_interval_text)(figure).text);
        add_outcomes(&table, result, outcomes);
        for (int j = 0; j < question->where_count; j++)
            columns_add(&table, shortf("%s%s", failed & FAILS_CONDITION(j) ? "fails: " : "",
                                       condition_figure(question->where[j].measure, result).text)
                                    .text);
        columns_add(&table, marks[answer->roles[i]]);
    }
    page_end_line(page);
    columns_write(&table, page, true);
}

// For --details: what the games that chose the answer said of each candidate.
static void write_candidates(Page page, const Tuning *tuning, const Answer *answer) {
    const Race *race = &answer->race;
    SCOPED_TEXT align = {0};
    Columns table = table_of_points(&align, &tuning->grid, "rrl");
    columns_add_all(&table, STRINGS("games", figure_heading(tuning).text, ""));
    FOR_EACH (candidate, race->candidates, race->count) {
        Mask failures = race_failures(race, candidate);
        SCOPED_TEXT failed = conditions_text(tuning, failures, ", ");
        Estimate figure = evidence_estimate(&candidate->evidence, race->target.measure,
                                            normal_critical(tuning->question.confidence));
        add_values(&table, &tuning->grid, candidate->point);
        columns_add(&table, with_commas(candidate_games(candidate)).text);
        columns_add(&table,
                    candidate->evidence.counted == 0
                        ? "none"
                        : (is_rate(race->target.measure) ? rate_text : mean_text)(figure).text);
        columns_add(&table, failed.length ? shortf("fails %s", failed.bytes).text
                            : has(failures, MOSTLY_UNFINISHED) ? "mostly unfinished"
                            : has(failures, CONTRADICTORY)     ? "cannot be played"
                                                               : "");
    }
    page_end_line(page);
    page_say(page, INK_PLAIN, 0, "The values tried%s:",
             tuning->best_play ? ", each with the best tactics found at the time" : "");
    columns_write(&table, page, true);
}

// The measured candidate that comes second.
static ShortText runner_up(const Tuning *tuning, const Answer *answer) {
    const Result *second = NULL;
    double nearest = INFINITY;
    FOR_EACH (result, answer->results, answer->result_count) {
        double distance = fabs(measured_gap(tuning, result).value);
        if (result != answer_result(answer) && distance < nearest &&
            !conditions_failed(tuning, result)) {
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
    const char *tie = tuning->question.target.extreme ? ", which is as good" : ", which is as near";
    return shortf("%s gives %s%s", text_string(&values), figure_text(tuning, second).text,
                  answer->roles[second - answer->results] == ROLE_TIE ? tie : "");
}

// The counts to show beside the target's figure.
static Mask other_counts(const Tuning *tuning) {
    const RuleSet *rules = settings_of(tuning)->rules;
    Measure target = tuning->question.target.measure;
    Mask counts = without(mask_of_first(rules->metric_count), mask_of_first(first_count(rules)));
    return target.of_count && !target.conditional ? without(counts, BIT(target.index)) : counts;
}

// With no result, the cells are blank.
static void add_other_rates(Columns *table, const Tuning *tuning, const Result *result) {
    add_outcomes(table, result, other_outcomes(tuning));
    FOR_EACH_OF (count, other_counts(tuning))
        columns_add(table, result ? rate_text(result->summary.metrics[count].mean).text : "");
}

static void add_case(Columns *table, const Tuning *tuning, size_t which) {
    const Answer *answer =
        &tuning->answers[least_u64(which, tuning->count - 1)]; // or the interrupted one
    add_values(table, tuning->question.cases, which);
    if (answer_found(answer)) {
        add_values(table, &tuning->grid, answer->best);
        columns_add(table, figure_text(tuning, answer_result(answer)).text);
        add_other_rates(table, tuning, answer_result(answer));
        columns_add(table, runner_up(tuning, answer).text);
        return;
    }
    for (int axis = 0; axis < tuning->grid.count; axis++)
        columns_add(table, answer->status == TUNE_INCOMPLETE ? "?" : "none");
    columns_add(table, "");
    add_other_rates(table, tuning, NULL);
    columns_add(table, answer->status == TUNE_INCOMPLETE ? "interrupted"
                       : tuning->question.target.even    ? "no fair value was found"
                                                         : "no such value was found");
}

static void write_cases(Page page, const Tuning *tuning) {
    SCOPED_TEXT aim = tune_aim(tuning), align = {0};
    page_say(page, INK_BOLD, 0,
             tuning->question.target.extreme ? "For %s:" : "Nearest to %s:", aim.bytes);
    page_end_line(page);
    Columns table = table_of_points(&align, tuning->question.cases, "");
    text_repeat(&align, "r",
                tuning->grid.count + mask_count(other_outcomes(tuning)) +
                    mask_count(other_counts(tuning)));
    text_add(&align, "rl");
    table.align = align.bytes;
    for (int axis = 0; axis < tuning->grid.count; axis++)
        columns_add(&table, tuning->grid.axes[axis].slot.path);
    columns_add(&table, figure_heading(tuning).text);
    add_outcome_headings(&table, tuning, other_outcomes(tuning));
    FOR_EACH_OF (count, other_counts(tuning))
        columns_add(&table, metric_label(settings_of(tuning), count).text);
    columns_add(&table, "beside it");
    for (size_t which = 0; which < grid_size(tuning->question.cases); which++)
        add_case(&table, tuning, which);
    columns_write(&table, page, true);

    bool first = true;
    FOR_EACH (answer, tuning->answers, tuning->count) {
        SCOPED_TEXT reach = answer_found(answer) ? tune_reach(tuning, answer) : (Text){0};
        if (!page.style.details && !tune_has_warning(tuning, answer) && reach.length == 0)
            continue;
        SCOPED_TEXT name = {0}, words = answer_found(answer) ? tune_headline(tuning, answer)
                                                             : tune_remarks(tuning, answer, false);
        if (reach.length > 0)
            text_addf(&words, " %s", reach.bytes);
        text_add_point(&name, tuning->question.cases, (size_t)(answer - tuning->answers));
        words.length -= words.length > 0 && words.bytes[words.length - 1] == '\n';
        text_add(page.text, first || page.style.details ? "\n" : "");
        first = false;
        page_say(page, INK_PLAIN, 2, "%s: %.*s", name.bytes, (int)words.length,
                 text_string(&words));
        if (page.style.details)
            write_candidates(page, tuning, answer);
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
        if (page.style.details)
            write_candidates(page, tuning, tuning->answers);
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
