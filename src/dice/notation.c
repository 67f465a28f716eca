// sum     = product { ("+" | "-") product }
// product = signed { ("*" | "/") signed }
// signed  = { "+" | "-" } ( [group] die { modifier } | group ) [comparison score]
// group   = number | "(" sum ")"
#include "dice/notation.h"

#include "dice/spelling.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    Arena *memory;
    Notation *notation;
    Text *reason;
    char typed[LONGEST_NOTATION + 1], plain[LONGEST_NOTATION + 1];
    uint16_t origin[LONGEST_NOTATION + 1]; // where in `typed` each byte of `plain` came from
    const char *at;                        // in `plain`
} Parser;

// The operands of one sum, to tell whether a comparison among them could be read in two ways.
typedef struct {
    int operators, signs_between, comparisons;
    const char *start, *mark, *end; // of the first comparison
} Operands;

static Term *read_sum(Parser *parser);

static bool take(Parser *parser, const char *mark) {
    size_t length = strlen(mark);
    bool found = strncmp(parser->at, mark, length) == 0;
    parser->at += found ? length : 0;
    return found;
}

// Messages

static void add_quoted(Text *text, const char *words) {
    text_add_char(text, '"');
    text_add_printable(text, shortf("%s", words).text);
    text_add_char(text, '"');
}

PRINTF_LIKE(3) static void *refuse(Parser *parser, const char *where, const char *format, ...) {
    Text *reason = parser->reason;
    text_add(reason, "In ");
    add_quoted(reason, parser->typed);
    if (!*where) {
        text_add(reason, ", at the end");
    } else if (where > parser->plain) {
        text_add(reason, ", at ");
        add_quoted(reason, parser->typed + parser->origin[where - parser->plain]);
    }
    text_add(reason, ": ");
    TEXT_ADD_ARGUMENTS(reason, format);
    return NULL;
}

static void caution(Parser *parser, Text words) {
    parser->notation->caution =
        memcpy(arena_allocate(parser->memory, words.length + 1, 1), words.bytes, words.length);
    text_free(&words);
}

static ShortText part(const char *start, const char *end) {
    return shortf("%.*s", (int)(end - start), start);
}

static void *refuse_leftover(Parser *parser) {
    const char *at = parser->at;
    if (!*at)
        return refuse(parser, at, "a closing bracket is missing.");
    if (*at == ')')
        return refuse(parser, at, "this bracket was never opened.");
    if (*at == '.' || *at == ',')
        return refuse(parser, at, "only whole numbers will do, without commas. Half is /2.");
    if (strchr("<>=", *at))
        return refuse(parser, at, "a second comparison needs brackets, as in (10d6>=4)>=3.");
    if (*at == ' ' || *at == '(' || is_digit(*at) || (*at == 'd' && is_digit(at[1])))
        return refuse(parser, at,
                      "a sign such as + or * is missing. A rolled number of dice goes in "
                      "brackets, as in (d3)d6.");
    return refuse(parser, at,
                  "this is not dice notation. Dice may be followed by kh3 or kl1 (keep the highest "
                  "or lowest), ro1 (roll again), ! (explode) and then >=4 (count).");
}

// Terms and their bounds

static Term *new_term(Parser *parser, Term term) {
    return memcpy(arena_allocate(parser->memory, 1, sizeof term), &term, sizeof term);
}

static Term *new_number(Parser *parser, int64_t number) {
    return new_term(parser, (Term){TERM_NUMBER, .bounds = {number, number}});
}

// Each operation is at its least and greatest at a corner.
static bool bound(Parser *parser, const char *where, TermKind kind, Bounds a, Bounds b,
                  Bounds *bounds) {
    *bounds = (Bounds){INT64_MAX, INT64_MIN};
    for (int corner = 0; corner < 4; corner++) {
        int64_t x = corner & 1 ? a.highest : a.lowest, y = corner & 2 ? b.highest : b.lowest;
        bool overflows = kind == TERM_MULTIPLY && fabs((double)x * (double)y) > 1e18;
        int64_t total = overflows ? INT64_MAX : term_apply(kind, x, y);
        if (llabs(total) > LARGEST_TOTAL)
            return refuse(parser, where, "the total could pass the limit of %s.",
                          with_commas(LARGEST_TOTAL).text);
        bounds->lowest = total < bounds->lowest ? total : bounds->lowest;
        bounds->highest = total > bounds->highest ? total : bounds->highest;
    }
    return true;
}

