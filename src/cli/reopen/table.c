#include "cli/reopen/table.h"

#include "base/embedded.h"
#include "base/read/source.h"
#include "cli/call.h"
#include "cli/reopen/likeness.h"
#include "cli/reopen/options.h"
#include "cli/reopen/varied.h"
#include "scenario/load.h"

#include <string.h>
#include <unistd.h>

enum { MOST_MEGABYTES_OF_A_TABLE = 64 };

#define OR_AS_JSON "or open the same result as JSON, which holds all that it needs."

static bool check_columns(const Reopening *reopening, const char *const *names) {
    for (; *names; names++)
        if (!sheet_has(reopening->sheet, *names))
            return fault(reopening->faults, reopening->place,
                         "the column \"%s\" is missing. Open the file as muster wrote it.", *names);
    return true;
}

static bool check_one_scenario(const Reopening *reopening, const char *const *names) {
    const Sheet *sheet = reopening->sheet;
    for (; *names; names++)
        if (sheet_other(sheet, *names))
            return fault(
                reopening->faults, reopening->place,
                "this table holds several scenarios: its column \"%s\" has both %s and %s. "
                "The page plays one at a time. Save a copy with the header and the rows of "
                "only one, and open that.",
                *names, quoted(sheet_first(sheet, *names)).text,
                quoted(sheet_other(sheet, *names)).text);
    return true;
}

static bool check_command(const Reopening *reopening) {
    const Sheet *sheet = reopening->sheet;
    if (!sheet_has(sheet, "scenario") && sheet_has(sheet, "turning_point"))
        return fault(reopening->faults, reopening->place,
                     "this table has the odds within one game, and names neither the game nor its "
                     "scenario. Open the same replay as JSON, which does.");
    if (sheet_has(sheet, "with") && sheet_has(sheet, "measure") && sheet_has(sheet, "difference"))
        return fault(reopening->faults, reopening->place,
                     "this is a comparison, which only the command line makes. Ask for the odds of "
                     "each scenario in turn.");
    return true;
}

// A table names files without their folders, so any other name is not one of ours.
static bool is_here(const char *name) {
    return *name != '.' && *name != '-' && !strchr(name, '/') && access(name, R_OK) == 0;
}

// Loads what the table's scenario may be, unless that is another game or several results.
static bool try_scenario(Scenarios *found, const char *operand, const char *house_rules,
                         const char *ruleset, Faults *faults) {
    scenarios_free(found);
    *found = (Scenarios){0};
    return (!house_rules || scenarios_use_rules(found, house_rules, NOWHERE, faults)) &&
           scenarios_load(found, operand, faults) && found->count == 1 &&
           strcmp(found->items->settings.rules->name, ruleset) == 0;
}

static bool refuse_missing(const Reopening *reopening, bool has_file, bool has_built_in) {
    const char *name = sheet_first(reopening->sheet, "scenario");
    const char *ruleset = sheet_first(reopening->sheet, "ruleset");
    bool lacks_rules = is_rules_file_name(ruleset) && !is_here(ruleset);
    SCOPED_TEXT as_rules = text_format("%s.lua", name);
    bool lacks_scenario = !has_file && !has_built_in && strcmp(as_rules.bytes, ruleset) != 0;
    if (!lacks_rules && !lacks_scenario)
        return fault(reopening->faults, reopening->place,
                     "it was played on a scenario of %s called %s, and the one in this page is "
                     "not that. Open the right file together with the CSV, " OR_AS_JSON,
                     ruleset, quoted(name).text);
    SCOPED_TEXT missing = {0};
    if (lacks_scenario)
        text_addf(&missing, "the scenario %s.json%s", name, lacks_rules ? " and " : "");
    if (lacks_rules)
        text_addf(&missing, "the rules file %s", ruleset);
    return fault(reopening->faults, reopening->place,
                 "it was played with %s, which a CSV does not hold and this page does not have. "
                 "Open %s together with the CSV, " OR_AS_JSON,
                 missing.bytes, lacks_rules && lacks_scenario ? "them" : "that");
}

