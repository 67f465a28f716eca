#include "rules/narrator.h"

void narrate(const Narrator *narrator, LineStyle style, const char *format, ...) {
    SCOPED_TEXT line = {0};
    TEXT_ADD_ARGUMENTS(&line, format);
    narrator->receive(narrator->listener, style, text_string(&line));
}
