// The hidden command through which the web page opens a CSV. The files that it was played with must
// lie in the current folder. It prints JSON:
//   "points"             the text of a table for --points, if the file is one or its question needs
//   one "command", "options" of a CSV that muster wrote: its question, the options as pairs
//   "scenario", "rules"  the operand; and house rules, if it was not played by its own
//   "rows", "sum"        by which to tell whether another table has the same figures
#pragma once

#include "cli/command.h"

#define TABLE_COMMAND "__table"

extern const Command table_command;
