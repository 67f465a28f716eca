// A file of records, each with a checksum, so that one cut short by a kill is known and dropped.
#pragma once

#include "base/bytes.h"

#include <stdio.h>

void text_add_record(Text *bytes, const Text *record);

// Reads the next record, and returns whether there was a whole and sound one.
bool read_record(FILE *file, Text *record);
