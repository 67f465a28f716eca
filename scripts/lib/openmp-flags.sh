#!/bin/sh
# For the Makefile: prints the flags with which $CC compiles OpenMP, then "--", then those that link
# it. Prints nothing if it cannot.
set -eu

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cat >"$scratch/probe.c" <<'END'
#include <omp.h>
int main(void) { return omp_get_max_threads() < _OPENMP; }
END

try() {
    # shellcheck disable=SC2086 # each is a list of flags
    if $CC $1 "$scratch/probe.c" $2 -o "$scratch/probe" >/dev/null 2>&1; then
        echo "$1 -- $2"
        exit
    fi
}

try -fopenmp -fopenmp
# Apple's clang understands OpenMP, but comes without the library.
if libomp=$(brew --prefix libomp 2>/dev/null); then
    try "-Xpreprocessor -fopenmp -isystem $libomp/include" "-L$libomp/lib -lomp"
fi
