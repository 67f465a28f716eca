// The hidden command through which the web page opens a CSV. The files that it was played with must
// lie in the current folder. It prints JSON:
// - "points": a table for --points, if the file is one or its question needs one
// - "command" and "options": the question of a CSV that muster wrote, the options as pairs
// - "scenario" and "rules": the operand; and house rules, if it was not played by its own
// Given a second CSV, of that question asked again, it prints only their "likeness".
#pragma once

#include "cli/command.h"

#define TABLE_COMMAND "__table"

extern const Command table_command;
