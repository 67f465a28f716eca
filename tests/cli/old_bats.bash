# Supplies what the tests need to a bats older than 1.7, such as Ubuntu 22.04's 1.2.1.
# shellcheck disable=SC2034 # the tests read what `run` sets

if declare -F bats_require_minimum_version >/dev/null; then
    bats_require_minimum_version 1.5.0
    return
fi

if [[ -z ${BATS_TEST_TMPDIR:-} ]]; then
    BATS_TEST_TMPDIR=$BATS_RUN_TMPDIR/test.$$
    mkdir -p "$BATS_TEST_TMPDIR"
fi

# run [-STATUS | !] [--separate-stderr] COMMAND...
run() {
    local wanted='' separate='' flags=$- errors=$BATS_TEST_TMPDIR.stderr
    while [[ $1 == -* || $1 == '!' ]]; do
        if [[ $1 == --separate-stderr ]]; then separate=yes; else wanted=${1#-}; fi
        shift
    done
    set +eET
    if [[ -n $separate ]]; then output=$("$@" 2>"$errors"); else output=$("$@" 2>&1); fi
    status=$?
    IFS=$'\n' read -d '' -ra lines <<<"$output"
    if [[ -n $separate ]]; then
        read -d '' -r stderr <"$errors"
        IFS=$'\n' read -d '' -ra stderr_lines <<<"$stderr"
    fi
    set "-$flags"
    if [[ -n $wanted && $wanted != "$status" && ($wanted != '!' || $status == 0) ]]; then
        printf '%s\n' "Wanted status $wanted, but got $status from: $*" "$output" >&2
        return 1
    fi
}
