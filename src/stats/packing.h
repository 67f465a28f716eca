// A tally as bytes, to be saved or sent.
#pragma once

#include "base/bytes.h"
#include "stats/tally.h"

void pack_counts(Text *bytes, const Counts *counts);
Counts unpack_counts(Unpacker *unpacker);

void pack_tally(Text *bytes, const Tally *tally);

// Reads into an empty tally. Fails unless the bytes hold one of its shape whose counts all agree.
bool unpack_tally(Unpacker *unpacker, Tally *tally);
