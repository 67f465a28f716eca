// Settings that contradict each other.
#include "games/rorkes-drift-2002/params.h"

void drift_2002_check(const Settings *settings, Conflicts *conflicts) {
    const Drift2002Params *params = settings->values;
    if (params->sections + params->officers + params->other_leaders + params->hospital.fit +
            params->hospital.wounded + params->storehouse.fit + params->storehouse.wounded ==
        0)
        add_conflict(conflicts, "sections", "officers",
                     "sections and officers are 0, and no other armed figure holds the Drift. Make "
                     "either at least 1.");
    const char *why = "The better result cannot need the lower score.";
    check_order(conflicts, "wound.serious_on", params->wound.serious_on, "wound.light_on",
                params->wound.light_on, why);
    check_order(conflicts, "treatment.survives_on", params->treatment.survives_on,
                "treatment.recovers_on", params->treatment.recovers_on, why);
    if (params->attacks[0].needs_roll) {
        ShortText path = shortf("assaults.%s.needs_roll", params->attacks[0].name);
        add_conflict(conflicts, path.text, "assaults",
                     "%s is true, but the Zulus have no points to roll against before their first "
                     "attack. Make it false.",
                     path.text);
    }
}
