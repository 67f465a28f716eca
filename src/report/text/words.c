#include "report/text/words.h"

#include "report/text/figures.h"
#include "rules/counts.h"

#include <inttypes.h>
#include <string.h>

enum { LONGEST_DIFFERENCES = 120 };

typedef struct {
    Text *text;
    const Settings *settings, *base;
    const Grid *vary;
    size_t start;
    int count, unsaid;
} Differences;

static void add_difference(Differences *found, ShortText difference) {
    size_t length = found->text->length - found->start + strlen(difference.text);
    if (found->count > 0 && (found->unsaid || length > LONGEST_DIFFERENCES))
        found->unsaid++;
    else
        text_addf(found->text, "%s%s", found->count ? ", " : "", difference.text);
    found->count++;
}

static void compare_slot(Differences *found, const Slot *slot) {
    Value value = settings_get(found->settings, slot);
    if (!same_value(slot->param, value, settings_get(found->base, slot)) &&
        !link_of(found->settings->rules, slot) &&
        !(found->vary && grid_find(found->vary, slot) >= 0))
        add_difference(found, shortf("%s=%s", slot->path,
                                     fitted(value_text(slot->param, value).text, 30).text));
}

static void compare_list(Differences *found, const Param *list) {
    int rows = list_length(found->settings, list);
    bool same_rows = rows == list_length(found->base, list);
    for (int row = 0; same_rows && row < rows; row++)
        same_rows =
            list_find_row(found->base, list, list_row_name(found->settings, list, row)) == row;
    if (!same_rows)
        add_difference(found, shortf("%s (its own list of %d)", list->name, rows));
    for (int row = 0; same_rows && row < rows; row++) {
        for (const Param *field = list->fields; field->name; field++) {
            Slot slot = list_slot(found->settings, list, row, field);
            compare_slot(found, &slot);
        }
    }
}

int text_add_differences(Text *text, const Settings *settings, const Settings *base,
                         const Grid *vary) {
    Differences found = {text, settings, base, vary, text->length, 0, 0};
    for (const Param *param = settings->rules->params; param->name; param++) {
        Slot slot;
        if (settings_find(settings, param->name, &slot))
            compare_slot(&found, &slot);
        else
            compare_list(&found, param);
    }
    if (found.unsaid)
        text_addf(text, " and %d more", found.unsaid);
    return found.count;
}

void text_add_reading(Text *text, const Result *result, const Settings *base,
                      const char *separator) {
    const Grid *grid = &result->scenario->vary;
    size_t start = text->length;
    FOR_EACH (axis, grid->axes, grid->count) {
        Value value = settings_get(&result->settings, &axis->slot);
        if (!same_value(axis->slot.param, value, settings_get(base, &axis->slot)))
            text_addf(text, "%s%s=%s", text->length > start ? separator : "", axis->slot.path,
                      value_text(axis->slot.param, value).text);
    }
}

static ShortText linked_value_text(const Settings *settings, const LinkedParam *link) {
    return value_text(link->slot.param, settings_get(settings, &link->slot));
}

void text_add_linked_values(Text *text, const Settings *settings) {
    FOR_EACH (link, settings->rules->links, settings->rules->link_count)
        text_addf(text, "%s%s=%s", link > settings->rules->links ? ", " : "", link->slot.path,
                  linked_value_text(settings, link).text);
}

static void say_links_and_counts(Page page, const Settings *settings, bool at_one_point) {
    const RuleSet *rules = settings->rules;
    FOR_EACH (link, rules->links, rules->link_count)
        page_say(page, INK_FAINT, 2, "%s is linked to %s%s%s", link->slot.path, link->formula.text,
                 at_one_point ? ", and so is " : "",
                 at_one_point ? linked_value_text(settings, link).text : "");
    FOR_EACH (count, rules->counts, rules->count_count)
        page_say(page, INK_FAINT, 2, "%s counts the games with %s", count->name, count->text);
}

void say_heading(Page page, const Scenario *scenario, const Settings *settings, const Grid *vary) {
    page_say(page, INK_BOLD, 0, "%s", *scenario->title ? scenario->title : scenario->name);
    SCOPED(settings_free) Settings defaults = settings_new(settings->rules);
    SCOPED_TEXT differences = {0};
    const RuleSet *rules = settings->rules;
    bool changed = text_add_differences(&differences, settings, &defaults, vary) > 0;
    if (rules->is_users && (rules->like || strcmp(scenario->title, rules->title) != 0))
        page_say(page, INK_FAINT, 2, "By the rules of %s%s%s", rules->name,
                 changed ? ", with " : "", text_string(&differences));
    else if (changed)
        page_say(page, INK_FAINT, 2, "%s with %s", rules->name, differences.bytes);
    say_links_and_counts(page, settings,
                         settings != &scenario->settings || scenario->vary.count == 0);
}

