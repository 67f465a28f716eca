#!/bin/sh
# For the Makefile: prove-tests-fail.sh FILE runs a file of bats tests with `true`, and then `false`,
# in place of muster. Every test must run and fail: one that is skipped, hangs or is never reached
# proves nothing.
set -eu

file=$1
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
unset MAKEFLAGS MFLAGS MAKELEVEL SANITIZED
status=0

for stand_in in true false; do
    # It bears the program's name, since some tests find that on the PATH.
    printf '#!/bin/sh\nexec env %s "$@"\n' $stand_in >"$scratch/muster"
    chmod +x "$scratch/muster"
    MUSTER=$scratch/muster timeout --kill-after 5 "${SECONDS_ALLOWED:-120}" \
        bats --tap "$file" </dev/null >"$scratch/log" 2>&1 || true
    awk -v where="$file, against $stand_in" '
        /^1\.\.[0-9]+$/ { planned = substr($0, 4) + 0 }
        /^not ok [0-9]/ && !/ (setup|teardown)_(file|suite)( failed)?$| # timeout after / { failed++ }
        /^ok [0-9]/ { print "  FAIL  " where ": " $0 }
        END {
            if (planned && failed == planned) exit
            printf "  FAIL  %s: only %d of %d tests ran and failed\n", where, failed, planned
            exit 1
        }' "$scratch/log" || status=1
done

[ $status != 0 ] || echo "  ok    $file fails against both stand-ins"
exit $status
