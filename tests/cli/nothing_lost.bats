#!/usr/bin/env bats
# Outputs, interrupts, and users' text.
# shellcheck disable=SC1003,SC2094,SC2154 # the slips are made on purpose, and `run` sets stderr

load common

@test "an output that cannot be written is found before play" {
    echo earlier >good.csv
    mkdir folder.csv
    run -1 muster run heliograph --games 1e12 -o good.csv -o missing/out.csv -o folder.csv
    holds "$output" "missing/out.csv: its folder does not exist" "folder.csv: Is a directory"
    [[ $(cat good.csv) == earlier && $(find . -name '.good*') == "" ]]
}

@test "a full disk gives status 1, keeps the earlier file, and still writes the others" {
    echo earlier >big.json
    limited() { (ulimit -f 3 && muster "$@"); }
    run -1 limited run heliograph --games 999 -q -o big.json -o small.txt
    holds "$output" "cannot write big.json" "The Jocks hold"
    [[ $(cat big.json) == earlier && -s small.txt && $(find . -name '.big*') == "" ]]
    run -1 muster run heliograph --games 9 -o /dev/full
    to_full() { muster "$@" >/dev/full; }
    run -1 to_full run heliograph --games 9
    holds "$output" "cannot write standard output"
    run -1 to_full list
}

@test "a failed close keeps the earlier file" {
    [[ -z ${SANITIZED:-} ]] || skip "the sanitizers must be loaded first"
    cat >fail.c <<'C'
#include <errno.h>
int fclose(void *file) { (void)file; errno = EIO; return -1; }
C
    cc -shared -fPIC -o fail.so fail.c
    echo earlier >out.csv
    run -1 env LD_PRELOAD=./fail.so "$MUSTER" run heliograph --games 9 -o out.csv
    holds "$output" "cannot write out.csv: Input/output error"
    [[ $(cat out.csv) == earlier ]]
}

@test "an output that is also an input is refused, under any name" {
    echo '{"ruleset": "heliograph", "games": 9}' >base.json
    echo '{"extends": "base.json"}' >mine.json
    printf 'jocks\n3\n' >points.csv
    ln -s mine.json link.json
    for output in mine.json ./base.json link.json; do
        refused run mine.json -o "$output" -- "also an input"
    done
    refused sweep mine.json --points points.csv -o points.csv -- "also an input"
    refused run - -o base.json -- "also an input" <base.json
    refused run mine.json -o a.csv -o histogram:./a.csv -- "twice"
    appended() { muster run mine.json >>mine.json; }
    run -2 appended
    [[ $(cat mine.json) == '{"extends": "base.json"}' ]]
}

@test "a replaced file keeps its links and its permissions" {
    echo earlier >real.csv
    chmod 600 real.csv
    ln -s real.csv link.csv
    muster run heliograph --games 9 -q -o link.csv
    [[ -L link.csv && $(stat -c %a real.csv) == 600 && $(column games <real.csv) == 9 ]]
}

@test "a closed pipe does not cost the files" {
    question=(sweep heliograph --vary 'shield_chance=0..1:0.001' --games 9 -q --format json)
    muster "${question[@]}" -o whole.csv >/dev/null
    muster "${question[@]}" -o piped.csv | head -n 1
    identical piped.csv whole.csv
    closed() { muster "$@" >&-; }
    run -1 closed run heliograph --games 9 -q -o closed.csv
    [[ $(column games <closed.csv) == 9 ]]
}

@test "with nobody left to read, play stops" {
    first_line() { muster "$@" | head -n 1; }
    run -141 first_line run heliograph --games 1e12 -q --format csv --table games
    holds "$output" ",game,outcome,"
}

@test "-o /dev/stdout and /dev/null" {
    muster run heliograph --games 9 -q --format csv >plain.csv
    muster run heliograph --games 9 -q --format csv -o /dev/stdout >again.csv
    identical again.csv plain.csv
    muster run heliograph --games 9 -q -o csv:/dev/stdout -o /dev/null | identical - plain.csv
    [[ -c /dev/null ]]
}

# interrupt SIGNAL ARGUMENT...: sends it once the outputs are open, which is after it is listened for.
interrupt() {
    "$MUSTER" "${@:2}" -o out.json -o out.csv >out.txt 2>said.txt 3>&- &
    local player=$! status=0
    until [[ -e .out.csv.part ]]; do
        kill -0 $player
        sleep 0.01
    done
    sleep 0.1
    kill "-$1" $player
    wait $player || status=$?
    ((status == 128 + $(kill -l "$1")))
}

