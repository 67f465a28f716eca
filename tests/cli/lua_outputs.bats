#!/usr/bin/env bats
# The text, the tables and the analyses of a user's own game.

load common

with_files() {
    cp "$PROJECT/tests/support/awkward.lua" .
    echo 'function play() return d6() > 2 and "win_a" or "win_b" end' >bare.lua
    cat >plain.lua <<'LUA'
rules { params = { { name = "men", default = 3 } },
        metrics = { "other", { name = "score", label = "Points won" } } }
function play(p) record("score", -d6()) return d6() > p.men and "win_a" or "win_b" end
LUA
}

@test "a name that another column has gets a prefix, which --points takes off" {
    with_files
    local sweep=(sweep awkward.lua --games 2 -q --format csv --table games)
    muster "${sweep[@]}" --vary turns=1,2 --vary seed=4 --vary params.seed=5 --vary Edge=6 >games.csv
    holds "$(head -n 1 games.csv)" ,params.turns,params.seed,params.params.seed,Edge,changes,seed,game, \
        ,turns,score,Huge,metrics.game,games,metrics.complete,
    cut -d, -f3-6 games.csv | uniq >points.csv
    muster "${sweep[@]}" --points points.csv | identical - games.csv
    muster tune awkward.lua --vary Edge=-2..2 --for target=1 --games 50 -q --format csv >tune.csv
    holds "$(head -n 1 tune.csv)" ruleset,params.target,Edge,changes ,role,target,
}

@test "long labels are whole, and huge figures fit the screen" {
    with_files
    local command
    for command in "run" "run --details" "compare --with Edge=1" "replay --find min:score" \
        "tune --vary Edge=-2..2 --target score=-3"; do
        # shellcheck disable=SC2086 # several words
        muster $command awkward.lua --games 50 -q >out.txt
        fits_the_screen <out.txt
        holds "$(tr -s ' \n' ' ' <out.txt)" "The lead of The French over Русские \$ {b} at the end of a very long day"
    done
}

@test "a run shows the metrics that the game counts, and says if there are more" {
    with_files
    run -0 muster run plain.lua --games 100 -q
    holds "$output" "Side A wins in" "Points won" "-6 to -1" " -6  "
    lacks "$output" lost Turns --details
    lacks "$(muster run bare.lua --games 100 -q)" lost mean
    holds "$(muster run awkward.lua --games 20 -q)" "The French take" "and 5 more metrics"
}

@test "describe and new claim nothing for a user's values" {
    with_files
    run -0 muster describe plain.lua
    holds "$output" "chosen for this game" "Points won"
    lacks "$output$(muster new plain.lua)" ours "(plain.lua)"
    holds "$(muster describe bare.lua)" "no parameters"
    lacks "$(muster describe bare.lua --markdown)" "| parameter |"
    # shellcheck disable=SC2016 # Markdown
    holds "$(muster describe awkward.lua --markdown)" '| \<i>\$x\_\$ \| \`a\` |'
}

@test "an audit says what the file would need for a fuller one" {
    with_files
    holds "$(muster audit bare.lua --games 20 -q)" "nothing to change: the game has no parameters"
    holds "$(muster audit plain.lua --games 20 -q --kind tactic)" "nothing to change: no number"
    holds "$(muster audit plain.lua --games 20 -q)" "a low and a high in the file: men." "no rulings"
    run -0 muster audit awkward.lua --games 20 -q --set Edge=9
    holds "${output//$'\n'/ }" "in the file: Edge, value, target,"
    lacks "$output" "no rulings" Edge=10
}

@test "targets, conditions and searches take figures of zero and below" {
    with_files
    local tune=(tune awkward.lua --vary Edge=-4..4 --games 300 -q --format json)
    muster "${tune[@]}" --target score=-5 | json_is '.tune[0].best.Edge == -2'
    muster "${tune[@]}" --target score=0 --where 'x<-3' | json_is '.tune[0].best.Edge == 3'
    run -3 muster "${tune[@]}" --target score=0 --where 'score<=-2.5'
    muster run plain.lua --games 300 -q --expect 'score=-4..-3' --expect 'score.min>=-6' >/dev/null
    run -3 muster run plain.lua --games 300 -q --expect 'score.high<-4'
    muster replay awkward.lua --find min:score --games 300 -q --format json |
        json_is '.metrics.score == -8'
}

@test "two files are compared in their own words, and what cannot be paired is named" {
    with_files
    sed 's/-d6()/-d6() - 2/' plain.lua >second.lua
    run -0 muster compare plain.lua second.lua --games 100 -q
    [[ $output =~ Points\ won[-0-9.\ ]+\ -2\.0 ]]
    lacks "$output" "Not compared" lost
    holds "$(muster compare plain.lua awkward.lua --games 20 -q)" "Not compared: score."
}

@test "Tab offers a file's parameters, choices and metrics" {
    with_files
    holds "$(muster __complete run awkward.lua --set '')" Edge= "units.Old Guard.count="
    holds "$(muster __complete run awkward.lua --set way=)" "way={x} шаг"
    holds "$(muster __complete replay awkward.lua --find min:)" min:Huge
    [[ $(muster __complete compare awkward.lua plain.lua --with '') == men= ]]
}
