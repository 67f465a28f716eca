// A game in progress, as the umpire knows it.
#pragma once

#include "rules/simon-1985/deck.h"
#include "rules/simon-1985/metrics.h"
#include "rules/simon-1985/throws.h"
#include "rules/simon-1985/view.h"

typedef struct {
    Record record;
    Point at;
    int side, number;
    const char *name; // or NULL
    bool arrived, out, covered;
    bool charging;   // halted just short of his man
    bool hit_coming; // by closing fire, in this charge
    int fights;      // enemies in melee with him
    int down;        // his side's cards that must end before he is up again
    int spent;       // increments of this card that went on meeting a charge
} Man;

typedef struct {
    Man *men;
    Man **in_action; // on the table, in the order of coming on
    int count, waiting;
    Deck deck;
} Force;

// A charge, and then the melee that follows it. It is over when `attacker` is NULL.
typedef struct {
    Man *attacker, *defender;
    bool closed;
} Bout;

typedef struct Story Story;

typedef struct {
    const SkirmishParams *rules;
    Field field;
    int close_range;

    Rng rng;
    Story *story;
    int32_t *metrics;
    Force forces[BOTH_SIDES];
    Bout *bouts; // each man attacks in at most one
    int bout_count;
    AreaSet reached;
    int turn, playing, work;
    View view; // of the side that is playing
} Game;

#define TELL(game, what, ...) (UNLIKELY((game)->story) ? what((game)->story, __VA_ARGS__) : (void)0)

ALWAYS_INLINE int enemy_of(int side) {
    return BRITISH + NATIVES - side;
}

ALWAYS_INLINE bool is_free(const Man *man) {
    return !(man->charging | man->fights | man->down);
}

// S11.
static inline AreaSet open_areas(const Game *game) {
    if (game->rules->area_denial == DENIED_FOR_GOOD)
        return game->field.all_areas & ~game->reached;
    AreaSet open = game->field.all_areas;
    const Force *british = &game->forces[BRITISH];
    for (int i = 0; i < british->count; i++)
        open &= ~(1U << area_at(&game->field, british->in_action[i]->at));
    return open;
}

ALWAYS_INLINE void put_man(Game *game, Man *man, Point at) {
    man->at = at;
    man->covered = in_cover(&game->field, at);
    int area = area_at(&game->field, at);
    if (man->side == BRITISH && !has_area(game->reached, area)) {
        game->reached |= 1U << area;
        if (area < AREAS_MEASURED)
            game->metrics[AREA_CLOSED + area] = greatest(game->turn, 1);
    }
}

static inline void bring_on(Game *game, Man *man, Point at) {
    Force *force = &game->forces[man->side];
    force->in_action[force->count++] = man;
    force->waiting--;
    man->arrived = true;
    put_man(game, man, at);
}

ALWAYS_INLINE Figure figure_for(const Man *man) {
    Posture posture = man->covered ? UNDER_COVER : IN_THE_OPEN;
    posture = man->charging ? CHARGING : posture;
    return (Figure){man->at, man->fights ? FIGHTING : posture, man->covered, man->number};
}

// Shows the table afresh to the side that is playing.
static inline void survey(Game *game) {
    View *view = &game->view;
    const Force *enemy = &game->forces[enemy_of(game->playing)];
    view->side = game->playing;
    view->tactics = &game->rules->tactics[game->playing];
    view->count = enemy->count;
    int chargers = 0;
    for (int i = 0; i < enemy->count; i++) {
        view->enemies[i] = figure_for(enemy->in_action[i]);
        chargers += view->enemies[i].posture == CHARGING;
    }
    view->chargers = chargers;
    view->awaited = enemy->waiting;
    view->worth_closing = enemy->waiting ? open_areas(game) : 0;
}

void *skirmish_prepare(const Settings *settings, Workshop workshop);
void skirmish_set_up(Game *game, Rng rng, GameResult *result);
void skirmish_play(void *prepared, Rng *rng, const Narrator *narrator, GameResult *result);
void skirmish_sketch(void *prepared, const Narrator *narrator);
