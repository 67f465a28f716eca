// The man page, made from the tables of commands and options.
#include "cli/command_list.h"
#include "cli/help.h"
#include "cli/lifecycle.h"
#include "lua/rules_file.h"

#include <string.h>

static void add_roff(Text *text, const char *request, const char *words) {
    text_addf(text, "%s\\&", request);
    for (const char *at = words; *at; at++) {
        if (strchr("-\\'`\"", *at))
            text_add(text, *at == '-'    ? "\\-"
                           : *at == '\\' ? "\\e"
                           : *at == '\'' ? "\\(aq"
                           : *at == '`'  ? "\\(ga"
                                         : "\\(dq");
        else
            text_add_char(text, *at);
    }
    text_add_char(text, '\n');
}

static void add_entry(Text *text, const char *term, const char *meaning) {
    add_roff(text, ".TP\n.B ", term);
    add_roff(text, "", meaning);
}

static void add_command(Text *text, const Command *command) {
    add_roff(text, ".SS ", shortf("muster %s %s", command->name, command->operands).text);
    add_roff(text, "", command->about);
    SCOPED_TEXT options = {0};
    for (int option = 0; option < OPTION_COUNT; option++)
        if (command->options >> option & 1)
            text_addf(&options, "%s--%s",
                      options.length ? ", " : "Options: ", option_infos[option].name);
    if (options.length > 0)
        add_roff(text, ".PP\n", options.bytes);
    for (const char *const *example = command->examples; *example; example += 2)
        add_entry(text, example[0], example[1]);
}

static void add_entries(Text *text, const char *heading, const char *const *entries) {
    text_addf(text, ".SH %s\n", heading);
    for (; *entries; entries += 2)
        add_entry(text, entries[0], entries[1]);
}

static void write(Page page, const void *unused) {
    (void)unused;
    Text *text = page.text;
    text_add(text, ".TH MUSTER 1 \"\" \"muster " MUSTER_VERSION "\" \"User Commands\"\n.nh\n.ad l\n"
                   ".SH NAME\nmuster \\- find the odds of a tabletop wargame scenario\n"
                   ".SH SYNOPSIS\n.B muster\n.I command\n.RI [ scenario ]\n.RI [ options ]\n");
    add_roff(text, ".SH DESCRIPTION\n",
             "muster plays a scenario very many times, and tells you who wins, how often and at "
             "what cost; which number would make it fair; and how far that depends on how the "
             "rules are read. Results go to standard output, and messages to standard error.");
    text_add(text, ".SH COMMANDS\n");
    for (const Command *const *command = commands; *command; command++)
        add_command(text, *command);
    text_add(text, ".SH OPTIONS\n");
    FOR_EACH (info, option_infos, OPTION_COUNT)
        add_entry(text, option_usage(info).text, info->help);
    text_add(text, ".SH RULE SETS\n");
    for (const RuleSet *const *rules = builtin_rule_sets(); *rules; rules++) {
        add_entry(text, (*rules)->name, (*rules)->title);
        add_roff(text, ".br\n", (*rules)->source);
    }
    add_entries(text, "EXIT STATUS",
                STRINGS("0", "Done.", "1", "A failure while running or writing.", "2",
                        "A wrong command or scenario.", "3", "No answer, or a failed --expect.",
                        "128 + signal", "Interrupted."));
    add_entries(
        text, "ENVIRONMENT",
        STRINGS("NO_COLOR", "If set, no colour is used.", "OMP_NUM_THREADS",
                "The default number of threads.", "MUSTER_PYTHON",
                "The Python for plot and report, in place of the first that has their packages.",
                "MUSTER_VECTORS", "portable or avx2, to use no wider instructions than those.",
                "XDG_STATE_HOME", "Where progress is saved for a command that writes no file."));
}

static Status manual(Call *call) {
    return call_print(call, write, NULL);
}

const Command manual_command = {
    .name = "manual",
    .operands = "",
    .summary = "write the man page",
    .about = "Prints the man page, which `make install` puts in its place.",
    EXAMPLES("muster manual | man -l -", "Read it without installing."),
    .perform = manual,
};
