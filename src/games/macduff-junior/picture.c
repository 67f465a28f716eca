// The table in characters, with its key.
#include "games/macduff-junior/story.h"

enum {
    MARGIN = 6, // the page's indent and the row numbers
    WIDE = 3,   // characters to a square, where there is room for a unit's number
    MOST_TAGS = 99,
    RULER_GAP = 10, // between the numbers over a narrow picture
};

static const Unit *unit_on(const Field *field, int at) {
    const Army *army = &field->armies[field->occupants[at] - 1];
    int i = 0;
    while (army->standing[i]->at != at)
        i++;
    return army->standing[i];
}

// "a" or "b" on a square at which that side has units yet to arrive.
static const char *entry_mark(const Field *field, int at) {
    FOR_EACH (army, field->armies, 2)
        for (int i = army->starters; i < army->count; i++)
            if (army->units[i].waiting && army->units[i].at == at)
                return army->units[i].side ? "b" : "a";
    return "";
}

static void draw_row(const Field *field, Text *line, int row, int first, int last, int width) {
    text_addf(line, "%3d ", row);
    for (int column = first; column <= last; column++) {
        int at = square_at(&field->map, column, row);
        const Unit *unit = field->occupants[at] ? unit_on(field, at) : NULL;
        const char *ground = field->params->legend[field->map.squares[at].ground].symbol;
        ShortText mark = !unit ? shortf("%s%s", width == WIDE ? entry_mark(field, at) : "", ground)
                         : width == WIDE ? shortf("%c%d", "AB"[unit->side], unit -> index + 1)
                                         : shortf("%c", "AB"[unit->side]);
        text_add_padded(line, mark.text, -width);
    }
}

static bool is_roomy(const Field *field) {
    return field->map.columns * WIDE <= SCREEN_WIDTH - MARGIN &&
           greatest(field->armies[0].count, field->armies[1].count) <= MOST_TAGS;
}

// A map too wide for the screen is drawn in strips.
static void draw_map(const Story *story) {
    const Field *field = &story->game->field;
    bool roomy = is_roomy(field);
    int width = roomy ? WIDE : 1, gap = roomy ? 1 : RULER_GAP;
    int strip = (SCREEN_WIDTH - MARGIN) / width / gap * gap;
    SCOPED_TEXT line = {0};
    for (int first = 1; first <= field->map.columns; first += strip) {
        int last = least(first + strip - 1, field->map.columns);
        for (int row = 0; row <= field->map.rows; row++) {
            text_clear(&line);
            if (row > 0)
                draw_row(field, &line, row, first, last, width);
            for (int column = first + gap - 1; row == 0 && column <= last; column += gap)
                text_addf(&line, "%*d", gap * width + (column < first + gap ? 4 : 0), column);
            narrate(story->narrator, LINE_PICTURE, "%s", text_string(&line));
        }
    }
}

static void tell_ground(const Story *story) {
    const Field *field = &story->game->field;
    bool used[MOST_GROUNDS] = {false};
    FOR_EACH (square, field->map.squares, field->map.size)
        used[square->ground] |= square->going != OFF_TABLE;
    for (int i = 0; i < field->params->ground_count; i++) {
        const Ground *ground = &field->params->legend[i];
        if (used[i])
            narrate(story->narrator, LINE_EVENT, "%s %s: %s", ground->symbol, ground->name,
                    macduff_effects_of(ground).text);
    }
    FOR_EACH (army, field->armies, 2)
        if (army->starters < army->count && is_roomy(field))
            narrate(story->narrator, LINE_EVENT, "%s marks a free square where %s will come on",
                    army->units->side ? "b" : "a", army->force->name);
}

static void add_state(Text *text, const Unit *unit, bool at_start) {
    text_addf(text, "%s (%d", macduff_unit_name(unit).text, unit->effective);
    if (at_start && unit->row->figures_missing)
        text_addf(text, " of %d", unit->strength);
    if (at_start)
        text_addf(text, " at %d,%d", unit->square.column, unit->square.row);
    if (at_start && unit->waiting)
        text_addf(text, " %s", macduff_when_due(unit->row).text);
    if (down_figures(unit))
        text_addf(text, ", %d down", mask_count(down_figures(unit)));
    if (unit->away)
        text_addf(text, ", %d behind", mask_count(unit->away));
    if (unit->marching)
        text_addf(text, ", %s", macduff_formation(unit));
    text_addf(text, "%s%s%s%s)", unit->melee ? ", in melee" : "", unit->halted ? ", halted" : "",
              at_start && unit->markers[COMMANDER] ? ", commander" : "",
              at_start && unit->markers[STRETCHER] ? ", stretcher" : "");
}

static void tell_units(const Story *story, const Army *army, bool waiting, bool at_start) {
    SCOPED_TEXT text = {0};
    FOR_EACH (unit, army->units, army->count)
        if (waiting ? unit->waiting : is_on_table(unit)) {
            text_add(&text, text.length ? ", " : "");
            add_state(&text, unit, at_start);
        }
    if (text.length || army->remaining == 0)
        narrate(story->narrator, LINE_EVENT, "%s%s: %s.", army->force->name,
                waiting ? " yet to arrive" : "", text.length ? text_string(&text) : "none left");
}

void macduff_tell_table(Story *story, bool at_start) {
    if (at_start)
        narrate(story->narrator, LINE_HEADING,
                "The table (north at the top; effective figures in brackets)");
    draw_map(story);
    if (at_start)
        tell_ground(story);
    for (int side = 0; side < 2; side++) {
        const Army *army = &story->game->field.armies[side];
        tell_units(story, army, false, at_start);
        if (army->remaining > army->standing_count)
            tell_units(story, army, true, at_start);
    }
}

void macduff_sketch(void *prepared, const Narrator *narrator) {
    Game *game = prepared;
    macduff_reset(game, 0);
    macduff_tell_table(&(Story){.game = game, .narrator = narrator}, true);
}
