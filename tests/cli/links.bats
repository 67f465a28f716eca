#!/usr/bin/env bats
# --link: each is held to the same values given outright.
# shellcheck disable=SC2154,SC2016 # `run` sets stderr, and jq has variables of its own

load common

DRIFT=(rorkes-drift-1970 --games 200 -q)
RIFLES=zulu_riflemen=zulus/25

same_games() {
    json_is --slurp 'map([.results[] | {params, outcomes, metrics}]) | .[0] == .[1] and .[0] != []' "$@"
}

# gives SCENARIO LINK VALUE
gives() {
    muster run "$1" --link "$2" --games 1 -q --format json |
        json_is --arg path "${2%%=*}" --argjson wanted "$3" '.results[0].params[$path] == $wanted'
}

write_mine() {
    echo '{"extends": "rorkes-drift-1970", "games": 200, "links": {"zulu_riflemen": "zulus/25"}}' >mine.json
}

@test "a chain of links, in any order, plays the points that it spells" {
    printf '%s\n' zulus,zulu_riflemen,zones.kraal.frontage 112,4,9 113,5,11 190,8,17 >points.csv
    muster sweep "${DRIFT[@]}" --points points.csv -o outright.json >/dev/null
    links=(--link 'zones.kraal.frontage = 2*zulu_riflemen + 1' --link "$RIFLES")
    muster sweep "${DRIFT[@]}" --vary zulus=112,113,190 "${links[@]}" -o linked.json -o linked.csv >out.txt
    same_games outright.json linked.json
    cut -d, -f 3-5 linked.csv | identical - points.csv
    holds "$(<out.txt)" "zulu_riflemen is linked to zulus/25"$'\n'
    lacks "$(<out.txt)" "zulu_riflemen=" "and so is"
    cut -d, -f 1 points.csv >zulus.csv
    muster sweep "${DRIFT[@]}" --points zulus.csv "${links[@]}" -o linked.json >/dev/null
    same_games outright.json linked.json
}

@test "formulas have the usual arithmetic" {
    gives heliograph 'watch_turns=2+3*jocks' 14
    gives heliograph 'watch_turns=(2+3)*jocks' 20
    gives heliograph 'watch_turns=20-jocks-1' 15
    gives heliograph 'watch_turns=48/jocks/2' 6
    gives heliograph 'melee_bonus=-jocks- -1' -3
    gives heliograph 'watch_turns=50*0.29' 15
    gives heliograph 'watch_turns=floor(100*0.29) + ceil(jocks/3)' 31
    gives heliograph 'watch_turns=5*round(jocks*2/5) + round(1.4)' 11
    gives heliograph 'watch_turns=max(1, 9, jocks) + min(jocks, 7)' 13
    gives heliograph 'watch_turns=shield_chance*100 + 50% * jocks' 27
    gives heliograph 'shield_chance=10% + jocks/20' 0.3
    gives heliograph 'watch_turns=Ammo points*events.message-on-hit-rush+1' 1
    echo '{"extends": "rorkes-drift-1970", "params": {"zones": [
        {"name": "Lt. Chard - 1/24th (B)", "barricade": "open", "frontage": 9}]}}' >rows.json
    gives rows.json 'zulus=(zones.Lt. Chard - 1/24th (B).frontage-1)*10' 80
}

@test "tune follows links at every value and case, and saves them" {
    muster tune "${DRIFT[@]}" --vary zulus=100..260:20 --for officers=1,3 --tolerance 20% \
        --link 'zulu_riflemen=zulus/20+officers' -o out.json -o out.csv >/dev/null
    json_is '.results[].params | .zulu_riflemen == .zulus / 20 + .officers' out.json
    holds "$(head -n 1 out.csv)" officers,zulus,zulu_riflemen,changes
    muster tune "${DRIFT[@]}" --vary zulus=100..300:100 --tolerance 20% --link "$RIFLES" --save fair.json >out.txt
    holds "$(<out.txt)" "zulus=200" "There the links give zulu_riflemen=8."
    muster run fair.json --set zulus=50 -q --format json | json_is '.results[0].params.zulu_riflemen == 2'
}

