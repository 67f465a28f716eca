#!/usr/bin/env bats
# timeline, with --after, --given, --by and --vary; and replay --odds.
# shellcheck disable=SC2154,SC2016 # `run` sets stderr; jq has its own variables

load common

# walk TURNS: side A steps up or down from 3, and wins at 7.
walk() {
    cat >walk.lua <<END
rules { sides = { "Scouts", "Pickets" }, gauges = { { name = "rations" } } }
function play()
  local place = 3
  for turn = 1, $1 do
    place = place + (d6() > 3 and 1 or -1)
    end_turn(place, 7 - place, 100 - turn)
    if place == 7 then return "win_a" elseif place == 0 then return "win_b" end
  end
  return "draw"
end
END
}

@test "a timeline's totals are those of run, in every game" {
    local games=(heliograph rorkes-drift-1970 simon-1985 macduff-junior rorkes-drift-2002 dice-battle)
    muster run "${games[@]}" --games 301 --seed 7 -q --format json >run.json
    muster timeline "${games[@]}" --games 301 --seed 7 -q -o timeline.json | fits_the_screen
    json_is --slurpfile run run.json \
        '[.results[] | del(.timeline, .tension, .calibration, .odds_by)] == $run[0].results' timeline.json
    json_is '.results[] | .outcomes as $all | .timeline[-1] |
        .going == 0 and (.ended | to_entries | all(.value == $all[.key].rate))' timeline.json
    json_is '.results[].timeline[] | (.going + (.ended | add) - 1 | fabs) < 1e-9 and .in_doubt <= .going and
        ([.odds[]?.games] | add // 0) == (.going * 301 | round) and
        (.gauges | has("strength_a") and has("strength_b") and all(.p5 <= .median and .median <= .p95))' timeline.json
}

@test "the bytes are the same on any threads" {
    for threads in 1 3; do
        muster timeline heliograph macduff-junior --games 2001 --after 3 --threads $threads -q \
            -o $threads.json -o stages:$threads.csv >$threads.txt
    done
    for kind in json csv txt; do identical 1.$kind 3.$kind; done
}

# same_odds TIMELINE.json RUN.json: within four standard errors.
same_odds() {
    json_is --slurpfile run "$2" '.position as $here | $run[0].results[0] as $fresh |
        $fresh.outcomes.win_a.rate as $p | $here.games > 1000 and $p > 0.2 and $p < 0.9 and
        ($here.outcomes.win_a.rate - $p | fabs) < 4 * ($p * (1 - $p) * (1 / $here.games + 1 / $fresh.games) | sqrt)' "$1"
}

@test "the odds from a position are those of a game that starts there" {
    skip_if_slow
    local bare=(--set officers=0 --set english_dead_figures=0 --set zulu_dead_figures=0 -q --format json)
    muster timeline rorkes-drift-1970 "${bare[@]}" --after 3 --given strength_a=40 >here.json
    muster run rorkes-drift-1970 "${bare[@]}" --set defenders=40 --set resurrections=2 --games 20k >fresh.json
    same_odds here.json fresh.json
    muster timeline heliograph --after 8 --given strength_a=2 --given wounds=0 --given ammunition=12 \
        --games 300k -q --format json >here.json
    muster run heliograph --set jocks=2 --set ammo_points=6 --set watch_turns=8 -q --format json >fresh.json
    same_odds here.json fresh.json
}

@test "--given keeps to the games within every condition, and --by chooses the table's gauge" {
    walk 20
    muster timeline walk.lua --games 2000 --after 2 -q --format json >all.json
    json_is '[.position.odds[].from] == [1, 3, 5] and .position.odds == .timeline[1].odds and
        .position.games == 2000 and .position.stage == 2' all.json
    muster timeline walk.lua --games 2000 --after 2 --given 'strength_a>1' --given 'Strength A <= 4.5' \
        --given rations=98..99 --by strength_b -q -o one.json -o one.csv >one.txt
    json_is --slurpfile all all.json '.position | .outcomes.win_a.count == $all[0].position.odds[1].win_a and
        .given == ["strength_a=2..4", "rations=98..99"] and [.odds[].from] == [4]' one.json
    holds "$(tr '\n' ' ' <one.txt)" "went on after turn 2 with strength_a=2..4 and rations=98..99, the Scouts win in"
    [[ $(column gauge <one.csv),$(column count <one.csv) == "strength_b,$(jq .position.games one.json)" ]]
}

@test "a position that few games reach, or none, is said to be so" {
    walk 20
    holds "$(muster timeline walk.lua --games 200 --after 2 --given strength_a=5 -q -o few.json)" "Too few games to go by"
    json_is '.position | .too_few and .games > 0' few.json
    holds "$(muster timeline walk.lua --games 200 --after 2 --given strength_a=4 -q -o none.json)" \
        "No game went on after turn 2 with strength_a=4" "Leave out --given"
    json_is '.position | .too_few and .games == 0 and .outcomes.win_a.rate == null' none.json
    holds "$(muster timeline walk.lua --games 200 --after 20 -q)" "All were over by the end of turn 20."
}

@test "the summary of several scenarios gives the odds from the position" {
    walk 200
    muster timeline walk.lua heliograph --games 2000 --after 3 --given strength_a=6 -q >both.txt
    grep -Eq '^  walk.* Scouts win +8[0-9]%' both.txt # six in seven, against three at the start
    grep -Eq '^  heliograph .* too few games' both.txt
}

@test "the text gives the rate of a count" {
    walk 2
    holds "$(muster timeline walk.lua --count short:turns=2 --games 2000 -q)" "Short: >99.8% of games"
    holds "$(muster timeline walk.lua --count long:turns=3 --games 2000 --after 1 -q)" "Over all the games" "Long: <0.2%"
}

@test "long names fit the screen, and a percentile that a far game has blurred is marked" {
    cat >odd.lua <<'END'
rules { stage = "bombardment", sides = { "Besieging army", "Town militia" } }
function play()
  end_stage(d(100) == 1 and 1000000 or 3)
  return pick({ "win_a", "win_b", "draw" })
end
END
    muster timeline odd.lua --games 1000 -q >odd.txt
    fits_the_screen <odd.txt
    holds "$(<odd.txt)" " ±1024"
}

@test "--vary gives each point the tension that it has alone" {
    muster timeline heliograph --vary jocks=2,4 --games 3000 -q -o points.json -o points.csv >points.txt
    muster timeline heliograph --set jocks=2 --games 3000 -q --format json >alone.json
    json_is --slurpfile alone alone.json '.results[0].tension == $alone[0].tension and (has("tension") | not)' points.json
    holds "$(<points.txt)" "longest in doubt with jocks=2." "the chances are rough"
    fits_the_screen <points.txt
    holds "$(head -n 1 points.csv)" ,jocks, ,in_doubt,in_doubt_low,in_doubt_high,lead_changes,
    muster timeline heliograph --vary jocks=2,4 --count comebacks:win_a --games 10 -q --format csv >clash.csv
    [[ -z $(head -n 1 clash.csv | tr , '\n' | sort | uniq -d) ]]
    holds "$(muster timeline heliograph --vary jocks=2,4 --after 3 --games 3000 -q)" "went on after turn 3"
}

@test "a game that is decided at once has no tension, and one decided at the end is always in doubt" {
    cat >toss.lua <<'END'
rules { params = { { name = "known_at", default = 1 } } }
function play(p)
  local toss = d(2)
  for turn = 1, 6 do end_turn(turn >= p.known_at and toss or 0) end
  return toss == 1 and "win_a" or "win_b"
end
END
    muster timeline toss.lua --vary known_at=1,3,6 --games 2000 -q --format json |
        json_is '[.results[].tension.in_doubt.mean] == [0, 0.4, 1] and all(.results[].tension; .comebacks.mean == 0)'
    muster timeline toss.lua --set known_at=3 --games 2000 -q --format json |
        json_is '[.timeline[].in_doubt] == [1, 1, 0, 0, 0, 0]'
    muster replay toss.lua --set known_at=3 --odds --games 2000 -q --format json |
        json_is '.turning_point == 3 and [.odds[].win_a - 0.5 | fabs * 2 | round] == [0, 0, 0, 1, 1, 1, 1]'
}

@test "the chances are learnt from a third as many games, or up to half if that is too few" {
    for pair in 9000:4500 12000:5000 18000:6000; do
        muster timeline heliograph --games "${pair%:*}" -q --format json >all.json
        json_is ".calibration.learnt_from == ${pair#*:}" all.json
    done
}

@test "the chances are learnt from other games, and their error is that of the ratings" {
    echo 'function play() local a = d(2) end_turn(a) end_turn(a) return d(3) > a and "win_a" or "win_b" end' >two.lua
    muster timeline two.lua --games 8000 -q --format json >all.json
    json_is '.calibration | .error > 0 and .learnt_from == 4000 and
        (.error - ([.ratings[] | (.rated - .won | fabs) * .positions] | add) / 8000 | fabs) < 1e-9' all.json
    muster replay two.lua --odds --games 8000 -q --format json >learnt.json
    muster run two.lua --games 4000 -q --format json |
        json_is --slurpfile learnt learnt.json '.results[0].outcomes.win_a.rate != $learnt[0].odds[0].win_a'
}

@test "a rules file whose stages cannot be seen is told so" {
    echo 'function play() return "draw" end' >none.lua
    holds "$(muster timeline none.lua --games 10 -q -o none.json)" "there is no timeline" "end_turn()"
    json_is '.timeline == [] and .tension.in_doubt.mean == null' none.json
    echo 'function play() end_turn(1) end_turn(2) return d6() > 3 and "win_a" or "win_b" end' >late.lua
    holds "$(muster timeline late.lua --games 10 -q)" "dice were rolled after the last end_turn()"
}

@test "a game of 10,000 stages has a short table, and takes little memory however many are played" {
    skip_if_sanitized
    cat >long.lua <<'END'
function play()
  local a, b = 5000, 5000
  for _ = 1, 9999 do
    a, b = a + d6() - 4, b + d6() - 4
    end_turn(a, b)
  end
  return a > b and "win_a" or "win_b"
end
END
    (($(peak_memory 0 timeline long.lua --games 200 --threads 2 -o long.json) < 100000))
    (($(wc -l <peak.out) < 50))
    fits_the_screen <peak.out
    json_is '(.timeline | length) == 9999 and (.timeline[7999].gauges.strength_a |
        (.median - 1000 | fabs) < 40 and (.p95 - .p5 - 502 | fabs) < 90 and .within > 1)' long.json
    few=$(peak_memory 0 timeline heliograph --games 50k --threads 2)
    (($(peak_memory 0 timeline heliograph --games 1M --threads 2) < few + 2000))
}

