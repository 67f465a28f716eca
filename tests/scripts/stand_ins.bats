#!/usr/bin/env bats
# The proof that tests fail without the program, tried on planted tests.
# shellcheck disable=SC2016 # the planted tests expand their own variables

load ../cli/old_bats

# prove BODY [PREAMBLE]: on a file with one sound test, and one with this body.
prove() {
    local file=$BATS_TEST_TMPDIR/planted.bats
    echo "${2:-}" >"$file"
    printf '@test "%s" {\n%s\n}\n' sound '[[ $("$MUSTER" list) == *heliograph* ]]' planted "$1" >>"$file"
    # The bats that runs this test puts its own inner parts first on the PATH.
    env -i PATH="${PATH#"$BATS_LIBEXEC:"}" SECONDS_ALLOWED="${SECONDS_ALLOWED:-}" \
        sh "$BATS_TEST_DIRNAME/../../scripts/lib/prove-tests-fail.sh" "$file" 3>&-
}

@test "tests that need the program's answers are proved" {
    run -0 prove '"$MUSTER" --version | grep muster'
}

@test "a test that passes against either stand-in is named" {
    run -1 prove '"$MUSTER" list'
    [[ $output == *"against true: ok 2 planted"* && $output != *"against false"* ]]
    run -1 prove 'if "$MUSTER" lsit; then false; fi'
    [[ $output == *"against false: ok 2 planted"* && $output != *"against true"* ]]
}

@test "a test that is skipped, or never reached, proves nothing" {
    run -1 prove 'skip; false'
    [[ $output == *"ok 2 planted # skip"* ]]
    run -1 prove false 'setup_file() { false; }'
    [[ $output == *"only 0 of 2 tests"* ]]
}

@test "a test that hangs proves nothing" {
    SECONDS_ALLOWED=1 run -1 prove 'sleep 30; false'
    [[ $output == *"tests ran and failed"* ]]
}
