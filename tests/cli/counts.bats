#!/usr/bin/env bats
# --count: each is held to a count made from the table of games.
# shellcheck disable=SC2154,SC2016 # `run` sets stderr, and awk and jq have variables of their own

load common

DRIFT=(rorkes-drift-1970 --games 1000 -q)
CLOSE='close_run:win_a,defenders_left<=10'

# The games of a plain run's table that meet an awk condition, in which m["turns"] is a cell.
games_with() {
    awk -F, 'NR == 1 { split($0, names); next }
        { for (i = 1; i <= NF; i++) m[names[i]] = $i } '"$1"' { print m["game"] }' "${2:-plain.csv}"
}

# The games that a result's count took in.
games_counted() {
    jq --arg name "$1" '.results[0] | .metrics[$name].mean * .games | round' "$2"
}

@test "every sort of condition counts the very games that meet it" {
    muster run "${DRIFT[@]}" -o games:plain.csv >/dev/null
    cases=(
        'win_a,defenders_left<=10' 'm["outcome"] == "win_a" && m["defenders_left"] <= 10'
        'turns=27' 'm["turns"] == 27'
        'turns = 25..29 , officers_killed>0' 'm["turns"] >= 25 && m["turns"] <= 29 && m["officers_killed"] > 0'
        'turns<28' 'm["turns"] < 28'
        'turns>27.5' 'm["turns"] >= 28'
        'turns>=30,not win_a' 'm["turns"] >= 30 && m["outcome"] != "win_a"'
        '!win_b,officers_killed!=1' 'm["outcome"] != "win_b" && m["officers_killed"] != 1'
        'defenders_left>turns' 'm["defenders_left"] > m["turns"]'
        'waves = turns' 'm["waves"] == m["turns"]'
        'not c0,c12' 'm["outcome"] == "win_a" && m["defenders_left"] > 10 && m["officers_killed"] != 1'
    )
    counts=()
    for ((i = 0; i < ${#cases[@]}; i += 2)); do counts+=(--count "c$i:${cases[i]}"); done
    muster run "${DRIFT[@]}" "${counts[@]}" -o games:counted.csv -o out.json >/dev/null
    sed -i -E 's/"[^"]*"//' counted.csv
    for ((i = 0; i < ${#cases[@]}; i += 2)); do
        games_with "${cases[i + 1]}" >wanted.txt
        games_with "m[\"c$i\"] == 1" counted.csv | identical - wanted.txt
        (($(games_counted "c$i" out.json) == $(wc -l <wanted.txt)))
    done
}

@test "a count changes no game, in any rule set or rules file" {
    games=$(names_of rulesets)
    for game in $games "$PROJECT/examples/pistols.lua"; do
        muster run "$game" --games 40 -q -o plain.json >/dev/null
        muster run "$game" --games 40 -q --count won:win_a -o counted.json >/dev/null
        json_is --slurp 'map(.results[0]) | .[0] == (.[1] | del(.counts, .metrics.won)) and
            .[1].metrics.won.mean == .[0].outcomes.win_a.rate' plain.json counted.json
    done
    muster check macduff-junior >plain.txt
    muster check macduff-junior --count won:win_a | grep -v '^won counts' | identical - plain.txt
}

@test "a count has the interval of a rate, even if it is never or always met" {
    muster run "${DRIFT[@]}" --count won:win_a --count drawn:draw --count 'all:turns>0' -o out.json >out.txt
    json_is '.results[0] | [.metrics.won, .metrics.drawn | [.mean, .low, .high]] ==
        [.outcomes.win_a, .outcomes.draw | [.rate, .low, .high]] and
        (.metrics.all | .mean == 1 and .low > 0.99 and .low < 1)' out.json
    holds "$(tr -s ' ' <out.txt)" "won counts the games with win_a" "Drawn <0.4% 0% to 0.4%" "All >99.6%"
    fits_the_screen <out.txt
}

@test "a sweep shows a count at each point, as bars and as a grid" {
    muster sweep "${DRIFT[@]}" --count lost:win_b --vary zulus=100,200 >bars.txt
    holds "$(<bars.txt)" "Lost <0.4% (0% to 0.4%)"
    (($(grep -c '  Lost ' bars.txt) == 2))
    muster sweep "${DRIFT[@]}" --count won:win_a --vary zulus=150,200 --vary resurrections=3,4 >grid.txt
    grep -E '^ +(150|200) ' grid.txt >rows.txt
    head -n 2 rows.txt | identical - <(tail -n +3 rows.txt)
}

@test "tune, --where and --expect take a count as they take an outcome" {
    question=(tune "${DRIFT[@]}" --vary 'resurrections=0..12' --count lost:win_b --format json)
    for target in lost=30% max:lost; do
        muster "${question[@]}" --target "$target" --where 'lost<=80%' >count.json
        muster "${question[@]}" --target "${target/lost/win_b}" --where 'win_b<=80%' >outcome.json
        json_is --slurp '(map(.tune[0] | [.best, .games]) | .[0] == .[1]) and .[0].tune[0].best != null' count.json outcome.json
    done
    holds "$(muster tune "${DRIFT[@]}" --vary resurrections=4..6 --count lost:win_b --target lost=30%)" \
        'Nearest to 30% of games counted as "Lost"'
    muster run "${DRIFT[@]}" --count "$CLOSE" --expect 'close_run=1%..5%' --expect 'close_run.given_win_b=0' >/dev/null
    run -3 muster run "${DRIFT[@]}" --count won:win_a --expect 'won.low>90%'
    [[ $output =~ where\ won.low\ is\ 7[0-9.]+% ]]
    refused tune "${DRIFT[@]}" --vary zulus=90,99 --count "$CLOSE" --target close_run=30 -- "a share of the games"
}

@test "replay finds the first game of a count" {
    muster run "${DRIFT[@]}" -o games:plain.csv >/dev/null
    games_with 'm["outcome"] == "win_a" && m["defenders_left"] <= 5' >games.txt
    muster replay "${DRIFT[@]}" --count 'close_run:win_a,defenders_left<=5' --find close_run -o game.json >story.txt
    holds "$(<story.txt)" "Game $(head -n 1 games.txt) of seed 1: the first to count as close_run"
    muster replay game.json --format json | json_is '.metrics.close_run == 1'
    run -3 muster replay "${DRIFT[@]}" --count never:draw --find never
}

@test "compare pairs a count game by game, even where the rules differ in their metrics" {
    paired='.compare | .won == .win_a and .won.difference != 0'
    muster compare "${DRIFT[@]}" --with zulus=170 --count won:win_a -o out.json >out.txt
    json_is "$paired" out.json
    grep -E '^  (English win|Won) ' out.txt | cut -c 15- | uniq -d | grep -q %
    muster compare heliograph "${DRIFT[@]}" --count won:win_a --format json | json_is "$paired"
    echo '{"extends": "rorkes-drift-1970", "counts": {"won": "win_a", "few": "defenders_left<9"}}' >mine.json
    muster compare heliograph mine.json --games 1000 -q -o out.json >out.txt
    json_is "$paired" out.json
    holds "$(<out.txt)" "Not compared: few, which heliograph cannot count."
}

@test "counts are kept by results, new and --save, and a later one wins" {
    echo '{"extends": "rorkes-drift-1970", "counts": {"rest": "not close_run", "Close run": ["win_a", "defenders_left<=10"]}}' >mine.json
    muster sweep mine.json --vary zulus=150,160 --games 300 -q -o first.json >/dev/null
    muster run first.json -q --threads 3 -o again.json >/dev/null
    json_is --slurp '.[0].results == .[1].results and
        .[0].results[1].counts == {Close_run: "win_a,defenders_left<=10", rest: "not close_run"}' first.json again.json
    muster new first.json --result 1 --count lost:win_b >new.json
    muster tune new.json --vary resurrections=4..7 -q --save saved.json >/dev/null
    muster run saved.json -q --count close_run:win_a --format json |
        json_is '.results[0].metrics | .close_run.mean > 0.2 and .rest.mean == .lost.mean'
}

@test "a count that is replaced may use a later one, and those that use it follow" {
    echo '{"extends": "rorkes-drift-1970", "counts": {"won": "win_a", "rest": "not won", "long": "turns>30"}}' >mine.json
    muster run mine.json --games 300 -q --count 'won:win_a,long,costly' --count 'costly:casualties_a>40' \
        --count 'outright:win_a,turns>30,casualties_a>40' --format json |
        json_is '.results[0].metrics | .won == .outright and .won.mean > 0 and (.rest.mean + .won.mean - 1 | fabs) < 1e-9'
    refused run mine.json --count won:rest -- "in a circle"
}

@test "tune, audit and best give the rate of each count" {
    # A count of the wins must read as the wins do.
    for question in 'tune --vary resurrections=5..7' 'audit --kind ruling'; do
        read -ra words <<<"$question"
        muster "${words[@]}" "${DRIFT[@]}" --count won:win_a >out.txt
        holds "$(<out.txt)" "Won: $(sed -n 's/^The English hold the Drift in //p' out.txt | grep .)"
    done
    muster tune "${DRIFT[@]}" --vary resurrections=5..7 --for zulus=150,170 --count won:win_a >out.txt
    (($(awk '$1 ~ /^1[57]0$/ && $3 == $4' out.txt | wc -l) == 2))
    muster best "${DRIFT[@]}" --vary zones_attacked=2,4 --set reserve=10 --count won:win_a >out.txt
    grep -E '^  (English win|Won) ' out.txt | cut -c 15- | uniq -d | grep -q %
}

@test "counts work by a copy of the rules" {
    muster new heliograph --lua >mine.lua
    muster run heliograph --rules mine.lua --games 200 -q --count 'short:turns<16' -o out.json >/dev/null
    muster run heliograph --rules mine.lua --games 200 -q -o games:plain.csv >/dev/null
    rm mine.lua
    muster run out.json -q -o again.json >/dev/null
    (($(games_counted short again.json) == $(games_with 'm["turns"] < 16' | grep -c .)))
}

@test "a count never takes the name of another column" {
    muster run heliograph --games 5 -q --count seed:win_a --count counts:win_b --format csv --table games >out.csv
    holds "$(head -n 1 out.csv)" ,seed,counts, ,metrics.seed,metrics.counts,
}

@test "a wrong count is refused, with the cause" {
    wrong() { refused run heliograph --count "$1" -- "${@:2}"; }
    wrong win_a "NAME:CONDITIONS"
    wrong 'x:win_a,' "a condition is missing"
    wrong 'x:turn<3' 'Did you mean "turns"?'
    wrong 'x:win_a and turns<9' "put commas between"
    wrong 'x:turns>3 && turns<9' "put commas between"
    wrong x:x 'no outcome or metric "x"'
    wrong turns:win_a "turns is already a metric"
    wrong draw:win_a "draw is already an outcome"
    wrong jocks:win_a "jocks is already a parameter"
    wrong turns_max:win_a "already a figure"
    wrong 'a.b:win_a' "needs a plainer name"
    wrong x:win_a,draw "none has two outcomes"
    wrong x:turns "needs a number"
    wrong x:win_a=1 "an outcome stands alone"
    wrong 'x:turns.p95<3' "one game at a time"
    wrong x:turns=2.5 "whole number"
    wrong 'x:3<turns' "must start with a metric"
    wrong "x:$(printf 'turns>0,%.0s' {1..32})win_a" "the limit for a count is 32"
    refused run heliograph --count x:y --count y:!x -- "in a circle"
    refused run heliograph --count x:win_a --count X:draw -- "two counts called x"
    refused run heliograph --count=c{1..56}:win_a -- "c56 is one count too many" "room for 63"
    muster run heliograph --count=c{1..55}:win_a --games 9 -q --format json | json_is '.results[0].metrics | length == 63'
    file_refused "bad.json:2:19:" 'Did you mean "win_a"?' <<<$'{"extends": "heliograph",\n "counts": {"x":  "wina"}}'
    file_refused "counts is null" <<<'{"extends": "heliograph", "counts": null}'
}

@test "no count comes between an audit's odds and the sentences about them" {
    muster audit "${DRIFT[@]}" --kind ruling --count lost:win_b >out.txt
    holds "$(grep -A 1 '^The English hold' out.txt)" "that lies between"
    holds "$(grep -B 1 '^Lost: ' out.txt)" "As the scenario stands:"
}
