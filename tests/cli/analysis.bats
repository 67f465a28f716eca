#!/usr/bin/env bats
# sweep, tune, compare and audit.
# shellcheck disable=SC2016,SC2154 # jq has variables of its own, and `run` sets stderr

load common

drift=rorkes-drift-1970

@test "each row of a sweep equals that point run alone" {
    muster sweep heliograph --vary jocks=2,5 --vary shield_chance=0..0.3:0.1 --precision 2% -q -o all.json -o all.csv
    [[ $(column jocks <all.csv | xargs) == "2 2 2 2 5 5 5 5" ]]
    [[ $(column shield_chance <all.csv | xargs) == "0 0.1 0.2 0.3 0 0.1 0.2 0.3" ]]
    for row in 0 3 7; do
        point=$(jq -r ".results[$row].point | \"--set jocks=\(.jocks) --set shield_chance=\(.shield_chance)\"" all.json)
        # shellcheck disable=SC2086 # it is several words
        muster run heliograph $point --precision 2% -q --format json | jq '.results[0] | del(.point, .changes)' |
            identical - <(jq ".results[$row] | del(.point, .changes)" all.json)
    done
}

@test "a sweep draws bars for one parameter, and a grid for two" {
    run -0 muster sweep heliograph --vary victory=all --games 500 -q
    holds "$output" "How often the Jocks hold the hill" "nco_standing" "███"
    fits_the_screen <<<"$output"
    for columns in 4..6 1..40; do
        run -0 muster sweep heliograph --vary jocks=1..12 --vary watch_turns=$columns --games 200 -q
        holds "$output" "▒▒ 40-60%"
        fits_the_screen <<<"$output"
    done
}

@test "a saved vary is played by run, and used by sweep and tune unless they are given another" {
    echo '{"ruleset": "heliograph", "games": 2000, "vary": {"jocks": "1..3", "return_fire": [true]}}' >saved.json
    [[ $(muster run saved.json -q --format csv | column jocks | xargs) == "1 2 3" ]]
    muster sweep saved.json -q --format csv | identical - <(muster run saved.json -q --format csv)
    [[ $(muster sweep saved.json --vary jocks=7 -q --format csv | column jocks) == 7 ]]
    muster tune saved.json -q --format json | json_is '.tune[0].best.jocks == 2'
    muster run saved.json --set jocks=9 -q --format json | json_is '[.results[].params.jocks] == [9]'
    holds "$(muster compare saved.json --with jocks=3 -q 2>&1)" 'leaves the "vary" of saved aside'
}

@test "the result of a sweep plays again, point by point" {
    muster sweep $drift --vary zones.kraal.barricade=all --games 50 -q -o first.json
    json_is '[.results[].point[]] == ["open", "mealie_bags", "kraal_wall"]' <first.json
    muster run first.json -q --format json | jq .results | identical - <(jq .results first.json)
}

@test "100,000 small points stream in little memory" {
    skip_if_sanitized
    (($(peak_memory 0 sweep heliograph --vary jocks=1..10 --vary shield_chance=0..0.9999:0.0001 --games 10 -o all.csv) < 100000))
    (($(wc -l <all.csv) == 100001))
}

@test "a wrong grid is refused by name before any play" {
    refused sweep $drift --vary resurrections=5..2 -- "range of resurrections is empty"
    refused sweep $drift --vary resurrections= -- "values of resurrections are empty"
    refused sweep $drift --vary resurrections=0-12 -- "two dots"
    refused sweep $drift --vary resurrections=0..12:0 -- "step of resurrections"
    refused sweep $drift --vary resurrections=0..x -- "resurrections is"
    refused sweep $drift --vary resurrections=all -- "not one"
    refused sweep $drift --vary zulus=30,40 --vary Zulus=50 -- "zulus is varied twice"
    refused sweep $drift --vary zulus=30,40 --set zulus=50 -- "zulus is named twice"
    refused sweep $drift --vary zulus=20..2000 --vary defenders=1..1000 -- "defenders" "1,000,000"
    refused sweep $drift --vary zulus=100,19 --games 1e12 -- "at the point zulus=19"
    refused sweep $drift -- "needs something to vary"
    refused tune $drift --vary resurrections=0..9 --for zulus=100,19 -- "zulus=19"
    refused tune $drift --vary zulus=20..90 --for zulus=100 -- "zulus is named twice"
    refused tune $drift --vary zulus=20..90 --target 60 -- "45% or 0.45"
    refused compare $drift -- "second scenario"
    refused audit $drift --kind rulling -- 'Did you mean "ruling"?'
}

