// A game in progress, as the umpire knows it.
#pragma once

#include "games/simon-1985/deck.h"
#include "games/simon-1985/metrics.h"
#include "games/simon-1985/tactics.h"
#include "rules/play.h"

typedef struct {
    Record record;
    Point at;
    int side, number;
    int place;        // among those in action
    const char *name; // or NULL
    bool arrived, out, covered;
    bool charging;       // halted just short of his man
    bool hit_coming;     // by closing fire, in this charge
    int fights;          // enemies in melee with him
    int down;            // his side's cards that must end before he is up again
    int spent;           // increments of this card that went on meeting a charge
    bool ready;          // to charge, or already at grips
    Order order;         // his last volley, or HOLD if he must think afresh
    Sightings seen;      // at his last look round
    uint64_t seen_after; // so many changes to the enemy's ranks; 0 if he has moved since
} Man;

typedef struct {
    Man *men;
    Man **in_action; // on the table, in the order of coming on
    int count, waiting, ready;
    Drill drill;
    Ranks ranks; // what the other side sees
    Deck deck;
} Force;

// A charge, and then the melee that follows it. It is over when `attacker` is NULL.
typedef struct {
    Man *attacker, *defender;
    bool closed;
} Bout;

typedef struct Story Story;

typedef struct {
    const SimonParams *rules;
    Field field;
    int close_range;

    Rng rng;
    Story *story;
    int32_t *metrics;
    Force forces[BOTH_SIDES];
    Bout *bouts; // each man attacks in at most one
    int bout_count;
    bool bouts_ended; // and are still listed
    AreaSet reached;
    int turn, playing, work;
    View view; // of the side that is playing
} Game;

static inline int enemy_of(int side) {
    return BRITISH + NATIVES - side;
}

static inline bool is_free(const Man *man) {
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

// The later posture prevails. Arithmetic spares the branches.
static inline Posture posture_of(const Man *man) {
    return (Posture)greatest(greatest(man->covered * UNDER_COVER, man->charging * CHARGING),
                             (man->fights > 0) * FIGHTING);
}

static inline void count_if_ready(Game *game, Man *man) {
    Force *force = &game->forces[man->side];
    bool ready = (int)!is_free(man) | would_rather_charge(&force->drill, &man->record);
    force->ready += ready - man->ready;
    man->ready = ready;
}

// Follows every change to whether a man is charging, fighting or down.
static inline void show(Game *game, Man *man) {
    pose_figure(&game->forces[man->side].ranks, man->place, posture_of(man));
    count_if_ready(game, man);
}

static inline void reach_area(Game *game, int area) {
    if (area < AREAS_MEASURED)
        game->metrics[AREA_CLOSED + area] +=
            greatest(game->turn, 1) * !has_area(game->reached, area);
    game->reached |= 1U << area;
}

static inline void put_man(Game *game, Man *man, Point at) {
    man->at = at;
    man->covered = in_cover(&game->field, at);
    man->seen_after = 0;
    move_figure(&game->forces[man->side].ranks, man->place, at, man->covered);
    pose_figure(&game->forces[man->side].ranks, man->place, posture_of(man));
    if (man->side == BRITISH)
        reach_area(game, area_at(&game->field, at));
}

static inline void bring_on(Game *game, Man *man, Point at) {
    Force *force = &game->forces[man->side];
    man->place = force->count;
    force->in_action[force->count++] = man;
    force->waiting--;
    man->arrived = true;
    add_figure(&force->ranks, man->number);
    put_man(game, man, at);
    count_if_ready(game, man);
}

// Those who came on after him move up a place.
static inline void take_off(Game *game, const Man *man) {
    Force *force = &game->forces[man->side];
    force->count--;
    force->ready -= man->ready;
    for (int place = man->place; place < force->count; place++) {
        force->in_action[place] = force->in_action[place + 1];
        force->in_action[place]->place = place;
        move_up(&force->ranks, place);
    }
    remove_last_figure(&force->ranks);
}

// Shows the table afresh to the side that is playing.
static inline void survey(Game *game) {
    View *view = &game->view;
    const Force *enemy = &game->forces[enemy_of(game->playing)];
    view->side = game->playing;
    view->tactics = &game->rules->tactics[game->playing];
    view->drill = &game->forces[game->playing].drill;
    view->enemies = &enemy->ranks;
    view->awaited = enemy->waiting;
    view->worth_closing = enemy->waiting ? open_areas(game) : 0;
}

void *simon_prepare(const Settings *settings, PrepareContext context);
void simon_set_up(Game *game, Rng rng, GameResult *result);
DECLARE_PLAY(simon_play);
void simon_sketch(void *prepared, const Narrator *narrator);