# threads_share_the_tally FILE GAMES KB: sixteen threads give the bytes of one, for so much more each.
threads_share_the_tally() {
    local one many
    one=$(peak_memory 0 timeline "$1" --games "$2" --threads 1 -o stages:1.csv)
    many=$(peak_memory 0 timeline "$1" --games "$2" --threads 16 -o stages:16.csv)
    identical 1.csv 16.csv
    skip_if_sanitized
    ((many < one + 16 * $3))
}

@test "threads share the tally of a long game, with the same bytes" {
    cat >wide.lua <<'END'
local gauges = {}
for i = 1, 10 do gauges[i] = { name = "store_" .. i } end
rules { gauges = gauges }
function play()
  local a = 0
  for _ = 1, d6() > 1 and 3000 + d(100) or d(600) do
    a = a + d6() - d6()
    end_turn(a, -a, a, a, a, a, a, a, a, a, a, a)
  end
  return a > 0 and "win_a" or "win_b"
end
END
    threads_share_the_tally wide.lua 100 3000
}

@test "threads share the tally of short games too, if their gauges spread widely" {
    cat >short.lua <<'END'
local gauges = {}
for i = 1, 10 do gauges[i] = { name = "store_" .. i } end
rules { gauges = gauges }
function play()
  local a
  for _ = 1, pick({ 0, 1, 63, 63, 63, 63, 63, 64 }) do
    a = (d(1000) - 500) * 1000000
    end_turn(a, -a, a, a, a, a, a, a, a, a, a, a)
  end
  return d6() > 3 and "win_a" or "win_b"
end
END
    threads_share_the_tally short.lua 1500 2000
}

