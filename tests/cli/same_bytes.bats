#!/usr/bin/env bats
# The same question gets the same bytes.

load common

same_at_any_threads() {
    muster "$@" -q --threads 1 >one.out
    for threads in 2 3 7; do
        muster "$@" -q --threads "$threads" | identical - one.out
    done
}

@test "at 1, 2, 3 and 7 threads, with a prime number of games" {
    same_at_any_threads run "$PROJECT/scenarios" --games "$(games_or_fewer 2003 101)" --format json
    same_at_any_threads run heliograph --games "$(games_or_fewer 100003 10007)"
}

@test "with --precision" {
    same_at_any_threads run heliograph rorkes-drift-1970 --precision 0.7% --format json
}

@test "for the table of games" {
    same_at_any_threads run heliograph --games 10007 --format csv --table games
}

@test "when OpenMP gives fewer threads than were asked for" {
    muster run heliograph --games 10007 -q >one.out
    OMP_THREAD_LIMIT=2 muster run heliograph --games 10007 -q --threads 7 | identical - one.out
}

@test "OMP_NUM_THREADS is honoured" {
    holds "$(OMP_NUM_THREADS=3 muster run heliograph --games 9 2>&1)" "on 3 threads"
}

@test "in a locale with a decimal comma" {
    [[ -n ${COMMA_LOCALE:-} ]] || skip "make test provides the locale"
    in_locale() { env LOCPATH="$COMMA_LOCPATH" LC_ALL="$COMMA_LOCALE" "$@"; }
    [[ $(in_locale printf '%.1f' 1) == 1,0 ]]
    echo '{"ruleset": "heliograph", "games": 999, "params": {"shield_chance": 0.5}}' >half.json
    for format in text csv json; do
        muster run half.json -q --confidence 0.9 --format $format >plain.out
        in_locale "$MUSTER" run half.json -q --confidence 0.9 --format $format | identical - plain.out
    done
}

@test "another seed plays other games" {
    first=$(muster run heliograph -q --games 999 --seed 1 --format csv | column turns_mean)
    second=$(muster run heliograph -q --games 999 --seed 2 --format csv | column turns_mean)
    [[ $first != "$second" ]]
}

@test "for sweep, tune, compare and audit" {
    same_at_any_threads sweep heliograph --vary shield_chance=0..1:0.005 --games 211 --format csv
    same_at_any_threads tune heliograph --vary jocks=1..9 --games 5003 --format json
    same_at_any_threads compare heliograph --with jocks=3 --precision 0.6% --format json
    same_at_any_threads audit heliograph --games 251 --format json
}

@test "on so many threads that they share their tables" {
    games=$(games_or_fewer 5003 1009)
    rulesets=$(names_of rulesets)
    for rules in $rulesets; do
        muster run "$rules" --games "$games" -q --format json --threads 1 >one.out
        muster run "$rules" --games "$games" -q --format json --threads 41 | identical - one.out
    done
}

@test "on every vector path, the portable one forced" {
    muster run "$PROJECT/scenarios" --games 307 -q --format json >widest.out
    for path in portable avx2; do
        MUSTER_VECTORS=$path muster run "$PROJECT/scenarios" --games 307 -q --format json | identical - widest.out
    done
    holds "$(MUSTER_VECTORS=portable muster --version --details)" "vectors: portable"
}