@test "compare, replay and check follow links" {
    muster compare "${DRIFT[@]}" --link "$RIFLES" --with zulus=100 -o linked.json >out.txt
    holds "$(<out.txt)" "and so is 6" "With zulus=100, zulu_riflemen=4,"
    muster compare "${DRIFT[@]}" --set zulu_riflemen=6 --with zulus=100 --with zulu_riflemen=4 -o outright.json >/dev/null
    same_games outright.json linked.json
    muster replay rorkes-drift-1970 --link zulu_riflemen=zulus/4 -o linked.json >/dev/null
    muster replay rorkes-drift-1970 --set zulu_riflemen=40 -o outright.json >/dev/null
    json_is --slurp '.[0].story == .[1].story' outright.json linked.json
    muster replay linked.json --set zulus=80 --format json | json_is '.params.zulu_riflemen == 20'
    holds "$(muster check rorkes-drift-1970 --link "$RIFLES")" OK "linked to zulus/25, and so is 6"
}

@test "audit and best never vary a linked parameter by itself, and pass over what cannot be played" {
    cat >game.lua <<'END'
rules { params = {
  { name = "bold", default = 1, min = 0, max = 9, low = 0, high = 9, side = "a" },
  { name = "aim", default = 1, min = 0, max = 6, low = 0, high = 6, side = "a" } } }
function play(p) return d6() <= p.aim and "win_a" or "win_b" end
END
    muster audit game.lua --link aim=bold*2 --games 200 -q --format json |
        json_is '.audit | (.changes | map([.path, .value, .win_a])) == [["bold", 0, 0]] and
            (.skipped | length == 1 and (.[0].reason | test("aim is linked.*comes to 18")))'
    muster best game.lua --link aim=bold*2 --games 200 -q --format json |
        json_is '.best | .a[0].params == {bold: 3} and .outcomes.win_a.rate == 1'
    refused best game.lua --link aim=bold --vary aim=1,2 -- "both varied and linked"
}

@test "a result with links plays again to the same bytes, and new keeps them" {
    write_mine
    muster new rorkes-drift-1970 --lua >house.lua
    muster sweep mine.json --rules house.lua --games 20 --vary zulus=100,200 -q -o first.json >/dev/null
    muster run first.json -q --threads 3 -o again.json >/dev/null
    json_is --slurp '.[0].results == .[1].results and
        (.[0].results[1] | .links == {zulu_riflemen: "zulus/25"} and .params.zulu_riflemen == 8)' first.json again.json
    muster new mine.json --link 'zones.kraal.frontage=zulus/10' >new.json
    muster run new.json --set zulus=50 -q --format json |
        json_is '.results[0].params | .zulu_riflemen == 2 and .zones[3].frontage == 5'
}

@test "later wins: a value undoes a link, and a link a saved sweep" {
    write_mine
    riflemen() { muster "$@" -q --format json | jq --compact-output '[.results[].params.zulu_riflemen]'; }
    [[ $(riflemen sweep mine.json --set zulu_riflemen=9 --vary zulus=100,200) == '[9,9]' ]]
    [[ $(riflemen compare mine.json --with zulu_riflemen=9) == '[6,9]' ]]
    [[ $(riflemen run mine.json --link zulu_riflemen=zulus/10) == '[16]' ]]
    [[ $(riflemen sweep mine.json --link zulu_riflemen= --vary zulu_riflemen=1,2) == '[1,2]' ]]
    echo '{"extends": "mine.json", "params": {"zulu_riflemen": 9, "zulus": 100}}' >child.json
    [[ $(riflemen run child.json) == '[9]' ]]
    echo '{"extends": "child.json", "vary": {"zulu_riflemen": "1..3"}}' >sweep.json
    [[ $(riflemen run sweep.json --link "$RIFLES") == '[4]' ]]
}

@test "a link finds its row by name when the list is replaced" {
    echo '{"extends": "rorkes-drift-1970", "games": 9,
        "links": ["zulus=zones.kraal.frontage*10", "zones.hospital_wall.frontage=officers"]}' >mine.json
    muster run mine.json --set 'zones=[{"name": "kraal", "barricade": "open", "frontage": 12}]' -q --format json |
        json_is '.results[0] | .params.zulus == 120 and (.links | keys) == ["zulus"]'
    refused run mine.json --set 'zones=[{"name": "gate", "barricade": "open", "frontage": 12}]' -- \
        mine.json:2: '"zones.kraal.frontage*10", which names a row that a later list has left out'
}