static Term *combine(Parser *parser, const char *where, TermKind kind, const Term *left,
                     const Term *right) {
    Term term = {kind, .left = left, .right = right};
    if (!right)
        return NULL;
    if (kind == TERM_DIVIDE && in_bounds(0, right->bounds))
        return refuse(parser, where, "what divides must be always above 0, or always below it.");
    if (!bound(parser, where, kind, left->bounds, right->bounds, &term.bounds))
        return NULL;
    if (left->kind == TERM_NUMBER && right->kind == TERM_NUMBER)
        return new_number(parser, term.bounds.lowest);
    return new_term(parser, term);
}

static Bounds bounds_of_test(Bounds values, Bounds passing) {
    return (Bounds){in_bounds(values.lowest, passing) && in_bounds(values.highest, passing),
                    values.lowest <= passing.highest && values.highest >= passing.lowest};
}

static bool bound_dice(Parser *parser, const char *where, Term *dice) {
    Bounds count = dice->left->bounds, each = dice->die.bounds;
    Bounds kept = {least(dice_to_roll(count.lowest), dice->keep),
                   least(dice_to_roll(count.highest), dice->keep)};
    return bound(parser, where, TERM_MULTIPLY, kept,
                 dice->tested ? bounds_of_test(each, dice->passing) : each, &dice->bounds);
}

// Numbers and dice

static bool read_number(Parser *parser, const char *what, int64_t most, int64_t *number) {
    const char *start = parser->at;
    if (!is_digit(*start))
        return refuse(parser, start, "%s should come here.", what);
    for (*number = 0; is_digit(*parser->at); parser->at++) {
        *number = *number * 10 + (*parser->at - '0');
        if (*number > most)
            return refuse(parser, start, "this is over the limit of %s.",
                          with_commas((uint64_t)most).text);
    }
    return true;
}

static bool read_signed_number(Parser *parser, const char *what, int64_t most, int64_t *number) {
    bool negative = !take(parser, "+") && take(parser, "-");
    if (!read_number(parser, what, most, number))
        return false;
    *number = negative ? -*number : *number;
    return true;
}

static int by_face(const void *a, const void *b) {
    return *(const int *)a - *(const int *)b;
}

static bool read_faces(Parser *parser, Die *die) {
    int *faces = arena_allocate(parser->memory, strlen(parser->at) / 2 + 1, sizeof *faces);
    do {
        int64_t face = 0;
        if (!read_signed_number(parser, "a face, as in d{0,0,1,2},", LARGEST_FACE, &face))
            return false;
        faces[die->sides++] = (int)face;
    } while (take(parser, ","));
    if (!take(parser, "}"))
        return refuse(parser, parser->at, "a comma or } should come here, as in d{0,0,1,2}.");
    qsort(faces, (size_t)die->sides, sizeof *faces, by_face);
    die->faces = faces;
    return true;
}

static bool read_sides(Parser *parser, bool counted, Die *die) {
#define TENS(tens) tens##1, tens##2, tens##3, tens##4, tens##5, tens##6
    static const int d66[] = {TENS(1), TENS(2), TENS(3), TENS(4), TENS(5), TENS(6)};
    const char *start = parser->at - 1;
    int64_t sides = 0;
    if (!read_number(parser, "the number of sides, as in d6,", LARGEST_FACE, &sides))
        return false;
    die->sides = (int)sides;
    if (sides == 0)
        return refuse(parser, start, "a die needs at least one side.");
    if (!could_be_digit_dice(sides))
        return true;
    ShortText digits = digit_dice_spelt_out(die->sides);
    if (counted)
        caution(parser, text_format("With a number before it, d%d has %d sides. A die for each "
                                    "digit is %s.",
                                    die->sides, die->sides, digits.text));
    else if (sides == 66)
        *die = (Die){.sides = COUNT_OF(d66), .faces = d66};
    else
        return refuse(parser, start,
                      "d%d can mean two things. Write %s for a die for each digit, or 1d%d for "
                      "one die of %d sides.",
                      die->sides, digits.text, die->sides, die->sides);
    return true;
}

static bool read_die(Parser *parser, bool counted, Die *die) {
    static const int average[] = {2, 3, 3, 4, 4, 5};
    if (take(parser, "%"))
        die->sides = 100;
    else if (take(parser, "av"))
        *die = (Die){.sides = COUNT_OF(average), .faces = average};
    else if (!(take(parser, "{") ? read_faces(parser, die) : read_sides(parser, counted, die)))
        return false;
    die->reroll_up_to = INT64_MIN;
    die->most_rolls = 1;
    die->bounds = (Bounds){die_face(die, 0), die_top_face(die)};
    return true;
}

