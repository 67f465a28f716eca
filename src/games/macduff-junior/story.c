#include "games/macduff-junior/story.h"

static const char *army_name(const Game *game, int side) {
    return game->field.params->forces[side].name;
}

#define NAME(unit) macduff_unit_name(unit).text

// Names units of one row together: "B3, B4 and B5 spears".
static void add_units(Text *text, const Unit *const *units, int count) {
    for (int i = 0; i < count; i++) {
        text_add_separator(text, i, count, "and");
        if (i + 1 < count && units[i + 1]->row == units[i]->row)
            text_addf(text, "%c%d", "AB"[units[i]->side], units[i] -> index + 1);
        else
            text_add(text, NAME(units[i]));
    }
}

static void tell_moves(const Game *game) {
    Story *story = game->story;
    if (story->mover_count == 0)
        return;
    Text text = {0};
    add_units(&text, story->movers, story->mover_count);
    narrate(game->narrator, LINE_EVENT, "%s advanced.", text_string(&text));
    text_free(&text);
    story->mover_count = 0;
}

#define SAY(game, ...) (tell_moves(game), narrate((game)->narrator, LINE_EVENT, __VA_ARGS__))

// "1 dead and 2 pinned", from the worst effect down.
static ShortText tally(const int *effects, const char *const words[EFFECTS]) {
    static const Effect order[] = {DEAD, WOUNDED, PINNED, UNHURT, SAVED};
    int kinds = 0, told = 0;
    for (int i = 0; i < EFFECTS; i++)
        kinds += effects[i] > 0;
    Text text = {0};
    for (int i = 0; i < EFFECTS; i++)
        if (effects[order[i]] > 0) {
            text_add_separator(&text, told++, kinds, "and");
            text_addf(&text, "%d %s", effects[order[i]], words[order[i]]);
        }
    ShortText brief = shortf("%s", kinds ? text_string(&text) : "no hits");
    text_free(&text);
    return brief;
}

void macduff_tell_turn(const Game *game, int turn) {
    narrate(game->narrator, LINE_HEADING, "Turn %d", turn);
}

void macduff_tell_card(const Game *game, int first) {
    SAY(game, "A %s card: the %s went first.", first ? "black" : "red", army_name(game, first));
}

void macduff_tell_joker(const Game *game, const Unit *unit, int actions, bool rallies) {
    if (actions)
        SAY(game, "A joker: %s %s an action.", NAME(unit), actions > 0 ? "gained" : "lost");
    if (rallies && unit->pinned)
        SAY(game, "A joker: the pinned figures of %s got up again.", NAME(unit));
    else if (rallies && !actions)
        SAY(game, "A joker would have freed %s of its pins, but it had none.", NAME(unit));
    else if (!actions)
        SAY(game, "A joker fell to %s, but its roll changed nothing.", NAME(unit));
}

void macduff_tell_marker(const Game *game, const Unit *unit, MarkerKind kind) {
    SAY(game, "%s joined %s.", kind == COMMANDER ? "A commander" : "Stretcher bearers", NAME(unit));
}

void macduff_tell_wounded(const Game *game, const Unit *unit, const int *effects) {
    static const char *const words[EFFECTS] = {"fit at once", "bandaged", "still down", "died", ""};
    SAY(game, "The wounded of %s: %s.", NAME(unit), tally(effects, words).text);
}

void macduff_tell_formation(const Game *game, const Unit *unit) {
    static const char *const deeds[ARMS][2] = {[INFANTRY] = {"deployed", "formed column"},
                                               [CAVALRY] = {"", ""},
                                               [MOUNTED_INFANTRY] = {"dismounted", "mounted"},
                                               [GUN] = {"unlimbered", "limbered up"}};
    SAY(game, "%s %s.", NAME(unit), deeds[unit->row->type][unit->marching]);
}

void macduff_tell_move(const Game *game, const Unit *unit, bool withdraws) {
    Story *story = game->story;
    int left = mask_count(down_figures(unit) & ~unit->away);
    if (withdraws)
        SAY(game, "%s %s.", NAME(unit), unit->melee ? "broke off the fight" : "drew back");
    else if (left > 0)
        SAY(game, "%s advanced, leaving %d behind.", NAME(unit), left);
    else if (story->mover_count == 0 || story->movers[story->mover_count - 1] != unit)
        story->movers[story->mover_count++] = unit;
}

