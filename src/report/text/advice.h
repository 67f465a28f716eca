// What `best` found, in the words that every format shares.
#pragma once

#include "analysis/best/best.h"

// A tactic's value as an order to a player: "Order rapid fire at 1 or more snipers".
Text advice_text(const Tactic *tactic, int choice);

// "rapid_fire_at=5; return_fire=false", or nothing for a plan that changes nothing.
Text plan_text(const Settings *base, const Tactics *tactics, const Plan *plan,
               const char *separator);

Text best_headline(const Best *best);
Text best_remarks(
    const Best *best); // how far the search went: sentences, each on a line of its own
