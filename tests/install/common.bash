# What the tests of installation share.
# shellcheck source=tests/cli/common.bash
source "$BATS_TEST_DIRNAME/../cli/common.bash"

# The make that runs these tests exports its own settings.
unset BUILD CC CFLAGS CPPFLAGS LDFLAGS OPENMP PREFIX DESTDIR MAINTAINER

# Runs make in the project on the program under test, without building that again.
make_here() {
    mkdir -p built
    cp "$MUSTER" built/muster
    make -C "$PROJECT" BUILD="$PWD/built" --old-file="$PWD/built/muster" "$@"
}

# Fails unless the program $1, in an empty folder, runs, sweeps, plots and reports.
works_from_elsewhere() (
    cd "$(mktemp -d "$BATS_TEST_TMPDIR/elsewhere.XXXX")" || exit
    "$1" run heliograph --games 500 -q -o run.json >/dev/null
    "$MUSTER" run heliograph --games 500 -q --format json | identical - run.json
    "$1" sweep heliograph --vary jocks=2..5 --games 200 -q -o sweep.csv >/dev/null
    [[ $(wc -l <sweep.csv) -eq 5 ]]
    "$1" plot sweep.csv -o sweep.svg
    grep -q '<svg' sweep.svg
    "$1" report run.json -o report.html
    grep -qi '</html>' report.html
)

everything_in() {
    (cd "$1" && find . -mindepth 1 | sort)
}
