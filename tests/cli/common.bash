# What every test of the command line shares. Each test runs in an empty folder of its own.
# shellcheck disable=SC2154 # `run` sets status, output and stderr

bats_require_minimum_version 1.5.0

PROJECT=$(cd "$BATS_TEST_DIRNAME/../.." && pwd)
MUSTER=${MUSTER:-$PROJECT/build/muster}

setup() {
    export XDG_STATE_HOME=$BATS_TEST_TMPDIR/.state
    cd "$BATS_TEST_TMPDIR" || return
}

muster() {
    "$MUSTER" "$@"
}

# Fails unless the text $1 holds each of the other arguments.
holds() {
    local text=$1 part
    for part in "${@:2}"; do
        [[ $text == *"$part"* ]] || {
            printf 'Missing: %s\nIn:\n%s\n' "$part" "$text"
            return 1
        }
    done
}

lacks() {
    [[ $1 != *"$2"* ]] || {
        printf 'Unwanted: %s\nIn:\n%s\n' "$2" "$1"
        return 1
    }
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
        { if (!at) exit 1; print $at }'
}

# Fails unless the JSON on standard input makes the jq expression true.
json_is() {
    jq --exit-status "$@" >/dev/null
}

fits_the_screen() {
    local widest
    widest=$(LC_ALL=C.UTF-8 wc -L)
    ((widest <= 80))
}

# Runs a command line with a terminal for its output.
on_terminal() {
    TERM=xterm script --quiet --return --command "$1" /dev/null </dev/null
}

# The most memory, in kB, that muster takes with these arguments.
peak_memory() {
    /usr/bin/time --format %M --output peak.txt "$MUSTER" "$@" >/dev/null 2>&1 || true
    tail -n 1 peak.txt
}

# $1 games, or $2 under the sanitizers, for a test that asserts nothing about the odds.
games_or_fewer() {
    if [[ -z ${SANITIZED:-} ]]; then echo "$1"; else echo "$2"; fi
}

skip_if_sanitized() {
    [[ -z ${SANITIZED:-} ]] || skip "the sanitizers' own memory would be measured"
}
