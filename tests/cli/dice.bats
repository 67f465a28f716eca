#!/usr/bin/env bats
# `muster dice`, and dice notation in parameters.
# shellcheck disable=SC2016,SC2154 # jq has variables of its own; `run` sets stderr

load common

@test "the text has each total, its chance and at least" {
    muster dice 4d6kh3 >odds.txt
    holds "$(<odds.txt)" "The mean is 12.245" "at least"
    grep -E '^ +17 +4\.17% .* 5\.79%$' odds.txt
    muster dice '3d6!' vs 200d6 | fits_the_screen
    holds "$(muster dice 200d6)" "700 to 709" "800 or more"
    (($(muster dice 200d6 --details | wc -l) > 1001))
}

@test "JSON and CSV hold the distribution and the contest" {
    muster dice d4 vs 2 -o odds.json -o odds.csv >/dev/null
    json_is '.contest == {win_a: 0.5, win_b: 0.25, draw: 0.25} and
        .dice[1] == {notation: "2", mean: 2, sd: 0, distribution: [[2, 1]], at_least: [[2, 1]]} and
        (.dice[0] | .mean == 2.5 and (.sd * .sd - 1.25 | fabs) < 1e-9 and
            .distribution == [range(1; 5) | [., 0.25]] and .at_least[3] == [4, 0.25])' <odds.json
    [[ $(column at_least <odds.csv | xargs) == "1 0.75 0.5 0.25 1" ]]
    [[ $(column side <odds.csv | xargs) == "a a a a b" ]]
    muster dice '2*d2' --format json | json_is '(has("contest") | not) and .dice[0].distribution == [[2, 0.5], [4, 0.5]]'
}

@test "an exploding die is followed until less than 1e-12 is left" {
    muster dice 'd6!' --format json | json_is '.dice[0] | .mean == 4.2 and .distribution[-1][0] == 94'
    muster dice '-d6!' --format json | json_is '.dice[0] | .mean == -4.2 and .distribution[0][0] == -94'
}

@test "spaces, capitals and quotes make no difference" {
    muster dice 2d6+1 vs d12 >plain.txt
    muster dice '2d6+1 vs d12' | identical - plain.txt
    muster dice 2 D6 + 1 VS. d 12 | identical - plain.txt
}

@test "what the shell makes of dice without quotes is caught" {
    into_a_file() { muster "$@" >'=4'; }
    run -2 into_a_file dice 10d6
    holds "$output" 'a file called "=4"' "in quotes"
    run -2 into_a_file run heliograph --games 1 --set snipers=10d6
    holds "$output" "in quotes"
    muster dice 10d6 >odds.txt
    refused dice d{1,2}+1 -- "braces need quotes"
}

@test "a mistake is pointed at" {
    refused dice -- "needs some dice"
    refused dice 4d6k3 -- 'at "k3"' kh3
    refused dice 2d6+ -- "at the end"
    refused dice '(2d6' -- "closing bracket"
    refused dice 'd1!' -- "never stop"
    refused dice d0 -- "at least one side"
    refused dice 'd6/(d3-1)' -- "what divides"
    refused dice 'd6+1>=4' -- "Write (d6+1)>=4"
    refused dice 'd6 1' -- "a sign such as + or * is missing"
    refused dice 2d6 vs -- "between two rolls"
    holds "$(muster dice '2d6>=9' 2>&1)" "write (2d6)>=9"
}

@test "large rolls are worked out, and larger ones refused" {
    muster dice 200d6 vs '(60d6>=3)d6>=4' --format json | json_is '[.dice[].mean] == [700, 20]'
    refused dice 100000d6 -- "the limit is 6 billion"
    refused dice d1000001 -- "the limit is 1,000,000"
    refused dice 99999999999999999999d6 -- "over the limit"
}

@test "a parameter takes any notation, and its result plays again" {
    muster run heliograph --games 300 --set 'chargers=3D6 kh2' -q -o first.json >/dev/null
    json_is '.results[0].params.chargers == "3d6kh2"' <first.json
    muster run first.json --format json | jq .results | identical - <(jq .results first.json)
    holds "$(muster describe first.json)" 3d6kh2
    muster audit rorkes-drift-2002 --games 2 --set 'assaults.second.ammunition=2d6kh1+4' -q -o audit.json >/dev/null
    holds "$(<audit.json)" '"2d6kh1+2"' '"2d6kh1+6"'
}

@test "commas within braces stay in --vary and in points" {
    local wanted='[.results[].params.chargers] == ["d{1,2,30}", "2d6", "d{4,5}+d{0,1}"]'
    muster sweep heliograph --games 50 --vary 'chargers=d{1,2,30},2d6, d{4, 5}+d{0,1}' -q -o varied.json >/dev/null
    json_is "$wanted" <varied.json
    printf '%s\n' chargers '"d{1,2,30}"' 2d6 '"d{4,5}+d{0,1}"' >points.csv
    muster sweep heliograph --games 50 --points points.csv --format json | json_is "$wanted"
}

@test "a game says why it cannot use some dice" {
    refused run heliograph --set snipers=d6-3 -- "totals from 0 to 60" "from -2 to 3"
    refused run heliograph --set 'snipers=d6!' -- "totals from 0 to 60" "explode"
    refused run heliograph --set snipers=4d6k3 -- 'at "k3"'
    refused run heliograph --set snipers=5000d6/1000 -- "too many"
}

@test "a rules file's parameter takes any notation, and a sum without dice is text" {
    cat >game.lua <<'END'
rules {
  params = { { name = "shot", default = "2d6kh1" }, { name = "years", default = "1879-80" } },
  metrics = { { name = "total" }, { name = "hit" } },
}
function play(p)
  record("total", roll(p.shot))
  record("hit", hits(10, 6, p.shot))
  return "draw"
end
END
    muster sweep game.lua --vary 'shot=2d6kh1,d6!,d{-9,9}' --games 4000 -q -o swept.json >/dev/null
    json_is '[.results[].metrics | .total.mean, .hit.mean] as $found | [161 / 36, 110 / 36, 4.2, 10 / 6, 0, 5] |
        to_entries[] | (.value - $found[.key] | fabs) < 0.4' <swept.json
    json_is '.results[].params.years == "1879-80"' <swept.json
    refused run game.lua --set shot=4d6k3 -- 'at "k3"'
}
