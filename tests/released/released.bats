#!/usr/bin/env bats
# A file that a released muster wrote opens, whole, in every later one. Never rewrite these files.
# shellcheck disable=SC2016 # jq has variables of its own

load ../cli/common

@test "every stored result plays again with every value that it holds" {
    for file in "$BATS_TEST_DIRNAME"/*.json; do
        muster run "$file" -q --format json | json_is --slurpfile stored "$file" '
            [.results, $stored[0].results] | transpose | all(.[0] as $now | .[1] |
                .seed == $now.seed and .title == $now.title and (.params | inside($now.params)))'
    done
}
