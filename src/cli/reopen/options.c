#include "cli/reopen/options.h"

#include "analysis/tune.h"
#include "base/names.h"
#include "base/read/number.h"
#include "cli/reopen/varied.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

// In a list of changes, a value may itself hold "; ". So the next item must begin with "PATH=".
static const char *end_of_item(const char *item, bool are_changes) {
    const char *end = strstr(item, "; ");
    while (end && are_changes && end[2 + strcspn(end + 2, "=;\"")] != '=')
        end = strstr(end + 2, "; ");
    return end ? end : strchr(item, '\0');
}

static void add_each(const Reopening *reopening, const char *option, const char *list) {
    for (const char *item = list; *item;) {
        const char *end = end_of_item(item, strcmp(option, "set") == 0);
        SCOPED_TEXT value = text_format("%.*s", (int)(end - item), item);
        add_option(reopening, option, text_string(&value));
        item = *end ? end + 2 : end;
    }
}

// A link of the scenario's own that the table lacks was undone.
static void add_links(const Reopening *reopening) {
    const RuleSet *rules = reopening->scenario->settings.rules;
    const char *links = sheet_first(reopening->sheet, "links");
    SCOPED_TEXT all = text_format("; %s", links);
    FOR_EACH (link, rules->links, rules->link_count) {
        SCOPED_TEXT start = text_format("; %s=", link->slot.path);
        if (!strstr(all.bytes, start.bytes))
            add_option(reopening, "link", start.bytes + 2);
    }
    add_each(reopening, "link", links);
}

// A spreadsheet saves a long seed as 1.23457E+14.
static bool add_seed(const Reopening *reopening) {
    const char *seed = sheet_first(reopening->sheet, "seed");
    double number = sheet_figure(reopening->sheet, seed).value;
    if (number >= 1e11 && seed[strspn(seed, "0123456789")])
        return fault(reopening->faults, reopening->place,
                     "its seed has been rounded to %s, so its games cannot be played again. Open "
                     "the file as muster wrote it.",
                     seed);
    ShortText digits = number < 1e11 ? real_text(number) : shortf("%s", seed);
    if (reopening->scenario->seed_is_random ||
        strcmp(digits.text, shortf("%" PRIu64, reopening->scenario->seed).text) != 0)
        add_option(reopening, "seed", digits.text);
    return true;
}

static bool add_settings(const Reopening *reopening) {
    const Sheet *sheet = reopening->sheet;
    add_each(reopening, "set", sheet_first(sheet, "changes"));
    add_links(reopening);
    add_each(reopening, "count", sheet_first(sheet, "counts"));
    double confidence = sheet_figure(sheet, sheet_first(sheet, "confidence")).value;
    if (!isnan(confidence) && confidence != DEFAULT_CONFIDENCE)
        add_option(reopening, "confidence", exact_number(confidence).text);
    return add_seed(reopening);
}

// The least and the most that were played at a point.
typedef struct {
    uint64_t fewest, most;
} Played;

// A table of games numbers its rows, and may have been sifted. Its last game is as far as to play.
static Played games_played(const Sheet *sheet) {
    bool is_each_game = sheet_has(sheet, "outcome") && sheet_has(sheet, "game");
    int column = sheet_column(sheet, is_each_game ? "game" : "games");
    double fewest = INFINITY, most = 0;
    for (size_t row = 0; row < sheet->rows; row++) {
        double games = sheet_figure(sheet, sheet_at(sheet, row, column)).value;
        if (games >= 1 && games <= (double)LAST_GAME) {
            fewest = fmin(fewest, games);
            most = fmax(most, games);
        }
    }
    return (Played){(uint64_t)(is_each_game ? most : fmin(fewest, most)), (uint64_t)most};
}

// `usual` is what the command plays if nobody chooses.
static void add_games(const Reopening *reopening, uint64_t games, uint64_t usual) {
    Effort effort = reopening->scenario->effort;
    if (games > 0 && (effort.precision > 0 || games != (effort.chosen ? effort.games : usual)))
        add_option(reopening, "games", shortf("%" PRIu64, games).text);
}

static bool add_games_of_points(const Reopening *reopening, uint64_t usual) {
    Played played = games_played(reopening->sheet);
    bool is_cut_short = sheet_holds(reopening->sheet, "complete", "false");
    if (played.fewest == played.most || is_cut_short)
        add_games(reopening, played.most, usual);
    else if (reopening->scenario->effort.precision == 0)
        return fault(reopening->faults, reopening->place,
                     "its points have from %s to %s games, as if played to a precision, "
                     "which a CSV does not record. Open the same result as JSON, which does.",
                     with_commas(played.fewest).text, with_commas(played.most).text);
    return true;
}