// A figure may be hit more than once, so it is the victims who are counted.
void macduff_tell_volley(const Game *game, const Unit *unit, const Unit *target, bool close,
                         const int *hits, const Mask *victims) {
    static const char *const words[EFFECTS] = {"unhurt", "pinned", "wounded", "dead",
                                               "saved by cover"};
    int effects[EFFECTS] = {[UNHURT] = hits[UNHURT], [SAVED] = hits[SAVED]}, wasted = 0;
    for (int effect = PINNED; effect <= DEAD; effect++) {
        effects[effect] = mask_count(victims[effect]);
        wasted += hits[effect] - effects[effect];
    }
    bool told = hits[UNHURT] || hits[SAVED] || victims[PINNED] || victims[WOUNDED] || victims[DEAD];
    SAY(game, "%s fired on %s at %s range: %s.", NAME(unit), NAME(target), close ? "close" : "long",
        wasted && !told ? "hits only on those already down" : tally(effects, words).text);
}

void macduff_tell_charge(const Game *game, const Unit *unit, const Unit *target) {
    SAY(game, "%s %s %s.", NAME(unit), target->melee ? "joined the fight against" : "charged",
        NAME(target));
}

// The units of the side whose turn it is come last.
void macduff_tell_melee(const Game *game, Unit *const *units, int count, const int *figures,
                        const int *losses) {
    int side = game->acting, others = 0;
    while (others < count && units[others]->side != side)
        others++;
    Text text = {0};
    add_units(&text, (const Unit *const *)units + others, count - others);
    text_add(&text, " fought ");
    add_units(&text, (const Unit *const *)units, others);
    SAY(game, "%s hand to hand, %d against %d, felling %d and losing %d.", text_string(&text),
        figures[side], figures[!side], losses[!side], losses[side]);
    text_free(&text);
}

void macduff_tell_stand(const Game *game, const Unit *unit) {
    SAY(game, "With %d of %d effective, %s stood firm.", unit->effective, unit->strength,
        NAME(unit));
}

void macduff_tell_retreat(const Game *game, const Unit *unit, int from) {
    const char *deed = unit->gait == UNLIMBERED ? "was abandoned by its crew"
                       : unit->fled             ? "broke and left the field"
                       : unit->at == from       ? "broke, but had nowhere to go"
                                                : "broke and fell back";
    SAY(game, "With %d of %d effective, %s %s.", unit->effective, unit->strength, NAME(unit), deed);
}

void macduff_tell_destroyed(const Game *game, const Unit *unit) {
    SAY(game, "That was the last of %s.", NAME(unit));
}

void macduff_tell_pause(const Game *game, int side) {
    (void)side;
    tell_moves(game);
}

void macduff_tell_army_test(const Game *game, int side, int in_order, bool passed,
                            Resolve resolve) {
    const char *deed = passed                  ? "fought on"
                       : resolve == RETREATS   ? "quit the field"
                       : resolve == SURRENDERS ? "laid down their arms"
                                               : "wavered, but had no way out and fought on";
    SAY(game, "With %d of %d units in good order, the %s %s.", in_order,
        game->field.armies[side].count, army_name(game, side), deed);
}

void macduff_tell_ending(const Game *game, Outcome outcome) {
    const char *winners = army_name(game, outcome == WIN_B);
    narrate(game->narrator, LINE_HEADING, "The end");
    if (outcome == UNFINISHED)
        SAY(game, "The game was too long to play out.");
    else if (!game->metrics[ENDED_BY_NIGHTFALL] && outcome == DRAW)
        SAY(game, "Both armies were spent, and neither kept the field.");
    else if (!game->metrics[ENDED_BY_NIGHTFALL])
        SAY(game, "The %s were left in possession of the field.", winners);
    else if (outcome == DRAW)
        SAY(game, "Night fell with nothing decided.");
    else
        SAY(game, "Night fell with the %s alone on the objective.", winners);
}
