#!/usr/bin/env bats
# Other processors and C libraries, as far as they can be tried here.

load common

@test "a processor that lacks any one instruction gets the portable path, and the same results" {
    [[ $(uname -m) == x86_64 ]] || skip "this is not x86-64"
    on() { qemu-x86_64 -cpu "$1" "$MUSTER" "${@:2}" 2>/dev/null; }
    holds "$(on Haswell --version --details)" "vectors: avx2"
    # glibc's own string functions assume some of these, so they are told of none.
    export GLIBC_TUNABLES=glibc.cpu.hwcaps=-AVX2,-AVX,-SSE4_2,-SSE4_1,-SSSE3,-BMI2
    for lack in abm avx avx2 bmi1 bmi2 popcnt pni ssse3 sse4.1 sse4.2 xsave; do
        holds "$(on "Haswell,-$lack" --version --details)" "vectors: portable"
    done
    question=(run rorkes-drift-2002 --games 50 --threads 1 --format csv -q)
    on Haswell,-abm "${question[@]}" | identical - <(muster "${question[@]}")
}

@test "all the source compiles against musl" {
    mkdir include
    ln -s "$(pkg-config --variable includedir libcjson)/cjson" include/
    find /usr/include -maxdepth 2 -name 'lua5.4-deb-multiarch.h' -exec ln -s {} include/ \; # Debian's Lua needs it
    local flags
    read -ra flags < <(make_here -s compile-flags CC=musl-gcc OPENMP=0)
    cd "$PROJECT"
    find src -name '*.c' -exec musl-gcc "${flags[@]}" -isystem "$OLDPWD/include" -Werror -fsyntax-only {} +
}

@test "-liconv is linked only where it is needed" {
    # shellcheck disable=SC2016 # the stand-in expands its own variables
    printf '#!/bin/sh\ncase $* in *-liconv*) exit 0 ;; esac\n! grep -qs iconv_open -- "$@"\n' >apple-cc
    chmod +x apple-cc
    # shellcheck disable=SC2016 # make expands it
    libraries() { make_here -s CC="$1" --eval 'libraries: ; @echo $(LIBRARIES)' libraries; }
    holds "$(libraries "$PWD/apple-cc")" -liconv
    lacks "$(libraries cc)" -liconv
}
