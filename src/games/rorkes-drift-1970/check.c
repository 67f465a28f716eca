// Settings that contradict each other.
#include "games/rorkes-drift-1970/params.h"

void drift_1970_check(const Settings *settings, Conflicts *conflicts) {
    const Drift1970Params *params = settings->values;
    if (params->defenders + params->officers == 0)
        add_conflict(conflicts, "defenders", "officers",
                     "defenders and officers are both 0, so nobody holds the Drift. "
                     "Make either at least 1.");
    if (params->zulus < params->min_wave)
        add_conflict(conflicts, "zulus", "min_wave",
                     "zulus is %d, too few for one wave, since min_wave is %d. "
                     "Raise zulus or lower min_wave.",
                     params->zulus, params->min_wave);
    if (params->volleys >= params->max_turns)
        add_conflict(conflicts, "volleys", "max_turns",
                     "volleys is %d and max_turns is %d, which leaves no turn for the melee. Make "
                     "max_turns greater than volleys.",
                     params->volleys, params->max_turns);
    check_order(conflicts, "morale.one_round_on", params->morale.one_round_on, "morale.fight_on",
                params->morale.fight_on,
                "Staying for one round cannot need a higher score than staying to the end.");
    if (find_row(params->barricades, params->barricade_count, sizeof(Barricade), OPEN_ROW) < 0)
        add_conflict(conflicts, "barricades", NULL,
                     "barricades has no row named \"" OPEN_ROW
                     "\". Add one: fights inside the walls need it.");
}
