#include "report/text/tune_verdict.h"

#include "report/text/advice.h"
#include "report/text/figures.h"
#include "report/text/words.h"

enum { TIES_NAMED = 6 };

#define MANY_UNDECIDED 0.25

static const Settings *settings_of(const Tuning *tuning) {
    return &tuning->question.scenario->settings;
}

ShortText tune_figure_label(const Tuning *tuning) {
    Measure measure = tuning->question.target.measure;
    return measure.of_outcome ? outcome_label(settings_of(tuning), (Outcome)measure.index)
                              : metric_label(settings_of(tuning), measure.index);
}

static ShortText aim_text(const Tuning *tuning) {
    Target target = tuning->question.target;
    if (target.even)
        return shortf("an even game");
    const char *end = target.extreme > 0 ? "the highest" : "the lowest";
    if (target.measure.of_outcome && target.measure.index <= WIN_B)
        return shortf("%s for %s",
                      (target.extreme ? shortf("%s chance", end)
                                      : shortf("a chance of %s", percent_text(target.value).text))
                          .text,
                      the_side(settings_of(tuning), target.measure.index).text);
    if (target.measure.of_outcome)
        return shortf("%s of games ending as \"%s\"",
                      (target.extreme ? shortf("%s share", end) : percent_text(target.value)).text,
                      outcome_names[target.measure.index]);
    ShortText when =
        target.measure.conditional
            ? shortf(" under \"%s\"", outcome_label(settings_of(tuning), target.measure.given).text)
            : (ShortText){""};
    if (target.measure.of_count)
        return shortf("%s of games counted as \"%s\"%s",
                      (target.extreme ? shortf("%s share", end) : percent_text(target.value)).text,
                      tune_figure_label(tuning).text, when.text);
    return shortf("%s for \"%s\"%s",
                  (target.extreme ? shortf("%s mean", end)
                                  : shortf("a mean of %s", exact_number(target.value).text))
                      .text,
                  tune_figure_label(tuning).text, when.text);
}

Text conditions_text(const Tuning *tuning, Mask failures, const char *separator) {
    Text text = {0};
    for (int i = 0; i < tuning->question.where_count; i++)
        if (failures & FAILS_CONDITION(i))
            text_addf(&text, "%s%s", text.length ? separator : "", tuning->question.where[i].text);
    return text;
}

Text tune_aim(const Tuning *tuning) {
    SCOPED_TEXT conditions = conditions_text(tuning, ANY_CONDITION, " and ");
    return text_format("%s%s%s%s", aim_text(tuning).text, conditions.length ? " with " : "",
                       text_string(&conditions),
                       tuning->best_play ? ", when both sides play their best" : "");
}

static bool has_many(const Tuning *tuning, const Answer *answer, Outcome outcome) {
    return tuning->question.target.even && answer_found(answer) &&
           answer_result(answer)->summary.rates[outcome].value >= MANY_UNDECIDED;
}

bool tune_has_warning(const Tuning *tuning, const Answer *answer) {
    return answer->status == TUNE_OUT_OF_RANGE || answer->far || has_many(tuning, answer, DRAW) ||
           has_many(tuning, answer, UNFINISHED);
}

Text tune_headline(const Tuning *tuning, const Answer *answer) {
    SCOPED_TEXT aim = tune_aim(tuning);
    if (answer->status == TUNE_OUT_OF_RANGE)
        return text_format(answer->sampled ? "No value was found that gives %s."
                                           : "Nothing in this range gives %s.",
                           aim.bytes);
    if (!answer_result(answer))
        return (Text){0};
    const char *so_far = answer_found(answer) ? "" : " so far";
    Text text = tuning->question.target.extreme
                    ? text_format("T%s%s: ", aim.bytes + 1, so_far)
                    : text_format("Nearest%s to %s%s: ", so_far, aim.bytes,
                                  answer->far ? ", but far from it" : "");
    text_add_point(&text, &tuning->grid, answer->best);
    const Estimate *rates = answer_result(answer)->summary.rates;
    if (has_many(tuning, answer, DRAW))
        text_addf(&text, "; but %s of its games are drawn", rate_text(rates[DRAW]).text);
    if (has_many(tuning, answer, UNFINISHED))
        text_addf(&text, "; but %s of its games are unfinished", rate_text(rates[UNFINISHED]).text);
    text_add_char(&text, '.');
    return text;
}

