#include "lua/script/syntax.h"

#include "base/names.h"
#include "base/utf8.h"
#include "lua/script/habits.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const Script *script;
    const char *objection; // without its file and line
    const Token *stop;     // where Lua gave up
    Nesting nesting;
    Text advice;
    const char *spot;
} Puzzle;

// Each explanation returns whether it fits, and this is how it says so.
static PRINTF_LIKE(3) bool say(Puzzle *puzzle, const char *spot, const char *format, ...) {
    puzzle->spot = spot;
    TEXT_ADD_ARGUMENTS(&puzzle->advice, format);
    return true;
}

static bool objects(const Puzzle *puzzle, const char *start) {
    return strncmp(puzzle->objection, start, strlen(start)) == 0;
}

static const char *after(const Token *token) {
    return token->text + token->length;
}

static bool explain_other_format(Puzzle *puzzle) {
    const Token *first = puzzle->script->tokens + 1;
    if (objects(puzzle, "attempt to load a binary"))
        return say(puzzle, first->text,
                   "this is compiled Lua. A rules file must be the text that it was made from.");
    if (puzzle->stop != first || !token_is(first, "{"))
        return false;
    if (first[1].type == TOKEN_STRING || token_is(first + 1, "}"))
        return say(
            puzzle, first->text,
            "this is JSON, not Lua. If it is a scenario, give it a name that ends in .json.");
    return say(puzzle, first->text, "the word \"rules\" is missing before this brace.");
}

// Objections that are not about the token at which Lua stopped.
static bool explain_meaning(Puzzle *puzzle) {
    static const struct {
        const char *objection, *word, *advice;
    } cases[] = {
        {"break outside", "break",
         "\"break\" leaves a loop, but this is not inside one. To end the game, return its "
         "outcome."},
        {"no visible label", "goto",
         "this goto has no label to go to, in its own block or one round it. A label is written "
         "::name::."},
        {"<goto ", "goto",
         "this goto jumps past a \"local\". Declare the variable before the goto."},
        {"attempt to assign to const", NULL,
         "this variable was declared <const>, so it cannot be changed."},
        {"too many local", NULL,
         "there are too many local variables: Lua allows 200 in a function. Keep some of them in a "
         "table."},
        {"too many", NULL,
         "this is too long for Lua to read. Split it into shorter conditions and functions."},
        {"function or expression needs", NULL,
         "this is too long for Lua to read. Put the values in a table."},
        {"control structure too long", NULL,
         "this block is too long for Lua to read. Split it into functions."},
        {"C stack overflow", NULL,
         "this is nested too deep: Lua allows about 190 levels of blocks and brackets."},
    };
    const char *at_line = strstr(puzzle->objection, "at line ");
    FOR_EACH (one, cases, COUNT_OF(cases)) {
        if (!objects(puzzle, one->objection))
            continue;
        int line = one->word && at_line ? (int)strtol(at_line + strlen("at line "), NULL, 10)
                                        : puzzle->stop[-1].line;
        size_t spot = script_spot(puzzle->script, line, one->word);
        return say(puzzle, puzzle->script->source->text + spot, "%s", one->advice);
    }
    return false;
}

