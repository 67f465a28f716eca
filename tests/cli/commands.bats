#!/usr/bin/env bats
# replay, list, describe, new, check and the help.
# shellcheck disable=SC2016 # jq has variables of its own

load common

@test "a replay ends with the figures that the batch recorded" {
    for file in "$PROJECT"/scenarios/*.json; do
        row=$(muster run "$file" --games 41 --seed 3 -q --format csv --table games | tail -n 1)
        muster replay "$file" --game 41 --seed 3 --format json >told.json
        [[ $row == *,41,$(jq -r '[.outcome, .metrics[]] | join(",")' told.json),true ]]
        muster replay "$file" --game 41 --seed 3 >told.txt
        fits_the_screen <told.txt
        grep -qE "casualties_b +$(jq .metrics.casualties_b told.json)\$" told.txt
    done
}

@test "--find tells the first game with an outcome, or the most of a metric" {
    muster run heliograph --games 5000 -q -o games:g.csv -o all.json
    first=$(grep -n -m 1 win_b <(column outcome <g.csv) | cut -d: -f1)
    holds "$(muster replay heliograph --find win_b -q)" "Game $first of seed 1" "Pathans win"
    muster replay heliograph --find max:casualties_b --games 5000 -q --format json |
        json_is ".metrics.casualties_b == $(jq '.results[0].metrics.casualties_b.max' all.json)"
}

@test "--find ends when the game is among the last that it may play" {
    for games in 30 1000 4096; do
        holds "$(timeout -s KILL 60 "$MUSTER" replay heliograph --find win_b --games "$games" -q)" "Pathans win"
    done
}

@test "--find says when there is no such game, and keeps an earlier file" {
    echo earlier >told.txt
    run -3 muster replay heliograph --find draw --games 500 -q -o told.txt
    holds "$output" "none of 500 games"
    [[ $(cat told.txt) == earlier ]]
}

@test "list names every scenario, and each plays from any folder" {
    [[ $(muster list --format csv | column scenario | sort) == \
        $(basename -s .json "$PROJECT"/scenarios/*.json | sort) ]]
    muster list | fits_the_screen
    scenarios=$(names_of scenarios)
    for name in $scenarios; do
        muster run "$name" --games 9 -q | identical - <(muster run "$PROJECT/scenarios/$name.json" --games 9 -q)
    done
}

@test "each rule set has a scenario of its own name that changes nothing, and names its others" {
    rulesets=$(names_of rulesets)
    for rules in $rulesets; do
        echo "{\"ruleset\": \"$rules\"}" >plain.json
        muster describe plain.json --format csv | identical - <(muster describe "$rules" --format csv)
    done
    muster list --format json | json_is '.scenarios[] | .ruleset as $rules | .name | startswith($rules)'
}

@test "describe gives kinds, ranges and metrics" {
    run -0 muster describe rorkes-drift-1970
    holds "$output" "Rulings" "resurrections = 5" "a whole number from" "kraal_wall" "waves_tested"
    fits_the_screen <<<"$output"
    muster describe rorkes-drift-1970 --format json | json_is '.parameters | map({(.path): .kind}) | add |
        .["zones.final_perimeter.ledge"] == "ruling" and .["zones.kraal.ledge"] == "printed"'
}

@test "the stage and the gauges are described, and go with a result" {
    holds "$(muster describe rorkes-drift-1970)" "Gauges, after each assault" "officers_left"
    holds "$(muster describe rorkes-drift-2002 --markdown)" "| gauge, after each attack |" "| \`points_b\` |"
    muster describe heliograph --format json |
        json_is '.stage == "turn" and .gauges[0].name == "strength_a" and .gauges[0].label == "Jocks standing"'
    muster run rorkes-drift-1970 --games 1 -q --format json |
        json_is '.rules[] | .stage == "assault" and .gauges.strength_b == "{b} still to face"'
}

@test "new writes a commented file that plays as its source does" {
    scenarios=$(names_of scenarios)
    for name in $scenarios; do
        muster new "$name" >"$name.json"
        grep -q '^ *// ' "$name.json"
        muster run "$name.json" --games 9 -q --format json | jq 'del(.question)' |
            identical - <(muster run "$name" --games 9 -q --format json | jq 'del(.question)')
    done
}

@test "check says what a sound file changes" {
    echo '{"ruleset": "heliograph", "params": {"jocks": 3}}' >mine.json
    run -0 muster check mine.json
    holds "$output" "mine: OK" "jocks=3"
}

@test "every command has help with examples" {
    muster --help | fits_the_screen
    commands=$(muster --help | sed -n '/^Commands:/,/^$/s/^  \([a-z]*\) .*/\1/p')
    holds "$commands" run replay list describe new check
    for command in $commands; do
        run -0 muster "$command" --help
        holds "$output" "Usage: muster $command" "Examples:" "  muster $command"
        fits_the_screen <<<"$output"
    done
}

@test "--version" {
    [[ $(muster --version) =~ ^muster\ [0-9]+\.[0-9]+\.[0-9]+$ ]]
}

@test "a question names each file once, and knows standard input by any name" {
    echo '{"ruleset": "heliograph"}' >a.json
    echo '{"extends": "a.json"}' >b.json
    muster run a.json b.json --games 9 -q --format json | json_is '.question.files == ["a.json", "b.json"]'
    muster run /proc/self/fd/0 --games 9 -q --format json <a.json | json_is '.question.repeatable == false'
}
