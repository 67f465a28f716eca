// The scripts for the shells. Each only asks `muster __complete` what may come next.
#include "cli/lifecycle.h"

#include "cli/suggest.h"

// What may stand before a file's name within its word, as in --output=games:g.csv
#define BEFORE_FILE "^(--[a-z]+=)?((text|csv|json|summary|histogram|games|stages|odds):)?"

static const char bash[] =
    "# Splits the line into words, without their quotes. Bash replaces only what follows an open "
    "quote,\n"
    "# or else the last = or : of a word, so kept is what comes before that.\n"
    "_muster_split() {\n"
    "    local line=$1 word='' begun='' before='' i c\n"
    "    for ((i = 0; i < ${#line}; i++)); do\n"
    "        c=${line:i:1}\n"
    "        if [[ $c == \\\\ && $quote != \\' ]]; then\n"
    "            i=$((i + 1)) word+=${line:i:1}\n"
    "        elif [[ $c == \"$quote\" ]]; then\n"
    "            quote='' kept=$before\n"
    "        elif [[ -n $quote ]]; then\n"
    "            word+=$c\n"
    "        elif [[ $c == [\\'\\\"] ]]; then\n"
    "            quote=$c before=$kept kept=$word begun=yes\n"
    "        elif [[ $c == [[:space:]] ]]; then\n"
    "            [[ -z $word$begun ]] || words+=(\"$word\")\n"
    "            word='' kept='' begun=''\n"
    "        else\n"
    "            word+=$c\n"
    "            [[ $c != [=:] || ${COMP_WORDBREAKS-=:} != *\"$c\"* ]] || kept=$word\n"
    "        fi\n"
    "    done\n"
    "    words+=(\"$word\")\n"
    "}\n"
    "_muster() {\n"
    "    local words=() quote='' kept='' answer\n"
    "    _muster_split \"${COMP_LINE:0:COMP_POINT}\"\n"
    "    local typed=${words[${#words[@]} - 1]} before_file='" BEFORE_FILE "'\n"
    "    COMPREPLY=()\n"
    "    while IFS= read -r answer; do\n"
    "        if [[ $answer == " FILES_TOO " && $typed =~ $before_file ]]; then\n"
    "            local prefix=${BASH_REMATCH[0]}\n"
    "            compopt -o filenames 2>/dev/null\n"
    "            while IFS= read -r answer; do\n"
    "                answer=$prefix$answer\n"
    "                COMPREPLY+=(\"${answer#\"$kept\"}\")\n"
    "            done < <(compgen -f -- \"${typed#\"$prefix\"}\")\n"
    "            continue\n"
    "        fi\n"
    "        [[ $answer != *= && $answer != " NO_SPACE " ]] || compopt -o nospace 2>/dev/null\n"
    "        [[ $answer != " NO_SPACE " ]] || continue\n"
    "        answer=${answer#\"$kept\"}\n"
    "        [[ -n $quote || -z $answer ]] || printf -v answer %q \"$answer\"\n"
    "        COMPREPLY+=(\"$answer\")\n"
    "    done < <(\"${1/#\\~/$HOME}\" " SUGGEST_COMMAND " \"${words[@]:1}\" 2>/dev/null)\n"
    "}\n"
    "complete -F _muster muster\n";

static const char zsh[] =
    "#compdef muster\n"
    "_muster() {\n"
    "    local -a answers ending match mbegin mend\n"
    "    local typed=$PREFIX MATCH MBEGIN MEND\n"
    "    [[ -n $compstate[quote] ]] || typed=${(Q)typed}\n"
    "    answers=(${(f)\"$(${~words[1]} " SUGGEST_COMMAND
    " \"${(@Q)words[2,CURRENT-1]}\" \"$typed\" 2>/dev/null)\"})\n"
    "    (( ${answers[(Ie)" NO_SPACE "]} )) && ending=(-S '')\n"
    "    compadd -S '' -- ${(M)answers:#*=}\n"
    "    compadd \"${ending[@]}\" -- ${answers:#(*=|" FILES_TOO "|" NO_SPACE ")}\n"
    "    if (( ${answers[(Ie)" FILES_TOO "]} )); then\n"
    "        [[ $PREFIX =~ '" BEFORE_FILE "' ]] && compset -p $#MATCH\n"
    "        _files\n"
    "    fi\n"
    "    (( compstate[nmatches] ))\n"
    "}\n"
    "if [[ $funcstack[1] == _muster ]]; then _muster \"$@\"; else compdef _muster muster; fi\n";

static const char fish[] =
    "function __muster_complete\n"
    "    set -l words (commandline -opc)\n"
    "    set -l typed (commandline -ct | string replace -ra '\\\\\\\\(.)|[\"\\']' '$1')\n"
    "    for answer in ($words[1] " SUGGEST_COMMAND " $words[2..] \"$typed\" 2>/dev/null)\n"
    "        if test $answer = " FILES_TOO "\n"
    "            set -l prefix (string match -r -- '" BEFORE_FILE "' \"$typed\")[1]\n"
    "            set -l file (string replace -r -- '" BEFORE_FILE "' '' \"$typed\")\n"
    "            printf '%s\\n' \"$prefix\"(__fish_complete_path \"$file\")\n"
    "        else if test $answer != " NO_SPACE "\n"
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
