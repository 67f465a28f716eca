// Lua has accepted the text, and allows only 200 levels of nesting: so nothing here can fail, or
// recur far.
#include "lua/script/steps.h"

#include "base/cache.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { STEPS_TO_ENTER = 4, READ_TO_SET = SETS_GLOBAL / READS_GLOBAL };

// What a declaration or a label hides, until its block ends.
typedef struct {
    const Token **meaning, *earlier;
} Hidden;

typedef struct {
    Script *script;
    Token *next;
    int *steps, *counter;           // for each token; where words are now being counted
    const Token **locals, **labels; // for each name, the one that can be seen
    Hidden *hidden;
    int hidden_count;
} Walk;

static void expression(Walk *walk);
static void statements(Walk *walk);

static Token *take(Walk *walk) {
    ++*walk->counter;
    return walk->next++;
}

static bool take_if(Walk *walk, const char *word) {
    return token_is(walk->next, word) && take(walk);
}

static bool take_any(Walk *walk, const char *const *words) {
    return token_is_any(walk->next, words) && take(walk);
}

static int *steps_after(const Walk *walk, const Token *token) {
    return &walk->steps[token - walk->script->tokens];
}

// Has the words since `counter` was last set paid for after the token, each time that is passed.
static void charge(Walk *walk, const Token *token, int *outer_counter) {
    *steps_after(walk, token) += STEPS_TO_ENTER + *walk->counter;
    walk->counter = outer_counter;
}

static void bring_into_scope(Walk *walk, const Token **meanings, const Token *name) {
    walk->hidden[walk->hidden_count++] = (Hidden){&meanings[name->name], meanings[name->name]};
    meanings[name->name] = name;
}

static void leave_scope(Walk *walk, int start) {
    while (walk->hidden_count > start) {
        const Hidden *hidden = &walk->hidden[--walk->hidden_count];
        *hidden->meaning = hidden->earlier;
    }
}

// Takes "a, b <const>, ...", and returns its end. The names cannot be seen until declare().
static const Token *new_names(Walk *walk) {
    do {
        if (walk->next->type == TOKEN_NAME)
            take(walk)->use = DECLARES_LOCAL;
        if (take_if(walk, "<"))
            walk->next += 2;
    } while (take_if(walk, ","));
    take_if(walk, "...");
    return walk->next;
}

static void declare(Walk *walk, const Token *first, const Token *end) {
    for (const Token *token = first; token < end; token++)
        if (token->use & DECLARES_LOCAL)
            bring_into_scope(walk, walk->locals, token);
}

static void expressions(Walk *walk) {
    do
        expression(walk);
    while (take_if(walk, ","));
}

static void block(Walk *walk) {
    int scope = walk->hidden_count;
    statements(walk);
    leave_scope(walk, scope);
}

static void function_body(Walk *walk) {
    int scope = walk->hidden_count, *outer = walk->counter, words = 0;
    walk->counter = &words;
    const Token *opening = take(walk);
    declare(walk, opening, new_names(walk));
    const Token *closing = take(walk);
    statements(walk);
    take(walk);
    charge(walk, closing, outer);
    leave_scope(walk, scope);
}

// Takes "[key]". Returns the key if it is a text, and otherwise the bracket.
static Token *bracketed_key(Walk *walk, unsigned use) {
    Token *opening = take(walk);
    expression(walk);
    if (take(walk) != opening + 2 || opening[1].use != QUOTES)
        return opening;
    opening[1].use = use;
    return opening + 1;
}

static void table(Walk *walk) {
    take(walk);
    while (!take_if(walk, "}")) {
        if (token_is(walk->next, "["))
            bracketed_key(walk, NAMES_ENTRY);
        else if (token_is(walk->next + 1, "=") && walk->next->type == TOKEN_NAME)
            take(walk)->use = NAMES_ENTRY;
        take_if(walk, "=");
        expression(walk);
        take_any(walk, STRINGS(",", ";"));
    }
}

