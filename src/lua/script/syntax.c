#include "lua/script/syntax.h"

#include <stdlib.h>
#include <string.h>

void explain_syntax(const Script *script, const char *objection, Faults *faults) {
    const char *colon = strchr(objection, ':');
    char *words = NULL;
    int line = colon ? (int)strtol(colon + 1, &words, 10) : 1;
    fault(faults, (Place){script->source, script_spot(script, line, NULL), NULL}, "%s.",
          colon ? words + strspn(words, ": ") : objection);
}
