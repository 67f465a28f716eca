#include "report/answers.h"
#include "report/text/figures.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

// A longer table has each thin tail in one row; and if it is still too long, its totals in groups.
enum { SHORT_TABLE = 40, LONG_TABLE = 100, MOST_GROUPS = 30, BAR_WIDTH = 24 };

#define THIN_TAIL 1e-4

typedef struct {
    const Total *first, *last;
    double chance;
} Row;

typedef struct {
    Row *items;
    int count;
} Rows;

static int64_t common_step(const DiceSide *side) {
    int64_t step = 0;
    FOR_EACH (total, side->totals, side->count)
        for (int64_t other = total->value - side->totals->value; other > 0;) {
            int64_t rest = step % other;
            step = other;
            other = rest;
        }
    return step > 0 ? step : 1;
}

// A round multiple of the totals' own step, or some groups would catch more of them than others.
static int64_t group_size(int64_t span, int64_t step) {
    for (int64_t size = step;; size *= 10)
        for (const char *times = "\1\2\5"; *times; times++)
            if (span / (size * *times) < MOST_GROUPS)
                return size * *times;
}

static Rows rows_of(const DiceSide *side, bool every) {
    const Total *low = side->totals, *high = low + side->count - 1;
    if (!every && side->count > SHORT_TABLE) {
        while (low < high && 1 - low[1].at_least < THIN_TAIL)
            low++;
        while (high > low && high->at_least < THIN_TAIL)
            high--;
    }
    int64_t size = 1, start = low->value, group = 0;
    if (!every && high - low >= LONG_TABLE)
        size = group_size(high->value - low->value, common_step(side));
    if (low > side->totals)
        start = term_apply(TERM_DIVIDE, start, size) * size;
    int64_t last_group = (high->value - start) / size;

    Rows rows = {allocate((size_t)side->count, sizeof(Row)), 0};
    FOR_EACH (total, side->totals, side->count) {
        int64_t own = total->value < start ? -1 : (total->value - start) / size;
        own = own > last_group ? last_group + 1 : own;
        if (rows.count == 0 || own != group)
            rows.items[rows.count++].first = total;
        group = own;
        rows.items[rows.count - 1].last = total;
        rows.items[rows.count - 1].chance += total->chance;
    }
    return rows;
}

static ShortText row_name(const DiceSide *side, const Row *row) {
    int64_t first = row->first->value, last = row->last->value;
    if (first == last)
        return shortf("%" PRId64, first);
    if (row->first == side->totals && (side->endless_below || row->chance < THIN_TAIL))
        return shortf("%" PRId64 " or less", last);
    if (row->last == side->totals + side->count - 1 &&
        (side->endless_above || row->chance < THIN_TAIL))
        return shortf("%" PRId64 " or more", first);
    return shortf("%" PRId64 " to %" PRId64, first, last);
}

static ShortText short_number(double number) {
    if (fabs(number) < 0.1)
        return shortf("%.3g", number);
    ShortText digits = shortf("%.3f", number);
    char *end = digits.text + strlen(digits.text) - 1;
    while (*end == '0')
        *end-- = '\0';
    if (*end == '.')
        *end = '\0';
    return digits;
}

static void write_table(Page page, const DiceSide *side, Rows rows, Ink ink) {
    double likeliest = 0;
    FOR_EACH (row, rows.items, rows.count)
        likeliest = fmax(likeliest, row->chance);
    Columns columns = {.align = "rrlr"};
    columns_add_all(&columns, STRINGS("total", "chance", "", "at least"));
    FOR_EACH (row, rows.items, rows.count) {
        columns_add(&columns, row_name(side, row).text);
        columns_add(&columns, exact_chance_text(row->chance, side->count == 1).text);
        columns_add_bar(&columns, page, ink, row->chance / likeliest, BAR_WIDTH);
        columns_add(&columns, exact_chance_text(row->first->at_least, row == rows.items).text);
    }
    columns_write(&columns, page, true);
}

// Returns whether some totals share a row.
static bool write_side(Page page, const DiceSide *side, Ink ink) {
    page_say(page, INK_BOLD, 0, "%s", side->notation.text);
    page_say(page, INK_PLAIN, 0, "The mean is %s, and the standard deviation %s.",
             short_number(side->mean).text, short_number(side->sd).text);
    page_end_line(page);
    Rows rows = rows_of(side, page.style.details);
    write_table(page, side, rows, ink);
    free(rows.items);
    return rows.count < side->count;
}

static void write_contest(Page page, const DiceOdds *odds) {
    enum { NAME_WIDTH = 24 };
    const char *a = odds->sides[0].notation.text, *b = odds->sides[1].notation.text;
    bool alike = strcmp(fitted(a, NAME_WIDTH).text, fitted(b, NAME_WIDTH).text) == 0;
    ShortText names[] = {shortf("%s is higher", alike ? "the first" : fitted(a, NAME_WIDTH).text),
                         shortf("%s is higher", alike ? "the second" : fitted(b, NAME_WIDTH).text),
                         {"they are equal"}};
    double chances[] = {odds->win_a, odds->win_b, odds->draw};
    page_say(page, INK_BOLD, 0, "%s vs %s", a, b);
    page_end_line(page);
    Columns columns = {.align = "lrl"};
    for (int i = 0; i < COUNT_OF(chances); i++) {
        bool certain = chances[(i + 1) % 3] == 0 && chances[(i + 2) % 3] == 0;
        columns_add_all(&columns,
                        STRINGS(names[i].text, exact_chance_text(chances[i], certain).text));
        columns_add_bar(&columns, page, outcome_ink((Outcome)i), chances[i], BAR_WIDTH);
    }
    columns_write(&columns, page, false);
}

void write_dice_text(Page page, const void *subject) {
    const DiceOdds *odds = subject;
    bool grouped = false, endless = false;
    if (odds->count == 2)
        write_contest(page, odds);
    FOR_EACH (side, odds->sides, odds->count) {
        if (odds->count == 2)
            page_end_line(page);
        grouped |= write_side(page, side, side == odds->sides ? INK_SIDE_A : INK_SIDE_B);
        endless |= side->endless_below || side->endless_above;
    }
    if (grouped || endless)
        page_end_line(page);
    if (grouped)
        page_say(page, INK_FAINT, 0,
                 "In a row of several totals, \"at least\" is for the lowest. --details gives each "
                 "total a row.");
    if (endless)
        page_say(page, INK_FAINT, 0,
                 "Exploding dice are followed until less than 1 in a million million is left.");
}
