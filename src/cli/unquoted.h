// Without quotes, the shell makes of 10d6>=4 a command for 10d6 that writes to a file called =4.
#pragma once

#include "base/faults.h"

// False, with a fault, if that seems to have happened to one of the words.
bool refuse_unquoted_comparison(int count, char **words, Faults *faults);