@test "an interrupt reports the games so far, marked incomplete" {
    for signal in INT TERM; do
        interrupt $signal run heliograph --games 1e12
        json_is '.results[0] | (.complete | not) and .stopped_by == "interrupt"' <out.json
        [[ $(column complete <out.csv) == false ]]
        grep -q "Incomplete" out.txt
        muster run heliograph --games "$(column games <out.csv)" -q --format json |
            jq '.results[0].metrics' | identical - <(jq '.results[0].metrics' out.json)
    done
}

@test "so does every other command that plays" {
    interrupt TERM sweep heliograph --vary jocks=1..9 --games 1e12
    [[ $(column complete <out.csv | tail -n 1) == false ]]
    grep -q "Incomplete" out.txt
    interrupt TERM compare heliograph --with jocks=2 --games 1e12
    grep -q "Incomplete" out.txt
    interrupt TERM audit heliograph --games 1e12
    json_is '.audit.complete == false' <out.json
    interrupt TERM tune heliograph --vary jocks=1..9 --for watch_turns=9,10 --games 1e12
    json_is '.tune[0].status == "incomplete"' <out.json
    interrupt TERM run heliograph --games 1e12 --table games
    [[ $(column complete <out.csv | uniq | xargs) =~ ^(true )?false$ ]]
}

@test "no number of interrupts costs a finished file, whatever the command" {
    for command in run 'sweep --vary jocks=1..9' 'tune --vary jocks=1..9' 'compare --with jocks=2' audit; do
        rm -f out.*
        muster run heliograph --games 9 -q -o out.json -o out.csv >/dev/null
        cp out.json whole.json
        cp out.csv whole.csv
        read -ra words <<<"$command"
        interrupt INT "${words[@]}" heliograph --games 1e12
        holds "$(<said.txt)" "out.csv is kept as $(pwd -P)/out.earlier.csv"
        interrupt TERM "${words[@]}" heliograph --games 1e12
        identical out.earlier.json whole.json
        identical out.earlier.csv whole.csv
        [[ $(echo out.*) == "out.csv out.earlier.csv out.earlier.json out.json out.txt" ]]
    done
    muster run heliograph --games 8 -q -o out.csv >/dev/null
    echo edited >out.json
    interrupt INT run heliograph --games 1e12
    identical out.earlier.csv whole.csv
    [[ $(column games <out.earlier-2.csv) == 8 && $(<out.earlier-2.json) == edited ]]
}

@test "Ctrl-C ends a shell's loop, after saving" {
    # shellcheck disable=SC2016 # the inner shell expands them
    setsid env --default-signal=INT bash -c 'for games in 1e12 9; do
        "$0" run heliograph --games $games --threads 1 -q -o $games.csv; done' "$MUSTER" >/dev/null 2>&1 3>&- &
    local shell=$! status=0
    until [[ -e .1e12.csv.part ]]; do
        kill -0 $shell
        sleep 0.01
    done
    kill -INT -- -$shell
    wait $shell || status=$?
    [[ $status == 130 && $(column complete <1e12.csv) == false && ! -e 9.csv ]]
}

@test "a failed write stops play, and costs neither the other outputs nor the progress" {
    for failing in 'run -o games:/dev/full' 'audit -o json:/dev/full'; do
        rm -f kept.*
        echo earlier >kept.json
        read -ra words <<<"$failing"
        run -1 timeout -s KILL 30 "$MUSTER" "${words[@]}" heliograph --games 1e12 --threads 1 -o kept.json
        holds "$output" "cannot write /dev/full: No space" "play was stopped" "progress is saved"
        json_is '[.. | .complete? | booleans] | any(not)' <kept.json
        [[ $(<kept.earlier.json) == earlier && -s .kept.json.progress-now ]]
    done
    bounded() { timeout -s KILL 30 "$MUSTER" "$@" >/dev/full; }
    run -1 bounded run heliograph --games 1e12 --threads 1
    holds "$output" "cannot write standard output"
}

