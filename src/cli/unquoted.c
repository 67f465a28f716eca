#include "cli/unquoted.h"

#include "base/files.h"

#include <fnmatch.h>
#include <glob.h>
#include <unistd.h>

bool refuse_unquoted_comparison(int count, char **words, Faults *faults) {
    bool has_dice = false, good = true;
    FOR_EACH (word, words, count)
        has_dice |= fnmatch("*[dD][0-9%{aA]*", *word, 0) == 0;
    glob_t found = {0};
    if (!has_dice || glob("=*", 0, NULL, &found) != 0)
        return true;
    FOR_EACH (name, found.gl_pathv, found.gl_pathc)
        if (is_open_as(*name, STDOUT_FILENO))
            good = fault(faults, NOWHERE,
                         "the shell took >= as an order to make a file called %s. Put the dice in "
                         "quotes, as in '10d6>=4'.",
                         quoted(*name).text);
    globfree(&found);
    return good;
}
