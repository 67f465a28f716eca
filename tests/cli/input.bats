#!/usr/bin/env bats
# Input that could be misread, or that is very large.
# shellcheck disable=SC2154 # `run` sets stderr

load common

@test "d66 and its like are not taken for one die" {
    refused sweep heliograph --vary chargers=2d6,d36+1 -- "Write 10*d3+d6" "or 1d36 for one die"
    refused run heliograph --set chargers=d666 -- "a die for each digit" "totals from 0 to 200"
    file_refused "bad.json:1:" "or 1d88 for one die" <<<'{"ruleset": "heliograph", "params": {"chargers": "d88"}}'
    muster sweep heliograph --vary chargers=D66,1d66,d6,d12,d30,d48 --games 1 --format json |
        json_is '[.results[].params.chargers] == ["d66", "1d66", "1d6", "1d12", "1d30", "1d48"]'
}

values_of() {
    muster sweep "$1" --vary "$2" --games 1 --format json | jq --raw-output '[.results[].point[]] | join("|")'
}

@test "--vary takes values that hold commas" {
    [[ $(values_of macduff-junior army_a.infantry.at=8,8) == 8,8 ]]
    for squares in 8,8,4,3 '8,8;4,3' '8,8 4,3' '8,8, 4,3' '"8,8","4,3"' '“8,8”, “4,3”'; do
        [[ $(values_of macduff-junior "army_a.infantry.at=$squares") == '8,8|4,3' ]]
    done
    refused sweep macduff-junior --vary army_a.infantry.at=8,8,4 -- '"4"'
    [[ $(values_of heliograph sense.pinned.places=1-2,6) == '1-2|6' ]]
    [[ $(values_of heliograph 'sense.pinned.places=1-2,6;3') == '1-2, 6|3' ]]
    [[ $(values_of heliograph 'sense.pinned.places="1-2,6",3') == '1-2, 6|3' ]]
}

@test "--points with spaces between its columns" {
    printf 'jocks,shield_chance\n8,0.25\n12,0.5\n' >commas.csv
    muster sweep heliograph --points commas.csv --games 9 --format csv >wanted.csv
    for table in 'jocks shield_chance\n8 0.25\n12 0.5\n' \
        '# jocks shield_chance\n8.00000000e+00 2.50000000e-01\n1.20000000e+01 5.00000000e-01\n' \
        'The jocks sweep\n  "jocks"   "shield chance" \n   8 \t 0.25 \n  12   0.5'; do
        printf %b "$table" >points.txt
        muster sweep heliograph --points points.txt --games 9 --format csv | identical - wanted.csv
    done
    printf '8.0e+00 2.5e-01\n1.2e+01 5.0e-01\n' >points.txt
    refused sweep heliograph --points points.txt -- "the table has no header"
    printf 'jocks shield_chanse\n8 0.25\n' >points.txt
    refused sweep heliograph --points points.txt -- 'Did you mean "shield_chance"?'
    printf 'jocks shield_chance\n8 0.25\n9\n' >points.txt
    refused sweep heliograph --points points.txt -- "points.txt:3:" "with spaces between"
}

@test "Excel's dialects guard text that would become a date or a number" {
    for title in 1-4 4,3 007 1e5 12:30 'May 5' '3 Okt' 1/2 50% £5 TRUE; do
        jq -n --arg title "$title" '{ruleset: "heliograph", games: 1, $title}' >mine.json
        holds "$(muster run mine.json --csv excel --format csv)" ",\"'$title\","
        lacks "$(muster run mine.json --format csv)" "'$title"
    done
    run -0 muster sweep heliograph --vary sense.pinned.places=1-4 --vary chargers=2d6 --vary return_fire=true \
        --games 1 --seed 12345678901234567890 --csv excel-eu --format csv
    holds "$output" "heliograph;heliograph;\"'1-4\";2d6;true;;\"'12345678901234567890\";1;true;"
    printf '%s\n' sense.pinned.places "'1-4" >points.csv
    muster sweep heliograph --points points.csv --games 1 --format json | json_is '.results[0].point[] == "1-4"'
}

@test "a result of any size is played again" {
    echo '{"ruleset": "heliograph"}' >mine.json
    skip_if_sanitized
    muster sweep mine.json --vary jocks=1..50 --vary watch_turns=1..80 --games 1 --confidence 90% -q -o big.json -o big.csv >/dev/null
    (($(wc -c <big.json) > 17000000))
    muster run big.json --format csv | identical - big.csv
    (($(peak_memory 0 check big.json) < 40000))
}

@test "a large result may be saved again, and its faults name the result" {
    echo '{"ruleset": "heliograph"}' >mine.json
    muster sweep mine.json --vary jocks=1..10 --vary watch_turns=1..90 --games 1 -q -o big.json -o big.csv >/dev/null
    jq --compact-output --sort-keys '.results[0].notes = "\\\"]} \"results\": ["' big.json >sorted.json
    { printf '\xff\xfe' && iconv -t UTF-16LE sorted.json; } | muster run - --format csv | identical - big.csv
    jq '.results[6].params.jocks = 0' big.json | file_refused "bad.json, result 7" "jocks is 0"
    jq '.format = 2' big.json | file_refused "newer muster"
    head -c 3000000 big.json >cut.json
    refused run cut.json -- "cut short"
}

@test "a vary of millions of values is refused within 200 MB" {
    skip_if_sanitized
    values=$(awk 'BEGIN { for (i = 1; i < 900000; i++) printf "1,"; printf "1" }')
    for form in '"%s": [%s],' '"%s": "%s",'; do
        for name in jocks watch_turns ammo_points rapid_shots wound_penalty melee_bonus garbled_bonus sniper_misses; do
            # shellcheck disable=SC2059 # the form is the format
            printf "$form" "$name" "$values"
        done | { echo '{"ruleset": "heliograph", "vary": {' && cat && echo '}}'; } >big.json
        (($(peak_memory 2 check big.json) < 200000))
        holds "$(<peak.err)" "1,000,000"
    done
}