static Token *variable(Walk *walk) {
    Token *name = take(walk);
    name->use = walk->locals[name->name] ? READS_LOCAL : READS_GLOBAL;
    return name;
}

static Token *field(Walk *walk) {
    walk->next->use = READS_FIELD;
    return take(walk);
}

// Takes a name or a bracket with all its fields and calls, and returns the last name or key.
static Token *chain(Walk *walk) {
    Token *last = walk->next->type == TOKEN_NAME ? variable(walk) : walk->next;
    for (;;) {
        if (take_any(walk, STRINGS(".", ":"))) {
            last = field(walk);
        } else if (token_is(walk->next, "[")) {
            last = bracketed_key(walk, READS_FIELD);
        } else if (token_is(walk->next, "{")) {
            table(walk);
        } else if (walk->next->type == TOKEN_STRING) {
            take(walk);
        } else if (take_if(walk, "(")) {
            if (!token_is(walk->next, ")"))
                expressions(walk);
            take(walk);
        } else {
            return last;
        }
    }
}

static void expression(Walk *walk) {
    static const char *const operators[] = {"+",  "-",  "*",  "/",  "//",  "%",  "^", "..",
                                            "==", "~=", "<",  ">",  "<=",  ">=", "&", "|",
                                            "~",  "<<", ">>", "or", "and", NULL};
    do {
        while (take_any(walk, STRINGS("not", "-", "#", "~")))
            continue;
        if (take_if(walk, "function"))
            function_body(walk);
        else if (token_is(walk->next, "{"))
            table(walk);
        else if (walk->next->type == TOKEN_NAME || token_is(walk->next, "("))
            chain(walk);
        else
            take(walk);
    } while (take_any(walk, operators));
}

static void assign(Walk *walk, Token *target) {
    walk->script->sets_unnamed_fields |= !target->use;
    target->use *= READ_TO_SET;
}

static void assignment_or_call(Walk *walk) {
    Token *target = chain(walk);
    for (; take_if(walk, ","); target = chain(walk))
        assign(walk, target);
    if (take_if(walk, "=")) {
        assign(walk, target);
        expressions(walk);
    }
}

static void named_function(Walk *walk) {
    Token *name = variable(walk);
    while (take_any(walk, STRINGS(".", ":")))
        name = field(walk);
    assign(walk, name);
    name->use |= NAMES_FUNCTION;
    function_body(walk);
}

static void local(Walk *walk) {
    bool is_function = take_if(walk, "function");
    Token *first = walk->next;
    const Token *end = new_names(walk);
    if (take_if(walk, "="))
        expressions(walk);
    declare(walk, first, end);
    if (is_function) {
        first->use |= NAMES_FUNCTION;
        function_body(walk);
    }
}

static void conditional(Walk *walk) {
    do {
        expression(walk);
        take(walk);
        block(walk);
    } while (take_if(walk, "elseif"));
    if (take_if(walk, "else"))
        block(walk);
    take(walk);
}

static void loop(Walk *walk) {
    int scope = walk->hidden_count, *outer = walk->counter, words = 0;
    const Token *keyword = take(walk);
    if (token_is(keyword, "for")) {
        const Token *end = new_names(walk);
        take(walk);
        expressions(walk);
        declare(walk, keyword, end);
    }
    walk->counter = &words;
    if (token_is(keyword, "while"))
        expression(walk);
    const Token *start = token_is(keyword, "repeat") ? keyword : take(walk);
    statements(walk);
    if (token_is(take(walk), "until"))
        expression(walk);
    charge(walk, start, outer);
    leave_scope(walk, scope);
}

// A jump backwards pays for all that it jumps over.
static void jump(Walk *walk) {
    const Token *name = take(walk), *earlier = walk->labels[name->name];
    if (earlier)
        *steps_after(walk, name - 2) += (int)(name - earlier);
}

