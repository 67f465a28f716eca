#!/usr/bin/env bats
# Files as people really type them give the same result as the clean file.
# shellcheck disable=SC1111,SC1112,SC2016 # the curly quotes are the point, and sed has its own $

load common

clean='{
  "ruleset": "heliograph",
  "title": "Café – “night”, // off",
  "games": 2000,
  "params": {
    "jocks": 6,
    "shield_chance": 0.5,
    "hit_rush": 8,
    "return_fire": false,
    "victory": "nco_standing"
  }
}'

# The file on standard input must play as the clean one does.
same() {
    mkdir -p clean typed
    echo "$clean" >clean/game.json
    cat >typed/game.json
    if cmp -s clean/game.json typed/game.json; then
        fail "The variant changed nothing."
    fi
    muster run typed/game.json -q --format json | jq 'del(.question)' >typed.out
    muster run clean/game.json -q --format json | jq 'del(.question)' | identical - typed.out
    json_is '.results[0] | .title == "Café – “night”, // off" and .params.jocks == 6' <typed.out
}

edited() {
    LC_ALL=C.UTF-8 sed -E "$1" <<<"$clean" | same
}

@test "a byte order mark" {
    printf '\xef\xbb\xbf%s' "$clean" | same
}

@test "UTF-16, either way round, with its mark or without" {
    for order in LE BE; do
        iconv -f UTF-8 -t UTF-16$order <<<"$clean" | same
        printf '\xef\xbb\xbf%s' "$clean" | iconv -f UTF-8 -t UTF-16$order | same
    done
}

@test "Windows-1252" {
    iconv -f UTF-8 -t WINDOWS-1252 <<<"$clean" | same
}

@test "any line ends" {
    edited 's/$/\r/'
    sed -E 's|6,|6, // a comment|' <<<"$clean" | tr '\n' '\r' | same
    sed -E 's|6,|6, // a comment|' <<<"$clean" | sed -z 's/\n/\xe2\x80\xa8/g' | same
    tr -d '\n' <<<"$clean" | same
}

@test "comments" {
    edited 's|6,|6, // "six", {not} 7|; 1s|^|/* a\n b */|; s|"games":|"games"/**/:|; $s|$| // end|'
}

@test "trailing commas" {
    edited 's/"nco_standing"/&,/; s/^  }/&,/'
}

@test "curly quotes, paired or not" {
    edited 's/"([^"]*)"/“\1”/g'
    edited 's/"([^"]*)"/”\1”/g'
    edited 's/"([^"]*)"/„\1“/g'
    edited 's/"([^"]*)"/‘\1’/g'
    edited 's/"([^"]*)"/“\1"/g'
    edited 's/"([^"]*)"/"\1”/g'
    sed -E 's/"([^"]*)"/“\1”/g' <<<"$clean" | tr -d '\n' | same
}

@test "no-break and invisible spaces" {
    edited $'/title/!s/ /\xc2\xa0/g'
    edited $'s/"jocks"/"\xe2\x80\x8bjocks\xc2\xa0"/; s/nco_standing/nco\xc2\xa0standing/'
}

@test "a code fence" {
    # shellcheck disable=SC2016 # the backticks are text
    printf '```json\n%s\n```\n' "$clean" | same
    printf '[code]%s[/code]' "$clean" | same
}

@test "keys and choices in any case, with stray spaces, or spaces or hyphens for underscores" {
    edited 's/"(params|jocks|ruleset|heliograph|nco_standing)"/"\U\1"/g'
    edited 's/"(params|jocks|title|heliograph|nco_standing)"/" \1 "/g'
    edited 's/_/ /g'
    edited 's/_/-/g'
}

@test "numbers as people write them" {
    edited 's/: ([0-9.]+)/: "\1"/'
    edited 's/6,/6.0,/; s/2000/2e3/; s/0\.5/.5/'
    edited 's/0\.5/"50%"/; s/8,/"8+",/; s/2000/"2k"/'
    edited 's/0\.5/50%/; s/8,/8+,/; s/6,/+6,/'
    edited 's|0\.5|"1/2"|'
}

@test "yes and no" {
    edited 's/false/no/'
    edited 's/false/"No"/'
    edited 's/false/FALSE/'
    echo '{"ruleset": "heliograph", "games": 1, "params": {"return_fire": yes}}' |
        muster run - -q --format json | json_is '.results[0].params.return_fire == true'
}

@test "the same forms in --set, --vary and --points" {
    muster sweep heliograph --set hit_rush=8 --set return_fire=false --vary shield_chance=0.25,0.5 --games 99 -q --format csv >clean.csv
    muster sweep Heliograph --set 'Hit Rush = 8+' --set return-fire=No --vary 'Shield-Chance=25%, .5' --games 99 -q --format csv | identical - clean.csv
    printf 'Shield Chance\r\n25%%\r\n.5\r\n' >points.csv
    muster sweep heliograph --set hit_rush=8.0 --set return_fire=off --points points.csv --games 99 -q --format csv | identical - clean.csv
}

@test ".JSON, and paths with spaces and other scripts" {
    mkdir 'мои игры'
    echo "$clean" >'мои игры/夜 戦.JSON'
    echo '{"extends": "мои игры/夜 戦.JSON"}' >child.json
    muster run 'мои игры' child.json -q -o 'итог 1.CSV'
    [[ $(column scenario <'итог 1.CSV' | paste -sd /) == '夜 戦/child' ]]
    [[ $(column win_a <'итог 1.CSV' | uniq | wc -l) == 1 ]]
}

@test "quotes and apostrophes within curly text stay in it" {
    for title in 'The “A”, “B” and C' 'A 12” range, isn’t it' '“Die Hards”' 'Say “no”. Then: go'; do
        echo "{“ruleset”: “heliograph”, “title”: “$title”, “games”: 1}" | muster run - -q --format json |
            json_is ".results[0].title == \"$title\""
    done
    echo "{'ruleset': 'heliograph', 'title': 'Rorke's Drift', 'games': 1}" | muster run - -q --format json |
        json_is ".results[0].title == \"Rorke's Drift\""
}

@test "stray spaces around a path, a score or a row of a map" {
    muster new macduff-junior >plain.json
    sed -E 's/^( *"[.,~^T#]{20})"/\1 "/' plain.json >spaced.json
    grep -q '\. ",' spaced.json
    echo '{"extends": " spaced.json "}' >child.json
    muster describe child.json --format json | identical - <(muster describe plain.json --format json)
    muster run heliograph --set 'hit_rush=8 +' --set 'victory=“nco standing”' --games 1 -q --format json |
        json_is '.results[0].params | .hit_rush == 8 and .victory == "nco_standing"'
}
