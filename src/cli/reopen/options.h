// The command and the options that a table's columns show.
#pragma once

#include "cli/reopen/reopening.h"

// These add the options, and return the command's name; or NULL after a fault.
const char *add_options_of_games(Reopening *reopening);
const char *add_options_of_dice(const Reopening *reopening);
