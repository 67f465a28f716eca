#!/usr/bin/env bats
# A rules file in every command, in scenarios and in results.
# shellcheck disable=SC2154 # `run` sets stderr

load common

start() {
    muster new --lua >mine.lua
}

# A game in which a 1 on a die of `sides` sides is a mistake, if there are more than three men.
write_rare_mistake() {
    cat >rare.lua <<'END'
rules { params = { { name = "men", default = 3, low = 1, high = 6 }, { name = "sides", default = 500 } } }
function play(p)
  tell("The men set out.")
  if d(p.sides) == 1 and p.men > 3 then count("casualties_a", 7 / 2) end
  return d(8) <= p.men and "win_a" or "win_b"
end
END
}

# The command that the last refusal gave must meet the same mistake, after telling the story so far.
its_replay_shows_it() {
    local command=${stderr##*To see it: } message=${stderr%%$'\n'*}
    run -2 --separate-stderr eval "$command"
    holds "$output" "The men set out."
    holds "$stderr" "${message#*:4:}"
}

@test "the game that new --lua prints works in every command" {
    start
    holds "$(muster check mine.lua)" "mine: OK" "1,000 games"
    holds "$(muster run mine.lua --games 2k -q)" "The Militia win in"
    holds "$(muster replay mine.lua)" "The militia hit " "(win_"
    holds "$(muster describe mine.lua)" "raiders = 18" "plausibly 15 to 21" "fled"
    holds "$(muster tune mine.lua --vary raiders=1..60 --games 2k -q)" "raiders=18"
    holds "$(muster compare mine.lua --with militia=12 --games 2k -q)" "With militia=12, the Militia win"
    holds "$(muster audit mine.lua --games 2k -q)" "militia" "raiders"
    [[ $(muster sweep mine.lua --vary nerve=d6,2d6,4d6kh2 --games 100 -q --format csv | column nerve | xargs) == "1d6 2d6 4d6kh2" ]]
    holds "$(muster __complete run mine.lua --set rai)" "raiders="
}

@test "the same rules give the same games, however they arrive" {
    start
    mkdir club
    cp mine.lua "club/my game.lua"
    cp mine.lua notepad.lua.txt
    echo '{"ruleset": "my game.lua"}' >club/named.json
    echo '{"extends": "../mine.lua"}' >club/extends.json
    muster new mine.lua >written.json
    muster run mine.lua --games 10 -q --format json >result.json
    muster new result.json >held.json
    turns() { muster run "$1" --games 200 -q --format csv --table games | column turns; }
    turns mine.lua >wanted
    for file in club/named.json club/extends.json notepad.lua.txt written.json; do
        turns $file | identical - wanted
    done
    turns - <mine.lua | identical - wanted
    muster new result.json --lua | identical - mine.lua
    echo broken >mine.lua
    turns result.json | identical - wanted
    turns held.json | identical - wanted
    refused run held.json --set riders=3 -- "muster describe FILE"
}

@test "a result of any command holds the rules, and plays again without the file" {
    start
    muster sweep mine.lua --vary raiders=17,18 --games 300 -q -o sweep.json
    muster tune mine.lua --vary raiders=15..20 --games 300 -q -o tune.json
    muster compare mine.lua --with militia=9 --games 300 -q -o compare.json
    muster audit mine.lua --games 300 -q -o audit.json
    muster replay mine.lua --game 7 -q -o replay.json >story.txt
    rm mine.lua
    for command in sweep tune compare audit; do
        muster run $command.json -q --format json | jq '.results[].metrics' |
            identical - <(jq '.results[].metrics' $command.json)
    done
    muster replay replay.json | identical - story.txt
}

@test "a large result, which is read a piece at a time, holds its rules too" {
    skip_if_sanitized
    start
    muster sweep mine.lua --vary raiders=1..60 --vary militia=1..40 --games 3 -q -o large.json >/dev/null
    (($(wc -c <large.json) > 4000000))
    rm mine.lua
    muster run large.json -q --format json | jq '.results[].outcomes' | identical - <(jq '.results[].outcomes' large.json)
}

@test "two files of one name are kept apart" {
    mkdir old new
    echo 'function play() return "win_a" end' >old/game.lua
    echo 'function play() return "win_b" end' >new/game.lua
    muster run old new --games 5 -q -o both.json
    rm -r old new
    muster run both.json -q --format json | json_is '[.results[].outcomes.win_a.count] == [5, 0]'
}

@test "a rules file is an input, and is never written over" {
    start
    echo '{"ruleset": "mine.lua"}' >mine.json
    refused run mine.json -o text:mine.lua -- mine.lua
    muster new --lua | identical - mine.lua
}

@test "a missing rules file is named, with a guess" {
    start
    file_refused 'no rules file "mien.lua"' 'Did you mean "mine.lua"?' <<<'{"ruleset": "mien.lua"}'
    file_refused 'Did you mean "mine.lua"?' <<<'{"ruleset": "mine"}'
    refused run mien.lua -- 'Did you mean "mine.lua"?'
    mv mine.lua notepad.lua.txt
    refused run notepad.lua -- '"notepad.lua.txt"' "Rename it"
    file_refused '"notepad.lua.txt"' "Rename it" <<<'{"ruleset": "notepad.lua"}'
}

@test "a scenario that lacks its braces is not taken for Lua" {
    file_refused "opening brace" <<<'"ruleset": "heliograph", "notes": "a function to play"'
}

@test "a mistake names the lowest game that meets it, on any number of threads" {
    write_rare_mistake
    sed 's|count("casualties_a", 7 / 2)|return "draw"|' rare.lua >marked.lua
    first=$(muster replay marked.lua --set men=4 --seed 5 --find draw -q --format json | jq .game)
    ((first > 1))
    for threads in 1 2 7; do
        refused run rare.lua --set men=4 --seed 5 --threads $threads -o out.csv -- "rare.lua:4:" "game $first is the first"
    done
    its_replay_shows_it
    [[ -z $(find . -name '*out.csv*') ]]
    muster run rare.lua --set men=4 --seed 5 --games $((first - 1)) -q
    # Here each thread is at work long enough to meet a mistake of its own.
    echo 'function play() for _ = 1, 5e6 do end return "lost" end' >slow.lua
    refused run slow.lua --threads 4 -- "game 1 is the first"
}

@test "every command that meets a mistake gives a replay that shows it" {
    write_rare_mistake
    muster sweep rare.lua --vary men=4,5 --games 1 -q -o "two results.json"
    muster run rare.lua --games 1 -q -o one.json
    echo '{"ruleset": "rare.lua", "params": {"men": 4}, "seed": 9, "games": 1}' >short.json
    echo '{"ruleset": "rare.lua", "params": {"men": 4}}' >long.json
    for question in "compare one.json --with men=4 --games 9k" "run short.json long.json" \
        "sweep rare.lua --vary men=1..6" "tune rare.lua --vary men=1..6" "audit rare.lua" \
        "compare rare.lua --with men=4" "check rare.lua --set men=4 --set sides=20" \
        "replay rare.lua --set men=4 --find draw" "run 'two results.json' --games 9k"; do
        run -2 --separate-stderr eval "muster $question"
        its_replay_shows_it
    done
}

@test "a mistake in one of a file's results is replayed with that result's rules and rows" {
    write_rare_mistake
    sed -i '1s/} } }/}, { name = "units", fields = { { name = "men", default = 1 } } } } }/' rare.lua
    echo '{"ruleset": "rare.lua", "params": {"men": 4, "units": [{"name": "Old Guard"}]}}' >rows.json
    echo 'function play() return "draw" end' >sound.lua
    muster run sound.lua rows.json sound.lua --games 1 -q -o three.json
    run -2 --separate-stderr muster run three.json --games 9k
    holds "$stderr" "replay three.json --result 2 --game"
    its_replay_shows_it
    refused replay three.json --result 2 --find draw --games 9k -- "replay three.json --result 2 --game"
    muster new three.json --result 2 --lua | identical - rare.lua
    muster new three.json --result 3 --lua | identical - sound.lua
    refused replay three.json -- "--result 2 takes the second"
    refused replay three.json --result 4 -- "the limit of 3"
}

@test "check tries the far end of a sweep" {
    write_rare_mistake
    echo '{"ruleset": "rare.lua", "params": {"sides": 2}, "vary": {"men": "-40..4"}}' >sweep.json
    refused check sweep.json -- "--set men=4"
}

@test "prepare runs once before the games, and parameters can name the sides" {
    cat >ready.lua <<'END'
local total = 0
rules {
  params = { { name = "men", default = 3 }, { name = "us", default = "Guards" }, { name = "them", default = "Rebels" } },
  sides_from = { "us", "them" },
  prepare = function(p) total = total + 2 * p.men end,
}
function play() record("turns", total) return "draw" end
END
    muster sweep ready.lua --vary men=4,5 --set them=Pirates --games 9 -q --format json |
        json_is '[.results[] | .metrics.turns.mean, .sides[1]] == [8, "Pirates", 10, "Pirates"]'
}

@test "a sweep prints the points before a mistake, and none after" {
    write_rare_mistake
    for threads in 1 4; do
        run -2 --separate-stderr muster sweep rare.lua --vary men=1..9 --games 5k --threads $threads --format csv
        [[ $(column men <<<"$output" | xargs) == "1 2 3" ]]
    done
}

@test "a game that never ends is unfinished, with what it had counted" {
    echo 'rules { max_turns = 7 } function play() while true do count("casualties_b", 2) end_turn() end end' >long.lua
    muster run long.lua --games 3 -q --format json |
        json_is '.results[0] | .outcomes.unfinished.count == 3 and .metrics.turns.mean == 7 and .metrics.casualties_b.mean == 14'
}

@test "metrics of too many different values are refused, and do not fill the memory" {
    skip_if_sanitized
    cat >wide.lua <<'END'
local names = {}
for i = 1, 60 do names[i] = "gold" .. i end
rules { metrics = names }
function play()
  for _, name in ipairs(names) do record(name, d(1e9)) end
  return "draw"
end
END
    (($(peak_memory 2 run wide.lua --games 1e9 --threads 2) < 1000000))
    holds "$(<peak.err)" "wide.lua: gold" "larger units"
}

@test "--resume goes on with the same text, and never with another" {
    start
    question=(run mine.lua --games "$(games_or_fewer 600k 100k)" --threads 1 -o out.json)
    "$MUSTER" "${question[@]}" >/dev/null 2>&1 3>&- &
    until [[ -e .out.json.progress-now ]]; do
        kill -0 $!
        sleep 0.02
    done
    kill -KILL $!
    wait $! || true
    cp mine.lua kept.lua
    sed -i 's/hits(raiders, 6)/hits(raiders, 5)/' mine.lua
    refused "${question[@]}" --resume -- "progress"
    mv kept.lua mine.lua
    holds "$(muster "${question[@]}" --resume 2>&1)" "games from saved progress"
    muster "${question[@]:0:4}" -q --format json | identical - out.json
}

@test "every type of parameter reaches play() as the manual says" {
    cat >types.lua <<'END'
rules { params = {
  { name = "men", default = 3 }, { name = "hit_on", default = "4+" }, { name = "jam", default = 0.25 },
  { name = "night", default = false }, { name = "morale.test", default = "2d6+1" },
  { name = "orders", choices = { "hold", "charge" }, default = "hold" }, { name = "chief", default = "Nobody" },
  { name = "misfires", type = "faces", default = "1-2, 6" }, { name = "map", default = { "..", "#." } },
  { name = "units", fields = { { name = "men", default = 1 } }, default = { { name = "Guard", men = 5 } } },
  { name = "leads", refers_to = "units", default = "Guard" },
} }
function play(p)
  print(p.men, p.hit_on, p.jam, p.night, p.morale.test, p.orders, p.chief, p.misfires[6], p.misfires[3], p.map[2])
  print(#p.units, p.units[1].name, p.units[p.leads].men)
  return "draw"
end
END
    [[ $(muster describe types.lua --format csv | column type | xargs) == "whole score chance switch dice choice text faces text whole row" ]]
    holds "$(muster replay types.lua)" "3 4 0.25 false 2d6+1 hold Nobody true nil #." "1 Guard 5"
    echo '{"ruleset": "types.lua", "params": {"night": "yes", "jam": "50%", "morale": {"test": "d8"}, "orders": "CHARGE",
        "units": [{"name": "Line"}, {"name": "Horse", "men": 9}], "leads": "horse"}}' >types.json
    holds "$(muster replay types.json)" "0.5 true 1d8 charge" "2 Line 9"
}

