#include "lua/script/steps.h"

#include "base/cache.h"
#include "base/read/source.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { STEPS_TO_ENTER = 4 };

// A block, or a pair of brackets.
typedef struct {
    const Token *opener;
    int scope_start;      // its first name among those in scope
    const Token *counter; // the token after which its words are counted, or NULL
} Block;

typedef struct {
    const Token *tokens;
    Block *blocks;
    const Token **scope; // the locals and labels that can be seen
    int block_count, scope_count;
    unsigned *uses; // for each token
    int *steps;     // to be taken after each token
} Walk;

static Block *innermost(const Walk *walk) {
    return &walk->blocks[walk->block_count - 1];
}

static void open_block(Walk *walk, const Token *opener, const Token *own_counter) {
    if (own_counter)
        walk->steps[own_counter - walk->tokens] += STEPS_TO_ENTER;
    const Token *counter = own_counter ? own_counter : innermost(walk)->counter;
    walk->blocks[walk->block_count++] = (Block){opener, walk->scope_count, counter};
}

static bool is_label(const Token *name) {
    return token_is(name - 1, "::") && token_is(name + 1, "::");
}

static const Token *in_scope(const Walk *walk, const Token *name, bool label) {
    for (int i = walk->scope_count - 1; i >= 0; i--) {
        const Token *known = walk->scope[i];
        if (known->length == name->length &&
            !memcmp(known->text, name->text, (size_t)name->length) && is_label(known) == label)
            return known;
    }
    return NULL;
}

// Declares "a, b <const>, c", and returns the token after it.
static const Token *declare(Walk *walk, const Token *token) {
    while (token->type == TOKEN_NAME) {
        walk->uses[token - walk->tokens] = DECLARES_LOCAL;
        walk->scope[walk->scope_count++] = token++;
        if (token_is(token, "<")) {
            walk->uses[token + 1 - walk->tokens] = DECLARES_LOCAL;
            token += 3;
        }
        if (!token_is(token, ","))
            break;
        token++;
    }
    return token;
}

static void open_function(Walk *walk, const Token *keyword) {
    const Token *opening = keyword, *closing = keyword;
    while (!token_is(opening, "("))
        opening++;
    while (!token_is(closing, ")"))
        closing++;
    if (token_is(keyword - 1, "local"))
        declare(walk, keyword + 1);
    else if (opening > keyword + 1)
        walk->uses[opening - 1 - walk->tokens] = opening == keyword + 2 ? SETS_GLOBAL : SETS_FIELD;
    open_block(walk, keyword, closing);
    declare(walk, opening + 1);
}

// Whether the name is, or is among, those before the = of an assignment.
static bool is_assigned(const Token *name) {
    enum { LONGEST_LIST = 200 };
    const Token *token = name + 1;
    if (token_is(token, ","))
        while (token < name + LONGEST_LIST &&
               (token->type == TOKEN_NAME ? token[-1].type == TOKEN_SYMBOL
                                          : token_is_any(token, STRINGS(",", "."))))
            token++;
    return token_is(token, "=");
}

static unsigned use_of(const Walk *walk, const Token *name) {
    const Token *opener = innermost(walk)->opener;
    bool bracketed = opener->type == TOKEN_SYMBOL, assigned = !bracketed && is_assigned(name);
    if (token_is_any(name - 1, STRINGS(".", ":")))
        return !assigned                                       ? READS_FIELD
               : token_is_any(name - 2, STRINGS("_G", "_ENV")) ? SETS_GLOBAL
                                                               : SETS_FIELD;
    if ((bracketed && token_is(name + 1, "=")) || in_scope(walk, name, false))
        return 0;
    return assigned ? SETS_GLOBAL : READS_GLOBAL;
}

static void visit_name(Walk *walk, const Token *name) {
    unsigned *use = &walk->uses[name - walk->tokens];
    if (is_label(name)) {
        walk->scope[walk->scope_count++] = name;
    } else if (token_is(name - 1, "goto")) {
        const Token *earlier = in_scope(walk, name, true);
        if (earlier) // a loop
            walk->steps[name - 2 - walk->tokens] += (int)(name - earlier);
    } else if (!*use) {
        *use = use_of(walk, name);
    }
}