@test "a timeline's result opens as a scenario, and so does a replay with odds" {
    muster timeline heliograph --after 3 --set jocks=3 --games 500 -q -o first.json >/dev/null
    muster timeline first.json --after 3 -q --format json |
        json_is --slurpfile first first.json '.timeline == $first[0].timeline and .position == $first[0].position'
    muster replay heliograph --game 5 --odds --games 500 -q --format json >told.json
    holds "$(muster replay told.json)" "Game 5 of seed 1"
}

@test "replay --odds tells the same story, with the chances after each stage and the turning point" {
    muster replay rorkes-drift-1970 --find win_b --odds --games 4000 -q -o odds.json -o odds.csv >odds.txt
    muster replay rorkes-drift-1970 --find win_b -q --format json |
        json_is --slurpfile odds odds.json '.story == $odds[0].story'
    json_is '.odds as $odds | [range(1; $odds | length) | $odds[.].win_b - $odds[. - 1].win_b] as $rises |
        $rises[.turning_point - 1] == ($rises | max) and ($odds | length) == .metrics.assaults + 1 and
        $odds[-1].win_b == 1 and $odds[-1].gauges.strength_a == 0 and ($odds[0].win_a - 0.766 | fabs) < 0.04' odds.json
    holds "$(<odds.txt)" "> At the start: English win" "> After assault 1:" \
        "The turning point was assault $(jq .turning_point odds.json),"
    [[ $(column turning_point <odds.csv | grep -c true) == 1 ]]
}

