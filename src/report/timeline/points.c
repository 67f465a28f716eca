#include "report/timeline/points.h"

#include "report/text/figures.h"
#include "report/timeline/timeline.h"

enum { RATE_WIDTH = 7, GAMES_WIDTH = 11, BAR_WIDTH = 10 };

static const int tension_widths[TENSION_FIGURES] = {12, 16, 0};

static void add_cell(Page page, const char *words, int width) {
    text_add(page.text, "  ");
    text_add_padded(page.text, words, width);
}

void say_points_title(Page page, const Settings *settings, const Asked *asked) {
    SCOPED_TEXT position = position_in_words(settings->rules, asked);
    page_say(page, INK_BOLD, 0, "How often %s %s, %s%s:", the_side(settings, 0).text,
             settings->rules->triumph,
             asked->after ? "in the games that went on " : "and how tense the game is",
             asked->after ? position.bytes : "");
}

void write_points_heading(Page page, const Asked *asked) {
    if (asked->after) {
        add_cell(page, "games", -GAMES_WIDTH);
        add_cell(page, "won", -RATE_WIDTH);
        add_cell(page, "", BAR_WIDTH);
        add_cell(page, "interval", 0);
        return;
    }
    add_cell(page, "won", -RATE_WIDTH);
    for (TensionFigure i = 0; i < TENSION_FIGURES; i++)
        add_cell(page, with_spaces(shortf("%s", tension_names[i])).text, tension_widths[i]);
}

static ShortText tension_text(Estimate figure, bool is_share) {
    if (isnan(figure.low))
        return shortf("unknown");
    if (is_share)
        return shortf("%2.0f%% (%.0f-%.0f)", 100 * figure.value, floor(100 * figure.low),
                      ceil(100 * figure.high));
    return shortf("%.2f (%.2f-%.2f)", figure.value, floor(100 * figure.low) / 100,
                  ceil(100 * figure.high) / 100);
}

static void write_position_figures(Page page, const Result *result) {
    Summary summary = summarise_outcomes(&result->timeline->asked_outcomes, result->confidence);
    add_cell(page, with_commas(summary.games).text, -GAMES_WIDTH);
    if (summary.games < FEWEST_FOR_ODDS) {
        add_cell(page, "too few games", 0);
        return;
    }
    add_cell(page, rate_text(summary.rates[WIN_A]).text, -RATE_WIDTH);
    text_add(page.text, "  ");
    page_bar(page, INK_SIDE_A, summary.rates[WIN_A].value, BAR_WIDTH);
    add_cell(page, rate_interval_text(summary.rates[WIN_A]).text, 0);
}

void write_point_figures(Page page, const Result *result) {
    if (result->timeline->asked.after) {
        write_position_figures(page, result);
    } else {
        add_cell(page, rate_text(result->summary.rates[WIN_A]).text, -RATE_WIDTH);
        for (TensionFigure i = 0; i < TENSION_FIGURES; i++)
            add_cell(page,
                     tension_text(result->timeline->tension.figures[i], i != LEAD_CHANGES).text,
                     tension_widths[i]);
    }
    page_end_line(page);
}

void note_doubt(MostInDoubt *most, const Result *result) {
    Estimate share = result->timeline->tension.figures[IN_DOUBT];
    if (isnan(share.low))
        return;
    uint64_t learnt = result->timeline->learnt_from;
    most->least_learnt = most->points ? least_u64(most->least_learnt, learnt) : learnt;
    bool is_most = most->points++ == 0 || share.value > most->share.value;
    most->others_reach = fmax(most->others_reach, is_most ? most->share.high : share.high);
    if (is_most) {
        most->share = share;
        most->point = result->point;
    }
}

void say_most_in_doubt(Page page, const MostInDoubt *most, const Grid *vary) {
    SCOPED_TEXT point = {0};
    text_add_point(&point, vary, most->point);
    if (most->points > 1 && most->share.value > 0)
        page_say(page, INK_BOLD, 0, "The winner is longest in doubt with %s%s.", point.bytes,
                 most->share.low > most->others_reach ? "" : ", but not clearly so");
    if (most->points > 0)
        say_if_little_learnt(page, most->least_learnt);
    page_say(page, INK_FAINT, 0,
             "A game is in doubt while neither side's chance is above 80%%. Lead changes are the "
             "times in a game that the favourite changes, and comebacks the wins from a chance "
             "under 25%%.");
    page_end_line(page);
}
