#include "report/tables/csv.h"

#include "rules/counts.h"
#include "scenario/read/spreadsheet.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

// Excel shows a longer number as 1.23457E+11, and saves it so.
enum { MOST_DIGITS_SHOWN = 11 };

Csv csv_begin_file(Text *text, Dialect dialect) {
    if (dialect != CSV_STANDARD)
        text_add(text, "\xEF\xBB\xBF");
    return (Csv){.text = text, .dialect = dialect};
}

void csv_end_row(Csv *csv) {
    text_add_char(csv->text, '\n');
    csv->follows = false;
}

static void begin_cell(Csv *csv) {
    if (csv->follows)
        text_add_char(csv->text, csv->dialect == CSV_EXCEL_EU ? ';' : ',');
    csv->follows = true;
}

void csv_text(Csv *csv, const char *text) {
    begin_cell(csv);
    SCOPED_TEXT printable = {0};
    text_add_printable(&printable, text);
    const char *rest = text_string(&printable);
    bool guard =
        looks_like_formula(rest) || (csv->dialect != CSV_STANDARD && looks_like_value(rest));
    bool quote = guard || *rest == ' ' || strpbrk(rest, "\",;#");
    text_add(csv->text, guard ? "\"'" : quote ? "\"" : "");
    for (const char *mark = strchr(rest, '"'); mark; mark = strchr(rest, '"')) {
        text_add_bytes(csv->text, rest, (size_t)(mark - rest));
        text_add(csv->text, "\"\"");
        rest = mark + 1;
    }
    text_add(csv->text, rest);
    text_add(csv->text, quote ? "\"" : "");
}

void csv_texts(Csv *csv, const char *const *texts) {
    for (; *texts; texts++)
        csv_text(csv, *texts);
}

void csv_blanks(Csv *csv, int count) {
    for (int i = 0; i < count; i++)
        begin_cell(csv);
}

void csv_whole(Csv *csv, int64_t number) {
    begin_cell(csv);
    text_add_whole(csv->text, number);
}

static void csv_digits(Csv *csv, ShortText digits) {
    begin_cell(csv);
    char *point = strchr(digits.text, '.');
    if (point && csv->dialect == CSV_EXCEL_EU)
        *point = ',';
    text_add(csv->text, digits.text);
}

void csv_seed(Csv *csv, uint64_t seed) {
    ShortText digits = shortf("%" PRIu64, seed);
    if (strlen(digits.text) > MOST_DIGITS_SHOWN)
        csv_text(csv, digits.text);
    else
        csv_digits(csv, digits);
}

void csv_real(Csv *csv, double number) {
    csv_digits(csv, isfinite(number) ? real_text(number) : (ShortText){""});
}

void csv_bool(Csv *csv, bool truth) {
    begin_cell(csv);
    text_add(csv->text, truth ? "true" : "false");
}

void csv_value(Csv *csv, const Param *param, Value value) {
    if (is_numeric(param) || (param->type == TYPE_DICE && value.dice.count == 0)) {
        csv_digits(csv, exact_number(is_numeric(param) ? value.number : value.dice.bonus));
        return;
    }
    if (param->type == TYPE_SWITCH) {
        csv_bool(csv, value.number != 0);
        return;
    }
    SCOPED_TEXT text = {0};
    text_add_value(&text, param, value);
    csv_text(csv, text_string(&text));
}

void csv_estimate(Csv *csv, Estimate estimate) {
    csv_real(csv, estimate.value);
    csv_real(csv, estimate.low);
    csv_real(csv, estimate.high);
}

const char *const context_columns[] = {"confidence", "side_a",   "side_b", "title",
                                       "caveats",    "built_in", NULL};

void csv_context(Csv *csv, const Scenario *scenario, const Settings *settings, double confidence) {
    csv_real(csv, confidence);
    csv_text(csv, side_name(settings, 0));
    csv_text(csv, side_name(settings, 1));
    csv_text(csv, scenario->title);
    SCOPED_TEXT caveats = {0};
    for (const char *const *caveat = settings->rules->caveats; caveat && *caveat; caveat++)
        text_addf(&caveats, "%s%s", caveats.length ? " " : "", *caveat);
    csv_text(csv, text_string(&caveats));
    csv_bool(csv, scenario->built_in);
}

void csv_links(Csv *csv, const RuleSet *rules) {
    SCOPED_TEXT text = {0};
    FOR_EACH (link, rules->links, rules->link_count)
        text_addf(&text, "%s%s=%s", text.length ? "; " : "", link->slot.path, link->formula.text);
    csv_text(csv, text_string(&text));
}

void csv_counts(Csv *csv, const RuleSet *rules) {
    SCOPED_TEXT text = {0};
    FOR_EACH (count, rules->counts, rules->count_count)
        text_addf(&text, "%s%s:%s", text.length ? "; " : "", count->name, count->text);
    csv_text(csv, text_string(&text));
}

void csv_end_heading_of(Csv *csv, const RuleSet *rules) {
    if (rules->link_count > 0)
        csv_text(csv, "links");
    if (rules->count_count > 0)
        csv_text(csv, "counts");
    csv_end_row(csv);
}

void csv_end_row_of(Csv *csv, const RuleSet *rules) {
    if (rules->link_count > 0)
        csv_links(csv, rules);
    if (rules->count_count > 0)
        csv_counts(csv, rules);
    csv_end_row(csv);
}
