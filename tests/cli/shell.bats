#!/usr/bin/env bats
# Completion in each shell, the man page, and finding a Python.
# shellcheck disable=SC2016,SC2154 # the shells under test expand their own variables; `run` sets stderr

load common

in_bash() {
    bash -c 'source <("$0" completion bash); COMP_LINE=$1 COMP_POINT=${#1}; _muster "$0"
        printf "%s\n" "${COMPREPLY[@]}"' "$MUSTER" "muster $1" | xargs
}

in_fish() {
    PATH=$(dirname "$MUSTER"):$PATH HOME=$PWD fish --no-config -c 'muster completion fish | source; complete -C $argv[1]' "muster $1" | cut -f 1 | xargs
}

# Types the line and Tab into a real zsh, and prints what the line became.
in_zsh() {
    PATH=$(dirname "$MUSTER"):$PATH HOME=$PWD timeout 60 zsh -fc 'zmodload zsh/zpty
        zpty shell zsh -f
        zpty -w shell "bindkey -e; autoload compinit; compinit -u -D; source <(muster completion zsh); echo rea\"\"dy"
        zpty -r shell said "*ready*"
        zpty -w shell "$1"$'\''\t\C-a'\''"print -r -- >line.txt "$'\''\C-e'\''"; echo do\"\"ne"
        zpty -r shell said "*done*"' zsh "muster $1"
    cat line.txt
}

@test "bash completes commands, options, scenarios, files, parameters and choices" {
    touch 'help me.json'
    [[ $(in_bash "sw") == sweep ]]
    [[ $(in_bash "tune x --t") == "--target --tolerance --threads --table" ]]
    [[ $(in_bash "run heliograph-l") == "heliograph-last-man heliograph-late-relief" ]]
    [[ $(in_bash "plot hel") == "help me.json" ]]
    [[ $(in_bash "run heliograph --set jo") == "jocks=" ]]
    [[ $(in_bash "run heliograph --set victory=") == "any_standing nco_standing" ]]
    [[ $(in_bash "sweep rorkes-drift-1970 --vary zones.kraal.barricade=") == "open mealie_bags kraal_wall all" ]]
    [[ $(in_bash "run x --format=j") == json ]]
    [[ $(in_bash "replay heliograph --find max:casualties_") == "casualties_a casualties_b" ]]
}

@test "completion knows counts and links" {
    [[ $(in_bash "run heliograph --link jo") == "jocks=" ]]
    [[ $(in_bash "run heliograph --link 'watch_turns=2*jo") == "watch_turns=2*jocks" ]]
    [[ $(in_bash "run heliograph --count 'x:win_a,tu") == "x:win_a,turns" ]]
    [[ $(in_bash "replay heliograph --count 'quick:turns<9' --find q") == quick ]]
}

@test "completion knows a timeline's gauges and tables" {
    [[ $(in_bash "timeline heliograph --after 3 --given am") == ammunition ]]
    [[ $(in_bash "timeline heliograph --by str") == "strength_a strength_b" ]]
    touch umpire.csv
    [[ $(in_bash "timeline heliograph -o odds:ump") == *umpire.csv ]]
}

@test "completion knows the rows of the user's own file" {
    echo '{"ruleset": "rorkes-drift-1970", "params": {"zones": [{"name": "gate", "barricade": "open", "frontage": 9}]}}' >mine.json
    [[ $(in_bash "run --games 5 mine.json --set zones.gate.f") == "zones.gate.frontage=" ]]
}

@test "completion inside quotes, after ~, in conditions and after --output=" {
    echo '{"ruleset": "rorkes-drift-1970", "params": {"zones": [{"name": "back gate", "barricade": "open", "frontage": 9}]}}' >mine.json
    export HOME=$PWD
    [[ $(in_bash "run heliograph --set 'victory=n") == victory=nco_standing ]]
    [[ $(in_bash 'run "heliograph" --set victory="n') == nco_standing ]]
    [[ $(in_bash "run ~/mine.json --set 'zones.back gate.f") == "zones.back gate.frontage=" ]]
    [[ $(in_bash 'run "$HOME/mine.json" --set zones.back\ gate.f') == "zones.back gate.frontage=" ]]
    [[ $(in_bash "run heliograph --expect 'turns.p") == "turns.p5 turns.p95" ]]
    [[ $(in_bash "run heliograph --expect 'turns.p95 < 30' --expect win_a.l") == win_a.low ]]
    [[ $(in_bash "run heliograph --output=games:mi") == mine.json ]]
    for shell in zsh fish; do
        holds "$("in_$shell" "run heliograph --output=mi")" --output=mine.json
        holds "$("in_$shell" "run heliograph -o json:mi")" json:mine.json
        holds "$("in_$shell" "run heliograph --set 'victory=n")" victory=nco_standing
        holds "$("in_$shell" "run heliograph --expect turns.p9")" turns.p95
    done
    holds "$(in_fish "run ~/mine.json --set zones.back")" "zones.back gate.frontage="
}

@test "every shell completes the names in a rules file" {
    cp "$PROJECT/tests/support/awkward.lua" .
    for shell in bash zsh fish; do
        holds "$("in_$shell" "run awkward.lua --set Ed")" Edge=
        holds "$("in_$shell" "tune awkward.lua --target Hu")" Huge=
    done
    [[ $(in_bash "run awkward.lua --set way={") == "{x} шаг" ]]
}

@test "fish completes them" {
    [[ $(in_fish "run heliograph-r") == heliograph-rising ]]
    [[ $(in_fish "run heliograph --set victory=n") == victory=nco_standing ]]
}

@test "zsh completes them" {
    [[ $(in_zsh "run heliograph-r") == "muster run heliograph-rising" ]]
    [[ $(in_zsh "run heliograph --set victory=n") == "muster run heliograph --set victory=nco_standing" ]]
}

@test "the man page has every command, and no faults of typesetting" {
    muster manual >muster.1
    run -0 --separate-stderr env MANWIDTH=80 man --warnings -l muster.1
    [[ -z $stderr ]]
    holds "$output" "muster tune SCENARIO" "--precision P" "EXIT STATUS" "macduff-junior"
}

@test "a python3 without the packages is passed over" {
    mkdir bin
    mkdir stale
    printf '#!/bin/sh\n[ "$1" = -c ] && exit 0\ntouch tried\nexit 97\n' >bin/python3
    printf '#!/bin/sh\nexit 1\n' >stale/python3
    chmod +x bin/python3 stale/python3
    muster run heliograph --games 99 -q -o odds.json
    PATH=$PWD/stale:$PWD/bin:$PATH muster plot odds.json -o odds.svg
    [[ -e tried && -s odds.svg ]]
    run -1 env MUSTER_PYTHON=bin/python3 "$MUSTER" report odds.json -o odds.html
    holds "$output" "sudo apt-get install python3-matplotlib python3-jinja2"
}

@test "plot needs a file to write, and a file of ours" {
    echo 'a,b' >other.csv
    refused plot other.csv -- "needs -o"
    refused plot other.csv -o out.png -- "other.csv"
    lacks "$stderr" Traceback
}
