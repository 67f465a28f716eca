#!/usr/bin/env bats
# After any kill, the same command with --resume ends with the bytes of an undisturbed run.
# shellcheck disable=SC2154 # `run` sets stderr

load common

setup_file() {
    # Enough games for about a second and a half of this machine's processor, however busy it is.
    # Nothing is asserted about the time: it only makes the kills fall during play.
    local seconds TIMEFORMAT=%3U
    # A failure here would keep the tests from running, so it is left for them to find.
    seconds=$({ time "$MUSTER" run heliograph --games 200k --threads 1 -q &>/dev/null; } 2>&1 || true)
    GAMES=$((1500 * 200000 / (10#${seconds/[.,]/} + 1)))
    GAMES=$(games_or_fewer $GAMES $((GAMES / 3)))
    export GAMES
}

teardown() {
    local playing
    for playing in $(jobs -pr); do
        [[ $playing != "${player:-}" ]] || kill_player
    done
    muster_never_failed
}

# start ARGUMENT...: runs muster in the background, as $player.
start() {
    "$MUSTER" "$@" -q --threads 1 >/dev/null 2>player.txt 3>&- &
    player=$!
}

kill_player() {
    kill -KILL "$player" 2>/dev/null || true
    wait "$player" 2>/dev/null || true
}

# Lets half a second go by with little play, so that a save falls due however fast the machine is.
hold_player() {
    sleep 0.03
    kill -STOP "$player"
    sleep 0.45
    kill -CONT "$player"
    sleep 0.03
}

kill_once_saved() {
    for _ in {1..40}; do
        [[ -z $(find . -name '*.progress-now') ]] || break
        hold_player
    done
    kill_player
    [[ -n $(find . -name '*.progress-now') ]]
}

# survives SEED ARGUMENT...: killed once progress is saved, and twice more at seeded random moments.
survives() {
    RANDOM=$1
    shift
    muster "$@" -q -o whole.json -o whole.csv >whole.txt
    echo earlier >out.json
    start "$@" -o out.json -o out.csv
    kill_once_saved
    [[ $(cat out.json) == earlier && ! -e out.csv ]]
    cp -a . "$PWD.saved"
    for _ in 1 2; do
        start "$@" -o out.json -o out.csv --resume
        sleep "0.$((RANDOM % 6))$((RANDOM % 10))"
        kill_player
    done
    [[ -e .out.json.progress ]] || cp -a "$PWD.saved/." . # it had time to finish
    muster "$@" -o out.json -o out.csv --resume >out.txt 2>said.txt
    grep -q "games from saved progress" said.txt
    identical out.json whole.json
    identical out.csv whole.csv
    identical out.txt whole.txt
    [[ -z $(find . -name '.out.*') ]]
}

@test "a single run" {
    survives 1 run heliograph --games "$GAMES"
}

@test "a batch, played to a precision" {
    survives 2 run heliograph heliograph-last-man heliograph-late-relief --precision "$(awk "BEGIN { print 1.5 / sqrt($GAMES) }")"
}

@test "a sweep of many small points" {
    survives 3 sweep heliograph --vary shield_chance=0..1:0.002 --games $((GAMES / 500))
}

@test "tune, compare and audit" {
    mkdir tune compare audit
    cd tune
    survives 4 tune heliograph --vary shield_save=3..6 --target 84% --tolerance 0.001% --games $((GAMES / 6))
    cd ../compare
    survives 5 compare heliograph --with jocks=3 --games $((GAMES / 2))
    cd ../audit
    survives 6 audit heliograph --kind tactic --games $((GAMES / 5))
}

@test "a timeline, while it learns and afterwards" {
    survives 7 timeline heliograph --vary jocks=3,4 --after 3 --games $((GAMES / 5))
}

@test "with standard output alone, and a random seed" {
    start run heliograph --games "$GAMES" --seed random
    kill_once_saved
    muster run heliograph --games "$GAMES" --seed random --format csv --resume >out.csv 2>said.txt
    grep -q "games from saved progress" said.txt
    muster run heliograph --games "$GAMES" --seed "$(column seed <out.csv)" --format csv -q | identical - out.csv
    [[ -z $(find . -name '*.progress*') ]]
}

@test "progress for another question or version is refused, and kept" {
    start run heliograph --games 1e11 -o out.csv
    kill_once_saved
    cp .out.csv.progress kept
    refused run heliograph --games 1e11 -o out.csv --resume --seed 2 -- "another question"
    refused run heliograph --games 1e11 -o out.csv --resume --set jocks=5 -- "another question"
    refused run heliograph --games 1e11 -o out.csv --resume --count x:win_a -- "another question"
    refused run heliograph --games 1e11 -o out.csv --resume --link jocks=4 -- "another question"
    refused run heliograph --games 1e10 -o out.csv --resume -- "another question"
    identical .out.csv.progress kept
    LC_ALL=C sed -i 's/muster progress [0-9]/muster progress x/' .out.csv.progress
    refused run heliograph --games 1e11 -o out.csv --resume -- "another version"
    echo rubbish >.out.csv.progress
    refused run heliograph --games 1e11 -o out.csv --resume -- "damaged"
}

@test "progress cut short or spoilt is used as far as it is sound" {
    question=(sweep heliograph --vary 'shield_chance=0..1:0.002' --games $((GAMES / 500)) -o out.csv)
    muster "${question[@]}" -q >/dev/null
    mv out.csv whole.csv
    start "${question[@]}"
    until [[ -n $(find . -name .out.csv.progress -size +8k) ]]; do hold_player; done
    kill_player
    truncate --size -7 .out.csv.progress
    printf 'spoilt' | dd of=.out.csv.progress bs=1 seek=3000 conv=notrunc status=none
    muster sweep -o first.json "${question[@]:1}" --resume >/dev/null 2>said.txt
    grep -q "games from saved progress" said.txt
    identical out.csv whole.csv
}

@test "a short run that forgot --resume does not lose the progress" {
    start run heliograph --games 1e11 -o out.csv
    sleep 2
    kill_once_saved
    cp .out.csv.progress-now kept
    start run heliograph --games 1e11 -o out.csv
    hold_player
    kill_player
    grep -q -- "--resume would go on" player.txt
    identical .out.csv.progress-now kept
}

@test "with nothing saved, --resume starts afresh and says so" {
    run -0 --separate-stderr muster run heliograph --games 99 --resume -q
    holds "$stderr" "starts afresh"
    muster run heliograph --games 99 -q | identical - <(echo "$output")
}

@test "a run with another random seed, or another question, sets the progress aside" {
    question=(run heliograph --games 1e11 --seed random -o out.csv)
    start "${question[@]}"
    kill_once_saved
    start "${question[@]}" --resume # to get well ahead of the next one
    sleep 1.5
    kill -TERM "$player"
    wait "$player" || true
    seed=$(column seed <out.csv) games=$(column games <out.csv)
    for other in random 5; do
        rm player.txt
        start run heliograph --games 1e11 --seed $other -o out.csv
        until [[ -s player.txt ]]; do hold_player; done
        grep -q "kept as" player.txt
        until [[ -e .out.csv.progress-now ]]; do hold_player; done
        kill_player
    done
    muster run heliograph --games 9 -q -o out.csv >/dev/null
    start "${question[@]}" --resume
    until [[ -e .out.csv.part ]]; do hold_player; done
    hold_player
    kill -TERM "$player"
    wait "$player" || true
    [[ $(column seed <out.csv) == "$seed" ]]
    (($(column games <out.csv) > games))
}

# stop_table SIGNAL ARGUMENT...: once some rows of out.csv have been bookmarked.
stop_table() {
    start "${@:2}" -o games:out.csv -o out.json
    until [[ -s .out.csv.rows && -e .out.csv.progress-now ]]; do hold_player; done
    kill "-$1" "$player"
    wait "$player" || true
}

@test "a table of games goes on from its rows, or plays them again if they have changed" {
    question=(sweep heliograph --vary 'jocks=3..5' --games $((GAMES / 30)))
    muster "${question[@]}" -q -o games:whole.csv -o whole.json >/dev/null
    for ending in KILL TERM edited; do
        stop_table ${ending/edited/TERM} "${question[@]}"
        refused "${question[@]}" -o games:out.csv --seed 2 --resume -- "another question"
        if [[ $ending == TERM ]]; then # and then a moment's run that forgot --resume
            start "${question[@]}" -o games:out.csv -o out.json
            until [[ -e .out.json.part ]]; do kill -0 "$player"; done
            kill -TERM "$player"
            wait "$player" || true
        fi
        [[ $ending != edited ]] || sed -i '2s/heliograph/heliogrape/' out.csv
        muster "${question[@]}" -o games:out.csv -o out.json --resume >/dev/null 2>said.txt
        identical out.csv whole.csv
        identical out.json whole.json
        played=$(sed -n 's/^Played \([0-9,]*\) .*/\1/p' said.txt | tr -d ,)
        if [[ $ending == edited ]]; then
            grep -q "played again" said.txt
        else
            ((played < 3 * (GAMES / 30)))
        fi
        [[ -z $(find . -name '.out.*') ]]
    done
}

@test "progress reaches the disk as it is saved, and goes only when the results have" {
    mock_the_disk
    mkdir folder
    question=(run heliograph --games $((GAMES / 2)) -o folder/out.csv)
    start "${question[@]}"
    until [[ $(grep -cs . "$DISK_LOG") -ge 4 ]]; do hold_player; done
    wait "$player"
    printf '%s\n' 'sync .out.csv.progress' 'sync .out.csv.progress-next' \
        'rename .out.csv.progress-now' 'sync folder' | diff - <(head -n 4 "$DISK_LOG")
    printf '%s\n' 'sync .out.csv.part' 'rename out.csv' 'sync folder' 'sync null' \
        'remove .out.csv.progress-now' 'remove .out.csv.progress' | diff - <(tail -n 6 "$DISK_LOG")
}
