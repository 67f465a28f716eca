#!/usr/bin/env bats
# `muster run`: what it plays, and what it says.
# shellcheck disable=SC2154 # `run` sets stderr

load common

@test "the report opens with the odds in the game's own terms" {
    run -0 --separate-stderr muster run heliograph
    [[ ${lines[1]} =~ ^The\ Jocks\ hold\ the\ hill\ in\ 8[34]\.[0-9]%\ of\ games\ \(95%\ interval ]]
    holds "$output" "Pathans win" "Jocks lost" "100,000 games, seed 1" "those numbers are ours"
    holds "$stderr" "Played 100,000 games"
}

@test "every scenario's report fits one screen" {
    for file in "$PROJECT"/scenarios/*.json; do
        muster run "$file" --games 500 -q >report.txt
        fits_the_screen <report.txt
        (($(wc -l <report.txt) <= 24))
    done
}

@test "a thing never or always seen is given with its bound" {
    run -0 muster run heliograph --set watch_turns=1 --set jocks=200 --games 1000 -q
    holds "$output" "in all 1,000 games" ">99.6%" "<0.4%"
}

@test "a fight in which nobody can hit ends, as unfinished" {
    run -0 muster run rorkes-drift-1970 --games 20 -q -o out.json --set fire_hit=13 \
        --set zulu_rifle_hit=13 --set 'barricades=[{"name": "open", "zulu_dies_on": 20, "english_dies_on": 20}]' \
        --set 'zones=[{"name": "wall", "barricade": "open", "frontage": 9}]'
    holds "$output" "Unfinished" "20 of 20 games"
    json_is '.results[0].outcomes | .unfinished.count == 20 and .draw.count == 0' <out.json
}

@test "colour is for a terminal alone, and NO_COLOR is honoured" {
    lacks "$(muster run heliograph --games 9 -q)" $'\e'
    holds "$(NO_COLOR='' on_terminal "'$MUSTER' run heliograph --games 9 -q -o kept.txt")" $'\e[1m'
    lacks "$(cat kept.txt)" $'\e'
    lacks "$(NO_COLOR=1 on_terminal "'$MUSTER' run heliograph --games 9 -q")" $'\e'
}

@test "a long run shows its progress and the time left, unless it is quiet" {
    run -124 on_terminal "timeout 2 '$MUSTER' run heliograph --games 1e11"
    holds "$output" "%, " " left"
    run -124 on_terminal "timeout 1 '$MUSTER' run heliograph --games 1e11 -q"
    holds "$output" "Incomplete"
    lacks "$output" "%, " "Played"
}

@test "files, folders, built-in names and standard input make one batch" {
    mkdir club
    echo '{"ruleset": "heliograph"}' | tee club/b.json club/a.json >one.json
    touch club/readme.txt
    echo '{"extends": "one.json"}' | muster run one.json club rorkes-drift-1970 - --games 9 -q -o out.csv >out.txt
    [[ $(column scenario <out.csv | xargs) == "one a b rorkes-drift-1970 stdin" ]]
    holds "$(cat out.txt)" "All 5 scenarios"
    [[ $(column assaults_mean <out.csv | grep -c .) == 1 ]]
}

@test "later wins: defaults, extends, the file, the command line" {
    mkdir sub
    echo '{"extends": "heliograph", "seed": 7, "games": 50, "params": {"jocks": 5, "ammo_points": 1, "hit_rush": 8}}' >base.json
    echo '{"extends": "../base.json", "params": {"jocks": 6, "ammo_points": 2}}' >sub/mine.json
    muster run sub/mine.json --set jocks=7 -q --format json | json_is '.results[0] |
        .seed == "7" and .games == 50 and .changes == "jocks=7" and
        (.params | .jocks == 7 and .ammo_points == 2 and .hit_rush == 8 and .watch_turns == 16)'
}

@test "a list is replaced whole, and a dotted path changes one value" {
    echo '{"ruleset": "rorkes-drift-1970", "games": 9, "params": {"zones.gate.frontage": 3,
        "zones": [{"name": "gate", "barricade": "open", "frontage": 9}]}}' >mine.json
    muster run mine.json -q --format json |
        json_is '.results[0].params.zones == [{"name": "gate", "barricade": "open", "ledge": false, "frontage": 3}]'
}

@test "--games takes 1e3 and 2k, and --seed all 64 bits" {
    [[ $(muster run heliograph --games 1e3 -q --format csv | column games) == 1000 ]]
    [[ $(muster run heliograph --games 2k -q --format csv | column games) == 2000 ]]
    echo '{"ruleset": "heliograph", "games": 1, "seed": 18446744073709551615}' >big.json
    [[ $(muster run big.json -q --format csv | column seed) == 18446744073709551615 ]]
}

@test "a random seed is printed, and plays the same games again" {
    muster run heliograph --seed random --games 99 -q --format csv >first.csv
    seed=$(column seed <first.csv)
    [[ $seed =~ ^[0-9]{1,15}$ && $seed != 1 ]]
    muster run heliograph --seed "$seed" --games 99 -q --format csv | identical - first.csv
}

@test "--precision plays until the interval is that tight, capped only by --games beside it" {
    echo '{"ruleset": "heliograph", "games": 2000}' >few.json
    muster run few.json --precision 0.5% -q --format json | json_is '.results[0] |
        .stopped_by == "precision" and (.outcomes.win_a | .high - .low <= 0.01 and .high - .low > 0.0085)'
    muster run few.json --precision 0.5% --games 3000 -q --format json |
        json_is '.results[0] | .stopped_by == "games" and .games == 3000'
}

@test "--confidence widens the interval" {
    muster run heliograph --games 10000 --confidence 99% -q --format json |
        json_is '.confidence == 0.99 and (.results[0].outcomes.win_a | .high - .low > 0.018 and .high - .low < 0.02)'
}

@test "--expect gives status 3 for each condition that fails, and still reports" {
    run -0 muster run heliograph --games 5000 -q --expect 'win_a=80%..88%' --expect 'turns.p95<=16'
    run -3 --separate-stderr muster run heliograph --games 5000 -q -o out.csv \
        --expect 'win_a=45%..55%' --expect 'turns.p95<16' --expect 'casualties_a>=1'
    holds "$stderr" "win_a=45%..55%: not met" "turns.p95 is 16"
    lacks "$stderr" "casualties_a"
    [[ -s out.csv ]]
}

@test "--expect on the interval of a metric that never varies names what to test instead" {
    local one_turn=(run macduff-junior-mirror --set game_turns=1 --games 50 -q)
    run -3 --separate-stderr muster "${one_turn[@]}" --expect 'turns.high<=5'
    holds "$stderr" "too few games differ" ".max"
    run -0 muster "${one_turn[@]}" --expect 'turns.max<=5'
}

@test "a result file plays again to the same bytes" {
    muster run "$PROJECT/scenarios" --games 101 --seed 5 -q -o first.json >/dev/null
    muster run first.json -q --format json | jq 'del(.question)' |
        identical - <(jq 'del(.question)' first.json)
}

@test "memory is small, and does not grow with the games" {
    skip_if_sanitized
    few=$(peak_memory 0 run rorkes-drift-1970 --games 20k)
    many=$(peak_memory 0 run rorkes-drift-1970 --games 400k --format csv --table games)
    (($(wc -l <peak.out) == 400001))
    ((many < 50000 && many < few + 4000))
}

@test "memory stays small on many threads" {
    skip_if_sanitized
    (($(peak_memory 0 run "$PROJECT/scenarios" --games 5000 --threads 64) < 50000))
    holds "$(<peak.err)" "on 64 threads"
}

@test "a result file keeps its confidence, and a replay its game" {
    muster run heliograph --games 99 --confidence 99% --set jocks=3 -q -o first.json
    muster run first.json -q --format json | jq 'del(.question)' |
        identical - <(jq 'del(.question)' first.json)
    [[ $(muster run first.json --set jocks=5 -q --format csv | column changes) == jocks=5 ]]
    muster replay heliograph --game 3 --set jocks=2 -o told.json >told.txt
    muster replay told.json | identical - told.txt
}

@test "two files of one name can be told apart" {
    mkdir a b
    echo '{"ruleset": "heliograph"}' | tee a/x.json >b/x.json
    [[ $(muster run a b --games 9 -q --format csv | column scenario | xargs) == "x b/x.json" ]]
}
