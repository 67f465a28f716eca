#!/usr/bin/env bats
# Playing a scenario by a copy of its game's rules: --rules, and the key "rules".
# shellcheck disable=SC2154 # `run` sets stderr

load common

# Rules that only report their settings.
write_piper() {
    cat >piper.lua <<'END'
rules {
  like = "heliograph",
  params = { { name = "pipers", default = 1 }, { name = "watch_turns", default = 9 } },
  metrics = { "tunes" },
}
function play(p)
  if p.pipers > 5 then error("Too loud.") end
  record("tunes", 100 * p.jocks + p.pipers) record("turns", p.watch_turns)
  return "win_a"
end
END
}

figures() {
    muster run "$@" --games 1 -q --format json | jq --raw-output '.results[].metrics | "\(.tunes.mean) \(.turns.mean)"'
}

@test "a copy of each game plays every scenario of it" {
    rule_sets=$(names_of rulesets)
    for game in $rule_sets; do
        muster new "$game" --lua >mine.lua
        identical mine.lua "$PROJECT/src/games/$game/$game.lua"
        mapfile -t scenarios < <(names_of scenarios | grep "^$game")
        muster run "${scenarios[@]}" --rules mine.lua --games 3 -q --format json |
            json_is '.results[] | .ruleset == "mine.lua" and .games == 3'
    done
}

@test "the scenario's values come before the copy's defaults, and --set before both" {
    write_piper
    echo '{"extends": "heliograph", "params": {"jocks": 7}}' >seven.json
    [[ $(figures heliograph --rules piper.lua) == "401 9" ]]
    [[ $(figures seven.json --rules piper.lua) == "701 9" ]]
    [[ $(figures seven.json --rules piper.lua --set pipers=3 --set watch_turns=2) == "703 2" ]]
}

@test "a scenario names its house rules from its own folder, and the outermost win" {
    mkdir club
    (cd club && write_piper)
    sed 's/100 \*/1000 */' club/piper.lua >other.lua
    echo '{"extends": "heliograph", "rules": "piper.lua", "params": {"pipers": 2}}' >club/two.json
    echo '{"ruleset": "heliograph", "rules": "piper.lua"}' >club/named.json
    echo '{"rules": "piper.lua"}' >club/alone.json
    echo '{"extends": "club/two.json", "params": {"jocks": 3}}' >child.json
    echo '{"extends": "club/two.json", "rules": "other.lua"}' >outer.json
    [[ $(figures club child.json outer.json | xargs) == "401 9 401 9 402 9 302 9 4002 9" ]]
    [[ $(figures child.json --rules other.lua) == "3002 9" ]]
    [[ $(muster run club/two.json heliograph --games 1 -q --format csv | column ruleset | xargs) == "piper.lua heliograph" ]]
}

@test "the heading names the house rules, and the result holds them" {
    write_piper
    holds "$(muster run heliograph --rules piper.lua --games 1 -q -o out.json)" "By the rules of piper.lua"
    muster new heliograph --rules piper.lua --set pipers=4 >four.json
    [[ $(figures four.json) == "404 9" ]]
    rm piper.lua
    [[ $(figures out.json) == "401 9" ]]
}

@test "compare measures a house rule, on all the game's metrics" {
    write_piper
    for second in piper.lua "--rules piper.lua"; do
        # shellcheck disable=SC2086 # it may be two words
        holds "$(muster compare heliograph $second --games 2k -q -o out.json)" "With piper.lua (watch_turns=9), the Jocks"
        json_is '[.results[].ruleset] == ["heliograph", "piper.lua"] and (.compare | tostring | contains("nco_standing"))' out.json
    done
}

@test "compare gives a house rule's own parameter to the house rule alone" {
    write_piper
    for pair in "heliograph piper.lua" "piper.lua heliograph" "heliograph --rules piper.lua"; do
        # shellcheck disable=SC2086 # it is several words
        muster compare $pair --set pipers=3 --set jocks=2 --games 10 -q -o out.json
        json_is '[.results[].metrics.tunes.mean | values] == [203] and [.results[].params.jocks] == [2, 2]' out.json
        rm out.json
    done
    refused compare simon-1985 piper.lua --set pipers=3 -- 'simon-1985 has no parameter "pipers"'
}

@test "house rules may be as Notepad saved them, and a wrong name blames no other key" {
    write_piper
    mv piper.lua piper.lua.txt
    echo '{"extends": "heliograph", "rules": "piper.lua.txt"}' >club.json
    [ "$(figures club.json)" = "401 9" ]
    [ "$(figures heliograph --rules piper.lua.txt)" = "401 9" ]
    file_refused 'the rules are named as "piper"' <<<'{"extends": "heliograph", "rules": "piper"}'
}

@test "rules of another game are refused" {
    write_piper
    muster new --lua >own.lua
    refused run simon-1985 --rules piper.lua -- "piper.lua plays heliograph, but the scenario is of simon-1985"
    refused run heliograph --rules own.lua -- "own.lua is a game of its own" "muster new heliograph --lua"
    refused run heliograph --rules pipre.lua -- 'Did you mean "piper.lua"?'
    file_refused "bad.json:1:" "rules" <<<'{"extends": "heliograph", "rules": {"pipers": 1}}'
}

@test "the replay of a mistake keeps the house rules, and so does completion" {
    write_piper
    refused tune heliograph --rules piper.lua --vary pipers=6..7 -- "Too loud." \
        "muster replay heliograph --rules piper.lua --set pipers=6 --game 1"
    holds "$(muster __complete run heliograph --rules piper.lua --set pip)" "pipers="
}
