// How a game tells its story. The rules TELL what happened, and the game's story.c puts it into
// words with narrate(). Telling must never draw on the dice.
#pragma once

#include "base/text.h"

typedef enum {
    LINE_HEADING, // a turn or an assault
    LINE_EVENT,   // sentences, folded to fit the screen
    LINE_PICTURE, // a row of a map or table, shown as it is
} LineStyle;

typedef struct {
    void (*receive)(void *listener, LineStyle style, const char *line);
    void *listener;
} Narrator;

void narrate(const Narrator *narrator, LineStyle style, const char *format, ...) PRINTF_LIKE(3);

// Tells the text as an event, unless it is empty, and frees it.
void narrate_text(const Narrator *narrator, Text *text);

ShortText capital(ShortText words);
ShortText with_spaces(ShortText name); // for its underscores

typedef struct {
    int count;
    const char *what;
} Amount;

// "1 dead and 2 pinned", leaving out any amount of 0. It is empty if all are.
ShortText list_amounts(const Amount *amounts, int count);

// The ending of a verb that so many people do.
static inline const char *verb_s(int count) {
    return count == 1 ? "s" : "";
}

// Whether this copy of the game can have a story: see play.h.
#ifdef BATCH_PATH
#define CAN_TELL false
#else
#define CAN_TELL true
#endif

// Calls a function of the game's story.h, if the game has a story. Otherwise not even the arguments
// are evaluated.
#define TELL(game, tell, ...)                                                                      \
    (CAN_TELL && (game)->story ? tell((game)->story, __VA_ARGS__) : (void)0)
