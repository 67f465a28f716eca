#include "report/timeline/game_odds.h"

#include "report/text/figures.h"

static ShortText chance_text(const GameOdds *odds, int stage, Outcome outcome) {
    Counts games = games_like(odds, stage);
    return rough_rate_text(summarise_outcomes(&games, DEFAULT_CONFIDENCE).rates[outcome]);
}

static bool is_turning_point(const GameOdds *odds, int stage) {
    return stage > 0 && stage == odds->turning_point;
}

void say_odds_after(Page page, const Settings *settings, const GameOdds *odds, int stage) {
    Counts games = games_like(odds, stage);
    const char *mark = is_turning_point(odds, stage) ? " The turning point." : "";
    if (stage > 0 && stage >= odds->course.stages) {
        if (*mark)
            page_say(page, INK_BOLD, 4, "  >%s", mark);
        return;
    }
    SCOPED_TEXT chances = {0};
    for (Outcome outcome = 0; outcome < OUTCOME_COUNT; outcome++)
        if (outcome <= WIN_B || games.games[outcome] > 0)
            text_addf(&chances, "%s%s %s", outcome ? ", " : "",
                      outcome_label(settings, outcome).text,
                      chance_text(odds, stage, outcome).text);
    uint64_t count = counts_total(&games);
    if (count < FEWEST_FOR_ODDS)
        text_addf(&chances, " (from only %s such game%s)", with_commas(count).text,
                  plural((int64_t)count));
    ShortText when =
        stage ? shortf("After %s %d", settings->rules->stage, stage) : shortf("At the start");
    page_say(page, *mark ? INK_BOLD : INK_SIDE_A, 4, "  > %s: %s.%s", when.text,
             count ? chances.bytes : "the chances are unknown", mark);
}

void say_turning_point(Page page, const Settings *settings, const GameOdds *odds) {
    int stage = odds->turning_point;
    if (stage == 0)
        return;
    page_say(page, INK_PLAIN, 0,
             "The turning point was %s %s, which took the chance of this ending from %s to %s.",
             settings->rules->stage, with_commas((uint64_t)stage).text,
             chance_text(odds, stage - 1, odds->outcome).text,
             stage == odds->course.stages ? "certainty"
                                          : chance_text(odds, stage, odds->outcome).text);
}

void json_game_odds(Json *json, const RuleSet *rules, const GameOdds *odds) {
    json_open(json, "odds", '[', SPREAD);
    for (int stage = 0; stage <= odds->course.stages; stage++) {
        Counts games = games_like(odds, stage);
        json_open(json, NULL, '{', FLAT);
        json_whole(json, "stage", stage);
        for (Outcome outcome = 0; outcome < OUTCOME_COUNT; outcome++)
            json_real(json, outcome_names[outcome], chance_after(odds, stage, outcome));
        json_whole(json, "games", (int64_t)counts_total(&games));
        json_open(json, "gauges", '{', FLAT);
        for (int i = 0; stage > 0 && i < rules->gauge_count; i++)
            json_whole(json, rules->gauges[i].name, gauges_after(&odds->course, stage)[i]);
        json_close(json);
        json_close(json);
    }
    json_close(json);
    if (odds->turning_point)
        json_whole(json, "turning_point", odds->turning_point);
    else
        json_null(json, "turning_point");
}

void write_game_odds_csv(Csv *csv, const RuleSet *rules, const GameOdds *odds) {
    csv_text(csv, "stage");
    csv_texts(csv, outcome_names);
    csv_texts(csv, STRINGS("games", "turning_point"));
    FOR_EACH (gauge, rules->gauges, rules->gauge_count)
        csv_text(csv, shortf("gauge_%s", gauge->name).text);
    csv_end_row(csv);
    for (int stage = 0; stage <= odds->course.stages; stage++) {
        Counts games = games_like(odds, stage);
        csv_whole(csv, stage);
        for (Outcome outcome = 0; outcome < OUTCOME_COUNT; outcome++)
            csv_real(csv, chance_after(odds, stage, outcome));
        csv_whole(csv, (int64_t)counts_total(&games));
        csv_bool(csv, is_turning_point(odds, stage));
        csv_blanks(csv, stage == 0 ? rules->gauge_count : 0);
        for (int i = 0; stage > 0 && i < rules->gauge_count; i++)
            csv_whole(csv, gauges_after(&odds->course, stage)[i]);
        csv_end_row(csv);
    }
}
