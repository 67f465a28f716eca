#!/usr/bin/env bats
# best, tune --best-play, the targets max: and min:, and --save.
# shellcheck disable=SC2154 # `run` sets stderr

load common

# matrix_game ROWS: side A's chance in per cent for each pair of choices, plus `help`.
matrix_game() {
    cat >game.lua <<END
rules {
  sides = { "Scouts", "Pickets" },
  params = {
    { name = "route", choices = { "ford", "bridge", "marsh" }, default = "ford", side = "a",
      meanings = { "Cross at the ford", "Rush the bridge", "Wade the marsh" } },
    { name = "guard", choices = { "ford", "bridge", "marsh" }, default = "ford", side = "b" },
    { name = "whistle", default = false, side = "a", advice = { "Keep quiet", "Whistle" } },
    { name = "help", default = 0, min = -30, max = 30 },
  },
}
local odds, place = $1, { ford = 1, bridge = 2, marsh = 3 }
function play(p)
  return d(100) <= odds[place[p.route]][place[p.guard]] + p.help and "win_a" or "win_b"
end
END
}

# Its saddle is the bridge against the marsh, at 40.
pure_game() {
    matrix_game '{ { 70, 50, 20 }, { 60, 55, 40 }, { 30, 65, 35 } }'
}

# The scouts take the ford 2 times in 5, and the pickets guard it 3 times in 5, for a value of 52.
mixed_game() {
    matrix_game '{ { 40, 70, 90 }, { 60, 40, 90 }, { 10, 10, 10 } }'
}

QUICKLY=(--tolerance 2% --games 10k -q)

@test "one side's best is against the other as it stands, and an idle tactic is left alone" {
    pure_game
    muster best game.lua --side b "${QUICKLY[@]}" --format json | json_is '.best |
        .a == [{share: 1, params: {}, advice: {}}] and .b[0].params == {guard: "marsh"} and .gain_a == null and
        .exhaustive and (.outcomes.win_a.rate - 0.2 | fabs) < 0.015 and (.before.win_a.rate - 0.7 | fabs) < 0.015 and
        .changes[0].low < 0.5 and 0.5 < .changes[0].high'
    holds "$(muster best game.lua --side a "${QUICKLY[@]}")" "No change was found that helps the Scouts"
}

@test "both sides find a saddle, and the advice is in the game's words" {
    pure_game
    run -0 muster best game.lua "${QUICKLY[@]}" -o best.json -o best.csv
    holds "$output" "Rush the bridge: +" "route=bridge, not ford" "all 6 settings of 2 tactics" "Only the declared"
    fits_the_screen <<<"$output"
    json_is '.best | [.a, .b | map(.params)] == [[{route: "bridge"}], [{guard: "marsh"}]] and
        (.outcomes.win_a.rate - 0.4 | fabs) < 0.015 and .gain_a < 0.01 and .gain_b < 0.01 and .games > 0' best.json
    [[ $(column value <best.csv | xargs) == "bridge marsh" ]]
}

@test "both sides find a mixture, and a saved one says that it is only the likeliest" {
    mixed_game
    run -0 muster best game.lua "${QUICKLY[@]}" -o best.json --save likeliest.json
    holds "$output" "choose by lot"
    [[ $output != *"is worth"* ]] # in a mixture every plan does alike
    json_is '.best | [.a, .b | map(.params)] == [[{route: "bridge"}, {}], [{}, {guard: "bridge"}]] and
        ([.a, .b | .[0].share - 0.6 | fabs] | max) < 0.05 and (.outcomes.win_a.rate - 0.52 | fabs) < 0.015' best.json
    holds "$(<likeliest.json)" "only the likeliest" '"route": "bridge"'
    lacks "$(<likeliest.json)" '"guard"' '"whistle"'
    muster new best.json | grep '"route"\|"guard"\|likeliest' | identical - <(muster new likeliest.json | grep '"route"\|"guard"\|likeliest')
}

@test "--vary keeps to those tactics and values" {
    pure_game
    muster best game.lua --vary route=bridge,marsh "${QUICKLY[@]}" --format json |
        json_is '.best | .a[0].params == {route: "bridge"} and .b[0].params == {} and .searched == ["a"]'
}

@test "what is no tactic is refused" {
    pure_game
    refused best game.lua --vary help=1..3 -- "help is no tactic"
    refused best game.lua --side a --vary guard=all -- "a tactic of the Pickets"
    refused best heliograph --side b -- "no tactics for the Pathans"
    [[ $(muster __complete best game.lua --vary "" | xargs) == "route= guard= whistle=" ]]
    refused best game.lua --side c -- "a or b"
    refused best game.lua --tolerance 0 -- "above 0"
    muster new --lua >mine.lua
    refused best mine.lua -- 'side = "a"'
    refused tune mine.lua --vary raiders=1..9 --best-play -- "no tactics"
}