int die_top_faces(const Die *die) {
    int count = 1;
    while (count < die->sides && die_face(die, die->sides - 1 - count) == die_top_face(die))
        count++;
    return count;
}

static bool explode(Parser *parser, Die *die) {
    const char *mark = parser->at - 1;
    if (*parser->at == '=')
        return refuse(parser, mark, "there is no \"not equal\". Compare with >=, <=, >, < or =.");
    if (die_top_faces(die) == die->sides)
        return refuse(parser, mark, "this die always shows its top face, so it would never stop.");
    if (die_top_face(die) <= 0)
        return refuse(parser, mark, "only a die whose top face is above 0 can explode.");
    double again = (double)die_top_faces(die) / die->sides, left = again;
    for (; left >= 0x1p-80; die->most_rolls++)
        left *= again;
    die->bounds.highest *= die->most_rolls;
    parser->notation->explodes = true;
    return true;
}

static bool read_keep(Parser *parser, Term *dice) {
    int64_t keep = 1;
    dice->keeps_lowest = parser->at[-1] == 'l';
    if (is_digit(*parser->at) && !read_number(parser, "a number", LARGEST_HANDFUL, &keep))
        return false;
    dice->keep = (int)keep;
    return true;
}

// In any order, but once each.
static bool read_modifiers(Parser *parser, Term *dice) {
    enum { KEEP = 1, REROLL = 2, EXPLODE = 4 };
    for (int seen = 0;;) {
        const char *start = parser->at;
        int which = take(parser, "kh") || take(parser, "kl") ? KEEP
                    : take(parser, "ro")                     ? REROLL
                    : take(parser, "!")                      ? EXPLODE
                                                             : 0;
        if (!which)
            return true;
        if (seen & which)
            return refuse(parser, start, "the same dice cannot be told this twice.");
        seen |= which;
        if (!(which == KEEP      ? read_keep(parser, dice)
              : which == EXPLODE ? explode(parser, &dice->die)
                                 : read_signed_number(parser, "the highest face to roll again",
                                                      LARGEST_FACE, &dice->die.reroll_up_to)))
            return false;
    }
}

static Term *read_dice(Parser *parser, const char *start, const Term *count) {
    Term dice = {TERM_DICE, .left = count ? count : new_number(parser, 1), .keep = LARGEST_HANDFUL};
    if (dice.left->bounds.highest > LARGEST_HANDFUL)
        return refuse(parser, start, "the limit is %s dice at once.",
                      with_commas(LARGEST_HANDFUL).text);
    bool good = read_die(parser, count != NULL, &dice.die) && read_modifiers(parser, &dice) &&
                bound_dice(parser, start, &dice);
    return good ? new_term(parser, dice) : NULL;
}

static Term *read_group(Parser *parser) {
    int64_t number = 0;
    if (!take(parser, "("))
        return read_number(parser, "a number or dice such as 2d6", LARGEST_TOTAL, &number)
                   ? new_number(parser, number)
                   : NULL;
    Term *sum = read_sum(parser);
    return !sum || take(parser, ")") ? sum : refuse_leftover(parser);
}

// Comparisons

static bool read_score(Parser *parser, int64_t *score) {
    const char *start = parser->at;
    bool rolled = *start == 'd';
    if (*start == '(') {
        const Term *sum = read_group(parser);
        if (!sum)
            return false;
        *score = sum->bounds.lowest;
        rolled = sum->kind != TERM_NUMBER;
    } else if (!rolled &&
               !read_signed_number(parser, "a score, as in 10d6>=4,", LARGEST_TOTAL, score)) {
        return false;
    }
    if (rolled || *parser->at == 'd')
        return refuse(parser, start,
                      "a score is a number, not dice. One roll beats another in (2d6-d12)>0, and "
                      "hits are rolled again in (10d6>=3)d6>=4.");
    return true;
}

static bool read_passing(Parser *parser, Bounds *passing) {
    bool above = take(parser, ">"), below = !above && take(parser, "<");
    bool equal = take(parser, "==") || take(parser, "=");
    int64_t score = 0;
    if (!read_score(parser, &score))
        return false;
    *passing = (Bounds){below ? INT64_MIN : score + !equal, above ? INT64_MAX : score - !equal};
    return true;
}

