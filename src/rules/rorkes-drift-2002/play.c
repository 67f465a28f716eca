// A whole game.
#include "rules/rorkes-drift-2002/attack.h"

// Nobody outlives the fall of the post.
static void overrun(Game *game) {
    Garrison *british = &game->british;
    for (int id = 0; id < british->group_count; id++) {
        Group *group = &british->groups[id];
        count_dead(game, KILLED_HELPLESS, group->size + lose_the_down(group));
        *group = (Group){0};
    }
    if (british->patient != NO_PATIENT)
        lose_patient(game, KILLED_HELPLESS);
}

static void call_the_roll(Game *game) {
    const Garrison *british = &game->british;
    game->metrics[DEFENDERS_LEFT] = british->strength;
    for (const Group *group = british->groups; group < british->groups + british->group_count;
         group++) {
        game->metrics[WOUNDED] += group->down[HURT] + group->down[HERO];
        game->metrics[WALKING_WOUNDED] += group->men[HURT];
    }
}

ALWAYS_INLINE void play(Game *game, const Narrator *narrator, GameResult *result) {
    const FerreeParams *params = game->params;
    game->narrator = narrator;
    game->metrics = result->metrics;
    begin_game(game);
    Outcome outcome = WIN_A;
    for (int number = 0; outcome == WIN_A && number < params->attack_count; number++) {
        if (params->attacks[number].needs_roll && !game->fourth_earned)
            break;
        outcome = play_attack(game, number);
    }
    if (outcome == WIN_B)
        overrun(game);
    call_the_roll(game);
    TELL(game, ferree_tell_end(game, outcome));
    result->outcome = outcome;
}

// The sanitizers would take most of a minute to compile the game flattened for each path.
#if defined(__SANITIZE_ADDRESS__)
#define SANITIZED
#elif defined(__has_feature)
#if __has_feature(address_sanitizer)
#define SANITIZED
#endif
#endif

#ifdef SANITIZED
static void play_on_path(Game *game, const Narrator *narrator, GameResult *result) {
    play(game, narrator, result);
}
#else
FOR_PORTABLE static void play_portable(Game *restrict game, const Narrator *narrator,
                                       GameResult *restrict result) {
    play(game, narrator, result);
}

FOR_AVX2 static void play_avx2(Game *restrict game, GameResult *restrict result) {
    play(game, NULL, result);
}

// The same game on either path. A replay takes the portable one.
static void play_on_path(Game *game, const Narrator *narrator, GameResult *result) {
    if (game->path >= PATH_AVX2 && !narrator)
        play_avx2(game, result);
    else
        play_portable(game, narrator, result);
}
#endif

void ferree_play(void *prepared, Rng *rng, const Narrator *narrator, GameResult *result) {
    Game *game = prepared;
    game->rng = *rng;
    play_on_path(game, narrator, result);
    *rng = game->rng;
}