static bool explain_character(Puzzle *puzzle) {
    static const struct {
        uint32_t first, last;
        const char *name, *remedy;
    } strays[] = {
        {0x2010, 0x2012, "a typesetter's hyphen", "the plain hyphen (-)"},
        {0x2013, 0x2015, "a dash", "one hyphen (-) to subtract, or two (--) to start a comment"},
        {0x2212, 0x2212, "a typesetter's minus sign", "the plain hyphen (-)"},
        {0xFF0D, 0xFF0D, "a full-width minus sign", "the plain hyphen (-)"},
        {0xD7, 0xD7, "a multiplication sign", "*"},
        {0xF7, 0xF7, "a division sign", "/"},
        {0x2260, 0x2260, "a sign for \"is not equal to\"", "~="},
        {0x2264, 0x2264, "a sign for \"is at most\"", "<="},
        {0x2265, 0x2265, "a sign for \"is at least\"", ">="},
        {0x2026, 0x2026, "an ellipsis", "two plain dots (..) to join texts"},
        {0xBC, 0xBE, "a fraction", "a number such as 0.5 or 1/2"},
        {0xB2, 0xB3, "a raised figure", "a power such as x ^ 2"},
        {0x2032, 0x2033, "a sign for feet or inches", "a number alone, or \" round a text"},
        {0x3001, 0x3001, "an ideographic comma", "the plain comma (,)"},
        {'`', '`', "a backtick", "\" round a text"},
        {'\\', '\\', "a backslash", "/ to divide, and nothing to go on to the next line"},
    };
    const char *spot = puzzle->stop->text, *next = spot;
    uint32_t code = puzzle->stop->type == TOKEN_SYMBOL ? utf8_next(&next) : '=';
    ShortText shown = token_text(puzzle->stop);
    FOR_EACH (stray, strays, COUNT_OF(strays))
        if (code >= stray->first && code <= stray->last)
            return say(puzzle, spot, "%s is %s, which Lua cannot read. Type %s.", shown.text,
                       stray->name, stray->remedy);
    if (code >= 0xFF01 && code <= 0xFF5E)
        return say(puzzle, spot,
                   "%s is a full-width character, which Lua cannot read. Type the plain %c.",
                   shown.text, (char)(code - 0xFF01 + '!'));
    if ((code >= 0xC0 && code < 0x2000) || (code >= 0x3040 && code < 0xD800))
        return say(puzzle, spot,
                   "a name may hold only the letters a to z, digits and underscores, so not %s. "
                   "Within quotation marks, any letter will do.",
                   shown.text);
    if (code < ' ' || code > '~' || code == '$' || code == '@')
        return say(puzzle, spot,
                   "the character %s (U+%04X) means nothing in Lua. Delete it, or put it within "
                   "quotation marks.",
                   shown.text, code == UTF8_INVALID ? 0xFFFD : code);
    return false;
}

static bool explain_number(Puzzle *puzzle) {
    ShortText number = token_text(puzzle->stop);
    const char *spot = puzzle->stop->text, *rest = number.text + strspn(number.text, "0123456789");
    if (!objects(puzzle, "malformed number"))
        return false;
    if (tolower((unsigned char)rest[0]) == 'd' &&
        (isdigit((unsigned char)rest[1]) || !strcmp(rest + 1, "av")))
        return say(puzzle, spot,
                   "dice need quotation marks: write \"%s\", or roll(\"%s\") to roll them.",
                   number.text, number.text);
    if (strstr(rest, ".."))
        return say(puzzle, spot,
                   "%s is not a number. To count, write for i = 1, 10 do. To join a number to a "
                   "text, put a space before the two dots.",
                   number.text);
    return say(puzzle, spot,
               "%s is neither a number nor a name. A number takes no unit, a name cannot start "
               "with a digit, and multiplying needs a *.",
               number.text);
}

static const char *last_comment(const Token *last) {
    const char *comment = after(last);
    for (const char *at = comment; (at = strstr(at, "--")); at = past_comment(at))
        comment = at;
    return comment;
}

static bool explain_text(Puzzle *puzzle) {
    const Token *text = puzzle->stop - (puzzle->stop->type == TOKEN_END);
    if (objects(puzzle, "unfinished long comment"))
        return say(puzzle, last_comment(text),
                   "the comment that starts here never ends: its ]] is missing.");
    if (objects(puzzle, "unfinished long string"))
        return say(puzzle, text->text, "the text that starts here never ends: its ]] is missing.");
    if (objects(puzzle, "unfinished string"))
        return say(puzzle, text->text,
                   "the text that starts here has no closing quote (%c) on its line.", *text->text);
    const char *backslash = text->type == TOKEN_STRING && *text->text != '['
                                ? memchr(text->text, '\\', (size_t)text->length)
                                : NULL;
    return backslash &&
           (strstr(puzzle->objection, "escape") || objects(puzzle, "hexadecimal") ||
            objects(puzzle, "missing") || objects(puzzle, "UTF-8")) &&
           say(puzzle, backslash,
               "a backslash in this text starts no escape that Lua knows. For a backslash itself, "
               "write \\\\.");
}

static bool explain_by_table(Puzzle *puzzle,
                             const Token *(*find)(const Token *, const Nesting *, Text *)) {
    const Token *marked = find(puzzle->stop, &puzzle->nesting, &puzzle->advice);
    puzzle->spot = marked ? marked->text : NULL;
    return marked != NULL;
}

static bool explain_habit(Puzzle *puzzle) {
    return explain_by_table(puzzle, find_habit);
}

static bool explain_slip(Puzzle *puzzle) {
    return explain_by_table(puzzle, find_slip);
}

