#include "lua/script/script.h"

#include "base/clock.h"
#include "base/read/source.h"
#include "lua/script/globals.h"
#include "lua/script/steps.h"
#include "lua/script/syntax.h"
#include "lua/script/tidy.h"

#include <lauxlib.h>
#include <stdlib.h>
#include <string.h>

// Lua reads a megabyte in a twentieth of this. But its time goes as the square of the length of one
// condition, or of the number of labels.
#define MOST_SECONDS_TO_READ 1.0

typedef struct {
    const char *text;
    size_t given;
    double deadline;
} Reading;

// A byte at a time, so that it is known where Lua stopped.
static const char *next_byte(lua_State *L, void *data, size_t *size) {
    enum { BYTES_BETWEEN_LOOKS = 4096 };
    Reading *reading = data;
    const char *byte = reading->text + reading->given++;
    if (reading->given % BYTES_BETWEEN_LOOKS == 0 && thread_seconds() > reading->deadline)
        luaL_error(L, "too many seconds");
    *size = *byte != '\0';
    return byte;
}

// What Lua has against the text, if anything. Nothing is run.
static Objection objection_to(const char *text) {
    Objection objection = {0};
    Reading reading = {text, 0, thread_seconds() + MOST_SECONDS_TO_READ};
    lua_State *L = luaL_newstate();
    if (!L)
        return (Objection){.words = {"not enough memory"}};
    if (lua_load(L, next_byte, &reading, "=" CHUNK_NAME, "t") != LUA_OK)
        objection = (Objection){shortf("%.120s", lua_tostring(L, -1)), reading.given};
    lua_close(L);
    return objection;
}

// To Lua a CR ends a comment, and would otherwise hide code from the count of steps.
static Source *with_lf_alone(Arena *memory, const char *name, const char *text) {
    Source *source = arena_allocate(memory, 1, sizeof *source);
    source->name = arena_text(memory, name, strlen(name));
    source->text = arena_allocate(memory, strlen(text) + 1, 1);
    for (; *text; text += !strncmp(text, "\r\n", 2) || !strncmp(text, "\n\r", 2) ? 2 : 1)
        source->text[source->length++] = *text == '\r' ? '\n' : *text;
    return source;
}

static bool add_steps(Arena *memory, Script *script, Token *tokens, Faults *faults) {
    NameUse *names = gather_names(memory, script, tokens);
    SCOPED(free_pointer) int *steps = count_steps(script, tokens);
    FOR_EACH (token, tokens, script->token_count)
        if (token->use)
            names[token->name].uses |= token->use;
    note_optional_globals(script, names);
    Objection objection;
    for (int quick = 1; quick >= 0; quick--) {
        SCOPED_TEXT code = code_with_steps(script, steps, quick);
        objection = objection_to(code.bytes);
        if (!objection.words.text[0]) {
            script->code = arena_text(memory, code.bytes, code.length);
            return true;
        }
    }
    objection.bytes_read = 0;
    return explain_syntax(script, &objection, faults);
}

const Script *script_read(Arena *memory, const Source *original, Faults *faults) {
    Script *script = arena_allocate(memory, 1, sizeof *script);
    script->source = with_lf_alone(memory, original->name, original->text);
    Objection objection = objection_to(script->source->text);
    if (objection.words.text[0]) {
        SCOPED_TEXT tidy = tidied_lua(script->source->text);
        if (strcmp(text_string(&tidy), script->source->text) != 0) {
            script->source = with_lf_alone(memory, original->name, text_string(&tidy));
            objection = objection_to(script->source->text);
        }
    }
    Token *tokens = cut_into_tokens(memory, script->source->text, &script->token_count);
    script->tokens = tokens;
    bool sound = objection.words.text[0] ? explain_syntax(script, &objection, faults)
                                         : add_steps(memory, script, tokens, faults);
    return sound && check_unread_globals(script, faults) ? script : NULL;
}
