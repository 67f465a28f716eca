#include "lua/script/script.h"

#include "base/read/source.h"
#include "lua/script/steps.h"
#include "lua/script/syntax.h"
#include "lua/script/tidy.h"

#include <lauxlib.h>
#include <stdlib.h>
#include <string.h>

// What Lua has against the text, if anything. Nothing is run.
static Text objection_to(const char *text) {
    Text objection = {0};
    lua_State *L = luaL_newstate();
    if (!L)
        text_add(&objection, "not enough memory");
    else if (luaL_loadbufferx(L, text, strlen(text), "=" CHUNK_NAME, "t") != LUA_OK)
        text_add(&objection, lua_tostring(L, -1));
    if (L)
        lua_close(L);
    return objection;
}

const Script *script_read(Arena *memory, const Source *original, Faults *faults) {
    SCOPED_TEXT objection = objection_to(original->text);
    SCOPED_TEXT text =
        objection.length ? tidied_lua(original->text) : text_format("%s", original->text);
    Source *source = arena_allocate(memory, 1, sizeof *source);
    *source = (Source){arena_text(memory, original->name, strlen(original->name)),
                       arena_text(memory, text_string(&text), text.length), text.length};
    if (objection.length) {
        text_free(&objection);
        objection = objection_to(source->text);
    }

    Script *script = arena_allocate(memory, 1, sizeof *script);
    SCOPED(free_pointer) Token *tokens = cut_into_tokens(source->text, &script->token_count);
    size_t size = (size_t)script->token_count * sizeof *tokens;
    script->source = source;
    script->tokens = memcpy(arena_allocate(memory, 1, size), tokens, size);
    if (objection.length) {
        explain_syntax(script, objection.bytes, faults);
        return NULL;
    }
    add_steps(memory, script);
    return script;
}

static int compare_name(const void *name, const void *use) {
    return strcmp(name, ((const NameUse *)use)->name);
}

unsigned script_uses(const Script *script, const char *name) {
    const NameUse *use =
        bsearch(name, script->names, (size_t)script->name_count, sizeof *use, compare_name);
    return use ? use->uses : 0;
}

size_t script_spot(const Script *script, int line, const char *word) {
    const Token *first = script->tokens + 1;
    while (first->type != TOKEN_END && first[1].type != TOKEN_END && first->line < line)
        first++;
    for (const Token *token = first; word && token->type != TOKEN_END && token->line == line;
         token++)
        if (token_is(token, word))
            return (size_t)(token->text - script->source->text);
    return (size_t)(first->text - script->source->text);
}
