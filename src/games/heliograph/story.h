// The words of a replay. The rules say what happened, and these functions say it in English.
#pragma once

#include "games/heliograph/events.h"
#include "games/heliograph/jock.h"

typedef struct {
    const HeliographParams *params;
    const Narrator *narrator;
    Rng wording;    // for choosing words, never for the game
    Text paragraph; // sentences not yet told
    struct {
        int lulls, misses, doubts, receipts;
    } next; // the place reached in each list of phrases
    int turns_told;
    int round; // of the fight in hand
    bool skip; // the paragraph is a late round of a long fight, and nobody has fallen in it
} Story;

// One fight of a melee. `jock` is the one who would bear the `blow`, as he was before it.
typedef struct {
    Jock jock;
    int jocks, pathans, margin;
    bool shielded;
    Harm blow;
} FightTold;

void heliograph_tell_opening(Story *story, Rng dice);
void heliograph_tell_ending(Story *story, const GameResult *result);

// Tells the next turn, up to the start of any fight. Quiet turns go together, as far as `last`.
void heliograph_tell_turn(Story *story, Schedule schedule, int last);
int heliograph_tell_turn_over(Story *story); // returns how many have been told
void heliograph_tell_round(Story *story, bool within_budget);

void heliograph_tell_jock_shot(Story *story, Jock jock, Harm harm);
void heliograph_tell_volley(Story *story, int jocks, int points_spent, int points_left);
void heliograph_tell_volley_kills(Story *story, int killed, int saves, int left);

void heliograph_tell_sniping(Story *story, int snipers);
void heliograph_tell_snipers_fire(Story *story, int shots, int hits, int scratches);
void heliograph_tell_snipers_give_up(Story *story, int leaving, int staying);
void heliograph_tell_snipers_deterred(Story *story, int snipers);

void heliograph_tell_rush(Story *story, int pathans, int dashes);
void heliograph_tell_dash(Story *story, int dash, int pathans);
void heliograph_tell_parting_shots(Story *story, int pathans, int harms, int scratches);

void heliograph_tell_melee(Story *story, int pathans);
void heliograph_tell_melee_round(Story *story, int jocks, int pathans);
void heliograph_tell_fight(Story *story, FightTold fight);
void heliograph_tell_melee_breaks_off(Story *story, int pathans);
void heliograph_tell_melee_fought_out(Story *story, int pathans);
