// The post, its garrison and the Zulu army, as they stand on the table.
#pragma once

#include "games/rorkes-drift-2002/packed.h"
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

#define UNARMED (BIT(REYNOLDS) | BIT(SMITH) | BIT(BUILDER))

typedef enum { FIT, HURT, HERO, GRADES } Grade;
typedef enum { NO_PATIENT, IN_HOSPITAL, CARRIED_OUT } PatientState;
typedef enum { NO_REDOUBT, RISING, BUILT } RedoubtState;

typedef struct {
    int men[GRADES], size;  // on their feet
    int down[GRADES];       // seriously wounded, by the grade in which they would return
    int at_station[GRADES]; // the same, once they have been carried to the surgeon
    int place, ammunition;
    bool tired;
} Group;

typedef struct {
    Mask at[PLACES], standing;    // groups, and those with a man on his feet
    int defenders[PLACES];        // armed men on their feet
    int strength, first_strength; // all of those, now and when the game began
    Mask held, barricaded;        // places with defenders, and those with a bought barricade
    int points, heroes, builder_from;
    int blaze[BUILDINGS];
    bool gutted[BUILDINGS];
    PatientState patient;
    RedoubtState redoubt;
    int group_count;
    Group groups[MOST_GROUPS];
} Garrison;

static inline bool is_armed(int id) {
    return !has(UNARMED, id);
}

static inline Mask armed_at(const Garrison *garrison, int place) {
    return garrison->at[place] & ~UNARMED;
}

static inline int zone_of_building(int building) {
    return building == HOSPITAL_PARTY ? HOSPITAL : STOREHOUSE;
}

static inline bool is_indoors(const Garrison *garrison, int id) {
    return id < BUILDINGS &&
           both(!garrison->gutted[id], garrison->groups[id].place == zone_of_building(id));
}

static inline void count_defenders(Garrison *garrison, int place, int more) {
    garrison->defenders[place] += more;
    garrison->strength += more;
    keep_if(garrison->defenders[place] > 0, &garrison->held, place);
}

static inline void add_men(Garrison *garrison, int id, Grade grade, int more) {
    Group *group = &garrison->groups[id];
    group->men[grade] += more;
    group->size += more;
    keep_if(group->size > 0, &garrison->standing, id);
    if (is_armed(id))
        count_defenders(garrison, group->place, more);
}

static inline int badly_wounded(const Group *group) {
    return group->down[HURT] + group->down[HERO] + group->at_station[HURT] +
           group->at_station[HERO];
}

// A group takes its wounded with it. Only armed groups ever move.
static inline void place_group(Garrison *garrison, int id, int place) {
    Group *group = &garrison->groups[id];
    garrison->at[group->place] &= ~BIT(id);
    count_defenders(garrison, group->place, -group->size);
    group->place = place;
    add_to(&garrison->at[place], id);
    count_defenders(garrison, place, group->size);
}

typedef struct {
    int group;
    Grade grade;
} Man;

// The man at `number` when these groups stand in a line. There must be one.
static inline Man man_at(const Garrison *garrison, Mask groups, int number) {
    for (; number >= garrison->groups[first_of(groups)].size; groups = all_but_first(groups))
        number -= garrison->groups[first_of(groups)].size;
    const int *men = garrison->groups[first_of(groups)].men;
    return (Man){first_of(groups),
                 (Grade)((number >= men[FIT]) + (number >= men[FIT] + men[HURT]))};
}

static inline int men_in(const Garrison *garrison, Mask groups) {
    int men = 0;
    FOR_EACH_OF (id, groups)
        men += garrison->groups[id].size;
    return men;
}

static inline int unarmed_men(const Garrison *garrison) {
    const Group *groups = garrison->groups;
    return groups[REYNOLDS].size + groups[SMITH].size + groups[BUILDER].size;
}

typedef struct {
    int strength, distance;
    int lane;  // the zone by which it comes on
    int place; // what it attacks: its lane, until it is inside
    bool inside, has_shifted;
} Unit;

typedef struct {
    Mask at[PLACES], in_contact, pinned; // units
    Mask in_sight, close; // units that the British can fire at, and those of them at close range
    int warriors[PLACES];
    Mask threatened, lanes_used; // places that units make for, and lanes that they have been in
    int frontage[ZONES];         // warriors who may still attack through each zone this turn
    int snipers[ZONES], sniper_count;
    int points, indunas;
    ZuluSpending spending;   // in this attack
    int lost, checks_passed; // in this attack
    Unit units[MOST_UNITS];
} Impi;

static inline void count_warriors(Impi *impi, int place, int more) {
    impi->warriors[place] += more;
    keep_if(impi->warriors[place] > 0, &impi->threatened, place);
}

static inline void place_unit(Impi *impi, int id, int place) {
    Unit *unit = &impi->units[id];
    impi->at[unit->place] &= ~BIT(id);
    count_warriors(impi, unit->place, -unit->strength);
    unit->place = place;
    add_to(&impi->at[place], id);
    count_warriors(impi, place, unit->strength);
}

// Returns how many fell, since a unit cannot lose more than it has.
static inline int remove_warriors(Impi *impi, int id, int hits) {
    Unit *unit = &impi->units[id];
    int fallen = least(hits, unit->strength);
    unit->strength -= fallen;
    impi->lost += fallen;
    impi->warriors[unit->place] -= fallen;
    // A branch, since it is rare, and the next group can then choose without awaiting these dice.
    if (UNLIKELY(unit->strength == 0)) {
        impi->at[unit->place] &= ~BIT(id);
        remove_if(impi->at[unit->place] == 0, &impi->threatened, unit->place);
    }
    return fallen;
}

static inline Mask in_contact_at(const Impi *impi, int place) {
    return impi->at[place] & impi->in_contact;
}

// The lane of the sniper with this number, when they are counted lane by lane.
static inline int lane_of_sniper(const Impi *impi, int number) {
    int lane = 0;
    for (int zone = 0; zone < ZONES - 1; zone++) {
        number -= impi->snipers[zone];
        lane += number >= 0;
    }
    return lane;
}
