#!/usr/bin/env bats
# tune on the real games: wide ranges, draws, and what it claims.
# shellcheck disable=SC2016,SC2154 # jq has variables of its own; `run` sets output

load common

drift=rorkes-drift-1970

@test "tune finds a narrow band of a condition within a wide range" {
    muster tune $drift --vary zulus=20..1000 --target turns=32 --where win_a=45%..55% --games 3000 -q \
        --format json | json_is '.tune[0] | .best.zulus >= 186 and .best.zulus <= 198 and .sampled'
}

@test "tune finds a hump at the low end of a wide range" {
    muster tune $drift --vary zulus=20..10000 --target turns=30 --games 600 -q --format json |
        json_is '.tune[0].best.zulus | (. - 160 | fabs) <= 10 or (. - 330 | fabs) <= 25'
}

@test "tune says every value only if it tried every value" {
    run -3 muster tune heliograph --vary jocks=4..100 --games 500 -q
    holds "$output" "No value was found" "values tried favours the Jocks"
    lacks "$output" "Every value"
    run -3 muster tune heliograph --vary jocks=4..9 --games 500 -q
    holds "$output" "Nothing in this range" "Every value favours the Jocks"
}

@test "tune does not call a game even because nobody finishes it" {
    run -3 muster tune simon-1985 --vary max_turns=1 --games 500 -q
    holds "$output" "most games are unfinished"
}

@test "tune puts many draws in its headline, and shows both sides' wins" {
    muster tune macduff-junior-mirror --vary game_turns=1..3 --games 500 -q -o draws.json >draws.txt
    json_is '.tune[0].headline | test("but 9[0-9.]+% of its games are drawn")' <draws.json
    holds "$(grep game_turns draws.txt)" "Reds win" "Blues win" "Draw"
}

@test "tune says when the nearest is far from even" {
    muster tune $drift --vary resurrections=2,12 --games 500 -q --format json |
        json_is '.tune[0] | .far and (.headline | contains("far from it")) and (.remarks[0] | contains("Zulus win"))'
    muster tune $drift --vary resurrections=5..7 --games 500 -q --format json | json_is '.tune[0].far | not'
}

@test "tune keeps no tie that the fresh games rule out" {
    for seed in 1 2 3 4 5 6; do
        muster tune $drift --vary zulu_dead_figures=0..40:4 --set resurrections=6 --games 300 --seed $seed -q \
            --format json | json_is '[.tune[0].measured[] as $one | .results[$one.result].outcomes.win_a |
                {role: $one.role, least: ([.low - 0.5, 0.5 - .high] | max), most: ([.high - 0.5, 0.5 - .low] | max)}] |
            (.[] | select(.role == "best").most) as $bar | all(.role != "tie" or .least <= $bar + 0.005)'
    done
}

@test "tune names the condition that fails, and gives each a column" {
    run -3 muster tune heliograph --vary jocks=1..4 --where 'turns.max<=20' --where 'turns.max<3' --games 500 -q
    holds "$output" "No value meets turns.max<3."
    muster tune heliograph --vary jocks=1..9 --target 90% --where 'turns.max<=20' --where 'win_a>=88%' \
        --games 2000 --details -q -o fit.json -o fit.csv >fit.txt
    holds "$(grep interval fit.txt)" turns.max win_a
    holds "$(<fit.txt)" "fails: 8" "The values tried" "fails win_a>=88%"
    json_is '[.tune[0].measured[].fails] == [["win_a>=88%"], [], []]' <fit.json
    [[ $(sed -n 2p fit.csv) == *',win_a>=88%' ]]
}

@test "tune is not drawn to a value at which a rare metric is always 0" {
    muster tune $drift --vary zulus=300..420 --target defenders_left=0.277 --games 4k -q --format json |
        json_is '.tune[0].best.zulus | . >= 335 and . <= 360'
    muster tune heliograph --vary watch_turns=1..3 --target draw=0.1% --games 9 -q --format json |
        json_is '.tune[0].tolerance == 0.0002'
}

@test "tune says which way to look from a plateau" {
    run -3 muster tune $drift --vary zulus=1000..1002 --games 300 -q
    holds "$output" "Try lower values of zulus"
    run -3 muster tune $drift --vary zulus=100..101 --games 300 -q
    holds "$output" "Try higher values of zulus"
}

@test "tune says why a condition can hardly be met" {
    run -3 muster tune $drift --vary zulus=150..152 --where turns=31.001 --games 300 -q
    holds "$output" "asks for that very number"
    run -3 muster tune $drift --vary zulus=150..152 --where 'turns.given_draw<=30' --games 300 -q
    holds "$output" 'No game ended as "draw"'
}
