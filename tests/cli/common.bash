# What every test of the command line shares. Each test runs in an empty folder of its own.
# shellcheck disable=SC2154 # `run` sets status, output and stderr

# shellcheck source=tests/cli/old_bats.bash
source "$BATS_TEST_DIRNAME/../cli/old_bats.bash"
set -o pipefail
shopt -s inherit_errexit

PROJECT=$(cd "$BATS_TEST_DIRNAME/../.." && pwd)
MUSTER=${MUSTER:-$PROJECT/build/muster}

setup() {
    export XDG_STATE_HOME=$BATS_TEST_TMPDIR/.state
    cd "$BATS_TEST_TMPDIR" || return
}

# The shell ignores a failure inside $(...) or <(...), so each is noted here and fails the test at
# its end. A test that expects a failure says so with `run -STATUS`.
muster() {
    local status=0
    "$MUSTER" "$@" || status=$?
    if ((status != 0)) && [[ " ${FUNCNAME[*]} " != *" run "* ]]; then
        echo "Status $status from: muster $*" >>"$BATS_TEST_TMPDIR.failures"
    fi
    return "$status"
}

muster_never_failed() {
    [[ ! -e $BATS_TEST_TMPDIR.failures ]] || fail "$(<"$BATS_TEST_TMPDIR.failures")"
}

teardown() {
    muster_never_failed
}

fail() {
    printf '%s\n' "$@" >&2
    return 1
}

# Fails unless the text $1 holds each of the other arguments.
holds() {
    local text=$1 part
    (($# > 1)) || fail "There is nothing to look for." || return
    for part in "${@:2}"; do
        [[ -n $part && $text == *"$part"* ]] || fail "Missing: $part" In: "$text" || return
    done
}

# Fails if the text $1 is empty, or holds any of the other arguments.
lacks() {
    local text=$1 part
    [[ -n $text && $# -gt 1 ]] || fail "There is nothing to look in, or for." || return
    for part in "${@:2}"; do
        [[ $text != *"$part"* ]] || fail "Unwanted: $part" In: "$text" || return
    done
}

# Like cmp, but two empty files fail. The first may be a pipe, or - for standard input.
identical() {
    local first
    first=$(mktemp "$BATS_RUN_TMPDIR/identical.XXXXXX")
    cat -- "$1" >"$first" || return
    [[ -s $first ]] || fail "There is nothing to compare in $1." || return
    cmp "$first" "$2" && rm "$first"
}

# refused ARGUMENT... -- PART...: exit status 2, no results, and a message that holds each part.
refused() {
    local arguments=()
    while [[ $1 != -- ]]; do
        arguments+=("$1")
        shift
    done
    shift
    run -2 --separate-stderr muster "${arguments[@]}"
    [[ -z $output ]]
    holds "$stderr" "$@"
}

# The same for the scenario on standard input, saved as bad.json.
file_refused() {
    cat >bad.json
    refused run bad.json -- "$@"
}

# Prints a column of the CSV on standard input. The cells before it must hold no commas.
column() {
    awk -F, -v name="$1" 'NR == 1 { for (i = 1; i <= NF; i++) if ($i == name) at = i; next }
        { if (!at) exit 1; print $at } END { if (NR < 2) exit 1 }'
}

# Fails unless the jq expression gives true, and nothing else, for the JSON on standard input.
# jq's own --exit-status accepts empty input, and looks only at the last answer.
json_is() {
    local answers
    answers=$(jq "$@" | sort -u) || return
    [[ $answers == true ]] || fail "Wanted true, but got ${answers:-nothing} from: ${*: -1}"
}

# Prints the names of the built-in "rulesets" or "scenarios". Assign them before looping over them,
# since `for` ignores a failure in its list.
names_of() {
    muster list --format json | jq --raw-output ".$1[].name" | grep .
}

fits_the_screen() {
    local widest
    widest=$(LC_ALL=C.UTF-8 wc -L)
    ((widest > 0 && widest <= 80)) || fail "The widest line has $widest columns."
}

# Runs a command line with a terminal for its output.
on_terminal() {
    TERM=xterm script --quiet --return --command "$1" /dev/null </dev/null
}

# peak_memory STATUS ARGUMENT...: the most memory, in kB, that muster takes to end with that status.
# What it prints is left in peak.out.
peak_memory() {
    local status=0
    /usr/bin/time --format %M --output peak.txt "$MUSTER" "${@:2}" >peak.out 2>peak.err || status=$?
    ((status == $1)) || fail "Status $status from: muster ${*:2}" "$(<peak.err)" || return
    tail -n 1 peak.txt
}

# $1 games, or $2 under the sanitizers, for a test that asserts nothing about the odds.
games_or_fewer() {
    if [[ -z ${SANITIZED:-} ]]; then echo "$1"; else echo "$2"; fi
}

skip_if_slow() {
    [[ -z ${SANITIZED:-} ]] || skip "these play millions of games"
}

skip_if_sanitized() {
    [[ -z ${SANITIZED:-} ]] || skip "the sanitizers' own memory would be measured"
}

# From here on, programs run on the pretended disk of mock_disk.c, which logs to the file $DISK_LOG.
mock_the_disk() {
    [[ -z ${SANITIZED:-} ]] || skip "the sanitizers must be loaded first"
    cc -shared -fPIC -o "$BATS_TEST_TMPDIR.so" "$PROJECT/tests/cli/mock_disk.c"
    export LD_PRELOAD=$BATS_TEST_TMPDIR.so DISK_LOG=$BATS_TEST_TMPDIR.log
}
