#!/bin/sh
# For the Makefile: run-tests.sh NAME LOG COMMAND... runs one file of cmocka, bats or unittest tests.
# It says one line unless they fail. A file in which no test is found fails too.
set -eu

name=$1 log=$2
shift 2
mkdir -p "$(dirname "$log")"
# A test that runs make must not inherit the settings of the make that runs it.
unset MAKEFLAGS MFLAGS MAKELEVEL

if "$@" >"$log" 2>&1 && awk -v name="$name" '
    /^\[ *OK \]|^ok [0-9]/ { tests++ }
    /^Ran [0-9]+ test/ { tests = $2 }
    /^ok [0-9].* # skip|\.\.\. skipped / { skipped++ }
    END {
        if (!tests && !skipped) exit 1
        printf "  ok    %s (%d tests%s)\n", name, tests, skipped ? ", " skipped " skipped" : ""
    }' "$log"; then
    times >>"$log" # for finding the slow ones
    exit 0
fi
cat "$log"
echo "  FAIL  $name"
exit 1
