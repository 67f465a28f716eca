#!/usr/bin/env bats
# The helpers of tests/cli fail when there is nothing to check.

load ../cli/common

@test "json_is wants true, and only true" {
    json_is '.[] > 0' <<<'[1, 2]'
    for json in '' '[]' '[0, 1]' '[1] {'; do
        run ! json_is '.[] > 0' <<<"$json"
    done
    run ! json_is .count <<<'{"count": 0}'
}

@test "identical wants the same bytes, and some" {
    echo a | tee one | identical - <(echo a)
    run ! identical one <(echo b)
    run ! identical /dev/null /dev/null
}

@test "the helpers for text refuse empty text" {
    run ! holds text
    run ! holds text ''
    run ! lacks '' word
    run ! lacks 'a word' other word
    run ! fits_the_screen </dev/null
    run ! column games <<<games
    MUSTER=true run ! names_of rulesets
}

@test "peak_memory wants the status that it is given" {
    (($(MUSTER=false peak_memory 1) > 0))
    MUSTER=false run ! peak_memory 0
    MUSTER=true run ! peak_memory 2
}

@test "a failure of muster is noticed where the shell would ignore it" {
    export MUSTER=false
    run -1 muster expected
    muster_never_failed
    : "$(muster hidden)"
    run -1 muster_never_failed
    rm "$BATS_TEST_TMPDIR.failures"
    holds "$output" "Status 1 from: muster hidden"
}

@test "a failure early in a pipe is noticed" {
    piped() { false | cat; }
    run -1 piped
}
