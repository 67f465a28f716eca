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
    check_dice(params, conflicts);
}
