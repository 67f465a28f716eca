#include "games/heliograph/plain.h"

typedef struct {
    int wounds;
    bool is_nco, out;
} Man;

typedef struct {
    bool shield, dead;
} Pathan;

typedef struct {
    const HeliographParams *rules;
    Rng rng;
    Man men[MOST_JOCKS];
    Pathan chargers[MOST_CHARGERS];
    int standing, pathans, ammo, killed, rounds;
} Game;

static inline int d6(Game *game) {
    return roll_die(&game->rng, 6);
}

static void wound(Game *game, Man *man, WoundTable table) {
    int die = d6(game);
    if (die >= table.out_on)
        man->out = true;
    else if (die >= table.wound_on)
        man->wounds++;
}

static bool pot_shot(Game *game) {
    if (d6(game) < game->rules->sniper_hit)
        return false;
    Man *man = &game->men[rng_below(&game->rng, game->standing)];
    wound(game, man, game->rules->when_shot);
    if (man->out)
        *man = game->men[--game->standing];
    return true;
}

static void put_least_wounded_first(Game *game) {
    for (int i = 1; i < game->standing; i++) {
        Man man = game->men[i];
        int place = i;
        for (; place > 0 && game->men[place - 1].wounds > man.wounds; place--)
            game->men[place] = game->men[place - 1];
        game->men[place] = man;
    }
}

static int volley(Game *game, int score, bool rapid) {
    if (rapid && game->ammo > 0 && game->ammo < game->standing)
        put_least_wounded_first(game);
    int hits = 0;
    for (int i = 0; i < game->standing; i++) {
        int shots = 1;
        if (rapid && game->ammo > 0) {
            game->ammo--;
            shots = game->rules->rapid_shots;
        }
        for (; shots > 0; shots--)
            hits += d6(game) + d6(game) - game->men[i].wounds * game->rules->wound_penalty >= score;
    }
    return hits;
}

static void sniping(Game *game, int snipers) {
    const HeliographParams *rules = game->rules;
    int misses[MOST_SNIPERS], together = 0;
    for (int i = 0; i < snipers; i++)
        misses[i] = 0;
    while (snipers > 0 && ++game->rounds <= MOST_ROUNDS) {
        int staying = 0;
        for (int i = 0; i < snipers; i++) {
            bool hit = pot_shot(game);
            if (game->standing == 0)
                return;
            int run = hit ? 0 : misses[i] + 1;
            together = hit ? 0 : together + 1;
            if (rules->misses_counted == MISSES_TOGETHER && together >= rules->sniper_misses)
                return;
            if (rules->misses_counted == MISSES_TOGETHER || run < rules->sniper_misses)
                misses[staying++] = run;
        }
        snipers = staying;
        if (snipers == 0 || !rules->return_fire)
            continue;
        int hits = volley(game, rules->hit_sniper, snipers >= rules->rapid_fire_snipers_at);
        for (int i = 0; i < hits && snipers > 0; i++) {
            int victim = rng_below(&game->rng, snipers);
            misses[victim] = misses[--snipers];
            game->killed++;
        }
        if (hits > 0 && rules->sniper_killed == ALL_LEAVE)
            return;
    }
}

static bool passes(Game *game, Dice dice) {
    int total = roll(&game->rng, dice);
    return game->rules->nerve == NERVE_BELOW ? total < game->pathans : total <= game->pathans;
}

static bool shield_saves(Game *game, Pathan pathan) {
    return pathan.shield && d6(game) >= game->rules->shield_save;
}

static void shuffle_both_sides(Game *game) {
    for (int i = game->standing - 1; i > 0; i--) {
        int other = rng_below(&game->rng, i + 1);
        Man man = game->men[i];
        game->men[i] = game->men[other];
        game->men[other] = man;
    }
    for (int i = game->pathans - 1; i > 0; i--) {
        int other = rng_below(&game->rng, i + 1);
        Pathan pathan = game->chargers[i];
        game->chargers[i] = game->chargers[other];
        game->chargers[other] = pathan;
    }
}

// Figures `first`, `first + fights` and so on of each side are in this fight.
static void fight(Game *game, int first, int fights) {
    const HeliographParams *rules = game->rules;
    bool gang_up = rules->outnumbering == GANG_UP;
    int jocks = 0, pathans = 0, jock_best = INT32_MIN, pathan_best = INT32_MIN;
    for (int i = first; i < (gang_up ? game->standing : fights); i += fights, jocks++)
        jock_best = greatest(jock_best, roll(&game->rng, rules->melee_dice) + rules->melee_bonus -
                                            game->men[i].wounds * rules->wound_penalty);
    for (int i = first; i < (gang_up ? game->pathans : fights); i += fights, pathans++)
        pathan_best = greatest(pathan_best, roll(&game->rng, rules->melee_dice));

    if (jock_best > pathan_best) {
        Pathan *loser = &game->chargers[first + fights * rng_below(&game->rng, pathans)];
        loser->dead = !shield_saves(game, *loser);
        game->killed += loser->dead;
    } else if (jock_best < pathan_best) {
        wound(game, &game->men[first + fights * rng_below(&game->rng, jocks)], rules->when_beaten);
    }
}

