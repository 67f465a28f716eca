// Settings that cannot be played.
#include "games/macduff-junior/field/deploy.h"

static void check_dice(const MacduffParams *params, Conflicts *conflicts) {
    if (params->deck.red + params->deck.black == 0)
        add_conflict(
            conflicts, "deck.red", "deck.black",
            "deck.red and deck.black are both 0, so no turn can begin. Make either at least 1.");
    check_order(conflicts, "effect.wounded_on", params->effect.wounded_on, "effect.dead_on",
                params->effect.dead_on, "A wound cannot need a higher roll than a death.");
    check_order(conflicts, "effect.pinned_on", params->effect.pinned_on, "effect.wounded_on",
                params->effect.wounded_on, "A pin cannot need a higher roll than a wound.");
}

// A copy of the Lua that is older than a field would play as if it were not there.
static void check_is_read(const RuleSet *rules, const char *row, const char *field, int value,
                          Conflicts *conflicts) {
    if (value && rules->file && !strstr(rules->file->text, field))
        add_conflict(conflicts, shortf("%s.%s", row, field).text, NULL,
                     "%s.%s is %d, but %s never reads %s, and so would ignore it. Make your "
                     "changes again in a new copy, from `muster new macduff-junior --lua`.",
                     row, field, value, rules->name, field);
}

static void check_row(const Settings *settings, char letter, const UnitRow *row,
                      Conflicts *conflicts) {
    static const char *const sizes[ARMS] = {"figures.infantry", "figures.cavalry",
                                            "figures.mounted_infantry", "figures.gun"};
    const MacduffParams *params = settings->values;
    ShortText path = shortf("army_%c.%s", letter, row->name);
    if (row->figures_missing >= params->figures[row->type])
        add_conflict(conflicts, shortf("%s.figures_missing", path.text).text, sizes[row->type],
                     "%s.figures_missing is %d, but %s is %d, so nobody would be left. To leave "
                     "the unit out, make its count 0.",
                     path.text, row->figures_missing, sizes[row->type], params->figures[row->type]);
    check_order(conflicts, shortf("%s.arrival_turn", path.text).text, row->arrival_turn,
                "game_turns", params->game_turns, "A unit cannot arrive after nightfall.");
    check_is_read(settings->rules, path.text, "figures_missing", row->figures_missing, conflicts);
    check_is_read(settings->rules, path.text, "arrival_turn", row->arrival_turn, conflicts);
    check_is_read(settings->rules, path.text, "arrival_roll", row->arrival_roll, conflicts);
}

static bool check_force(const Force *force, char letter, Conflicts *conflicts) {
    if (!force->name[0])
        add_conflict(conflicts, shortf("%c.name", letter).text, NULL,
                     "%c.name is empty. Give the side a name in the plural, such as Redcoats.",
                     letter);
    const UnitRow *largest = force->rows;
    int units = 0;
    for (const UnitRow *row = force->rows; row < force->rows + force->row_count; row++) {
        units += row->count;
        largest = row->count > largest->count ? row : largest;
    }
    if (units >= 1 && units <= MOST_UNITS)
        return true;
    add_conflict(conflicts, shortf("army_%c.%s.count", letter, largest->name).text,
                 shortf("army_%c", letter).text,
                 "the counts of army_%c add up to %d units, but an army has from 1 to %d.", letter,
                 units, MOST_UNITS);
    return false;
}

void macduff_check(const Settings *settings, Conflicts *conflicts) {
    const MacduffParams *params = settings->values;
    SCOPED(arena_free) Arena scratch = {0};
    Map map;
    Deployment sides[2];
    bool sound = macduff_read_map(params, &scratch, &map, conflicts);
    sound &= check_force(&params->forces[0], 'a', conflicts);
    sound &= check_force(&params->forces[1], 'b', conflicts);
    for (int mirroring = 0; sound && mirroring < MIRRORINGS; mirroring++)
        sound = macduff_deploy(params, &map, mirroring, sides, conflicts);
    for (int side = 0; side < 2; side++)
        FOR_EACH (row, params->forces[side].rows, params->forces[side].row_count)
            if (row->count > 0)
                check_row(settings, "ab"[side], row, conflicts);
    check_dice(params, conflicts);
}