# game PARAMS CHANCE [KEYS]: side A wins with that chance.
game() {
    echo "rules { params = { $1 }, $3 } function play(p) return chance($2) and 'win_a' or 'win_b' end" >game.lua
}

# The answer as JSON, on few games.
roughly() {
    muster best game.lua --tolerance 5% -q --format json "$@" --precision 2%
}

@test "a narrow chance, every set of faces and each row of a list are searched" {
    skip_if_slow
    game '{ name = "risk", default = 0.002, min = 0.001, max = 0.0095, side = "a" }' '100 * p.risk'
    roughly | json_is '.best.a[0].params.risk >= 0.009'
    game '{ name = "on", default = { 5, 6 }, side = "a" }' 'p.on[1] and p.on[2] and not p.on[5] and 0.9 or 0.1'
    roughly | json_is '.best | .exhaustive and .outcomes.win_a.rate > 0.8'
    game '{ name = "units", side = "a", fields = { { name = "at", default = 1, min = 1, max = 2, advice = "Stand at {}" } },
        default = { { name = "Guards" }, { name = "Rifles" } } }' 'p.units[2].at / 2'
    roughly | json_is '.best.a[0].advice == {"units.Rifles.at": "Rifles: Stand at 2"}'
}

@test "the remarks say what was not tried" {
    game '{ name = "charge", default = "2d6", side = "a" }, { name = "nobodys", default = 1, kind = "tactic" }' 0.5
    roughly | json_is '.best | .exhaustive == false and (.remarks | join(" ") |
        contains("Only 3 values of charge") and contains("values: nobodys.") and (test("all 3|--games") | not))'
    roughly --vary charge=d6,3d6 --games 500 | json_is '.best | .exhaustive and (.remarks | join(" ") |
        contains("that --vary names") and contains("a gain of up to 8.1 points") and (contains("nobodys") | not))'
}

@test "a search that is left with a better reply does not claim to have settled" {
    game '{ name = "rush", default = false, side = "a" }, { name = "hide", default = false, side = "b" }' \
        'p.rush and 0.6 or p.hide and 0.2 or 0.5' 'check = function(p) return p.rush and not p.hide and "No." end'
    roughly | json_is '.best | .settled == false and .gain_a > 0.3 and (.remarks | join(" ") |
        contains("could not take up") and contains("refuse were passed over"))'
}

@test "the same bytes on any threads" {
    mixed_game
    for question in "best game.lua --details" "best heliograph" "tune game.lua --vary help=-3..0 --best-play"; do
        for threads in 1 3; do
            # shellcheck disable=SC2086 # several words
            muster $question --games 2k -q --threads $threads -o $threads.json -o games:$threads.csv >$threads.txt
        done
        for kind in json csv txt; do identical 1.$kind 3.$kind; done
    done
}

@test "an interrupted search reports what it has, saves no answer, and resumes" {
    question=(best rorkes-drift-1970 --set zones_attacked=2 --games "$(games_or_fewer 20k 2k)" --threads 1 -o out.json --save answer.json)
    set -m
    "$MUSTER" "${question[@]}" >first.txt 2>first.err 3>&- &
    until [[ -e .out.json.progress-now ]]; do
        kill -0 $!
        sleep 0.02
    done
    kill -INT $!
    wait $! || true
    holds "$(<first.txt)" "Incomplete" "best tactics so far"
    json_is '.best.complete == false and .best.exhaustive == false' out.json
    [[ ! -e answer.json ]]
    holds "$(muster "${question[@]}" --resume 2>&1)" "games from saved progress"
    muster "${question[@]:0:6}" -q --format json | identical - out.json
    [[ -s answer.json ]]
}

@test "tune --best-play finds the value that is fair between good players" {
    skip_if_slow
    pure_game
    question=(tune game.lua --vary help=-30..30:5 "${QUICKLY[@]}" --format json)
    muster "${question[@]}" | json_is '.tune[0].best.help == -20'
    muster "${question[@]}" --best-play --save fair.json | json_is '.tune[0] | .best.help == 10 and .best_play and
        (.measured[] | select(.role == "best") | .b[0].params == {guard: "marsh"})'
    muster run fair.json -q --format json | json_is '.results[0].outcomes.win_a.rate - 0.5 | fabs < 0.015'
    holds "$(muster tune game.lua --vary help=10,20 --for route=bridge --best-play "${QUICKLY[@]}")" "guard=marsh"
    holds "$(muster tune game.lua --vary help=10,20 --best-play --details "${QUICKLY[@]}")" "tactics found at the time"
    mixed_game
    muster tune game.lua --vary help=-22..18:10 --best-play "${QUICKLY[@]}" --format json | json_is '.tune[0].best.help == -2'
}

