// Defenders' wounds, the surgeon's work, and burning buildings.
#pragma once

#include "games/rorkes-drift-2002/story.h"

static inline void count_dead(Game *game, int metric, int dead) {
    game->metrics[CASUALTIES_A] += dead;
    game->metrics[metric] += dead;
}

// D25: a roll for a man's wound, or for its treatment.
static inline int roll_for_man(Game *game, Purpose purpose, Grade grade) {
    return d6(game, purpose) + value_if(grade == HERO, game->params->hero.bonus);
}

// D32. A hero shrugs off a light wound (D25); anyone else's second is serious.
static inline void wound(Game *game, Man man, Cause cause) {
    Garrison *british = &game->british;
    Group *group = &british->groups[man.group];
    int score = roll_for_man(game, FOR_WOUNDS, man.grade);
    bool dead = score < game->params->wound.serious_on;
    bool light = !dead && score >= game->params->wound.light_on;
    if (light && man.grade == HERO)
        return;
    add_men(british, man.group, man.grade, -1);
    if (dead) {
        count_dead(game, cause == BY_SPEAR ? KILLED_IN_MELEE : KILLED_BY_SNIPERS, 1);
        TELL(game, drift_2002_tell_wound, man, cause, DEAD);
        return;
    }
    game->metrics[cause == BY_SPEAR ? WOUNDS_IN_MELEE : WOUNDS_BY_SNIPERS]++;
    if (light && man.grade == FIT) {
        add_men(british, man.group, HURT, 1);
        TELL(game, drift_2002_tell_wound, man, cause, STANDING);
    } else {
        group->down[man.grade == HERO ? HERO : HURT]++;
        TELL(game, drift_2002_tell_wound, man, cause, DOWN);
    }
}

// D37
static inline void carry_wounded_to_station(Garrison *british) {
    FOR_EACH (group, british->groups, british->group_count) {
        for (Grade grade = HURT; grade <= HERO; grade++) {
            group->at_station[grade] += group->down[grade];
            group->down[grade] = 0;
        }
    }
}

// D11, D37
static inline void treat_wounded(Game *game) {
    Garrison *british = &game->british;
    if (british->groups[REYNOLDS].size == 0)
        return;
    int treated = 0, died = 0, recovered = 0;
    for (int id = 0; id < british->group_count; id++) {
        for (Grade grade = HURT; grade <= HERO; grade++) {
            int *lying = &british->groups[id].at_station[grade];
            for (int waiting = *lying; waiting > 0; waiting--, treated++) {
                int score = roll_for_man(game, FOR_SURGERY, grade);
                if (score < game->params->treatment.survives_on) {
                    --*lying;
                    died++;
                    TELL(game, drift_2002_tell_treatment, (Man){id, grade}, DEAD);
                } else if (score >= game->params->treatment.recovers_on) {
                    --*lying;
                    add_men(british, id, grade, 1);
                    recovered++;
                    TELL(game, drift_2002_tell_treatment, (Man){id, grade}, STANDING);
                }
            }
        }
    }
    game->metrics[TREATED] += treated;
    game->metrics[PATCHED_UP] += recovered;
    count_dead(game, DIED_IN_SURGERY, died);
    if (treated > 0)
        TELL(game, drift_2002_tell_surgery, treated, recovered, died);
}

// Of those who lie with the group. Returns how many there were.
static inline int remove_badly_wounded(Group *group) {
    int down = group->down[HURT] + group->down[HERO];
    group->down[HURT] = group->down[HERO] = 0;
    return down;
}

static inline void lose_patient(Game *game, int metric) {
    game->british.patient = NO_PATIENT;
    game->metrics[PATIENT_DIED] = 1;
    count_dead(game, metric, 1);
}

// D36: those who can walk get out to the yard, and nobody is indoors here again.
static inline void gut_building(Game *game, int building) {
    Garrison *british = &game->british;
    int dead_before = game->metrics[KILLED_BY_FIRE], fled = 0;
    if (is_indoors(british, building)) {
        count_dead(game, KILLED_BY_FIRE, remove_badly_wounded(&british->groups[building]));
        place_group(british, building, YARD);
        fled = british->groups[building].size;
    }
    if (building == HOSPITAL_PARTY && british->patient == IN_HOSPITAL)
        lose_patient(game, KILLED_BY_FIRE);
    british->gutted[building] = true;
    game->metrics[BUILDINGS_BURNT]++;
    TELL(game, drift_2002_tell_gutted, building, fled, game->metrics[KILLED_BY_FIRE] - dead_before);
}

static inline void feed_blaze(Game *game, int building, int levels) {
    game->british.blaze[building] += levels;
    if (game->british.blaze[building] >= game->params->blaze.gutted_at)
        gut_building(game, building);
}

// D9, D36
static inline void check_buildings(Game *game) {
    for (int building = 0; building < BUILDINGS; building++) {
        int zone = zone_of_building(building);
        if (game->british.blaze[building] > 0) {
            if (!game->british.gutted[building] &&
                d6(game, FOR_BLAZES) >= game->params->blaze.grows_on)
                feed_blaze(game, building, 1);
        } else if (in_contact_at(&game->zulus, zone) &&
                   d6(game, FOR_BLAZES) >= game->params->blaze.starts_on) {
            TELL(game, drift_2002_tell_blaze, zone);
            feed_blaze(game, building, 1);
        }
    }
}

// D11
static inline void let_buildings_burn(Game *game) {
    for (int building = 0; building < BUILDINGS; building++)
        if (game->british.blaze[building] > 0 && !game->british.gutted[building])
            feed_blaze(game, building, game->params->blaze.between_attacks);
}
