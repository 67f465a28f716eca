// A game in progress, as the umpire knows it.
#pragma once

#include "dice/table.h"
#include "games/simon-1985/tactics.h"

enum { AREAS_MEASURED = 9 };

typedef enum { BY_FIRE, BY_CLOSING_FIRE, BY_MELEE, CAUSES } Cause;

// What is counted in a game. A name with BOTH_SIDES places has the British first.
enum {
    CHARGES = COMMON_METRICS,
    CHARGES_STOPPED,
    NEVER_PLACED,
    CLOSE_ARRIVALS,
    MEN_OUT,                                     // by cause, then side
    POINTS_LOST = MEN_OUT + CAUSES * BOTH_SIDES, // by attribute, then side
    VOLLEYS = POINTS_LOST + ATTRIBUTES * BOTH_SIDES,
    HITS = VOLLEYS + BOTH_SIDES,
    ROUNDS_SPENT = HITS + BOTH_SIDES,
    OUT_OF_ROUNDS = ROUNDS_SPENT + BOTH_SIDES,

    RUSH_RUSH = OUT_OF_ROUNDS + BOTH_SIDES,
    RUSH_RUSH_WOUNDS,
    RUSH_JUMP,
    RUSH_JUMP_WOUNDS,
    RUSH_JUMP_ESCAPES,
    RUSH_DEFEND,
    RUSH_DEFEND_WOUNDS,
    RUSH_DEFEND_RIPOSTES,
    STRIKE_RUSH,
    STRIKE_RUSH_WOUNDS,
    STRIKE_RUSH_RIPOSTES,
    STRIKE_STRIKE,
    STRIKE_STRIKE_WOUNDS,
    STRIKE_JUMP,
    STRIKE_JUMP_WOUNDS,
    STRIKE_JUMP_ESCAPES,
    STRIKE_DEFEND,
    STRIKE_DEFEND_WOUNDS,
    JUMP_JUMP,
    JUMP_DEFEND,
    DEFEND_DEFEND,

    AREA_CLOSED,
    SIMON_METRICS = AREA_CLOSED + AREAS_MEASURED
};

enum { GAUGE_WAITING = COMMON_GAUGES, GAUGE_OPEN_AREAS, GAUGE_AMMUNITION };

// What a man's own dice are for. He rolls for the wounds that he takes.
enum { TO_COME_ON, TO_HIT, FOR_WOUNDS, TO_STAY_UP, TO_CHOOSE, TO_FIGHT, PURPOSES };

typedef struct {
    RecordCard record;
    DiceStream luck[PURPOSES];
    Point at;
    int side, number;
    int place;        // among those in action
    const char *name; // or NULL
    bool arrived, out, covered;
    bool charging;        // halted just short of his man
    bool hit_coming;      // by closing fire, in this charge
    int fights;           // enemies in melee with him
    int quiet_rounds;     // of melee, since he last gave or took a wound there
    int down;             // his side's cards that must end before he is up again
    int spent;            // increments of this card that went on meeting a charge
    Order volley;         // his last
    uint64_t aimed_after; // so many changes to the enemy's figures; 0 if he must think afresh
} Man;

typedef struct {
    Man *men;
    Man **in_action; // on the table, in the order of coming on
    int count, waiting;
    bool had_eager_man; // one who would rather charge, at any time in this game
    Thresholds thresholds;
    VisibleForce visible; // what the other side sees
    Deck deck;
} Force;

// A charge, and then the melee that follows it. It is over when `attacker` is NULL.
typedef struct {
    Man *attacker, *defender;
    bool closed;
} Bout;

typedef struct {
    Field field;
    const Compass *compass;
    int close_range;                                   // the longest move on one card
    Table arrivals, scatter, wound_dice, contest_dice; // for roll_any()
} Tables;

typedef struct Story Story;

typedef struct {
    const SimonParams *params;
    Tables tables;

    Rng rng; // for tactics that choose a card or a spot at random
    DiceStream arrivals_luck;
    Story *story;
    int32_t *metrics;
    Force forces[BOTH_SIDES];
    Bout *bouts; // each man attacks in at most one
    int bout_count;
    bool bouts_ended;       // and are still listed
    Mask reached, occupied; // areas, by the British
    int soldiers_in[MOST_AREAS];
    int turn, playing, work;
    View view; // of the side that is playing
} Game;

void simon_set_up(Game *game, Rng rng, GameResult *result); // the men and the cards

static inline int enemy_of(int side) {
    return BRITISH + NATIVES - side;
}

