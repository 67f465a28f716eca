#include "report/answers.h"
#include "report/tables/csv.h"

static void write_row(Csv *csv, const DiceOdds *odds, const DiceSide *side, const Total *total) {
    csv_text(csv, side->notation.text);
    csv_whole(csv, total->value);
    csv_real(csv, total->chance);
    csv_real(csv, total->at_least);
    csv_real(csv, side->mean);
    csv_real(csv, side->sd);
    if (odds->count == 2) {
        csv_text(csv, side == odds->sides ? "a" : "b");
        csv_real(csv, odds->win_a);
        csv_real(csv, odds->win_b);
        csv_real(csv, odds->draw);
    }
    csv_end_row(csv);
}

void write_dice_csv(Page page, const void *subject) {
    const DiceOdds *odds = subject;
    Csv csv = csv_begin_file(page.text, page.style.dialect);
    csv_texts(&csv, STRINGS("notation", "value", "chance", "at_least", "mean", "sd"));
    if (odds->count == 2)
        csv_texts(&csv, STRINGS("side", "win_a", "win_b", "draw"));
    csv_end_row(&csv);
    FOR_EACH (side, odds->sides, odds->count)
        FOR_EACH (total, side->totals, side->count)
            write_row(&csv, odds, side, total);
}
