#include "cli/lifecycle.h"
#include "report/reference/reference.h"

static void write(Page page, const void *scenario) {
    write_template(page.text, scenario, false);
}

static void write_lua(Page page, const void *lua) {
    text_add(page.text, lua);
}

static Status new_rules_file(Call *call) {
    const Scenarios *scenarios = &call->scenarios;
    for (Option option = 0; option < OPTION_COUNT; option++)
        if (option_infos[option].asks != ASKS_NOTHING && option != OPTION_RESULT &&
            option_given(&call->options, option))
            fault(&call->faults, option_given(&call->options, option)->place,
                  "--lua copies the rules as they are. Give this when you play them.");
    const RuleSet *rules =
        scenarios->count > 0 ? original_rules(scenarios->items->settings.rules) : NULL;
    FOR_EACH (scenario, scenarios->items, scenarios->count)
        if (original_rules(scenario->settings.rules) != rules && !call_expect_scenarios(call, 1))
            return STATUS_WRONG_INPUT;
    const char *lua = rules ? lua_text_of(rules) : starter_lua_text();
    if (rules && !lua)
        fault(&call->faults, NOWHERE,
              "%s is written in C alone. `muster new --lua` prints a game to start from.",
              rules->name);
    return call_print(call, write_lua, lua);
}

static Status new_scenario(Call *call) {
    if (!call_load(call))
        return STATUS_WRONG_INPUT;
    if (option_given(&call->options, OPTION_LUA))
        return new_rules_file(call);
    if (call->options.operands.count == 0)
        fault(&call->faults, NOWHERE,
              "new needs a scenario, as in `%s`, or --lua for a game of your own.",
              call->command->examples[0]);
    if (call->faults.count > 0 || !call_expect_scenarios(call, 1) || !call_check(call))
        return STATUS_WRONG_INPUT;
    return call_print(call, write, call->scenarios.items);
}

const Command new_command = {
    .name = "new",
    .operands = "[SCENARIO]",
    .summary = "write a commented scenario, or a game of your own, to edit",
    .about = "Prints a scenario with every parameter spelt out and explained, starting from a rule "
             "set, any other scenario, or the answer in the JSON of a tune or a best. Send it to a "
             "file, and edit that. With --lua it "
             "prints a rules file instead: a short game to start from, or the rules of the "
             "scenario that you name.",
    EXAMPLES("muster new " SAMPLE_GAME " > mine.json", "A file of your own to edit.",
             "muster new " SAMPLE_GAME " --set " SAMPLE_CHANGE " > mine.json",
             "The same, with a change already made.", "muster new --lua > mine.lua",
             "A whole game of your own to edit."),
    .options = WITH(RESULT) | CHANGING_OPTIONS | WITH(GAMES) | WITH(PRECISION) | WITH(SEED) |
               WITH(LUA) | WITH(QUIET),
    .most = 1,
    .perform = new_scenario,
};