// Not charging, fighting or down. Here and below, `|` and `&` are `||` and `&&` without a branch.
static inline bool is_free(const Man *man) {
    return !(man->charging | man->fights | man->down);
}

static inline bool can_act(const Man *man, int increment) {
    return is_free(man) & (man->spent <= increment);
}

// S11.
static inline const Mask *closed_areas(const Game *game) {
    return game->params->area_denial == DENIED_FOR_GOOD ? &game->reached : &game->occupied;
}

static inline Mask open_areas(const Game *game) {
    return without(game->tables.field.all_areas, *closed_areas(game));
}

// The last of the postures that applies to him.
static inline Posture posture_of(const Man *man) {
    return man->fights ? FIGHTING : man->charging ? CHARGING : (Posture)man->covered;
}

// Follows every change to a record that could make him rather charge.
static inline void note_if_eager(Game *game, const Man *man) {
    Force *force = &game->forces[man->side];
    force->had_eager_man |= would_rather_charge(&force->thresholds, &man->record);
}

// Follows every change to whether a man is charging, fighting or down.
static inline void update_figure(Game *game, Man *man) {
    pose_figure(&game->forces[man->side].visible, man->place, posture_of(man));
}

// The metric is the turn in which the British first reach the area.
static inline void enter_area(Game *game, int area) {
    if (area < AREAS_MEASURED)
        game->metrics[AREA_CLOSED + area] += greatest(game->turn, 1) * !has(game->reached, area);
    add_to(&game->reached, area);
    add_to(&game->occupied, area);
    game->soldiers_in[area]++;
}

static inline void leave_area(Game *game, const Man *man) {
    if (man->side != BRITISH)
        return;
    int area = area_at(&game->tables.field, man->at);
    Mask emptied = (Mask)(--game->soldiers_in[area] == 0) << area;
    game->occupied = without(game->occupied, emptied);
}

static inline void set_down(Game *game, Man *man, Point at) {
    man->at = at;
    man->covered = in_cover(&game->tables.field, at);
    man->aimed_after = 0;
    move_figure(&game->forces[man->side].visible, man->place, at, man->covered);
    pose_figure(&game->forces[man->side].visible, man->place, posture_of(man));
    if (man->side == BRITISH)
        enter_area(game, area_at(&game->tables.field, at));
}

// For a man who is on the table already.
static inline void put_man(Game *game, Man *man, Point at) {
    leave_area(game, man);
    set_down(game, man, at);
}

static inline void bring_on(Game *game, Man *man, Point at) {
    Force *force = &game->forces[man->side];
    man->place = force->count;
    force->in_action[force->count++] = man;
    force->waiting--;
    man->arrived = true;
    add_figure(&force->visible, man->number);
    set_down(game, man, at);
    note_if_eager(game, man);
}

// Those who came on after him move up a place.
static inline void take_off(Game *game, const Man *man) {
    Force *force = &game->forces[man->side];
    leave_area(game, man);
    force->count--;
    for (int place = man->place; place < force->count; place++) {
        force->in_action[place] = force->in_action[place + 1];
        force->in_action[place]->place = place;
        move_up(&force->visible, place);
    }
    remove_last_figure(&force->visible);
}

static inline void close_bout(Game *game, Bout *bout) {
    bout->closed = true;
    bout->attacker->charging = false;
    bout->attacker->fights++;
    bout->defender->fights++;
    update_figure(game, bout->attacker);
    update_figure(game, bout->defender);
}

// Drops the bouts that are over, keeping the order of the rest.
static inline void clear_bouts(Game *game) {
    const Bout *end = game->bouts + game->bout_count;
    game->bouts_ended = false;
    game->bout_count = 0;
    for (const Bout *bout = game->bouts; bout < end; bout++) {
        game->bouts[game->bout_count] = *bout;
        game->bout_count += bout->attacker != NULL;
    }
}

static inline void update_open_areas(Game *game) {
    View *view = &game->view;
    view->worth_closing = view->awaited ? open_areas(game) : 0;
    view->racing = view->awaited && is_racing(view);
}

// Brings up to date what the side that is playing can see.
static inline void update_view(Game *game) {
    View *view = &game->view;
    const Force *enemy = &game->forces[enemy_of(game->playing)];
    view->side = game->playing;
    view->tactics = &game->params->tactics[game->playing];
    view->thresholds = &game->forces[game->playing].thresholds;
    view->enemies = &enemy->visible;
    view->awaited = enemy->waiting;
    view->area_plan = area_plan_for(view, game->forces[BRITISH].count);
    update_open_areas(game);
}