@test "a tuned answer is called a mixture only if it is one, whatever its neighbours are" {
    skip_if_slow
    game '{ name = "q", default = 0.5 }, { name = "r", default = false, side = "a" }, { name = "c", default = false, side = "b" }' \
        'p.r and (p.c and p.q or 0.2) or p.c and 0.3 or 0.9'
    for target in 30 58; do
        muster tune game.lua --vary q=0.1,0.9 --target $target% --best-play --tolerance 5% --games 2k -q --save $target.json
    done
    holds "$(<30.json)" "Both sides play the best"
    holds "$(<58.json)" "only the likeliest"
}

@test "max: and min: find the top and the bottom of a hump, in a narrow range or a wide one" {
    skip_if_slow
    cat >hump.lua <<'END'
rules { params = { { name = "men", default = 1, min = 0, max = 9000 }, { name = "peak", default = 7 } }, metrics = { "cost" } }
function play(p)
  local off = math.abs(p.men - p.peak) / p.peak
  record("cost", math.floor(100 * off) - 20 + d6())
  return chance(0.2 + 0.6 / (1 + 9 * off)) and "win_a" or "win_b"
end
END
    holds "$(muster tune hump.lua --vary men=0..20 --target max:win_a --games 4k -q)" "The highest chance for side A: men=7."
    holds "$(muster tune hump.lua --vary men=0..20 --target min:cost --games 4k -q)" 'The lowest mean for "Cost": men=7.'
    holds "$(muster tune hump.lua --vary men=0..5 --target min:win_b --games 4k -q)" "men=5." "one beyond it may do"
    holds "$(muster tune hump.lua --vary men=0..20 --target max:cost --where 'win_a>=0.33' --games 4k -q)" "men=9."
    muster tune hump.lua --set peak=3333 --vary men=0..9000 --target max:win_a --games 4k -q --format json |
        json_is '.tune[0] | .target == "max:win_a" and (.best.men - 3333 | fabs) < 30'
    holds "$(muster tune hump.lua --vary men=0..9 --for peak=3,10 --target max:win_a --games 1k -q)" "peak=10: " "beyond it"
    refused tune hump.lua --vary men=0..5 --target most:win_a -- "max or min"
    refused tune hump.lua --vary men=0..5 --target max:cost.p95 -- "a rate or a mean"
}

@test "max: parts means that are large and close, and says how many values it tried" {
    skip_if_slow
    echo 'rules { params = { { name = "men", default = 1 } }, metrics = { "pay" } }
        function play(p) record("pay", 1000000 - 10 * math.abs(p.men - 77)) return "draw" end' >pay.lua
    muster tune pay.lua --vary men=0..500 --target max:pay --games 500 -q --format json |
        json_is '.tune[0] | .best.men == 77 and .ties == [] and (.remarks[0] | contains("values tried"))'
}

@test "--save and new give the answer of a tune as a scenario" {
    question=(tune rorkes-drift-1970 --vary resurrections=4..8 --games 1k -q)
    muster "${question[@]}" --set zulus=150 --save fair.json -o tuned.json
    muster new tuned.json >again.json
    for file in fair.json again.json; do
        muster run $file -q --format json | jq '.results[0] | .params, .outcomes' |
            identical - <(jq '.results[.tune[0].measured[] | select(.role == "best").result] | .params, .outcomes' tuned.json)
    done
    run -3 muster "${question[@]}" --set defenders=1 --save none.json
    holds "$output" "none.json was not written"
    [[ ! -e none.json ]]
    refused "${question[@]}" --for zulus=100,150 --save two.json -- "one answer"
    refused tune fair.json --vary zulus=1..3 --save fair.json -- "also an input"
    refused "${question[@]}" --save fair.txt -- ".json"
}

@test "an answer saved in another folder keeps its rules" {
    pure_game
    mkdir club
    muster best game.lua --side b "${QUICKLY[@]}" --save club/best.json
    rm game.lua
    muster run club/best.json -q --format json | json_is '.results[0].params.guard == "marsh"'
}