// A loop's block opens at its first word, so that its condition is counted in every pass.
static void open_loop(Walk *walk, const Token *keyword) {
    open_block(walk, keyword, keyword);
    if (token_is(keyword, "for"))
        declare(walk, keyword + 1);
}

static void visit_do(Walk *walk, const Token *keyword) {
    Block *block = innermost(walk);
    if (!token_is_any(block->opener, STRINGS("for", "while"))) {
        open_block(walk, keyword, NULL);
        return;
    }
    int *header = &walk->steps[block->opener - walk->tokens];
    walk->steps[keyword - walk->tokens] = *header;
    *header = 0;
    block->opener = block->counter = keyword;
}

static void visit(Walk *walk, const Token *token) {
    if (token->type == TOKEN_NAME)
        visit_name(walk, token);
    else if (token_is(token, "local"))
        declare(walk, token + 1);
    else if (token_is(token, "function"))
        open_function(walk, token);
    else if (token_is_any(token, STRINGS("for", "while", "repeat")))
        open_loop(walk, token);
    else if (token_is(token, "do"))
        visit_do(walk, token);
    else if (token_is_any(token, STRINGS("if", "(", "[", "{")))
        open_block(walk, token, NULL);
    else if (token_is_any(token, STRINGS("else", "elseif")))
        walk->scope_count = innermost(walk)->scope_start;
    else if (token_is_any(token, STRINGS("end", "until", ")", "]", "}")))
        walk->scope_count = walk->blocks[--walk->block_count].scope_start;
}

static int by_name(const void *a, const void *b) {
    return strcmp(((const NameUse *)a)->name, ((const NameUse *)b)->name);
}

static void gather_names(Arena *memory, Script *script, const unsigned *uses) {
    SCOPED(arena_free) Arena scratch = {0};
    NameUse *all = arena_allocate(&scratch, (size_t)script->token_count, sizeof *all);
    size_t count = 0;
    for (int i = 0; i < script->token_count; i++)
        if (uses[i])
            all[count++] = (NameUse){
                arena_text(&scratch, script->tokens[i].text, (size_t)script->tokens[i].length),
                uses[i]};
    qsort(all, count, sizeof *all, by_name);
    NameUse *names = arena_allocate(memory, count, sizeof *names);
    FOR_EACH (use, all, count) {
        if (use == all || by_name(use, use - 1) != 0)
            names[script->name_count++].name = arena_text(memory, use->name, strlen(use->name));
        names[script->name_count - 1].uses |= use->uses;
    }
    script->names = names;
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

// Nothing that is added holds a line end, so Lua's messages keep the file's own line numbers.
static void write_code(Arena *memory, Script *script, const int *steps) {
    const char *copied = script->source->text;
    ShortText name = unused_name(copied);
    const char *left = name.text;
    SCOPED_TEXT code = text_format("local %s, %s_more = 0, ... return function(...) ", left, left);
    for (int i = 0; i < script->token_count; i++) {
        const char *end = script->tokens[i].text + script->tokens[i].length;
        if (steps[i] == 0)
            continue;
        text_add_bytes(&code, copied, (size_t)(end - copied));
        copied = end;
        text_addf(&code, " do local n = %s - %d %s = n if n < 0 then %s = %s_more(n) end end ",
                  left, steps[i], left, left, left);
    }
    text_addf(&code, "%s\nend", copied);
    script->code = arena_text(memory, code.bytes, code.length);
}

void add_steps(Arena *memory, Script *script) {
    SCOPED(arena_free) Arena scratch = {0};
    size_t count = (size_t)script->token_count;
    Walk walk = {.tokens = script->tokens,
                 .blocks = arena_allocate(&scratch, count, sizeof(Block)),
                 .scope = arena_allocate(&scratch, count, sizeof(Token *)),
                 .uses = arena_allocate(&scratch, count, sizeof(unsigned)),
                 .steps = arena_allocate(&scratch, count, sizeof(int))};
    walk.blocks[walk.block_count++].opener = script->tokens;
    for (const Token *token = script->tokens + 1; token->type != TOKEN_END; token++) {
        if (innermost(&walk)->counter)
            walk.steps[innermost(&walk)->counter - walk.tokens]++;
        visit(&walk, token);
    }
    gather_names(memory, script, walk.uses);
    write_code(memory, script, walk.steps);
}
