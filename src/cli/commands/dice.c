#include "base/read/source.h"
#include "cli/lifecycle.h"
#include "report/answers.h"

#include <ctype.h>
#include <string.h>

static void write_odds(Page page, const void *odds) {
    Writer *const writers[] = {write_dice_text, write_dice_csv, write_dice_json};
    writers[page.style.format](page, odds);
}

// Without quotes, the shell makes two words of d{1,2}+1: d1+1 d2+1.
static bool join_words(const Arguments *words, Text *joined, Faults *faults) {
    FOR_EACH (word, words->items, words->count) {
        if (joined->length > 0 && isdigit((unsigned char)joined->bytes[joined->length - 1]) &&
            word->text[strspn(word->text, "0123456789")] == 'd' && strchr(word[-1].text, 'd'))
            return fault(faults, NOWHERE,
                         "%s follows %s with neither a sign nor vs between them. Dice with braces "
                         "need quotes, as in `muster dice 'd{0,0,1,2}'`.",
                         quoted(word->text).text, quoted(word[-1].text).text);
        text_addf(joined, "%s%s", joined->length > 0 ? " " : "", word->text);
    }
    return true;
}

static bool read_side(Call *call, const char *text, size_t length, Notation *notation) {
    Arena *memory = &call->options.memory;
    const char *tidy = tidied(memory, arena_text(memory, text, length));
    Text reason = {0};
    if (!notation_read(memory, tidy, strlen(tidy), notation, &reason) ||
        !dice_within_limits(notation, &reason))
        return fault_from(&call->faults, NOWHERE, &reason);
    if (notation->caution)
        call_remark(call, "%s", notation->caution);
    return true;
}

// Returns how many sides there are, or 0 after a fault.
static int read_sides(Call *call, const char *text, Notation notations[2]) {
    const char *vs = strcasestr(text, "vs");
    if (!vs)
        return read_side(call, text, strlen(text), notations);
    const char *second = vs + strlen("vs") + (vs[2] == '.');
    if (vs == text || !*second || strcasestr(second, "vs"))
        return fault(&call->faults, NOWHERE,
                     "vs stands once, between two rolls, as in `muster dice 2d6+1 vs d12`.");
    bool good = read_side(call, text, (size_t)(vs - text), notations);
    return read_side(call, second, strlen(second), notations + 1) && good ? 2 : 0;
}

static Status dice(Call *call) {
    SCOPED_TEXT text = {0};
    Notation notations[2];
    if (!join_words(&call->options.operands, &text, &call->faults))
        return STATUS_WRONG_INPUT;
    int count = read_sides(call, text_string(&text), notations);
    if (count == 0)
        return STATUS_WRONG_INPUT;
    SCOPED(dice_odds_free) DiceOdds odds = dice_odds_of(notations, count);
    return call_print(call, write_odds, &odds);
}

const Command dice_command = {
    .name = "dice",
    .operands = "NOTATION [vs NOTATION]",
    .summary = "work out the exact odds of any roll of the dice",
    .about = "Gives the exact chance of every total, and of at least that total; with vs, also who "
             "rolls higher. Dice may be added, subtracted, multiplied and divided (rounding down). "
             "Besides d6 and the like there are d%, d66 (tens and units), dav (the average die) "
             "and d{0,0,1,2} (any faces). Put quotes round dice that have any of > < ! * ( or {, "
             "or the shell will take them for its own.",
    EXAMPLES("muster dice 4d6kh3", "Keep the highest three; kl keeps the lowest.",
             "muster dice 2d6+1 vs d12", "Who rolls higher, and how often they tie.",
             "muster dice '10d6>=4'", "How many of ten dice score 4 or more.",
             "muster dice '(2d6)>=9'", "1 if the total is 9 or more, or else 0.",
             "muster dice '(10d6ro1>=3)d6>=4'",
             "Hit on 3, rolling each 1 again once; then a die for each hit, to wound on 4.",
             "muster dice '3d6!' -o odds.json",
             "Each 6 is rolled again and added. `muster plot` draws the file."),
    .options = WRITING_OPTIONS | WITH(DETAILS) | DICE_OPERANDS,
    .fewest = 1,
    .most = SIZE_MAX,
    .perform = dice,
};
