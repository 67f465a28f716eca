#!/usr/bin/env bats
# shellcheck disable=SC2016 # jq has variables of its own
# Scenarios that draw a map and put units on it.

load common

# A scenario on a small map, whose second row is $1, with $2 added to its parameters.
scenario() {
    cat <<END
{
  "ruleset": "macduff-junior",
  "params": {
    "map": [
      "......",
      "$1",
      "......",
      "......"
    ],
    "army_a": [{ "name": "horse", "type": "cavalry", "at": "${2:-1,4}" }],
    "army_b": [{ "name": "foot", "count": 2 }]
  }
}
END
}

@test "check draws the map with the units on it, and a key" {
    scenario "..T~.." >mine.json
    run -0 muster check mine.json
    holds "$output" "4  A1  .  .  .  .  ." "B2 B1  ~" "T wood: difficult, cover, blocks sight" \
        "A1 horse (4 at 1,4" "B2 foot"
}

@test "a replay draws the table every turn, within the screen" {
    run -0 muster replay macduff-junior
    [[ $(grep -c '^ *16  *~' <<<"$output") -eq $(($(grep -c '^Turn [0-9]' <<<"$output") + 1)) ]]
    fits_the_screen <<<"$output"
}

@test "a wide map is drawn in strips" {
    row=$(printf '.%.0s' {1..200})
    run -0 muster check macduff-junior --set "map=[\"$row\",\"$row\",\"$row\",\"$row\"]"
    [[ $(grep -c '^ *4 [.AB]*$' <<<"$output") -eq 3 ]]
    fits_the_screen <<<"$output"
}

@test "an unknown symbol is marked in the file" {
    scenario "...?.." | file_refused 'bad.json:6:11' '"?" at column 4, row 2'
    scenario "...é.." | file_refused 'bad.json:6:11' '"é" at column 4, row 2'
    scenario "?....." | file_refused 'bad.json:6:8' 'column 1, row 2'
}

@test "a ragged map is marked where the row goes wrong" {
    scenario "...." | file_refused 'bad.json:6:12' 'row 2 of the map has 4 squares, but row 1 has 6'
    scenario "........" | file_refused 'bad.json:6:14' 'has 8 squares'
    scenario "" | file_refused 'bad.json:6:8' 'has 0 squares'
}

@test "a short first row is the one that is blamed" {
    refused run macduff-junior --set 'map=["...",".....","....."]' -- \
        'row 1 of the map has 3 squares, but row 2 has 5'
    [[ $(grep -c 'of the map has' <<<"${stderr:?}") -eq 1 ]]
}

@test "a legend of one's own is said to replace the built-in one, once for each symbol" {
    scenario "..T~T=" | sed 's/"map"/"legend": [{ "name": "ford", "symbol": "=" }], &/' >mine.json
    refused run mine.json -- 'built-in' '"." at column 1, row 1' '"T" at column 3' '"~" at column 4'
    [[ $(grep -c 'the map has' <<<"${stderr:?}") -eq 3 ]]
}

@test "a gun may be given broken ground but not difficult" {
    scenario ".#^..." 2,2 | sed s/cavalry/gun/ >mine.json
    run -0 muster check mine.json
    scenario ".#^..." 3,2 | sed s/cavalry/gun/ | file_refused 'rocks' 'a gun cannot'
    scenario ".#~..." 3,2 | sed s/cavalry/mounted_infantry/ | file_refused 'water'
}

@test "a volley is never said to fell more figures than the unit has" {
    scenario "......" >mine.json
    for game in 1 2 3 4 5; do
        muster replay mine.json --game "$game" --set fire.close_hit=1 --set a.orders=hold
    done | tr -s ' \n' ' ' | grep -o 'fired on A1 horse[^.]*' | grep -o ':.*' |
        awk '{ n = 0; for (i = 1; i <= NF; i++) n += $i; if (n > most) most = n }
            END { exit most != 4 }'
}

@test "a joker that does nothing still names its unit and its event" {
    for game in {1..10}; do
        muster replay macduff-junior --game "$game" --set deck.jokers=4
    done >told
    grep -q 'A joker would have freed [AB][0-9]* .* of its pins' told
}

@test "a unit on ground that it cannot enter is marked on the map" {
    scenario "..T..." 3,2 | file_refused 'bad.json:6:10' army_a.horse.at 'wood' 'cavalry cannot'
}

@test "a unit off the map, or with no proper square, is refused where it is listed" {
    scenario "......" 7,2 | file_refused 'bad.json:10:' army_a.horse.at 'off the map'
    scenario "......" C3 | file_refused 'bad.json:10:' 'such as "12,3"'
}

@test "the legend, the counts and the room for units are checked" {
    refused run macduff-junior --set legend.wood.symbol=. -- 'open and wood both have'
    refused run macduff-junior --set legend.wood.symbol=TT -- 'one plain letter'
    refused run macduff-junior --set army_b.spears.count=200 -- 'add up to 202 units'
    refused run macduff-junior --set b.edge=south -- 'a.edge and b.edge are both south'
    refused run macduff-junior --set army_b.spears.count=190 -- 'no room for spears of army_b'
    refused run macduff-junior --set army_a.gun.at=1,1 --set army_b.spears.at=1,1 -- 'gun already'
    refused run macduff-junior --set 'map=[]' -- 'from 1 to 200'
    refused run macduff-junior --set "map=$(printf '.%.0s' {1..201})" -- '201 squares wide'
    row=$(printf '.%.0s' {1..201})
    refused run macduff-junior --set "map=[$(printf "\"$row\",%.0s" {1..200})\"$row\"]" -- 'up to 200 lines'
}

@test "a map survives new, and a result file" {
    for name in macduff-junior macduff-junior-north-west; do
        muster run "$name" --games 200 -q -o first.json >/dev/null
        muster new "$name" >mine.json
        for file in mine.json first.json; do
            muster run "$file" --games 200 -q --format json |
                json_is --slurpfile first first.json '.results[0] as $r | $first[0].results[0] |
                    (.params.map | length) == 16 and .params == $r.params and .metrics == $r.metrics'
        done
    done
}

@test "the scenario names the sides, and a count can be swept" {
    run -0 muster run macduff-junior-north-west --games 200 -q
    holds "$output" "The Militia carry the day" "Métis win"
    muster sweep macduff-junior --vary army_b.spears.count=2,8 --games 500 -q --format csv |
        column win_a | awk 'NR == 1 { few = $1 } END { exit !(NR == 2 && few > $1 + 0.5) }'
}
