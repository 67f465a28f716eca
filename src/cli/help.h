// The help, made from the tables of commands and options.
#pragma once

#include "cli/command.h"

ShortText option_usage(const OptionInfo *info); // "-o, --output FILE"
void write_overview_help(Text *text);
void write_command_help(Text *text, const Command *command);
