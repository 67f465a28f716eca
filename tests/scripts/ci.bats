#!/usr/bin/env bats
# .ci/run, in a stand-in for the project where nothing is installed or compiled.

load ../cli/old_bats

setup() {
    cd "$BATS_TEST_TMPDIR" || return
    cp -R "$BATS_TEST_DIRNAME/../../.ci" .
    mkdir -p bin scripts/lib src tests
    touch src/a.c
    echo 'test_packages=(); install_missing() { :; }' >scripts/lib/packages.sh
    printf 'all test-locale check-results:\n\t@test ! -e broken\n' >Makefile
    stand_in bin/clang 'echo .'
    stand_in bin/jq 'echo jq-1.7'
    stand_in bin/clang-format 'echo formatted'
    stand_in scripts/check-includes 'echo included'
    stand_in scripts/test 'echo "tested $*"'
    PATH=$PWD/bin:$PATH
}

stand_in() {
    printf '#!/bin/sh\n%s\n' "$2" >"$1"
    chmod +x "$1"
}

@test "the named steps run and are counted, and the tests are run by scripts/test" {
    run -0 .ci/run format tests
    [[ $output == *formatted* && $output == *"tested "*BUILD=build/ci/gcc* && $output != *included* ]]
    [[ ${lines[-1]} == "2 passed, 0 failed" ]]
    run -2 .ci/run format formt
    [[ $output == 'There is no step "formt". The steps are: '*" format "* ]]
}

@test "a step that fails stops no other, and an earlier pass does not hide it" {
    run -0 .ci/run tests
    stand_in scripts/test 'exit 1'
    run -1 .ci/run tests stale includes
    [[ ${lines[-2]} == *"Failed: tests" && ${lines[-1]} == "2 passed, 1 failed" ]]
}

@test "a step fails at its first command that fails" {
    stand_in bin/flake8 'exit 1'
    stand_in bin/mypy 'exit 0'
    run -1 .ci/run python
    [[ $output == *"== python: status 1 after "[0-9]* ]]
}

@test "a failed build fails the steps that need it, and only those" {
    touch broken
    run -1 .ci/run tests stale includes
    [[ ${lines[-2]} == *"Failed: tests stale" && ${lines[-1]} == "1 passed, 2 failed" ]]
}

@test "a slow jq is replaced where a newer one can be had, and otherwise kept" {
    stand_in scripts/test 'jq --version'
    stand_in bin/jq 'echo jq-1.6'
    stand_in bin/micromamba 'exit 1'
    run -0 .ci/run tests
    [[ $output == *jq-1.6* ]]
    stand_in newer 'echo jq-1.8'
    stand_in bin/micromamba 'install -D newer build/ci/jq/bin/jq'
    run -0 .ci/run tests
    [[ $output == *jq-1.8* ]]
}
