// Finds the command that was asked for, and performs it.
#include "base/names.h"
#include "base/simd/cpu.h"
#include "batch/cluster.h"
#include "cli/command_list.h"
#include "cli/help.h"
#include "cli/lifecycle.h"
#include "cli/reopen/table.h"
#include "cli/requests.h"
#include "cli/suggest.h"
#include "cli/unquoted.h"
#include "lua/rules_file.h"

#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

static const Command *find_command(const char *name, Faults *faults) {
    Guess guess = {.typed = name};
    for (const Command *const *command = commands; *command; command++) {
        if (same_name((*command)->name, name))
            return *command;
        guess_offer(&guess, (*command)->name);
    }
    guess_offer_all(&guess, STRINGS("--help", "--version"));
    Text message = text_format("there is no command %s.", quoted(name).text);
    if (find_builtin_rule_set(name) || strstr(name, ".json") || is_rules_file_name(name))
        text_addf(&message, " Did you mean `muster run %s`?", name);
    else if (!text_add_guess(&message, &guess) && *name == '-')
        text_add(&message, " The command comes before its options.");
    text_add(&message, " `muster --help` lists the commands.");
    fault_from(faults, NOWHERE, &message);
    return NULL;
}

static Status print(Call *call, Text *text) {
    call->outputs = outputs_of_stdout();
    sink_send(&call->outputs.items[0].sink, text);
    return STATUS_DONE;
}

static Status show_help(Call *call, const Command *command) {
    Text text = {0};
    if (command)
        write_command_help(&text, command);
    else
        write_overview_help(&text);
    return print(call, &text);
}

static bool count_operands(Call *call) {
    const Command *command = call->command;
    const Arguments *operands = &call->options.operands;
    if (operands->count < command->fewest)
        return fault(&call->faults, NOWHERE, "%s needs %s, as in `%s`.", command->name,
                     command->draws_tables              ? "a file of results or a scenario"
                     : command->reads_results           ? "a file of results"
                     : command->options & DICE_OPERANDS ? "some dice"
                     : command->choices                 ? "one more word"
                                                        : "a scenario",
                     command->examples[0]);
    if (operands->count > command->most)
        return fault(&call->faults, NOWHERE, "%s is one too many: %s takes %s.",
                     quoted(operands->items[command->most].text).text, command->name,
                     command->most ? command->operands : "only options");
    return true;
}

static Status dispatch(Call *call, int count, char **words) {
    if (count == 0) {
        SCOPED_TEXT help = {0};
        write_overview_help(&help);
        fputs(help.bytes, stderr);
        return STATUS_WRONG_INPUT;
    }
    if (name_index(words[0], STRINGS("--version", "-V", "version")) >= 0) {
        Text version = {0};
        text_add(&version, "muster " MUSTER_VERSION "\n");
        if (count > 1 && strcmp(words[1], "--details") == 0)
            text_addf(&version, "vectors: %s\nthreads: %d\nranks: %d\n", cpu_path_names[cpu_path()],
                      cluster_choose_threads(0), cluster_ranks());
        return print(call, &version);
    }
    if (strcmp(words[0], REQUESTS_COMMAND) == 0) {
        answer_requests();
        return STATUS_DONE;
    }
    if (count == 3 && strcmp(words[0], WRITE_COMMAND) == 0)
        return write_input_to(words[1], words[2]) ? STATUS_DONE : STATUS_FAILED;
    if (strcmp(words[0], HELP_COMMAND) == 0) {
        Text help = {0};
        write_help_as_json(&help);
        return print(call, &help);
    }
    if (strcmp(words[0], SUGGEST_COMMAND) == 0) {
        Text suggestions = {0};
        write_suggestions(&suggestions, count - 1, words + 1);
        return print(call, &suggestions);
    }
    bool help = name_index(words[0], STRINGS("--help", "-h", "help")) >= 0;
    if (help && count == 1)
        return show_help(call, NULL);
    call->command = strcmp(words[0], LAYOUT_COMMAND) == 0  ? &layout_command
                    : strcmp(words[0], TABLE_COMMAND) == 0 ? &table_command
                    : strcmp(words[0], FORM_COMMAND) == 0
                        ? &form_command
                        : find_command(words[help], &call->faults);
    if (!call->command || !refuse_unquoted_comparison(count, words, &call->faults))
        return STATUS_WRONG_INPUT;
    if (!help && !options_read(&call->options, count, words, call->command->options | WITH(HELP),
                               &call->faults))
        return STATUS_WRONG_INPUT;
    if (help || option_given(&call->options, OPTION_HELP))
        return show_help(call, call->command);
    return count_operands(call) ? call->command->perform(call) : STATUS_WRONG_INPUT;
}

// If the caller closed a standard stream, the next file opened would take its place and its output.
static void hold_standard_streams(void) {
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        if (fcntl(stream, F_GETFD) < 0)
            open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
}

// The locale is never set, so that numbers are read and written alike everywhere.
int main(int count, char **words) {
    if (!cluster_start())
        return STATUS_DONE;
    // A closed pipe or a file size limit is then an error to handle, not the end of the program.
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    hold_standard_streams();
#ifdef M_MMAP_THRESHOLD
    // Left to itself, glibc lets each thread keep every large table that it ever freed.
    mallopt(M_MMAP_THRESHOLD, 128 << 10);
#endif
    Call call = {.called_as = words[0]};
    call_exit(&call, dispatch(&call, count - 1, words + 1));
}