// A name that the file uses only once, and that is a letter away from one of the keywords.
static bool explain_word(Puzzle *puzzle, const Token *word, const char *const *keywords) {
    if (word->type != TOKEN_NAME || token_is_any(word + 1, STRINGS("=", ".", ",", "[", ":")))
        return false;
    ShortText typed = token_text(word);
    Guess guess = {.typed = typed.text};
    guess_offer_all(&guess, keywords);
    int uses = 0;
    FOR_EACH (token, puzzle->script->tokens, puzzle->script->token_count)
        uses += token_is(token, typed.text);
    return guess.distance == 1 && uses == 1 &&
           say(puzzle, word->text, "Lua has no word \"%s\". Did you mean \"%s\"?", typed.text,
               guess.nearest.text);
}

static const Token *first_on_line(const Token *token) {
    while (token->type != TOKEN_END && !starts_line(token))
        token--;
    return token;
}

static bool explain_spelling(Puzzle *puzzle) {
    const char *const *starters = STRINGS("if", "else", "elseif", "end", "for", "while", "repeat",
                                          "until", "function", "local", "return", "break");
    const Token *stop = puzzle->stop, *open = puzzle->nesting.innermost;
    if (puzzle->nesting.header)
        return explain_word(puzzle, stop, STRINGS("then", "do", "and", "or", "in"));
    return !(open && open->type == TOKEN_SYMBOL) &&
           (explain_word(puzzle, first_on_line(stop), starters) ||
            explain_word(puzzle, first_on_line(stop - 1), starters));
}

static const Token *later_on_line(const Token *token, const char *word) {
    for (int line = token->line; token->type != TOKEN_END && token->line == line; token++)
        if (token_is(token, word))
            return token;
    return NULL;
}

static bool say_unclosed(Puzzle *puzzle, const Token *opener) {
    const Token *outside = first_outside(puzzle->script, opener, puzzle->stop);
    const char *mark = opener->type == TOKEN_KEYWORD ? "\"" : "";
    say(puzzle, opener->text, "this %s%s%s is never closed: its %s%s%s is missing.", mark,
        token_text(opener).text, mark, mark, closer_of(opener), mark);
    bool is_bare = outside && *mark &&
                   token_is_any(outside - 1, STRINGS("then", "do", "repeat",
                                                     token_is(opener, "function") ? ")" : NULL));
    if (outside && outside[-1].line == opener->line && !is_bare)
        return say(puzzle, opener->text, " It seems to belong on this line.");
    if (outside && indent_of(puzzle->script, outside - 1) > indent_of(puzzle->script, opener))
        return say(puzzle, opener->text, " By the indentation, it belongs after line %d.",
                   outside[-1].line);
    if (outside && *mark)
        return say(
            puzzle, opener->text,
            " Or a block within it lacks one: indent each block, and muster can tell which.");
    return true;
}

static bool explain_bracket(Puzzle *puzzle) {
    const Token *open = puzzle->nesting.bracket, *cut_short = puzzle->nesting.bracket_cut_short;
    const Token *stop = puzzle->stop;
    bool is_closer = token_is_any(stop, STRINGS(")", "]", "}"));
    if (open && unclosed_count(puzzle->script, open) > 0) {
        if (is_closer && open == puzzle->nesting.innermost && open->line == stop->line &&
            !token_is(stop, closer_of(open)))
            return say(puzzle, stop->text, "a %s is wanted here, to close the %c before it.",
                       closer_of(open), *open->text);
        return say_unclosed(puzzle,
                            cut_short && *cut_short->text == *open->text ? cut_short : open);
    }
    const Nesting *nesting = &puzzle->nesting;
    if (nesting->early_brace && unclosed_count(puzzle->script, nesting->early_braced) < 0)
        return say(puzzle, nesting->early_brace->text,
                   "this } closes the bracket on line %d too soon. Delete it, or put in the { that "
                   "it should close.",
                   nesting->early_braced->line);
    if (is_closer && !(open && token_is(stop, closer_of(open))))
        return say(puzzle, stop->text,
                   "this %c closes nothing. Delete it, or put in the bracket that it should close.",
                   *stop->text);
    return false;
}

