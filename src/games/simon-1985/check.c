// Settings that contradict each other.
#include "games/simon-1985/params.h"

static void check_place(const SimonParams *params, const char *list, const char *name, int x, int y,
                        Conflicts *conflicts) {
    bool across = x < 0 || x > params->width;
    if (across || y < 0 || y > params->depth)
        add_conflict(conflicts, shortf("%s.%s.%s", list, name, across ? "x" : "y").text,
                     across ? "table.width" : "table.depth",
                     "\"%s\" in %s is at (%d, %d), which is off the table. x runs from 0 to %d "
                     "(table.width), and y from 0 to %d (table.depth).",
                     name, list, x, y, params->width, params->depth);
}

static void check_men(const SimonParams *params, Conflicts *conflicts) {
    static const char *const sides[] = {"british", "natives"};
    int named[BOTH_SIDES] = {0};
    FOR_EACH (man, params->named, params->named_count) {
        named[man->side]++;
        if (man->placed)
            check_place(params, "men", man->name, man->x, man->y, conflicts);
    }
    for (int side = 0; side < BOTH_SIDES; side++)
        if (named[side] > params->men[side])
            add_conflict(
                conflicts, sides[side], "men",
                "%s is %d, but men names %d on that side, and they count towards it. Raise %s "
                "or name fewer.",
                sides[side], params->men[side], named[side], sides[side]);
    check_order(conflicts, "attributes.lowest", params->lowest_points, "attributes.highest",
                params->highest_points, "Make it no higher.");
}

void simon_check(const Settings *settings, Conflicts *conflicts) {
    const SimonParams *params = settings->values;
    check_men(params, conflicts);
    FOR_EACH (cover, params->cover, params->cover_count)
        check_place(params, "cover", cover->name, cover->x, cover->y, conflicts);
    int cards = 0;
    for (int row = 0; row < params->card_rows; row++)
        cards += params->cards[row].count;
    if (cards < params->hand)
        add_conflict(conflicts, "hand", "cards",
                     "hand is %d, but cards makes a deck of only %d. Add cards or hold fewer.",
                     params->hand, cards);
    if (location_shares(params) == 0)
        add_conflict(
            conflicts, "wound_location.strength", NULL,
            "All four shares of wound_location are 0, so a wound has nowhere to fall. Make one "
            "at least 1.");
}
