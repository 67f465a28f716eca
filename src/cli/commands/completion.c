// The scripts for the shells. Each only asks `muster __complete` what may come next.
#include "cli/lifecycle.h"

#include "cli/suggest.h"

static const char bash[] =
    "_muster() {\n"
    "    local line=${COMP_LINE:0:COMP_POINT} words answer\n"
    "    # shellcheck disable=SC2162 # a backslash before a space keeps a file's name whole\n"
    "    read -a words <<<\"$line\"\n"
    "    [[ $line != *[^\\\\]' ' ]] || words+=('')\n"
    "    local typed=${words[${#words[@]} - 1]}\n"
    "    # Bash replaces only what follows the last = or : of a word.\n"
    "    local kept=${typed%\"${typed##*[=:]}\"}\n"
    "    COMPREPLY=()\n"
    "    while IFS= read -r answer; do\n"
    "        if [[ $answer == " FILES_TOO " ]]; then\n"
    "            compopt -o filenames 2>/dev/null\n"
    "            while IFS= read -r answer; do COMPREPLY+=(\"$answer\"); done < <(compgen -f -- "
    "\"${typed#\"$kept\"}\")\n"
    "        else\n"
    "            COMPREPLY+=(\"$(printf %q \"${answer#\"$kept\"}\")\")\n"
    "            [[ $answer != *= ]] || compopt -o nospace 2>/dev/null\n"
    "        fi\n"
    "    done < <(\"${1/#\\~/$HOME}\" " SUGGEST_COMMAND " \"${words[@]:1}\" 2>/dev/null)\n"
    "}\n"
    "complete -F _muster muster\n";

static const char zsh[] =
    "#compdef muster\n"
    "_muster() {\n"
    "    local -a answers\n"
    "    answers=(${(f)\"$(${~words[1]} " SUGGEST_COMMAND
    " \"${(@Q)words[2,CURRENT]}\" 2>/dev/null)\"})\n"
    "    (( ${answers[(Ie)" FILES_TOO "]} )) && _files\n"
    "    answers=(${answers:#" FILES_TOO "})\n"
    "    compadd -S '' -- ${(M)answers:#*=}\n"
    "    compadd -- ${answers:#*=}\n"
    "    (( compstate[nmatches] ))\n"
    "}\n"
    "if [[ $funcstack[1] == _muster ]]; then _muster \"$@\"; else compdef _muster muster; fi\n";

static const char fish[] =
    "function __muster_complete\n"
    "    set -l words (commandline -opc)\n"
    "    set -l typed (commandline -ct)\n"
    "    for answer in ($words[1] " SUGGEST_COMMAND " $words[2..] \"$typed\" 2>/dev/null)\n"
    "        if test $answer = " FILES_TOO "\n"
    "            __fish_complete_path \"$typed\"\n"
    "        else\n"
    "            printf '%s\\n' $answer\n"
    "        end\n"
    "    end\n"
    "end\n"
    "complete -c muster -f -a '(__muster_complete)'\n";

static void write(Page page, const void *script) {
    text_add(page.text, script);
}

static Status completion(Call *call) {
    static const char *const scripts[] = {bash, zsh, fish};
    int shell = read_choice(call->options.operands.items->text, call->command->choices,
                            labelled("completion"), &call->faults);
    return shell < 0 ? STATUS_WRONG_INPUT : call_print(call, write, scripts[shell]);
}

const Command completion_command = {
    .name = "completion",
    .operands = "SHELL",
    .summary = "write the script that lets Tab complete a command",
    .about = "Prints a script for bash, zsh or fish that completes commands, options, scenarios, "
             "parameters and their choices. `make install` puts all three in their places.",
    EXAMPLES("muster completion bash > ~/.muster.bash", "Then source that file from ~/.bashrc."),
    CHOICES("bash", "zsh", "fish"),
    .fewest = 1,
    .most = 1,
    .perform = completion,
};