static bool explain_comma(Puzzle *puzzle) {
    const Token *open = puzzle->nesting.innermost, *stop = puzzle->stop;
    if (!open || open->type != TOKEN_SYMBOL || !ends_value(stop - 1) || !starts_value(stop))
        return false;
    bool words = stop->type == TOKEN_NAME && stop[-1].type == TOKEN_NAME && !starts_line(stop);
    return say(puzzle, after(stop - 1), "a comma is missing here.%s",
               words ? " Or, if these are words, put them in quotation marks; a name has no spaces."
                     : "");
}

static bool explain_header(Puzzle *puzzle) {
    const Token *header = puzzle->nesting.header, *stop = puzzle->stop;
    if (header && token_is(header, "for") && !objects(puzzle, "'do'") && stop->type != TOKEN_SYMBOL)
        return say(puzzle, header->text,
                   "write for i = 1, 10 do to count, or for _, unit in ipairs(units) do to go "
                   "through a list.");
    if (objects(puzzle, "'(' expected"))
        return say(puzzle, after(stop - 1),
                   "a function has a name of one word and then brackets, as in function play(p).");
    if (!header && later_on_line(stop, "then") && !later_on_line(stop, "if") &&
        !later_on_line(stop, "elseif"))
        return say(puzzle, later_on_line(stop, "then")->text,
                   "this \"then\" has no \"if\" or \"elseif\" before it. An \"else\" takes no "
                   "condition and no \"then\".");
    if (!header || !(objects(puzzle, "'then'") || objects(puzzle, "'do'")))
        return false;
    const char *wanted = objects(puzzle, "'then'") ? "then" : "do";
    ShortText keyword = token_text(header);
    if (token_is_any(stop, STRINGS("then", "do")))
        return say(puzzle, stop->text, "\"%s\" goes with \"%s\", not \"%s\".", keyword.text, wanted,
                   token_text(stop).text);
    if (!starts_line(stop) && later_on_line(stop, wanted))
        return say(puzzle, stop->text,
                   "something is missing before \"%s\", such as ==, a comma, \"and\" or "
                   "\"or\". A name has no spaces.",
                   token_text(stop).text);
    return say(puzzle, after(stop - 1), "\"%s\" is missing here: write %s ... %s.", wanted,
               keyword.text, wanted);
}

static const Token *last_return(const Puzzle *puzzle) {
    const Token *token = puzzle->stop - 1;
    while (token->type != TOKEN_END && !token_is(token, "return"))
        token--;
    return token;
}

static bool explain_extra_end(Puzzle *puzzle) {
    const Nesting *nesting = &puzzle->nesting;
    const Token *stop = puzzle->stop;
    if (nesting->early_end)
        return say(puzzle, nesting->early_end->text,
                   "this \"end\" seems to be one too many: it closes the \"%s\" on line %d, which "
                   "is indented less. Delete it, or put in the line that should open its block.",
                   token_text(nesting->early_ended).text, nesting->early_ended->line);
    if (token_is(stop, "end"))
        return say(puzzle, stop->text,
                   "this \"end\" has nothing to close. Delete it, or put in the \"function\", "
                   "\"if\", \"for\" or \"while\" that it should close.");
    return say(puzzle, stop->text, "this \"%s\" belongs to no open \"%s\". %s",
               token_text(stop).text, token_is(stop, "until") ? "repeat" : "if",
               token_is(stop, "until")
                   ? "A loop is repeat ... until, or while ... do ... end."
                   : "The order is if, any elseif, one else, and only then \"end\".");
}

static bool explain_block(Puzzle *puzzle) {
    const Nesting *nesting = &puzzle->nesting;
    const Token *stop = puzzle->stop, *open = nesting->innermost;
    if (!objects(puzzle, "'end'") && !objects(puzzle, "'until'") && !objects(puzzle, "<eof>"))
        return false;
    bool outside = open && (stop->type == TOKEN_END || token_is_any(stop, STRINGS(")", "}", ",")) ||
                            first_outside(puzzle->script, open, stop));
    if (outside && nesting->else_if)
        return say(puzzle, nesting->else_if->text,
                   "write \"elseif\" as one word. As two, it opens a second \"if\", which needs an "
                   "\"end\" of its own.");
    if (outside)
        return say_unclosed(puzzle, nesting->block_cut_short ? nesting->block_cut_short : open);
    if (open && token_is(open, "repeat") && token_is(stop, "end"))
        return say(
            puzzle, stop->text,
            "the \"repeat\" on line %d closes with \"until\" and a condition, not with \"end\".",
            open->line);
    if (token_is_any(stop, STRINGS("end", "else", "elseif", "until")))
        return explain_extra_end(puzzle);
    if (last_return(puzzle)->line == stop->line)
        return say(puzzle, stop->text,
                   "nothing may follow the value of a \"return\" but the \"end\" of its block. "
                   "Words go in quotation marks, as in return \"win_a\".");
    return say(puzzle, stop->text,
               "this can never be reached: the \"return\" on line %d must be the last thing in its "
               "block. Move this above it, or put in a missing \"end\".",
               last_return(puzzle)->line);
}

