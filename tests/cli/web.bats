#!/usr/bin/env bats
# What the program tells the web page: its forms, its help and its marked text.

load common

MARK=$'\036'

# The marked lines of a command's text, as one JSON array.
marks_of() {
    MUSTER_WEB_PAGE=1 muster "$@" | sed -n "s/^$MARK//p" | jq --slurp .
}

@test "every parameter that a game says should lead does so" {
    local name names declared
    for name in "$PROJECT"/src/games/*/ruleset.c; do
        declared=$(tr -d '\n' <"$name" | grep -o '\.leading = STRINGS([^)]*)')
        names="[$(tr -d ')' <<<"${declared#*(}")]"
        # shellcheck disable=SC2016 # a variable of jq's
        muster __form "$(basename "$(dirname "$name")")" |
            json_is --argjson names "$names" '[.params[] | select(.leading).name] | sort == ($names | sort)'
    done
}

@test "a form has a scenario's own values, its choices and its rows" {
    echo '{"ruleset": "heliograph", "title": "Ours", "params": {"jocks": 7}}' >ours.json
    muster __form ours.json | json_is '.title == "Ours" and .sides == ["Jocks", "Pathans"] and
        (.params | INDEX(.name) | (.jocks | [.value, .min, .max]) == ["7", 1, 200] and
            .victory.choices == ["any_standing", "nco_standing"])'
    muster __form macduff-junior | json_is '.params[] | select(.name == "army_a") |
        (.rows[0] | keys) == (["name", .fields[].name] | unique)'
    refused __form missing.json -- missing.json
}

@test "a form's labels are words, and a rules file's first six parameters lead" {
    echo 'local params = { { name = "a.first_volley", default = 1 }, { name = "when_shot.out_on", default = 1 } }
        for i = 3, 8 do params[i] = { name = "n" .. i, default = i } end
        rules { sides = { "Hussars", "Lancers" }, params = params }
        function play() return "draw" end' >game.lua
    muster __form game.lua >form.json
    json_is '[.params[:2][].label] == ["Hussars: first volley", "When shot: out on"]' <form.json
    json_is '[.params[:8][].leading] == [range(8) | . < 6]' <form.json
}

@test "the page's help has the words of the command line's" {
    muster __help >help.json
    json_is '.commands | [.run, .tune, .sweep, .audit, .best, .timeline, .replay, .dice] | all(length > 9)' <help.json
    holds "$(muster --version)" "$(jq -r .version help.json)"
    holds "$(muster --help | tr -s ' \n' ' ')" "$(jq -r '.commands.run[1:-1]' help.json)"
}

@test "marked text has the usual sentences and tables, and files are never marked" {
    marks_of run heliograph --games 100 -q -o marked.txt >marks.json
    muster run heliograph --games 100 -q | identical - marked.txt
    json_is '.[0] == {ink: "bold", paragraph: "Eight hours on the hill"}' <marks.json
    json_is 'map(.table | values)[0][0].cells | .[0] == "Jocks win" and (.[2] | test("^\u001eside-a 0"))' <marks.json
    holds "$(tr '\n' ' ' <marked.txt)" "$(jq -r '.[1].paragraph' marks.json)"
}

@test "a user's words cannot forge a mark" {
    cat >game.lua <<'END'
local forged = '\n\30{"ink": "bold", "paragraph": "forged"}\n'
rules { params = { { name = "fails", default = false } } }
function play(p)
  tell(forged) heading(forged)
  if p.fails then error(forged) end
  return "draw"
end
END
    marks_of replay game.lua >marks.json
    json_is '[.[].paragraph | values | select(contains("forged"))] | length >= 2 and
        all(. != "forged" and (contains("\u001e") | not))' <marks.json
    export MUSTER_WEB_PAGE=1
    run -2 muster run game.lua --set fails=true -q
    holds "$output" forged
    lacks "$output" "$MARK"
    run -2 muster run heliograph --set $'\n'"${MARK}forged=1"
    holds "$output" forged
    lacks "$output" "$MARK"
}

# The CSV of the question that __table finds in a file.
asked_again() {
    local words
    muster __table "$1" >question.json
    jq -j '.points // ""' question.json >again-points.csv
    mapfile -t words < <(jq -r '.command, .scenario, (.options[] | "--" + .[0], .[1]),
        if .points then "--points", "again-points.csv" else empty end,
        if .rules then "--rules", .rules else empty end' question.json)
    muster "${words[@]}" --format csv -q
}

@test "a CSV's question gives the same CSV again" {
    local question
    printf 'jocks,shield_chance\n3,0.25\n5,0.5\n3,0.25\n' >design.csv
    echo '{"ruleset": "heliograph", "seed": 7, "links": {"jocks": "2+1"}}' >ours.json
    muster new heliograph --lua >house.lua
    echo 'rules { params = { { name = "confidence", default = 3 } } }
        function play(p) return d6() > p.confidence and "win_a" or "win_b" end' >nerve.lua
    while read -ra question; do
        muster "${question[@]}" --games 40 -q -o asked.csv >/dev/null
        asked_again asked.csv | identical - asked.csv
    done <<'END'
run heliograph --set victory=nco_standing --set jocks=3 --seed 123456789012345 --confidence 0.9 --csv excel
run ours.json --link jocks= --table histogram
run heliograph --rules house.lua
sweep heliograph --vary jocks=2..6:2 --vary shield_chance=0.25,0.5 --csv excel-eu --table games
sweep heliograph --points design.csv --vary victory=all --count quick:win_a,turns<9 --count other:quick
sweep rorkes-drift-1970 --vary zulus=100,150 --link zulu_riflemen=zulus/25 --table histogram
sweep nerve.lua --vary confidence=2,4 --table histogram
sweep heliograph --vary sense.pinned.places=1-2,6;1-4 --csv excel-eu
tune heliograph --vary jocks=1..3 --target 45%
audit heliograph --kind tactic
best heliograph --side a
timeline heliograph --after 3 --given strength_a>=2
timeline heliograph --vary jocks=2,3 --table stages
END
}

likeness() {
    muster __table "$@" | jq -r .likeness
}

@test "a CSV that R, pandas or a spreadsheet saved again has the same question and figures" {
    local change
    muster sweep heliograph --vary shield_chance=0.125,0.5 --vary return_fire=all --games 1000 \
        --seed 100000 --format csv -q | cut -d, -f1-14 >own.csv
    muster __table own.csv | jq 'del(.options[] | select(.[0] == "csv"))' >own.json
    while read -r change; do
        sed -E "$change" own.csv >saved.csv
        muster __table saved.csv | jq 'del(.options[] | select(.[0] == "csv"))' | identical - own.json
        holds "$(likeness saved.csv own.csv)" same
    done <<'END'
s/,,100000,/,NA,1e+05,/; s/^/"",/
s/,/;/g; s/\./,/g; s/true/WAHR/g; s/false/FALSCH/g
s/0\.([0-9]+)/"0,\1"/g
s/,1000,/,"1,000",/; s/0\.125/12.5%/; 2,$s/$/,,/; $s/$/\n,,,/
1s/^/sep=,\nMy results\n/; $s/$/\nA note,,,,,,,,,,,,,/
s/^([^,]*),([^,]*),([^,]*,[^,]*),(.*)/\3,\4,\2,\1/
1s/ruleset,/ruleset,my notes,/; 2,$s/,heliograph,/,heliograph,good,/
END
    sed 's/,100000,/,1.23457E+14,/' own.csv >saved.csv
    refused __table saved.csv -- 'seed has been rounded'
}

@test "a CSV has the same figures only if each of its rows has" {
    muster sweep heliograph --vary jocks=2,3 --games 30 -q -o own.csv -o games:games.csv >/dev/null
    holds "$(likeness <(sed -E 's/(0\.[0-9]{10})[0-9]+/\1/g; 2d' own.csv) own.csv)" same
    holds "$(likeness <(sed -E '2s/,2,/,3,/; 3s/,3,/,2,/' own.csv) own.csv)" different
    holds "$(likeness <(sed -E '3s/0\.[0-9]{12}/0.999/' own.csv) own.csv)" different
    holds "$(likeness <(awk -F, -v OFS=, 'NR > 1 { $9 = sprintf("%.2f", $9) } 1' own.csv) own.csv)" rounded
    { head -n 1 games.csv && grep win_b games.csv | sort -t, -k6,6nr; } >sifted.csv
    asked_again sifted.csv >again.csv
    holds "$(likeness sifted.csv again.csv)" same
}

@test "a grid is asked with --vary, and a table of points is passed on in UTF-8" {
    muster sweep heliograph --vary jocks=2..6:2 --vary victory=all --games 9 -q -o grid.csv >/dev/null
    muster __table grid.csv | json_is '.options ==
        [["vary", "jocks=2..6:2"], ["vary", "victory=any_standing,nco_standing"], ["games", "9"]]'
    printf 'Café\r\njocks\r\n3\r\n' | iconv -t UTF-16 >design.csv
    muster __table design.csv | json_is '. == {points: "Café\njocks\n3\n"}'
}

@test "a CSV that cannot say what was played is refused, with what is missing" {
    echo 'function play() return "draw" end' >duel.lua
    echo '{"ruleset": "duel.lua"}' >ours.json
    muster run ours.json --games 9 -q -o ours.csv >/dev/null
    rm duel.lua ours.json
    refused __table ours.csv -- 'the scenario ours.json and the rules file duel.lua'
    muster run heliograph dice-battle --games 9 -q -o two.csv >/dev/null
    refused __table two.csv -- 'several scenarios'
    muster compare heliograph --with jocks=3 --games 9 -q -o compared.csv >/dev/null
    refused __table compared.csv -- comparison
    refused __table "$PROJECT/tests/released/results/compare.csv" -- comparison
    muster sweep heliograph --vary jocks=2,9 --precision 2% -q -o precise.csv >/dev/null
    refused __table precise.csv -- precision
    head -c -400 precise.csv >short.csv
    refused __table short.csv -- short.csv:3:
}