void say_verdict(Page page, const Result *result) {
    Estimate rate = result->summary.rates[WIN_A];
    ShortText games = with_commas(result->summary.games), how_often;
    if (result->summary.games == 1)
        how_often = shortf("%s", rate.value > 0 ? "the one game" : "none of 1 game");
    else if (rate.value <= 0 || rate.value >= 1)
        how_often = shortf("%s %s games", rate.value > 0 ? "all" : "none of", games.text);
    else
        how_often = shortf("%s of games", rate_text(rate).text);
    page_say(page, INK_BOLD, 0, "%s %s in %s (%s interval: %s).",
             capital(the_side(&result->settings, 0)).text, result->settings.rules->triumph,
             how_often.text, percent_text(result->confidence).text, rate_interval_text(rate).text);
}

void say_counts(Page page, const Result *result) {
    for (int i = first_count(result->settings.rules); i < result->summary.metric_count; i++) {
        Estimate rate = result->summary.metrics[i].mean;
        page_say(page, INK_PLAIN, 2, "%s: %s of games (%s interval: %s).",
                 metric_label(&result->settings, i).text, rate_text(rate).text,
                 percent_text(result->confidence).text, rate_interval_text(rate).text);
    }
}

bool needs_showing(const Counts *outcomes, Outcome outcome) {
    if (outcome == WIN_B)
        return outcomes->games[DRAW] > 0 || outcomes->games[UNFINISHED] > 0;
    return outcomes->games[outcome] > 0;
}

bool is_unused(const Result *result, int metric) {
    const MetricSummary *summary = &result->summary.metrics[metric];
    return result->settings.rules->is_users && metric < COMMON_METRICS && summary->min == 0 &&
           summary->max == 0;
}

// A user's labels may differ only at their ends.
ShortText brief_label(const Settings *settings, int metric) {
    ShortText label = metric_label(settings, metric);
    return settings->rules->is_users ? label : fitted(label.text, LABEL_WIDTH);
}

void say_metrics_left_out(Page page, const RuleSet *rules, int count) {
    if (rules->is_users && count > 0)
        page_say(page, INK_FAINT, 2, "  and %d more metric%s: see --details", count, plural(count));
}

void say_unfinished(Page page, uint64_t unfinished, uint64_t games) {
    if (unfinished > 0)
        page_say(page, INK_WARNING, 0,
                 "Cut off by a cap, and won by neither side: %s of %s game%s.",
                 with_commas(unfinished).text, with_commas(games).text, plural((int64_t)games));
}

void say_method(Page page, const char *games, uint64_t seed) {
    page_say(page, INK_PLAIN, 0,
             "%s, seed %" PRIu64 ". Intervals measure the luck of the dice alone.", games, seed);
}

void say_tension_method(Page page, const char *games, uint64_t seed) {
    page_say(page, INK_PLAIN, 0,
             "%s, seed %" PRIu64 ". Intervals measure luck in play and in learning.", games, seed);
}

void say_if_little_learnt(Page page, uint64_t games) {
    if (games < FEWEST_TO_LEARN)
        page_say(page, INK_WARNING, 0,
                 "With so few games to learn from, the chances are rough, and may mislead.");
}

void say_learning(Page page, const RuleSet *rules, uint64_t games, double error) {
    say_if_little_learnt(page, games);
    page_say(
        page, INK_PLAIN, 0,
        "The chances rest on the %s and the gauges alone, and were learnt from %s other "
        "game%s.%s",
        rules->stage, with_commas(games).text, plural((int64_t)games),
        isnan(error)
            ? ""
            : shortf(" On these games they were out by %.1f points on average.", 100 * error).text);
}

void say_caveats(Page page, const RuleSet *rules) {
    for (const char *const *caveat = rules->caveats; caveat && *caveat; caveat++)
        page_say(page, INK_FAINT, 2, "* %s", *caveat);
}

ShortText games_text(const Result *result) {
    uint64_t games = result->summary.games;
    ShortText count = shortf("%s game%s", with_commas(games).text, plural((int64_t)games));
    ShortText precision = percent_text(result->scenario->effort.precision);
    if (result->stopped_by == STOPPED_BY_PRECISION)
        return shortf("%s (to ±%s)", count.text, precision.text);
    if (result->stopped_by == STOPPED_BY_GAMES && result->scenario->effort.precision > 0)
        return shortf("%s (the cap, reached before ±%s)", count.text, precision.text);
    return count;
}
