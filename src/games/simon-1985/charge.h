// The charge: a halt just short, the defender's shot, and a test to close (S20 to S22).
#pragma once

#include "games/simon-1985/fire.h"

static inline void begin_charge(Game *game, Man *man, Man *target) {
    int gap = game->params->charge_gap * INCH;
    man->charging = true;
    put_man(game, man, step_towards(target->at, man->at, gap));
    man->hit_coming = false;
    game->bouts[game->bout_count++] = (Bout){man, target, false};
    game->metrics[CHARGES]++;
    TELL(game, simon_tell_charge, man, target);
}

// Whether this is a charge that the side now playing must meet.
static inline bool is_due(const Game *game, const Bout *bout) {
    return bout->attacker && !bout->closed && bout->defender->side == game->playing;
}

static inline bool closing_shot_hits(Game *game, Man *man, const Man *charger) {
    const SimonParams *params = game->params;
    if (params->closing_fire == CLOSING_STRIKE_TEST)
        return passes_test(&man->luck[TO_HIT], params, man->record.points[STRIKE]);
    const Figure *figure = &game->view.enemies->figures[charger->place];
    man->spent++;
    int range = range_of(&game->tables.field, square_between(man->at, charger->at));
    Order volley = volley_at(&game->view, &man->record, figure, range, man->covered);
    return fire_volley(game, man, volley.rounds, volley.chance);
}

// A man may fire at each of his chargers, for as long as the card's increments last.
static inline void closing_fire(Game *game, int increments) {
    for (Bout *bout = game->bouts; bout < game->bouts + game->bout_count; bout++) {
        if (!is_due(game, bout))
            continue;
        Man *man = bout->defender, *charger = bout->attacker;
        int rounds = man->record.rounds;
        if (!is_free(man) || rounds == 0 || man->spent == increments)
            continue;
        charger->hit_coming = closing_shot_hits(game, man, charger);
        TELL(game, simon_tell_closing_shot, man, charger, rounds - man->record.rounds);
        if (charger->hit_coming)
            wound(game, charger, BY_CLOSING_FIRE);
    }
    // Whether or not he fired, a man who is charged stands to meet it.
    for (Bout *bout = game->bouts; bout < game->bouts + game->bout_count; bout++)
        if (is_due(game, bout))
            bout->defender->spent = greatest(bout->defender->spent, 1);
}

static inline void charge_home(Game *game) {
    for (Bout *bout = game->bouts; bout < game->bouts + game->bout_count; bout++) {
        if (!is_due(game, bout))
            continue;
        Man *man = bout->attacker;
        bool tests = game->params->charge_test == TEST_ALWAYS || man->hit_coming;
        if (tests && !stays_up(game, man, BY_CLOSING_FIRE))
            continue;
        close_bout(game, bout);
        TELL(game, simon_tell_contact, man, bout->defender);
    }
}
