// The rule set as the rest of the program sees it.
#include "games/rorkes-drift-2002/game.h"

static const Metric metrics[DRIFT_2002_METRICS] = {
    [CASUALTIES_A] = {"casualties_a", "{a} killed", "British figures dead, from every cause"},
    [CASUALTIES_B] = {"casualties_b", "{b} lost",
                      "Zulu figures removed in all the attacks, killed or wounded"},
    [TURNS] = {"turns", "Turns", "Turns of all the attacks"},
    [WOUNDED] = {"wounded", "{a} badly wounded",
                 "British figures alive but out of action at the end"},
    [ATTACKS] = {"attacks", "Attacks", "Attacks begun"},
    [BREACHES] = {"breaches", "Units over the walls", "Zulu units that crossed an undefended wall"},
    [DEFENDERS_LEFT] = {"defenders_left", "Defenders left",
                        "Armed figures on their feet at the end"},
    [WALKING_WOUNDED] = {"walking_wounded", "Walking wounded",
                         "Lightly wounded figures at the end, with those who began so"},
    [CAPPED_ATTACKS] = {"capped_attacks", "Attacks cut short",
                        "Attacks still undecided at max_turns"},
    [KILLED_IN_MELEE] = {"killed_in_melee", "Killed in melee",
                         "British figures killed outright hand to hand"},
    [KILLED_BY_SNIPERS] = {"killed_by_snipers", "Killed by snipers",
                           "British figures killed outright by snipers"},
    [KILLED_BY_FIRE] = {"killed_by_fire", "Killed by fire",
                        "British figures who died in a burning building"},
    [DIED_IN_SURGERY] = {"died_in_surgery", "Died in surgery",
                         "British figures who died under treatment"},
    [KILLED_HELPLESS] = {"killed_helpless", "Killed as the post fell",
                         "Wounded and unarmed figures killed when the post fell"},
    [WOUNDS_IN_MELEE] = {"wounds_in_melee", "Wounds in melee",
                         "Light and serious wounds taken hand to hand"},
    [WOUNDS_BY_SNIPERS] = {"wounds_by_snipers", "Wounds by snipers",
                           "Light and serious wounds from snipers"},
    [TREATED] = {"treated", "Treatments", "Rolls that the surgeon made"},
    [PATCHED_UP] = {"patched_up", "Patched up", "Figures that the surgeon returned to duty"},
    [ZULUS_SHOT] = {"zulus_shot", "{b} shot",
                    "Zulu figures lost to rifle fire; the rest fell in melee"},
    [PINS] = {"pins", "Units pinned", "Times that a Zulu unit was pinned"},
    [BUILDINGS_BURNT] = {"buildings_burnt", "Buildings burnt", "Buildings gutted by fire"},
    [PATIENT_DIED] = {"patient_died", "Patient died", "1 if the incapacitated man died"},
    [OUT_OF_AMMUNITION] = {"out_of_ammunition", "Groups out of ammunition",
                           "Times that a group fired its last round"},
    [ZULU_POINTS_ROLLED] = {"zulu_points_rolled", "Zulu points rolled",
                            "Command points that the indunas rolled"},
    [ON_ACTIVATION] = {"points_on_activation", "Points on activation",
                       "Zulu points spent on activation and pin rolls"},
    [ON_RESOLVE] = {"points_on_resolve", "Points on resolve", "Zulu points spent on resolve rolls"},
    [ON_FIRST_ATTACK] = {"points_on_first_attack", "Points on first attack",
                         "Zulu points spent to free the first attack"},
    [ON_ZULU_TURNS] = {"points_on_zulu_turns", "Points on Zulu turns",
                       "Zulu points spent on extra turns"},
    [ON_SNIPERS] = {"points_on_snipers", "Points on snipers", "Zulu points spent on new snipers"},
    [FOURTH_ATTACKS] = {"fourth_attacks", "Fourth attacks", "Attacks earned with unspent points"},
    [BRITISH_POINTS_ROLLED] = {"british_points_rolled", "British points rolled",
                               "Command points that the officers rolled"},
    [ON_PATIENT] = {"points_on_patient", "Points on the patient",
                    "British points spent to move the incapacitated man"},
    [ON_REDOUBT] = {"points_on_redoubt", "Points on the redoubt",
                    "British points spent on the redoubt"},
    [ON_REDEPLOYING] = {"points_on_redeploying", "Points on redeploying",
                        "British points spent to deploy afresh"},
    [ON_BARRICADES] = {"points_on_barricades", "Points on barricades",
                       "British points spent on barricades"},
    [ON_EARLY_MOVES] = {"points_on_early_moves", "Points on early moves",
                        "British points spent to move sections before the alarm"},
    [ON_BRITISH_TURNS] = {"points_on_british_turns", "Points on British turns",
                          "British points spent on extra turns"},
    [ON_HEROES] = {"points_on_heroes", "Points on heroes", "British points spent on heroes"},
};

static const char *const caveats[] = {
    "Every combat number is ours, since the game's charts are lost; only the sequence of play and "
    "the command points are the authors'.",
    NULL,
};

static void check_order(Conflicts *conflicts, const char *lower, int low, const char *higher,
                        int high) {
    if (low > high)
        add_conflict(
            conflicts, lower, higher,
            "%s is %d, above %s, which is %d. The better result cannot need the lower score.",
            lower, low, higher, high);
}

static void check(const Settings *settings, Conflicts *conflicts) {
    const Drift2002Params *params = settings->values;
    if (params->sections + params->officers + params->other_leaders + params->hospital.fit +
            params->hospital.wounded + params->storehouse.fit + params->storehouse.wounded ==
        0)
        add_conflict(conflicts, "sections", "officers",
                     "sections and officers are 0, and no other armed figure holds the Drift. Make "
                     "either at least 1.");
    check_order(conflicts, "wound.serious_on", params->wound.serious_on, "wound.light_on",
                params->wound.light_on);
    check_order(conflicts, "treatment.survives_on", params->treatment.survives_on,
                "treatment.recovers_on", params->treatment.recovers_on);
    if (params->attacks[0].needs_roll) {
        ShortText path = shortf("assaults.%s.needs_roll", params->attacks[0].name);
        add_conflict(conflicts, path.text, "assaults",
                     "%s is true, but the Zulus have no points to roll against before their first "
                     "attack. Make it false.",
                     path.text);
    }
}

const RuleSet rorkes_drift_2002_rules = {
    .name = "rorkes-drift-2002",
    .title = "Rorke's Drift (2002)",
    .source = "Chris Ferree, amended by Keith Jordan, Dispatch (HMGS Mid-South, June 2002)",
    .sides = {"British", "Zulus"},
    .triumph = "hold the Drift",
    .caveats = caveats,
    .params = drift_2002_params,
    .params_size = sizeof(Drift2002Params),
    .metrics = metrics,
    .metric_count = DRIFT_2002_METRICS,
    .check = check,
    .prepare = drift_2002_prepare,
    PLAYED_BY(drift_2002_play),
};