static bool explain_anything(Puzzle *puzzle) {
    const Token *stop = puzzle->stop;
    ShortText last = token_text(stop - 1), word = token_text(stop);
    if (objects(puzzle, "syntax error") && stop[-1].type == TOKEN_NAME) {
        if (strncmp(after(stop - 1), "--", 2) == 0)
            return say(puzzle, after(stop - 1),
                       "two hyphens start a comment. To take one away, write %s = %s - 1.",
                       last.text, last.text);
        if (stop->type == TOKEN_NAME && !starts_line(stop))
            return say(puzzle, stop[-1].text,
                       "Lua cannot read \"%s %s\". A note needs -- before it, a call needs "
                       "brackets, and a name has no spaces.",
                       last.text, word.text);
        return say(puzzle, stop[-1].text,
                   "\"%s\" does nothing by itself. To call it, write %s(); to give it a value, "
                   "write %s = ...",
                   last.text, last.text, last.text);
    }
    if (objects(puzzle, "function arguments"))
        return say(
            puzzle, stop[-2].text,
            "a colon does not belong here. A field is reached with a dot, as in p.redcoats.");
    if (stop->type == TOKEN_END)
        return say(puzzle, after(stop - 1),
                   "the file ends in the middle of something. Is the rest of it missing?");
    if (objects(puzzle, "<name>"))
        return say(puzzle, stop->text,
                   "a name is wanted here, and %s cannot be one. A name starts with a letter, and "
                   "is not one of Lua's own words.",
                   word.text);
    const char *expected = strstr(puzzle->objection, "' expected");
    if (expected && *puzzle->objection == '\'')
        return say(puzzle, stop->text, "Lua expects %.*s here, not %s.",
                   (int)(expected + 1 - puzzle->objection), puzzle->objection, word.text);
    if (objects(puzzle, "unexpected symbol") || objects(puzzle, "syntax error"))
        return say(puzzle, stop->text,
                   "Lua did not expect %s here. A statement gives a name a value, calls a "
                   "function, or starts with a word such as if, while or return.",
                   word.text);
    return say(puzzle, stop->text, "Lua cannot read this: %s.", puzzle->objection);
}

// Lua has always read one byte more than its latest token.
static const Token *stopping_token(const Script *script, const Objection *objection) {
    const Token *token = script->tokens + 1;
    const char *colon = strchr(objection->words.text, ':');
    if (objection->bytes_read == 0)
        return script_line(script, colon ? (int)strtol(colon + 1, NULL, 10) : 1);
    bool at_end = objection->bytes_read > script->source->length &&
                  strstr(objection->words.text, "near <eof>");
    while (token->type != TOKEN_END &&
           (at_end || (token[1].type != TOKEN_END &&
                       spot_of(script, token + 1) + 2 <= objection->bytes_read)))
        token++;
    return token;
}

bool explain_syntax(const Script *script, const Objection *objection, Faults *faults) {
    static bool (*const explanations[])(Puzzle *) = {
        explain_other_format, explain_meaning, explain_character, explain_habit, explain_spelling,
        explain_number,       explain_text,    explain_bracket,   explain_comma, explain_header,
        explain_block,        explain_slip,    explain_anything};
    Puzzle puzzle = {script, objection->words.text, stopping_token(script, objection), {0}, {0},
                     NULL};
    if (objects(&puzzle, CHUNK_NAME ":"))
        puzzle.objection +=
            strlen(CHUNK_NAME) + strspn(puzzle.objection + strlen(CHUNK_NAME), ":0123456789 ");
    puzzle.nesting = nesting_at(script, puzzle.stop);
    for (int i = 0; !explanations[i](&puzzle);)
        i++;
    Place place = {script->source, (size_t)(puzzle.spot - script->source->text), NULL};
    return fault_from(faults, place, &puzzle.advice);
}
