#!/usr/bin/env bats
# A build with MPI=1, on one, two and three ranks of this machine.
# shellcheck disable=SC2154 # `run` sets stderr

load ../cli/common

setup() {
    # Open MPI refuses root, so root hands over to nobody, in a folder that nobody can reach.
    folder=$(mktemp -d)
    chmod 777 "$folder"
    cp "$MUSTER" "$folder/ranked"
    cd "$folder" || return
    export XDG_STATE_HOME=$folder/.state
    launch=(env HOME="$folder" TMPDIR="$folder" mpirun --oversubscribe --bind-to none
        --mca btl 'self,tcp' --mca btl_tcp_if_include lo --mca oob_tcp_if_include lo --mca pml ob1
        --mca mpi_yield_when_idle 1)
    [[ $(id -u) != 0 ]] || launch=(setpriv --reuid nobody --regid nogroup --clear-groups "${launch[@]}")
}

teardown() {
    [[ -z ${folder:-} ]] || rm -rf "$folder"
    muster_never_failed
}

ranks() {
    "${launch[@]}" -n "$1" ./ranked "${@:2}" </dev/null
}

same_on_any_ranks() {
    muster "$@" -q -o alone.json -o alone.csv >alone.txt
    for count in 1 2 3; do
        ranks $count "$@" -q --threads $((count == 2 ? 2 : 1)) -o ranked.json -o ranked.csv >ranked.txt
        for kind in json csv txt; do
            identical alone.$kind ranked.$kind
        done
    done
}

@test "run" {
    same_on_any_ranks run heliograph macduff-junior rorkes-drift-1970 simon-1985 rorkes-drift-2002 --games 3001
    same_on_any_ranks run heliograph --precision 0.3% --table games
}

@test "sweep" {
    same_on_any_ranks sweep heliograph --vary shield_chance=0..1:0.004 --precision 2%
}

@test "tune, compare and audit" {
    same_on_any_ranks tune rorkes-drift-1970 --vary resurrections=0..12 --games 2003
    same_on_any_ranks compare heliograph --with jocks=3 --precision 0.3%
    same_on_any_ranks audit heliograph --games 499
}

@test "counts and links" {
    same_on_any_ranks sweep heliograph --vary jocks=3,4 --link 'watch_turns=4*jocks' --games 3001 \
        --count 'dear:win_a,casualties_a>1' --count 'rest:not dear'
    same_on_any_ranks compare heliograph dice-battle --count won:win_a --games 2003
}

@test "timeline" {
    same_on_any_ranks timeline heliograph rorkes-drift-1970 --after 3 --given 'strength_a>2' --games 3001
}

@test "best, with a mixture" {
    cat >pennies.lua <<'END'
rules { params = { { name = "a", default = true, side = "a" }, { name = "b", default = true, side = "b" } } }
function play(p) return chance(p.a == p.b and 0.7 or 0.4) and "win_a" or "win_b" end
END
    same_on_any_ranks best pennies.lua --games 2003
}

@test "it says how many ranks played" {
    holds "$(ranks 3 run heliograph --threads 1 2>&1)" "on 3 ranks of 1 thread."
}

@test "ranks divide the cores that they are allowed, not all that the machine has" {
    printf '%s\n' '#include <unistd.h>' 'long __sysconf(int);' \
        'long sysconf(int name) { return name == _SC_NPROCESSORS_ONLN ? 64 : __sysconf(name); }' >big.c
    cc -shared -fPIC -o big.so big.c
    unset OMP_NUM_THREADS
    allowed=$(muster --version --details | sed -n 's/^threads: //p')
    run -0 "${launch[@]}" -n 2 env LD_PRELOAD=./big.so ./ranked --version --details </dev/null
    holds "$output" "threads: $((allowed > 1 ? allowed / 2 : 1))"$'\n'
}

@test "only rank 0 reads a scenario or writes a file" {
    mkdir -m 777 first others
    echo '{"ruleset": "heliograph"}' >first/mine.json
    job=("$PWD/ranked" run mine.json -q -o out.csv)
    "${launch[@]}" -n 1 --wdir first "${job[@]}" : -n 2 --wdir others "${job[@]}" </dev/null
    [[ -s first/out.csv && -z $(ls -A others) ]]
}

@test "a rank built from other source is refused" {
    fingerprint=$(grep -o '"[0-9 ]*"' "$(dirname "$MUSTER")/generated/fingerprint.c" | tr -d '"')
    LC_ALL=C sed "s/$fingerprint/x${fingerprint:1}/" ranked >other
    chmod +x other
    run ! "${launch[@]}" -n 1 ./ranked run heliograph : -n 1 ./other run heliograph </dev/null
    holds "$output" "not all built from the same source"
}

@test "a bad scenario ends all ranks with one message" {
    run -2 ranks 3 run heliograph --set joks=3
    (($(grep -c 'Did you mean' <<<"$output") == 1))
}

@test "after a rank is killed, --resume finishes the job" {
    question=(run rorkes-drift-1970 --games 2500k --threads 1 -o out.json)
    muster "${question[@]:0:4}" -q -o whole.json >/dev/null
    "${launch[@]}" -n 2 ./ranked "${question[@]}" </dev/null >/dev/null 2>&1 3>&- &
    launcher=$!
    until [[ -e .out.json.progress-now ]]; do
        kill -0 $launcher
        sleep 0.02
    done
    pkill -KILL --newest --parent $launcher
    wait $launcher || true
    [[ ! -e out.json ]]
    holds "$(ranks 3 "${question[@]}" --resume 2>&1)" "games from saved progress"
    identical out.json whole.json
}

@test "a rules file travels to the other ranks, and its lowest mistake comes back" {
    mkdir -m 777 first others
    muster new --lua >first/mine.lua
    job=("$PWD/ranked" run mine.lua dice-battle --games 5003 -q --format json)
    "${launch[@]}" -n 1 --wdir first "${job[@]}" : -n 2 --wdir others "${job[@]}" </dev/null >ranked.json
    (cd first && muster "${job[@]:1}") | identical - ranked.json

    echo 'function play() if d(20000) == 1 then error("no") end return "draw" end' >rare.lua
    run -2 muster run rare.lua --games 1M
    alone=$output
    run -2 ranks 3 run rare.lua --games 1M
    holds "$output" "$alone"
}