static Term *count_dice(Parser *parser, const char *start, const char *mark, Term *dice,
                        Bounds passing) {
    if (passing.lowest > dice->die.bounds.highest && passing.lowest <= dice->bounds.highest)
        caution(parser, text_format("%s counts single dice, and none can score so much. To test "
                                    "their total, write (%s)%s.",
                                    part(start, parser->at).text, part(start, mark).text,
                                    part(mark, parser->at).text));
    dice->tested = true;
    dice->passing = passing;
    return bound_dice(parser, start, dice) ? dice : NULL;
}

static Term *read_compared(Parser *parser, Operands *operands) {
    const char *start = parser->at;
    Term *term = *start == 'd' ? NULL : read_group(parser);
    if (!term && *start != 'd')
        return NULL;
    if (is_digit(*start) && take(parser, "xd")) {
        parser->at--;
        caution(parser, text_format("An x before a die gives the number of dice: 2xd6 is 2d6. "
                                    "To double one die, write 2*d6."));
    }
    bool is_dice = take(parser, "d");
    term = is_dice ? read_dice(parser, start, term) : term;
    const char *mark = parser->at;
    if (!term || !*mark || !strchr("<>=", *mark))
        return term;
    Bounds passing;
    if (!read_passing(parser, &passing))
        return NULL;
    if (operands->comparisons++ == 0)
        operands->start = start, operands->mark = mark, operands->end = parser->at;
    if (is_dice)
        return count_dice(parser, start, mark, term, passing);
    return new_term(parser, (Term){TERM_TEST, bounds_of_test(term->bounds, passing), term,
                                   .tested = true, .passing = passing});
}

// Arithmetic

static Term *read_signed(Parser *parser, Operands *operands) {
    const char *sign = parser->at;
    if (take(parser, "+"))
        return read_signed(parser, operands);
    if (!take(parser, "-"))
        return read_compared(parser, operands);
    operands->operators++;
    const Term *term = read_signed(parser, operands);
    return combine(parser, sign, TERM_SUBTRACT, new_number(parser, 0), term);
}

static Term *read_product(Parser *parser, Operands *operands) {
    Term *product = read_signed(parser, operands);
    while (product && (take(parser, "*") || take(parser, "x") || take(parser, "/"))) {
        const char *sign = parser->at - 1;
        operands->operators++;
        product = combine(parser, sign, *sign == '/' ? TERM_DIVIDE : TERM_MULTIPLY, product,
                          read_signed(parser, operands));
    }
    return product;
}

static void *refuse_ambiguity(Parser *parser, const char *start, const Operands *first) {
    const char *mark = first->mark, *end = parser->at;
    if (first->start == start)
        return refuse(parser, first->end,
                      "it is not clear where the score ends. Put the comparison in brackets, as in "
                      "(%s)%s, or else the score.",
                      part(start, first->end).text, part(first->end, end).text);
    return refuse(parser, mark,
                  "it is not clear what is compared. Write (%s)%s to test the total, or count "
                  "single dice in brackets of their own, as in 1+(10d6>=4).",
                  part(start, mark).text, part(mark, first->end).text);
}

// A comparison must stand alone, or be added to others: 3d6>=4 + 2d6>=5 can mean only one thing.
static Term *read_sum(Parser *parser) {
    const char *start = parser->at;
    Operands operands = {0};
    Term *sum = read_product(parser, &operands);
    while (sum && (take(parser, "+") || take(parser, "-"))) {
        const char *sign = parser->at - 1;
        operands.signs_between++;
        sum = combine(parser, sign, *sign == '+' ? TERM_ADD : TERM_SUBTRACT, sum,
                      read_product(parser, &operands));
    }
    if (sum && operands.comparisons > 0 &&
        (operands.operators > 0 || operands.comparisons <= operands.signs_between))
        return refuse_ambiguity(parser, start, &operands);
    return sum;
}

bool notation_read(Arena *memory, const char *text, size_t length, Notation *notation,
                   Text *reason) {
    *notation = (Notation){0};
    if (length > LONGEST_NOTATION) {
        text_addf(reason, "Dice notation may be up to %d characters long.", LONGEST_NOTATION);
        return false;
    }
    Parser parser = {.memory = memory, .notation = notation, .reason = reason};
    for (size_t i = 0; i < length; i++)
        parser.typed[i] = (char)(text[i] ? text[i] : '\1');
    spell_plainly(parser.typed, parser.plain, parser.origin);
    parser.at = parser.plain;
    const Term *root = read_sum(&parser);
    notation->root = root && *parser.at ? refuse_leftover(&parser) : root;
    size_t size = strlen(parser.plain) + 1;
    notation->text = memcpy(arena_allocate(memory, size, 1), parser.plain, size);
    return notation->root != NULL;
}