static bool ends_block(const Token *token) {
    return token->type == TOKEN_END ||
           token_is_any(token, STRINGS("end", "else", "elseif", "until"));
}

static void statement(Walk *walk) {
    if (take_if(walk, "local")) {
        local(walk);
    } else if (take_if(walk, "function")) {
        named_function(walk);
    } else if (take_if(walk, "if")) {
        conditional(walk);
    } else if (token_is_any(walk->next, STRINGS("for", "while", "repeat"))) {
        loop(walk);
    } else if (take_if(walk, "do")) {
        block(walk);
        take(walk);
    } else if (take_if(walk, "::")) {
        bring_into_scope(walk, walk->labels, take(walk));
        take(walk);
    } else if (take_if(walk, "goto")) {
        jump(walk);
    } else if (take_if(walk, "return")) {
        if (!ends_block(walk->next) && !token_is(walk->next, ";"))
            expressions(walk);
    } else if (!take_any(walk, STRINGS(";", "break"))) {
        assignment_or_call(walk);
    }
}

static void statements(Walk *walk) {
    while (!ends_block(walk->next))
        statement(walk);
}

int *count_steps(Script *script, Token *tokens) {
    SCOPED(arena_free) Arena scratch = {0};
    size_t count = (size_t)script->token_count, names = (size_t)script->name_count;
    int words_run_once = 0;
    Walk walk = {.script = script,
                 .next = tokens + 1,
                 .steps = allocate(count, sizeof(int)),
                 .counter = &words_run_once,
                 .locals = arena_allocate(&scratch, names, sizeof(Token *)),
                 .labels = arena_allocate(&scratch, names, sizeof(Token *)),
                 .hidden = arena_allocate(&scratch, count, sizeof(Hidden))};
    statements(&walk);
    return walk.steps;
}

// A name that the file cannot touch, since it nowhere holds it.
static ShortText unused_name(const char *text) {
    uint64_t hash = hash_bytes(HASH_START, text, strlen(text));
    ShortText name;
    do
        name = shortf("_%" PRIx64, hash++);
    while (strstr(text, name.text));
    return name;
}

// Lua finds a local sooner than a global. These are the busy ones, if the file cannot change them.
static void add_local_copies(Text *code, const Script *script) {
    static const char *const busy[] = {"d6",     "d",     "roll", "hits",    "dice",     "chance",
                                       "pick",   "count", "tell", "heading", "end_turn", "shuffle",
                                       "ipairs", "pairs", "math", "table"};
    for (int i = 0; i < COUNT_OF(busy) && !script_holds_globals(script); i++)
        if ((script_uses(script, busy[i]) & (READS_GLOBAL | SETS_GLOBAL)) == READS_GLOBAL)
            text_addf(code, "local %s = %s ", busy[i], busy[i]);
}

// Nothing that is added holds a line end, so Lua's messages keep the file's own line numbers.
Text code_with_steps(const Script *script, const int *steps, bool quick) {
    const char *copied = script->source->text;
    ShortText name = unused_name(copied);
    const char *left = name.text;
    Text code = {0};
    if (quick)
        add_local_copies(&code, script);
    text_addf(&code, "local %s, %s_more = 0, ... return function(...) ", left, left);
    for (int i = 0; i < script->token_count; i++) {
        const char *end = script->tokens[i].text + script->tokens[i].length;
        if (steps[i] == 0)
            continue;
        text_add_bytes(&code, copied, (size_t)(end - copied));
        copied = end;
        if (quick)
            text_addf(&code, " do local n = %s - %d %s = n if n < 0 then %s = %s_more(n) end end ",
                      left, steps[i], left, left, left);
        else
            text_addf(&code, " %s = %s - %d if %s < 0 then %s = %s_more(%s) end ", left, left,
                      steps[i], left, left, left, left);
    }
    text_addf(&code, "%s\nend", copied);
    return code;
}
