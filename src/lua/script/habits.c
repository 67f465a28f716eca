// A pattern is a row of words, each with its choices between bars. A word in capitals is a class of
// tokens. After ? comes the token at which Lua stopped, and after @ the one to mark, if that is not
// the first. In the advice, $1 is what the first word matched, and $l the same in small letters.
#include "lua/script/habits.h"

#include "base/names.h"

#include <ctype.h>
#include <string.h>

enum {
    IN_TABLE = 1,
    IN_BRACKETS = 2,
    IN_HEADER = 4, // before a `then` or a `do`
    STARTS_LINE = 8,
    ENDS_LINE = 16,
    ON_THE_LINE = 32, // where Lua stopped
    TOUCHING = 64     // no space follows the first word
};
enum { MOST_WORDS = 4, FURTHEST_BACK = 200 };

typedef struct {
    const char *pattern;
    unsigned when;
    const char *advice;
} Case;

#define COMMENT "a comment starts with two hyphens (--), not with $1."
#define ONE_HYPHEN "a comment starts with two hyphens (--), not one."
#define CAPITALS "Lua's own words are in small letters: write \"$l\", not \"$1\"."
#define KEYWORD(n)                                                                                 \
    "\"$" #n "\" is one of Lua's own words, so it cannot be a name. Choose another, such as $" #n  \
    "_at."
#define BRACES                                                                                     \
    "a block takes no braces. Write if ... then ... end, while ... do ... end or function f() "    \
    "... end."
#define COLON "an entry takes = and not a colon, and its name needs no quotes: { default = 12 }."
#define COUNTING "to count from 1 to 10, write for i = 1, 10 do ... end."
#define PERCENT "a number takes no % sign. Write $1 / 100, as in chance($1 / 100)."
#define PLUS                                                                                       \
    "if this is a score of $1 or more, write $1 alone, as in hits(men, $1). If it is a sum, a "    \
    "number is missing after the +."
#define ONE_WORD "a name is one word, of letters, digits and underscores: write $1_"

