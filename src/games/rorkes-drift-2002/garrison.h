// The post and its defenders, as they stand on the table.
#pragma once

#include "dice/mask.h"
#include "games/rorkes-drift-2002/params.h"

// The zones in their order round the yard. The first three are the back of the buildings.
enum { HOSPITAL, SOUTH_WALL, STOREHOUSE, KRAAL, NORTH_EAST_WALL, NORTH_WEST_WALL, YARD, PLACES };
enum { ZONES = YARD, BACK_ZONES = KRAAL };

// A building has the number of the party that holds it.
enum {
    HOSPITAL_PARTY,
    STORE_PARTY,
    CHARD,
    BROMHEAD,
    BOURNE,
    DALTON,
    REYNOLDS,
    SMITH,
    BUILDER,
    FIRST_SECTION
};
enum { BUILDINGS = CHARD, MOST_GROUPS = FIRST_SECTION + MOST_SECTIONS, NOBODY = -1 };

#define BIT(index) ((Mask)1 << (index))
#define UNARMED (BIT(REYNOLDS) | BIT(SMITH) | BIT(BUILDER))
#define FOR_EACH_OF(index, set)                                                                    \
    for (Mask index##_left = (set), index##_more = 1; index##_more; index##_more = 0)              \
        for (int index; index##_left && (index = first_of(index##_left), true);                    \
             index##_left &= index##_left - 1)

static inline int first_of(Mask set) {
    return __builtin_ctzll(set);
}

static inline int last_of(Mask set) {
    return MASK_BITS - 1 - __builtin_clzll(set);
}

typedef enum { FIT, HURT, HERO, GRADES } Grade;
typedef enum { NO_PATIENT, IN_HOSPITAL, CARRIED_OUT } PatientState;
typedef enum { NO_REDOUBT, RISING, BUILT } RedoubtState;

typedef struct {
    int men[GRADES], size; // on their feet
    int down[GRADES];      // seriously wounded, by the grade in which they would return
    int place, ammunition;
    bool tired;
} Group;

typedef struct {
    Mask at[PLACES], standing; // groups, and those with a man on his feet
    int defenders[PLACES];     // armed men on their feet
    int strength, mustered;    // all of those, now and when the game began
    Mask held, barricaded;     // places with defenders, and those with a bought barricade
    int points, heroes, builder_from;
    int blaze[BUILDINGS];
    bool gutted[BUILDINGS];
    PatientState patient;
    RedoubtState redoubt;
    int group_count;
    Group groups[MOST_GROUPS];
} Garrison;

static inline bool is_armed(int id) {
    return !(UNARMED & BIT(id));
}

static inline int zone_of_building(int building) {
    return building == HOSPITAL_PARTY ? HOSPITAL : STOREHOUSE;
}

static inline bool is_indoors(const Garrison *garrison, int id) {
    return id < BUILDINGS &&
           (!garrison->gutted[id] & (garrison->groups[id].place == zone_of_building(id)));
}

static inline void count_defenders(Garrison *garrison, int place, int more) {
    garrison->defenders[place] += more;
    garrison->strength += more;
    garrison->held = (garrison->held & ~BIT(place)) | (Mask)(garrison->defenders[place] > 0)
                                                          << place;
}

static inline void add_men(Garrison *garrison, int id, Grade grade, int more) {
    Group *group = &garrison->groups[id];
    group->men[grade] += more;
    group->size += more;
    garrison->standing = (garrison->standing & ~BIT(id)) | (Mask)(group->size > 0) << id;
    if (is_armed(id))
        count_defenders(garrison, group->place, more);
}

// A group takes its wounded with it. Only armed groups ever move.
static inline void place_group(Garrison *garrison, int id, int place) {
    Group *group = &garrison->groups[id];
    garrison->at[group->place] &= ~BIT(id);
    count_defenders(garrison, group->place, -group->size);
    group->place = place;
    garrison->at[place] |= BIT(id);
    count_defenders(garrison, place, group->size);
}

typedef struct {
    int group;
    Grade grade;
} Man;

// The man at `rank` when these groups stand in a line. There must be one.
static inline Man man_at(const Garrison *garrison, Mask groups, int rank) {
    for (; rank >= garrison->groups[first_of(groups)].size; groups &= groups - 1)
        rank -= garrison->groups[first_of(groups)].size;
    const int *men = garrison->groups[first_of(groups)].men;
    return (Man){first_of(groups), (Grade)((rank >= men[FIT]) + (rank >= men[FIT] + men[HURT]))};
}

static inline int men_in(const Garrison *garrison, Mask groups) {
    int men = 0;
    FOR_EACH_OF(id, groups) {
        men += garrison->groups[id].size;
    }
    return men;
}

static inline int unarmed_men(const Garrison *garrison) {
    const Group *groups = garrison->groups;
    return groups[REYNOLDS].size + groups[SMITH].size + groups[BUILDER].size;
}