static void add_ties(Text *text, const Tuning *tuning, const Answer *answer, size_t named) {
    text_addf(text, "As %s, within the tolerance or the luck of the dice: ",
              tuning->question.target.extreme ? "good" : "near");
    for (size_t i = 0; i < named; i++) {
        text_add(text, i ? "; " : "");
        text_add_point(text, &tuning->grid, answer->ties[i]);
    }
    if (answer->tie_count > named)
        text_addf(text, "; and %zu more", answer->tie_count - named);
    text_add(text, ".\n");
}

static void add_why_unmet(Text *text, const Answer *answer, int index) {
    const Condition *condition = &answer->race.where[index];
    Measure measure = condition->measure;
    bool counted = false;
    FOR_EACH (candidate, answer->race.candidates, answer->race.count)
        counted |= candidate->conditions[index].counted > 0;
    if (!counted && measure.conditional)
        text_addf(text, " No game ended as \"%s\".", outcome_names[measure.given]);
    else if (condition->low == condition->high && condition->low > 0 &&
             (measure.statistic == STAT_MEAN || measure.statistic == STAT_SD))
        text_addf(text, " %s asks for that very number: give a range such as LOW..HIGH.",
                  condition->text);
}

static void add_no_fit(Text *text, const Tuning *tuning, const Answer *answer, const char *tried) {
    SCOPED_TEXT failed = conditions_text(tuning, answer->failures, " and ");
    bool unfinished = has(answer->failures, MOSTLY_UNFINISHED);
    if (failed.length > 0)
        text_addf(text, "No value%s meets %s%s.", tried, failed.bytes,
                  unfinished ? " with most of its games finished" : "");
    else if (unfinished)
        text_addf(text, "At every value%s, most games are %s.", tried,
                  has(answer->failures, NO_FIGURE) ? "unfinished or drawn" : "unfinished");
    else
        text_addf(text,
                  tuning->question.target.even ? "Neither side won a game at any value%s."
                                               : "No game ended in that way at any value%s.",
                  tried);
    for (int i = 0; i < tuning->question.where_count; i++)
        if (answer->failures & FAILS_CONDITION(i))
            add_why_unmet(text, answer, i);
}

static void add_miss(Text *text, const Tuning *tuning, const Answer *answer) {
    ShortText tried =
        answer->sampled ? shortf(" of the %zu tried", answer->race.count) : (ShortText){""};
    SCOPED_TEXT failed = conditions_text(tuning, answer->failures, " and ");
    ShortText all = answer->sampled ? shortf("Each of the %zu values tried", answer->race.count)
                                    : shortf("Every value");
    bool sure = race_side(&answer->race) != 0;
    Mask failures = 0;
    FOR_EACH (candidate, answer->race.candidates, answer->race.count)
        failures |= race_failures(&answer->race, candidate);
    const char *eligible = failures & ANY_CONDITION           ? " that meets the conditions"
                           : has(failures, MOSTLY_UNFINISHED) ? " at which most games finish"
                           : failures                         ? " that gives a figure"
                                                              : "";
    if (answer->miss == NONE_FIT)
        add_no_fit(text, tuning, answer, tried.text);
    else if (answer->miss == CROSSING_UNFIT)
        text_addf(text, "The values that would do it fail %s.", failed.bytes);
    else if (tuning->question.target.even)
        text_addf(text, "%s%s %s %s.", all.text, eligible, sure ? "favours" : "seems to favour",
                  the_side(settings_of(tuning), answer->miss == ALL_BELOW).text);
    else
        text_addf(text, "%s%s %s %s.", all.text, eligible, sure ? "gives" : "seems to give",
                  answer->miss == ALL_BELOW ? "less" : "more");

    RangeHint hint = answer->range_hint;
    if (hint.direction != 0)
        text_addf(text, " Try %s values of %s%s.", hint.direction > 0 ? "higher" : "lower",
                  tuning->grid.axes[hint.axis].slot.path,
                  hint.crosses
                      ? shortf(": %s is past the target", exact_number(hint.value).text).text
                      : "");
    else if (answer->miss == ALL_BELOW || answer->miss == ALL_ABOVE)
        text_add(text, " No other value was seen to help: try another parameter.");
    text_add_char(text, '\n');
}

