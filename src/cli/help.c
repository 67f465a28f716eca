#include "cli/help.h"

#include "cli/command_list.h"

enum { HELP_COLUMN = 24 };

void write_overview_help(Text *text) {
    text_add(text, "muster plays a wargame scenario very many times, and tells you who wins, how\n"
                   "often and at what cost.\n\n"
                   "Usage: muster COMMAND [SCENARIO] [OPTIONS]\n\nCommands:\n");
    for (const Command *const *command = commands; *command; command++)
        text_addf(text, "  %-12s%s\n", (*command)->name, (*command)->summary);
    text_add(text, "\nExamples:\n");
    for (const Command *const *command = commands; *command; command++)
        text_addf(text, "  %s\n", (*command)->examples[0]);
    text_add(text, "\n`muster COMMAND --help` tells more, and `muster --version` which muster this "
                   "is.\n");
}

ShortText option_usage(const OptionInfo *info) {
    ShortText letter = info->letter ? shortf("-%c, ", info->letter) : (ShortText){""};
    return shortf("%s--%s%s%s", letter.text, info->name, info->argument ? " " : "",
                  info->argument ? info->argument : "");
}

static void add_option(Text *text, const Command *command, Option option) {
    const OptionInfo *info = &option_infos[option];
    text_add(text, "  ");
    text_add_padded(text, option_usage(info).text, HELP_COLUMN - 3);
    text_add_char(text, ' ');
    bool own = option == OPTION_OUTPUT && command->output_help;
    text_add_wrapped(text, own ? command->output_help : info->help, HELP_COLUMN);
}

void write_command_help(Text *text, const Command *command) {
    text_addf(text, "Usage: muster %s %s%s[OPTIONS]\n\n", command->name, command->operands,
              *command->operands ? " " : "");
    text_add_wrapped(text, command->about, 0);
    text_add(text, "\nExamples:\n");
    for (const char *const *example = command->examples; *example; example += 2) {
        text_addf(text, "  %s\n      ", example[0]);
        text_add_wrapped(text, example[1], 6);
    }
    text_add(text, "\nOptions:\n");
    for (int option = 0; option < OPTION_COUNT; option++)
        if ((command->options | WITH(HELP)) >> option & 1)
            add_option(text, command, (Option)option);
}
