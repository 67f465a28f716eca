#!/usr/bin/env bats
# A file that cannot be read is refused with its cause, and the place marked in the line itself.
# shellcheck disable=SC2154 # `run` sets stderr

load common

# marked LINE:COLUMN CAUSE TEXT: the scenario is TEXT, as printf writes it.
marked() {
    printf '%b' "$3" >bad.json
    refused run bad.json -- "bad.json:$1: " "$2"
    local line=${1%:*} column=${1#*:}
    [[ ${stderr_lines[1]} == "    $(sed -n "${line}p" bad.json)" ]]
    [[ ${stderr_lines[2]} == "$(printf '%*s' $((column + 4)) ^)" ]]
}

start='{"ruleset": "heliograph",\n'

@test "a missing comma, quote, colon or brace" {
    marked 1:25 "a comma is missing" '{"ruleset": "heliograph"\n"games": 5}'
    marked 2:23 "a comma is missing" "$start"'"params": {"jocks": 40 "ammo_points": 1}}'
    marked 2:10 "no closing quote" "$start"'"title": "Night,\n"games": 5}'
    marked 2:1 "closing quote is missing" "$start"'"title: "Night"}'
    marked 2:1 "closing quote" "$start"'"games: 5}'
    marked 2:1 "an opening quote is missing" "$start"'games": 5}'
    marked 2:10 "an opening quote is missing" "$start"'"title": Night"}'
    marked 2:1 "words need quotes" "$start"'games: 5}'
    marked 2:8 "a colon (:) is missing" "$start"'"games" 5}'
    marked 1:1 "a closing brace } is missing" "$start"'"params": {"jocks": 4}\n'
    marked 2:20 "a closing bracket ] is missing" "$start"'"notes": ["a", "b" }'
    marked 1:1 "the opening brace {" '"ruleset": "heliograph"}'
}

@test "text after the end" {
    marked 2:1 "text after the end" '{"ruleset": "heliograph"}\nHave fun!'
    marked 2:24 "a closing brace too many" "$start"'"params": {"jocks": 4}}, "games": 5}'
}

@test "a key given twice, in any spelling" {
    marked 3:1 "games is given twice, here and on line 2" "$start"'"games": 5,\n"Games": 6}'
    marked 3:1 "hit_rush is given twice" "$start"'"params": {"hit_rush": 5,\n"Hit Rush": 6}}'
    marked 3:12 "events.rush_on is given twice" "$start"'"params": {"events.rush_on": 5,\n"events": {"rush_on": 6}}}'
}

@test "numbers that are not what they seem" {
    marked 2:21 "jocks is 5.5, but must be a whole number" "$start"'"params": {"jocks": 5.5}}'
    marked 2:10 "without a comma" "$start"'"games": 1,000}'
    marked 2:10 "without a comma" "$start"'"games": "1,000"}'
    marked 2:10 "thousands or a decimal" "$start"'"games": 100.000}'
    marked 2:29 "0.5 with a point" "$start"'"params": {"shield_chance": 0,5}}'
    marked 2:29 'Did you mean "25%"?' "$start"'"params": {"shield_chance": 25}}'
    marked 2:21 "leading zeros" "$start"'"params": {"jocks": 010}}'
    marked 2:22 "leading zeros" "$start"'"vary": {"jocks": [1,000]}}'
    for nonsense in NaN null Infinity -Infinity 1e999 '"nan"'; do
        marked 2:29 "shield_chance is" "$start\"params\": {\"shield_chance\": $nonsense}}"
    done
    marked 2:10 "title is null" "$start"'"title": null}'
}

@test "an escape that would cut the text short" {
    marked 1:16 "backslash" '{"extends": "C:\\users\\bob.json"}'
    marked 2:12 "backslash" "$start"'"title": "a\\u0000b"}'
}

@test "an empty file" {
    marked 1:1 "the file is empty" ''
    marked 1:1 "the file is empty" '// nothing yet\n'
}

@test "a key in the wrong place is told where it belongs" {
    marked 2:1 'belongs inside "params"' "$start"'"jocks": 5}'
    marked 2:12 'belongs outside "params"' "$start"'"params": {"games": 5}}'
}

@test "a newer format" {
    marked 2:11 "needs a newer muster" "$start"'"format": 2, "new_key": 1}'
    lacks "$stderr" "no key"
}

@test "a circle of extends" {
    marked 1:13 "in a circle" '{"extends": "bad.json"}'
    echo '{"extends": "./bad.json"}' >other.json
    file_refused "other.json:1:13" "in a circle" <<<'{"extends": "other.json"}'
}

@test "RTF or Word saved as .json" {
    marked 1:1 "rich text (RTF)" '{\\rtf1\\ansi \\{"ruleset": "heliograph"\\}}'
    printf 'PK\3\4\24\0\6\0word/' >bad.json
    refused run bad.json -- "bad.json:1:1" "Word"
    printf '\xd0\xcf\x11\xe0\xa1\xb1\0\0' >bad.json
    refused run bad.json -- "Word"
}

@test "columns count characters, not bytes" {
    printf '{"ruleset": "heliograph", "title": "éé", "games": 0}' >bad.json
    refused run bad.json -- "bad.json:1:51:"
}

@test "all the faults of a file's values are told at once" {
    file_refused "games is -1" "jocks is 5.5" '"joks"' "victory is" '"colour"' <<<'{"ruleset": "heliograph",
        "games": -1, "colour": 1, "params": {"jocks": 5.5, "joks": 1, "victory": "x"}}'
    file_refused "fire_hit is" "min_wave" <<<'{"ruleset": "rorkes-drift-1970", "params": {"fire_hit": "x", "zulus": 5}}'
}