@test "a wrong question is refused with its cause" {
    refused timeline heliograph --given strength_a=2 -- "--after 3"
    refused timeline heliograph --after 0 -- "--after 0"
    refused timeline heliograph --after 3 --given strenght_a=2 -- 'Did you mean "strength_a"?' ammunition
    refused timeline heliograph --after 3 --given strength_a -- "strength_a=25..29"
    refused timeline heliograph --after 3 --given strength_a=2.5 -- "none meets this"
    refused timeline heliograph --after 3 --given 'wounds>2' --given 'wounds<3' -- "none meets all"
    refused timeline heliograph --by turns -- 'no gauge "turns"'
    refused run heliograph -o odds:odds.csv -- "muster timeline"
}

@test "each point tells its draws and its counts, as in a sweep" {
    local question=(macduff-junior --vary 'army_b.spears.count=3,4' --count level:draw --games 300 -q)
    muster sweep "${question[@]}" | grep -o '\(Warriors win\|Level\) .*' >sweep.txt
    (($(wc -l <sweep.txt) == 4))
    muster timeline "${question[@]}" | fits_the_screen
    muster timeline "${question[@]}" | grep -o '\(Warriors win\|Level\) .*' | diff - sweep.txt
    muster timeline "${question[@]}" --after 6 -o after.json >after.txt
    holds "$(<after.txt)" "$(tail -n 1 sweep.txt), of all the games" \
        "$(jq -r '.results[1].position.outcomes | "Warriors win \(.win_b.rate * 100 | round)%, Draw \(.draw.rate * 100 | round)%"' after.json)"
    holds "$(muster timeline macduff-junior --games 100 -q)" "= neither"
}