@test "the fair limit is 6, shown with 7, for under a fifth of a sweep's games" {
    run -0 muster tune $drift --vary resurrections=0..20 -q -o fair.json -o fair.csv
    holds "$output" "Nearest to an even game: resurrections=6."
    json_is '.tune[0] | .status == "found" and .best == {"resurrections": 6} and .for == {}' <fair.json
    json_is '.tune[0].games + ([.results[].games] | add) <= 21 * 100000 / 5' <fair.json
    [[ $(column resurrections <fair.csv | xargs) == "5 6 7" ]]
}

@test "--for keeps the rows without an answer, and only no answer at all is status 3" {
    run -0 muster tune $drift --vary resurrections=0..8 --for zulus=80,160 --games 2000 -q -o table.csv
    holds "$output" "no fair value" "Try higher values of resurrections"
    [[ $(grep -o ',\(found,best\|out_of_range,\),' table.csv | xargs) == ",out_of_range,, ,found,best," ]]
    [[ $(column resurrections <table.csv | paste -sd /) == /6 ]]
    run -3 muster tune $drift --vary resurrections=10..12 --games 2000 -q --format json
    json_is '.tune[0] | .status == "out_of_range" and .best == null and .look.direction == "lower"' <<<"$output"
}

@test "--where keeps to the games that fit" {
    muster tune $drift --vary defenders=20..60:10 --vary resurrections=1..7 --where 'turns.p95<=30' \
        --games 3000 -q --format json | json_is '.tune[0].best as $best | .results[] | select(.point == $best) |
            .metrics.turns.p95 <= 30 and (.outcomes.win_a.rate - 0.5 | fabs) < 0.1'
    run -3 muster tune $drift --vary resurrections=5..7 --where 'turns.max<3' -q -o none.csv
    holds "$output" "No value meets turns.max<3."
    (($(wc -l <none.csv) == 2))
}

@test "compare gives the second less the first, tighter than two separate runs would" {
    run -0 muster compare heliograph --with rapid_fire_at=13 -q -o pair.json -o pair.csv
    holds "$output" "That is a loss of 2."
    json_is '(.results | map(.outcomes.win_a)) as [$first, $second] | .compare.win_a |
        (.difference - ($second.rate - $first.rate) | fabs) < 1e-9 and .high < 0 and
        .high - .low < $first.high - $first.low' <pair.json
    json_is '.compare.ammo_left.low > 2 and .results[1].changes == "rapid_fire_at=13"' <pair.json
    [[ $(column measure <pair.csv | head -n 5 | xargs) == "win_a win_b draw unfinished casualties_a" ]]
}

@test "compare takes two scenarios, and --precision is of the difference" {
    muster compare heliograph heliograph-last-man --precision 0.5% -q --format json |
        json_is '.results[1].stopped_by == "precision" and (.compare.win_a | .high - .low <= 0.01 and .high - .low > 0.0085)'
    holds "$(muster compare heliograph heliograph --games 500 -q)" "no clear difference"
}