static void remove_the_fallen(Game *game) {
    for (int i = game->standing - 1; i >= 0; i--)
        if (game->men[i].out)
            game->men[i] = game->men[--game->standing];
    for (int i = game->pathans - 1; i >= 0; i--)
        if (game->chargers[i].dead)
            game->chargers[i] = game->chargers[--game->pathans];
}

static void melee(Game *game) {
    const HeliographParams *rules = game->rules;
    while (game->pathans > 0 && game->standing > 0) {
        if (rules->melee_nerve == NERVE_BEFORE && !passes(game, rules->nerve_dice))
            return;
        if (++game->rounds > MOST_ROUNDS)
            return;
        shuffle_both_sides(game);
        int fights = least(game->standing, game->pathans);
        for (int i = 0; i < fights; i++)
            fight(game, i, fights);
        remove_the_fallen(game);
        if (rules->melee_nerve == NERVE_AFTER && !passes(game, rules->nerve_dice))
            return;
    }
}

static void rush(Game *game) {
    const HeliographParams *rules = game->rules;
    game->pathans = roll(&game->rng, rules->chargers);
    Chance shield = chance_from_real(rules->shield_chance);
    for (int i = 0; i < game->pathans; i++)
        game->chargers[i] = (Pathan){.shield = happens(&game->rng, shield)};
    for (int dashes = roll(&game->rng, rules->dashes); dashes > 0 && game->pathans > 0; dashes--) {
        if (!passes(game, rules->dash_dice == DASH_ON_2D6 ? TWO_D6 : D6)) {
            for (int i = 0; i < game->pathans && game->standing > 0; i++)
                pot_shot(game);
            return;
        }
        int hits = volley(game, rules->hit_rush, game->pathans >= rules->rapid_fire_at);
        for (; hits > 0 && game->pathans > 0; hits--) {
            Pathan *victim = &game->chargers[rng_below(&game->rng, game->pathans)];
            if (rules->shields_stop == SHIELDS_STOP_MELEE || !shield_saves(game, *victim)) {
                *victim = game->chargers[--game->pathans];
                game->killed++;
            }
        }
    }
    melee(game);
}

static bool message_is_garbled(Game *game) {
    int subject = d6(game), situation = d6(game), place = d6(game);
    if (game->rules->garbled == GARBLED_NEVER)
        return false;
    if (game->rules->garbled == GARBLED_UNLESS_ONE_ROW)
        return subject != situation || place != situation;
    Situation fits = game->rules->sense[situation - 1];
    return !(fits.subjects & FACE(subject)) || !(fits.places & FACE(place));
}

// Returns whether the turn brought a garbled message.
static bool play_turn(Game *game, int bonus, int32_t *metrics) {
    const HeliographParams *rules = game->rules;
    int event = d6(game) + bonus;
    if (event >= rules->events.attack_on) {
        if (d6(game) >= rules->events.rush_on) {
            metrics[RUSHES]++;
            rush(game);
        } else {
            sniping(game, roll(&game->rng, rules->snipers));
        }
    } else if (event >= rules->events.pot_shot_on) {
        if (rules->lone_sniper == LONE_SNIPER_PERSISTS)
            sniping(game, 1);
        else
            pot_shot(game);
    } else if (event >= rules->events.message_on) {
        metrics[MESSAGES]++;
        return message_is_garbled(game);
    }
    return false;
}

void *plain_heliograph_prepare(const Settings *settings, PrepareContext context) {
    Game *game = arena_allocate(context.memory, 1, sizeof *game);
    game->rules = settings->values;
    return game;
}

void plain_heliograph_play(void *prepared, Rng *rng, const Narrator *narrator, GameResult *result) {
    (void)narrator;
    Game *game = prepared;
    const HeliographParams *rules = game->rules;
    game->rng = *rng;
    game->standing = rules->jocks;
    game->ammo = rules->jocks * rules->ammo_points;
    game->killed = game->rounds = 0;
    for (int i = 0; i < rules->jocks; i++)
        game->men[i] = (Man){.is_nco = i == 0};

    int32_t *metrics = result->metrics;
    for (int i = 0; i <= MESSAGES; i++)
        metrics[i] = 0;
    bool garbled = false;
    while (metrics[TURNS] < rules->watch_turns && game->standing > 0 &&
           game->rounds <= MOST_ROUNDS) {
        metrics[TURNS]++;
        garbled = play_turn(game, garbled ? rules->garbled_bonus : 0, metrics);
    }

    for (int i = 0; i < game->standing; i++) {
        metrics[JOCKS_WOUNDED] += game->men[i].wounds > 0;
        metrics[NCO_STANDING] += game->men[i].is_nco;
    }
    metrics[CASUALTIES_A] = rules->jocks - game->standing;
    metrics[CASUALTIES_B] = game->killed;
    metrics[AMMO_LEFT] = game->ammo;
    bool held = rules->victory == VICTORY_NCO_STANDING ? metrics[NCO_STANDING] : game->standing > 0;
    result->outcome = game->rounds > MOST_ROUNDS ? UNFINISHED : held ? WIN_A : WIN_B;
    *rng = game->rng;
}