// Side A's wins alone would mislead where some games are won by neither, or the game is lopsided.
static void add_other_outcomes(Text *text, const Answer *answer) {
    const Result *best = answer_result(answer);
    const uint64_t *games = best->summary.outcomes.games;
    if (!answer->far && games[DRAW] + games[UNFINISHED] == 0)
        return;
    text_addf(text, "%s win %s", capital(the_side(&best->settings, 1)).text,
              rate_text(best->summary.rates[WIN_B]).text);
    for (Outcome outcome = DRAW; outcome <= UNFINISHED; outcome++)
        if (games[outcome] > 0)
            text_addf(text, "; %s are %s", rate_text(best->summary.rates[outcome]).text,
                      outcome == DRAW ? "drawn" : "unfinished");
    text_add(text, ".\n");
}

static void add_ends_of_range(Text *text, const Tuning *tuning, const Answer *answer) {
    if (answer->tie_count > 0 && answer->tie_count + 1 >= answer->race.count) // the curve is flat
        return;
    for (int i = tuning->grid.joined; i < tuning->grid.count; i++) {
        const Axis *axis = &tuning->grid.axes[i];
        size_t at = grid_index(&tuning->grid, answer->best, i);
        double value = axis_value(axis, at).number;
        if (is_numeric(axis->slot.param) && axis->length > 1 &&
            ((at == 0 && value > lowest_allowed(axis->slot.param)) ||
             (at == axis->length - 1 && value < highest_allowed(axis->slot.param))))
            text_addf(
                text,
                "That is the %s value of %s that was tried, so one beyond it may do better.\n",
                at ? "highest" : "lowest", axis->slot.path);
    }
}

static void add_best_play(Text *text, const Tuning *tuning, const Answer *answer) {
    const Solved *solved = answer->played_by[answer_result(answer) - answer->results];
    for (int side = 0; side < 2; side++) {
        const Strategy *strategy = &solved->strategies[side];
        if (tuning->question.tactics[side].count == 0)
            continue;
        text_addf(text, "The best tactics found there for %s",
                  the_side(&solved->settings, side).text);
        for (int i = 0; i < strategy->count; i++) {
            SCOPED_TEXT plan = plan_text(&solved->settings, &tuning->question.tactics[side],
                                         &strategy->plans[i], ", ");
            text_addf(text, "%s %s", i ? ";" : ":",
                      plan.length ? plan.bytes : "as the scenario has them");
            if (strategy->count > 1)
                text_addf(text, " in %.0f%% of games", fmax(100 * strategy->shares[i], 1));
        }
        text_add(text, ".\n");
    }
    text_addf(text, "%sOnly the declared tactics were tried.\n",
              solved->settled
                  ? ""
                  : "The sides were still finding better replies when the search ended. ");
}

Text tune_reach(const Tuning *tuning, const Answer *answer) {
    Text text = {0};
    if (tuning->question.target.extreme && answer_found(answer))
        add_ends_of_range(&text, tuning, answer);
    if (tuning->best_play)
        add_best_play(&text, tuning, answer);
    return text;
}

Text tune_remarks(const Tuning *tuning, const Answer *answer, bool all_ties) {
    Text text = {0};
    Measure measure = tuning->question.target.measure;
    if (answer->status == TUNE_OUT_OF_RANGE)
        add_miss(&text, tuning, answer);
    if (answer->status == TUNE_INCOMPLETE || !answer_result(answer))
        return text;
    if (answer_found(answer) && settings_of(tuning)->rules->link_count > 0) {
        text_add(&text, "There the links give ");
        text_add_linked_values(&text, &answer_result(answer)->settings);
        text_add(&text, ".\n");
    }
    if (answer_found(answer) && measure.of_outcome && measure.index == WIN_A)
        add_other_outcomes(&text, answer);
    SCOPED_TEXT failed =
        conditions_text(tuning, conditions_failed(tuning, answer_result(answer)), " and ");
    if (failed.length > 0)
        text_addf(&text,
                  "The nearest met %s in the games that chose it, but not in the fresh ones.\n",
                  failed.bytes);
    if (answer->status == TUNE_TIED)
        add_ties(&text, tuning, answer,
                 all_ties ? answer->tie_count : least_u64(answer->tie_count, TIES_NAMED));
    if (tuning->question.target.extreme && answer_found(answer) && answer->sampled)
        text_addf(&text,
                  "That is of the %s values tried: a narrow spike between two could be missed.\n",
                  with_commas(answer->race.count).text);
    SCOPED_TEXT reach = tune_reach(tuning, answer);
    text_add(&text, text_string(&reach));
    return text;
}
