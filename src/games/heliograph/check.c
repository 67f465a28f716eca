// Settings that contradict each other.
#include "games/heliograph/params.h"

// Equal scores, or a wound out of reach, are ways to say that there are no wounds.
static void check_wound_table(const char *name, WoundTable table, Conflicts *conflicts) {
    if (table.wound_on > table.out_on && table.wound_on <= DIE_FACES)
        add_conflict(
            conflicts, shortf("%s.wound_on", name).text, shortf("%s.out_on", name).text,
            "%s.wound_on is %d but %s.out_on is %d, so every roll that wounds a Jock would "
            "already put him out. Make wound_on no higher than out_on.",
            name, table.wound_on, name, table.out_on);
}

void heliograph_check(const Settings *settings, Conflicts *conflicts) {
    const HeliographParams *params = settings->values;
    check_wound_table("when_shot", params->when_shot, conflicts);
    check_wound_table("when_beaten", params->when_beaten, conflicts);
}
