#include "games/macduff-junior/story.h"

static const char *army_name(const Story *story, int side) {
    return story->game->params->forces[side].name;
}

ShortText macduff_unit_name(const Unit *unit) {
    return with_spaces(shortf("%c%d %s", "AB"[unit->side], unit -> index + 1, unit -> row -> name));
}

ShortText macduff_when_due(const UnitRow *row) {
    if (!row->arrival_roll)
        return shortf("on turn %d", row->arrival_turn);
    return shortf("on a roll of %d%s from turn %d", row->arrival_roll,
                  row->arrival_roll < DIE_FACES ? "+" : "", first_turn_of(row));
}

ShortText macduff_effects_of(const Ground *ground) {
    static const char *const goings[] = {"good going", "broken", "difficult", "impassable"};
    return shortf("%s%s%s%s", goings[ground->going], ground->cover ? ", cover" : "",
                  ground->blocks_sight ? ", blocks sight" : "",
                  ground->objective ? ", to be held at nightfall" : "");
}

const char *macduff_formation(const Unit *unit) {
    static const char *const marching[ARMS] = {"in column", "", "mounted", "limbered"};
    return unit->marching ? marching[unit->row->type] : "";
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

static void flush_moves(Story *story) {
    if (story->mover_count == 0)
        return;
    Text text = {0};
    add_units(&text, story->movers, story->mover_count);
    text_add(&text, " advanced.");
    narrate_text(story->narrator, &text);
    story->mover_count = 0;
}

#define SAY(story, ...) (flush_moves(story), narrate((story)->narrator, LINE_EVENT, __VA_ARGS__))

// "1 dead and 2 pinned", from the worst effect down.
static ShortText list_effects(const int *effects, const char *const words[EFFECTS]) {
    static const Effect order[] = {DEAD, WOUNDED, PINNED, UNHURT, SAVED};
    Amount amounts[EFFECTS];
    for (int i = 0; i < EFFECTS; i++)
        amounts[i] = (Amount){effects[order[i]], words[order[i]]};
    ShortText list = list_amounts(amounts, EFFECTS);
    return list.text[0] ? list : shortf("no hits");
}

void macduff_tell_turn(Story *story, int turn) {
    narrate(story->narrator, LINE_HEADING, "Turn %d", turn);
}

void macduff_tell_card(Story *story, int first) {
    SAY(story, "A %s card: the %s went first.", first ? "black" : "red", army_name(story, first));
}

void macduff_tell_joker(Story *story, const Unit *unit, int actions, bool rallies) {
    if (actions)
        SAY(story, "A joker: %s %s an action.", NAME(unit), actions > 0 ? "gained" : "lost");
    if (rallies && unit->pinned)
        SAY(story, "A joker: the pinned figures of %s got up again.", NAME(unit));
    else if (rallies && !actions)
        SAY(story, "A joker would have freed %s of its pins, but it had none.", NAME(unit));
    else if (!actions)
        SAY(story, "A joker fell to %s, but its roll changed nothing.", NAME(unit));
}

void macduff_tell_idle_joker(Story *story, const Force *force) {
    SAY(story, "A joker fell to the %s, who had nobody on the table.", force->name);
}

void macduff_tell_arrival_roll(Story *story, const Unit *first, int roll) {
    const Unit *units[MOST_UNITS];
    for (int i = 0; i < first->row->count; i++)
        units[i] = first + i;
    SCOPED_TEXT text = {0};
    add_units(&text, units, first->row->count);
    SAY(story, "%s needed %d to arrive, and rolled %s%d.", text_string(&text),
        first->row->arrival_roll, roll < first->row->arrival_roll ? "only " : "", roll);
}

void macduff_tell_arrival(Story *story, const Unit *unit, int entry) {
    Square place = story->game->field.map.squares[entry];
    if (unit->waiting)
        SAY(story, "%s found no room to come on near %d,%d.", NAME(unit), place.column, place.row);
    else
        SAY(story, "%s came on at %d,%d%s%s.", NAME(unit), unit->square.column, unit->square.row,
            unit->marching ? ", " : "", macduff_formation(unit));
}

void macduff_tell_marker(Story *story, const Unit *unit, MarkerKind kind) {
    SAY(story, "%s joined %s.", kind == COMMANDER ? "A commander" : "Stretcher bearers",
        NAME(unit));
}

void macduff_tell_wounded(Story *story, const Unit *unit, const int *effects) {
    static const char *const words[EFFECTS] = {"fit at once", "bandaged", "still down", "died", ""};
    SAY(story, "The wounded of %s: %s.", NAME(unit), list_effects(effects, words).text);
}

void macduff_tell_formation(Story *story, const Unit *unit) {
    static const char *const verbs[ARMS][2] = {[INFANTRY] = {"deployed", "formed column"},
                                               [CAVALRY] = {"", ""},
                                               [MOUNTED_INFANTRY] = {"dismounted", "mounted"},
                                               [GUN] = {"unlimbered", "limbered up"}};
    SAY(story, "%s %s.", NAME(unit), verbs[unit->row->type][unit->marching]);
}

void macduff_tell_move(Story *story, const Unit *unit, bool withdraws) {
    int left = mask_count(down_and_present(unit));
    if (withdraws)
        SAY(story, "%s %s.", NAME(unit), unit->melee ? "broke off the fight" : "drew back");
    else if (left > 0)
        SAY(story, "%s advanced, leaving %d behind.", NAME(unit), left);
    else if (story->mover_count == 0 || story->movers[story->mover_count - 1] != unit)
        story->movers[story->mover_count++] = unit;
}

// A figure may be hit more than once, so it is the victims who are counted.
void macduff_tell_volley(Story *story, const Unit *unit, const Unit *target, bool close,
                         const int *hits, const Mask *victims) {
    static const char *const words[EFFECTS] = {"unhurt", "pinned", "wounded", "dead",
                                               "saved by cover"};
    int effects[EFFECTS] = {[UNHURT] = hits[UNHURT], [SAVED] = hits[SAVED]}, wasted = 0;
    for (int effect = PINNED; effect <= DEAD; effect++) {
        effects[effect] = mask_count(victims[effect]);
        wasted += hits[effect] - effects[effect];
    }
    bool told = hits[UNHURT] || hits[SAVED] || victims[PINNED] || victims[WOUNDED] || victims[DEAD];
    SAY(story, "%s fired on %s at %s range: %s.", NAME(unit), NAME(target),
        close ? "close" : "long",
        wasted && !told ? "hits only on those already down" : list_effects(effects, words).text);
}

void macduff_tell_charge(Story *story, const Unit *unit, const Unit *target) {
    SAY(story, "%s %s %s.", NAME(unit), target->melee ? "joined the fight against" : "charged",
        NAME(target));
}

// The units of the side whose turn it is come last.
void macduff_tell_melee(Story *story, Unit *const *units, int count, const int *figures,
                        const int *losses) {
    int side = story->game->acting, others = 0;
    while (others < count && units[others]->side != side)
        others++;
    SCOPED_TEXT text = {0};
    add_units(&text, (const Unit *const *)units + others, count - others);
    text_add(&text, " fought ");
    add_units(&text, (const Unit *const *)units, others);
    SAY(story, "%s hand to hand, %d against %d, felling %d and losing %d.", text_string(&text),
        figures[side], figures[!side], losses[!side], losses[side]);
}

void macduff_tell_stand(Story *story, const Unit *unit) {
    SAY(story, "With %d of %d effective, %s stood firm.", unit->effective, unit->strength,
        NAME(unit));
}

void macduff_tell_retreat(Story *story, const Unit *unit, int from) {
    const char *verb = unit->move_class == UNLIMBERED ? "was abandoned by its crew"
                       : unit->fled                   ? "broke and left the field"
                       : unit->at == from             ? "broke, but had nowhere to go"
                                                      : "broke and fell back";
    SAY(story, "With %d of %d effective, %s %s.", unit->effective, unit->strength, NAME(unit),
        verb);
}

void macduff_tell_destroyed(Story *story, const Unit *unit) {
    SAY(story, "That was the last of %s.", NAME(unit));
}

void macduff_tell_moves(Story *story, int side) {
    (void)side;
    flush_moves(story);
}

void macduff_tell_army_test(Story *story, int side, int in_order, bool passed, ArmyState state) {
    const char *verb = passed                ? "fought on"
                       : state == RETREATS   ? "quit the field"
                       : state == SURRENDERS ? "laid down their arms"
                                             : "wavered, but had no way out and fought on";
    SAY(story, "With %d of %d units in good order, the %s %s.", in_order,
        story->game->field.armies[side].count, army_name(story, side), verb);
}

void macduff_tell_ending(Story *story, Outcome outcome) {
    const char *winners = army_name(story, outcome == WIN_B);
    narrate(story->narrator, LINE_HEADING, "The end");
    if (outcome == UNFINISHED)
        SAY(story, "The game was too long to play out.");
    else if (!story->game->metrics[ENDED_BY_NIGHTFALL] && outcome == DRAW)
        SAY(story, "Both armies were spent, and neither kept the field.");
    else if (!story->game->metrics[ENDED_BY_NIGHTFALL])
        SAY(story, "The %s were left in possession of the field.", winners);
    else if (outcome == DRAW)
        SAY(story, "Night fell with nothing decided.");
    else
        SAY(story, "Night fell with the %s alone on the objective.", winners);
}