static const Case habits[] = {
    {"//|#", STARTS_LINE, COMMENT},
    {"?//|#", 0, COMMENT},
    {"//|# NAME NAME|for|in|if|while|not|until", 0, COMMENT},
    {"// ?KEYWORD", 0, COMMENT},
    {"/*", 0,
     "a comment starts with two hyphens (--). One of several lines goes between --[[ and ]]."},
    {"NUMBER UNCLOSED", TOUCHING, "a number takes no sign for inches or feet: write $1 alone."},
    {"TEXT @?NAME|NUMBER|KEYWORD", TOUCHING,
     "a text ends just before this word. Is a quotation mark missing earlier on the line? A mark "
     "that belongs within a text needs a backslash before it."},
    {"CAPITALS ?ANY", 0, CAPITALS},
    {"?CAPITALS", 0, CAPITALS},
    {"CAPITALS", STARTS_LINE | ON_THE_LINE, CAPITALS},
    {"elif|elsif|Elif|otherwise ?ANY", 0,
     "write \"elseif\" before another condition, or \"else\" before none. Lua has no \"$1\"."},
    {"elif|elsif|Elif", STARTS_LINE | ON_THE_LINE, "write \"elseif\", not \"$1\"."},
    {"endif|EndIf|endwhile|endfor|fi|wend|Wend|next|Next|done ?ANY", 0,
     "every block closes with \"end\", not \"$1\"."},
    {"end @if|while|for|function", ENDS_LINE,
     "a block closes with \"end\" alone: delete this \"$2\"."},
    {"def|func|fn|sub|Sub|void ?NAME", 0,
     "a function is written function $2(...) ... end, not with \"$1\"."},
    {"var|let|const|int|float|dim|Dim|set ?NAME", 0,
     "a new variable is written local $2 = ..., not with \"$1\"."},
    {"import|include|using ?NAME", 0,
     "a rules file loads no other code. The dice and math are there already: delete this line."},
    {"continue ?ANY", 0,
     "Lua has no \"continue\". Put the rest of the loop inside an if ... then ... end."},
    {"?to|To|TO", IN_HEADER, COUNTING},
    {"for ?(", 0, COUNTING},
    {"for NAME in range", 0, COUNTING},
    {"for each|every ?NAME", 0,
     "to go through a list, write for _, $3 in ipairs(list) do ... end."},
    {"!=|<>|=/=|!==", 0, "\"is not equal to\" is written ~=, not $1."},
    {"===", 0, "\"is equal to\" is written ==, not ===."},
    {"=>", 0, "\"is at least\" is written >=, not =>."},
    {"=<", 0, "\"is at most\" is written <=, not =<."},
    {"=|<|>|~ ?=", 0, "write $1= once, with no space in it."},
    {"&&", 0, "write the word \"and\", not &&."},
    {"||", 0, "write the word \"or\", not ||."},
    {"?!", 0, "write the word \"not\" in place of !."},
    {"++", 0, "Lua has no ++. To add one, write men = men + 1."},
    {"+|-|*|/|.. =", TOUCHING, "Lua has no $1=. Write the name twice, as in men = men $1 1."},
    {"**", 0, "a power is written with ^, as in 2 ^ 3."},
    {":=", 0, "a value is given with = alone."},
    {"??", 0, "Lua has no ?. To choose between two values, write condition and first or second."},
    {"NUMBER @% ?ANY", 0, PERCENT},
    {"NUMBER @%", TOUCHING | ENDS_LINE, PERCENT},
    {"NUMBER @+ ?ANY", TOUCHING, PLUS},
    {"NUMBER @+", TOUCHING | ENDS_LINE, PLUS},
    {"NAME|TEXT @?:", IN_TABLE, COLON},
    {"NAME @: ?ANY", IN_TABLE, COLON},
    {"NAME @: NAME ?ANY", IN_TABLE, COLON},
    {":", ENDS_LINE,
     "no colon goes here. Write if ... then, while ... do, else or function f(), and close the "
     "block with \"end\"."},
    {"VALUE @{", IN_HEADER, BRACES},
    {")|else|then|do @?{", 0, BRACES},
    {"=|(|,|return @?[", 0, "a list goes between braces, not square brackets: { 1, 2, 3 }."},
    {"TEXT ?=", IN_TABLE, "the name of an entry needs no quotation marks: write { default = 12 }."},
    {"KEYWORD =", 0, KEYWORD(1)},
    {"local|.|for|function @?KEYWORD", ON_THE_LINE, KEYWORD(2)},
    {"?=", IN_HEADER,
     "to ask whether two things are equal, write ==. A single = gives a name a value."},
    {"?is|equals", IN_HEADER, "to compare, write == for \"is\" and ~= for \"is not\"."},
    {"and|or @?<|>|<=|>=|==|~=", 0,
     "each side of \"$1\" needs a whole comparison, as in x > 1 $1 x < 5."},
    {"?==", 0, "to give a name a value, write a single =. Two ask whether things are equal."},
    {"NAME @- NAME =", TOUCHING, ONE_WORD "$3."},
    {"NUMBER @(", TOUCHING, "to multiply, write *, as in $1 * (a + b)."},
    {"VALUE @x ?NUMBER|NAME", ON_THE_LINE, "to multiply, write * and not x."},
    {"- NAME ?NAME", STARTS_LINE, ONE_HYPHEN},
    {"- NAME NAME ?ANY", STARTS_LINE, ONE_HYPHEN},
};

static const Case slips[] = {
    {"?=", IN_BRACKETS,
     "a function takes its values in order, without names. To compare two things, write ==."},
    {"?=", 0,
     "only a name can be given a value, and only one = goes in a statement. To compare two things, "
     "write ==."},
    {",|{|( @?,", 0, "there is a comma too many here."},
    {", ?)", 0, "a value is missing after this comma, or the comma should go."},
    {"=|==|~=|<|>|<=|>=|+|-|*|/|..|and|or|not|if|elseif|while|until ?ANY", 0,
     "a value is missing after this \"$1\"."},
    {"NAME @?+|-|*|/|..|<|>", 0,
     "this works out a value, but does nothing with it. To keep it, write men = men $2 1, or the "
     "like."},
    {"?-", STARTS_LINE, ONE_HYPHEN},
    {"NAME @?NAME =", STARTS_LINE | ON_THE_LINE, ONE_WORD "$2."},
    {"?TEXT", 0,
     "this text does nothing by itself. Is \"return\" missing before it, or tell( ) round it?"},
};

static bool is_keyword_in_capitals(const Token *token) {
    int index = token->type == TOKEN_NAME ? name_index(token_text(token).text, lua_keywords) : -1;
    return index >= 0 && name_index(lua_keywords[index], STRINGS("true", "false", "nil")) < 0 &&
           !token_is_any(token + 1, STRINGS("=", ".", ","));
}

