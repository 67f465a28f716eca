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

static void draw_row(const Field *field, Text *line, int row, int first, int last, int width) {
    text_addf(line, "%3d ", row);
    for (int column = first; column <= last; column++) {
        int at = square_at(&field->map, column, row);
        const Unit *unit = field->occupants[at] ? unit_on(field, at) : NULL;
        ShortText mark =
            !unit ? shortf("%s", field->params->legend[field->map.squares[at].ground].symbol)
            : width == WIDE ? shortf("%c%d", "AB"[unit->side], unit -> index + 1)
                            : shortf("%c", "AB"[unit->side]);
        text_add_padded(line, mark.text, -width);
    }
}

// A map too wide for the screen is drawn in strips.
static void draw_map(const Story *story) {
    const Field *field = &story->game->field;
    bool roomy = field->map.columns * WIDE <= SCREEN_WIDTH - MARGIN &&
                 greatest(field->armies[0].count, field->armies[1].count) <= MOST_TAGS;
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
    static const char *const goings[] = {"good going", "broken", "difficult", "impassable"};
    const Field *field = &story->game->field;
    bool used[MOST_GROUNDS] = {false};
    FOR_EACH (square, field->map.squares, field->map.size)
        used[square->ground] |= square->going != OFF_TABLE;
    for (int i = 0; i < field->params->ground_count; i++) {
        const Ground *ground = &field->params->legend[i];
        if (used[i])
            narrate(story->narrator, LINE_EVENT, "%s %s: %s%s%s%s", ground->symbol, ground->name,
                    goings[ground->going], ground->cover ? ", cover" : "",
                    ground->blocks_sight ? ", blocks sight" : "",
                    ground->objective ? ", to be held at nightfall" : "");
    }
}

static void add_state(Text *text, const Unit *unit, bool at_start) {
    static const char *const marching[] = {"in column", "", "mounted", "limbered"};
    text_addf(text, "%s (%d", macduff_unit_name(unit).text, unit->effective);
    if (at_start)
        text_addf(text, " at %d,%d", unit->square.column, unit->square.row);
    if (down_figures(unit))
        text_addf(text, ", %d down", mask_count(down_figures(unit)));
    if (unit->away)
        text_addf(text, ", %d behind", mask_count(unit->away));
    if (unit->marching)
        text_addf(text, ", %s", marching[unit->row->type]);
    text_addf(text, "%s%s%s%s)", unit->melee ? ", in melee" : "", unit->halted ? ", halted" : "",
              at_start && unit->markers[COMMANDER] ? ", commander" : "",
              at_start && unit->markers[STRETCHER] ? ", stretcher" : "");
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
        SCOPED_TEXT text = {0};
        for (int i = 0; i < army->standing_count; i++) {
            text_add(&text, i ? ", " : "");
            add_state(&text, army->standing[i], at_start);
        }
        narrate(story->narrator, LINE_EVENT, "%s: %s.", army->force->name,
                text.length ? text_string(&text) : "none left");
    }
}

void macduff_sketch(void *prepared, const Narrator *narrator) {
    Game *game = prepared;
    macduff_reset(game, 0);
    macduff_tell_table(&(Story){.game = game, .narrator = narrator}, true);
}