// Not every table says whether its scenario was built in. A file then comes first, as in a command.
static bool find_scenario(const Reopening *reopening, Scenarios *found) {
    const char *name = sheet_first(reopening->sheet, "scenario");
    const char *ruleset = sheet_first(reopening->sheet, "ruleset");
    const char *built_in = in_english(sheet_first(reopening->sheet, "built_in"));
    SCOPED_TEXT json = text_format("%s.json", name), lua = text_format("%s.lua", name);
    bool has_file = !same_name(built_in, "true") && is_here(json.bytes);
    bool has_built_in = find_embedded(embedded_scenarios, name) &&
                        (!same_name(built_in, "false") || is_rules_file_name(ruleset));
    const char *operands[] = {has_file ? json.bytes : NULL,
                              !same_name(built_in, "true") && is_here(lua.bytes) ? lua.bytes : NULL,
                              has_built_in ? name : NULL};
    bool has_rules = is_rules_file_name(ruleset) && is_here(ruleset), is_found = false;
    Faults faults = {0};
    for (int housed = 0; housed <= has_rules && !is_found; housed++)
        FOR_EACH (operand, operands, COUNT_OF(operands)) {
            if (is_found || !*operand ||
                !try_scenario(found, *operand, housed ? ruleset : NULL, ruleset, &faults))
                continue;
            is_found = true;
            json_string(reopening->json, "scenario", *operand);
            if (housed)
                json_string(reopening->json, "rules", ruleset);
        }
    if (!is_found) {
        refuse_missing(reopening, has_file, has_built_in);
        text_add(&reopening->faults->text, text_string(&faults.text));
    }
    text_free(&faults.text);
    return is_found;
}

static bool read_games(Reopening *reopening, Scenarios *found) {
    Sheet *sheet = reopening->sheet;
    if (!check_command(reopening) ||
        !check_columns(reopening, STRINGS("scenario", "ruleset", "changes", "seed")) ||
        !check_one_scenario(reopening, STRINGS("scenario", "ruleset")) ||
        !find_scenario(reopening, found))
        return false;
    reopening->scenario = found->items;
    mark_parameters(sheet, &found->items->settings);
    return check_columns(reopening, STRINGS(sheet_has(sheet, "game") ? "game" : "games")) &&
           check_one_scenario(reopening, STRINGS("changes", "seed", "links", "counts"));
}

static void write_question(Reopening *reopening, Scenarios *found, bool has_byte_order_mark) {
    const Sheet *sheet = reopening->sheet;
    Json *json = reopening->json;
    bool is_dice = sheet_has(sheet, "notation") && !sheet_has(sheet, "ruleset");
    if (!is_dice && !read_games(reopening, found))
        return;
    json_open(json, "options", '[', SPREAD);
    const char *command =
        is_dice ? add_options_of_dice(reopening) : add_options_of_games(reopening);
    if (!command)
        return;
    if (sheet->separator == ';' || has_byte_order_mark)
        add_option(reopening, "csv", sheet->separator == ';' ? "excel-eu" : "excel");
    json_close(json);
    json_string(json, "command", command);
    if (reopening->points.length > 0)
        json_string(json, "points", reopening->points.bytes);
    json_bool(json, "complete", !sheet_holds(sheet, "complete", "false"));
}

typedef struct {
    Arena memory;
    const Source *source;
    bool has_byte_order_mark;
    Sheet sheet; // with no rows, unless muster wrote it
} TableFile;

static void table_file_free(TableFile *file) {
    sheet_free(&file->sheet);
    arena_free(&file->memory);
}

static bool table_file_read(TableFile *file, const char *path, Faults *faults) {
    SCOPED(input_close) Input input = input_open(path);
    input_read_past(&input, 3);
    file->has_byte_order_mark = strncmp(text_string(&input.start), "\xEF\xBB\xBF", 3) == 0;
    file->source = source_from_input(&file->memory, &input, "a table", MOST_MEGABYTES_OF_A_TABLE,
                                     NOWHERE, faults);
    Cells header;
    return file->source &&
           (!sheet_find_header(file->source, &header) || sheet_read(&file->sheet, header, faults));
}

static Status print_table(Call *call) {
    const char *path = call->options.operands.items[0].text;
    bool is_asked_again = call->options.operands.count > 1;
    SCOPED(table_file_free) TableFile file = {0}, again = {0};
    if (!table_file_read(&file, path, &call->faults) ||
        (is_asked_again &&
         !table_file_read(&again, call->options.operands.items[1].text, &call->faults)))
        return STATUS_WRONG_INPUT;
    SCOPED_TEXT reply = {0};
    Json json = {.text = &reply};
    Reopening reopening = {&file.sheet, labelled(path), &call->faults, &json, NULL, {0}};
    json_open(&json, NULL, '{', SPREAD);
    if (file.sheet.rows == 0)
        json_string(&json, "points", file.source->text);
    else if (is_asked_again)
        json_string(&json, "likeness", likeness_names[likeness_of(&file.sheet, &again.sheet)]);
    else
        write_question(&reopening, &call->scenarios, file.has_byte_order_mark);
    text_free(&reopening.points);
    if (call->faults.count > 0)
        return STATUS_WRONG_INPUT;
    json_end_file(&json);
    fputs(reply.bytes, stdout);
    return STATUS_DONE;
}

const Command table_command = {
    .name = "this page",
    .operands = "FILE.csv [AGAIN.csv]",
    EXAMPLES("muster " TABLE_COMMAND " curve.csv", ""),
    .fewest = 1,
    .most = 2,
    .perform = print_table,
};