static bool is_of_class(const Token *token, const char *class) {
    static const char *const types[] = {"", "NAME", "KEYWORD", "NUMBER", "TEXT", ""};
    return !strcmp(class, "ANY") || !strcmp(class, types[token->type]) ||
           (!strcmp(class, "VALUE") && ends_value(token)) ||
           (!strcmp(class, "CAPITALS") && is_keyword_in_capitals(token)) ||
           (!strcmp(class, "UNCLOSED") && token->type == TOKEN_STRING && !is_closed_string(token));
}

// The last token of a match for one word of a pattern, or NULL. A choice such as != is two tokens.
static const Token *match_word(const Token *token, const char *word, size_t length) {
    for (const char *end = word + length; word < end; word++) {
        size_t size = *word == '|' ? length : strcspn(word, "| ");
        const Token *last = token;
        while (last->type == TOKEN_SYMBOL && last->text + last->length < token->text + size)
            last++;
        if (last->text + last->length == token->text + size && !strncmp(token->text, word, size))
            return last;
        if (isupper((unsigned char)*word) &&
            is_of_class(token, shortf("%.*s", (int)size, word).text))
            return token;
        word += size;
    }
    return NULL;
}

typedef struct {
    Token words[MOST_WORDS];
    const Token *marked, *last;
} Match;

static bool match_pattern(const char *pattern, const Token *first, const Token *stop,
                          Match *match) {
    *match = (Match){.marked = first, .last = first - 1};
    for (int i = 0; *pattern; i++) {
        const Token *token = match->last + 1;
        bool marked = *pattern == '@', at_stop = pattern[marked] == '?';
        pattern += marked + at_stop;
        size_t length = strcspn(pattern, " ");
        if (at_stop ? token != stop : token->type == TOKEN_END || token->line != first->line)
            return false;
        match->last = match_word(token, pattern, length);
        if (!match->last || (token->type == TOKEN_END && pattern[length]))
            return false;
        match->marked = marked ? token : match->marked;
        match->words[i] = *token;
        match->words[i].length = (int)(match->last->text - token->text) + match->last->length;
        pattern += length + (pattern[length] == ' ');
    }
    return true;
}

static unsigned circumstances(const Token *first, const Token *last, const Token *stop,
                              const Nesting *nesting) {
    const Token *open = nesting->innermost;
    bool ends_line = last->type == TOKEN_END || last[1].type == TOKEN_END || starts_line(last + 1);
    return (open && token_is(open, "{") ? IN_TABLE : 0U) |
           (open && token_is(open, "(") ? IN_BRACKETS : 0U) |
           (nesting->header && first > nesting->header ? IN_HEADER : 0U) |
           (starts_line(first) ? STARTS_LINE : 0U) | (ends_line ? ENDS_LINE : 0U) |
           (first->line == stop->line ? ON_THE_LINE : 0U) |
           (first->text + first->length == first[1].text ? TOUCHING : 0U);
}

static void add_advice(Text *text, const char *advice, const Match *match) {
    for (; *advice; advice++) {
        if (*advice != '$')
            text_add_char(text, *advice);
        else if (*++advice == 'l')
            text_add_folded_name(text, token_text(match->words).text);
        else
            text_add(text, token_text(&match->words[*advice - '1']).text);
    }
}

// A habit may read as sound Lua for a line or two, or all through a condition.
static const Token *earliest_suspect(const Token *stop, const Nesting *nesting) {
    const Token *token = stop;
    for (int lines = 0; token[-1].type != TOKEN_END && stop - token < FURTHEST_BACK &&
                        (lines < 2 || (nesting->header && token > nesting->header));)
        lines += starts_line(--token);
    return token;
}

static const Token *find_case(const Case *cases, int count, const Token *stop,
                              const Nesting *nesting, Text *advice) {
    const Token *earliest = earliest_suspect(stop, nesting);
    Match match;
    FOR_EACH (one, cases, count)
        for (const Token *first = earliest; first <= stop && first->type != TOKEN_END; first++)
            if (match_pattern(one->pattern, first, stop, &match) &&
                !(one->when & ~circumstances(first, match.last, stop, nesting))) {
                add_advice(advice, one->advice, &match);
                return match.marked;
            }
    return NULL;
}

const Token *find_habit(const Token *stop, const Nesting *nesting, Text *advice) {
    return find_case(habits, COUNT_OF(habits), stop, nesting, advice);
}

const Token *find_slip(const Token *stop, const Nesting *nesting, Text *advice) {
    return find_case(slips, COUNT_OF(slips), stop, nesting, advice);
}
