// The part of the JSON of `best` that `tune --best-play` shares.
#pragma once

#include "analysis/best/best.h"
#include "report/json/writer.h"

// The members "a" and "b": for each plan, its share and the tactics that it changes.
void json_strategies(Json *json, const Settings *base, const Tactics tactics[2],
                     const Strategy strategies[2]);