@test "a wrong declaration is refused at its line" {
    while IFS='|' read -r declaration message; do
        printf 'rules {\n%s\n}\nfunction play() return "draw" end\n' "$declaration" >bad.lua
        refused check bad.lua -- "bad.lua:2:" "$message"
    done <<'END'
titel = "x"|Did you mean "title"?
sides = { "One" }|two names
like = "helograph"|Did you mean "heliograph"?
max_turns = 0|from 1 to
stage = ""|stage is empty
params = { men = 3 }|must be a list
params = { { name = "men" } }|needs a default
params = { { name = "men", default = 9, max = 5 } }|the default of men
params = { { name = "men", default = 2.5 } }|must be whole
params = { { name = "my men", default = 1 } }|plainer name
params = { { name = "a", default = 1 }, { name = "A", default = 1 } }|declared twice
params = { { name = "a", default = 1 }, { name = "a.b", default = 1 } }|cannot both
params = { { name = "a", default = "x", choices = { "y" } } }|the default of a
params = { { name = "a", default = 1, kind = "tactics" } }|Did you mean "tactic"?
params = { { name = "a", default = 1, low = 0 } }|both a low and a high
params = { { name = "a", default = { men = 5 } } }|dotted name
params = { { name = "a", default = { 3, 3, 2 } } }|For a list, give
params = { { name = "a", default = { 3, 5, 8 } } }|For a list, give
params = { { name = "a", default = 0.5, max = 2 } }|such as tenths
params = { { name = "a", default = "1.5", min = 1 } }|type text, which has no min
params = { { name = "a", default = true, max = 3 } }|type switch, which has no max
params = { { name = "a", default = 3, meanings = { "x" } } }|has no meanings
params = { { name = "a", default = "7+", min = "2+", max = "6+" } }|from 2 to 6
triumph = ""|triumph is empty
metrics = { "win_a" }|taken already
END
}