@test "every file of a batch is checked before any is played" {
    echo '{"ruleset": "heliograph", "games": 1e12}' >a.json
    echo '{"ruleset": "heliograph", "games": 0}' >b.json
    echo '{"ruleset": "rorkes-drift-1970", "params": {"zulus": 5}}' >c.json
    echo '{' >d.json
    refused run . -o ../never.csv -- b.json:1 c.json:1 d.json:1
    [[ ! -e ../never.csv ]]
}

# over PART ARGUMENT...: refused by the limit's name, in little memory.
over() {
    refused "${@:2}" -- "$1"
    [[ -n ${SANITIZED:-} ]] || (($(peak_memory 2 "${@:2}") < 200000))
}

@test "past each limit" {
    head -c 17000000 /dev/zero | tr '\0' ' ' >big.json
    over "16 MB" check big.json
    over "16 MB" check /dev/zero
    printf '{"notes": %s' "$(head -c 3000000 /dev/zero | tr '\0' '[')" >deep.json
    over "32 levels" check deep.json
    echo '{"ruleset": "heliograph"}' >0.json
    for link in {1..33}; do
        echo "{\"extends\": \"$((link - 1)).json\"}" >"$link.json"
    done
    muster check 32.json
    over "32 files" check 33.json
    printf '{"ruleset": "heliograph", "vary": {"jocks": [\n%s\n]}}\n' "$(head -n 3000000 <(yes 1,))" >long.json
    over "1,000,000" check long.json
    over "1,000,000,000,000" run heliograph --games 1000000000001
    over "1,000,000" sweep heliograph --vary shield_chance=0..1:1e-12
    over "1,000,000" sweep rorkes-drift-1970 --vary zulus=20..100000 --vary defenders=1..100000
    over "to 100000" run rorkes-drift-1970 --set zulus=100001
}

@test "a refused value is not also blamed for a contradiction" {
    file_refused "min_wave is" <<<'{"ruleset": "rorkes-drift-1970", "params": {"min_wave": 4.5, "zulus": 5}}'
    ((${#stderr_lines[@]} == 3))
}

@test "curly quotes hide no missing comma, quote or colon" {
    # shellcheck disable=SC1111,SC1112 # the curly quotes are the point
    for rest in '“title”: “Mine” “params”: {“jocks”: 9}, “notes”: “x”' '“title”: “A, “seed”: “5”' \
        '“title”: “A”, “seed” “5”' "'title': 'A' 'seed': '5'" '“title”: “A” “seed”: 5, “notes”: “x”'; do
        file_refused "bad.json:1:" <<<"{\"ruleset\": \"heliograph\", $rest}"
    done
}

@test "what could be read in two ways is refused" {
    refused sweep heliograph --vary shield_chance=0...1 -- "three dots"
    refused sweep heliograph --vary shield_chance=0..50%:5 -- "5%"
    file_refused "without a comma" <<<'{"ruleset": "heliograph", "vary": {"jocks": 1,200}}'
    marked 2:12 "may not have a space" "$start"'"games": 10 000}'
    printf '{"ruleset": "heliograph", "title": "caf\xc3\xa9 \xe2\x80\x94"}\n// it\x92s' >bad.json
    refused run bad.json -- "bad.json:2:6" "UTF-8"
}