static const char *add_tune(const Reopening *reopening) {
    const Sheet *sheet = reopening->sheet;
    if (strcmp(sheet_first(sheet, "target"), "even") != 0)
        add_option(reopening, "target", sheet_first(sheet, "target"));
    if (sheet_has(sheet, "best_play"))
        add_option(reopening, "best-play", "on");
    const char *failed = sheet_first(sheet, "fails");
    if (!*failed)
        failed = sheet_other(sheet, "fails");
    add_each(reopening, "where", failed ? failed : "");
    return add_candidates(reopening) && add_games_of_points(reopening, GAMES_TO_MEASURE) ? "tune"
                                                                                         : NULL;
}

// Unless it is told how many games to play, an audit plays each change only as far as it must.
static const char *add_audit(const Reopening *reopening) {
    const Sheet *sheet = reopening->sheet;
    bool has_usual_kinds = true;
    for (Kind kind = 0; kind < KIND_COUNT; kind++)
        has_usual_kinds &= kind == KIND_PRINTED || sheet_holds(sheet, "kind", kind_names[kind]);
    for (Kind kind = 0; kind < KIND_COUNT; kind++)
        if (sheet_holds(sheet, "kind", kind_names[kind]) &&
            (kind == KIND_PRINTED || !has_usual_kinds))
            add_option(reopening, "kind", kind_names[kind]);
    Played played = games_played(sheet);
    if (played.fewest == played.most)
        add_games(reopening, played.most, 0);
    return "audit";
}

static const char *add_best(const Reopening *reopening) {
    if (!sheet_other(reopening->sheet, "side"))
        add_option(reopening, "side", sheet_first(reopening->sheet, "side"));
    add_games(reopening, games_played(reopening->sheet).most, DEFAULT_GAMES);
    return "best";
}

static const char *add_timeline(Reopening *reopening) {
    const Sheet *sheet = reopening->sheet;
    bool is_summary = !sheet_has(sheet, "stage"), is_odds = sheet_has(sheet, "gauge");
    const char *after = is_odds && !sheet_other(sheet, "stage")
                            ? sheet_first(sheet, "stage")
                            : sheet_first(sheet, "position_stage");
    if (*after)
        add_option(reopening, "after", after);
    add_each(reopening, "given", sheet_first(sheet, is_odds ? "given" : "position_given"));
    if (is_odds && strcmp(sheet_first(sheet, "gauge"), "strength_a") != 0)
        add_option(reopening, "by", sheet_first(sheet, "gauge"));
    const char *usual = add_points(reopening) ? "summary" : *after ? "odds" : "stages";
    const char *table = is_summary ? "summary" : is_odds ? "odds" : "stages";
    if (strcmp(table, usual) != 0)
        add_option(reopening, "table", table);
    return add_games_of_points(reopening, DEFAULT_GAMES) ? "timeline" : NULL;
}

static const char *add_run(Reopening *reopening, const char *table) {
    if (table)
        add_option(reopening, "table", table);
    const char *command = add_points(reopening) ? "sweep" : "run";
    return add_games_of_points(reopening, DEFAULT_GAMES) ? command : NULL;
}

// A table of games is known first, since a rules file's metrics head its columns with any names.
const char *add_options_of_games(Reopening *reopening) {
    const Sheet *sheet = reopening->sheet;
    if (!add_settings(reopening))
        return NULL;
    if (sheet_has(sheet, "game") && sheet_has(sheet, "outcome")) {
        if (sheet->rows > 1)
            return add_run(reopening, "games");
        add_option(reopening, "game", sheet_first(sheet, "game"));
        return "replay";
    }
    if (sheet_has(sheet, "tuned") && sheet_has(sheet, "role"))
        return add_tune(reopening);
    if (sheet_has(sheet, "base_win_a"))
        return add_audit(reopening);
    if (sheet_has(sheet, "win_a_before"))
        return add_best(reopening);
    if (sheet_has(sheet, "ended_win_a") || sheet_has(sheet, "lead_changes") ||
        (sheet_has(sheet, "gauge") && sheet_has(sheet, "given")))
        return add_timeline(reopening);
    return add_run(reopening, sheet_has(sheet, "at_least") ? "histogram" : NULL);
}

const char *add_options_of_dice(const Reopening *reopening) {
    const Sheet *sheet = reopening->sheet;
    const char *first = sheet_first(sheet, "notation"), *other = sheet_other(sheet, "notation");
    const char *rolls[] = {first, other ? other : first};
    bool is_b_first = same_name(sheet_first(sheet, "side"), "b");
    SCOPED_TEXT dice = sheet_other(sheet, "side")
                           ? text_format("%s vs %s", rolls[is_b_first], rolls[!is_b_first])
                           : text_format("%s", first);
    add_option(reopening, "notation", text_string(&dice));
    return "dice";
}
