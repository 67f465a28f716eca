#include "rules/narrator.h"

void narrate(const Narrator *narrator, LineStyle style, const char *format, ...) {
    Text line = {0};
    va_list arguments;
    va_start(arguments, format);
    text_addv(&line, format, arguments);
    va_end(arguments);
    narrator->receive(narrator->listener, style, text_string(&line));
    text_free(&line);
}
