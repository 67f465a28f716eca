// How a game tells its story. A batch has no narrator, and then NARRATE does not even evaluate its
// arguments, so a replay is the very code of the batch. Telling must never draw on the dice.
#pragma once

#include "base/text.h"

typedef enum {
    LINE_HEADING, // a turn or an assault
    LINE_EVENT,   // sentences, folded to fit the screen
    LINE_PICTURE, // a row of a map or table, shown as it is
} LineStyle;

typedef struct {
    void (*hear)(void *listener, LineStyle style, const char *line);
    void *listener;
} Narrator;

void narrator_tell(const Narrator *narrator, LineStyle style, const char *format, ...)
    PRINTF_LIKE(3) __attribute__((cold));

#define NARRATE_AS(narrator, style, ...)                                                           \
    (UNLIKELY(narrator) ? narrator_tell(narrator, style, __VA_ARGS__) : (void)0)
#define NARRATE(narrator, ...) NARRATE_AS(narrator, LINE_EVENT, __VA_ARGS__)
#define NARRATE_HEADING(narrator, ...) NARRATE_AS(narrator, LINE_HEADING, __VA_ARGS__)
#define NARRATE_PICTURE(narrator, ...) NARRATE_AS(narrator, LINE_PICTURE, __VA_ARGS__)
