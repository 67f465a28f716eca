#!/usr/bin/env bats
# A file that a released muster wrote opens, whole, in every later one. Never rewrite these files.
# shellcheck disable=SC2016 # jq has variables of its own

load ../cli/common

# A later version may have more parameters, and more fields in a row, but none may differ.
KEPT='def kept_in($now): . as $stored | [paths(type != "object" and type != "array")] |
    length > 0 and all(. as $path | ($stored | getpath($path)) == ($now | getpath($path)));'

@test "every stored result plays again with every value that it holds" {
    for file in "$BATS_TEST_DIRNAME"/results/*.json; do
        muster run "$file" -q -o now.json >/dev/null
        json_is --slurpfile stored "$file" "$KEPT"' . as $now | $stored[0] |
            {confidence, results: [.results[] | {scenario, title, ruleset, sides, seed, games,
                changes, point, params}]} | kept_in($now)' <now.json
    done
}

@test "every stored scenario plays with every value that it holds" {
    for file in "$BATS_TEST_DIRNAME"/scenarios/*.json; do
        muster run "$file" --games 2 -q -o now.json >/dev/null
        sed 's|//.*||' "$file" >stored.json
        json_is --slurpfile stored stored.json "$KEPT"' .results[0] as $now | $stored[0] |
            {title, ruleset, params} | kept_in($now)' <now.json
    done
}

@test "every stored replay is told again with every value that it holds" {
    for file in "$BATS_TEST_DIRNAME"/replays/*.json; do
        muster replay "$file" -o now.json >/dev/null
        json_is --slurpfile stored "$file" "$KEPT"' . as $now | $stored[0] |
            {scenario, title, ruleset, seed, game, params} | kept_in($now)' <now.json
    done
}
