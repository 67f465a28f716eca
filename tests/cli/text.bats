#!/usr/bin/env bats
# What the text reports say of doubt, draws and rulings.
# shellcheck disable=SC2016 # $line in single quotes is jq's

load common

one_line() {
    tr -s ' \n' ' '
}

@test "compare gives no interval without width, though no game differs" {
    muster compare heliograph --with shield_chance=0.27 --games 1000 -q --format json |
        json_is '.compare.turns.difference == 0 and all(.compare[]; .low < .high and .low != null)'
}

@test "a metric that hardly varies has no interval, and compare says why" {
    set -- heliograph --set ammo_points=0 --games 100 -q
    muster run "$@" --format json | json_is '.results[0].metrics.ammo_left | .low == null and .high == null'
    holds "$(muster compare "$@" --with jocks=5 | one_line)" "Ammunition points left 0 0 0 too few games vary"
}

@test "compare's change is the difference of the figures that it shows" {
    for games in 300 5000; do
        muster compare heliograph --with jocks=5 --games "$games" --seed 8 -q >compare.txt
        awk '/ to [-+0]/ && /^  / { rows++; gap = $(NF - 4) - $(NF - 5) - $(NF - 3); if (gap * gap > 1e-12) wrong = 1 }
            END { exit wrong || rows != 8 }' compare.txt
    done
    # The games give 92.24% and 84.28%, whose difference alone would round to 8.0.
    holds "$(one_line <compare.txt)" "in 92.2% of games, against 84.3%. That is a gain of 7.9 points"
}

@test "a sweep's bars give side B's wins and the games without a winner, where there are any" {
    muster sweep simon-1985 --vary max_turns=1,1000 --games 100 -q >bars.txt
    holds "$(<bars.txt)" "Natives win <4%, Unfinished >96%"
    fits_the_screen <bars.txt
    holds "$(muster sweep macduff-junior-mirror --vary game_turns=1,2 --games 100 -q)" "Blues win " ", Draw "
    lacks "$(muster sweep heliograph --vary jocks=3,4 --games 100 -q)" "Pathans win"
}

@test "so does a sweep's grid" {
    muster sweep simon-1985 --vary max_turns=1,2 --vary british=5,6 --games 100 -q >grid.txt
    holds "$(one_line <grid.txt)" "Natives win: british max_turns 5 6 1 ·· <4%" \
        "Unfinished: british max_turns 5 6 1 ██>96%"
    lacks "$(<grid.txt)" Draw
}

@test "and so does the overview of a batch" {
    echo '{"ruleset": "simon-1985", "params": {"max_turns": 1}}' >short.json
    muster run heliograph short.json --games 100 -q | sed -n '/^All 2 scenarios/,$p' >overview.txt
    holds "$(one_line <overview.txt)" "Natives win <4% Unfinished >96%"
    lacks "$(<overview.txt)" Pathans
}

@test "an audit names the ruling that matters most, and explains each choice" {
    muster audit heliograph --kind ruling --games 2000 -q -o audit.csv >audit.txt
    holds "$(one_line <audit.txt)" "The ruling that matters most: Who has to be left standing" \
        'victory=nco_standing ("The Jocks win only if the NCO is left standing")' \
        "A message is garbled unless its three dice all show the same number"
    fits_the_screen <audit.txt
    holds "$(<audit.csv)" ",meaning" ",No message is ever garbled"
}

@test "an audit claims no more for a ruling than its games show" {
    set -- audit heliograph -q --kind
    holds "$(muster "$@" ruling --games 200)" "The ruling that seems to matter most"
    holds "$(muster "$@" ruling --games 5)" "too few to show which ruling matters most"
    holds "$(muster "$@" ruling --games 2000 --set watch_turns=0)" "No one ruling moves the odds"
    lacks "$(muster "$@" tactic --games 200)" ruling
}

@test "each choice's line of help is wherever parameters are described" {
    local line="No message is ever garbled"
    holds "$(muster describe heliograph)" "never: $line"
    holds "$(muster describe heliograph --markdown)" "\`never\`: $line"
    holds "$(muster describe heliograph --format csv)" "help,meanings" "never: $line"
    holds "$(muster new heliograph)" "never: $line"
    muster describe heliograph --format json |
        json_is --arg line "$line" '.parameters[] | select(.path == "garbled") | .meanings.never == $line'
    muster run heliograph --games 1 -q --format json |
        json_is --arg line "$line" '.rules.heliograph.parameters.garbled.meanings.never == $line'
    muster schema | json_is --arg line "$line" '[.. | .garbled?.enumDescriptions?[2]?] | index($line) != null'
}

@test "an audit of a game with draws says that it follows one side's wins alone" {
    cat >ties.lua <<'END'
rules { sides = { "Reds", "Blues" }, params = { { name = "ties_lose", default = false, kind = "ruling" } } }
function play(p) return d6() > 3 and "win_a" or p.ties_lose and "win_b" or "draw" end
END
    holds "$(muster audit ties.lua --games 2000 -q | one_line)" "No one ruling moves the odds" \
        "Only the wins of the Reds are counted, so a draw or an unfinished game is the same as a loss."
    [[ $(muster audit ties.lua --games 10 --set ties_lose=true -q) != *"Only the wins"* ]]
}
