// The table drawn in letters.
#include "games/simon-1985/story.h"

#include <string.h>

// A letter is about twice as tall as it is wide, but a flatter map keeps a replay short.
enum { MOST_COLUMNS = 36, MOST_ROWS = 12, INCHES_IN_A_ROW = 3, LETTERS = 26 };
enum { OPEN_GROUND = '.', CLOSED_GROUND = ' ', COVER = '#', CROWD = '*' };

typedef struct {
    int columns, rows;
    char cells[MOST_ROWS][MOST_COLUMNS + 1];
} Picture;

ShortText simon_mark(const Man *man) {
    int letter = (man->side == BRITISH ? 'A' : 'a') + man->number % LETTERS;
    return man->number < LETTERS ? shortf("%c", letter)
                                 : shortf("%c%d", letter, man->number / LETTERS + 1);
}

static void draw_ground(Picture *picture, const Game *game) {
    const Field *field = &game->tables.field;
    Mask open = game->forces[NATIVES].waiting ? open_areas(game) : 0;
    for (int row = 0; row < picture->rows; row++)
        for (int column = 0; column < picture->columns; column++) {
            Point at = {field->whole.last.x * (2 * column + 1) / (2 * picture->columns),
                        field->whole.last.y * (2 * row + 1) / (2 * picture->rows)};
            bool dotted = has(open, area_at(field, at)) && column % 2 == 0;
            picture->cells[row][column] = (char)(in_cover(field, at) ? COVER
                                                 : dotted            ? OPEN_GROUND
                                                                     : CLOSED_GROUND);
        }
}

// A man whose cell is taken is drawn beside it, if there is room.
static void draw_man(Picture *picture, const Field *field, const Man *man) {
    static const int shifts[] = {0, 1, -1, 2, -2, 3, -3};
    char *row = picture->cells[man->at.y * picture->rows / (field->whole.last.y + 1)];
    int column = man->at.x * picture->columns / (field->whole.last.x + 1);
    for (int i = 0; i < COUNT_OF(shifts); i++) {
        char *cell = &row[clamp(column + shifts[i], 0, picture->columns - 1)];
        if (*cell == OPEN_GROUND || *cell == CLOSED_GROUND || *cell == COVER) {
            *cell = simon_mark(man).text[0];
            return;
        }
    }
    row[column] = CROWD;
}

static ShortText record_in_row(const Force *force, int row, int rows) {
    if (row >= force->count)
        return shortf("%s", "");
    if (row == rows - 1 && force->count > rows)
        return shortf("and %d more", force->count - row);
    const Man *man = force->in_action[row];
    const int *points = man->record.points;
    return shortf("%s %2d %2d %2d %2d %2d", simon_mark(man).text, points[STRENGTH], points[AGILITY],
                  points[STRIKE], points[DEFEND], man->record.rounds);
}

static void show_row(const Narrator *narrator, ShortText row) {
    for (size_t end = strlen(row.text); end > 0 && row.text[end - 1] == ' '; end--)
        row.text[end - 1] = '\0';
    narrate(narrator, LINE_PICTURE, "%s", row.text);
}

void simon_draw(const Game *game, const Narrator *narrator, bool records) {
    Picture picture = {least(game->params->width, MOST_COLUMNS),
                       least(game->params->depth / INCHES_IN_A_ROW, MOST_ROWS),
                       {{0}}};
    draw_ground(&picture, game);
    for (const Force *force = game->forces; force < game->forces + BOTH_SIDES; force++)
        for (int i = 0; i < force->count; i++)
            draw_man(&picture, &game->tables.field, force->in_action[i]);
    char edge[MOST_COLUMNS + 1] = {0};
    memset(edge, '-', (size_t)picture.columns);
    show_row(narrator,
             shortf("+%s+%s", edge, records ? "   St Ag Sk Df Rd    St Ag Sk Df Rd" : ""));
    for (int row = 0; row < picture.rows; row++) {
        ShortText british = record_in_row(&game->forces[BRITISH], row, picture.rows);
        ShortText natives = record_in_row(&game->forces[NATIVES], row, picture.rows);
        show_row(narrator, shortf("|%s| %-17s %s", picture.cells[row], records ? british.text : "",
                                  records ? natives.text : ""));
    }
    show_row(narrator, shortf("+%s+", edge));
}

void simon_draw_key(const Game *game, const Narrator *narrator) {
    const SimonParams *params = game->params;
    Text key = {0};
    text_addf(&key,
              "The table is %d by %d inches, with north at the top. Key: A, B... British; a, b... "
              "natives; %c a crowd; %c cover; dots, areas where men may yet appear.",
              params->width, params->depth, CROWD, COVER);
    for (int side = 0; side < BOTH_SIDES; side++)
        for (int i = 0; i < params->men[side] && game->forces[side].men[i].name; i++)
            text_addf(&key, " %s is %s.", game->forces[side].men[i].name,
                      simon_mark(&game->forces[side].men[i]).text);
    for (int i = 0; i < params->cover_count; i++)
        text_addf(&key, "%s %s at (%d, %d)%s", i == 0 ? " Cover:" : "", params->cover[i].name,
                  params->cover[i].x, params->cover[i].y, i + 1 < params->cover_count ? "," : ".");
    if (game->forces[NATIVES].waiting)
        text_addf(&key, " Yet to appear: %d.", game->forces[NATIVES].waiting);
    narrate_text(narrator, &key);
}

// No place depends on the dice, and the attributes that do are not shown.
void simon_sketch(void *prepared, const Narrator *narrator) {
    Game *game = prepared;
    GameResult unused = {0};
    simon_set_up(game, rng_for_game(0, 0), &unused);
    simon_draw(game, narrator, false);
    simon_draw_key(game, narrator);
}