@test "the limits of a parameter, and the file's own check, hold for every scenario" {
    cat >checked.lua <<'END'
rules {
  params = { { name = "men", default = 3 }, { name = "jam", default = "10%", max = "50%" } },
  check = function(p) if p.men % 2 == 0 then return "men must be odd.", "men" end end,
}
function play() return "draw" end
END
    muster check checked.lua --set men=5 --set jam=0.5
    refused run checked.lua --set jam=0.6 -- "0% to 50%"
    refused run checked.lua --set men=4 -- "--set men=4" "men must be odd."
    refused run dice-battle --set a.units.rifles.count=0 -- "--set a.units.rifles.count=0: " "a.units has no figures"
    refused sweep dice-battle --vary a.units.rifles.count=0,1 -- "--vary a.units.rifles.count=0,1: " "no figures"
    for answer in 'if p.men == 4 then return false, "Not four." end' \
        'if p.men == 4 then return nil, "Not four." end' 'return p.men == 4 and "Not four.", "men"'; do
        sed "3s/.*/check = function(p) $answer end/" checked.lua >idiom.lua
        muster check idiom.lua
        refused run idiom.lua --set men=4 -- "Not four."
    done
}

@test "a file that is like a built-in game has its parameters and metrics, and adds to them" {
    cat >piper.lua <<'END'
rules { like = "heliograph", params = { { name = "pipers", default = 2 }, { name = "jocks", default = 7 } }, metrics = { "tunes" } }
function play(p) record("tunes", p.jocks * p.pipers) return "win_a" end
END
    muster run piper.lua --set jocks=5 --games 1 -q --format json |
        json_is '.results[0] | .metrics.tunes.mean == 10 and .sides[0] == "Jocks" and (.metrics | length) > 4'
    muster run piper.lua --games 1 -q --format json | json_is '.results[0].metrics.tunes.mean == 14'
    refused run piper.lua --set when_shot.wound_on=6 --set when_shot.out_on=2 -- "no higher than out_on"
}

# shellcheck disable=SC2016 # the variable is jq's
@test "the dice functions are fair" {
    cat >fair.lua <<'END'
rules { metrics = { "six", "ten", "best", "top", "three", "twice", "quarter", "picked", "first", "random", "share", "many" } }
function play()
  record("six", d6()) record("ten", d(10)) record("best", roll("2d6kh1")) record("top", dice(2)[1])
  record("three", hits(9, 5)) record("twice", hits(12, 7, "2d6")) record("quarter", chance(0.25))
  record("picked", pick { 1, 2, 6 }) record("first", shuffle({ 1, 2, 3, 10 })[1])
  record("random", math.random(-3, 1)) record("share", math.random() < 0.1)
  record("many", dice(40, 2)[1] + dice(1, 10)[1])
  return "draw"
end
END
    muster run fair.lua --games 20k --confidence 99.99% -q --format json | json_is '.results[0].metrics as $played |
        {six: 3.5, ten: 5.5, best: (161 / 36), top: (161 / 36), three: 3, twice: 7, quarter: 0.25, picked: 3, first: 4,
            random: -1, share: 0.1, many: 7.5} | to_entries[] | $played[.key].low < .value and .value < $played[.key].high'
}
