#include "report/text/advice.h"

#include "analysis/best/reply.h"
#include "report/text/figures.h"

#include <math.h>
#include <string.h>

static Text order_text(const Tactic *tactic, int choice) {
    const Param *param = tactic->slot.param;
    Value value = tactic_value(tactic, choice);
    ShortText shown =
        param->type == TYPE_CHANCE ? percent_text(value.number) : value_text(param, value);
    const char *order =
        param->advice ? param->advice[param->type == TYPE_SWITCH && value.number != 0] : NULL;
    const char *gap = order ? strstr(order, "{}") : NULL;
    if (gap)
        return text_format("%.*s%s%s", (int)(gap - order), order, shown.text, gap + strlen("{}"));
    if (order || param->meanings)
        return text_format("%s", order ? order : param->meanings[(int)value.number]);
    return text_format("%s: %s", param->help,
                       param->type != TYPE_SWITCH ? shown.text
                       : value.number != 0        ? "yes"
                                                  : "no");
}

Text advice_text(const Tactic *tactic, int choice) {
    SCOPED_TEXT order = order_text(tactic, choice);
    return text_format("%s%s%s", tactic->row ? tactic->row : "", tactic->row ? ": " : "",
                       text_string(&order));
}

Text plan_text(const Settings *base, const Tactics *tactics, const Plan *plan,
               const char *separator) {
    Text text = {0};
    for (int i = 0; i < tactics->count; i++) {
        if (!plan_changes(base, tactics, plan, i))
            continue;
        text_addf(&text, "%s%s=", text.length ? separator : "", tactics->items[i].slot.path);
        text_add_value(&text, tactics->items[i].slot.param,
                       tactic_value(&tactics->items[i], plan->choices[i]));
    }
    return text;
}

static bool was_searched(const Best *best, int side) {
    return best->question.tactics[side].count > 0;
}

Text best_headline(const Best *best) {
    const Settings *settings = &best->before.settings;
    int side = !was_searched(best, 0);
    bool both = was_searched(best, 0) && was_searched(best, 1);
    Estimate before = best->before.summary.rates[side], after = best->mixed.summary.rates[side];
    ShortText who = the_side(settings, side);
    const char *triumph = side == 0                                     ? settings->rules->triumph
                          : strncmp(who.text, "side ", strlen("side ")) ? "win"
                                                                        : "wins";
    ShortText interval = shortf("%s interval: %s", percent_text(best->mixed.confidence).text,
                                rate_interval_text(after).text);
    if (!has_odds(best))
        return text_format("Play stopped before the odds were measured.");
    if (best->advice_count == 0)
        return text_format(
            "No change was found that helps %s. As they play now, %s %s in %s of games (%s).",
            both ? "either side" : who.text, who.text, triumph, rate_text(after).text,
            interval.text);
    return text_format("With the best tactics found%s, %s %s in %s of games (%s), against %s as "
                       "the scenario stands.",
                       both ? " for both sides" : "", who.text, triumph, rate_text(after).text,
                       interval.text, rate_text(before).text);
}

static void add_reach(Text *text, const Best *best, int side) {
    const Tactics *tactics = &best->question.tactics[side];
    ShortText who = the_side(&best->before.settings, side);
    double combinations = combinations_of(tactics);
    if (can_try_all(tactics) && any_sampled(tactics))
        text_addf(text, "For %s, %s settings of %d tactic%s were raced.", who.text,
                  with_commas((uint64_t)combinations).text, tactics->count, plural(tactics->count));
    else if (can_try_all(tactics))
        text_addf(text, "For %s, %s of %d tactic%s %s raced.", who.text,
                  combinations > 1
                      ? shortf("all %s settings", with_commas((uint64_t)combinations).text).text
                      : "the one setting",
                  tactics->count, plural(tactics->count), combinations > 1 ? "were" : "was");
    else
        text_addf(text,
                  "For %s, the settings of %d tactic%s were too many to race them all, so a better "
                  "one may exist.",
                  who.text, tactics->count, plural(tactics->count));
    if (best->met_refusal[side])
        text_add(text, " Those that the rules refuse were passed over.");
    FOR_EACH (tactic, tactics->items, tactics->count)
        if (tactic->sampled)
            text_addf(text, " Only %d values of %s were open to it; --vary can name others.",
                      tactic->count, tactic->slot.path);
    Estimate gain = best->gains[side];
    if (gain.high > gain.low)
        text_addf(text, " The best reply found would add %s (%s points).",
                  gain.value > 0 ? difference_text(gain, 100).text : "nothing",
                  difference_interval_text(gain, 100).text);
    text_add_char(text, '\n');
}

static bool were_named(const Best *best) {
    return best->question.tactics[!was_searched(best, 0)].items->named;
}

static void add_left_out(Text *text, const Best *best) {
    int count = 0;
    SCOPED(free_pointer) Slot *slots = settings_slots(&best->before.settings, &count);
    SCOPED_TEXT paths = {0};
    FOR_EACH (slot, slots, count) {
        int side = side_of_tactic(slot);
        if (slot->kind == KIND_TACTIC && !slot->param->decorative &&
            (side < 0 || (slot->param->type == TYPE_TEXT && was_searched(best, side))))
            text_addf(&paths, "%s%s", paths.length ? ", " : "", slot->path);
    }
    if (paths.length > 0)
        text_addf(text, "Not searched, for want of a side or of a range of values: %s.\n",
                  paths.bytes);
}

static void add_shortfalls(Text *text, const Best *best) {
    bool too_few = best->gain_shown > best->question.tolerance;
    if (best->found.stuck)
        text_addf(text,
                  "The search did not settle: it found a better reply that it could not take up. "
                  "Either the rules refuse that against some plan of the other side, or a mixture "
                  "would need over %d plans.\n",
                  MOST_PLANS);
    else if (!best->found.settled)
        text_addf(text,
                  "The search gave up while the sides were still finding better "
                  "replies. %s may let it settle.\n",
                  too_few ? "More --games" : "A larger --tolerance, or fewer tactics by --vary,");
    if (too_few)
        text_addf(text, "With so few --games, a gain of up to %.2g points may have been missed.\n",
                  fmin(100 * best->gain_shown, 99));
}

Text best_remarks(const Best *best) {
    Text text = {0};
    if (!result_complete(&best->mixed))
        return text_format(
            "The search was interrupted, so these are only the best tactics so far.\n");
    add_shortfalls(&text, best);
    for (int side = 0; side < 2; side++)
        if (was_searched(best, side))
            add_reach(&text, best, side);
    if (!was_searched(best, 0) || !was_searched(best, 1))
        text_addf(&text, "The tactics of %s were left as they stand.\n",
                  the_side(&best->before.settings, was_searched(best, 0)).text);
    if (!were_named(best))
        add_left_out(&text, best);
    text_addf(&text, "Only the declared tactics were tried%s: a player may think of others.\n",
              were_named(best) ? ", and only those and the values that --vary names" : "");
    return text;
}