@test "progress that could not be saved is not said to be" {
    [[ $(ldd "$MUSTER") != *libomp* ]] || skip "clang's OpenMP cannot start without writing a file"
    no_room() { (ulimit -f 0 && timeout -s KILL 30 "$MUSTER" "$@"); }
    run -1 no_room run heliograph --games 1e12 --threads 1 -o out.json
    holds "$output" "cannot write out.json" "progress could not be saved"
    lacks "$output" "progress is saved"
    [[ -z $(find . -name '.out.*') ]]
}

@test "a file that cannot be replaced, such as a bind mount, is written in place" {
    muster run heliograph --games 9 -q -o whole.csv >/dev/null
    if unshare --map-root-user --mount mount --bind whole.csv whole.csv 2>/dev/null; then
        mkdir open shut
        touch {open,shut}/inside.csv first.csv second.csv
        # shellcheck disable=SC2016 # the inner shell expands it
        unshare --map-root-user --mount sh -ec 'mount --bind first.csv open/inside.csv
            mount --bind -o ro shut shut && mount --bind second.csv shut/inside.csv
            "$0" run heliograph --games 9 -q -o open/inside.csv -o shut/inside.csv' "$MUSTER"
        identical first.csv whole.csv
        identical second.csv whole.csv
    fi
    mock_the_disk
    for size in 10 100000; do
        truncate --size $size mounted.csv
        muster run heliograph --games 9 -q -o mounted.csv >/dev/null
        identical mounted.csv whole.csv
    done
    touch mounted.png
    printf picture | muster __write mounted.png 7
    [[ $(<mounted.png) == picture ]]
    interrupt INT run heliograph --games 1e12 -o mounted.csv
    holds "$(<said.txt)" "mounted.csv is left as it was"
    identical mounted.csv whole.csv
    [[ -z $(find . -name '*.part' -o -name '*earlier*') ]]
}

@test "results and pictures reach the disk before their names do, and then their folder" {
    mock_the_disk
    mkdir folder
    muster run heliograph --games 9 -q -o folder/out.csv >/dev/null
    printf picture | muster __write folder/out.png 7
    printf '%s\n' 'sync .out.csv.part' 'rename out.csv' 'sync folder' \
        'sync .out.png.part' 'rename out.png' 'sync folder' | diff - "$DISK_LOG"
}

@test "an interrupt is obeyed while a reader has stalled" {
    mkfifo stalled
    exec 7<>stalled
    run -124 timeout --kill-after 20 0.5 bash -c "exec '$MUSTER' run heliograph --games 1e12 --format csv --table games -o kept.json >stalled"
    json_is '.results[0].complete == false' <kept.json
}

@test "a title or a name stays text" {
    title='=SUM(A1), \"x\"\u001b[31m\u009b\u202e</script>\\'
    echo "{\"ruleset\": \"rorkes-drift-1970\", \"games\": 9, \"title\": \"$title\", \"notes\": \"$title\", \"params\": {
        \"zones\": [{\"name\": \"@gate\u001b[2J\", \"barricade\": \"open\", \"frontage\": 9}]}}" >$'-1+2\e.json'
    file=$'./-1+2\e.json'
    muster run "$file" -q -o out.csv -o out.json >shown.txt
    json_is ".results[0].title == \"$title\"" <out.json
    grep -qF "\"'=SUM(A1), \"\"x\"\"" out.csv
    grep -q "^\"'-1+2" out.csv
    for command in replay describe check new audit; do
        muster $command "$file" -q >>shown.txt
    done
    muster sweep "$file" --vary $'zones.@gate\e[2J.frontage=1,2' -q >>shown.txt
    refused run "$file" --set $'zones.\e=1' -- "zones."
    echo "$stderr" >>shown.txt
    holds "$(<shown.txt)" "=SUM(A1)" "@gate"
    run -1 env LC_ALL=C grep -aP '[\x00-\x09\x0b-\x1f]|\xc2\x9b|\xe2\x80\xae' shown.txt out.csv out.json
}

@test "a folder's batch may write into the folder again, but not over a scenario" {
    echo '{"ruleset": "heliograph", "games": 9}' >a.json
    for _ in 1 2; do
        muster run . -q -o out.json
        json_is '.results | length == 1' <out.json
    done
    cp out.json out.earlier.json
    muster run . -q -o out.json
    json_is '.results | length == 1' <out.json
    refused run . -o a.json -- "also an input"
}
