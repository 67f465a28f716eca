// Every command, in the order of the help.
#pragma once

#include "cli/command.h"

extern const Command *const commands[]; // ends with NULL
