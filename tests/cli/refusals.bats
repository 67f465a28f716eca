#!/usr/bin/env bats
# Bad input gets status 2, and a message that names the cause.

load common

@test "a value out of range: file, line, key, what was found and what is allowed" {
    file_refused "bad.json:3:23:" "jocks is 0" "from 1 to 200" <<'J'
{
  "ruleset": "heliograph",
  "params": {"jocks": 0}
}
J
}

@test "unknown names suggest the nearest" {
    file_refused 'Did you mean "jocks"?' <<<'{"ruleset": "heliograph", "params": {"joks": 3}}'
    file_refused 'Did you mean "params"?' <<<'{"ruleset": "heliograph", "parmas": {}}'
    file_refused 'Did you mean "heliograph"?' <<<'{"ruleset": "heliograf"}'
    file_refused 'Did you mean "frontage"?' <<<'{"ruleset": "rorkes-drift-1970", "params": {"zones": [{"name": "a", "frontge": 1}]}}'
    refused run heliograph --set victory=nco_standin -- 'any_standing or nco_standing' 'Did you mean "nco_standing"?'
    refused run rorkes-drift-1970 --set zones.krall.frontage=3 -- 'Did you mean "zones.kraal.frontage"?'
    refused run rorkes-drift-1970 --set zones.kraal.barricade=mealy_bags -- 'Did you mean "mealie_bags"?'
    refused run heliogrph -- 'Did you mean "heliograph"?'
    refused run heliograph --gmaes 5 -- 'Did you mean "--games"?'
    refused run heliograph --format jsn -- 'Did you mean "json"?'
    refused run heliograph --expect 'turn.p95<3' -- 'Did you mean "turns"?'
    refused replay heliograph --find max:casualtys_a -- 'Did you mean "casualties_a"?'
    refused rnu heliograph -- 'Did you mean "run"?'
}

@test "contradictions are refused before play, at the line that made them" {
    file_refused "bad.json:2:" "zulus" "min_wave" <<<$'{"ruleset": "rorkes-drift-1970",\n"params": {"zulus": 19}}'
    refused run rorkes-drift-1970 --set min_wave=161 -- "--set min_wave=161"
}

@test "wrong options" {
    refused run heliograph --games 0 -- "games is 0"
    refused run heliograph --games 2e12 -- "1,000,000,000,000"
    refused run heliograph --games -- "needs a value"
    refused run heliograph --seed -1 -- "seed is -1"
    refused run heliograph --seed 18446744073709551616 -- "seed is"
    refused run heliograph --precision 5 -- "0.1% or 0.001"
    refused run heliograph --confidence 100% -- "confidence is 100%"
    refused run heliograph --threads 0 -- "threads is 0"
    refused run heliograph --set jocks -- "NAME=VALUE"
    refused run heliograph --expect 'win_a=45..55' -- "45% or 0.45"
    refused run heliograph -o out.xlsx -- ".txt, .csv or .json"
    refused run -- "needs a scenario"
}

@test "nothing is ignored in silence" {
    refused run heliograph --table games -- "none is being written"
    refused run heliograph --csv excel -o out.json -- "none is being written"
    refused run heliograph --game 4 -- "no option --game"
    refused run heliograph rorkes-drift-1970 --set jocks=3 -- 'rorkes-drift-1970 has no parameter "jocks"'
    refused replay heliograph --game 2 --find win_a -- "not both"
    refused replay heliograph --game 3 --games 2 -- "give --game alone"
    refused run heliograph -o summary:x.csv --table games -- "does nothing"
    refused list heliograph -- "one too many"
    file_refused "not both" <<<'{"ruleset": "heliograph", "extends": "heliograph"}'
    mkdir empty
    refused run empty -- "no .json files"
}