@test "a link that has lost its row may be replaced, undone or overruled" {
    echo '{"extends": "rorkes-drift-1970", "games": 9, "links": {"zulus": "zones.kraal.frontage*10"}}' >mine.json
    gate='[{"name": "gate", "barricade": "open", "frontage": 12}]'
    zulus() { muster run "$@" -q --format json | jq '.results[0].params.zulus'; }
    child() { echo "{\"extends\": \"mine.json\", \"params\": {\"zones\": $gate$1}$2}"; }
    [[ $(child '' ', "links": {"zulus": "zones.gate.frontage*5"}' | zulus -) == 60 ]]
    [[ $(child '' ', "links": {"zulus": ""}' | zulus -) == 80 ]]
    [[ $(child ', "zulus": 70' '' | zulus -) == 70 ]]
    [[ $(zulus mine.json --set "zones=$gate" --link 'zulus=zones.gate.frontage*4') == 48 ]]
    refused compare mine.json --with "zones=$gate" -- "has left out"
}

@test "a link is undone before the values beside it are given" {
    write_mine
    riflemen() { muster run "$@" -q --format json | jq --compact-output '[.results[].params.zulu_riflemen]'; }
    [[ $(riflemen mine.json --set zulus=100 --link zulu_riflemen=) == '[6]' ]]
    [[ $(riflemen mine.json --set zulu_riflemen=9 --link zulu_riflemen=) == '[9]' ]]
    [[ $(riflemen mine.json rorkes-drift-1970 --games 9 --link zulu_riflemen=) == '[6,6]' ]]
    [[ $(riflemen - <<<'{"extends": "mine.json", "links": {"zulu_riflemen": ""}, "params": {"zulu_riflemen": 3}}') == '[3]' ]]
}

@test "a wrong link is refused, with the cause and the point" {
    wrong() { refused run heliograph --link "$1" -- "${@:2}"; }
    wrong jocks "PATH=FORMULA"
    wrong joks=3 'Did you mean "jocks"?'
    wrong watch_turns=joks 'Did you mean "jocks"?'
    wrong jocks= "needs a formula"
    wrong victory=1 "cannot be linked"
    wrong jocks=chargers "chargers is no number"
    wrong 'jocks=(3' "needs a ) at its end"
    wrong 'jocks=2 ammo_points' "needs a sign"
    wrong 'jocks=ammo_points x 2' 'needs a sign such as * before "x 2"'
    wrong 'jocks=ammo_points÷2' 'needs a sign such as * before "÷2"'
    wrong 'jocks=3+' "needs a number or a parameter"
    wrong jocks=1.000 "could mean thousands"
    wrong jocks=jocks+1 "circle: jocks follows jocks."
    wrong "jocks=$(printf '1+%.0s' {1..100})1" "too long"
    wrong "jocks=$(printf '(%.0s' {1..2000})" "too long"
    refused run heliograph --link watch_turns=jocks --link jocks=hit_rush --link hit_rush=jocks -- \
        "circle: " "jocks follows hit_rush"
    refused run heliograph --link jocks=3 --link Jocks=4 -- "linked twice"
    refused run heliograph --link jocks=3 --set jocks=4 -- "both set and linked"
    refused sweep heliograph --link jocks=3 --vary jocks=4,5 -- "both varied and linked"
    refused tune heliograph --link jocks=3 --vary hit_rush=4,5 --for jocks=4,5 -- "both varied and linked"
    refused sweep heliograph --link 'watch_turns=min(16, 9/(jocks-3))' --vary jocks=4,3 -- \
        "at the point jocks=3" "divides by zero"
    refused tune heliograph --link hit_rush=jocks*4 --vary jocks=3..6 -- \
        "at the point jocks=6" "comes to 24, but it must be from 1 to 20"
    file_refused bad.json:1:47: "both given a value and linked" \
        <<<'{"extends": "heliograph", "params": {"jocks": 3}, "links": {"jocks": "hit_rush"}}'
    file_refused "both varied and linked" \
        <<<'{"extends": "heliograph", "vary": {"jocks": [3]}, "links": {"jocks": "hit_rush"}}'
}
