// The words of a replay. The rules say what happened, and these functions say it in English.
#pragma once

#include "rules/heliograph/events.h"
#include "rules/heliograph/jock.h"

typedef struct {
    const HeliographParams *rules;
    const Narrator *narrator;
    Rng colour;     // for choosing words, never for the game
    Text paragraph; // sentences not yet told
    struct {
        int lulls, misses, doubts, receipts;
    } next; // the place reached in each list of phrases
    int turns_told;
    int round; // of the fight in hand
    bool dull; // the paragraph is a late round of a long fight, and nobody has fallen in it
} Story;

// One fight of a melee. `jock` is the one who would bear the `blow`, as he was before it.
typedef struct {
    Jock jock;
    int jocks, pathans, margin;
    bool shielded;
    Harm blow;
} FightTold;

Story hill_story_begin(const HeliographParams *rules, const Narrator *narrator, Rng dice);
void hill_story_end(Story *story, const GameResult *result);

// Tells the turns of `log` not yet told, up to the start of any fight in turn `last` of the game.
void hill_story_turns(Story *story, Log log, int last);
void hill_story_round(Story *story, bool within_budget);

void hill_story_jock_shot(Story *story, Jock jock, Harm harm);
void hill_story_volley(Story *story, int jocks, int points_spent, int points_left);
void hill_story_volley_kills(Story *story, int killed, int saves, int left);

void hill_story_sniping(Story *story, int snipers);
void hill_story_snipers_fire(Story *story, int shots, int hits, int scratches);
void hill_story_snipers_give_up(Story *story, int leaving, int staying);
void hill_story_snipers_deterred(Story *story, int snipers);

void hill_story_rush(Story *story, int pathans, int dashes);
void hill_story_dash(Story *story, int dash, int pathans);
void hill_story_parting_shots(Story *story, int pathans, int hits, int scratches);

void hill_story_melee(Story *story, int pathans);
void hill_story_melee_round(Story *story, int jocks, int pathans);
void hill_story_fight(Story *story, FightTold fight);
void hill_story_melee_breaks_off(Story *story, int pathans);
void hill_story_melee_fought_out(Story *story, int pathans);
