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