@test "audit ranks the changes, and bounds the odds over all readings" {
    run -0 muster audit heliograph --games 5000 -q -o audit.json -o audit.csv
    holds "$output" "However the 10 rulings are read"
    fits_the_screen <<<"$output"
    json_is '.audit | (.changes[0] | .path == "victory" and .kind == "ruling" and .verdict == "matters") and
        ([.changes[].difference | fabs] | . == (sort | reverse)) and all(.changes[]; .kind != "printed") and
        (.rulings | .exhaustive and .lowest.win_a < 0.49 and .highest.win_a > 0.975 and .lowest.params.victory == "nco_standing")' <audit.json
    (($(wc -l <audit.csv) == $(jq '.audit | .changes + .skipped | length + 3' audit.json)))
}

@test "audit does not call a change clear if its games ran out first" {
    cat >edge.lua <<'LUA'
rules { params = { { name = "edge", default = 0, min = 0, max = 1, kind = "tactic", help = "Points" } } }
function play(p) return roll("d100") <= 50 + p.edge and "win_a" or "win_b" end
LUA
    run -0 muster audit edge.lua -q
    holds "$output" "Unresolved"
    holds "$output" "until it was clear, or reached 100,000 games."
}

@test "an audit that is interrupted before any change claims no games for them" {
    cat >slow.lua <<'LUA'
rules { params = { { name = "men", default = 1, min = 0, max = 2, help = "Men" } } }
function play(p)
  for _ = 1, 10000 do roll("d6") end
  return "win_a"
end
LUA
    run -124 timeout -s INT 1 "$MUSTER" audit slow.lua -q --threads 1
    holds "$output" "seed 1."
    [[ $output != *"games a change"* ]]
}

@test "--kind adds the printed values or keeps to some, and invalid changes are skipped" {
    muster audit $drift --set zulus=20 --kind printed --games 20 -q --format json | json_is '.audit |
        ([.changes[].kind] | unique == ["printed", "ruling", "supplied", "tactic"]) and
        any(.skipped[]; .path == "zulus" and .value == 10 and (.reason | contains("min_wave")))'
    muster audit heliograph --kind tactic --games 20 -q --format json |
        json_is '.audit | .rulings == null and ([.changes[].kind] | unique == ["tactic"])'
}

@test "an analysis can give the histograms and the games behind it" {
    muster compare heliograph --with jocks=3 --games 50 -q -o games:g.csv -o histogram:h.csv
    muster run heliograph --set jocks=3 --games 50 -q -o games:alone.csv
    tail -n 50 g.csv | identical - <(tail -n 50 alone.csv)
    grep -q ',jocks=3,1,50,true,casualties_a,3,' h.csv
}

@test "a condition may sit on the target itself, but a far-off fit is no answer" {
    muster tune heliograph --vary jocks=12,1..9,3 --target 90% --where 'win_a>=90%' -q -o least.json >least.txt
    json_is '.tune[0].best.jocks == 5 and [.results[].point.jocks] == [4, 5, 6]' <least.json
    grep -q '^ *4 .*fails: 8[34][0-9.]*%$' least.txt
    run -3 muster tune heliograph --set watch_turns=20 --vary jocks=1..12 --where 'casualties_a<=1.4' -q
    holds "$output" "would do it fail casualties_a<=1.4"
}

@test "the points of a result file stay apart when it is swept again" {
    muster sweep heliograph --vary jocks=1,2 --games 9 -q -o first.json
    [[ $(muster sweep first.json --vary watch_turns=3 -q --format csv | column changes | xargs) == "jocks=1 jocks=2" ]]
}

@test "a target or a condition may be a mean under one outcome" {
    muster tune heliograph --vary jocks=1..9 --target casualties_a.given_win_a=0.8 -q --format json |
        json_is '.tune[0].best.jocks == 3 and (.results[1].metrics.casualties_a.mean_given.win_a - 0.9 | fabs) < 0.03'
    muster run heliograph --games 999 -q --expect casualties_a.given_win_b=4
    run -3 muster tune heliograph --vary jocks=1..3 --target turns.given_draw=3 -q
    holds "$output" "No game ended in that way at any value."
}
