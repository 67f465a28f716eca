#include "games/heliograph/events.h"

#include <stdlib.h>

typedef struct {
    Chance of[EVENT_CODES];
} TurnOdds;

bool heliograph_makes_sense(const HeliographParams *params, Message message) {
    if (params->garbled == GARBLED_NEVER)
        return true;
    if (params->garbled == GARBLED_UNLESS_ONE_ROW)
        return message.subject == message.situation && message.place == message.situation;
    Situation fits = params->sense[message.situation - 1];
    return (fits.subjects & FACE(message.subject)) && (fits.places & FACE(message.place));
}

static Chance chance_of_sense(const HeliographParams *params) {
    uint64_t sensible = 0, all = 0;
    for (int subject = 1; subject <= DIE_FACES; subject++)
        for (int situation = 1; situation <= DIE_FACES; situation++)
            for (int place = 1; place <= DIE_FACES; place++, all++)
                sensible += heliograph_makes_sense(params, (Message){subject, situation, place});
    return chance_of(sensible, all);
}

static Chance chance_on_d6(int score) {
    return chance_of((uint64_t)clamp(DIE_FACES + 1 - score, 0, DIE_FACES), DIE_FACES);
}

// One face of the event die, which brings `event` by `chance` and `otherwise` if not.
static void add_face(TurnOdds *odds, Chance chance, Event event, Event otherwise) {
    odds->of[event] += chance / DIE_FACES;
    odds->of[otherwise] += (CERTAIN - chance) / DIE_FACES;
}

static TurnOdds turn_odds(const HeliographParams *params, Chance sense, int bonus) {
    TurnOdds odds = {0};
    Chance shot_harms = chance_of_both(chance_on_d6(params->sniper_hit),
                                       chance_on_d6(least_harmful(params->when_shot)));
    for (int score = 1 + bonus; score <= DIE_FACES + bonus; score++) {
        if (score >= params->events.attack_on)
            add_face(&odds, chance_on_d6(params->events.rush_on), EVENT_RUSH, EVENT_HEAVY_SNIPING);
        else if (score >= params->events.pot_shot_on && params->lone_sniper == LONE_SNIPER_PERSISTS)
            add_face(&odds, CERTAIN, EVENT_LONE_SNIPER, EVENT_NOTHING);
        else if (score >= params->events.pot_shot_on)
            add_face(&odds, shot_harms, EVENT_SHOT_HARMS, EVENT_SHOT_WASTED);
        else if (score >= params->events.message_on)
            add_face(&odds, sense, EVENT_MESSAGE, EVENT_GARBLED_MESSAGE);
        else
            odds.of[EVENT_NOTHING] += CERTAIN / DIE_FACES;
    }
    return odds;
}

// Every schedule that one draw can give. `odds` has a turn without the bonus, then with it.
static Table table_of_schedules(Arena *memory, const TurnOdds *odds, bool after_garbled) {
    Odds *schedules = duplicate(&(Odds){0, CERTAIN}, sizeof *schedules);
    int count = 1;
    for (int turn = 0; turn < TURNS_IN_A_DRAW; turn++) {
        Odds *longer = allocate((size_t)count * EVENT_CODES, sizeof *longer);
        int longer_count = 0;
        for (int i = 0; i < count; i++) {
            bool garbled = turn == 0
                               ? after_garbled
                               : event_in(schedules[i].value, turn - 1) == EVENT_GARBLED_MESSAGE;
            for (Schedule event = 0; event < EVENT_CODES; event++)
                if (odds[garbled].of[event] > 0)
                    longer[longer_count++] =
                        (Odds){schedules[i].value | event << turn * EVENT_BITS,
                               chance_of_both(schedules[i].chance, odds[garbled].of[event])};
        }
        free(schedules);
        schedules = longer;
        count = longer_count;
    }
    Table table = table_build(memory, schedules, count);
    free(schedules);
    return table;
}

EventTables heliograph_event_tables(const HeliographParams *params, Cache *cache) {
    Chance sense = chance_of_sense(params);
    TurnOdds odds[] = {turn_odds(params, sense, 0),
                       turn_odds(params, sense, params->garbled_bonus)};
    const void **place = cache_entry(cache, "heliograph events", odds, sizeof odds);
    if (!*place) {
        EventTables *tables = arena_allocate(&cache->memory, 1, sizeof *tables);
        tables->turns[false] = table_of_schedules(&cache->memory, odds, false);
        tables->turns[true] = table_of_schedules(&cache->memory, odds, true);
        *place = tables;
    }
    return *(const EventTables *)*place;
}
